//! Salo's rules: what each move does to one window and to the room's slots.
//!
//! [`step`] is the only definition of the rules. Play, replays and hints all call it, and the solver's faster
//! version is tested against it. It works on plain values, and knows nothing of other windows, undo or scores.

use std::collections::HashSet;

use super::crates::Crates;
use super::level::{Color, MAX_SLOTS, SaloLevel, Tile};
use super::things::Things;
use crate::games::grid::{Dir, Pos};

/// Plays one move in `window`. Returns `None`, and changes nothing, if the rules do not allow the move.
pub fn step(level: &SaloLevel, window: &mut WindowState, slots: &mut Slots, mv: Move) -> Option<MoveOutcome> {
    match mv {
        Move::Step(dir) => step_or_push(level, window, dir),
        Move::Use(dir) => use_neighbor(level, window, dir),
        Move::ToggleColor => toggle_color(level, window),
        Move::Save(index) => {
            let slot = slots.get_mut(index).filter(|_| has_slot(level, index))?;
            save(level, window, slot);
            Some(MoveOutcome::Act)
        }
        Move::Load(index) => {
            let saved = slots.get(index)?.as_ref()?;
            *window = window.after_load(level, saved)?;
            Some(MoveOutcome::Act)
        }
        Move::Restart => {
            *window = WindowState::new(level, window.side);
            Some(MoveOutcome::Free)
        }
    }
}

/// One move in one window. Slots count from 0 in the code, and from 1 on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Move {
    /// Walks one cell, pushing any crate that is there.
    Step(Dir),
    /// Toggles the switch, or opens the door, in the next cell.
    Use(Dir),
    /// Turns the player from red to blue, or back.
    ToggleColor,
    /// Saves into the slot with this index.
    Save(usize),
    /// Loads the slot with this index.
    Load(usize),
    /// Resets this window, and leaves the slots as they are.
    Restart,
}

/// How a move that was allowed counts towards the score.
///
/// The [`Move`] alone does not say: a step is free, unless it turns out to push a crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveOutcome {
    /// A plain step, a change of color or a restart, none of which is counted.
    Free,
    /// A push, a save, a load or the use of a switch.
    Act,
    /// The use of the door, which is an act too.
    Won,
}

impl MoveOutcome {
    pub fn is_act(self) -> bool {
        self != Self::Free
    }
}

/// One live copy of a room: the player, and the state of everything around them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct WindowState {
    /// The side that this window plays, as an index into [`SaloLevel::sides`].
    pub side: u8,
    /// The player's cell.
    pub at: Pos,
    pub things: Things,
    /// The player's color.
    pub color: Color,
}

impl WindowState {
    /// Creates a window at the start of `side`.
    pub fn new(level: &SaloLevel, side: u8) -> Self {
        Self { side, at: level.side(side).start, things: Things::new(level, side), color: Color::Red }
    }

    /// Returns the color of the paint that the player stands on, if any.
    pub fn paint_underfoot(&self, level: &SaloLevel) -> Option<Color> {
        level.paint_color(level.tile(self.side, self.at))
    }

    /// Returns this window as it would be after loading `saved`.
    ///
    /// Returns `None` if the player cannot stand in the saved cell. That can happen when a window on another
    /// side, or in another room, made the save.
    pub fn after_load(&self, level: &SaloLevel, saved: &Snapshot) -> Option<Self> {
        let tile = level.tile(self.side, saved.at);
        if !level.is_ground(tile) {
            return None;
        }

        // A slot already has the blue switches and walls in their starting state. It has no blue crates,
        // because each side starts with its own.
        let mut things = saved.things;
        things.crates = things.crates.with_blue_of(Crates::at_start(level, self.side));

        let color = level.paint_color(tile).unwrap_or(self.color);
        Some(Self { side: self.side, at: saved.at, things, color })
    }

    /// Returns the player's cell and all the things as they are. Unlike a save, this includes the blue things.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { at: self.at, things: self.things }
    }
}

/// A cell for the player and a state for the things. In a slot, the things come from [`Things::to_saved`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Snapshot {
    pub at: Pos,
    pub things: Things,
}

/// The slots that a room's windows can use, with `None` for an empty one. The first [`SaloLevel::slots`] are the
/// room's own, and the last is the [`POCKET`].
pub type Slots = [Option<Snapshot>; MAX_SLOTS + 1];

/// The index of the pocket among a room's [`Slots`]. The player knows it as slot 0.
pub const POCKET: usize = MAX_SLOTS;

