//! Keeping a Windup window for a return. Its number is never shown: it only gives each terminal a board of its own.

use crate::format::parked::windup as entries;
use crate::games::window::WindowId;
use crate::games::windup::level::Level;
use crate::games::windup::window::{Change, PlayedWindow};
use crate::play::numbers::{self, OldNumber};
use crate::play::visit::Visit;
use crate::store::journal::Journal;
use crate::store::random_id;

pub struct Parking {
    journal: Journal,
    id: WindowId,
    /// How many of the window's moves are out of undo's reach.
    floor: usize,
}

impl Parking {
    /// With the window that is parked under the lowest free number, or else a new one.
    pub fn open(level: &Level, visit: &Visit) -> (Self, PlayedWindow) {
        let (mut journal, contents) =
            Journal::open(&visit.store().parked, numbers::claim_lowest(visit.store(), visit.room));
        let parked = contents.and_then(|contents| {
            let (mut window, count) =
                entries::read(&contents.entries, level).inspect_err(|fault| journal.set_aside(fault)).ok()?;
            let id = contents.header.window;
            if visit.context.is_from_before_script(id) {
                window.restart_without_redo(level);
                journal.mark_outdated();
            } else if visit.is_outgrown(&contents.header, count, window.depth()) {
                journal.mark_outdated();
            }
            // A win is never parked, so only a file from elsewhere could end in one.
            (!window.current().is_won()).then_some((id, window))
        });
        let (id, window) = parked.unwrap_or_else(|| {
            journal.discard();
            (WindowId(random_id()), PlayedWindow::new(level))
        });
        (Self { journal, id, floor: visit.context.undo_floor(id, window.depth()) }, window)
    }

    pub fn can_undo(&self, window: &PlayedWindow) -> bool {
        window.depth() > self.floor
    }

    pub fn add(&mut self, change: &Change) {
        self.journal.add(&entries::write_change(change));
    }

    /// Brings the journal up to date. A window that has not moved, or has won, has none.
    pub fn keep(&mut self, window: &PlayedWindow, visit: &Visit) {
        if window.current().is_won() || !window.has_history() {
            return self.journal.discard();
        }
        if self.journal.needs_rewrite() {
            let all = window.changes().iter().flat_map(entries::write_change).collect();
            self.journal.rewrite(visit.header(self.journal.number(), self.id), all);
        }
        self.journal.flush();
    }

    /// Lets another process follow.
    pub fn publish(&mut self, visit: &Visit) {
        self.journal.publish(visit.status(None));
    }

    /// After a win, the player has no parked window on the level, and the next one here is new.
    pub fn discard_all(&mut self, visit: &Visit) {
        self.journal.discard();
        visit.store().parked.discard_own(visit.room);
        self.id = WindowId(random_id());
        self.floor = visit.context.undo_floor(self.id, 0);
    }

    /// Boards share nothing, so one that has been continued elsewhere can go on here as another window.
    pub fn reclaim_number(&mut self, visit: &Visit) {
        if !self.journal.is_lost() {
            return;
        }
        for id in [self.id, WindowId(random_id())] {
            if let Some(journal) = numbers::reclaim(visit.store(), &mut self.journal, id, OldNumber::IfFree) {
                (self.journal, self.id) = (journal, id);
                return;
            }
        }
    }
}
