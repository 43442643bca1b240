//! Parks this process's windows in their journals, and brings parked windows back.
//!
//! Whoever locks a window number continues the window that is parked under it. Each journal also has a [`View`],
//! which lists the panes that shared a terminal, so that a split screen comes back whole.

use super::SaloPlay;
use super::pane::Pane;
use crate::format::parked::salo::{self as entries, ParkedWindow, View};
use crate::games::salo::attempt::{Change, PlayedWindow, Resumption};
use crate::games::salo::level::MAX_WINDOWS;
use crate::games::window::WindowNumber;
use crate::store::journal::Journal;
use crate::store::parked::JournalContents;
use crate::store::window_locks::{WindowAddress, WindowLock};

impl SaloPlay {
    /// Brings every pane's journal up to date, unless the room is won and there is nothing to come back to.
    pub(super) fn write_journals(&mut self) {
        if self.is_won() {
            return;
        }

        let numbers: Vec<WindowNumber> = self.panes.iter().map(Pane::number).collect();
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let view = View {
                facing: pane.facing,
                slot: self.selected_slot,
                panes: numbers.clone(),
                has_focus: index == self.focus,
                effort: self.effort,
            };
            pane.write_journal(view, &self.visit);
        }
    }

    /// Adds a pane for the locked number, and one for each window that was parked together with it.
    ///
    /// Returns the numbers of the parked windows that were continued, which is none if the window is new.
    pub(super) fn open_windows(&mut self, lock: WindowLock) -> Vec<WindowNumber> {
        let first_new = self.panes.len();
        let (pane, view) = self.create_pane(lock);
        self.panes.push(pane);
        self.focus = first_new;

        let mut continued = Vec::new();
        if let Some(view) = view {
            self.restore_view(&view, first_new);
            continued = self.panes[first_new..].iter().map(Pane::number).collect();
        }
        self.refresh_parked();
        continued
    }

    /// Opens the other panes of `view`, and restores their order and focus.
    ///
    /// `view` belongs to the pane that has just been added, at index `first_new`.
    fn restore_view(&mut self, view: &View, first_new: usize) {
        let opened = self.panes[first_new].number();
        let mut focused = opened;
        for &number in &view.panes {
            if number != opened
                && let Some(companion_view) = self.open_companion(number, opened)
                && companion_view.has_focus
            {
                focused = number;
            }
        }

        self.panes[first_new..]
            .sort_by_key(|pane| view.panes.iter().position(|number| *number == pane.number()));
        self.focus = self.pane_index(focused).unwrap_or(first_new);

        // The selected slot and the effort count are per terminal, so restore them only if it had no panes yet.
        if first_new == 0 {
            self.selected_slot = view.slot;
            self.effort = view.effort;
        }
    }

    /// Adds a pane for window `number` and returns its view, if it is free and was last parked beside `opened`.
    fn open_companion(&mut self, number: WindowNumber, opened: WindowNumber) -> Option<View> {
        if self.panes.len() == MAX_WINDOWS {
            return None;
        }

        let lock =
            self.visit.store().window_locks.try_lock(WindowAddress { room: self.visit.room, number })?;
        let (pane, view) = self.create_pane(lock);
        let view = view.filter(|view| view.panes.contains(&opened))?;
        self.panes.push(pane);
        Some(view)
    }

    /// Creates the pane for a locked number. If it continues a parked window, that window's view is returned too.
    pub(super) fn create_pane(&mut self, lock: WindowLock) -> (Pane, Option<View>) {
        let (mut journal, contents) = Journal::open(&self.visit.store().parked, lock);
        let parked = contents.and_then(|contents| self.resume_from_journal(&contents, &mut journal));

        match parked {
            None => (Pane::new(&self.level, self.attempt.id, journal, &self.visit), None),
            Some(parked) if self.visit.context.is_from_before_script(parked.window.id) => {
                (Pane::restarted_for_script(&self.level, parked.window, journal, &self.visit), None)
            }
            Some(parked) => {
                let view = parked.view.clone();
                (Pane::from_parked(&self.level, parked, journal, &self.visit), Some(view))
            }
        }
    }

    /// Rebuilds the window that a journal holds. Returns `None` if the journal is damaged or does not fit the attempt.
    fn resume_from_journal(
        &mut self,
        contents: &JournalContents,
        journal: &mut Journal,
    ) -> Option<ParkedWindow> {
        let parked = match entries::read(&contents.header, &contents.entries, &self.level) {
            Ok(parked) => parked,
            Err(error) => {
                journal.set_aside(&error);
                return None;
            }
        };
        if self.visit.should_rewrite_journal(&contents.header, parked.entry_count, parked.window.depth()) {
            journal.mark_outdated();
        }
        self.reconcile_with_attempt(parked, journal)
    }

    /// Makes a parked window agree with the current attempt, or returns `None` if it cannot.
    fn reconcile_with_attempt(
        &mut self,
        mut parked: ParkedWindow,
        journal: &mut Journal,
    ) -> Option<ParkedWindow> {
        if self.attempt.resumption(&parked.window) == Resumption::AsParked {
            return Some(parked);
        }

        // This process's copy of the attempt may be out of date, so read the file before throwing anything away.
        if !self.room_file.is_readable() {
            journal.detach();
            return None;
        }
        self.sync_to(self.room_file.read());

        match self.attempt.resumption(&parked.window) {
            Resumption::AsParked => Some(parked),
            Resumption::WithoutLastSave => {
                parked.window.apply(&self.level, Change::Undone);
                journal.mark_outdated();
                Some(parked)
            }
            Resumption::Ended => None,
            Resumption::OutOfStep => {
                journal.set_aside(&entries::last_save_mismatch());
                None
            }
        }
    }

    /// Rereads the windows that nobody has open, which matter to the count of acts and to hints.
    pub(super) fn refresh_parked(&mut self) {
        let journals = &self.visit.store().parked;
        for (number, player) in journals.owners_in(self.visit.room) {
            let is_live_elsewhere = self.other_windows.iter().any(|other| other.number == number);
            if !is_live_elsewhere {
                self.roster.set_owner(number, player);
            }
        }

        self.parked = journals
            .in_room(self.visit.room)
            .into_iter()
            .filter_map(|address| journals.peek(address))
            .filter(|contents| !self.visit.context.is_from_before_script(contents.header.window))
            .filter_map(|contents| self.parse_window(&contents))
            .map(|window| window.summary())
            .filter(|summary| summary.has_moved && self.attempt.includes(summary))
            .collect();
    }

    /// Returns the room's parked windows and other terminals' live ones, as their journals have them.
    pub(super) fn windows_elsewhere(&self) -> Vec<PlayedWindow> {
        let journals = &self.visit.store().parked;
        journals
            .with_journals()
            .into_iter()
            .filter(|address| address.room == self.visit.room && self.pane_index(address.number).is_none())
            .filter_map(|address| journals.peek(address))
            .filter_map(|contents| self.parse_window(&contents))
            .collect()
    }

    /// Rebuilds a window from a journal that this process has not locked. Returns `None` if it is damaged.
    fn parse_window(&self, contents: &JournalContents) -> Option<PlayedWindow> {
        let parked = entries::read(&contents.header, &contents.entries, &self.level).ok()?;
        Some(parked.window)
    }
}
