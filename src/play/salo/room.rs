//! The room that is open: its level, its file, and this process's copies of the attempt in that file and of the pocket.
//!
//! A command that affects every window is one *transaction* on the file, which locks it, reads the attempt, applies
//! the command and writes the attempt back. A [`Transaction`] has three parts:
//!
//! - `before`, the attempt as it was read. It may hold changes by other processes, which must be reported first.
//! - `after`, the attempt as the command left it.
//! - `result`, the command's outcome, or why the rules refused it.

use std::sync::Arc;

use super::event::{Events, SaloEvent};
use super::pane::Pane;
use crate::error::Result;
use crate::format::status::WinStatus;
use crate::games::player::Player;
use crate::games::salo::attempt::{Attempt, Command, CommandOutcome, PocketSlot, Refusal, SlotSave};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::{POCKET, Slots};
use crate::games::window::WindowNumber;
use crate::play::visit::Visit;
use crate::play::window_numbers;
use crate::store::migrations;
use crate::store::rooms::{RoomFile, Transaction};
use crate::store::window_locks::WindowLock;

/// What every window of this terminal has in common. It knows nothing of the windows themselves.
pub(super) struct OpenRoom {
    visit: Visit,
    level: Arc<SaloLevel>,
    file: RoomFile,
    /// The attempt as it was last read or written. After a win, this stays the attempt that was won.
    attempt: Attempt,
    /// The pocket as it was last read or written, or `None` if the player does not know of it.
    pocket: Option<PocketSlot>,
}

/// A transaction that has applied one command.
pub(super) type CommandTransaction = Transaction<std::result::Result<CommandOutcome, Refusal>>;

/// How the attempt in the room's file differed from this process's copy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AttemptUpdate {
    SameSlots,
    ChangedSlots,
    NewAttempt,
}

impl OpenRoom {
    /// Opens the room, and locks a number for its first window.
    pub(super) fn open(level: SaloLevel, visit: Visit) -> (Self, WindowLock) {
        let level = Arc::new(level);
        let file = visit.store().rooms.open(visit.room_copy, Arc::clone(&level));
        if file.is_edited_by_player() {
            migrations::record_old_final_room_win(visit.store());
            file.restore_if_missing();
        }

        // Lock a number before reading the attempt, since the number's previous holder can save until it unlocks.
        let lock = window_numbers::lock_in_room(visit.store(), visit.room_copy, &level);
        let attempt = file.read();
        if level.is_pocket_room() {
            visit.store().pocket.reveal();
        }
        let pocket = visit.store().pocket.read();
        (Self { visit, level, file, attempt, pocket }, lock)
    }

    pub(super) fn visit(&self) -> &Visit {
        &self.visit
    }

    pub(super) fn level(&self) -> &Arc<SaloLevel> {
        &self.level
    }

    pub(super) fn file(&self) -> &RoomFile {
        &self.file
    }

    pub(super) fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    pub(super) fn pocket(&self) -> Option<&PocketSlot> {
        self.pocket.as_ref()
    }

    /// Returns the room's slots and the pocket, as the rules see them.
    pub(super) fn slots(&self) -> Slots {
        let mut slots = self.attempt.snapshots();
        slots[POCKET] = self.pocket().and_then(|pocket| pocket.snapshot_in(&self.level));
        slots
    }

    /// Reads the pocket again, and returns whether it holds a different save.
    pub(super) fn refresh_pocket(&mut self) -> bool {
        let id_before = self.pocket().and_then(PocketSlot::save_id);
        self.pocket = self.visit.store().pocket.read();
        self.pocket().and_then(PocketSlot::save_id) != id_before
    }

    pub(super) fn is_won(&self) -> bool {
        self.visit.victory.is_some()
    }

    /// Whether any of the room's own slots holds a save.
    pub(super) fn has_any_save(&self) -> bool {
        self.attempt.slots.iter().any(Option::is_some)
    }

    /// Iterates over the window numbers that each have a side to themselves. A room with one side has none.
    pub(super) fn side_numbers(&self) -> impl Iterator<Item = WindowNumber> + use<> {
        let count = if self.level.has_several_sides() { self.level.sides.len() } else { 0 };
        WindowNumber::all().take(count)
    }

    /// Locks a number for another window, or returns `None` if the room has sides and all are taken.
    pub(super) fn lock_playable_number(&self) -> Option<WindowLock> {
        if self.level.has_several_sides() {
            window_numbers::lock_among(self.visit.store(), self.visit.room_copy, self.side_numbers())
        } else {
            Some(window_numbers::lock_lowest(self.visit.store(), self.visit.room_copy))
        }
    }

