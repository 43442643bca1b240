//! The author's work in progress, which undo and redo step through.
//!
//! A level's file makes *claims* about it: its par, its windows, a solution, and what it needs. Any edit could make the
//! first three false, so a draft leaves them out of its level, and they are worked out again when it is saved.

use crate::games::about::About;
use crate::games::salo::tour;
use crate::games::{Level, Score};

/// A level that is being edited, with the author's solution to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The level, with no claims except its `needs`.
    pub level: Level,
    /// The author's own solution. An edit that breaks it does not remove it, since a later edit may make it win again.
    pub solution: Option<String>,
}

impl Draft {
    /// Makes a draft from a level as its file has it.
    pub fn from_file(mut level: Level) -> Self {
        // A Windup level with no explicit move limit derives one from its claims, which are about to be removed.
        // Make that limit explicit so that it is not lost, unless it equals par, which saving fills in again.
        if let Level::Windup(level) = &mut level
            && level.limit.is_none()
            && level.move_limit() != level.claims.par
        {
            level.limit = level.move_limit();
        }
        Self::from_backup(level)
    }

    /// Makes a draft from a level that was written as a backup.
    pub fn from_backup(mut level: Level) -> Self {
        let solution = level.claims().solution.clone();
        level.set_claims(None);
        Self { level, solution }
    }

    /// Returns the draft as a level that can be written to a backup file.
    /// The solution is left out if it names a slot or a side that the level lacks, since the file would not load.
    pub fn to_backup(&self) -> Level {
        let mut level = self.level.clone();
        level.claims_mut().solution = self.solution.clone().filter(|moves| match &self.level {
            Level::Salo(room) => tour::check_solution(moves, room).is_ok(),
            Level::Windup(_) => self.level.replay_score(moves).is_ok(),
        });
        level
    }

    /// Returns the author's solution with its score, if it wins.
    pub fn winning_solution(&self) -> Option<(&str, Score)> {
        let moves = self.solution.as_deref()?;
        let score = self.level.replay_score(moves).ok().flatten()?;
        Some((moves, score))
    }

    /// Returns whether the two drafts are the same puzzle, so that the solver would give the same answer for both.
    pub fn is_same_puzzle(&self, other: &Self) -> bool {
        self.bare_puzzle() == other.bare_puzzle()
    }

    /// Returns the level without its texts, its needs and its fog, none of which affect how it is solved.
    pub fn bare_puzzle(&self) -> Level {
        let mut level = self.level.clone();
        *level.about_mut() = About::default();
        if let Level::Salo(room) = &mut level {
            room.needs.clear();
            room.fog = false;
        }
        level
    }
}
