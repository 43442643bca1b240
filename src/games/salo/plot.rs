//! A solution without its walking, which is the same for two rooms that are one puzzle stretched or turned.

use super::level::{Color, Level};
use super::moves::{self, Replay, Turn};
use super::rules::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Use,
    Push,
    Save(Color),
    Load,
}

/// The kinds of its acts, in order.
pub type Plot = Vec<Act>;

pub fn of(level: &Level, turns: &[Turn]) -> Plot {
    let mut replay = Replay::of(level, &[]);
    let act = |turn: &Turn| {
        let is_act = replay.play(level, *turn)?.is_act();
        match turn {
            Turn::Move(Move::Use(_)) => Some(Act::Use),
            Turn::Move(Move::Step(_)) if is_act => Some(Act::Push),
            Turn::Move(Move::Save(_)) => Some(Act::Save(replay.window().color)),
            Turn::Move(Move::Load(_)) => Some(Act::Load),
            Turn::Move(Move::Step(_) | Move::Color | Move::Restart) | Turn::Window(_) => None,
        }
    };
    turns.iter().filter_map(act).collect()
}

/// That of the solution that the room claims, if it claims one.
pub fn claimed(level: &Level) -> Option<Plot> {
    Some(of(level, &moves::parse(level.claims.solution.as_ref()?, level).ok()?))
}
