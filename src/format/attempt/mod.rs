//! A room's file, which holds the attempt that is under way there, with its slots. Every window in the room shares it.
//!
//! `v1` reads format 1, which counted acts differently.

mod v1;

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pairs::Pairs;
use super::parse_error::{Location, ParseError};
use super::stored_saves::{StoredAttemptEnd, StoredLastSaves, StoredSave};
use crate::games::salo::attempt::{Attempt, AttemptId, SlotSave};
use crate::games::salo::level::SaloLevel;

const FORMAT: u32 = 2;

/// An [`Attempt`], as format 2 stores it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "room", deny_unknown_fields)]
struct AttemptFile {
    format: u32,
    /// The game ignores this. It is for a person who opens the file, whose name is only a hash.
    title: String,
    attempt: u64,
    /// What ended the previous attempt.
    after: Option<StoredAttemptEnd>,
    helped: bool,
    /// The slots that are not empty, numbered from 1.
    slots: Pairs<usize, StoredSave>,
    last_saves: StoredLastSaves,
    saves_made: u64,
}

/// Parses a room's file of either format. Fails if a slot holds something that `level` could not have saved.
pub fn parse(text: &str, level: &SaloLevel) -> Result<Attempt, ParseError> {
    let document = Document::scan(text, FORMAT)?;
    let attempt = match document.format() {
        Some(1) => document.deserialize::<v1::AttemptFile>()?.into_attempt(level),
        _ => document.deserialize::<AttemptFile>()?.into_attempt(level),
    };
    attempt.map_err(|error| document.locate(error))
}

pub fn write(attempt: &Attempt, level: &SaloLevel) -> String {
    let Attempt { id, previous_end, helped, slots, last_saves, saves_made } = attempt;
    let mut filled_slots = Vec::new();
    for (index, slot) in slots.iter().enumerate() {
        if let Some(save) = slot {
            filled_slots.push((index + 1, StoredSave::from_save(save, level)));
        }
    }
    document::write(&AttemptFile {
        format: FORMAT,
        title: level.about.title.clone(),
        attempt: id.0,
        after: previous_end.map(Into::into),
        helped: *helped,
        slots: Pairs(filled_slots),
        last_saves: last_saves.into(),
        saves_made: *saves_made,
    })
}

impl AttemptFile {
    fn into_attempt(self, level: &SaloLevel) -> Result<Attempt, ParseError> {
        let mut attempt = Attempt {
            id: AttemptId(self.attempt),
            previous_end: self.after.map(Into::into),
            helped: self.helped,
            slots: Default::default(),
            last_saves: self.last_saves.into(),
            saves_made: self.saves_made,
        };
        for (slot_number, entry) in self.slots.0 {
            fill_slot(&mut attempt, level, slot_number, entry.to_save(level))?;
        }
        Ok(attempt)
    }
}

/// Puts `save` in a slot, numbered from 1. Fails if the room has no such slot, or if `save` is `None`, which means
/// that the stored save does not fit the room.
fn fill_slot(
    attempt: &mut Attempt,
    level: &SaloLevel,
    slot_number: usize,
    save: Option<SlotSave>,
) -> Result<(), ParseError> {
    if save.is_none() || !(1..=level.slots).contains(&slot_number) {
        return Err(Location::Field("slots").error(format!("slot {slot_number} does not fit this room")));
    }
    attempt.slots[slot_number - 1] = save;
    Ok(())
}
