//! The split screen: the windows that are open in this terminal, and which of them has the focus.

use super::event::{Events, SaloEvent};
use super::pane::Pane;
use super::relock::relock_pane;
use super::room::OpenRoom;
use crate::format::parked::salo::View;
use crate::games::salo::attempt::Attempt;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::Move;
use crate::games::window::WindowNumber;
use crate::play::visit::Visit;

/// This terminal's panes, and all else that is parked with them.
///
/// There is always at least one pane, and exactly one has the focus.
pub(super) struct Panes {
    /// The panes in their order on the screen.
    panes: Vec<Pane>,
    /// The index of the pane that requests go to.
    focus: usize,
    /// The index of the slot that saving and loading use.
    selected_slot: usize,
    /// How many acts have been made in this terminal, including those that were undone.
    acts_tried: u32,
}

impl Panes {
    pub(super) fn new(first: Pane) -> Self {
        Self { panes: vec![first], focus: 0, selected_slot: 0, acts_tried: 0 }
    }

    pub(super) fn all(&self) -> &[Pane] {
        &self.panes
    }

    pub(super) fn count(&self) -> usize {
        self.panes.len()
    }

    pub(super) fn focus(&self) -> usize {
        self.focus
    }

    pub(super) fn focused(&self) -> &Pane {
        &self.panes[self.focus]
    }

    pub(super) fn focused_mut(&mut self) -> &mut Pane {
        &mut self.panes[self.focus]
    }

    /// Whether the window with this number is open here.
    pub(super) fn contains(&self, number: WindowNumber) -> bool {
        self.index_of(number).is_some()
    }

    fn index_of(&self, number: WindowNumber) -> Option<usize> {
        self.panes.iter().position(|pane| pane.number() == number)
    }

    pub(super) fn selected_slot(&self) -> usize {
        self.selected_slot
    }

    pub(super) fn select_slot(&mut self, slot: usize) {
        self.selected_slot = slot;
    }

    pub(super) fn acts_tried(&self) -> u32 {
        self.acts_tried
    }

    /// Adds one to the count of acts tried.
    pub(super) fn count_act(&mut self) {
        self.acts_tried = self.acts_tried.saturating_add(1);
    }

    /// Turns the player toward `mv`, or selects its slot.
    pub(super) fn aim_at(&mut self, mv: Move) {
        match mv {
            Move::Step(dir) | Move::Use(dir) => self.focused_mut().facing = dir,
            Move::Save(slot) | Move::Load(slot) => self.selected_slot = slot,
            Move::ToggleColor | Move::Restart => {}
        }
    }

    /// Moves the focus to the pane at `index`, or to the last pane if there are too few.
    pub(super) fn set_focus(&mut self, index: usize) {
        self.focus = index.min(self.panes.len() - 1);
    }

    pub(super) fn focus_next(&mut self) {
        self.focus = (self.focus + 1) % self.panes.len();
    }

    /// Adds a pane at the end, and gives it the focus.
    pub(super) fn push(&mut self, pane: Pane) {
        self.focus = self.panes.len();
        self.panes.push(pane);
    }

    pub(super) fn replace(&mut self, index: usize, pane: Pane) {
        self.panes[index] = pane;
    }

    /// Makes `pane` the only one. The selected slot and the count of acts tried stay as they are.
    pub(super) fn replace_all(&mut self, pane: Pane) {
        self.panes = vec![pane];
        self.focus = 0;
    }

    /// Closes the focused pane, discards its window and returns its number. Returns `None` if it is the only pane.
    pub(super) fn close_focused(&mut self) -> Option<WindowNumber> {
        if self.panes.len() == 1 {
            return None;
        }

        let mut pane = self.panes.remove(self.focus);
        pane.journal.discard();
        self.focus = self.focus.saturating_sub(1);
        Some(pane.number())
    }

    /// Closes the panes that have been left without a side. Only a terminal's last pane may wait for one.
    pub(super) fn close_spares(&mut self, level: &SaloLevel) {
        while self.panes.len() > 1
            && let Some(index) = self.panes.iter().position(|pane| pane.window.is_spare(level))
        {
            self.panes.remove(index);
            self.focus = 0;
        }
    }

    /// Sorts the panes by window number. The focus stays with its window.
    pub(super) fn sort_by_number(&mut self) {
        let focused = self.focused().number();
        self.panes.sort_by_key(Pane::number);
        self.focus = self.index_of(focused).unwrap_or(0);
    }

    /// Puts the panes from index `first_new` onward in the order of `view`, and gives window `focused` the focus.
    pub(super) fn restore_view(&mut self, view: &View, first_new: usize, focused: WindowNumber) {
        self.panes[first_new..]
            .sort_by_key(|pane| view.panes.iter().position(|number| *number == pane.number()));
        self.set_focus(self.index_of(focused).unwrap_or(first_new));

        // The selected slot and the count of acts tried are per terminal, so restore them only if it had no panes yet.
        if first_new == 0 {
            self.selected_slot = view.slot;
            self.acts_tried = view.acts_tried;
        }
    }

    /// Gives every pane a new window in the room's attempt.
    pub(super) fn reset_all(&mut self, room: &OpenRoom) {
        self.panes = self.panes.drain(..).map(|pane| pane.reset(room.attempt().id, room.visit())).collect();
    }

    /// Resets and reports each window that disagrees with the room's attempt about its last save.
    pub(super) fn reset_out_of_step(&mut self, room: &OpenRoom, events: &mut Events) {
        for mut pane in std::mem::take(&mut self.panes) {
            if !room.attempt().includes(&pane.summary()) {
                events.push(SaloEvent::OutOfStep(pane.number()));
                pane = pane.reset(room.attempt().id, room.visit());
            }
            self.panes.push(pane);
        }
    }

    /// Whether any window has lost the lock on its number. See `relock`.
    pub(super) fn has_lost_number(&self) -> bool {
        self.panes.iter().any(|pane| pane.journal.is_lost())
    }

    /// Locks a number for each window that has lost its own. Returns the indexes of those that must be replaced.
    ///
    /// `current` is the attempt that the room's file holds.
    pub(super) fn relock(&mut self, room: &OpenRoom, current: &Attempt, events: &mut Events) -> Vec<usize> {
        let mut to_replace = Vec::new();
        for (index, pane) in self.panes.iter_mut().enumerate() {
            if pane.journal.is_lost() && !relock_pane(pane, room, current, events) {
                to_replace.push(index);
            }
        }
        to_replace
    }

    /// Brings every pane's journal up to date, unless the room is won and there is nothing to come back to.
    pub(super) fn write_journals(&mut self, room: &OpenRoom) {
        if room.is_won() {
            return;
        }

        let numbers: Vec<WindowNumber> = self.panes.iter().map(Pane::number).collect();
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let view = View {
                facing: pane.facing,
                slot: self.selected_slot,
                panes: numbers.clone(),
                has_focus: index == self.focus,
                acts_tried: self.acts_tried,
            };
            pane.write_journal(view, room.visit());
        }
    }

    /// Deletes every pane's journal, so that its window is not parked.
    pub(super) fn discard_journals(&mut self) {
        for pane in &mut self.panes {
            pane.journal.discard();
        }
    }

    /// Writes the statuses from which other processes learn where these windows are.
    pub(super) fn publish_statuses(&mut self, visit: &Visit) {
        for pane in &mut self.panes {
            pane.publish_status(visit);
        }
    }
}
