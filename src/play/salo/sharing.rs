//! Keeping up with what other processes do to the room, and to its files.

use super::SaloPlay;
use super::event::Event;
use crate::games::salo::attempt::{Attempt, Save, Summary};
use crate::games::window::WindowNumber;
use crate::play::numbers::{self, OldNumber};
use crate::store::claims::Neighbor;

/// A window on this room in another process.
pub struct Other {
    pub number: WindowNumber,
    pub(super) summary: Option<Summary>,
}

impl SaloPlay {
    fn has_lost_a_number(&self) -> bool {
        self.panes.iter().any(|pane| pane.journal.is_lost())
    }

    /// A window that has lost its number waits until it has one again, and a win stays on the screen.
    pub(super) fn read_attempt(&mut self) {
        if self.visit.victory.is_none() && !self.has_lost_a_number() {
            let attempt = self.room_file.read();
            if !self.join_in_win(&attempt) {
                self.sync_to(attempt);
            }
        }
    }

    /// Takes on the attempt as it is now, and tells what others have done to it.
    pub(super) fn sync_to(&mut self, attempt: Attempt) {
        if attempt.id != self.attempt.id {
            self.events.push(Event::Ended(attempt.previous_ending));
            self.visit.read_best();
            return self.begin_attempt(attempt);
        }
        // Every save, and every undo of one, changes a window's last save.
        let is_edited = attempt.last_saves == self.attempt.last_saves;
        for (slot, (old, new)) in self.attempt.slots.iter().zip(&attempt.slots).enumerate() {
            let untouched = |save: &Option<Save>| save.clone().map(|save| Save { touched: false, ..save });
            self.events.push(match new {
                _ if untouched(old) == untouched(new) => continue,
                _ if is_edited => Event::Edited { slot },
                // Only an undo brings back a save that has been touched, or an empty slot.
                Some(save) if !save.touched || old.is_none() => Event::Saved { slot, by: save.number },
                _ => Event::SaveUndone { slot },
            });
            self.route = None;
            self.mark = None;
        }
        for pane in std::mem::take(&mut self.panes) {
            if attempt.includes(&pane.summary()) {
                self.panes.push(pane);
            } else {
                self.events.push(Event::OutOfStep(pane.number()));
                self.panes.push(pane.renewed(attempt.id, &self.visit));
            }
        }
        self.attempt = attempt;
    }

    /// Makes every pane as new, in `attempt`.
    pub(super) fn begin_attempt(&mut self, attempt: Attempt) {
        self.panes = self.panes.drain(..).map(|pane| pane.renewed(attempt.id, &self.visit)).collect();
        self.parked.clear();
        self.has_new_attempt = true;
        self.has_shared_in_help = false;
        (self.attempt, self.route, self.mark, self.latest) = (attempt, None, None, None);
    }

    /// Takes note of the windows that other processes have open on this room.
    pub(super) fn meet(&mut self, neighbors: &[Neighbor]) {
        self.meet_players(neighbors);
        let mut others = Vec::new();
        for Neighbor { address, status } in neighbors {
            let plays_here = address.room == self.visit.room
                && self.level.side_for_window(address.number.index()).is_some();
            if let Some(status) = status.as_ref().filter(|_| plays_here) {
                let summary =
                    status.summary.as_ref().and_then(|entry| entry.to_summary(address.number, &self.level));
                others.push(Other { number: address.number, summary });
            }
        }
        let only_in = |these: &[Other], those: &[Other]| {
            let numbers = these.iter().map(|other| other.number);
            Vec::from_iter(numbers.filter(|number| those.iter().all(|other| other.number != *number)))
        };
        let (joined, left) = (only_in(&others, &self.others), only_in(&self.others, &others));
        self.others = others;
        self.parked.retain(|window| !joined.contains(&window.number));
        if !joined.is_empty() {
            self.events.push(Event::Joined(joined));
        }
        if !left.is_empty() {
            self.read_parked();
            self.events.push(Event::Left(left));
        }
    }

    /// Gets a number for each pane whose claim went with a directory that was deleted or replaced.
    pub(super) fn reclaim_numbers(&mut self) {
        if !self.has_lost_a_number() {
            return;
        }
        self.room_file.restore_if_missing();
        let found = self.room_file.read();
        let mut replaced = Vec::new();
        for (index, pane) in self.panes.iter_mut().enumerate().filter(|(_, pane)| pane.journal.is_lost()) {
            let was = pane.number();
            let last_save = found.last_saves.get(&was).filter(|last| last.writer != pane.window.id);
            let is_used = found.id == self.attempt.id
                && last_save.is_some()
                && last_save != self.attempt.last_saves.get(&was);
            let old = if is_used { OldNumber::Used } else { OldNumber::IfFree };
            match numbers::reclaim(self.visit.store(), &mut pane.journal, pane.window.id, old) {
                // Another number would be another side, so the window cannot go on under it.
                Some(journal) if self.level.has_several_sides() && journal.number() != was => {
                    replaced.push(index)
                }
                Some(journal) => (pane.window.number, pane.journal) = (journal.number(), journal),
                None => replaced.push(index),
            }
            if pane.number() != was {
                self.events.push(Event::NumberTaken { was, now: pane.number() });
            }
        }
        for index in replaced {
            let claim = numbers::claim_in_room(self.visit.store(), self.visit.room, &self.level);
            self.events
                .push(Event::NumberTaken { was: self.panes[index].number(), now: claim.address.number });
            (self.panes[index], _) = self.open_window(claim);
        }
        while let Some(spare) = self
            .panes
            .iter()
            .position(|pane| pane.window.is_spare(&self.level))
            .filter(|_| self.panes.len() > 1)
        {
            self.panes.remove(spare);
            self.focus = 0;
        }
        self.read_attempt();
        self.read_parked();
    }
}
