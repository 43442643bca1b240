//! Catches up with other processes: what they have done to the attempt, and which windows they have open.
//!
//! Processes send each other no messages. Each compares the files with what it saw last, and reports the
//! differences as events.

use super::event::SaloEvent;
use super::room::AttemptUpdate;
use super::{SaloPlay, guests};
use crate::games::salo::attempt::Attempt;
use crate::play::helped::GuestHelp;
use crate::play::window_numbers;
use crate::store::window_locks::Neighbor;

impl SaloPlay {
    /// Rereads the room's file, and catches up with it.
    ///
    /// This does nothing after a win, which stays on the screen, or while a window has lost its lock (see `relock`).
    pub(super) fn refresh_attempt(&mut self) {
        if self.open_room.is_won() || self.panes.has_lost_number() {
            return;
        }

        let current = self.open_room.file().read();
        if !self.try_share_win(&current) {
            self.sync_to(current);
        }
    }

    /// Rereads the pocket. A change is reported only while the pocket is chosen, since it is of no concern otherwise.
    pub(super) fn refresh_pocket(&mut self) {
        if self.open_room.refresh_pocket() && self.is_pocket_chosen() && !self.open_room.is_won() {
            self.hints.clear_marks();
            self.events.push(SaloEvent::PocketChanged);
        }
    }

    /// Replaces this process's copy of the attempt with `current`, and reports what others have done to it.
    pub(super) fn sync_to(&mut self, current: Attempt) {
        let update = self.open_room.sync_to(current, &mut self.events);
        if update == AttemptUpdate::NewAttempt {
            self.reset_for_new_attempt();
            return;
        }

        if update == AttemptUpdate::ChangedSlots {
            self.hints.clear_marks();
        }
        self.panes.reset_out_of_step(&self.open_room, &mut self.events);
    }

    /// Resets every pane, and all else that belonged to the old attempt, once the room has a new one.
    pub(super) fn reset_for_new_attempt(&mut self) {
        self.panes.reset_all(&self.open_room);
        self.others.clear_parked();
        self.host_presence.schedule_check();
        self.guest_help = GuestHelp::default();
        self.hints.clear_marks();
        self.events.clear_latest();
    }

    /// Shows the win here too, if another terminal has just won this attempt. Returns whether it did.
    ///
    /// `current` is the attempt that the room's file holds.
    pub(super) fn try_share_win(&mut self, current: &Attempt) -> bool {
        if self.is_spare() {
            return false;
        }
        let Some((winner, win)) = guests::find_win_elsewhere(&self.open_room, current) else {
            return false;
        };

        let write_result = self.open_room.record_shared_win(win, winner);
        self.panes.discard_journals();
        self.events.push(SaloEvent::Won(win.score));
        if let Err(error) = write_result {
            self.events.push(SaloEvent::WinNotWritten(error));
        }
        true
    }

    /// Records which windows other processes have open, and reports who has joined or left.
    pub(super) fn update_neighbors(&mut self, neighbors: &[Neighbor]) {
        if self.host_presence.check_for_arrival(self.open_room.visit(), neighbors) {
            self.events.push(SaloEvent::HostArrived);
        }
        self.others.update(&self.open_room, neighbors, &mut self.events);
    }

    /// Locks a number for each pane that has lost its own (see `relock`). Does nothing if none has.
    ///
    /// A window that cannot have a number is replaced by whichever window a newly opened terminal would get.
    pub(super) fn relock_numbers(&mut self) {
        if !self.panes.has_lost_number() {
            return;
        }
        self.open_room.file().restore_if_missing();
        let current = self.open_room.file().read();

        // Replace windows last, so that a replacement cannot take a number that another pane could have had back.
        let to_replace = self.panes.relock(&self.open_room, &current, &mut self.events);
        for index in to_replace {
            let visit = self.open_room.visit();
            let lock = window_numbers::lock_in_room(visit.store(), visit.room_copy, self.open_room.level());
            let was = self.panes()[index].number();
            self.events.push(SaloEvent::NumberTaken { was, now: lock.address.number });
            let (pane, _) = self.create_pane(lock);
            self.panes.replace(index, pane);
        }
        self.panes.close_spares(self.open_room.level());

        self.refresh_attempt();
        self.others.refresh_parked(&self.open_room);
    }
}
