//! A draft on its way to a file, with what is known to be true of it.

use std::path::Path;

use super::draft::Draft;
use super::findings::{Finding, WayOrigin, claimed_needs};
use super::{Editor, Event};
use crate::games::about::Claims;
use crate::games::search::{Proof, Verdict};
use crate::games::{Game, Level, Score};
use crate::store::entry::{Entry, Source};

/// Which solution a file gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedSolution {
    Own,
    /// The author's wins, and the solver has no par to hold it against.
    OwnWithoutPar,
    /// The solver has no answer, but the level plays as it did when its claims were made.
    AsClaimed,
    Solvers,
    /// The author's is not at par any more.
    SolversInstead,
    None,
}

/// Whether a solution with this score can stand in one file with `claims`.
fn fits(score: Score, claims: &Claims) -> bool {
    claims.windows.is_none_or(|windows| windows == score.windows)
        && claims.par.is_none_or(|par| par == score.acts)
}

impl Editor {
    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    pub fn path(&self) -> Option<&Path> {
        self.files.path()
    }

    pub fn changed_outside(&self) -> bool {
        self.files.was_changed_outside()
    }

    /// The draft, with whatever has been proved of it, and the file's claims that nothing has disproved.
    pub fn finished(&self) -> Level {
        self.finish().0
    }

    fn finish(&self) -> (Level, SavedSolution) {
        let mut level = self.level().clone();
        let unchanged =
            self.as_written.iter().rfind(|old| Draft::from_file((*old).clone()).is_same_puzzle(&self.draft));
        let saved = self.add_claims(&mut level, unchanged.map(Level::claims));
        if let Level::Salo(room) = &mut level {
            room.needs.retain(|ban| {
                match self.analysis.as_ref().and_then(|found| found.verdict_under(*ban)) {
                    Some(Verdict::Unsolvable) => true,
                    Some(Verdict::Solved(_)) => false,
                    Some(Verdict::GaveUp) | None => {
                        unchanged.is_some_and(|old| claimed_needs(old).contains(ban))
                    }
                }
            });
        }
        (level, saved)
    }

    /// `old` has the claims that were made for a level which plays just like this one.
    fn add_claims(&self, level: &mut Level, old: Option<&Claims>) -> SavedSolution {
        let own = self.draft.winning_solution();
        let verdict = self.analysis.as_ref().map(|analysis| &analysis.verdict);
        // A solution that the move limit cuts short would be a false claim.
        let at_par = self.findings().into_iter().find_map(|finding| match finding {
            Finding::Way { moves, role } => Some((level.replay_score(&moves).ok()??, moves, role)),
            _ => None,
        });
        // With no par, a Windup solution claims only that it wins, and its length is the move limit.
        let is_own_still_true = level.game() == Game::Windup
            && own.is_some()
            && old.is_some_and(|old| old.par.is_none() && old.solution == self.draft.solution);
        if let Some((score, solution, role)) = at_par
            && (role == WayOrigin::Author || !is_own_still_true)
        {
            level.set_claims(Some(&Proof { score, solution }));
            return match role {
                WayOrigin::Author => SavedSolution::Own,
                _ if self.draft.solution.is_some() => SavedSolution::SolversInstead,
                _ => SavedSolution::Solvers,
            };
        }
        level.claims_mut().solution = own.map(|(moves, _)| moves.to_owned());
        if let Some(old) = old
            && matches!(verdict, None | Some(Verdict::GaveUp))
            && own.is_none_or(|(_, score)| fits(score, old))
        {
            level.claims_mut().windows = old.windows;
            level.claims_mut().par = old.par;
        }
        match (level.par(), own) {
            (Some(_), _) => SavedSolution::AsClaimed,
            (None, Some(_)) => SavedSolution::OwnWithoutPar,
            (None, None) => SavedSolution::None,
        }
    }

    pub fn entry(&self) -> Entry {
        Entry::new(self.finished(), Source::Draft)
    }

    pub fn save(&mut self) {
        let (level, solution) = self.finish();
        match self.files.save(&level) {
            Ok(path) => {
                if solution == SavedSolution::SolversInstead {
                    // So that only this save has to say so.
                    self.draft.solution = None;
                }
                (self.saved, self.backed_up) = (self.draft.clone(), self.draft.clone());
                let mut dropped_needs = claimed_needs(self.level()).to_vec();
                dropped_needs.retain(|ban| !claimed_needs(&level).contains(ban));
                self.as_written.push(level);
                self.events.push(Event::Saved { path, solution, dropped_needs });
            }
            Err(error) => self.events.push(Event::NotSaved(error)),
        }
    }
}
