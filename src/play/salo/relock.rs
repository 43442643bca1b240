//! Recovers when the data directory is deleted or replaced during play, for example by restoring a backup.
//!
//! A window holds its number by locking a file. If that file disappears, the number is *lost*: another process
//! could lock it. Each window that has lost its number gets the same one back if it can, and otherwise another.

use super::SaloPlay;
use super::event::Event;
use crate::games::salo::attempt::Attempt;
use crate::play::window_numbers::{self, OldNumber};

impl SaloPlay {
    pub(super) fn has_lost_number(&self) -> bool {
        self.panes.iter().any(|pane| pane.journal.is_lost())
    }

    /// Locks a number for each pane that has lost its own. Does nothing if none has.
    pub(super) fn relock_numbers(&mut self) {
        if !self.has_lost_number() {
            return;
        }
        self.room_file.restore_if_missing();
        let current = self.room_file.read();

        // Replace windows last, so that a replacement cannot take a number that another pane could have had back.
        let mut to_replace = Vec::new();
        for index in 0..self.panes.len() {
            if self.panes[index].journal.is_lost() && !self.relock_number(index, &current) {
                to_replace.push(index);
            }
        }
        for index in to_replace {
            self.replace_window(index);
        }
        self.close_spare_panes();

        self.refresh_attempt();
        self.refresh_parked();
    }

    /// Locks a number for the window in the pane at `index`. Returns `false` if the window must be replaced.
    ///
    /// `current` is the attempt that the room's file holds.
    fn relock_number(&mut self, index: usize, current: &Attempt) -> bool {
        let pane = &mut self.panes[index];
        let old_number = pane.number();

        let another_window_has_saved = current.id == self.attempt.id
            && current.last_saves.get(&old_number).is_some_and(|last| {
                last.writer != pane.window.id && Some(last) != self.attempt.last_saves.get(&old_number)
            });
        let reuse = if another_window_has_saved { OldNumber::Taken } else { OldNumber::IfFree };
        let Some(journal) =
            window_numbers::relock(self.visit.store(), &mut pane.journal, pane.window.id, reuse)
        else {
            return false;
        };

        let new_number = journal.number();
        if new_number != old_number {
            // In a room with sides, another number would mean another side.
            if self.level.has_several_sides() {
                return false;
            }
            self.events.push(Event::NumberTaken { was: old_number, now: new_number });
        }
        pane.window.number = new_number;
        pane.journal = journal;
        true
    }

    /// Gives the pane at `index` whichever window a newly opened terminal would get.
    fn replace_window(&mut self, index: usize) {
        let lock = window_numbers::lock_in_room(self.visit.store(), self.visit.room, &self.level);
        self.events.push(Event::NumberTaken { was: self.panes[index].number(), now: lock.address.number });
        let (pane, _) = self.create_pane(lock);
        self.panes[index] = pane;
    }

    /// Closes the panes that have been left without a side. Only a terminal's last pane may wait for one.
    fn close_spare_panes(&mut self) {
        while self.panes.len() > 1
            && let Some(index) = self.panes.iter().position(|pane| pane.window.is_spare(&self.level))
        {
            self.panes.remove(index);
            self.focus = 0;
        }
    }
}
