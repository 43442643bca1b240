//! One window of an attempt: where it is, the acts behind it, and its history.

use std::rc::Rc;

use super::tally::Tally;
use super::{AttemptId, LastSave, Save};
use crate::games::Score;
use crate::games::history::{self, History, Origin};
use crate::games::salo::level::Level;
use crate::games::salo::rules::{Move, Slots, Snapshot, Window, step};
use crate::games::window::{WindowId, WindowNumber};

pub type Change = history::Change<MoveRecord, Move>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedWindow {
    pub id: WindowId,
    pub attempt: AttemptId,
    pub number: WindowNumber,
    current: WindowState,
    history: History<(WindowState, MoveRecord), Move>,
}

/// All that undo rewinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowState {
    pub position: Window,
    /// The acts behind it that have been in a slot.
    pub saved: Tally,
    /// Its own acts since it last saved or restarted.
    pub unsaved: u32,
    /// The number under which it last saved, and that save's serial number. A restart keeps this.
    pub last_save: Option<(WindowNumber, u64)>,
}

/// What other windows know of a window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub id: WindowId,
    pub attempt: AttemptId,
    pub number: WindowNumber,
    pub has_moved: bool,
    pub now: WindowState,
}

/// A move that has happened, with all that it takes to make it again when the slots have moved on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveRecord {
    /// One that needs no slot.
    Local(Move),
    Load(Rc<LoadRecord>),
    Save(Rc<SaveRecord>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct LoadRecord {
    pub slot: usize,
    pub snapshot: Snapshot,
    /// The window's, once merged with the slot's.
    pub tally: Tally,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SaveRecord {
    pub slot: usize,
    /// The window's and the slot's, with this save in it.
    pub tally: Tally,
    pub number: WindowNumber,
    pub serial: u64,
    /// These two are what undoing it puts back.
    pub earlier_save: Option<Save>,
    pub earlier_last_save: Option<LastSave>,
}

impl MoveRecord {
    pub fn mv(&self) -> Move {
        match self {
            Self::Local(mv) => *mv,
            Self::Load(load) => Move::Load(load.slot),
            Self::Save(save) => Move::Save(save.slot),
        }
    }
}

impl WindowState {
    pub fn new(level: &Level, side: u8) -> Self {
        Self { position: Window::new(level, side), saved: Tally::default(), unsaved: 0, last_save: None }
    }

    /// Whether a restart would change nothing.
    pub fn is_new(&self, level: &Level) -> bool {
        self.unsaved == 0 && self.saved.acts() == 0 && self.position == Window::new(level, self.position.side)
    }

    /// `None` if the move cannot happen here.
    fn after(&self, level: &Level, made: &MoveRecord) -> Option<Self> {
        let mut next = self.clone();
        match made {
            MoveRecord::Local(Move::Save(_) | Move::Load(_)) => return None,
            MoveRecord::Local(Move::Restart) => {
                next = Self { last_save: self.last_save, ..Self::new(level, self.position.side) }
            }
            MoveRecord::Local(mv) => {
                let effect = step(level, &mut next.position, &mut Slots::default(), *mv)?;
                next.unsaved = next.unsaved.saturating_add(effect.is_act().into());
            }
            MoveRecord::Load(load) => {
                next.position = self.position.after_load(level, &load.snapshot)?;
                next.unsaved = next.unsaved.saturating_add(1);
                next.saved = load.tally.clone();
            }
            MoveRecord::Save(save) => {
                next.saved = save.tally.clone();
                next.unsaved = 0;
                next.last_save = Some((save.number, save.serial));
            }
        }
        Some(next)
    }
}

impl PlayedWindow {
    pub fn new(level: &Level, attempt: AttemptId, id: WindowId, number: WindowNumber) -> Self {
        let side = level.side_for_window(number.index()).unwrap_or(0);
        Self { id, attempt, number, current: WindowState::new(level, side), history: History::default() }
    }

    /// Takes on a change that the attempt has allowed. It fails only for one that was not this window's.
    pub fn apply(&mut self, level: &Level, change: Change) -> Option<()> {
        match change {
            Change::Played(made, origin) => {
                let next = self.current.after(level, &made)?;
                self.history.record((std::mem::replace(&mut self.current, next), made), origin);
            }
            Change::Undone => (self.current, _) = self.history.undo(|(_, made)| made.mv())?,
            Change::Redoable(mv) => self.history.add_redo(mv),
        }
        Some(())
    }

    /// Restarts if that changes anything, and leaves nothing to redo.
    pub fn restart_without_redo(&mut self, level: &Level) {
        if !self.current.is_new(level) {
            self.apply(level, Change::Played(MoveRecord::Local(Move::Restart), Origin::New));
        }
        self.history.forget_redo();
    }

    /// The fewest changes that make this window from a new one.
    pub fn changes(&self) -> Vec<Change> {
        self.history.changes(|(_, made)| made.clone())
    }

    /// Whether every side has a window with a lower number, so that this one cannot play.
    pub fn is_spare(&self, level: &Level) -> bool {
        level.side_for_window(self.number.index()).is_none()
    }

    pub fn now(&self) -> &WindowState {
        &self.current
    }

    pub fn position(&self) -> &Window {
        &self.current.position
    }

    pub fn summary(&self) -> Summary {
        Summary {
            id: self.id,
            attempt: self.attempt,
            number: self.number,
            has_moved: self.depth() > 0,
            now: self.current.clone(),
        }
    }

    /// How many moves it has made and not undone.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    pub fn last_move(&self) -> Option<&MoveRecord> {
        self.history.last().map(|(_, made)| made)
    }

    /// Whether it has anything to undo or to redo.
    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn next_redo(&self) -> Option<Move> {
        self.history.next_redo().copied()
    }

    /// What it scores if its next act opens the door.
    pub(super) fn winning_score(&self, level: &Level) -> Score {
        let mut numbers: Vec<WindowNumber> = self
            .current
            .saved
            .spans()
            .map(|span| span.number)
            .filter(|number| *number != self.number)
            .collect();
        // The spans are in order of number.
        numbers.dedup();
        numbers.push(self.number);
        let acts = self.current.saved.acts().saturating_add(self.current.unsaved).saturating_add(1);
        Score { windows: level.scored_windows(numbers.len()), acts }
    }
}
