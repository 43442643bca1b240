//! Saves a draft, after working out which claims its file may make.
//!
//! The claims are the par, the number of windows, a solution and the needs. The file gets those that the solver has
//! proved. Where the solver has no answer, the file keeps the claims that it had, provided that the puzzle is the same.

use std::path::Path;

use super::draft::Draft;
use super::findings::{Finding, WayOrigin, claimed_needs};
use super::{Editor, EditorEvent};
use crate::games::about::Claims;
use crate::games::salo::ban::Ban;
use crate::games::salo::tour;
use crate::games::search::{Proof, Verdict};
use crate::games::{Game, Level, Score};
use crate::store::donors;
use crate::store::entry::{LevelEntry, LevelSource};

/// Which par and solution a saved file got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SavedSolution {
    /// The solver's par, and the author's solution, which is at par.
    Author,
    /// The author's solution, which wins, and no par.
    AuthorWithoutPar,
    /// The par that the file had before. The solver has no answer, but the puzzle is the same.
    PreviousPar,
    /// The solver's par and solution. The author has no solution.
    Solver,
    /// The solver's par and solution, because the author's solution does not win at par.
    SolverReplacingAuthor,
    /// Neither a par nor a solution.
    None,
    /// No par, and the author's route if it is well formed. The error says why the route does not win.
    PocketRoom(Result<(), String>),
}

impl Editor {
    /// Writes the draft to its file, and queues an event that says how that went.
    pub fn save(&mut self) {
        let (level, solution) = self.prepare_to_save();
        let path = match self.files.save(&level) {
            Ok(path) => path,
            Err(error) => {
                self.events.push(EditorEvent::SaveFailed(error));
                return;
            }
        };

        if solution == SavedSolution::SolverReplacingAuthor {
            // Forget the author's solution, so that later saves do not report its replacement again.
            self.draft.solution = None;
        }
        self.saved_draft = self.draft.clone();
        self.backed_up_draft = self.draft.clone();

        let mut dropped_needs = claimed_needs(self.level()).to_vec();
        dropped_needs.retain(|ban| !claimed_needs(&level).contains(ban));
        self.saved_versions.push(level);
        self.events.push(EditorEvent::Saved { path, solution, dropped_needs });
    }

