//! The rules: one `step` for one window, with the slots as plain values.

use std::collections::HashSet;

use super::level::{Color, Kind, Level, MAX_SLOTS, MAX_SWITCHES, Tile};
use crate::games::grid::{Dir, Pos};

/// Slots count from 0 here, and from 1 wherever a player sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Step(Dir),
    Use(Dir),
    Color,
    Save(usize),
    Load(usize),
    Restart,
}

impl Move {
    pub fn is_act(self) -> bool {
        matches!(self, Self::Use(_) | Self::Save(_) | Self::Load(_))
    }
}

/// What a move that happened did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Changed,
    Won,
}

/// Plays one move. `None` means that it cannot happen, and nothing has changed.
pub fn step(level: &Level, window: &mut Window, slots: &mut Slots, mv: Move) -> Option<Effect> {
    match mv {
        Move::Step(dir) => {
            let target = window.at.toward(dir);
            if !window.things.is_open(level, target) {
                return None;
            }
            window.at = target;
            window.things.count_step(level);
        }
        Move::Use(dir) => match level.sides[0].tiles.get(window.at.toward(dir)) {
            Tile::Switch(index) => window.things.toggle(level, index.into()),
            Tile::Door if window.things.all_on(level) => return Some(Effect::Won),
            _ => return None,
        },
        Move::Color => window.color = window.color.other(),
        Move::Save(index) => {
            let slot = slots[..level.slots].get_mut(index)?;
            let at = match window.color {
                Color::Red => window.at,
                Color::Blue => slot.map_or(level.sides[0].start, |saved| saved.at),
            };
            *slot = Some(Snapshot { at, things: window.things.kept(level) });
        }
        Move::Load(index) => Snapshot { at: window.at, things: window.things } = (*slots.get(index)?)?,
        Move::Restart => *window = Window::new(level),
    }
    Some(Effect::Changed)
}

/// The fewest steps to a cell that is a `goal`, through the cells that are `known`, as walls open and shut.
pub fn walk(
    level: &Level,
    from: Window,
    known: impl Fn(Pos) -> bool,
    goal: impl Fn(Pos) -> bool,
) -> Option<Vec<Dir>> {
    let mut reached = HashSet::from([from]);
    let mut visits = vec![(from, None)];
    let mut index = 0;
    while let Some(&(window, came_from)) = visits.get(index) {
        if goal(window.at) {
            let back = std::iter::successors(came_from, |(index, _): &(usize, Dir)| visits[*index].1);
            let steps: Vec<Dir> = back.map(|(_, dir)| dir).collect();
            return Some(steps.into_iter().rev().collect());
        }
        for dir in Dir::ALL {
            let mut next = window;
            let moved = step(level, &mut next, &mut Slots::default(), Move::Step(dir)).is_some();
            if moved && known(next.at) && reached.insert(next) {
                visits.push((next, Some((index, dir))));
            }
        }
        index += 1;
    }
    None
}

/// One live copy of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Window {
    pub at: Pos,
    pub things: Things,
    pub color: Color,
}

impl Window {
    pub fn new(level: &Level) -> Self {
        Self { at: level.sides[0].start, things: Things::new(level), color: Color::Red }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { at: self.at, things: self.things }
    }
}

/// A cell and the state of every thing. In a slot, blue things are as the room began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    pub at: Pos,
    pub things: Things,
}

pub type Slots = [Option<Snapshot>; MAX_SLOTS];

/// The state of a room's switches and walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Things {
    /// 0 for off, 1 for on, or a timer's steps left.
    pub counts: [u8; MAX_SWITCHES],
    walls: u32,
}

impl Things {
    pub fn new(level: &Level) -> Self {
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

    pub fn is_open(&self, level: &Level, at: Pos) -> bool {
        match level.sides[0].tiles.get(at) {
            Tile::Floor => true,
            Tile::Wall(index) => !self.wall_on(index.into()),
            _ => false,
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
                _ if switch.kind == Kind::Lever => {}
                1 => self.toggle(level, index),
                _ => self.counts[index] -= 1,
            }
        }
    }

    /// What is left after a save and a load: red things as they are, blue things as they began.
    pub fn kept(&self, level: &Level) -> Self {
        let mut kept = Self::new(level);
        for (index, _) in level.switches.iter().enumerate().filter(|(_, switch)| switch.color == Color::Red) {
            kept.counts[index] = self.counts[index];
        }
        for (index, _) in level.walls.iter().enumerate().filter(|(_, wall)| wall.color == Color::Red) {
            kept.set_wall(index, self.wall_on(index));
        }
        kept
    }
}
