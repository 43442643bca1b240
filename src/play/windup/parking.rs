//! Parks a Windup window: writes its history to a journal, from which a later visit continues.
//!
//! The window has a number, as in Salo, but the player never sees it. It only gives each process a journal of its own.

use crate::format::parked::{JournalHeader, windup as entries};
use crate::games::window::WindowId;
use crate::games::windup::level::WindupLevel;
use crate::games::windup::window::{Change, PlayedWindow};
use crate::play::visit::Visit;
use crate::play::window_numbers::{self, OldNumber};
use crate::store::journal::Journal;
use crate::store::random_id;

/// The journal and the identity of the window in play.
pub struct Parking {
    journal: Journal,
    id: WindowId,
    /// How many of the window's moves cannot be undone. This is 0 unless a script is playing.
    undo_floor: usize,
}

impl Parking {
    /// Locks a number, and returns the window that is parked under it, or else a new window.
    pub fn open(level: &WindupLevel, visit: &Visit) -> (Self, PlayedWindow) {
        let lock = window_numbers::lock_lowest(visit.store(), visit.room_copy);
        let (mut journal, contents) = Journal::open(&visit.store().parked, lock);

        let (id, window) = if let Some(contents) = contents
            && let Some(window) =
                restore_window(&mut journal, &contents.header, &contents.entries, level, visit)
        {
            (contents.header.window, window)
        } else {
            journal.discard();
            (WindowId(random_id()), PlayedWindow::new(level))
        };

        let undo_floor = visit.context.undo_floor(id, window.depth());
        (Self { journal, id, undo_floor }, window)
    }

    pub fn can_undo(&self, window: &PlayedWindow) -> bool {
        window.depth() > self.undo_floor
    }

    /// Adds `change` to the journal in memory. [`Self::write_journal`] writes it.
    pub fn append(&mut self, change: &Change) {
        self.journal.add(&entries::write_change(change));
    }

    /// Brings the journal's file up to date. A window that has not moved, or has won, has no file.
    pub fn write_journal(&mut self, window: &PlayedWindow, visit: &Visit) {
        if window.current().is_won() || !window.has_history() {
            self.journal.discard();
            return;
        }
        if self.journal.needs_rewrite() {
            let history = window.changes().iter().flat_map(entries::write_change).collect();
            self.journal.rewrite(visit.journal_header(self.journal.number(), self.id), history);
        }
        self.journal.flush();
    }

    /// Tells other processes which level is open here, so that they can offer to join it.
    pub fn publish(&mut self, visit: &Visit) {
        self.journal.publish(visit.status(None));
    }

    /// Discards all of the player's parked windows on this level, and takes a new id for the next window.
    pub fn discard_all(&mut self, visit: &Visit) {
        self.journal.discard();
        visit.store().parked.discard_own(visit.room_copy);
        self.id = WindowId(random_id());
        self.undo_floor = visit.context.undo_floor(self.id, 0);
    }

    /// Locks a number and a journal again, if they were lost when the data directory was deleted or replaced.
    pub fn relock_number(&mut self, visit: &Visit) {
        if !self.journal.is_lost() {
            return;
        }
        // Relocking under the same id fails if another process has continued this window from a copy of the
        // directory. Windup windows share nothing, so it is safe to retry under a new id.
        for id in [self.id, WindowId(random_id())] {
            if let Some(journal) =
                window_numbers::relock(visit.store(), &mut self.journal, id, OldNumber::IfFree)
            {
                self.journal = journal;
                self.id = id;
                return;
            }
        }
    }
}

/// Replays a journal's entries into a window. Returns `None` if they are damaged, or if they end in a win.
fn restore_window(
    journal: &mut Journal,
    header: &JournalHeader,
    entry_bytes: &[u8],
    level: &WindupLevel,
    visit: &Visit,
) -> Option<PlayedWindow> {
    let (mut window, entry_count) = match entries::read(entry_bytes, level) {
        Ok(replayed) => replayed,
        Err(error) => {
            journal.set_aside(&error);
            return None;
        }
    };

    if visit.context.is_from_before_script(header.window) {
        window.restart_without_redo(level);
        journal.mark_outdated();
    } else if visit.should_rewrite_journal(header, entry_count, window.depth()) {
        journal.mark_outdated();
    }

    // The game never parks a won window, so only a file from elsewhere can end in a win.
    if window.current().is_won() { None } else { Some(window) }
}
