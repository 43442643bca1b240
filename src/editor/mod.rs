//! The editor's frame, for both games: a draft with its history, a solver behind it, and its file.
//!
//! A draft is always a legal level, so it can be played, shared or backed up at any moment.

/// Runs the same code on a level of either game.
macro_rules! with_level {
    ($level:expr, $editable:ident => $body:expr) => {
        match $level {
            $crate::games::Level::Salo($editable) => $body,
            $crate::games::Level::Windup($editable) => $body,
        }
    };
}

pub mod analysis;
pub mod area;
mod arranging;
mod backup;
mod draft;
mod editable;
pub mod fields;
pub mod findings;
pub mod painting;
mod salo;
pub mod saving;
#[cfg(test)]
mod tests;
mod windup;

use std::path::{Path, PathBuf};

use analysis::Analysis;
use draft::Draft;
use editable::{EditResult, Editable};
pub use editable::{Refusal, cycle_choice};
use findings::claimed_needs;
use saving::SavedSolution;

use crate::error::{Error, Result};
use crate::format::{self, code_search};
use crate::games::grid::{Dir, Pos, Spot};
use crate::games::history::{History, Origin};
use crate::games::salo::ban::Ban;
use crate::games::salo::level::Level as Room;
use crate::games::{Game, Level, Score};
use crate::job::{Job, Jobs};
use crate::store::drafts::{DraftFiles, TextHash};
use crate::store::files::has_extension;
use crate::store::{Store, built_in, lookup};

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    /// An edit was tried, so what was said of the last draft may no longer hold.
    Editing,
    Refused(Refusal),
    Recovered,
    /// A recovered draft was not wanted, and has been given this file.
    SetAside(Result<PathBuf>),
    NothingToUndo,
    NothingToRedo,
    Claimed(Vec<Ban>),
    NothingToClaim,
    Withdrawn(Ban),
    /// With the score of a win that does without it.
    ClaimBroken(Ban, Score),
    /// The switch that it named has been erased.
    ClaimLost(Ban),
    Recorded,
    NotBackedUp(Error),
    Saved {
        path: PathBuf,
        solution: SavedSolution,
        /// What the draft claimed to need, and was not proved to.
        dropped_needs: Vec<Ban>,
    },
    NotSaved(Error),
}

/// What is to be edited.
pub enum Subject {
    Blank(Game),
    /// If the file does not exist yet, it is a blank level of this game.
    File(PathBuf, Game),
    /// Saving gives it a file of its own.
    Copy(Box<Level>),
}

impl Subject {
    /// `name` is a file, which need not exist yet, or a built-in id or share code to start from.
    pub fn named(name: &Path, game: Game) -> Result<Self> {
        let text = name.to_string_lossy();
        if built_in::find(&text).is_some()
            || !name.exists() && code_search::has_code(&text)
            || has_extension(name, "json")
            || name.exists() && !name.is_file()
        {
            return Ok(Self::Copy(Box::new(lookup::resolve(name)?.level)));
        }
        Ok(Self::File(name.to_owned(), game))
    }
}

pub struct Editor {
    draft: Draft,
    pub cursor: Spot,
    pub brush: usize,
    /// Those that have not been taken.
    events: Vec<Event>,
    /// Always of the present draft.
    pub analysis: Option<Analysis>,
    solver: Job<Analysis>,
    history: History<Draft, Draft>,
    gesture: Option<Gesture>,
    is_brush_down: bool,
    /// The thing that was last painted or changed, which a new one takes after.
    template: Option<Spot>,
    /// Where selecting began.
    anchor: Option<Pos>,
    carry: Option<arranging::Carry>,
    files: DraftFiles,
    saved: Draft,
    /// The level with its claims, as it was opened and as it has been saved each time.
    as_written: Vec<Level>,
    backed_up: Draft,
    is_backup_failing: bool,
    /// A recovered draft of an older text of the file, until the author has said whether they want it.
    older_draft: Option<(Draft, TextHash)>,
    jobs: Jobs,
}

/// Edits that are one undo together: a stroke, a carry, or the typing of a text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    Begun,
    InHistory,
}

fn blank(game: Game) -> Level {
    match game {
        Game::Salo => salo::blank().into(),
        Game::Windup => windup::blank().into(),
    }
}

impl Editor {
    pub fn open(subject: Subject, store: &Store, jobs: &Jobs) -> Result<Self> {
        store.policy.check_may_manage_levels()?;
        let (level, files) = match subject {
            Subject::Blank(game) => (blank(game), store.drafts.open_unsaved(format!("new-{}", game.id()))),
            Subject::Copy(level) => {
                let name = format!("copy-{}", format::fingerprint(&level));
                (*level, store.drafts.open_unsaved(name))
            }
            Subject::File(path, game) => {
                let files = store.library.files();
                let level = if files.exists(&path) { lookup::read_level(files, &path)? } else { blank(game) };
                (level, store.drafts.open_file(&path)?)
            }
        };
        let saved = Draft::from_file(level.clone());
        let mut editor = Self {
            cursor: Spot { side: 0, at: Pos::new(1, 1) },
            brush: 1,
            events: Vec::new(),
            analysis: None,
            solver: Analysis::start(&saved.level, jobs),
            history: History::default(),
            gesture: None,
            is_brush_down: false,
            template: None,
            anchor: None,
            carry: None,
            files,
            draft: saved.clone(),
            backed_up: saved.clone(),
            is_backup_failing: false,
            older_draft: None,
            saved,
            as_written: vec![level],
            jobs: jobs.clone(),
        };
        editor.point(editor.cursor);
        editor.recover();
        Ok(editor)
    }

