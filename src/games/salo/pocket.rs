//! The *pocket*: a slot that belongs to the player, so that a save can be made in one room and loaded in another.
//!
//! To the rules of one room, the pocket is only one more slot, with the index [`POCKET`]. A [`Pocket`] is what that
//! slot holds between rooms. It knows switches and walls by the names that the player sees, since their indexes mean
//! nothing elsewhere.
//!
//! ```text
//! Snapshot in room 1 --from_snapshot--> Pocket --to_snapshot--> Snapshot in room 2
//! ```

use std::collections::BTreeMap;

use super::crates::Crates;
use super::level::{Color, SaloLevel, SwitchKind};
use super::names::WallLabel;
use super::rules::{POCKET, Snapshot};
use super::things::Things;
use crate::games::grid::Pos;

/// A save that has left its room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pocket {
    pub at: Pos,
    /// The red switches of the room that saved, by key.
    pub switches: BTreeMap<char, SwitchState>,
    /// Whether each red wall of that room is on.
    pub walls: BTreeMap<WallLabel, bool>,
    /// Only red crates.
    pub crates: Crates,
}

/// The state of a switch, in a form that any kind of switch can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchState {
    Off,
    /// A lever or a plate that is on.
    On,
    /// A button or a timer that is on.
    StepsLeft(u8),
}

impl Pocket {
    /// Returns what the pocket holds once `saved`, from `level`, has replaced all that it had.
    pub fn from_snapshot(level: &SaloLevel, saved: &Snapshot) -> Self {
        let switches = (level.switches.iter().zip(saved.things.counts))
            .filter(|(switch, _)| switch.color == Color::Red)
            .map(|(switch, count)| (switch.key, SwitchState::new(switch.kind, count)));
        let walls = (0..level.walls.len())
            .filter(|index| level.walls[*index].color == Color::Red)
            .map(|index| (level.wall_label(index), saved.things.is_wall_on(index)));
        Self {
            at: saved.at,
            switches: switches.collect(),
            walls: walls.collect(),
            crates: saved.things.crates.red_only(),
        }
    }

    /// Returns the pocket as a slot of `level`. Its cell may be rock there, or outside the map.
    pub fn to_snapshot(&self, level: &SaloLevel) -> Snapshot {
        let mut things = Things::without_crates(level);
        for (count, switch) in things.counts.iter_mut().zip(&level.switches) {
            if let Some(state) = self.switches.get(&switch.key) {
                *count = state.count_in(switch.kind);
            }
        }
        for index in 0..level.walls.len() {
            if let Some(is_on) = self.walls.get(&level.wall_label(index)) {
                things.set_wall(index, *is_on);
            }
        }
        for at in self.crates.cells(Color::Red).filter(|at| level.contains(*at)) {
            things.crates.add(Color::Red, at);
        }
        // This puts the room's blue things back as they began, whatever their color was in the other room.
        Snapshot { at: self.at, things: things.to_saved(level) }
    }
}

impl SwitchState {
    fn new(kind: SwitchKind, count: u8) -> Self {
        match count {
            0 => Self::Off,
            _ if kind.counts_steps() => Self::StepsLeft(count),
            _ => Self::On,
        }
    }

    /// Returns the count that this state gives a switch of `kind`. It can be more than the switch's own.
    fn count_in(self, kind: SwitchKind) -> u8 {
        match self {
            Self::Off => 0,
            Self::StepsLeft(steps) if kind.counts_steps() => steps,
            Self::StepsLeft(_) | Self::On => kind.full_count(),
        }
    }
}

/// Returns the index of the slot that the player knows by `number`, if `level` has it. Every room has the pocket.
pub fn slot_with_number(number: usize, level: &SaloLevel) -> Option<usize> {
    match number {
        0 => Some(POCKET),
        _ => (number <= level.slots).then(|| number - 1),
    }
}

/// Returns the number by which the player knows the slot with this index.
pub fn slot_number(slot: usize) -> usize {
    if slot == POCKET { 0 } else { slot + 1 }
}
