//! An *attempt* is one try at a room by all of its windows together. It lasts until a window opens the door or
//! starts over. Then the slots are emptied, every window is reset, and the next attempt begins.
//!
//! [`Attempt`] is the part that the windows share, and [`PlayedWindow`] is the part that each has to itself. A
//! [`Command`] takes two steps: [`Attempt::apply`] changes the shared part and returns a [`Change`], which the
//! window then applies. So if the attempt cannot be written to its file, the window is left as it was. And a
//! window's changes are all that must be stored to park it.
//!
//! # Counting acts across windows
//!
//! A win scores every act that led to it, in whichever window. Acts travel with saves and loads, and one act can
//! reach the winner by several paths, so adding up totals would count it twice. Instead, acts are numbered as they are
//! saved, with a separate counter for each window number.
//!
//! A [`Tally`] is a *set* of those acts, written as ranges:
//!
//! | Window | Moves | Its tally afterwards | Its unsaved acts |
//! | --- | --- | --- | --- |
//! | 1 | pulls a lever, saves | 1: `0..2` | 0 |
//! | 2 | loads, pulls a lever | 1: `0..2` | 2 |
//! | 2 | saves | 1: `0..2`, 2: `0..3` | 0 |
//! | 1 | loads | 1: `0..2`, 2: `0..3` | 1 |
//!
//! A save copies the window's tally into the slot, and a load merges the slot's into the window's. In the last row,
//! window 1 gets its own first two acts back, and they still count once. If it then opens the door, it scores
//! 5 + 1 + 1 = 7 acts, in 2 windows.
//!
//! # Undo and redo
//!
//! Undoing a save puts back what the slot held before. But undo stops at a save that another window has loaded or
//! overwritten, even if that window has since undone its own move. Otherwise a window could pass on a save and
//! then take it back, doing the work of two windows. Redo plays the move again, against the slot's current contents.
//!
//! # Files
//!
//! `window.rs` has [`PlayedWindow`] and its history, `tally.rs` has [`Tally`], and `pocket_slot.rs` has the one slot
//! that belongs to no attempt. Nothing here reads or locks a file. That is the job of `store`.

mod pocket_slot;
mod tally;
#[cfg(test)]
mod tests;
mod window;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use pocket_slot::{PocketSave, PocketSaveRecord, PocketSlot};
pub use tally::{Span, Tally};
pub use window::{Change, LoadRecord, MoveRecord, PlayedWindow, SaveRecord, TalliedState, WindowSummary};

use super::level::{Color, MAX_SLOTS, SaloLevel};
use super::rules::{Move, MoveOutcome, POCKET, Slots, Snapshot, step};
use crate::games::Score;
use crate::games::history::Origin;
use crate::games::rng::Rng;
use crate::games::window::{WindowId, WindowNumber};

/// All that the windows of a room share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub id: AttemptId,
    /// What ended the attempt before this one, or `None` if this is the first.
    pub previous_end: Option<AttemptEnd>,
    /// Whether a hint or the solution has been seen since the last win.
    pub helped: bool,
    pub slots: [Option<SlotSave>; MAX_SLOTS],
    /// The latest save under each window number that has saved.
    pub last_saves: BTreeMap<WindowNumber, LastSave>,
    /// The serial number of the newest save. Undo does not lower it, so no two saves share one.
    pub saves_made: u64,
}

/// Identifies one attempt at a room. A window whose id differs from the room's belongs to an attempt that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttemptId(pub u64);

/// How an attempt ended, and which window ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptEnd {
    Won(WindowNumber),
    StartedOver(WindowNumber),
    /// The room's file was damaged, and the slots were lost. The attempt cannot continue with empty slots,
    /// because a blue save and a load would then move a player to the start, which the lost saves may not allow.
    Damaged,
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotSave {
    pub snapshot: Snapshot,
    /// The acts that led to this save, including the save itself.
    pub tally: Tally,
    /// The window that made the save.
    pub writer: WindowId,
    /// The writer's window number at the time of the save.
    pub number: WindowNumber,
    /// Whether another window has loaded or overwritten this save. If so, the writer cannot undo it.
    pub touched: bool,
}

