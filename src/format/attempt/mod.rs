//! A room's file: its slots and its attempt.

mod v1;

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pairs::Pairs;
use super::parse_error::{ParseError, Place};
use super::saves::{EndingEntry, LastSaveEntry, SaveEntry};
use crate::games::salo::attempt::{Attempt, AttemptId, Save};
use crate::games::salo::level::Level;
use crate::games::window::WindowNumber;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "room", deny_unknown_fields)]
struct RoomFile {
    format: u32,
    /// Only for whoever opens the file.
    title: String,
    attempt: u64,
    after: Option<EndingEntry>,
    helped: bool,
    slots: Pairs<usize, SaveEntry>,
    last_saves: Pairs<u8, LastSaveEntry>,
    saves_made: u64,
}

pub fn parse(text: &str, level: &Level) -> Result<Attempt, ParseError> {
    let document = Document::scan(text, FORMAT)?;
    let attempt = match document.format() {
        Some(1) => document.parse::<v1::RoomFile>()?.attempt(level),
        _ => document.parse::<RoomFile>()?.attempt(level),
    };
    attempt.map_err(|fault| document.locate(fault))
}

pub fn write(attempt: &Attempt, level: &Level) -> String {
    let Attempt { id, after, helped, slots, last_saves, saves_made } = attempt;
    let slot = |(number, save): (usize, &Option<Save>)| Some((number, SaveEntry::of(save.as_ref()?, level)));
    document::write(&RoomFile {
        format: FORMAT,
        title: level.about.title.clone(),
        attempt: id.0,
        after: after.map(Into::into),
        helped: *helped,
        slots: Pairs((1..).zip(slots).filter_map(slot).collect()),
        last_saves: Pairs(last_saves.iter().map(|(number, last)| (number.0, (*last).into())).collect()),
        saves_made: *saves_made,
    })
}

impl RoomFile {
    fn attempt(self, level: &Level) -> Result<Attempt, ParseError> {
        let last_saves =
            self.last_saves.0.into_iter().map(|(number, last)| (WindowNumber(number), last.into()));
        let mut attempt = Attempt {
            id: AttemptId(self.attempt),
            after: self.after.map(Into::into),
            helped: self.helped,
            slots: Default::default(),
            last_saves: Default::default(),
            saves_made: self.saves_made,
        };
        attempt.last_saves.extend(last_saves);
        for (slot, entry) in self.slots.0 {
            fill_slot(&mut attempt, level, slot, entry.save(level))?;
        }
        Ok(attempt)
    }
}

/// `slot` counts from 1, and `save` is `None` if it is no state of this room.
fn fill_slot(
    attempt: &mut Attempt,
    level: &Level,
    slot: usize,
    save: Option<Save>,
) -> Result<(), ParseError> {
    if save.is_none() || !(1..=level.slots).contains(&slot) {
        return Err(Place::Field("slots").fault(format!("slot {slot} does not fit this room")));
    }
    attempt.slots[slot - 1] = save;
    Ok(())
}
