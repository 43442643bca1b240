//! The exact solver for Salo rooms.
//!
//! # The problem
//!
//! A room is played in up to four *windows*. Each is a separate copy of the room, with its own player, switches,
//! walls and crates. Windows share nothing but the room's save *slots*. A save writes the state of the red things
//! to a slot. A red player's save also writes the player's cell, while a blue player's leaves the cell that the
//! slot already holds. A load copies a slot into a window.
//!
//! Uses, pushes, saves and loads are *acts*, and cost one each. Steps, changes of color and restarts are free. The
//! solver finds the fewest windows with which a room can be won, and the fewest acts with that many windows.
//!
//! The pocket is left out, unless it is the room's only slot.
//!
//! # The approach
//!
//! The solver is an A* search whose cost is acts. Like a Sokoban solver, it does not search single steps, and
//! tracks where the player *could* be instead. Here a step can change the room, by running down a timer or
//! pressing a plate, so that takes a few terms:
//!
//! - A **board** is all of a window but its player: its side, and the state of its switches, walls and crates.
//! - A **saved board** is the part of a board that a save writes.
//! - A **node** is a board with the set of cells that the player could be in. It describes one window.
//! - A **local act** is a use or a push, which no other window can see.
//! - A **state** is a node for each window, and the contents of each slot. A* searches states.
//!
//! Sets of cells are bitboards. The `const N: usize` on most types is the number of 64-bit words in one.
//!
//! # The stages
//!
//! 1. Decide which shortcuts are safe in this room.
//! 2. Solve a relaxed game, in which windows are unlimited. Its costs are A*'s heuristic, and if even that game
//!    cannot be won then the room is unsolvable. The relaxed game can be huge, so this stage takes turns with the
//!    next, and A* uses a counting heuristic until it is done. In an open room with crates, it never is.
//! 3. Run A* with one window, then with two, and so on until there is a win. That gives the score. If A* is slow, a
//!    quick search looks for any win meanwhile. The caller hears of it at once, and A* need only look for a better one.
//! 4. If the caller wants moves, choose among the cheapest wins one with little walking, and fill in its steps.
//!    The moves are played through the real rules, so a solution that is returned does win.
//!
//! # The files
//!
//! | File | Job |
//! | --- | --- |
//! | `query.rs`, `driver.rs` | Say what a search is asked and what it answers, and start it. |
//! | `stages.rs` | Runs the stages. Start reading here. |
//! | `pruning.rs`, `blue_rooms.rs` | Stage 1: the shortcuts that hold only in some rooms. |
//! | `heuristic/` | Stage 2: lower bounds on the acts that are still needed. |
//! | `scheduler.rs` | Shares the budget between stages 2 and 3. |
//! | `astar.rs` | Stage 3: A* for a fixed number of windows. |
//! | `quick.rs` | Stage 3: the search for any win. |
//! | `route/` | Stage 4: from the cheapest wins back to moves. |
//! | `space/` | States, and the edges between them that A* follows. |
//! | `window/` | Boards and nodes: what one window can do alone. |
//! | `bitboard.rs` | Sets of cells. |
//! | `reference.rs` | A slow, plain search through the real rules, with which `tests/` compares this one. |
//!
//! Wherever the code takes a shortcut, a comment says why no solution is lost. Paint can double crates without end,
//! so on a room with paint that cannot be won, the solver may give up instead of proving that.
//!
//! # Adding a kind of tile
//!
//! The solver has its own form of the rules because `rules::step` moves one player by one cell, while a fast search
//! must move whole sets of cells and cache what each move does to a board. Two checks hold the forms together:
//! `tests/` compares the solver with `reference.rs` on random rooms, and every solution is played through
//! `rules::step` before it is returned. To teach the solver a new tile:
//!
//! 1. Put the tile in the bitboards, in `Terrain::new`. That function matches on every `Tile`.
//! 2. Give it a `Feature`, and say in `Pruning::new` which shortcuts it breaks. That matches on every `Feature`.
//! 3. If it has state, or affects a step, use, push, save or load, mirror the rule in `window/boards.rs`.
//! 4. If it changes *where a step ends*, as ice would by making the player slide:
//!    - Write the slide in `Boards::step_from`. Routing takes every step through that, so it needs no change.
//!    - Leave the tile out of `plain_floor` in `window/graph/regions.rs`, so that the flood fill stops at it. If
//!      a step *off* the tile is special too, have `node_for` make each such tile a node by itself, like a plate.
//!    - In `list_steps` in `window/graph/edges.rs`, call `step_into` for each such tile next to the node and for
//!      *each direction*, and add an edge for every result. A plate needs only one direction, but a slide ends
//!      somewhere different for each.
//!    - Turn off `steps_are_irreversible` in `Pruning::new`, because slides can lead from node to node in a circle.
//!    - `step_from` never pushes. If the player or the crate slides after a push, write that in `Boards::after_push`.
//! 5. If it brings a new act, add a `LocalAct`, list it in `window/graph/edges.rs`, and handle it in `route/`.
//! 6. Check that `heuristic/counting.rs` and `heuristic/plates/` still never overestimate. They assume, for example,
//!    that a push moves a crate one cell. The relaxed game is built on the window graph, so it needs no change unless
//!    saves or loads do.
//! 7. Have `testing::any_room` generate the tile, and count it in `Coverage` in `tests/`. The compiler cannot
//!    check steps 3, 4 and 6, so the comparison with the reference search must.

