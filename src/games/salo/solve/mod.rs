//! The exact solver: the fewest windows, and the fewest acts with that many.

mod astar;
mod bound;
mod cells;
mod closure;
mod crude;
mod distances;
mod expand;
mod graph;
mod maps;
mod paths;
mod pruning;
#[cfg(test)]
mod reference;
mod route;
mod settings;
mod stages;
mod state;
#[cfg(test)]
mod tests;
mod walks;

use std::ops::RangeInclusive;

use super::ban::Ban;
use super::level::{Level, MAX_WINDOWS};
use super::moves::{self, Position, Turn};
use crate::games::Score;
use crate::games::search::{GaveUp, Meter, Proof, Verdict};
use stages::{Outcome, Wanted};

#[derive(Clone)]
pub struct Limits {
    /// Tried in order, until one wins. A room with sides is tried only with a window for each.
    pub windows: RangeInclusive<usize>,
    pub acts: u32,
    pub bans: Vec<Ban>,
}

impl Limits {
    pub fn windows(windows: RangeInclusive<usize>) -> Self {
        Self { windows, acts: u32::MAX, bans: Vec::new() }
    }

    /// Those within which a win is at least as good as `score`, with just its windows.
    pub fn of(score: Score) -> Self {
        Self { acts: score.acts, ..Self::windows(score.windows.into()..=score.windows.into()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Its windows are those that it was allowed.
    pub score: Score,
    pub turns: Vec<Turn>,
}

impl From<Solution> for Proof {
    fn from(Solution { score, turns }: Solution) -> Self {
        Self { score, solution: moves::write(&turns) }
    }
}

/// Solves a room from its start.
pub fn solve(level: &Level, meter: &mut Meter) -> Verdict<Solution> {
    solve_without(level, &[], meter)
}

pub fn solve_without(level: &Level, bans: &[Ban], meter: &mut Meter) -> Verdict<Solution> {
    let limits = Limits { bans: bans.to_vec(), ..Limits::windows(1..=MAX_WINDOWS) };
    verdict(level, stages::search(level, &Position::default(), &limits, Wanted::Moves, meter))
}

/// Solves from any position, with `least` windows, or as few more as will do.
pub fn solve_from(level: &Level, position: &Position, least: usize, meter: &mut Meter) -> Verdict<Solution> {
    verdict(
        level,
        stages::search(level, position, &Limits::windows(least..=MAX_WINDOWS), Wanted::Moves, meter),
    )
}

fn verdict(level: &Level, outcome: Result<Outcome, GaveUp>) -> Verdict<Solution> {
    match outcome {
        Ok(outcome @ Outcome::Found(..)) => {
            outcome.solutions().pop().map_or(Verdict::GaveUp, Verdict::Solved)
        }
        Ok(Outcome::Never) => Verdict::Unsolvable,
        Ok(Outcome::NotWithinLimits) if level.has_sides() => Verdict::Unsolvable,
        // More windows than we try might still win.
        Ok(Outcome::NotWithinLimits) | Err(GaveUp) => Verdict::GaveUp,
    }
}

/// The best score within `limits`, or `None` if it is proved that there is no win.
pub fn score_within(level: &Level, limits: &Limits, meter: &mut Meter) -> Result<Option<Score>, GaveUp> {
    Ok(match stages::search(level, &Position::default(), limits, Wanted::Score, meter)? {
        Outcome::Found(score, _) => Some(score),
        Outcome::Never | Outcome::NotWithinLimits => None,
    })
}

/// [`score_within`], with the moves.
pub fn solve_within(level: &Level, limits: &Limits, meter: &mut Meter) -> Result<Option<Solution>, GaveUp> {
    solve_from_within(level, &Position::default(), limits, meter)
}

pub fn solve_from_within(
    level: &Level,
    position: &Position,
    limits: &Limits,
    meter: &mut Meter,
) -> Result<Option<Solution>, GaveUp> {
    Ok(stages::search(level, position, limits, Wanted::Moves, meter)?.solutions().pop())
}

/// The fewest acts with at most `windows`, and the fewest windows that make so few.
pub fn fewest_acts(
    level: &Level,
    windows: usize,
    bans: &[Ban],
    meter: &mut Meter,
) -> Result<Option<Solution>, GaveUp> {
    let mut limits = Limits { bans: bans.to_vec(), ..Limits::windows(1..=windows) };
    let mut best = None;
    while let Some(found) = solve_within(level, &limits, meter)? {
        // More windows are tried for fewer acts. Each win gives the next search a tighter limit.
        (limits.windows, limits.acts) =
            (usize::from(found.score.windows) + 1..=windows, found.score.acts - 1);
        best = Some(found);
    }
    Ok(best)
}

/// Up to `most` wins with the room's best `score`, which differ in their order of uses and pushes.
pub fn ways(level: &Level, score: Score, most: usize, meter: &mut Meter) -> Result<Vec<Solution>, GaveUp> {
    Ok(stages::search(level, &Position::default(), &Limits::of(score), Wanted::Ways(most), meter)?
        .solutions())
}
