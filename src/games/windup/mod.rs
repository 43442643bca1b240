//! Windup Wizards: a gust of wind winds up clockwork pieces.

pub mod generate;
pub mod judge;
pub mod level;
pub mod mechanic;
pub mod moves;
pub mod preview;
pub mod rules;
pub mod solve;
pub mod window;
