//! Opening, continuing, closing and parking this process's windows.

use super::SaloPlay;
use super::event::Event;
use super::pane::Pane;
use crate::format::parked::salo::{self as entries, ParkedWindow, View};
use crate::games::salo::attempt::{Change, PlayedWindow, Resumption};
use crate::games::salo::level::MAX_WINDOWS;
use crate::games::window::WindowNumber;
use crate::order::sorted_by_key;
use crate::play::numbers;
use crate::store::claims::{Address, Claim};
use crate::store::journal::Journal;

impl SaloPlay {
    /// Opens the claim's window, and those that were parked with it. It gives the ones that it has continued.
    pub(super) fn open_windows(&mut self, claim: Claim) -> Vec<WindowNumber> {
        let (pane, view) = self.open_window(claim);
        let (first, before) = (pane.number(), self.panes.len());
        self.focus = before;
        self.panes.push(pane);
        let mut continued = Vec::new();
        if let Some(view) = view {
            let mut focus = first;
            for number in view.panes.iter().filter(|number| **number != first) {
                if self.continue_companion(*number, first).is_some_and(|view| view.has_focus) {
                    focus = *number;
                }
            }
            let opened = sorted_by_key(self.panes.split_off(before), |pane| {
                view.panes.iter().position(|number| *number == pane.number())
            });
            self.panes.extend(opened);
            continued.extend(self.panes[before..].iter().map(Pane::number));
            self.focus = self.panes.iter().position(|pane| pane.number() == focus).unwrap_or(before);
            if before == 0 {
                (self.slot, self.effort) = (view.slot, view.effort);
            }
        }
        self.read_parked();
        continued
    }

    /// Opens the window under `number`, if that is free and it was last parked together with `first`.
    fn continue_companion(&mut self, number: WindowNumber, first: WindowNumber) -> Option<View> {
        if self.panes.len() == MAX_WINDOWS {
            return None;
        }
        let claim = self.visit.store().claims.claim(Address { room: self.visit.room, number })?;
        let (pane, view) = self.open_window(claim);
        let view = view.filter(|view| view.panes.contains(&first))?;
        self.panes.push(pane);
        Some(view)
    }

    /// The view is that of the parked window, if this continues one.
    pub(super) fn open_window(&mut self, claim: Claim) -> (Pane, Option<View>) {
        let (mut journal, contents) = Journal::open(&self.visit.store().parked, claim);
        let parked = contents.and_then(|contents| {
            let read = entries::read(&contents.header, &contents.entries, &self.level);
            let parked = read.inspect_err(|fault| journal.set_aside(fault)).ok()?;
            if self.visit.is_outgrown(&contents.header, parked.entry_count, parked.window.depth()) {
                journal.mark_outdated();
            }
            self.fit_to_attempt(parked, &mut journal)
        });
        let (level, visit) = (&self.level, &self.visit);
        match parked {
            None => (Pane::new(level, self.attempt.id, journal, visit), None),
            Some(parked) if visit.context.is_from_before_script(parked.window.id) => {
                (Pane::restarted(level, parked.window, journal, visit), None)
            }
            Some(parked) => {
                let view = parked.view.clone();
                (Pane::continued(level, parked, journal, visit), Some(view))
            }
        }
    }

    /// `None` if the window cannot go on in the attempt as it is now.
    fn fit_to_attempt(&mut self, mut parked: ParkedWindow, journal: &mut Journal) -> Option<ParkedWindow> {
        let mut comeback = self.attempt.resumption(&parked.window);
        if comeback != Resumption::AsParked {
            // Nothing is thrown away on the word of an old copy of the attempt, or of none.
            if !self.room_file.is_readable() {
                journal.detach();
                return None;
            }
            self.sync_to(self.room_file.read());
            comeback = self.attempt.resumption(&parked.window);
        }
        match comeback {
            Resumption::AsParked => {}
            Resumption::WithoutLastSave => {
                parked.window.apply(&self.level, Change::Undone);
                journal.mark_outdated();
            }
            Resumption::Ended => return None,
            Resumption::OutOfStep => {
                journal.set_aside(&entries::last_save_mismatch());
                return None;
            }
        }
        Some(parked)
    }

