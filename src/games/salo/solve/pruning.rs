//! Decides which shortcuts are safe in a room.
//!
//! Each shortcut is on until a feature of the room, or a ban, turns it off. Both matches are exhaustive on purpose,
//! so that a new feature or ban does not compile until someone has decided what it breaks. Shortcuts that hold in
//! every room are not listed here, and are justified where they are taken.

use super::blue_rooms::is_blue_room;
use crate::games::salo::ban::Ban;
use crate::games::salo::feature::Feature;
use crate::games::salo::level::{SaloLevel, SwitchKind};
use crate::games::salo::moves::RoomState;

/// The facts about a room that allow the search to skip work.
#[derive(Clone, Copy)]
pub struct Pruning {
    /// All windows play the same map, so two states that differ only in the order of their windows are equal.
    pub windows_are_interchangeable: bool,
    /// A step that changes the board can never be undone by more steps. So no two nodes lead to each other, and
    /// there is no need to look for cycles to merge.
    pub steps_are_irreversible: bool,
    /// Any window can become a fresh one at no cost, so a fresh window has nothing to lose.
    pub can_restart: bool,
    /// Each save overwrites the one before, so all the loads of a save can be made straight after it.
    pub has_one_slot: bool,
    /// Nothing is red, so a save holds only a cell, and one window is enough. See `blue_rooms.rs`.
    pub is_blue_room: bool,
}

impl Pruning {
    pub fn new(level: &SaloLevel, room_state: &RoomState, bans: &[Ban]) -> Self {
        let mut pruning = Self {
            windows_are_interchangeable: true,
            steps_are_irreversible: true,
            can_restart: true,
            has_one_slot: true,
            is_blue_room: false,
        };
        for feature in level.features() {
            match feature {
                // No step changes a lever.
                Feature::Switch(SwitchKind::Lever) => {}
                // A step only ever lowers the count of a button or timer.
                Feature::Switch(SwitchKind::Button | SwitchKind::Timer(_)) => {}
                // One step turns a plate on, and the next turns it off again.
                Feature::Switch(SwitchKind::Plate) => pruning.steps_are_irreversible = false,
                // A step changes a wall only through its switch, which is covered above.
                Feature::Walls => {}
                // Only a push, a load or a restart moves a crate, and the search tries each of those explicitly.
                Feature::Crates => {}
                // Paint limits the color of a save made on it, which `Terrain` records, and recolors a pushed
                // crate, which is part of the push.
                Feature::Paint => {}
                Feature::Sides => pruning.windows_are_interchangeable = false,
                Feature::SeveralSlots => pruning.has_one_slot = false,
            }
        }
        for ban in bans {
            match ban {
                Ban::Restart => pruning.can_restart = false,
                // No shortcut relies on making one of these moves in place of another.
                Ban::Save | Ban::RedSave | Ban::BlueSave | Ban::Push | Ban::Use(_) => {}
            }
        }
        pruning.is_blue_room = is_blue_room(level, room_state, pruning.can_restart);
        pruning
    }
}