    /// Replaces the copy of the attempt with `current`, and reports what other processes have done to it.
    pub(super) fn sync_to(&mut self, current: Attempt, events: &mut Events) -> AttemptUpdate {
        let mut update = AttemptUpdate::SameSlots;
        if current.id == self.attempt.id {
            for slot in 0..current.slots.len() {
                if let Some(event) = slot_event(&self.attempt, &current, slot) {
                    events.push(event);
                    update = AttemptUpdate::ChangedSlots;
                }
            }
        } else {
            events.push(SaloEvent::Ended(current.previous_end));
            self.visit.reload_best();
            update = AttemptUpdate::NewAttempt;
        }
        self.attempt = current;
        update
    }

    /// Replaces the copy of the attempt with one that this process has just written, and so reports nothing.
    pub(super) fn set_written_attempt(&mut self, written: Attempt) {
        self.attempt = written;
    }

    /// Applies a command from a pane that affects no other window, without touching the file.
    pub(super) fn apply_local(
        &mut self,
        pane: &Pane,
        command: Command,
    ) -> std::result::Result<CommandOutcome, Refusal> {
        self.attempt.apply(&self.level, &pane.window, command)
    }

    /// Saves, loads, undoes a save or starts over, in the file. A save is written to the pane's journal first.
    pub(super) fn transact(&self, pane: &mut Pane, command: Command) -> Result<CommandTransaction> {
        self.file.transact(|attempt| {
            let outcome = attempt.apply(&self.level, &pane.window, command);
            pane.write_ahead(&outcome, &self.visit);
            outcome
        })
    }

    /// Does what [`Self::transact`] does, for a command that needs the pocket and so leaves the attempt alone.
    pub(super) fn transact_pocket(
        &mut self,
        pane: &mut Pane,
        command: Command,
    ) -> Result<std::result::Result<CommandOutcome, Refusal>> {
        let (pocket, outcome) = self.visit.store().pocket.transact(|pocket| {
            let outcome = pocket.apply(&self.level, &self.visit.entry.name(), &pane.window, command);
            pane.write_ahead(&outcome, &self.visit);
            outcome
        })?;
        self.pocket = pocket;
        Ok(outcome)
    }

    /// Opens the door, and records the win for this player and `partners`. It counts even if no file can be written.
    ///
    /// Returns the transaction, and the result of writing the win to the player's progress.
    pub(super) fn transact_win(
        &mut self,
        pane: &mut Pane,
        command: Command,
        partners: Vec<Player>,
    ) -> (CommandTransaction, Result<()>) {
        let mut write_result = Ok(());
        let transaction = self.file.transact_or_defer(|attempt| {
            let outcome = attempt.apply(&self.level, &pane.window, command);
            // Record the win and publish its score before the room's file is written, so that a crash in between
            // cannot end the attempt and lose the win.
            if let Ok(CommandOutcome::Won { score, helped, smuggled, .. }) = outcome {
                write_result = self.visit.record_win(WinStatus { score, helped, smuggled }, partners);
                pane.publish_status(&self.visit);
            }
            outcome
        });
        (transaction, write_result)
    }

    /// Records another terminal's win of this attempt for this player too.
    pub(super) fn record_shared_win(&mut self, win: WinStatus, winner: Player) -> Result<()> {
        self.visit.record_shared_win(win, winner)
    }

    /// Sets [`Visit::route`], the moves of a draft's win.
    pub(super) fn set_winning_route(&mut self, route: Option<String>) {
        self.visit.route = route;
    }

    /// Leaves the won attempt for the one that the file holds.
    pub(super) fn clear_win(&mut self) {
        self.visit.victory = None;
        self.attempt = self.file.read();
    }

    /// Calls [`Visit::finish_opening`].
    pub(super) fn finish_opening(&mut self) {
        self.visit.finish_opening();
    }

    /// Deletes every window that is parked in the room. Call this once their attempt has ended.
    pub(super) fn discard_parked_windows(&self) {
        self.visit.store().parked.discard_all(self.visit.room_copy);
    }
}

/// Works out what happened to a slot between two versions of one attempt. Returns `None` if it has the same save.
fn slot_event(before: &Attempt, after: &Attempt, slot: usize) -> Option<SaloEvent> {
    let old = &before.slots[slot];
    let new = &after.slots[slot];
    // A load only marks the save as touched, which is not worth reporting.
    let untouched = |save: &Option<SlotSave>| save.clone().map(|save| SlotSave { touched: false, ..save });
    if untouched(old) == untouched(new) {
        return None;
    }

    // Every save, and every undo of one, changes `last_saves`. If that is unchanged, the file was edited by hand.
    if before.last_saves == after.last_saves {
        return Some(SaloEvent::Edited { slot });
    }

    // Only an undo empties a slot, or brings back a save that has been touched.
    match new {
        Some(save) if !save.touched || old.is_none() => Some(SaloEvent::Saved { slot, by: save.number }),
        _ => Some(SaloEvent::SaveUndone { slot }),
    }
}