mod astar;
mod bitboard;
mod blue_rooms;
mod driver;
mod heuristic;
mod pruning;
mod query;
mod quick;
#[cfg(test)]
pub mod reference;
mod route;
mod scheduler;
mod space;
mod stages;
#[cfg(test)]
mod tests;
mod window;

use std::ops::{ControlFlow, RangeInclusive};

use super::ban::Ban;
use super::level::{MAX_WINDOWS, SaloLevel};
use super::moves::{self, RoomState, Turn};
use crate::games::Score;
use crate::games::search::{BudgetMeter, GaveUp, Proof, Verdict};
use query::{Outcome, Query, Wanted};

/// Stands in for an id or index that is absent or not yet computed. The solver's tables have millions of entries,
/// and an `Option<u32>` is twice the size of a `u32`.
const NO_ID: u32 = u32::MAX;

/// Solves a room from its start.
pub fn solve(level: &SaloLevel, meter: &mut BudgetMeter) -> Verdict<Solution> {
    solve_from(level, &RoomState::default(), 1, &[], meter, &mut ignore_reports)
}

/// Solves a room from `room_state`, with `min_windows` windows or as few more as are needed, and no banned move.
pub fn solve_from(
    level: &SaloLevel,
    room_state: &RoomState,
    min_windows: usize,
    bans: &[Ban],
    meter: &mut BudgetMeter,
    report: Report,
) -> Verdict<Solution> {
    let limits = Limits { bans: bans.to_vec(), ..Limits::windows(min_windows..=MAX_WINDOWS) };
    let query = Query { level, room_state, limits: &limits, wanted: Wanted::OneSolution };
    match driver::search(query, meter, report) {
        Ok(Outcome::Won { mut solutions, .. }) => solutions.pop().map_or(Verdict::GaveUp, Verdict::Solved),
        Ok(Outcome::Unsolvable) => Verdict::Unsolvable,
        // A room with sides has exactly one window for each, so everything has been tried.
        Ok(Outcome::NoWinWithinLimits) if level.has_several_sides() => Verdict::Unsolvable,
        // Any other room might still be won with more windows than the solver tries.
        Ok(Outcome::NoWinWithinLimits) | Err(GaveUp) => Verdict::GaveUp,
    }
}

/// Returns the best score within `limits`, or `None` if there is provably no win within them.
///
/// This is faster than [`solve_within`], because it does not work out the moves.
pub fn score_within(
    level: &SaloLevel,
    limits: &Limits,
    meter: &mut BudgetMeter,
) -> Result<Option<Score>, GaveUp> {
    let query = Query { level, room_state: &RoomState::default(), limits, wanted: Wanted::ScoreOnly };
    match driver::search(query, meter, &mut ignore_reports)? {
        Outcome::Won { score, .. } => Ok(Some(score)),
        Outcome::Unsolvable | Outcome::NoWinWithinLimits => Ok(None),
    }
}

/// Returns a best solution within `limits`, or `None` if there is provably no win within them.
pub fn solve_within(
    level: &SaloLevel,
    limits: &Limits,
    meter: &mut BudgetMeter,
) -> Result<Option<Solution>, GaveUp> {
    solve_from_within(level, &RoomState::default(), limits, meter)
}

