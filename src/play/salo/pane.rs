//! One of this process's windows, with the journal that parks it.

use std::rc::Rc;
use std::sync::Arc;

use crate::format::parked::salo::{self as entries, ParkedWindow, View};
use crate::format::status::SummaryEntry;
use crate::games::grid::{Dir, Grid};
use crate::games::salo::attempt::{AttemptId, Change, MoveRecord, PlayedWindow, Summary};
use crate::games::salo::level::Level;
use crate::games::salo::sight::{self, Sight};
use crate::games::window::{WindowId, WindowNumber};
use crate::play::visit::Visit;
use crate::store::journal::Journal;
use crate::store::random_id;

pub struct Pane {
    level: Arc<Level>,
    pub window: PlayedWindow,
    pub facing: Dir,
    pub sight: Rc<Grid<Sight>>,
    pub(super) journal: Journal,
    /// How many of its moves are out of undo's reach.
    floor: usize,
    /// What the journal has of these.
    kept_view: Option<View>,
    kept_sight: Option<Rc<Grid<Sight>>>,
}

impl Pane {
    pub(super) fn new(level: &Arc<Level>, attempt: AttemptId, mut journal: Journal, visit: &Visit) -> Self {
        journal.discard();
        let window = PlayedWindow::new(level, attempt, WindowId(random_id()), journal.number());
        Self::of(level, window, Dir::Up, None, journal, visit)
    }

    pub(super) fn continued(
        level: &Arc<Level>,
        parked: ParkedWindow,
        journal: Journal,
        visit: &Visit,
    ) -> Self {
        let ParkedWindow { window, view, sight, .. } = parked;
        let pane = Self::of(level, window, view.facing, Some(&sight), journal, visit);
        Self { kept_view: Some(view), kept_sight: Some(Rc::new(sight)), ..pane }
    }

    /// For a script, a parked window is as new, with its history left behind it for the player to undo into.
    pub(super) fn restarted(
        level: &Arc<Level>,
        mut window: PlayedWindow,
        mut journal: Journal,
        visit: &Visit,
    ) -> Self {
        window.restart_without_redo(level);
        journal.mark_outdated();
        Self::of(level, window, Dir::Up, None, journal, visit)
    }

    fn of(
        level: &Arc<Level>,
        window: PlayedWindow,
        facing: Dir,
        seen: Option<&Grid<Sight>>,
        journal: Journal,
        visit: &Visit,
    ) -> Self {
        let sight = sight::observe(level, window.position(), seen);
        Self {
            level: Arc::clone(level),
            sight: Rc::new(if window.is_spare(level) { sight.map(|_, _| Sight::Unseen) } else { sight }),
            floor: visit.context.undo_floor(window.id, window.depth()),
            window,
            facing,
            journal,
            kept_view: None,
            kept_sight: None,
        }
    }

    /// As new, under the same number.
    pub(super) fn renewed(self, attempt: AttemptId, visit: &Visit) -> Self {
        Self::new(&self.level, attempt, self.journal, visit)
    }

    pub fn number(&self) -> WindowNumber {
        self.window.number
    }

    pub fn has_moved(&self) -> bool {
        self.window.depth() > self.floor
    }

    pub(super) fn summary(&self) -> Summary {
        Summary { has_moved: self.has_moved(), ..self.window.summary() }
    }

    /// Applies a change that the attempt has allowed, and adds it to the journal.
    pub(super) fn apply(&mut self, change: Change) {
        let was_written_ahead = matches!(change, Change::Played(MoveRecord::Save(_), _));
        if !was_written_ahead {
            self.journal.add(&entries::write_change(&change, &self.level));
        }
        self.window.apply(&self.level, change);
        self.sight = Rc::new(sight::observe(&self.level, self.window.position(), Some(&self.sight)));
    }

    /// Puts a save in the journal before it is in the slot, so that no crash takes the window back past it.
    /// Either [`Self::apply`] must follow, or the journal must be marked as outdated.
    pub(super) fn write_ahead(&mut self, save: &Change, visit: &Visit) {
        self.start_journal(visit);
        self.journal.add(&entries::write_change(save, &self.level));
        self.journal.flush();
    }

    fn start_journal(&mut self, visit: &Visit) {
        if self.journal.needs_rewrite() {
            let mut all = entries::write_attempt(self.window.attempt);
            all.extend(
                self.window.changes().iter().flat_map(|change| entries::write_change(change, &self.level)),
            );
            self.journal.rewrite(visit.header(self.number(), self.window.id), all);
            (self.kept_view, self.kept_sight) = (None, None);
        }
    }

    /// Brings the journal up to date. A lone window that has not moved has none.
    pub(super) fn keep(&mut self, view: View, visit: &Visit) {
        if !self.window.has_history() && view.panes.len() == 1 {
            return self.journal.discard();
        }
        self.start_journal(visit);
        if self.kept_view.as_ref() != Some(&view) {
            self.journal.add(&entries::write_view(&view));
            self.kept_view = Some(view);
        }
        if self.level.fog {
            self.journal.add(&entries::write_seen(&self.sight, self.kept_sight.as_deref()));
            self.kept_sight = Some(Rc::clone(&self.sight));
        }
        self.journal.flush();
    }

    /// Tells other processes where it is.
    pub(super) fn publish(&mut self, visit: &Visit) {
        self.journal.publish(visit.status(Some(SummaryEntry::from_summary(&self.summary(), &self.level))));
    }
}
