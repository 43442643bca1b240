//! Runs the stages of a search: the bound, A* for each number of windows, and the route.
//!
//! The exact bound needs the whole closure, and with crates that can be far larger than the search for a short win.
//! So the two take turns, each with a growing allowance, until one of them is done.

use super::astar::{self, Ended, Rivals, Wins};
use super::bound::{Bound, NEVER};
use super::closure::Closure;
use super::expand::Space;
use super::graph::Graph;
use super::paths::Paths;
use super::pruning::Pruning;
use super::settings::NONE;
use super::state::States;
use super::{Limits, Solution, route};
use crate::games::Score;
use crate::games::salo::level::Level;
use crate::games::salo::moves::{Position, Turn};
use crate::games::search::{GaveUp, Meter};

/// In states. The closure's is several times the search's, since its work is kept and the search's is not.
const FIRST_ALLOWANCE: u64 = 2_000;
const CLOSURE_SHARE: u64 = 2;
const GROWTH: u64 = 4;

/// The points that a route may choose between for each act, times the cells of the room.
const ROUTE_CHOICE: usize = 1_500;

#[derive(Clone, Copy)]
pub enum Wanted {
    Score,
    Moves,
    Ways(usize),
}

pub enum Outcome {
    Found(Score, Vec<Vec<Turn>>),
    NotWithinLimits,
    /// With any number of windows.
    Never,
}

impl Outcome {
    pub fn solutions(self) -> Vec<Solution> {
        match self {
            Self::Found(score, all) => all.into_iter().map(|turns| Solution { score, turns }).collect(),
            Self::NotWithinLimits | Self::Never => Vec::new(),
        }
    }
}

pub fn search(
    level: &Level,
    position: &Position,
    limits: &Limits,
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Outcome, GaveUp> {
    let ((width, height), bans) = (level.size(), &limits.bans);
    match (usize::from(width) + 1) * usize::from(height) {
        ..=128 => search_in(Graph::<2>::new(level, bans, meter), position, limits, wanted),
        129..=512 => search_in(Graph::<8>::new(level, bans, meter), position, limits, wanted),
        _ => search_in(Graph::<65>::new(level, bans, meter), position, limits, wanted),
    }
}

fn search_in<const N: usize>(
    graph: Graph<N>,
    position: &Position,
    limits: &Limits,
    wanted: Wanted,
) -> Result<Outcome, GaveUp> {
    let level = graph.settings.level;
    let mut space = Space::new(graph, Pruning::of(level, &limits.bans));
    let root = space.root(position);
    let rivals = match wanted {
        Wanted::Score => Rivals::Ignore,
        Wanted::Moves => Rivals::Sample,
        Wanted::Ways(_) => Rivals::FindAll,
    };
    let mut bounding = Bounding::new(&space, root);
    // Even the crude bound knows of a switch that can never be turned on.
    if is_hopeless(&mut space, root) {
        return Ok(Outcome::Never);
    }
    let allowed = if level.has_sides() { level.sides.len() } else { 1 }..=level.max_windows();
    for windows in limits.windows.clone().filter(|windows| allowed.contains(windows)) {
        loop {
            let Some(until) = bounding.take_turn(&mut space, root)? else { return Ok(Outcome::Never) };
            space.windows = windows;
            match astar::search(&mut space, root, limits.acts, rivals, until)? {
                Ended::Won(wins) => {
                    let score = Score { windows: windows as u8, acts: wins.acts };
                    return Ok(Outcome::Found(score, moves(&mut space, root, &wins, position, wanted)?));
                }
                Ended::NoWin => break,
                Ended::OutOfAllowance => bounding.allowance *= GROWTH,
            }
        }
    }
    // Only the closure can tell a room that needs more windows from one that cannot be won.
    if !level.has_sides() && *limits.windows.end() == level.max_windows() && limits.acts == u32::MAX {
        bounding.allowance = space.graph.meter.limit();
        if bounding.take_turn(&mut space, root)?.is_none() {
            return Ok(Outcome::Never);
        }
    }
    Ok(Outcome::NotWithinLimits)
}

fn is_hopeless<const N: usize>(space: &mut Space<N>, root: States<N>) -> bool {
    space.windows = space.graph.settings.level.max_windows();
    let afresh = space.estimate_afresh();
    space.estimate(&root, afresh).acts >= NEVER
}

/// The work on the exact bound.
struct Bounding<const N: usize> {
    /// `None` once it has given its bound, or has been given up.
    closure: Option<Closure<N>>,
    allowance: u64,
    /// What the closure has spent, and the most that it may: a third of the budget.
    spent: u64,
    most: u64,
}

impl<const N: usize> Bounding<N> {
    fn new(space: &Space<N>, root: States<N>) -> Self {
        let slots = root.state.slots.iter().enumerate().filter(|(_, slot)| slot.kept != NONE);
        let saved: Vec<_> = slots.map(|(index, slot)| (slot.kept, space.cells(&root, index))).collect();
        let (closure, most) = (Some(Closure::new(&space.graph, &saved)), space.graph.meter.limit() / 3);
        Self { closure, allowance: FIRST_ALLOWANCE, spent: 0, most }
    }

    /// How far the meter may go in the search's turn, or `None` if the bound proves that there is no win.
    fn take_turn(&mut self, space: &mut Space<N>, root: States<N>) -> Result<Option<u64>, GaveUp> {
        let Some(closure) = &mut self.closure else { return Ok(Some(u64::MAX)) };
        let (before, share) = (space.graph.meter.states(), (CLOSURE_SHARE * self.allowance).min(self.most));
        if closure.explore(&mut space.graph, before + share.saturating_sub(self.spent))? {
            let bound = Bound::exact(&mut space.graph, closure, space.pruning)?;
            space.set_bound(bound);
            self.closure = None;
            return Ok((!is_hopeless(space, root)).then_some(u64::MAX));
        }
        self.spent += space.graph.meter.states() - before;
        if self.spent >= self.most {
            self.closure = None;
            return Ok(Some(u64::MAX));
        }
        Ok(Some(space.graph.meter.states() + self.allowance))
    }
}

fn moves<const N: usize>(
    space: &mut Space<N>,
    root: States<N>,
    wins: &Wins<N>,
    position: &Position,
    wanted: Wanted,
) -> Result<Vec<Vec<Turn>>, GaveUp> {
    let all = match wanted {
        Wanted::Score => Vec::new(),
        Wanted::Moves => {
            let cells = space.graph.settings.maps[0].ground.iter().count();
            vec![Paths::new(space, root, wins, ROUTE_CHOICE / cells.max(50))]
        }
        Wanted::Ways(most) => Paths::new(space, root, wins, usize::MAX).distinct(space, most)?,
    };
    all.iter().map(|paths| route::moves(space, paths, position).ok_or(GaveUp)).collect()
}
