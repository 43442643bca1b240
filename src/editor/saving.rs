//! A draft on its way to a file, with what is known to be true of it.

use std::path::Path;

use super::findings::{Finding, Role, claimed_needs};
use super::{Editor, Event};
use crate::games::Level;
use crate::games::search::Proof;
use crate::store::entry::{Entry, Source};

/// Which solution a file gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedSolution {
    Own,
    /// The author's wins, and the solver has no par to hold it against.
    OwnWithoutPar,
    Solvers,
    /// The author's is not at par any more.
    SolversInstead,
    None,
}

impl Editor {
    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    pub fn path(&self) -> Option<&Path> {
        self.files.path()
    }

    pub fn changed_outside(&self) -> bool {
        self.files.changed_outside()
    }

    /// The draft, with whatever has been proved of it.
    pub fn finished(&self) -> Level {
        self.finish().0
    }

    fn finish(&self) -> (Level, SavedSolution) {
        let mut level = self.level().clone();
        // A solution that the move limit cuts short would be a false claim.
        let at_par = self.findings().into_iter().find_map(|finding| match finding {
            Finding::Way { moves, role } => Some((level.score_of(&moves).ok()??, moves, role)),
            _ => None,
        });
        let saved = match (at_par, self.draft.winning_solution()) {
            (Some((score, solution, role)), _) => {
                level.claim(Some(&Proof { score, solution }));
                match role {
                    Role::Own => SavedSolution::Own,
                    _ if self.draft.solution.is_some() => SavedSolution::SolversInstead,
                    _ => SavedSolution::Solvers,
                }
            }
            (None, Some((moves, _))) => {
                level.claims_mut().solution = Some(moves.to_owned());
                SavedSolution::OwnWithoutPar
            }
            (None, None) => SavedSolution::None,
        };
        if let Level::Salo(room) = &mut level {
            room.needs.retain(|ban| self.analysis.as_ref().is_some_and(|found| found.proves_need(*ban)));
        }
        (level, saved)
    }

    pub fn entry(&self) -> Entry {
        Entry { level: self.finished(), source: Source::Draft }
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
                self.events.push(Event::Saved { path, solution, dropped_needs });
            }
            Err(error) => self.events.push(Event::NotSaved(error)),
        }
    }
}
