//! Tests of the games.

mod campaign;
mod generate;
mod salo_rules;
mod windup_rules;