/// The latest save under a window number, in whichever slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastSave {
    pub writer: WindowId,
    /// The save's place among all the saves of the attempt, counted from 1.
    pub serial: u64,
    /// How many acts have been saved under this number in all. The number's next [`Span`] starts here.
    pub acts: u32,
}

/// What one window asks of the attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Move),
    Undo,
    Redo,
    StartOver,
}

/// What a command has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandOutcome {
    /// The attempt goes on, and the window must apply this change.
    Changed(Change),
    /// The window opened the door, and the [`Attempt`] has been replaced by the next one.
    Won {
        /// The use of the door, for the window to apply.
        door: Change,
        score: Score,
        /// Whether there was help in the attempt that was won.
        helped: bool,
        /// Whether a load of the pocket is behind the win, so that `score` must not be recorded.
        smuggled: bool,
    },
    /// The [`Attempt`] has been replaced by the next one.
    StartedOver,
}

/// Why a command has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The window is not part of this attempt. See [`Attempt::includes`].
    Ended,
    /// The window has no side to play. See [`PlayedWindow::is_spare`].
    EverySideTaken,
    /// The rules do not allow the move.
    Impossible(Move),
    /// A restart would change nothing, so it is not added to the history.
    AlreadyAtStart,
    NothingToUndo,
    NothingToRedo,
    /// The move to undo is a save that another window has loaded or overwritten.
    SaveIsTouched {
        slot: usize,
    },
}

/// Whether a parked window can go on in the attempt, when a process locks its number again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    /// The window goes on exactly as it was left.
    AsParked,
    /// The window goes on once its last save is undone. Its process was killed while making or undoing that save,
    /// so the window's journal has the save and the slot does not.
    WithoutLastSave,
    /// The window's attempt has ended.
    Ended,
    /// The window lacks a save that the attempt has, or the other way round. It cannot go on, since it could then
    /// do the work of two windows and score as one.
    OutOfStep,
}

impl Attempt {
    /// Creates the attempt that replaces one whose file is damaged.
    pub fn after_damage(id: AttemptId) -> Self {
        Self { id, previous_end: Some(AttemptEnd::Damaged), ..Self::default() }
    }

    /// Applies a command from `window` to the shared state. After a refusal, the attempt is unchanged.
    ///
    /// A command that [needs the pocket](Command::needs_pocket) is for [`PocketSlot::apply`], and is refused here.
    pub fn apply(
        &mut self,
        level: &SaloLevel,
        window: &PlayedWindow,
        command: Command,
    ) -> Result<CommandOutcome, Refusal> {
        match command {
            Command::StartOver | Command::Move(_) if window.is_spare(level) => Err(Refusal::EverySideTaken),
            Command::StartOver => {
                let next = self.next_attempt(window, AttemptEnd::StartedOver(window.number));
                // `helped` carries over, because the player still knows any hint or solution that they have seen.
                *self = Self { helped: self.helped, ..next };
                Ok(CommandOutcome::StartedOver)
            }
            _ if !self.includes(&window.summary()) => Err(Refusal::Ended),
            _ if command.needs_pocket(window) => Err(Refusal::Impossible(Move::Load(POCKET))),
            Command::Move(mv) => self.play_move(level, window, mv, Origin::New),
            Command::Redo => {
                let mv = window.next_redo().ok_or(Refusal::NothingToRedo)?;
                self.play_move(level, window, mv, Origin::Redo)
            }
            Command::Undo => self.undo(window),
        }
    }

