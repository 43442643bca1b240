//! An attempt at a room, as a state machine: slots, counts, who may undo, help, wins and starts over.
//!
//! [`Attempt`] is the part that all of a room's windows share. [`Attempt::apply`] changes it, and returns the
//! [`Change`] that the window then applies. So a command that cannot be written leaves the window as it was, and a
//! window's changes are all that needs storing to park it.

mod tally;
#[cfg(test)]
mod tests;
mod window;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use tally::{Span, Tally};
pub use window::{Change, LoadRecord, MoveRecord, PlayedWindow, SaveRecord, Summary, WindowState};

use super::level::{Color, Level, MAX_SLOTS};
use super::rules::{Move, MoveOutcome, Slots, Snapshot, step};
use crate::games::Score;
use crate::games::history::Origin;
use crate::games::rng::Rng;
use crate::games::window::{WindowId, WindowNumber};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub id: AttemptId,
    /// What ended the attempt before this one.
    pub previous_ending: Option<Ending>,
    /// A hint or the solution has been seen since the last win.
    pub helped: bool,
    pub slots: [Option<Save>; MAX_SLOTS],
    pub last_saves: BTreeMap<WindowNumber, LastSave>,
    /// The serial number of the newest save. Undo does not lower it, so no two saves share one.
    pub saves_made: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttemptId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(WindowNumber),
    StartedOver(WindowNumber),
    /// Its slots were lost. Going on with them empty would give a blue save a free trip to the start.
    Damaged,
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub snapshot: Snapshot,
    pub tally: Tally,
    pub writer: WindowId,
    pub number: WindowNumber,
    /// Another window has loaded this or written over it, so its writer can no longer undo it.
    pub touched: bool,
}

/// The latest save under a window number, in whichever slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastSave {
    pub writer: WindowId,
    pub serial: u64,
    /// How many acts the number has saved in all.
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
pub enum Outcome {
    /// The window must apply this.
    Changed(Change),
    /// The attempt is now the next one, as it is after `StartedOver`.
    Won {
        door: Change,
        score: Score,
        helped: bool,
    },
    StartedOver,
}

/// Why nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The window is not in this attempt.
    Ended,
    EverySideTaken,
    Impossible(Move),
    /// A restart would change nothing, so it is not one more thing to undo.
    AlreadyAtStart,
    NothingToUndo,
    NothingToRedo,
    SaveIsTouched {
        slot: usize,
    },
}

/// What becomes of a parked window when its number is taken again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    AsParked,
    /// It was killed in the middle of a save, or of undoing one. The slot does not have that save, so it is undone.
    WithoutLastSave,
    /// Its attempt has ended.
    Ended,
    /// It has lost a save that the attempt has, or the other way round. Playing on would make two windows of one.
    OutOfStep,
}

impl Attempt {
    /// What takes the place of an attempt that can no longer be read.
    pub fn after_damage(id: AttemptId) -> Self {
        Self { id, previous_ending: Some(Ending::Damaged), ..Self::default() }
    }

    /// After a refusal, the attempt is as it was.
    pub fn apply(
        &mut self,
        level: &Level,
        window: &PlayedWindow,
        command: Command,
    ) -> Result<Outcome, Refusal> {
        match command {
            Command::StartOver | Command::Move(_) if window.is_spare(level) => Err(Refusal::EverySideTaken),
            Command::StartOver => {
                // Starting over does not make the player forget a solution.
                *self = Self { helped: self.helped, ..self.next(window, Ending::StartedOver(window.number)) };
                Ok(Outcome::StartedOver)
            }
            _ if !self.includes(&window.summary()) => Err(Refusal::Ended),
            Command::Move(mv) => self.make(level, window, mv, Origin::New),
            Command::Redo => {
                let mv = window.next_redo().ok_or(Refusal::NothingToRedo)?;
                self.make(level, window, mv, Origin::Redo)
            }
            Command::Undo => self.undo(window),
        }
    }

    fn make(
        &mut self,
        level: &Level,
        window: &PlayedWindow,
        mv: Move,
        origin: Origin,
    ) -> Result<Outcome, Refusal> {
        if mv == Move::Restart && window.now().is_new(level) {
            return Err(Refusal::AlreadyAtStart);
        }
        let impossible = Refusal::Impossible(mv);
        let mut snapshots = self.snapshots();
        let effect = step(level, &mut window.position().clone(), &mut snapshots, mv).ok_or(impossible)?;
        let made = match mv {
            Move::Save(slot) => self.save(window, slot, snapshots[slot].ok_or(impossible)?),
            Move::Load(slot) => self.load(window, slot).ok_or(impossible)?,
            _ => MoveRecord::Local(mv),
        };
        let change = Change::Played(made, origin);
        if effect == MoveOutcome::Won {
            let helped = self.helped;
            *self = self.next(window, Ending::Won(window.number));
            return Ok(Outcome::Won { door: change, score: window.winning_score(level), helped });
        }
        Ok(Outcome::Changed(change))
    }

