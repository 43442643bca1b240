//! Which shortcuts are safe in a room. Each is on until something in the room, or a ban, turns it off.
//!
//! The rest of the solver takes only shortcuts that hold in every room, and says why where it takes them.

use crate::games::salo::ban::Ban;
use crate::games::salo::feature::Feature;
use crate::games::salo::level::{Kind, Level};

#[derive(Clone, Copy)]
pub struct Pruning {
    /// Windows can swap places, so their order is no part of a state.
    pub windows_are_alike: bool,
    /// A step that changes the things can never be walked back, so no two nodes lead to each other.
    pub changes_are_one_way: bool,
    /// Any window can become a fresh one for no act, so a fresh one has nothing to lose.
    pub restart_is_free: bool,
    /// Each save overwrites the last, so its loads can follow it at once.
    pub has_one_slot: bool,
}

impl Pruning {
    pub fn of(level: &Level, bans: &[Ban]) -> Self {
        let mut pruning = Self {
            windows_are_alike: true,
            changes_are_one_way: true,
            restart_is_free: true,
            has_one_slot: true,
        };
        for feature in level.features() {
            match feature {
                // No step changes it.
                Feature::Switch(Kind::Lever) => {}
                // A step only ever lowers its count.
                Feature::Switch(Kind::Button | Kind::Timer(_)) => {}
                // One step turns it on and the next turns it off.
                Feature::Switch(Kind::Plate) => pruning.changes_are_one_way = false,
                // They change only with their switches.
                Feature::Walls => {}
                // Only a push, a load or a restart moves one, and the search makes each of those itself.
                Feature::Crates => {}
                // It limits the color of a save by its cell, which `maps.rs` has, and nothing else.
                Feature::Paint => {}
                Feature::Sides => pruning.windows_are_alike = false,
                Feature::SeveralSlots => pruning.has_one_slot = false,
            }
        }
        for ban in bans {
            match ban {
                Ban::Restart => pruning.restart_is_free = false,
                // No shortcut puts one of these in place of another move.
                Ban::Save | Ban::RedSave | Ban::BlueSave | Ban::Push | Ban::Use(_) => {}
            }
        }
        pruning
    }
}