    fn play_move(
        &mut self,
        level: &SaloLevel,
        window: &PlayedWindow,
        mv: Move,
        origin: Origin,
    ) -> Result<CommandOutcome, Refusal> {
        if mv == Move::Restart && window.tallied().is_at_start(level) {
            return Err(Refusal::AlreadyAtStart);
        }

        // Try the move on copies. The real window moves later, when it applies the change.
        let impossible = Refusal::Impossible(mv);
        let mut state = *window.state();
        let mut snapshots = self.snapshots();
        let outcome = step(level, &mut state, &mut snapshots, mv).ok_or(impossible)?;

        let record = match mv {
            Move::Save(slot) => self.save(window, slot, snapshots[slot].ok_or(impossible)?),
            Move::Load(slot) => self.load(window, slot).ok_or(impossible)?,
            _ => MoveRecord::Local(mv),
        };
        let change = Change::Played(record, origin);
        if outcome == MoveOutcome::Won {
            let helped = self.helped;
            let smuggled = window.is_smuggling();
            *self = self.next_attempt(window, AttemptEnd::Won(window.number));
            // Help counts against the next score, and a smuggled win has none.
            self.helped = helped && smuggled;
            return Ok(CommandOutcome::Won {
                door: change,
                score: window.winning_score(level),
                helped,
                smuggled,
            });
        }
        Ok(CommandOutcome::Changed(change))
    }

    /// Puts `snapshot` into a slot, along with the acts that led to it.
    fn save(&mut self, window: &PlayedWindow, slot: usize, snapshot: Snapshot) -> MoveRecord {
        let tallied = window.tallied();
        let number = window.number;
        let writer = window.id;

        // Number the window's unsaved acts, and the save itself, from where its last save left off.
        let start = self.last_saves.get(&number).map_or(0, |last| last.acts);
        let end = start.saturating_add(tallied.unsaved_acts).saturating_add(1);
        let mut spans = vec![Span { number, start, end }];

        let mut earlier_save = self.slots[slot].take();
        if let Some(earlier) = &mut earlier_save {
            // Overwriting another window's save touches it. It stays touched even if an undo restores it.
            earlier.touched |= earlier.writer != writer;
            // A blue save keeps the slot's cell, and so depends on the acts that led there.
            if window.state().color == Color::Blue {
                spans.extend(earlier.tally.spans());
            }
        }
        let tally = tallied.saved_acts.union(spans);
        self.slots[slot] = Some(SlotSave { snapshot, tally: tally.clone(), writer, number, touched: false });

        let serial = self.saves_made.wrapping_add(1);
        self.saves_made = serial;
        let earlier_last_save = self.last_saves.insert(number, LastSave { writer, serial, acts: end });
        MoveRecord::Save(Rc::new(SaveRecord { slot, tally, number, serial, earlier_save, earlier_last_save }))
    }

    /// Reads a slot for `window`, and marks another window's save as touched. Returns `None` if the slot is empty.
    fn load(&mut self, window: &PlayedWindow, slot: usize) -> Option<MoveRecord> {
        let save = self.slots[slot].as_mut()?;
        save.touched |= save.writer != window.id;
        let tally = window.tallied().saved_acts.union(save.tally.spans());
        Some(MoveRecord::Load(Rc::new(LoadRecord { slot, snapshot: save.snapshot, tally })))
    }

    /// Allows or refuses an undo. Only undoing a save changes the attempt.
    fn undo(&mut self, window: &PlayedWindow) -> Result<CommandOutcome, Refusal> {
        let last_move = window.last_move().ok_or(Refusal::NothingToUndo)?;
        if let MoveRecord::Save(record) = last_move {
            self.undo_save(window, record)?;
        }
        Ok(CommandOutcome::Changed(Change::Undone))
    }

    fn undo_save(&mut self, window: &PlayedWindow, record: &SaveRecord) -> Result<(), Refusal> {
        let slot = &mut self.slots[record.slot];
        let is_untouched = slot.as_ref().is_some_and(|save| save.writer == window.id && !save.touched);
        // Also refuse if the window has been renumbered since the save, because another window may have the old number.
        if !is_untouched || record.number != window.number {
            return Err(Refusal::SaveIsTouched { slot: record.slot });
        }

        slot.clone_from(&record.earlier_save);
        match record.earlier_last_save {
            Some(last) => self.last_saves.insert(record.number, last),
            None => self.last_saves.remove(&record.number),
        };
        Ok(())
    }

