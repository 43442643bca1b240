//! One of this process's windows, with the journal that records it.
//!
//! Every change to the window is added to the journal, so the window is parked however its process ends.

use std::rc::Rc;
use std::sync::Arc;

use crate::format::parked::salo::{self as entries, ParkedWindow, View};
use crate::format::status::StoredSummary;
use crate::games::grid::{Dir, Grid};
use crate::games::salo::attempt::{AttemptId, Change, CommandOutcome, PlayedWindow, Refusal, WindowSummary};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::{Move, MoveOutcome};
use crate::games::salo::sight::{self, Sight};
use crate::games::window::{WindowId, WindowNumber};
use crate::play::visit::Visit;
use crate::store::journal::Journal;
use crate::store::random_id;

/// A window that is open in this terminal.
pub struct Pane {
    level: Arc<SaloLevel>,
    pub window: PlayedWindow,
    /// The direction that the use key prefers. It is no part of the rules, and undo does not change it.
    pub facing: Dir,
    /// What the player sees, or remembers seeing, in each cell.
    pub sight: Rc<Grid<Sight>>,
    pub(super) journal: Journal,
    /// How many of the window's first moves are out of undo's reach. This is 0 unless a script is playing.
    undo_floor: usize,
    /// The last view that was added to the journal, so that it is not added again.
    journaled_view: Option<View>,
    /// The sight that the journal has, so that only differences from it are added.
    journaled_sight: Option<Rc<Grid<Sight>>>,
}

impl Pane {
    /// Creates a pane with a new window, and discards whatever `journal` had.
    pub(super) fn new(
        level: &Arc<SaloLevel>,
        attempt: AttemptId,
        mut journal: Journal,
        visit: &Visit,
    ) -> Self {
        journal.discard();
        let window = PlayedWindow::new(level, attempt, WindowId(random_id()), journal.number());
        Self::from_window(level, window, None, journal, visit)
    }

    /// Creates a pane that continues a parked window as it was left.
    pub(super) fn from_parked(
        level: &Arc<SaloLevel>,
        parked: ParkedWindow,
        journal: Journal,
        visit: &Visit,
    ) -> Self {
        let ParkedWindow { window, view, sight, .. } = parked;
        let mut pane = Self::from_window(level, window, Some(&sight), journal, visit);
        pane.facing = view.facing;
        pane.journaled_view = Some(view);
        pane.journaled_sight = Some(Rc::new(sight));
        pane
    }

    /// Creates a pane that restarts a parked window, because a script must begin at the start on every run.
    ///
    /// The window keeps its history, so that the player can later undo back to where they were.
    pub(super) fn restarted_for_script(
        level: &Arc<SaloLevel>,
        mut window: PlayedWindow,
        mut journal: Journal,
        visit: &Visit,
    ) -> Self {
        window.restart_without_redo(level);
        journal.mark_outdated();
        Self::from_window(level, window, None, journal, visit)
    }

    fn from_window(
        level: &Arc<SaloLevel>,
        window: PlayedWindow,
        seen_before: Option<&Grid<Sight>>,
        journal: Journal,
        visit: &Visit,
    ) -> Self {
        let mut sight = sight::observe(level, window.state(), seen_before);
        if window.is_spare(level) {
            sight = sight.map(|_, _| Sight::Unseen);
        }
        let undo_floor = visit.context.undo_floor(window.id, window.depth());
        Self {
            level: Arc::clone(level),
            window,
            facing: Dir::Up,
            sight: Rc::new(sight),
            journal,
            undo_floor,
            journaled_view: None,
            journaled_sight: None,
        }
    }

    /// Replaces the window with a new one in `attempt`, under the same number.
    pub(super) fn reset(self, attempt: AttemptId, visit: &Visit) -> Self {
        Self::new(&self.level, attempt, self.journal, visit)
    }

    pub fn number(&self) -> WindowNumber {
        self.window.number
    }

    /// Whether the window has a move within undo's reach.
    pub fn has_moved(&self) -> bool {
        self.window.depth() > self.undo_floor
    }

    pub(super) fn summary(&self) -> WindowSummary {
        WindowSummary { has_moved: self.has_moved(), ..self.window.summary() }
    }

    /// Applies a change that the attempt has allowed, and adds it to the journal.
    ///
    /// Returns how the move that was made or undone counts toward the score, or `None` if there was no move.
    pub(super) fn apply(&mut self, change: Change) -> Option<MoveOutcome> {
        let was_written_ahead = is_save(&change);
        if !was_written_ahead {
            self.journal.add(&entries::write_change(&change, &self.level));
        }

        let is_undo = change == Change::Undone;
        let previous_outcome = self.window.last_outcome();
        self.window.apply(&self.level, change);
        self.sight = Rc::new(sight::observe(&self.level, self.window.state(), Some(&self.sight)));
        if is_undo { previous_outcome } else { self.window.last_outcome() }
    }

    /// If `outcome` is a save, writes it to the journal before its slot's file, so that a crash never leaves the journal
    /// without it.
    ///
    /// Either [`Self::apply`] must follow, or the journal must be marked as outdated.
    pub(super) fn write_ahead(&mut self, outcome: &Result<CommandOutcome, Refusal>, visit: &Visit) {
        let Ok(CommandOutcome::Changed(save)) = outcome else { return };
        if !is_save(save) {
            return;
        }
        self.rewrite_journal_if_needed(visit);
        self.journal.add(&entries::write_change(save, &self.level));
        self.journal.flush();
    }

    /// Brings the journal's file up to date. A terminal's only window needs no file until it has moved, except in a
    /// pocket room, where the file shows that the player has found their way in.
    pub(super) fn write_journal(&mut self, view: View, visit: &Visit) {
        if !self.window.has_history() && view.panes.len() == 1 && !self.level.is_pocket_room() {
            self.journal.discard();
            return;
        }

        self.rewrite_journal_if_needed(visit);
        if self.journaled_view.as_ref() != Some(&view) {
            self.journal.add(&entries::write_view(&view));
            self.journaled_view = Some(view);
        }
        if self.level.fog {
            self.journal.add(&entries::write_seen(&self.sight, self.journaled_sight.as_deref()));
            self.journaled_sight = Some(Rc::clone(&self.sight));
        }
        self.journal.flush();
    }

    /// Starts the journal afresh from the window's whole history, if it cannot be appended to.
    fn rewrite_journal_if_needed(&mut self, visit: &Visit) {
        if !self.journal.needs_rewrite() {
            return;
        }

        let mut bytes = entries::write_attempt(self.window.attempt);
        for change in self.window.changes() {
            bytes.extend(entries::write_change(&change, &self.level));
        }
        self.journal.rewrite(visit.journal_header(self.number(), self.window.id), bytes);
        self.journaled_view = None;
        self.journaled_sight = None;
    }

    /// Writes the status from which other processes learn where this window is.
    pub(super) fn publish_status(&mut self, visit: &Visit) {
        let summary = StoredSummary::from_summary(&self.summary(), &self.level);
        self.journal.publish(visit.status(Some(summary)));
    }
}

fn is_save(change: &Change) -> bool {
    matches!(change, Change::Played(record, _) if matches!(record.mv(), Move::Save(_)))
}
