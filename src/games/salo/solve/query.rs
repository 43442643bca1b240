//! What a search is asked, and what it answers.

use super::{Limits, Solution};
use crate::games::Score;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::RoomState;

/// What to search for.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub level: &'a SaloLevel,
    /// Where the search starts.
    pub room_state: &'a RoomState,
    pub limits: &'a Limits,
    pub wanted: Wanted,
}

/// What the caller needs to know about the best win.
#[derive(Clone, Copy)]
pub enum Wanted {
    ScoreOnly,
    OneSolution,
    /// Solutions that differ in the order of their uses and pushes.
    DistinctSolutions {
        max_count: usize,
    },
}

/// The result of a search that stayed within its budget.
pub enum Outcome {
    /// The room can be won. `solutions` is empty if only the score was wanted.
    Won { score: Score, solutions: Vec<Solution> },
    /// There is no win within the limits, but there may be one beyond them.
    NoWinWithinLimits,
    /// There is no win with any number of windows or acts.
    Unsolvable,
}

impl Outcome {
    pub fn into_solutions(self) -> Vec<Solution> {
        match self {
            Self::Won { solutions, .. } => solutions,
            Self::NoWinWithinLimits | Self::Unsolvable => Vec::new(),
        }
    }
}
