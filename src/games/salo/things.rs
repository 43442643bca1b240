//! The state of a room's *things* in one window: its switches, walls and crates.
//!
//! A wall flips whenever its switch does, but it does not copy the switch. If the two differ in color, a load
//! restores one and resets the other, and can leave them out of step. So each wall has a state of its own.

use super::crates::Crates;
use super::level::{Color, MAX_SWITCHES, SaloLevel, Tile};
use crate::games::grid::Pos;

/// Everything in a window that can change, apart from the player.
///
/// It covers every switch and wall of the room, even those that stand only on another side. Its size is fixed,
/// so that searches can copy and hash it cheaply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Things {
    /// The *count* of each switch in [`SaloLevel::switches`]. It is 0 while the switch is off. While the switch is
    /// on, it is the number of steps left for a button or a timer, and 1 for any other kind. A load of the pocket can
    /// give a button or a timer more steps than its own.
    pub counts: [u8; MAX_SWITCHES],
    /// Bit `n` is set while wall `n` of [`SaloLevel::walls`] is on.
    wall_bits: u32,
    pub crates: Crates,
}

impl Things {
    /// Returns the things as they are when a window starts on `side`.
    pub fn new(level: &SaloLevel, side: u8) -> Self {
        Self { crates: Crates::at_start(level, side), ..Self::without_crates(level) }
    }

    /// Returns the switches and walls in their starting state, which is the same on every side, and no crates.
    pub fn without_crates(level: &SaloLevel) -> Self {
        let mut things = Self::default();
        for (count, switch) in things.counts.iter_mut().zip(&level.switches) {
            *count = if switch.on { switch.kind.full_count() } else { 0 };
        }
        for (index, wall) in level.walls.iter().enumerate() {
            things.set_wall(index, wall.on);
        }
        things
    }

    /// Returns what a save stores: the red things as they are, the blue switches and walls in their starting
    /// state, and no blue crates.
    pub fn to_saved(self, level: &SaloLevel) -> Self {
        let mut saved = Self::without_crates(level);
        saved.crates = self.crates.red_only();
        for (index, switch) in level.switches.iter().enumerate() {
            if switch.color == Color::Red {
                saved.counts[index] = self.counts[index];
            }
        }
        for (index, wall) in level.walls.iter().enumerate() {
            if wall.color == Color::Red {
                saved.set_wall(index, self.is_wall_on(index));
            }
        }
        saved
    }

    pub fn is_switch_on(&self, index: usize) -> bool {
        self.counts[index] > 0
    }

    /// Returns whether every switch is on, which is what opens the door.
    pub fn are_all_switches_on(&self, level: &SaloLevel) -> bool {
        (0..level.switches.len()).all(|index| self.is_switch_on(index))
    }

    pub fn is_wall_on(&self, index: usize) -> bool {
        self.wall_bits & (1 << index) != 0
    }

    /// Turns one wall on or off, without touching its switch.
    pub fn set_wall(&mut self, index: usize, on: bool) {
        if on {
            self.wall_bits |= 1 << index;
        } else {
            self.wall_bits &= !(1 << index);
        }
    }

    /// Returns the state of `tile` as a number: the count of a switch, 1 for a wall that is on, and otherwise 0.
    pub fn state_of(&self, tile: Tile) -> u8 {
        match tile {
            Tile::Switch(index) => self.counts[usize::from(index)],
            Tile::Wall(index) => self.is_wall_on(index.into()).into(),
            Tile::Rock | Tile::Floor | Tile::Door | Tile::Paint(_) | Tile::Crate(_) => 0,
        }
    }

    /// Returns whether the tile in a cell lets the player or a crate move in. Crates in the cell are ignored.
    pub fn is_open(&self, level: &SaloLevel, side: u8, at: Pos) -> bool {
        let tile = level.tile(side, at);
        match tile {
            Tile::Floor | Tile::Paint(_) | Tile::Crate(_) => true,
            Tile::Wall(index) => !self.is_wall_on(index.into()),
            Tile::Switch(_) => level.is_ground(tile),
            Tile::Rock | Tile::Door => false,
        }
    }

    /// Turns a switch off if it is on, or on if it is off, and flips its walls.
    pub(super) fn toggle_switch(&mut self, level: &SaloLevel, index: usize) {
        self.counts[index] =
            if self.is_switch_on(index) { 0 } else { level.switches[index].kind.full_count() };
        for (wall, _) in level.walls_of(index) {
            self.wall_bits ^= 1 << wall;
        }
    }

    /// Presses or releases `tile` if it is a plate. If the plate is already in that state, no wall flips.
    pub(super) fn set_plate(&mut self, level: &SaloLevel, tile: Tile, on: bool) {
        let Some(index) = level.plate_index(tile) else { return };
        if self.is_switch_on(index) != on {
            self.toggle_switch(level, index);
        }
    }

    /// Counts one step against every button and timer that is on, and turns off those that run out.
    pub(super) fn count_step(&mut self, level: &SaloLevel) {
        for (index, switch) in level.switches.iter().enumerate() {
            if !switch.kind.counts_steps() {
                continue;
            }
            match self.counts[index] {
                0 => {}
                1 => self.toggle_switch(level, index),
                _ => self.counts[index] -= 1,
            }
        }
    }
}
