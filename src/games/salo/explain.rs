//! Works out what a room is about, for `salo explain` and the editor.
//!
//! It asks the solver three kinds of query: which moves the room needs, which parts are *idle* (they can be
//! removed without changing the puzzle), and how many *ways* there are to win at par. Two wins are the same way
//! if they make the same uses and pushes in the same order. What different windows do between two saves is not
//! reordered to make more ways.

use super::ban::Ban;
use super::judge::{self, Part};
use super::level::{SaloLevel, Tile};
use super::moves::{Replay, Turn};
use super::rules::{Move, WindowState};
use super::solve::{self, Limits, Solution, score_within};
use crate::games::Score;
use crate::games::grid::Spot;
use crate::games::search::{Budget, BudgetMeter, GaveUp};

/// The search for different ways to win stops when it has found this many.
pub const MAX_WAYS: usize = 20;

/// Analyzes a room whose best score is `best`.
///
/// Each search gets the whole of `budget`, so one that gives up does not stop the others from finishing.
pub fn explain(level: &SaloLevel, best: Score, budget: &Budget) -> Explanation {
    let mut explanation = Explanation::default();

    for ban in possible_bans(level) {
        match best_score_without(level, best.windows, ban, &mut BudgetMeter::new(budget)) {
            Ok(Some(_)) => {}
            Ok(None) => explanation.needs.push(ban),
            Err(GaveUp) => explanation.unproved.push(SolverQuery::Needs(ban)),
        }
    }

    for simpler in judge::simplifications(level, best) {
        match judge::has_best_score(&simpler.level, simpler.score, &mut BudgetMeter::new(budget)) {
            Ok(false) => {}
            Ok(true) => explanation.idle.push(simpler.removed),
            Err(GaveUp) => explanation.unproved.push(SolverQuery::IsIdle(simpler.removed)),
        }
    }

    match solve::distinct_solutions(level, best, MAX_WAYS, &mut BudgetMeter::new(budget)) {
        Ok(ways) => explanation.ways = ways,
        Err(GaveUp) => explanation.unproved.push(SolverQuery::Ways),
    }
    explanation
}

/// What [`explain`] found out about a room.
#[derive(Default)]
pub struct Explanation {
    /// The bans under which the room cannot be won.
    pub needs: Vec<Ban>,
    /// The parts that can be removed without changing the puzzle.
    pub idle: Vec<Part>,
    /// One solution for each way to win at par, up to [`MAX_WAYS`].
    pub ways: Vec<Solution>,
    /// The queries on which the solver gave up. Their answers are missing from the lists above.
    pub unproved: Vec<SolverQuery>,
}

/// One query that [`explain`] puts to the solver.
pub enum SolverQuery {
    /// Does the room need this kind of move?
    Needs(Ban),
    /// Can this part be removed?
    IsIdle(Part),
    /// What are the ways to win at par?
    Ways,
}

/// Returns the bans to test on this room: restarts, each color of save, pushes if it has crates, and each switch
/// that can be used.
pub fn possible_bans(level: &SaloLevel) -> Vec<Ban> {
    let mut bans = vec![Ban::Restart, Ban::RedSave, Ban::BlueSave];
    if !level.crates.is_empty() {
        bans.push(Ban::Push);
    }
    for (switch, index) in level.switches.iter().zip(0..) {
        if level.is_usable(Tile::Switch(index)) {
            bans.push(Ban::Use(switch.key));
        }
    }
    bans
}

/// Returns the best score with `windows` windows and without the banned move.
///
/// `Ok(None)` means that there is no such win, and so that the room needs the move.
pub fn best_score_without(
    level: &SaloLevel,
    windows: u8,
    ban: Ban,
    meter: &mut BudgetMeter,
) -> Result<Option<Score>, GaveUp> {
    score_within(level, &limits_with_ban(ban, windows), meter)
}

/// Does the same search as [`best_score_without`], and returns the moves as well as the score.
pub fn best_solution_without(
    level: &SaloLevel,
    windows: u8,
    ban: Ban,
    meter: &mut BudgetMeter,
) -> Result<Option<Solution>, GaveUp> {
    solve::solve_within(level, &limits_with_ban(ban, windows), meter)
}

fn limits_with_ban(ban: Ban, windows: u8) -> Limits {
    let windows = usize::from(windows);
    Limits { bans: vec![ban], ..Limits::windows(windows..=windows) }
}

/// Returns the cell that each use and each push in `turns` acts on, in order. Two ways to win differ in this list.
pub fn use_and_push_targets(level: &SaloLevel, turns: &[Turn]) -> Vec<Spot> {
    let mut replay = Replay::from_turns(level, &[]);
    let mut targets = Vec::new();
    for &turn in turns {
        let WindowState { side, at, .. } = *replay.window();
        let Some(outcome) = replay.play(level, turn) else { continue };
        if let Turn::Move(Move::Use(dir) | Move::Step(dir)) = turn
            && outcome.is_act()
        {
            targets.push(Spot { side, at: at.toward(dir) });
        }
    }
    targets
}
