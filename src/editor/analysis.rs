//! Runs the solver on a draft in the background.
//!
//! The job sends a fuller [`Analysis`] after each of these steps, so that the author sees the cheapest and most useful
//! answers first. The second and third are only for Salo rooms.
//!
//! 1. Whether the level can be won, and whether the needs that it claims are true.
//! 2. What else it needs. A room *needs* something, such as a push, if it cannot be won while that is banned.
//! 3. The different ways to win at par.
//! 4. Which parts of the level are *idle*: they could be removed without changing the puzzle.

use crate::games::Level;
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{MAX_WAYS, best_solution_without, possible_bans};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::{moves, solve};
use crate::games::search::{Budget, BudgetMeter, Proof, Verdict};
use crate::job::{Job, Jobs};

/// What the solver has found out about a draft so far.
#[derive(Clone)]
pub struct Analysis {
    pub verdict: Verdict<Proof>,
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
pub enum Stage {
    /// More results are on their way.
    Working,
    Done,
    /// The analysis has ended, but a search after the first ran out of budget, so some findings may be missing.
    Incomplete,
}

impl Analysis {
    /// Starts to analyze `level` in the background. Dropping the job stops it.
    pub fn start(level: &Level, jobs: &Jobs) -> Job<Self> {
        let level = level.clone();
        jobs.start(move |budget, send| analyze(&level, budget, send))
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

/// Runs the steps that the module comment lists, and calls `send` with the results so far after each.
fn analyze(level: &Level, budget: &Budget, send: &dyn Fn(Analysis)) {
    let mut analysis = Analysis {
        verdict: level.solve(&mut BudgetMeter::new(budget)),
        ban_verdicts: Vec::new(),
        ways: Vec::new(),
        idle_parts: Vec::new(),
        stage: Stage::Working,
    };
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

        match solve::distinct_solutions(room, par, MAX_WAYS, &mut BudgetMeter::new(budget)) {
            Ok(ways) => analysis.ways = ways.iter().map(|way| moves::write(&way.turns)).collect(),
            Err(_) => gave_up = true,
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