    pub fn level(&self) -> &Level {
        &self.draft.level
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn brush_names(&self) -> Vec<&'static str> {
        fn of<L: Editable>(_: &L) -> Vec<&'static str> {
            L::BRUSHES.iter().map(|(_, name)| *name).collect()
        }
        with_level!(self.level(), canvas => of(canvas))
    }

    pub fn sides(&self) -> u8 {
        match self.level() {
            Level::Salo(room) => room.sides.len() as u8,
            Level::Windup(_) => 1,
        }
    }

    fn size(&self) -> (u8, u8) {
        with_level!(self.level(), canvas => Editable::size(canvas))
    }

    /// Moves the cursor to the nearest cell of the board.
    pub fn point(&mut self, spot: Spot) {
        self.cursor = self.nearest(spot);
        self.preview_carry();
    }

    fn nearest(&self, Spot { side, at }: Spot) -> Spot {
        let (width, height) = self.size();
        Spot { side: side.min(self.sides() - 1), at: Pos::new(at.x.min(width - 1), at.y.min(height - 1)) }
    }

    pub fn nudge(&mut self, dir: Dir) {
        let (at, next) = (self.cursor.at, self.cursor.at.toward(dir));
        self.point(Spot { at: if next.distance(at) == 1 { next } else { at }, ..self.cursor });
    }

    /// The cursor keeps its cell, since that is what corresponds between sides.
    pub fn go_to_side(&mut self, side: usize) {
        self.point(Spot { side: (side % usize::from(self.sides())) as u8, ..self.cursor });
    }

    pub fn add_side(&mut self) {
        let (like, before) = (self.cursor.side, self.sides());
        self.edit_room(|room| salo::add_side(room, like));
        if self.sides() > before {
            self.go_to_side(before.into());
        }
    }

    pub fn remove_side(&mut self) {
        let side = self.cursor.side;
        self.edit_room(|room| salo::remove_side(room, side));
    }

    fn edit_room(&mut self, edit: impl FnOnce(&mut Room) -> EditResult) {
        self.edit(|level| match level {
            Level::Salo(room) => edit(room),
            Level::Windup(_) => Err(Refusal::SidesAreForSalo),
        });
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Level) -> EditResult) {
        self.edit_draft(|draft| edit(&mut draft.level));
    }

    fn edit_draft(&mut self, edit: impl FnOnce(&mut Draft) -> EditResult) {
        self.events.push(Event::Editing);
        let mut draft = self.draft.clone();
        match edit(&mut draft) {
            Ok(()) if draft == self.draft => {}
            Ok(()) => {
                let before = self.history.last().filter(|_| self.gesture == Some(Gesture::InHistory));
                let before = before.unwrap_or(&self.draft);
                if !draft.is_same_puzzle(before) {
                    let kept = claimed_needs(&draft.level);
                    let lost = claimed_needs(&before.level).iter().filter(|ban| !kept.contains(ban));
                    self.events.extend(lost.copied().map(Event::ClaimLost));
                }
                self.commit(draft, Origin::New);
            }
            Err(why) => return self.events.push(Event::Refused(why)),
        }
        if with_level!(self.level(), canvas => canvas.can_be_template(self.cursor)) {
            self.template = Some(self.cursor);
        }
    }

    fn commit(&mut self, draft: Draft, origin: Origin) {
        let before = self.show(draft);
        if self.gesture != Some(Gesture::InHistory) {
            self.history.record(before, origin);
            self.gesture = self.gesture.and(Some(Gesture::InHistory));
        }
    }

    fn begin_gesture(&mut self) {
        self.gesture.get_or_insert(Gesture::Begun);
    }

    /// Ends a stroke, or the typing of a text. A carry goes on until it is put down.
    pub fn end_gesture(&mut self) {
        if self.carry.is_some() {
            return;
        }
        if self.history.last() == Some(&self.draft) {
            self.cancel_gesture();
        }
        self.gesture = None;
    }

    /// Takes back all of it, and leaves nothing to redo.
    pub fn cancel_gesture(&mut self) {
        if self.gesture.take() == Some(Gesture::InHistory) {
            self.undo();
            self.history.forget_redo();
        }
    }

    /// It gives the draft that was shown before.
    fn show(&mut self, draft: Draft) -> Draft {
        let is_answered =
            |ban: &Ban| self.analysis.as_ref().is_some_and(|found| found.verdict_under(*ban).is_some());
        let is_new = |ban: &Ban| !is_answered(ban) && !claimed_needs(self.level()).contains(ban);
        if !draft.is_same_puzzle(&self.draft) || claimed_needs(&draft.level).iter().any(is_new) {
            (self.solver, self.analysis) = (Analysis::start(&draft.level, &self.jobs), None);
        }
        let before = std::mem::replace(&mut self.draft, draft);
        self.cursor = self.nearest(self.cursor);
        self.anchor = self.anchor.map(|at| self.nearest(Spot { side: 0, at }).at);
        self.template = self.template.filter(|model| model.side < self.sides());
        before
    }

    pub fn undo(&mut self) {
        self.events.push(Event::Editing);
        match self.history.undo(|_| self.draft.clone()) {
            Some(before) => drop(self.show(before)),
            None => self.events.push(Event::NothingToUndo),
        }
    }

    pub fn redo(&mut self) {
        self.events.push(Event::Editing);
        match self.history.next_redo() {
            Some(draft) => self.commit(draft.clone(), Origin::Redo),
            None => self.events.push(Event::NothingToRedo),
        }
    }

    /// Takes the solver's newest answer. Its first says whether the claims still hold.
    pub fn poll(&mut self) {
        let Some(analysis) = self.solver.poll() else { return };
        if self.analysis.replace(analysis).is_none() {
            let broken = self.broken_claims().map(|(ban, win)| Event::ClaimBroken(ban, win.score));
            self.events.extend(Vec::from_iter(broken));
        }
    }
}
