//! Tests of the games.

mod campaign;
mod generate;
mod map;
mod salo_rules;
mod windup_rules;
