//! The split screen: opening and closing this terminal's panes, and moving the focus between them.

use super::SaloPlay;
use super::event::Event;
use super::pane::Pane;
use crate::games::salo::level::MAX_WINDOWS;
use crate::games::window::WindowNumber;
use crate::play::window_numbers;
use crate::store::window_locks::WindowLock;

impl SaloPlay {
    /// Returns the index of the pane that has this window number, if it is open here.
    pub(super) fn pane_index(&self, number: WindowNumber) -> Option<usize> {
        self.panes.iter().position(|pane| pane.number() == number)
    }

    /// Opens another window and gives it the focus. If it was parked with other windows, they are opened too.
    pub(super) fn open_pane(&mut self) {
        let has_sides = self.level.has_several_sides();
        if self.panes.len() == MAX_WINDOWS && !has_sides {
            self.events.push(Event::TooManyPanes);
            return;
        }

        self.relock_numbers();
        let Some(lock) = self.lock_for_new_pane() else {
            self.events.push(Event::EverySideTaken);
            return;
        };
        self.events.push(Event::OpenedPane(lock.address.number));

        self.refresh_attempt();
        let continued = self.open_windows(lock);
        if !continued.is_empty() {
            self.events.push(Event::Continued(continued));
        }

        // Sides always appear in order, whichever was opened first.
        if has_sides {
            let focused = self.pane().number();
            self.panes.sort_by_key(Pane::number);
            self.focus = self.pane_index(focused).unwrap_or(0);
        }
    }

    /// Locks a window number, or returns `None` if the room has sides and all are taken.
    fn lock_for_new_pane(&self) -> Option<WindowLock> {
        if self.level.has_several_sides() {
            self.lock_free_side()
        } else {
            Some(window_numbers::lock_lowest(self.visit.store(), self.visit.room))
        }
    }

    /// Moves the focus to the pane at `index`, first opening as many panes as that takes.
    pub(super) fn open_and_focus_pane(&mut self, index: usize) {
        for _ in self.panes.len()..=index.min(MAX_WINDOWS) {
            self.open_pane();
        }
        self.focus_pane(index);
    }

    /// Moves the focus to the pane at `index`, or to the last pane if there are too few.
    pub(super) fn focus_pane(&mut self, index: usize) {
        self.focus = index.min(self.panes.len() - 1);
    }

    pub(super) fn focus_next_pane(&mut self) {
        self.focus = (self.focus + 1) % self.panes.len();
        if self.panes.len() == 1 {
            self.events.push(Event::NoOtherPane);
        }
    }

    /// Closes the focused pane. Its window is discarded, and not parked.
    pub(super) fn close_pane(&mut self) {
        if self.panes.len() == 1 {
            self.events.push(Event::CannotCloseLastPane);
            return;
        }

        let mut pane = self.panes.remove(self.focus);
        pane.journal.discard();
        self.events.push(Event::ClosedPane(pane.number()));
        self.focus = self.focus.saturating_sub(1);
    }
}
