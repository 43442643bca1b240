//! The exact solver: the fewest windows, and the fewest acts with that many.

mod astar;
mod bound;
mod cells;
mod expand;
mod graph;
mod polish;
mod route;

use std::ops::RangeInclusive;

use super::level::{Level, MAX_SLOTS, MAX_WINDOWS};
use super::moves::{Position, Turn};
use super::rules::Move;
use crate::games::Score;
use crate::games::search::{GaveUp, Meter, Verdict};
use bound::{Bound, NEVER};
use expand::{Shape, Slot, State};
use graph::{FRESH, Graph, UNKNOWN};

/// Solves a room from its start.
pub fn solve(level: &Level, meter: &mut Meter) -> Verdict<Solution> {
    solve_from(level, &Position::default(), 1, meter)
}

/// Solves from any position, with `least` windows, or as few more as will do.
pub fn solve_from(level: &Level, position: &Position, least: usize, meter: &mut Meter) -> Verdict<Solution> {
    match search(
        level,
        position,
        &Limits { windows: least..=MAX_WINDOWS, acts: u32::MAX, slots: level.slots },
        meter,
    ) {
        Ok(Outcome::Found(solution)) => Verdict::Solved(solution.polished(level, position)),
        Ok(Outcome::Never) => Verdict::Unsolvable,
        // More windows than we try might still win.
        Ok(Outcome::NotWithinLimits) | Err(GaveUp) => Verdict::GaveUp,
    }
}

/// The best win within `limits`, or `None` if it is proved that there is none.
pub fn solve_within(level: &Level, limits: &Limits, meter: &mut Meter) -> Result<Option<Solution>, GaveUp> {
    Ok(match search(level, &Position::default(), limits, meter)? {
        Outcome::Found(solution) => Some(solution),
        Outcome::Never | Outcome::NotWithinLimits => None,
    })
}

pub struct Limits {
    /// Tried in order, until one wins.
    pub windows: RangeInclusive<usize>,
    pub acts: u32,
    /// How many of the room's slots may be used.
    pub slots: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub windows: usize,
    pub turns: Vec<Turn>,
}

impl Solution {
    pub fn score(&self) -> Score {
        let acts = self
            .turns
            .iter()
            .filter(|turn| matches!(turn, Turn::Move(Move::Use(_) | Move::Save(_) | Move::Load(_))))
            .count();
        Score { windows: self.windows as u8, acts: acts as u32 }
    }
}

enum Outcome {
    Found(Solution),
    NotWithinLimits,
    Never,
}

fn search(level: &Level, position: &Position, limits: &Limits, meter: &mut Meter) -> Result<Outcome, GaveUp> {
    match (usize::from(level.sides[0].tiles.width()) + 1) * usize::from(level.sides[0].tiles.height()) {
        ..=128 => search_in(Graph::<2>::new(level, meter), position, limits),
        129..=512 => search_in(Graph::<8>::new(level, meter), position, limits),
        _ => search_in(Graph::<65>::new(level, meter), position, limits),
    }
}

fn search_in<const N: usize>(
    mut graph: Graph<N>,
    position: &Position,
    limits: &Limits,
) -> Result<Outcome, GaveUp> {
    // An empty slot gives a blue save the start cell.
    let empty = Slot { kept: UNKNOWN, cell: graph.stride.cell(graph.level.sides[0].start) };
    let mut root = State { windows: [FRESH; MAX_WINDOWS], slots: [empty; MAX_SLOTS] };
    for (node, window) in root.windows.iter_mut().zip(&position.windows) {
        *node = graph.node_of(window.snapshot());
    }
    let mut saved = Vec::new();
    for (slot, snapshot) in root.slots.iter_mut().zip(position.slots) {
        if let Some(snapshot) = snapshot {
            *slot = Slot { kept: graph.things_id(snapshot.things), cell: graph.stride.cell(snapshot.at) };
            saved.push((slot.cell, slot.kept));
        }
    }
    let bound = Bound::new(&mut graph, &saved)?;
    let everything = Shape { windows: MAX_WINDOWS, slots: limits.slots };
    if astar::estimate(&mut graph, &bound, everything, &root) >= NEVER {
        return Ok(Outcome::Never);
    }
    for windows in limits.windows.clone() {
        let shape = Shape { windows, slots: limits.slots };
        if let Some(path) = astar::search(&mut graph, &bound, shape, root, limits.acts)? {
            return route::solution(&mut graph, shape, position, root, &path)
                .map(Outcome::Found)
                .ok_or(GaveUp);
        }
    }
    Ok(Outcome::NotWithinLimits)
}
