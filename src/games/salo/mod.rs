//! Salo: saving and loading are the moves.

pub mod attempt;
pub mod ban;
pub mod crates;
mod edit;
pub mod explain;
pub mod feature;
pub mod generate;
pub mod judge;
pub mod level;
pub mod map;
pub mod moves;
pub mod plot;
pub mod retrace;
pub mod rules;
pub mod sight;
pub mod solve;
pub mod things;
