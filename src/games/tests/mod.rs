//! Tests of the rules of both games, of the generators, and of the built-in levels and map.
//!
//! Salo's solver and its attempts have their tests in their own folders.

mod campaign;
mod generate;
mod ideas;
mod pocket_rules;
mod pocket_world;
mod salo_rules;
mod windup_rules;
mod world_map;
