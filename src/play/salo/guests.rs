//! Playing with other people: when a guest may share the host's attempt, and for whom a win counts.
//!
//! A guest who joins the host uses the host's slots until that attempt ends. If the host is absent when the next
//! one begins, the guest moves to a room of their own. `play::guest` decides which room a guest enters at first.

use super::SaloPlay;
use super::event::Event;
use crate::format::status::{WinStatus, WindowStatus};
use crate::games::player::Player;
use crate::games::salo::attempt::{Attempt, AttemptEnd};
use crate::games::window::WindowNumber;
use crate::play::guest;
use crate::play::visit::Visit;
use crate::store::window_locks::{Neighbor, WindowAddress};

impl SaloPlay {
    /// Returns the player who has, or last had, a window number.
    ///
    /// Returns `None` if that is unknown, or if the host is playing alone and so there is nobody to tell apart.
    pub fn player_of(&self, number: WindowNumber) -> Option<&Player> {
        let own_player = self.visit.store().player();
        if !own_player.is_guest() && !self.roster.has_guests() {
            return None;
        }
        if self.pane_index(number).is_some() { Some(own_player) } else { self.roster.owner(number) }
    }

    /// Whether this player may start over. A guest may not if that would discard the absent host's parked window.
    pub(super) fn may_start_over(&self) -> bool {
        !guest::has_absent_host_parked(self.visit.room, self.visit.store())
    }

    /// Moves a guest from the host's room to their own. This replaces `self`, so only [`Self::run_upkeep`] calls it.
    pub(super) fn move_to_own_room(&mut self) {
        let own_room = self.visit.store().own_room(self.visit.fingerprint);
        let visit = Visit::in_room(own_room, self.visit.entry.clone(), &self.visit.context);
        // These windows have not moved. If they were parked, they would let the guest back into the host's room.
        for mut pane in self.panes.drain(..) {
            pane.journal.discard();
        }

        let mut events = self.take_events();
        events.push(Event::BackInOwnRoom);
        *self = Self::open((*self.level).clone(), visit);
        events.append(&mut self.events);
        self.events = events;
    }

    /// Records who has each live window in this room, and reports each guest who has begun to wait for a side.
    pub(super) fn update_roster(&mut self, neighbors: &[Neighbor]) {
        let mut waiting = Vec::new();
        for Neighbor { address, status } in neighbors {
            if address.room != self.visit.room {
                continue;
            }
            let Some(WindowStatus { player, .. }) = status else { continue };
            self.roster.set_owner(address.number, player.clone());
            if player.is_guest() && !self.has_side_for(address.number) {
                waiting.push(player.clone());
            }
        }

        for guest in self.roster.update_waiting(waiting) {
            self.events.push(Event::GuestWaits(guest));
        }
    }

    /// Returns the other players for whom a win by the focused window would count: those who have a live window in
    /// the room, and those whose acts led to the window's position.
    pub(super) fn partners(&self) -> Vec<Player> {
        let present = self.other_windows.iter().map(|other| other.number);
        let contributors = self.pane().window.tallied().saved_acts.spans().map(|span| span.number);
        let mut partners: Vec<Player> = present
            .chain(contributors)
            .filter_map(|number| self.player_of(number))
            .filter(|player| *player != self.visit.store().player())
            .cloned()
            .collect();
        partners.sort();
        partners.dedup();
        partners
    }

    /// Records the win for this player too, if another player has just won this attempt. Returns whether it did.
    ///
    /// `current` is the attempt that the room's file holds.
    pub(super) fn try_share_win(&mut self, current: &Attempt) -> bool {
        let Some((winner, win)) = self.find_win_by_other_player(current) else { return false };

        let write_result = self.visit.record_shared_win(win, winner);
        for pane in &mut self.panes {
            pane.journal.discard();
        }
        self.events.push(Event::Won(win.score));
        if let Err(error) = write_result {
            self.events.push(Event::WinNotWritten(error));
        }
        true
    }

    /// Returns the winner and the win, if another player has won the attempt that this process is playing.
    fn find_win_by_other_player(&self, current: &Attempt) -> Option<(Player, WinStatus)> {
        if current.id == self.attempt.id || self.is_spare() {
            return None;
        }
        let Some(AttemptEnd::Won(number)) = current.previous_end else { return None };

        // The score is in the winner's status, which is written before the room's file.
        let store = self.visit.store();
        let address = WindowAddress { room: self.visit.room, number };
        let winner =
            store.window_locks.neighbors().into_iter().find(|neighbor| neighbor.address == address)?;
        let status = winner.status?;
        if status.player == *store.player() {
            return None;
        }

        let summary = status.summary?.to_summary(number, &self.level)?;
        if summary.attempt != self.attempt.id {
            return None;
        }
        Some((status.player, status.win?))
    }
}
