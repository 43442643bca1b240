//! The rules: one `step` for one window, with the slots as plain values.

use std::collections::HashSet;

use super::crates::Crates;
use super::level::{Color, Level, MAX_SLOTS, Tile};
use super::things::Things;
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

/// What a move that happened was. Only the position tells a push, which is an act, from a step, which is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Free,
    Act,
    Won,
}

impl Effect {
    pub fn is_act(self) -> bool {
        self != Self::Free
    }
}

/// Plays one move. `None` means that it cannot happen, and nothing has changed.
pub fn step(level: &Level, window: &mut Window, slots: &mut Slots, mv: Move) -> Option<Effect> {
    match mv {
        Move::Step(dir) => step_or_push(level, window, dir),
        Move::Use(dir) => match level.tile(window.side, window.at.toward(dir)) {
            tile @ Tile::Switch(index) if level.is_usable(tile) => {
                window.things.toggle(level, index.into());
                Some(Effect::Act)
            }
            Tile::Door if window.things.all_on(level) => Some(Effect::Won),
            _ => None,
        },
        Move::Color if window.paint(level).is_some() => None,
        Move::Color => {
            window.color = window.color.other();
            Some(Effect::Free)
        }
        Move::Save(index) => {
            let slot = slots[..level.slots].get_mut(index)?;
            let at = match window.color {
                Color::Red => window.at,
                Color::Blue => slot.map_or(level.side(window.side).start, |saved| saved.at),
            };
            *slot = Some(Snapshot { at, things: window.things.kept(level) });
            Some(Effect::Act)
        }
        Move::Load(index) => {
            *window = window.after_load(level, slots.get(index)?.as_ref()?)?;
            Some(Effect::Act)
        }
        Move::Restart => {
            *window = Window::new(level, window.side);
            Some(Effect::Free)
        }
    }
}

fn step_or_push(level: &Level, window: &mut Window, dir: Dir) -> Option<Effect> {
    let (side, left, things) = (window.side, window.at, &mut window.things);
    let (target, beyond) = (left.toward(dir), left.toward(dir).toward(dir));
    if !things.is_open(level, side, target) {
        return None;
    }
    let is_push = !things.crates.pile(target).is_empty();
    if is_push {
        if !things.is_open(level, side, beyond) || !things.crates.pile(beyond).is_empty() {
            return None;
        }
        things.crates.push(target, beyond, level.paint(level.tile(side, beyond)));
        things.set_plate(level, level.tile(side, beyond), true);
    }
    things.set_plate(level, level.tile(side, target), true);
    if things.crates.pile(left).is_empty() {
        things.set_plate(level, level.tile(side, left), false);
    }
    things.count_step(level);
    window.at = target;
    window.color = window.paint(level).unwrap_or(window.color);
    Some(if is_push { Effect::Act } else { Effect::Free })
}

/// The fewest steps to a cell that is a `goal`, through the cells that are `known`, as walls open and shut.
/// It pushes nothing.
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
            let moved = step(level, &mut next, &mut Slots::default(), Move::Step(dir)) == Some(Effect::Free);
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
    pub side: u8,
    pub at: Pos,
    pub things: Things,
    pub color: Color,
}

impl Window {
    pub fn new(level: &Level, side: u8) -> Self {
        Self { side, at: level.side(side).start, things: Things::new(level, side), color: Color::Red }
    }

    /// The color of the paint that the player is on.
    pub fn paint(&self, level: &Level) -> Option<Color> {
        level.paint(level.tile(self.side, self.at))
    }

    /// `None` if the slot's cell is no place to stand on this side.
    pub fn after_load(&self, level: &Level, saved: &Snapshot) -> Option<Self> {
        let tile = level.tile(self.side, saved.at);
        let crates = saved.things.crates.with_blue_of(Crates::at_start(level, self.side));
        let mut loaded = Self { at: saved.at, things: saved.things, ..*self };
        loaded.things.crates = crates;
        loaded.color = level.paint(tile).unwrap_or(self.color);
        level.is_ground(tile).then_some(loaded)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { at: self.at, things: self.things }
    }
}

/// A cell and the state of every thing. In a slot, that is what [`Things::kept`] leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    pub at: Pos,
    pub things: Things,
}

pub type Slots = [Option<Snapshot>; MAX_SLOTS];
