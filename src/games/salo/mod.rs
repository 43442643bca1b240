//! Salo: saving and loading are the moves.

pub mod attempt;
mod edit;
pub mod generate;
pub mod judge;
pub mod level;
pub mod moves;
pub mod rules;
pub mod sight;
pub mod solve;
mod trim;
