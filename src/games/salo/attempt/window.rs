//! One window of an attempt: its position, the acts that led there, and its undo history.
//!
//! A [`PlayedWindow`] never looks at the slots. It applies the [`Change`]s that the attempt gives it, and each
//! change carries what the move found or left in a slot. So the same changes can rebuild a parked window, whatever
//! has happened to the slots since.

use std::rc::Rc;

use super::tally::Tally;
use super::{AttemptId, LastSave, PocketSaveRecord, SlotSave};
use crate::games::Score;
use crate::games::history::{self, History, Origin};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::{Move, MoveOutcome, POCKET, Slots, Snapshot, WindowState, step};
use crate::games::window::{WindowId, WindowNumber};

/// One step of a Salo window's history.
pub type Change = history::Change<MoveRecord, Move>;

/// A window in an attempt. The rules' [`WindowState`] is only a position, and this adds an identity and a history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedWindow {
    pub id: WindowId,
    pub attempt: AttemptId,
    pub number: WindowNumber,
    current: TalliedState,
    history: History<PastMove, Move>,
}

/// The part of a window that undo rewinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TalliedState {
    pub state: WindowState,
    /// The acts that led here and have been through a slot, whichever window made them.
    pub saved_acts: Tally,
    /// How many acts this window has made since it last saved or restarted.
    pub unsaved_acts: u32,
    /// The number under which the window last saved, and that save's serial number. A restart does not clear this.
    pub last_save: Option<(WindowNumber, u64)>,
}

/// An entry in a window's history.
#[derive(Clone, Debug, PartialEq, Eq)]
struct PastMove {
    before: TalliedState,
    record: MoveRecord,
    outcome: MoveOutcome,
}

/// A window without its history. This is what other processes know of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowSummary {
    pub id: WindowId,
    pub attempt: AttemptId,
    pub number: WindowNumber,
    /// Whether the window has a move to undo.
    pub has_moved: bool,
    pub tallied: TalliedState,
}

/// A move that has been made, with all that it takes to repeat it after the slots have changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveRecord {
    /// A move that uses no slot.
    Local(Move),
    Load(Rc<LoadRecord>),
    /// A save into one of the room's own slots.
    Save(Rc<SaveRecord>),
    PocketSave(Rc<PocketSaveRecord>),
}

/// What a load found in its slot.
#[derive(Debug, PartialEq, Eq)]
pub struct LoadRecord {
    pub slot: usize,
    pub snapshot: Snapshot,
    /// The window's tally after the load, which includes the slot's.
    pub tally: Tally,
}

/// What a save did to the attempt, and what it replaced.
#[derive(Debug, PartialEq, Eq)]
pub struct SaveRecord {
    pub slot: usize,
    /// The tally that both the window and the slot have after the save.
    pub tally: Tally,
    /// The window's number at the time.
    pub number: WindowNumber,
    /// See [`LastSave::serial`].
    pub serial: u64,
    /// What the slot held before, for undo to put back.
    pub earlier_save: Option<SlotSave>,
    /// The attempt's previous [`LastSave`] for `number`, for undo to put back.
    pub earlier_last_save: Option<LastSave>,
}

impl PlayedWindow {
    /// Creates a window at the start of the side that belongs to `number`.
    pub fn new(level: &SaloLevel, attempt: AttemptId, id: WindowId, number: WindowNumber) -> Self {
        let side = level.side_for_window(number.index()).unwrap_or(0);
        Self { id, attempt, number, current: TalliedState::new(level, side), history: History::default() }
    }

    /// Applies a change that the attempt has allowed, or that comes from the window's journal.
    ///
    /// Returns `None`, and does nothing, if the rules refuse the move or there is nothing to undo.
    pub fn apply(&mut self, level: &SaloLevel, change: Change) -> Option<()> {
        match change {
            Change::Played(record, origin) => {
                let (after, outcome) = self.current.after_move(level, &record)?;
                let before = std::mem::replace(&mut self.current, after);
                self.history.record(PastMove { before, record, outcome }, origin);
            }
            Change::Undone => {
                let undone = self.history.undo(|past| past.record.mv())?;
                self.current = undone.before;
            }
            Change::Redoable(mv) => self.history.add_redo(mv),
        }
        Some(())
    }

    /// Restarts the window, unless it is at the start already, and leaves nothing to redo.
    pub fn restart_without_redo(&mut self, level: &SaloLevel) {
        if !self.current.is_at_start(level) {
            self.apply(level, Change::Played(MoveRecord::Local(Move::Restart), Origin::New));
        }
        self.history.forget_redo();
    }

