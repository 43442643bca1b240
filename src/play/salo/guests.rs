//! Playing with other people: when a guest may share the host's attempt, and how help and wins count for each.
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

/// Flags that make sure that certain things happen to a guest only once. They have no effect on the host.
#[derive(Default)]
pub(super) struct GuestState {
    /// Whether an attempt has begun since [`SaloPlay::leave_if_host_is_absent`] last looked for the host.
    pub(super) must_check_for_host: bool,
    /// Whether this attempt's help has been copied to the guest's own help mark.
    has_copied_help: bool,
    /// Whether the guest is in a room of their own, and has been told that the host has the level open.
    can_join_host: bool,
}

impl GuestState {
    pub(super) fn begin_attempt(&mut self) {
        self.must_check_for_host = true;
        self.has_copied_help = false;
    }
}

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
        !guest::must_spare_host(self.visit.room, self.visit.store())
    }

    /// Moves a guest to their own room if a new attempt has begun in the host's room without the host.
    ///
    /// That replaces the whole of `self`, so it is done between commands, and not at the moment the attempt begins.
    pub(super) fn leave_if_host_is_absent(&mut self) {
        if !self.guest.must_check_for_host {
            return;
        }
        self.guest.must_check_for_host = false;
        if !guest::is_left_alone(self.visit.room, self.visit.store()) {
            return;
        }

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

    /// Gives a guest their own help mark if there has been help in the attempt that they share with the host.
    ///
    /// The help then counts against them wherever they next win this level.
    pub(super) fn copy_help_to_guest(&mut self) {
        let shares_hosts_attempt = self.visit.is_visiting() && !self.is_spare();
        if shares_hosts_attempt && self.attempt.helped && !self.guest.has_copied_help {
            self.guest.has_copied_help = true;
            self.visit.store().help.add(self.visit.fingerprint);
        }
    }

    /// Tells a guest who is in a room of their own that the host has just opened the same level.
    pub(super) fn report_host_arrival(&mut self, neighbors: &[Neighbor]) {
        let can_join_host =
            !self.visit.room.is_hosts() && guest::is_host_among(neighbors, self.visit.fingerprint);
        if can_join_host && !self.guest.can_join_host {
            self.events.push(Event::HostArrived);
        }
        self.guest.can_join_host = can_join_host;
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

    /// Wins here too if another player has just won this attempt, and returns whether that is so.
    ///
    /// `current` is the attempt that the room's file holds.
    pub(super) fn join_in_win(&mut self, current: &Attempt) -> bool {
        let Some((winner, win)) = self.find_win_by_other_player(current) else { return false };

        let recorded = self.visit.record_shared_win(win, winner);
        for pane in &mut self.panes {
            pane.journal.discard();
        }
        self.events.push(Event::Won(win.score));
        if let Err(error) = recorded {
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
