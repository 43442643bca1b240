//! What a front end can ask of the game in play.

use super::journey::Place;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::moves::Turn;
use crate::games::salo::pocket::slot_number;
use crate::games::salo::rules::Move;
use crate::games::{Level, salo, windup};
use crate::settings::action::Action;

/// One thing that the player asks for, by a key, a typed phrase or a click.
///
/// Most requests are an [`Action`], which leaves the details to the game: `Action::Save` saves to the selected slot.
/// The other variants spell the details out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Request {
    /// The action that a key or a typed word is bound to.
    Action(Action),
    /// Uses the switch or door in this direction.
    UseToward(Dir),
    /// Saves to this slot. Slots are numbered from 1 here, as the player knows them, and 0 is the pocket.
    SaveTo(usize),
    /// Loads from the slot with this number.
    LoadFrom(usize),
    /// Focuses the pane with this index, counted from 0, and opens it first if need be.
    Pane(usize),
    /// A click on the cell `at` of the pane with index `pane`.
    Click { pane: usize, at: Pos },
}

/// What a request would do in the current position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestKind {
    /// The request does not apply, such as using a direction in which there is nothing to use.
    Inapplicable,
    /// The game can handle the request at once.
    Ordinary,
    /// The request cannot be undone, so the player should confirm it first.
    Irreversible,
    /// The request leaves the level for this place, so the front end must carry it out.
    GoTo(Place),
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<Turn> for Request {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Move(Move::Step(dir)) => Action::Go(dir).into(),
            Turn::Move(Move::Use(dir)) => Self::UseToward(dir),
            Turn::Move(Move::ToggleColor) => Action::ToggleColor.into(),
            Turn::Move(Move::Save(slot)) => Self::SaveTo(slot_number(slot)),
            Turn::Move(Move::Load(slot)) => Self::LoadFrom(slot_number(slot)),
            Turn::Move(Move::Restart) => Action::Restart.into(),
            Turn::Window(window) => Self::Pane(window),
        }
    }
}

/// Parses `moves`, in the move notation of `level`'s game, into the requests that play them.
///
/// The caller is expected to have checked the moves. If they do not parse, the list is empty.
pub fn parse_moves(level: &Level, moves: &str) -> Vec<Request> {
    match level {
        Level::Salo(level) => {
            let turns = salo::moves::parse(moves, level).unwrap_or_default();
            turns.into_iter().map(Request::from).collect()
        }
        Level::Windup(_) => {
            let dirs = windup::moves::parse(moves).unwrap_or_default();
            dirs.into_iter().map(|dir| Action::Go(dir).into()).collect()
        }
    }
}