/// Like [`solve_within`], but starts from `room_state`.
pub fn solve_from_within(
    level: &SaloLevel,
    room_state: &RoomState,
    limits: &Limits,
    meter: &mut BudgetMeter,
) -> Result<Option<Solution>, GaveUp> {
    let query = Query { level, room_state, limits, wanted: Wanted::OneSolution };
    Ok(driver::search(query, meter, &mut ignore_reports)?.into_solutions().pop())
}

/// Returns a solution with the fewest acts that up to `max_windows` windows allow, or `None` if there is no win.
///
/// This reverses the usual ranking: fewer acts come first, and fewer windows only break ties. The lower bound that
/// `report` hears is still one in the usual ranking.
pub fn solve_for_fewest_acts(
    level: &SaloLevel,
    max_windows: usize,
    bans: &[Ban],
    meter: &mut BudgetMeter,
    report: Report,
) -> Result<Option<Solution>, GaveUp> {
    let room_state = &RoomState::default();
    let mut limits = Limits { bans: bans.to_vec(), ..Limits::windows(1..=max_windows) };
    let query = Query { level, room_state, limits: &limits, wanted: Wanted::OneSolution };
    let Some(mut best) = driver::search(query, meter, report)?.into_solutions().pop() else {
        return Ok(None);
    };

    let lower_bound = best.score;
    loop {
        if report(&Bounds { best_win: Some(best.clone()), lower_bound }).is_break() {
            return Err(GaveUp);
        }
        // Only a win with more windows can have fewer acts than this one.
        limits.windows = usize::from(best.score.windows) + 1..=max_windows;
        limits.max_acts = best.score.acts - 1;
        match solve_within(level, &limits, meter)? {
            Some(shorter) => best = shorter,
            None => return Ok(Some(best)),
        }
    }
}

/// Returns up to `max_count` solutions, no two of which have the same uses and pushes in the same order.
///
/// `score` must be the room's best score.
pub fn distinct_solutions(
    level: &SaloLevel,
    score: Score,
    max_count: usize,
    meter: &mut BudgetMeter,
) -> Result<Vec<Solution>, GaveUp> {
    let wanted = Wanted::DistinctSolutions { max_count };
    let query =
        Query { level, room_state: &RoomState::default(), limits: &Limits::from_score(score), wanted };
    Ok(driver::search(query, meter, &mut ignore_reports)?.into_solutions())
}

/// What a search knows about the best score before it has proved it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The best win that has been found. There may be a better one, so its score is not a par.
    pub best_win: Option<Solution>,
    /// It is proved that no win has fewer windows than this, and that none with as many has fewer acts.
    pub lower_bound: Score,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { best_win: None, lower_bound: Score { windows: 1, acts: heuristic::DOOR_ACTS } }
    }
}

/// Hears a search's [`Bounds`] now and then, and once more as it ends. It can make the search give up.
pub type Report<'a> = &'a mut dyn FnMut(&Bounds) -> ControlFlow<()>;

/// The [`Report`] of a caller that wants only the verdict.
pub fn ignore_reports(_: &Bounds) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Restricts which wins a search looks for.
#[derive(Clone)]
pub struct Limits {
    /// The numbers of windows to try, in order, until there is a win. A room with sides is only ever tried with one
    /// window for each side.
    pub windows: RangeInclusive<usize>,
    /// The most acts that a win may take, counting the door.
    pub max_acts: u32,
    /// The moves that a win may not make.
    pub bans: Vec<Ban>,
}

impl Limits {
    /// Returns limits that restrict only the number of windows.
    pub fn windows(windows: RangeInclusive<usize>) -> Self {
        Self { windows, max_acts: u32::MAX, bans: Vec::new() }
    }

    /// Returns limits that allow exactly the windows of `score`, and at most its acts.
    pub fn from_score(score: Score) -> Self {
        let windows = usize::from(score.windows);
        Self { max_acts: score.acts, ..Self::windows(windows..=windows) }
    }

    /// Returns those of `self.windows` with which `level` can be played.
    fn window_counts(&self, level: &SaloLevel) -> RangeInclusive<usize> {
        level.sides.len().max(*self.windows.start())..=level.max_windows().min(*self.windows.end())
    }
}

/// The moves that win a room, and their score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    /// `score.windows` is the number of windows that the search was allowed, even if the moves use fewer.
    pub score: Score,
    pub turns: Vec<Turn>,
}

impl From<Solution> for Proof {
    fn from(Solution { score, turns }: Solution) -> Self {
        Self { score, solution: moves::write(&turns) }
    }
}
