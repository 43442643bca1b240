//! Windup Wizards: a gust of wind winds up clockwork pieces.

pub mod generate;
pub mod judge;
pub mod level;
pub mod mechanic;
pub mod moves;
pub mod rules;
pub mod solve;
#[allow(dead_code, reason = "play moves onto it next")]
pub mod window;