    /// Looks at the windows that nobody has open, for the count of acts and for hints.
    pub(super) fn read_parked(&mut self) {
        let (store, context) = (self.visit.store(), &self.visit.context);
        let is_parked =
            |(number, _): &(WindowNumber, _)| self.others.iter().all(|other| other.number != *number);
        self.players.extend(store.parked.owners_in(self.visit.room).into_iter().filter(is_parked));
        let summary = |address| {
            let contents = store
                .parked
                .peek(address)
                .filter(|parked| !context.is_from_before_script(parked.header.window))?;
            Some(entries::read(&contents.header, &contents.entries, &self.level).ok()?.window.summary())
        };
        let parked = store.parked.in_room(self.visit.room).into_iter().filter_map(summary);
        self.parked = parked.filter(|window| window.has_moved && self.attempt.includes(window)).collect();
    }

    /// The parked windows and other terminals' live ones, as their journals have them.
    pub(super) fn windows_elsewhere(&self) -> Vec<PlayedWindow> {
        let store = self.visit.store();
        let is_elsewhere = |address: &Address| {
            address.room == self.visit.room && self.panes.iter().all(|pane| pane.number() != address.number)
        };
        let journals = store
            .parked
            .begun()
            .into_iter()
            .filter(is_elsewhere)
            .filter_map(|address| store.parked.peek(address));
        let read =
            journals.filter_map(|journal| entries::read(&journal.header, &journal.entries, &self.level).ok());
        read.map(|parked| parked.window).collect()
    }

    pub(super) fn open_pane(&mut self) {
        if self.panes.len() == MAX_WINDOWS && !self.level.has_several_sides() {
            return self.events.push(Event::TooManyPanes);
        }
        self.reclaim_numbers();
        let claim = match self.claim_a_side() {
            Some(claim) => claim,
            None if self.level.has_several_sides() => return self.events.push(Event::EverySideTaken),
            None => numbers::claim_lowest(self.visit.store(), self.visit.room),
        };
        self.events.push(Event::OpenedPane(claim.address.number));
        self.read_attempt();
        let continued = self.open_windows(claim);
        if !continued.is_empty() {
            self.events.push(Event::Continued(continued));
        }
        if self.level.has_several_sides() {
            let opened = self.pane().number();
            self.panes = sorted_by_key(self.panes.drain(..), Pane::number);
            self.focus = self.panes.iter().position(|pane| pane.number() == opened).unwrap_or(0);
        }
    }

    pub(super) fn go_to_pane(&mut self, pane: usize) {
        for _ in self.panes.len()..=pane.min(MAX_WINDOWS) {
            self.open_pane();
        }
        self.focus = pane.min(self.panes.len() - 1);
    }

    pub(super) fn next_pane(&mut self) {
        self.focus = (self.focus + 1) % self.panes.len();
        if self.panes.len() == 1 {
            self.events.push(Event::NoOtherPane);
        }
    }

    pub(super) fn close_pane(&mut self) {
        if self.panes.len() == 1 {
            return self.events.push(Event::LastPaneStays);
        }
        let mut pane = self.panes.remove(self.focus);
        pane.journal.discard();
        self.events.push(Event::ClosedPane(pane.number()));
        self.focus = self.focus.saturating_sub(1);
    }

    /// Brings every journal up to date. After a win there is nothing to come back to.
    pub(super) fn write_journals(&mut self) {
        if self.visit.victory.is_some() {
            return;
        }
        let numbers: Vec<WindowNumber> = self.panes.iter().map(Pane::number).collect();
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let (slot, effort, has_focus) = (self.slot, self.effort, index == self.focus);
            pane.keep(
                View { facing: pane.facing, slot, panes: numbers.clone(), has_focus, effort },
                &self.visit,
            );
        }
    }
}
