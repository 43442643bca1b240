//! Runs the solver on a draft in the background.
//!
//! The job sends a fuller [`Analysis`] after each of these steps, so that the author sees the cheapest and most useful
//! answers first. The second and third are only for Salo rooms.
//!
//! 1. Whether the level can be won, and whether the needs that it claims are true.
//! 2. What else it needs. A room *needs* something, such as a push, if it cannot be won while that is banned.
//! 3. The different ways to win at par.
//! 4. Which parts of the level are *idle*: they could be removed without changing the puzzle.
//!
//! If the first step is slow, the job sends any win that the solver has found meanwhile.

use std::ops::ControlFlow;

use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{MAX_WAYS, best_solution_without, possible_bans};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::{self, RoomState};
use crate::games::salo::solve::{self, Bounds};
use crate::games::search::{Budget, BudgetMeter, Proof, Verdict};
use crate::games::{Level, Score};
use crate::job::{Job, Jobs, Task};

/// What the job sends.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer {
    /// The solver has no verdict yet, but it has this win, and is looking for a shorter one.
    AnyWin(Proof),
    Analysis(Analysis),
}

/// What the solver has found out about a draft so far.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    pub verdict: Verdict<Proof>,
    /// If the solver gave up on a Salo room, the best win that it had found. Its score is not a par.
    pub unproved_win: Option<Proof>,
    /// If the solver gave up on a Salo room, the score that it had proved no win to beat.
    pub lower_bound: Option<Score>,
    /// For each ban that has been tried, whether the room can be won under it with no more windows than at par.
    ban_verdicts: Vec<(Ban, Verdict<Proof>)>,
    /// Solutions at par that differ in their order of uses and pushes.
    pub ways: Vec<String>,
    /// Descriptions of the parts that could be removed without changing the puzzle.
    pub idle_parts: Vec<String>,
    pub stage: Stage,
}

/// How far an analysis has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Stage {
    /// More results are on their way.
    Working,
    Done,
    /// The analysis has ended, but a search after the first ran out of budget, so some findings may be missing.
    Incomplete,
}

/// The task of analyzing a level, going on from what is `known` of the same puzzle.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Analyze {
    level: Level,
    known: Option<Analysis>,
}

impl Task for Analyze {
    type Answer = Answer;

    fn run(self, budget: &Budget, send: &dyn Fn(Answer)) {
        let analysis = self.known.unwrap_or_else(|| Analysis::solve(&self.level, budget, send));
        analyze(analysis, &self.level, budget, &|analysis| send(Answer::Analysis(analysis)));
    }
}

impl Analysis {
    /// Starts to analyze `level` in the background.
    pub fn start(level: &Level, known: Option<Self>, jobs: &Jobs) -> Job<Answer> {
        jobs.start(Analyze { level: level.clone(), known })
    }

    /// Finds out whether `level` can be won, and sends each win that is found on the way to the best.
    fn solve(level: &Level, budget: &Budget, send: &dyn Fn(Answer)) -> Self {
        let meter = &mut BudgetMeter::new(budget);
        let mut unproved_win = None;
        let mut lower_bound = None;
        let mut on_report = |bounds: &Bounds| {
            lower_bound = Some(bounds.lower_bound);
            let best = bounds.best_win.clone().map(Proof::from);
            if let Some(win) = &best
                && best != unproved_win
            {
                send(Answer::AnyWin(win.clone()));
            }
            unproved_win = best;
            ControlFlow::Continue(())
        };
        let verdict = match level {
            Level::Salo(room) => {
                solve::solve_from(room, &RoomState::default(), 1, &[], meter, &mut on_report).map(Proof::from)
            }
            Level::Windup(_) => level.solve(meter),
        };

        if verdict != Verdict::GaveUp {
            (unproved_win, lower_bound) = (None, None);
        }
        Self {
            verdict,
            unproved_win,
            lower_bound,
            ban_verdicts: Vec::new(),
            ways: Vec::new(),
            idle_parts: Vec::new(),
            stage: Stage::Working,
        }
    }

    /// Returns whether each of `claims` has been tried, or else none will be.
    pub fn covers(&self, claims: &[Ban]) -> bool {
        let will_try_none = self.stage != Stage::Working && self.ban_verdicts.is_empty();
        will_try_none || claims.iter().all(|ban| self.verdict_under(*ban).is_some())
    }

    /// Returns a best solution, if the level was solved.
    pub fn proof(&self) -> Option<&Proof> {
        match &self.verdict {
            Verdict::Solved(proof) => Some(proof),
            Verdict::Unsolvable | Verdict::GaveUp => None,
        }
    }

    /// Returns whether the room can be won under `ban`, or `None` if that has not been tried.
    pub fn verdict_under(&self, ban: Ban) -> Option<&Verdict<Proof>> {
        self.ban_verdicts.iter().find(|(tried, _)| *tried == ban).map(|(_, verdict)| verdict)
    }

    /// Returns whether the room has been proved unwinnable under `ban`.
    pub fn proves_need(&self, ban: Ban) -> bool {
        self.verdict_under(ban) == Some(&Verdict::Unsolvable)
    }

    /// Solves `room` under each of `bans` that has not been tried yet.
    fn try_bans(&mut self, room: &SaloLevel, windows: u8, bans: &[Ban], budget: &Budget) {
        for &ban in bans {
            if self.verdict_under(ban).is_none() {
                let verdict =
                    Verdict::from(best_solution_without(room, windows, ban, &mut BudgetMeter::new(budget)));
                self.ban_verdicts.push((ban, verdict.map(Proof::from)));
            }
        }
    }

    fn gave_up_on_a_ban(&self) -> bool {
        self.ban_verdicts.iter().any(|(_, verdict)| *verdict == Verdict::GaveUp)
    }
}

/// Runs the steps that `analysis` still lacks, and calls `send` with the results so far after each.
fn analyze(mut analysis: Analysis, level: &Level, budget: &Budget, send: &dyn Fn(Analysis)) {
    analysis.stage = Stage::Working;
    // A pocket room has no par, even if the solver has won it.
    let can_have_par = level.as_pocket_room().is_none();
    let Some(par) = analysis.proof().map(|proof| proof.score).filter(|_| can_have_par) else {
        send(Analysis { stage: Stage::Done, ..analysis });
        return;
    };

    let mut gave_up = false;
    if let Level::Salo(room) = level {
        analysis.try_bans(room, par.windows, &room.needs, budget);
        send(analysis.clone());

        analysis.try_bans(room, par.windows, &possible_bans(room), budget);
        send(analysis.clone());

        if analysis.ways.is_empty() {
            match solve::distinct_solutions(room, par, MAX_WAYS, &mut BudgetMeter::new(budget)) {
                Ok(ways) => analysis.ways = ways.iter().map(|way| moves::write(&way.turns)).collect(),
                Err(_) => gave_up = true,
            }
        }
    }
    send(analysis.clone());

    match level.describe_idle_parts(par, &mut BudgetMeter::new(budget)) {
        Ok(descriptions) => analysis.idle_parts = descriptions,
        Err(_) => gave_up = true,
    }
    analysis.stage = if gave_up || analysis.gave_up_on_a_ban() { Stage::Incomplete } else { Stage::Done };
    send(analysis);
}
