//! The *plot* of a solution: the kinds of its acts in order, without directions or walking.
//!
//! Two rooms that are the same puzzle, only stretched or rotated, have the same plot. Comparing plots keeps
//! generated rooms from repeating each other or the campaign.

use super::level::{Color, SaloLevel};
use super::moves::{self, Replay, Turn};
use super::rules::Move;

/// The kinds of a solution's acts, in order.
pub type Plot = Vec<ActKind>;

/// An act, without its direction, slot or window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum ActKind {
    Use,
    Push,
    /// A save by a player of this color.
    Save(Color),
    Load,
}

/// Returns the plot of `turns`, played from the start of the room.
pub fn from_turns(level: &SaloLevel, turns: &[Turn]) -> Plot {
    let mut replay = Replay::from_turns(level, &[]);
    let mut plot = Plot::new();
    for &turn in turns {
        let Some(outcome) = replay.play(level, turn) else { continue };
        match turn {
            Turn::Move(Move::Use(_)) => plot.push(ActKind::Use),
            Turn::Move(Move::Step(_)) if outcome.is_act() => plot.push(ActKind::Push),
            Turn::Move(Move::Save(_)) => plot.push(ActKind::Save(replay.window().color)),
            Turn::Move(Move::Load(_)) => plot.push(ActKind::Load),
            Turn::Move(Move::Step(_) | Move::ToggleColor | Move::Restart) | Turn::Window(_) => {}
        }
    }
    plot
}

/// Returns the plot of the solution that the room claims, or `None` if it claims none that parses.
pub fn from_claimed_solution(level: &SaloLevel) -> Option<Plot> {
    let solution = level.claims.solution.as_ref()?;
    let turns = moves::parse(solution, level).ok()?;
    Some(from_turns(level, &turns))
}
