//! Rooms with several sides, in which window 1 plays side 1, window 2 plays side 2, and so on.
//!
//! A terminal that finds every side taken gets a *spare* window, with a higher number. A spare window sees nothing
//! and cannot move. It waits until a side comes free.

use super::SaloPlay;
use super::event::Event;
use super::taught::Taught;
use crate::games::window::WindowNumber;
use crate::play::window_numbers;
use crate::store::window_locks::WindowLock;

impl SaloPlay {
    /// Whether this terminal's only window is waiting for a side to come free.
    pub fn is_spare(&self) -> bool {
        self.pane().window.is_spare(&self.level)
    }

    /// Whether a window with this number can play. Every number can in a room with one side.
    pub(super) fn has_side_for(&self, number: WindowNumber) -> bool {
        self.level.side_for_window(number.index()).is_some()
    }

    /// Returns the sides that no terminal has open. The list is empty in a room with one side.
    pub fn unopened_sides(&self) -> Vec<WindowNumber> {
        self.side_numbers()
            .filter(|number| self.pane_index(*number).is_none())
            .filter(|number| self.other_windows.iter().all(|other| other.number != *number))
            .collect()
    }

    /// Iterates over the window numbers that each have a side to themselves. A room with one side has none.
    fn side_numbers(&self) -> impl Iterator<Item = WindowNumber> + use<> {
        let count = if self.level.has_several_sides() { self.level.sides.len() } else { 0 };
        WindowNumber::all().take(count)
    }

    /// Locks the number of a side, or returns `None` if all are taken.
    pub(super) fn lock_free_side(&self) -> Option<WindowLock> {
        window_numbers::lock_among(self.visit.store(), self.visit.room, self.side_numbers())
    }

    /// Tells the player which side they have. Before they have discovered sides, says only how many windows it takes.
    pub(super) fn introduce_sides(&mut self) {
        self.update_neighbors(&self.visit.store().window_locks.neighbors());
        let event = if Taught::from_play(self).sides {
            Event::Sides { own: self.pane().number(), unopened: self.unopened_sides() }
        } else {
            Event::NeedsWindows(self.level.sides.len() as u8)
        };
        self.events.push(event);
    }

    /// Swaps a spare window for a side, if one has come free. Returns whether it did.
    pub(super) fn enter_free_side(&mut self) -> bool {
        if !self.is_spare() {
            return false;
        }
        let Some(lock) = self.lock_free_side() else { return false };

        self.refresh_attempt();
        self.panes.clear();
        self.enter_room(lock);
        true
    }
}
