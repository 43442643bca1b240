//! Playing with other people: whose each window is, and a win that counts for them all.

use super::SaloPlay;
use super::event::Event;
use crate::format::status::Status;
use crate::games::player::Player;
use crate::games::salo::attempt::{Attempt, Ending};
use crate::games::window::WindowNumber;
use crate::order::sorted_by_key;
use crate::play::guest;
use crate::play::visit::Visit;
use crate::store::claims::{Address, Neighbor};

impl SaloPlay {
    /// `None` while the host plays alone, since there is then nobody to tell apart.
    pub fn player_of(&self, number: WindowNumber) -> Option<&Player> {
        let own = self.visit.store().player();
        let has_guests = own.is_guest() || self.players.values().any(Player::is_guest);
        let is_own = self.panes.iter().any(|pane| pane.number() == number);
        if is_own { Some(own) } else { self.players.get(&number) }.filter(|_| has_guests)
    }

    pub(super) fn must_spare_the_host(&self) -> bool {
        guest::must_spare_host(self.visit.room, self.visit.store())
    }

    /// Called once an attempt has begun here. A guest shares the host's only if the host is there for it.
    pub(super) fn leave_an_absent_host(&mut self) {
        if !std::mem::take(&mut self.has_new_attempt)
            || !guest::is_left_alone(self.visit.room, self.visit.store())
        {
            return;
        }
        let own_room = self.visit.store().own_room(self.visit.fingerprint);
        let visit = Visit::in_room(own_room, self.visit.entry.clone(), &self.visit.context);
        // These windows are as new. Parked, they would be a way back in.
        self.panes.drain(..).for_each(|mut pane| pane.journal.discard());
        let mut events = self.take_events();
        *self = Self::open((*self.level).clone(), visit);
        events.push(Event::BackInOwnRoom);
        self.events.splice(..0, events);
    }

    /// Help that is taken in the host's attempt counts against a guest who shares it, wherever they win next.
    pub(super) fn share_in_help(&mut self) {
        let is_sharing = self.visit.is_visiting() && !self.is_spare();
        if is_sharing && self.attempt.helped && !std::mem::replace(&mut self.has_shared_in_help, true) {
            self.visit.store().help.add(self.visit.fingerprint);
        }
    }

    /// Takes note of whose the live windows are, and tells of a player who has come and is not playing along.
    pub(super) fn meet_players(&mut self, neighbors: &[Neighbor]) {
        let can_join_host =
            !self.visit.room.is_hosts() && guest::is_host_among(neighbors, self.visit.fingerprint);
        if can_join_host && !self.can_join_host {
            self.events.push(Event::HostCame);
        }
        self.can_join_host = can_join_host;

        let mut waiting = Vec::new();
        for Neighbor { address, status } in
            neighbors.iter().filter(|other| other.address.room == self.visit.room)
        {
            let Some(Status { player, .. }) = status else { continue };
            self.players.insert(address.number, player.clone());
            if player.is_guest() && self.level.side_for_window(address.number.index()).is_none() {
                waiting.push(player.clone());
            }
        }
        let new = waiting.iter().filter(|guest| !self.waiting.contains(guest));
        self.events.extend(new.cloned().map(Event::GuestWaits));
        self.waiting = waiting;
    }

    /// Those whom a win by the focused window would count for too: who is here, and who has an act behind it.
    pub(super) fn partners(&self) -> Vec<Player> {
        let acted = self.pane().window.now().saved.spans().map(|span| span.number);
        let numbers = self.others.iter().map(|other| other.number).chain(acted);
        let players = numbers.filter_map(|number| self.player_of(number));
        let mut partners = sorted_by_key(
            players.filter(|player| *player != self.visit.store().player()).cloned(),
            Player::clone,
        );
        partners.dedup();
        partners
    }

    /// If another player has just won this attempt, it is won here too. It says whether that is so.
    pub(super) fn join_in_win(&mut self, next: &Attempt) -> bool {
        let Some(Ending::Won(number)) =
            next.previous_ending.filter(|_| next.id != self.attempt.id && !self.is_spare())
        else {
            return false;
        };
        // The winner's status has the score, and is written before the room's file.
        let (store, winner) = (self.visit.store(), Address { room: self.visit.room, number });
        let status = store
            .claims
            .neighbors()
            .into_iter()
            .find(|other| other.address == winner)
            .and_then(|other| other.status);
        let Some(status) = status.filter(|status| status.player != *store.player()) else { return false };
        let summary = status.summary.and_then(|summary| summary.to_summary(number, &self.level));
        let Some(win) =
            status.win.filter(|_| summary.is_some_and(|summary| summary.attempt == self.attempt.id))
        else {
            return false;
        };
        let written = self.visit.join_in_win(win, status.player);
        self.panes.iter_mut().for_each(|pane| pane.journal.discard());
        self.events.push(Event::Won(win.score));
        self.events.extend(written.err().map(Event::WinNotWritten));
        true
    }
}