    fn save(&mut self, window: &PlayedWindow, slot: usize, snapshot: Snapshot) -> MoveRecord {
        let (now, number, writer) = (window.now(), window.number, window.id);
        let mut earlier_save = self.slots[slot].take();
        let start = self.last_saves.get(&number).map_or(0, |last| last.acts);
        let acts = start.saturating_add(now.unsaved).saturating_add(1);
        let mut spans = vec![Span { number, start, end: acts }];
        if let Some(earlier) = &mut earlier_save {
            earlier.touched |= earlier.writer != writer;
            // A blue save keeps the slot's cell, and so the acts that went into it.
            if now.position.color == Color::Blue {
                spans.extend(earlier.tally.spans());
            }
        }
        let tally = now.saved.with(spans.into_iter());
        self.slots[slot] = Some(Save { snapshot, tally: tally.clone(), writer, number, touched: false });
        let serial = self.saves_made.wrapping_add(1);
        self.saves_made = serial;
        let earlier_last_save = self.last_saves.insert(number, LastSave { writer, serial, acts });
        MoveRecord::Save(Rc::new(SaveRecord { slot, tally, number, serial, earlier_save, earlier_last_save }))
    }

    fn load(&mut self, window: &PlayedWindow, slot: usize) -> Option<MoveRecord> {
        let save = self.slots[slot].as_mut()?;
        save.touched |= save.writer != window.id;
        let tally = window.now().saved.with(save.tally.spans());
        Some(MoveRecord::Load(Rc::new(LoadRecord { slot, snapshot: save.snapshot, tally })))
    }

    fn undo(&mut self, window: &PlayedWindow) -> Result<Outcome, Refusal> {
        if let MoveRecord::Save(made) = window.last_move().ok_or(Refusal::NothingToUndo)? {
            let slot = &mut self.slots[made.slot];
            let is_untouched = slot.as_ref().is_some_and(|save| save.writer == window.id && !save.touched);
            // A window that has had to give up its number cannot take back what it counted under that number.
            if !is_untouched || made.number != window.number {
                return Err(Refusal::SaveIsTouched { slot: made.slot });
            }
            slot.clone_from(&made.earlier_save);
            match made.earlier_last_save {
                Some(last) => self.last_saves.insert(made.number, last),
                None => self.last_saves.remove(&made.number),
            };
        }
        Ok(Outcome::Changed(Change::Undone))
    }

    /// The attempt that follows this one. Window ids are random, so its id is new too.
    fn next(&self, window: &PlayedWindow, ending: Ending) -> Self {
        let id = AttemptId(Rng::stream(self.id.0, window.id.0).next_u64());
        Self { id, previous_ending: Some(ending), ..Self::default() }
    }

    /// Whether the window is in this attempt, and agrees with it on what its last save was.
    pub fn includes(&self, window: &Summary) -> bool {
        let shared = self.last_saves.get(&window.number).filter(|last| last.writer == window.id);
        let own = window.now.last_save.filter(|(number, _)| *number == window.number);
        window.attempt == self.id && shared.map(|last| last.serial) == own.map(|(_, serial)| serial)
    }

    pub fn resumption(&self, parked: &PlayedWindow) -> Resumption {
        let last_save = self.last_saves.get(&parked.number).copied();
        match parked.last_move() {
            _ if parked.attempt != self.id => Resumption::Ended,
            _ if self.includes(&parked.summary()) => Resumption::AsParked,
            Some(MoveRecord::Save(made)) if made.earlier_last_save == last_save => {
                Resumption::WithoutLastSave
            }
            _ => Resumption::OutOfStep,
        }
    }

    pub fn snapshots(&self) -> Slots {
        self.slots.each_ref().map(|slot| slot.as_ref().map(|save| save.snapshot))
    }

    /// Every act that is behind a slot or one of `windows`, and so could still count in a win.
    pub fn total_acts<'a>(&self, windows: impl Iterator<Item = &'a Summary>) -> u32 {
        let mut spans: Vec<Span> = self.slots.iter().flatten().flat_map(|save| save.tally.spans()).collect();
        let mut unsaved = 0_u32;
        for window in windows.filter(|window| self.includes(window)) {
            spans.extend(window.now.saved.spans());
            unsaved = unsaved.saturating_add(window.now.unsaved);
        }
        Tally::from_iter(spans).acts().saturating_add(unsaved)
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

    /// Whether the command reads or changes what windows share. If not, it can be applied to an old copy of the attempt.
    pub fn is_shared(self, level: &Level, window: &PlayedWindow) -> bool {
        match (self, self.mv(window)) {
            (Self::StartOver, _) | (_, Some(Move::Save(_))) => true,
            (Self::Undo, _) | (_, None) => false,
            (_, Some(Move::Load(_))) => true,
            (_, Some(mv)) => {
                step(level, &mut window.position().clone(), &mut Slots::default(), mv)
                    == Some(MoveOutcome::Won)
            }
        }
    }
}
