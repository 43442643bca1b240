//! Picks out of a solution the parts that a hint can tell the player.

use std::sync::Arc;

use super::Way;
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::moves::{Replay, RoomState, Turn};
use crate::games::salo::rules::{Move, Slots, WindowState};
use crate::games::salo::solve::Solution;
use crate::games::window::WindowNumber;

/// An outline of a way to win from the current position.
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Plan {
    /// The way in full.
    pub way: Arc<Way>,
    /// How many acts are still to be made.
    pub acts: usize,
    /// How many windows the win uses.
    pub windows: usize,
    pub has_restart: bool,
    /// The sides that the plan needs and that nobody has open.
    pub unopened_sides: Vec<WindowNumber>,
    pub aim: Aim,
    pub route: Route,
    /// Where the player can find the route's window.
    pub location: WindowLocation,
    /// The player's color when they make the route's act.
    pub color: Color,
}

/// The plan's next save, load or opening of the door. Any uses and pushes before it only prepare for it.
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Aim {
    /// The window that does it.
    pub number: WindowNumber,
    /// That window's state just beforehand.
    pub window: WindowState,
    /// The cell to mark: the door, or else the cell that the slot holds.
    pub cell: Pos,
    pub goal: Goal,
}

/// What the window of an [`Aim`] is to do.
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Goal {
    Save {
        slot: usize,
    },
    /// Save, and load the same slot without taking a step. `loaded` is the window's state afterwards.
    SaveAndLoad {
        loaded: WindowState,
    },
    Load {
        slot: usize,
    },
    Door,
}

/// One window's moves, up to and including the plan's next act.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    pub window: WindowNumber,
    /// Each move, with the cell that it ends in or acts on. If the last is a step, it is a push.
    pub moves: Vec<(Move, Pos)>,
}

/// Where a window is, from the point of view of this terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum WindowLocation {
    /// The window is open here, and no other is open anywhere.
    OnlyWindow,
    /// The window is open here, and is one of several.
    Pane,
    OtherTerminal,
    /// The window is not open. The next new pane would get it.
    NextToOpen,
    /// The window is not open, and others would be opened before it.
    LaterToOpen,
}

/// A window that a plan may use. The solver knows it by its index in the list of candidates.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Candidate {
    pub(super) number: WindowNumber,
    /// The window's state, or `None` if it has not moved.
    pub(super) state: Option<WindowState>,
    pub(super) location: WindowLocation,
}

/// One act of a solution, with the free moves that lead up to it.
struct Leg {
    /// The index of the candidate that makes the act.
    window: usize,
    /// The moves, as in [`Route::moves`].
    moves: Vec<(Move, Pos)>,
    act: Move,
    before_act: WindowState,
    after_act: WindowState,
    slots_after_act: Slots,
}

impl Plan {
    /// Outlines `way`. Returns `None` if it has nothing to aim for.
    pub(super) fn from_way(level: &SaloLevel, candidates: &[Candidate], way: Way) -> Option<Self> {
        let solution = &way.solution;
        let legs = split_into_legs(level, &way.start, solution);
        let first_leg = legs.first()?;
        let first_window = candidates.get(first_leg.window)?;
        let aim =
            (0..legs.len()).find_map(|index| legs[index].to_aim(level, candidates, legs.get(index + 1)))?;
        let unopened =
            if level.has_several_sides() { unopened_windows(candidates, &legs) } else { Vec::new() };

        Some(Self {
            acts: legs.len(),
            windows: solution.score.windows.into(),
            has_restart: solution.turns.contains(&Turn::Move(Move::Restart)),
            unopened_sides: unopened,
            aim,
            route: Route { window: first_window.number, moves: first_leg.moves.clone() },
            location: first_window.location,
            color: first_leg.before_act.color,
            way: Arc::new(way),
        })
    }
}

impl Route {
    /// Returns the rest of the route after window `number` has made `mv`.
    ///
    /// Returns `None` if that move finishes the route, or departs from it.
    pub fn after_move(mut self, number: WindowNumber, mv: Move) -> Option<Self> {
        if number != self.window || self.moves.len() <= 1 {
            return None;
        }
        let (expected, _) = self.moves.remove(0);
        (mv == expected).then_some(self)
    }
}

impl Leg {
    /// Describes this leg's act as an aim, or returns `None` if it is only a push or the use of a switch.
    fn to_aim(&self, level: &SaloLevel, candidates: &[Candidate], next: Option<&Leg>) -> Option<Aim> {
        let number = candidates.get(self.window)?.number;
        let aim = |cell, goal| Aim { number, window: self.before_act, cell, goal };
        match self.act {
            Move::Save(slot) => {
                let goal = match next {
                    Some(next) if next.window == self.window && next.loads_without_stepping(slot) => {
                        Goal::SaveAndLoad { loaded: next.after_act }
                    }
                    _ => Goal::Save { slot },
                };
                Some(aim(self.slots_after_act[slot]?.at, goal))
            }
            Move::Load(slot) => Some(aim(self.after_act.at, Goal::Load { slot })),
            Move::Use(dir) => {
                let cell = self.before_act.at.toward(dir);
                let is_door = level.tile(self.before_act.side, cell) == Tile::Door;
                is_door.then(|| aim(cell, Goal::Door))
            }
            Move::Step(_) | Move::ToggleColor | Move::Restart => None,
        }
    }

    fn loads_without_stepping(&self, slot: usize) -> bool {
        self.act == Move::Load(slot) && !self.moves.iter().any(|(mv, _)| matches!(mv, Move::Step(_)))
    }
}

/// Replays a solution, and cuts it after each act.
fn split_into_legs(level: &SaloLevel, position: &RoomState, solution: &Solution) -> Vec<Leg> {
    let mut replay = Replay::from_room_state(level, position);
    let mut legs = Vec::new();
    let mut moves = Vec::new();
    for &turn in &solution.turns {
        let before = *replay.window();
        let Some(outcome) = replay.play(level, turn) else { continue };
        let Turn::Move(mv) = turn else { continue };
        let after = *replay.window();

        let cell = if let Move::Use(dir) = mv { before.at.toward(dir) } else { after.at };
        moves.push((mv, cell));
        if outcome.is_act() {
            legs.push(Leg {
                window: replay.current,
                moves: std::mem::take(&mut moves),
                act: mv,
                before_act: before,
                after_act: after,
                slots_after_act: replay.slots,
            });
        }
    }
    legs
}

/// Returns the numbers of the windows that act in `legs`, and that nobody has open.
fn unopened_windows(candidates: &[Candidate], legs: &[Leg]) -> Vec<WindowNumber> {
    let mut numbers = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let is_unopened =
            matches!(candidate.location, WindowLocation::NextToOpen | WindowLocation::LaterToOpen);
        if is_unopened && legs.iter().any(|leg| leg.window == index) {
            numbers.push(candidate.number);
        }
    }
    numbers
}