    /// Returns the shortest list of changes that turns a new window into this one.
    pub fn changes(&self) -> Vec<Change> {
        self.history.changes(|past| past.record.clone())
    }

    /// Returns whether the window has no side to play, because its number is higher than the number of sides.
    ///
    /// A room with only one side has no spare windows.
    pub fn is_spare(&self, level: &SaloLevel) -> bool {
        level.side_for_window(self.number.index()).is_none()
    }

    pub fn tallied(&self) -> &TalliedState {
        &self.current
    }

    pub fn state(&self) -> &WindowState {
        &self.current.state
    }

    pub fn summary(&self) -> WindowSummary {
        WindowSummary {
            id: self.id,
            attempt: self.attempt,
            number: self.number,
            has_moved: self.depth() > 0,
            tallied: self.current.clone(),
        }
    }

    /// Returns how many moves the window has made and not undone.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    /// Returns the move that undo would take back.
    pub fn last_move(&self) -> Option<&MoveRecord> {
        self.history.last().map(|past| &past.record)
    }

    /// Returns how the move that undo would take back counts toward the score.
    pub fn last_outcome(&self) -> Option<MoveOutcome> {
        self.history.last().map(|past| past.outcome)
    }

    /// Returns whether the window has anything to undo or to redo.
    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    /// Returns the move that redo would make.
    pub fn next_redo(&self) -> Option<Move> {
        self.history.next_redo().copied()
    }

    /// Returns whether a load of the pocket is behind the window's position, so that a win from it has no score.
    pub fn is_smuggling(&self) -> bool {
        self.current.saved_acts.has_pocket_load()
    }

    /// Returns what the window scores if its next act opens the door.
    pub(super) fn winning_score(&self, level: &SaloLevel) -> Score {
        let TalliedState { saved_acts, unsaved_acts, .. } = &self.current;
        let other_windows = saved_acts.windows().filter(|number| *number != self.number).count();
        let windows = level.scored_windows(other_windows + 1);
        let acts_before_door = saved_acts.acts().saturating_add(*unsaved_acts);
        Score { windows, acts: acts_before_door.saturating_add(1) }
    }
}

impl TalliedState {
    /// Creates the state at the start of `side`.
    pub fn new(level: &SaloLevel, side: u8) -> Self {
        Self {
            state: WindowState::new(level, side),
            saved_acts: Tally::default(),
            unsaved_acts: 0,
            last_save: None,
        }
    }

    /// Returns whether a restart would change nothing.
    pub(super) fn is_at_start(&self, level: &SaloLevel) -> bool {
        self.unsaved_acts == 0
            && self.saved_acts.acts() == 0
            && self.state == WindowState::new(level, self.state.side)
    }

    /// Returns the state after the recorded move and how it counts, or `None` if that move is impossible here.
    fn after_move(&self, level: &SaloLevel, record: &MoveRecord) -> Option<(Self, MoveOutcome)> {
        let mut next = self.clone();
        let outcome = match record {
            MoveRecord::Local(Move::Save(_) | Move::Load(_)) => return None,
            MoveRecord::Local(Move::Restart) => {
                next = Self { last_save: self.last_save, ..Self::new(level, self.state.side) };
                MoveOutcome::Free
            }
            MoveRecord::Local(mv) => {
                let outcome = step(level, &mut next.state, &mut Slots::default(), *mv)?;
                if outcome.is_act() {
                    next.unsaved_acts = next.unsaved_acts.saturating_add(1);
                }
                outcome
            }
            MoveRecord::Load(load) => {
                next.state = self.state.after_load(level, &load.snapshot)?;
                next.saved_acts = load.tally.clone();
                next.unsaved_acts = next.unsaved_acts.saturating_add(1);
                MoveOutcome::Act
            }
            MoveRecord::Save(save) => {
                next.saved_acts = save.tally.clone();
                next.unsaved_acts = 0;
                next.last_save = Some((save.number, save.serial));
                MoveOutcome::Act
            }
            MoveRecord::PocketSave(_) => {
                next.unsaved_acts = next.unsaved_acts.saturating_add(1);
                MoveOutcome::Act
            }
        };
        Some((next, outcome))
    }
}

impl MoveRecord {
    /// Returns the move that was made.
    pub fn mv(&self) -> Move {
        match self {
            Self::Local(mv) => *mv,
            Self::Load(load) => Move::Load(load.slot),
            Self::Save(save) => Move::Save(save.slot),
            Self::PocketSave(_) => Move::Save(POCKET),
        }
    }
}
