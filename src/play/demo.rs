//! A demonstration: the moves of a solution, handed out one at a time for the player to watch.

use std::collections::VecDeque;

use super::context::Context;
use super::request::{self, Request};
use crate::games::Level;
use crate::games::search::BudgetMeter;
use crate::job::Job;

/// The source of a demonstration's moves. The front end plays them, in a sandbox and at its own pace.
pub enum SolutionDemo {
    /// The solver is looking for a solution.
    Searching(Job<Option<Vec<Request>>>),
    /// The level has no solution, or the solver gave up.
    NoSolution,
    /// The moves that are still to be played.
    Moves(VecDeque<Request>),
}

impl SolutionDemo {
    /// Starts a demonstration of `moves`, which are in the game's move notation.
    ///
    /// Without `moves`, it shows the level's own solution if that wins at par, and otherwise searches for a best one.
    pub fn new(level: &Level, moves: Option<&str>, context: &Context) -> Self {
        if let Some(moves) = moves.or_else(|| solution_at_par(level)) {
            return Self::Moves(request::parse_moves(level, moves).into());
        }

        let level = level.clone();
        Self::Searching(context.jobs.start(move |budget, send| {
            let proof = level.solve(&mut BudgetMeter::new(budget)).solved();
            send(proof.map(|proof| request::parse_moves(&level, &proof.solution)));
        }))
    }

    /// Checks whether the search has finished, and if so takes its result.
    pub fn poll(&mut self) {
        if let Self::Searching(search) = self
            && let Some(found) = search.poll()
        {
            *self = found.map_or(Self::NoSolution, |moves| Self::Moves(moves.into()));
        }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self, Self::Searching(_))
    }

    pub fn has_moves(&self) -> bool {
        matches!(self, Self::Moves(moves) if !moves.is_empty())
    }

    /// Removes and returns the next move. Returns `None` during the search, and after the last move.
    pub fn next_move(&mut self) -> Option<Request> {
        match self {
            Self::Moves(moves) => moves.pop_front(),
            Self::Searching(_) | Self::NoSolution => None,
        }
    }
}

/// Returns the solution that the level claims, if replaying it does win at par.
fn solution_at_par(level: &Level) -> Option<&str> {
    let solution = level.claims().solution.as_deref()?;
    let par = level.par()?;
    (level.replay_score(solution) == Ok(Some(par))).then_some(solution)
}