    /// Returns whether the draft has changed since it was last saved, or else opened.
    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved_draft
    }

    /// Returns the path of the level's file. A new level or a copy has none until it is saved.
    pub fn path(&self) -> Option<&Path> {
        self.files.path()
    }

    /// Returns whether saving would overwrite changes that were made to the file outside this editor.
    pub fn was_file_changed_outside(&self) -> bool {
        self.files.was_changed_outside()
    }

    /// Returns the draft's level with the par, solution and needs that a save would write.
    pub fn level_with_claims(&self) -> Level {
        self.prepare_to_save().0
    }

    /// Returns the draft as an entry that can be played or watched.
    pub fn to_entry(&self) -> LevelEntry {
        self.entry_for(self.level_with_claims())
    }

    /// A pocket room's entry has the draft's file, since its route may name the levels beside that.
    fn entry_for(&self, level: Level) -> LevelEntry {
        let file = level.as_pocket_room().and(self.path()).map(Path::to_owned);
        LevelEntry { file, ..LevelEntry::new(level, LevelSource::Draft) }
    }

    /// Plays the route of a draft that is a pocket room. The error says why it does not win.
    pub fn check_route(&self) -> Result<(), String> {
        let (Some(room), Some(route)) = (self.level().as_pocket_room(), &self.draft.solution) else {
            return Err("it has no route".to_owned());
        };
        tour::check_solution(route, room).map_err(|cause| format!("its route cannot be saved: {cause}"))?;
        let entry = self.entry_for(self.level().clone());
        let tour = donors::parse_tour(route, room, &entry, self.files.file_system())
            .map_err(|cause| format!("its route is wrong at {cause}"))?;
        if tour.replay().is_won() { Ok(()) } else { Err("its route does not win".to_owned()) }
    }

    /// Returns the draft's level with its claims filled in, and which solution it was given.
    fn prepare_to_save(&self) -> (Level, SavedSolution) {
        let previous = self.last_saved_with_same_puzzle();
        let mut level = self.level().clone();
        if let Level::Salo(room) = &mut level
            && room.is_pocket_room()
        {
            room.needs.clear();
            room.claims.solution = self.draft.to_backup().claims().solution.clone();
            return (level, SavedSolution::PocketRoom(self.check_route()));
        }
        let solution = self.add_par_and_solution(&mut level, previous.map(Level::claims));
        if let Level::Salo(room) = &mut level {
            room.needs.retain(|ban| self.may_save_need(*ban, previous));
        }
        (level, solution)
    }

    /// Returns the newest saved version that is the same puzzle as the draft, so that its claims still apply.
    fn last_saved_with_same_puzzle(&self) -> Option<&Level> {
        self.saved_versions.iter().rfind(|&level| Draft::from_file(level.clone()).is_same_puzzle(&self.draft))
    }

    /// Returns whether a claimed need is proved, or else is undecided and was claimed by the `previous` version.
    fn may_save_need(&self, ban: Ban, previous: Option<&Level>) -> bool {
        match self.analysis().and_then(|analysis| analysis.verdict_under(ban)) {
            Some(Verdict::Unsolvable) => true,
            Some(Verdict::Solved(_)) => false,
            Some(Verdict::GaveUp) | None => previous.is_some_and(|level| claimed_needs(level).contains(&ban)),
        }
    }

    /// Gives `level` its par and its solution. `previous` has the claims of a saved version of the same puzzle.
    ///
    /// The solver's proof is preferred. Without it, the level gets the author's solution if that wins. It also gets
    /// the previous par, if the solver has no verdict and that solution does not contradict it.
    fn add_par_and_solution(&self, level: &mut Level, previous: Option<&Claims>) -> SavedSolution {
        if let Some((proof, origin)) = self.way_at_par()
            && (origin == WayOrigin::Author || !self.must_preserve_windup_solution(previous))
        {
            level.set_claims(Some(&proof));
            return match origin {
                WayOrigin::Author => SavedSolution::Author,
                _ if self.draft.solution.is_some() => SavedSolution::SolverReplacingAuthor,
                _ => SavedSolution::Solver,
            };
        }

        let winning_solution = self.draft.winning_solution();
        level.claims_mut().solution = winning_solution.map(|(moves, _)| moves.to_owned());

        let verdict = self.analysis().map(|analysis| &analysis.verdict);
        if let Some(previous) = previous
            && matches!(verdict, None | Some(Verdict::GaveUp))
            && winning_solution.is_none_or(|(_, score)| agrees_with_claims(score, previous))
        {
            level.claims_mut().windows = previous.windows;
            level.claims_mut().par = previous.par;
        }

        if level.par().is_some() {
            SavedSolution::PreviousPar
        } else if winning_solution.is_some() {
            SavedSolution::AuthorWithoutPar
        } else {
            SavedSolution::None
        }
    }

    /// Returns the first of the findings' ways that wins when it is replayed, and who found it.
    fn way_at_par(&self) -> Option<(Proof, WayOrigin)> {
        for finding in self.findings() {
            // A way that is longer than a Windup level's move limit does not win, and must not be saved.
            if let Finding::Way { moves, origin } = finding
                && let Ok(Some(score)) = self.level().replay_score(&moves)
            {
                return Some((Proof { score, solution: moves }, origin));
            }
        }
        None
    }

    /// Returns whether the draft's solution came from a Windup file that had no par, and still wins.
    ///
    /// In such a file the solution's length is the move limit. Replacing it with the solver's shorter solution
    /// would make the level harder than its author meant.
    fn must_preserve_windup_solution(&self, previous: Option<&Claims>) -> bool {
        self.level().game() == Game::Windup
            && self.draft.winning_solution().is_some()
            && previous.is_some_and(|claims| claims.par.is_none() && claims.solution == self.draft.solution)
    }
}

/// Returns whether `score` matches the par and the number of windows in `claims`, where they are stated.
fn agrees_with_claims(score: Score, claims: &Claims) -> bool {
    claims.windows.is_none_or(|windows| windows == score.windows)
        && claims.par.is_none_or(|par| par == score.acts)
}