    /// Returns the attempt that follows this one. The new id is a hash of the old id and the window's random id.
    fn next_attempt(&self, window: &PlayedWindow, end: AttemptEnd) -> Self {
        let id = AttemptId(Rng::stream(self.id.0, window.id.0).next_u64());
        Self { id, previous_end: Some(end), ..Self::default() }
    }

    /// Returns whether `window` belongs to this attempt, and agrees with it on what the window's last save was.
    pub fn includes(&self, window: &WindowSummary) -> bool {
        let serial_in_attempt = match self.last_saves.get(&window.number) {
            Some(last) if last.writer == window.id => Some(last.serial),
            _ => None,
        };
        let serial_in_window = match window.tallied.last_save {
            Some((number, serial)) if number == window.number => Some(serial),
            _ => None,
        };
        window.attempt == self.id && serial_in_attempt == serial_in_window
    }

    /// Decides whether a parked window can go on in this attempt.
    pub fn resumption(&self, parked: &PlayedWindow) -> Resumption {
        if parked.attempt != self.id {
            return Resumption::Ended;
        }
        if self.includes(&parked.summary()) {
            return Resumption::AsParked;
        }

        let last_save = self.last_saves.get(&parked.number).copied();
        match parked.last_move() {
            Some(MoveRecord::Save(save)) if save.earlier_last_save == last_save => {
                Resumption::WithoutLastSave
            }
            _ => Resumption::OutOfStep,
        }
    }

    /// Returns the room's own slots as the rules see them, without the bookkeeping, and an empty pocket.
    pub fn snapshots(&self) -> Slots {
        std::array::from_fn(|slot| Some(self.slots.get(slot)?.as_ref()?.snapshot))
    }

    /// Counts the acts that could still be part of a win: those that led to a slot or to one of `windows`.
    pub fn total_acts<'a>(&self, windows: impl Iterator<Item = &'a WindowSummary>) -> u32 {
        let mut spans: Vec<Span> = self.slots.iter().flatten().flat_map(|save| save.tally.spans()).collect();
        let mut unsaved = 0_u32;
        for window in windows.filter(|window| self.includes(window)) {
            spans.extend(window.tallied.saved_acts.spans());
            unsaved = unsaved.saturating_add(window.tallied.unsaved_acts);
        }
        let saved: Tally = spans.into_iter().collect();
        saved.acts().saturating_add(unsaved)
    }
}

impl Command {
    /// Returns the move that the command would make or take back in `window`.
    pub fn mv(self, window: &PlayedWindow) -> Option<Move> {
        match self {
            Self::Move(mv) => Some(mv),
            Self::Redo => window.next_redo(),
            Self::Undo => window.last_move().map(MoveRecord::mv),
            Self::StartOver => None,
        }
    }

    /// Returns whether the command reads or changes the pocket.
    pub fn needs_pocket(self, window: &PlayedWindow) -> bool {
        match self.mv(window) {
            Some(Move::Save(POCKET)) => true,
            Some(Move::Load(POCKET)) => self != Self::Undo,
            _ => false,
        }
    }

    /// Returns whether the command reads or changes what windows share, and so needs the room's lock or the pocket's.
    ///
    /// Any other command can be applied to an out-of-date copy of the attempt.
    pub fn is_shared(self, level: &SaloLevel, window: &PlayedWindow) -> bool {
        let Some(mv) = self.mv(window) else { return self == Self::StartOver };
        match mv {
            Move::Save(_) => true,
            _ if self == Self::Undo => false,
            Move::Load(_) => true,
            _ => {
                let mut state = *window.state();
                step(level, &mut state, &mut Slots::default(), mv) == Some(MoveOutcome::Won)
            }
        }
    }
}
