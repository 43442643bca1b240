//! Catches up with other processes: what they have done to the attempt, and which windows they have open.
//!
//! Processes send each other no messages. Each compares the files with what it saw last, and reports the
//! differences as events.

use super::SaloPlay;
use super::event::Event;
use crate::games::salo::attempt::{Attempt, Save, WindowSummary};
use crate::games::window::WindowNumber;
use crate::play::helped::GuestHelp;
use crate::store::window_locks::Neighbor;

/// A live window that another process has on this room.
pub struct OtherWindow {
    pub number: WindowNumber,
    /// Where the window is, or `None` if its status does not say.
    pub(super) summary: Option<WindowSummary>,
}

impl SaloPlay {
    /// Rereads the room's file, and catches up with it.
    ///
    /// This does nothing after a win, which stays on the screen, or while a window has lost its lock (see `relock`).
    pub(super) fn refresh_attempt(&mut self) {
        if self.is_won() || self.has_lost_number() {
            return;
        }

        let current = self.room_file.read();
        if !self.try_share_win(&current) {
            self.sync_to(current);
        }
    }

    /// Replaces this process's copy of the attempt with `current`, and reports what others have done to it.
    pub(super) fn sync_to(&mut self, current: Attempt) {
        if current.id != self.attempt.id {
            self.events.push(Event::Ended(current.previous_end));
            self.visit.reload_best();
            self.begin_attempt(current);
            return;
        }

        for slot in 0..current.slots.len() {
            if let Some(event) = slot_event(&self.attempt, &current, slot) {
                self.events.push(event);
                self.clear_hint_marks();
            }
        }
        self.attempt = current;
        self.reset_panes_out_of_step();
    }

    /// Resets each window that disagrees with the attempt about its last save.
    fn reset_panes_out_of_step(&mut self) {
        for mut pane in std::mem::take(&mut self.panes) {
            if !self.attempt.includes(&pane.summary()) {
                self.events.push(Event::OutOfStep(pane.number()));
                pane = pane.reset(self.attempt.id, &self.visit);
            }
            self.panes.push(pane);
        }
    }

    /// Moves on to a new attempt, and resets every pane.
    pub(super) fn begin_attempt(&mut self, attempt: Attempt) {
        self.panes = self.panes.drain(..).map(|pane| pane.reset(attempt.id, &self.visit)).collect();
        self.attempt = attempt;
        self.parked.clear();
        self.host_presence.schedule_check();
        self.guest_help = GuestHelp::default();
        self.clear_hint_marks();
        self.latest_event = None;
    }

    /// Records which windows other processes have open, and reports who has joined or left.
    pub(super) fn update_neighbors(&mut self, neighbors: &[Neighbor]) {
        if self.host_presence.check_for_arrival(&self.visit, neighbors) {
            self.events.push(Event::HostArrived);
        }
        self.update_roster(neighbors);

        let others: Vec<OtherWindow> =
            neighbors.iter().filter_map(|neighbor| self.to_other_window(neighbor)).collect();
        let joined = numbers_only_in(&others, &self.other_windows);
        let left = numbers_only_in(&self.other_windows, &others);
        self.other_windows = others;

        if !joined.is_empty() {
            self.parked.retain(|window| !joined.contains(&window.number));
            self.events.push(Event::Joined(joined));
        }
        if !left.is_empty() {
            self.refresh_parked();
            self.events.push(Event::Left(left));
        }
    }

    /// Returns `None` if the neighbor is in another room, is waiting for a side, or has no status.
    fn to_other_window(&self, neighbor: &Neighbor) -> Option<OtherWindow> {
        let number = neighbor.address.number;
        if neighbor.address.room != self.visit.room || !self.has_side_for(number) {
            return None;
        }

        let status = neighbor.status.as_ref()?;
        let summary = status.summary.as_ref().and_then(|entry| entry.to_summary(number, &self.level));
        Some(OtherWindow { number, summary })
    }
}

/// Works out what happened to a slot between two versions of one attempt. Returns `None` if it has the same save.
fn slot_event(before: &Attempt, after: &Attempt, slot: usize) -> Option<Event> {
    let old = &before.slots[slot];
    let new = &after.slots[slot];
    // A load only marks the save as touched, which is not worth reporting.
    let untouched = |save: &Option<Save>| save.clone().map(|save| Save { touched: false, ..save });
    if untouched(old) == untouched(new) {
        return None;
    }

    // Every save, and every undo of one, changes `last_saves`. If that is unchanged, the file was edited by hand.
    if before.last_saves == after.last_saves {
        return Some(Event::Edited { slot });
    }

    // Only an undo empties a slot, or brings back a save that has been touched.
    match new {
        Some(save) if !save.touched || old.is_none() => Some(Event::Saved { slot, by: save.number }),
        _ => Some(Event::SaveUndone { slot }),
    }
}

/// Returns the numbers that are in `windows` but not in `excluded`.
fn numbers_only_in(windows: &[OtherWindow], excluded: &[OtherWindow]) -> Vec<WindowNumber> {
    windows
        .iter()
        .map(|window| window.number)
        .filter(|number| excluded.iter().all(|window| window.number != *number))
        .collect()
}
