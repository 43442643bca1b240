//! The state of everything in a window but the player.

use super::crates::Crates;
use super::level::{Color, Level, MAX_SWITCHES, Tile};
use crate::games::grid::Pos;

/// It has every switch and wall of the room, whichever side they stand on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Things {
    /// 0 for off, 1 for on, or a timer's steps left.
    pub counts: [u8; MAX_SWITCHES],
    walls: u32,
    pub crates: Crates,
}

impl Things {
    pub fn new(level: &Level, side: u8) -> Self {
        Self { crates: Crates::at_start(level, side), ..Self::without_crates(level) }
    }

    /// The switches and walls as the room begins.
    pub fn without_crates(level: &Level) -> Self {
        let mut things = Self::default();
        for (count, switch) in things.counts.iter_mut().zip(&level.switches) {
            *count = if switch.on { switch.kind.full_count() } else { 0 };
        }
        for (index, wall) in level.walls.iter().enumerate() {
            things.set_wall(index, wall.on);
        }
        things
    }

    pub fn switch_on(&self, index: usize) -> bool {
        self.counts[index] > 0
    }

    pub fn wall_on(&self, index: usize) -> bool {
        self.walls >> index & 1 == 1
    }

    pub fn set_wall(&mut self, index: usize, on: bool) {
        self.walls = self.walls & !(1 << index) | u32::from(on) << index;
    }

    /// A switch's count, 1 for a wall that is on, or else 0.
    pub fn state_of(&self, tile: Tile) -> u8 {
        match tile {
            Tile::Switch(index) => self.counts[usize::from(index)],
            Tile::Wall(index) => self.wall_on(index.into()).into(),
            _ => 0,
        }
    }

    pub fn all_on(&self, level: &Level) -> bool {
        (0..level.switches.len()).all(|index| self.switch_on(index))
    }

    /// A crate does not make a cell any less open.
    pub fn is_open(&self, level: &Level, side: u8, at: Pos) -> bool {
        match level.tile(side, at) {
            Tile::Wall(index) => !self.wall_on(index.into()),
            tile => level.is_ground(tile),
        }
    }

    /// A tile that is no plate, or a plate that is already so, stays as it is.
    pub(super) fn set_plate(&mut self, level: &Level, tile: Tile, on: bool) {
        if let Some(index) = level.plate(tile).filter(|index| self.switch_on(*index) != on) {
            self.toggle(level, index);
        }
    }

    pub(super) fn toggle(&mut self, level: &Level, index: usize) {
        self.counts[index] = if self.switch_on(index) { 0 } else { level.switches[index].kind.full_count() };
        for (wall, _) in level.walls_of(index) {
            self.walls ^= 1 << wall;
        }
    }

    pub(super) fn count_step(&mut self, level: &Level) {
        for (index, switch) in level.switches.iter().enumerate() {
            match self.counts[index] {
                0 => {}
                _ if !switch.kind.counts_steps() => {}
                1 => self.toggle(level, index),
                _ => self.counts[index] -= 1,
            }
        }
    }

    /// What a save takes: red things as they are, blue switches and walls as they began, and no blue crates.
    pub fn kept(&self, level: &Level) -> Self {
        let mut kept = Self { crates: self.crates.red_only(), ..Self::without_crates(level) };
        for (index, _) in level.switches.iter().enumerate().filter(|(_, switch)| switch.color == Color::Red) {
            kept.counts[index] = self.counts[index];
        }
        for (index, _) in level.walls.iter().enumerate().filter(|(_, wall)| wall.color == Color::Red) {
            kept.set_wall(index, self.wall_on(index));
        }
        kept
    }
}
