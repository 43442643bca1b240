//! The pocket in play. It follows the rules of any slot, but belongs to no attempt: a win or a start over leaves it be,
//! and a window in another room is just another window.
//!
//! No acts travel with it. Instead a load marks the window's [`Tally`](super::Tally), and the mark then goes wherever
//! that window's acts do.

use std::rc::Rc;

use super::{Change, Command, CommandOutcome, LoadRecord, MoveRecord, PlayedWindow, Refusal};
use crate::games::history::Origin;
use crate::games::rng::Rng;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::pocket::Pocket;
use crate::games::salo::rules::{Move, POCKET, Slots, Snapshot, step};
use crate::games::window::WindowId;

/// The player's pocket, which every window of theirs shares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PocketSlot {
    pub save: Option<PocketSave>,
}

/// What the pocket holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PocketSave {
    pub contents: Pocket,
    /// The name of the room in which the save was made, to show to the player.
    pub room: String,
    /// Tells this save from the others that the pocket has held.
    pub id: u64,
    pub writer: WindowId,
    /// Whether another window has loaded or overwritten this save. If so, the writer cannot undo it.
    pub touched: bool,
}

/// What a save did to the pocket.
#[derive(Debug, PartialEq, Eq)]
pub struct PocketSaveRecord {
    /// See [`PocketSave::id`].
    pub id: u64,
    /// What the pocket held before, for undo to put back.
    pub earlier_save: Option<PocketSave>,
}

impl PocketSlot {
    /// Returns the pocket as a slot of `level`, or `None` if it is empty.
    pub fn snapshot_in(&self, level: &SaloLevel) -> Option<Snapshot> {
        self.save.as_ref().map(|save| save.contents.to_snapshot(level))
    }

    /// Returns the id of the save in the pocket, if there is one.
    pub fn save_id(&self) -> Option<u64> {
        self.save.as_ref().map(|save| save.id)
    }

    /// Applies a command for which [`Command::needs_pocket`] holds. After a refusal, the pocket is unchanged.
    ///
    /// `room` is the name of the room that `window` is in.
    pub fn apply(
        &mut self,
        level: &SaloLevel,
        room: &str,
        window: &PlayedWindow,
        command: Command,
    ) -> Result<CommandOutcome, Refusal> {
        if window.is_spare(level) {
            return Err(Refusal::EverySideTaken);
        }
        if command == Command::Undo {
            self.undo_save(window)?;
            return Ok(CommandOutcome::Changed(Change::Undone));
        }

        let mv = command.mv(window).ok_or(Refusal::NothingToRedo)?;
        let impossible = Refusal::Impossible(mv);
        let mut slots = Slots::default();
        slots[POCKET] = self.snapshot_in(level);
        step(level, &mut window.state().clone(), &mut slots, mv).ok_or(impossible)?;
        let snapshot = slots[POCKET].ok_or(impossible)?;

        // A load or an overwrite touches another window's save. It stays touched even if an undo restores it.
        if let Some(save) = &mut self.save {
            save.touched |= save.writer != window.id;
        }
        let record = if mv == Move::Save(POCKET) {
            self.save(Pocket::from_snapshot(level, &snapshot), room, window.id)
        } else {
            let tally = window.tallied().saved_acts.with_pocket_load();
            MoveRecord::Load(Rc::new(LoadRecord { slot: POCKET, snapshot, tally }))
        };
        let origin = if command == Command::Redo { Origin::Redo } else { Origin::New };
        Ok(CommandOutcome::Changed(Change::Played(record, origin)))
    }

    fn save(&mut self, contents: Pocket, room: &str, writer: WindowId) -> MoveRecord {
        let id = Rng::stream(self.save_id().unwrap_or(0), writer.0).next_u64();
        let save = PocketSave { contents, room: room.to_owned(), id, writer, touched: false };
        MoveRecord::PocketSave(Rc::new(PocketSaveRecord { id, earlier_save: self.save.replace(save) }))
    }

    fn undo_save(&mut self, window: &PlayedWindow) -> Result<(), Refusal> {
        let Some(MoveRecord::PocketSave(record)) = window.last_move() else {
            return Err(Refusal::NothingToUndo);
        };
        if self.save.as_ref().is_some_and(|save| save.id == record.id && !save.touched) {
            self.save.clone_from(&record.earlier_save);
            return Ok(());
        }

        // After a kill in the middle of a save or its undo, the journal has the save and the pocket does not.
        let is_already_undone = self.save_id() == record.earlier_save.as_ref().map(|earlier| earlier.id);
        if is_already_undone { Ok(()) } else { Err(Refusal::SaveIsTouched { slot: POCKET }) }
    }
}
