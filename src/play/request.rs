//! What a player can ask of a game.

use super::journey::Place;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::moves::Turn;
use crate::games::salo::rules::Move;
use crate::games::{Level, salo, windup};
use crate::settings::action::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// What a key or a word stands for.
    Action(Action),
    /// These three say what a key leaves to the screen. Slots are numbered as the player knows them, from 1.
    UseToward(Dir),
    SaveTo(usize),
    LoadFrom(usize),
    /// Goes to a pane, counted from 0, and opens it if need be.
    Pane(usize),
    /// A click on a cell of a pane.
    Point {
        pane: usize,
        at: Pos,
    },
}

/// What a request would do, as things stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Nothing,
    Something,
    /// It cannot be undone, so the player should be asked first.
    Final,
    /// It leaves the level, so it is for the front end to carry out.
    Leads(Place),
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
            Turn::Move(Move::ToggleColor) => Action::Color.into(),
            Turn::Move(Move::Save(slot)) => Self::SaveTo(slot + 1),
            Turn::Move(Move::Load(slot)) => Self::LoadFrom(slot + 1),
            Turn::Move(Move::Restart) => Action::Restart.into(),
            Turn::Window(window) => Self::Pane(window),
        }
    }
}

/// Written moves as requests. They have been checked by whoever gave them.
pub fn written(level: &Level, moves: &str) -> Vec<Request> {
    match level {
        Level::Salo(level) => {
            salo::moves::parse(moves, level).into_iter().flatten().map(Into::into).collect()
        }
        Level::Windup(_) => {
            windup::moves::parse(moves).into_iter().flatten().map(|dir| Action::Go(dir).into()).collect()
        }
    }
}
