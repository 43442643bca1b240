//! Tests of the games.

mod campaign;
mod generate;
mod salo_solver;
mod windup_rules;