/// Returns whether the room's windows can use the slot with this index.
pub fn has_slot(level: &SaloLevel, index: usize) -> bool {
    index < level.slots || index == POCKET
}

/// Moves the player one cell, along with any crates that are in the way.
fn step_or_push(level: &SaloLevel, window: &mut WindowState, dir: Dir) -> Option<MoveOutcome> {
    let WindowState { side, at: origin, .. } = *window;
    let things = &mut window.things;

    let target = origin.toward(dir);
    if !things.is_open(level, side, target) {
        return None;
    }

    let is_push = things.crates.has_any(target);
    if is_push {
        let beyond = target.toward(dir);
        if !things.is_open(level, side, beyond) || things.crates.has_any(beyond) {
            return None;
        }
        let tile_beyond = level.tile(side, beyond);
        things.crates.push(target, beyond, level.paint_color(tile_beyond));
        things.set_plate(level, tile_beyond, true);
    }

    things.set_plate(level, level.tile(side, target), true);
    // A load can put the player in the same cell as a crate, which then stays behind and holds the plate down.
    if !things.crates.has_any(origin) {
        things.set_plate(level, level.tile(side, origin), false);
    }

    // Buttons and timers count the step last, so the player can enter a wall that this very step turns on.
    things.count_step(level);

    window.at = target;
    if let Some(paint) = window.paint_underfoot(level) {
        window.color = paint;
    }
    Some(if is_push { MoveOutcome::Act } else { MoveOutcome::Free })
}

/// Toggles the switch, or opens the door, that is next to the player in direction `dir`.
fn use_neighbor(level: &SaloLevel, window: &mut WindowState, dir: Dir) -> Option<MoveOutcome> {
    let tile = level.tile(window.side, window.at.toward(dir));
    match tile {
        Tile::Switch(index) => {
            if !level.is_usable(tile) {
                return None;
            }
            window.things.toggle_switch(level, index.into());
            Some(MoveOutcome::Act)
        }
        Tile::Door => window.things.are_all_switches_on(level).then_some(MoveOutcome::Won),
        Tile::Rock | Tile::Floor | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_) => None,
    }
}

/// Gives the player the opposite color, unless they stand on paint.
fn toggle_color(level: &SaloLevel, window: &mut WindowState) -> Option<MoveOutcome> {
    if window.paint_underfoot(level).is_some() {
        return None;
    }
    window.color = window.color.opposite();
    Some(MoveOutcome::Free)
}

/// Stores the red things in `slot`, and the player's cell if the player is red.
fn save(level: &SaloLevel, window: &WindowState, slot: &mut Option<Snapshot>) {
    let at = match (window.color, &*slot) {
        (Color::Red, _) => window.at,
        (Color::Blue, Some(previous)) => previous.at,
        (Color::Blue, None) => level.side(window.side).start,
    };
    *slot = Some(Snapshot { at, things: window.things.to_saved(level) });
}

/// Returns the shortest walk from `start` to a cell that `is_goal` accepts, or `None` if there is no such walk.
///
/// The walk pushes no crate, and enters only cells that `may_enter` accepts. The search is breadth-first over
/// whole windows and not over cells, because plates and timers flip walls on the way.
pub fn shortest_walk(
    level: &SaloLevel,
    start: WindowState,
    may_enter: impl Fn(Pos) -> bool,
    is_goal: impl Fn(Pos) -> bool,
) -> Option<Vec<Dir>> {
    let mut seen = HashSet::from([start]);
    let mut nodes = vec![WalkNode { window: start, came_from: None }];
    let mut index = 0;
    while let Some(&WalkNode { window, .. }) = nodes.get(index) {
        if is_goal(window.at) {
            return Some(steps_to(&nodes, index));
        }
        for dir in Dir::ALL {
            let mut next = window;
            let is_plain_step = step_or_push(level, &mut next, dir) == Some(MoveOutcome::Free);
            if is_plain_step && may_enter(next.at) && seen.insert(next) {
                nodes.push(WalkNode { window: next, came_from: Some((index, dir)) });
            }
        }
        index += 1;
    }
    None
}

/// A window that the search for a walk has reached.
struct WalkNode {
    window: WindowState,
    /// The index of the previous node and the step taken from it, or `None` at the start.
    came_from: Option<(usize, Dir)>,
}

/// Returns the steps that lead from the first node to the node at `index`.
fn steps_to(nodes: &[WalkNode], mut index: usize) -> Vec<Dir> {
    let mut steps = Vec::new();
    while let Some((previous, dir)) = nodes[index].came_from {
        steps.push(dir);
        index = previous;
    }
    steps.reverse();
    steps
}
