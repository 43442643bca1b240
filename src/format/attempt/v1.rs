//! Format 1 of a room's file, which is read and no longer written. It listed each slot's acts run by run.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::fill_slot;
use crate::format::pairs::Pairs;
use crate::format::parse_error::ParseError;
use crate::format::saves::{EndingEntry, StateEntry};
use crate::games::salo::attempt::{Attempt, AttemptId, LastSave, Save, Span};
use crate::games::salo::level::Level;
use crate::games::window::{WindowId, WindowNumber};
use crate::order::sorted_by_key;

#[derive(Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(rename = "room", deny_unknown_fields)]
pub struct RoomFile {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "title")]
    _title: String,
    attempt: u64,
    after: Option<EndingEntry>,
    slots: Pairs<usize, SlotEntry>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
struct SlotEntry {
    state: SlotState,
    /// A run, its window's number, and its acts.
    runs: Vec<(u64, u8, u32)>,
    #[serde(rename = "stamp")]
    _stamp: u64,
    writer: u64,
    window: u8,
    touched: bool,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
struct SlotState {
    at: (u8, u8),
    switches: Pairs<char, u8>,
    walls: Pairs<char, bool>,
}

impl RoomFile {
    pub fn attempt(self, level: &Level) -> Result<Attempt, ParseError> {
        let mut attempt =
            Attempt { id: AttemptId(self.attempt), after: self.after.map(Into::into), ..Attempt::default() };
        let starts = self.place_runs(&mut attempt);
        for (slot, entry) in &self.slots.0 {
            let span = |&(run, number, acts): &(u64, u8, u32)| {
                let start = starts[&(run, number)];
                Span { number: WindowNumber(number), start, end: start.saturating_add(acts) }
            };
            let SlotState { at, switches, walls } = entry.state.clone();
            let state = StateEntry { at, switches, walls, crates: Default::default() };
            let save = state.slot_snapshot(level).map(|snapshot| Save {
                snapshot,
                tally: entry.runs.iter().map(span).collect(),
                writer: WindowId(entry.writer),
                number: WindowNumber(entry.window),
                touched: entry.touched,
            });
            fill_slot(&mut attempt, level, *slot, save)?;
        }
        Ok(attempt)
    }

    /// Gives each run a stretch of its number's count, as long as the most that any slot has of it.
    fn place_runs(&self, attempt: &mut Attempt) -> BTreeMap<(u64, u8), u32> {
        let mut runs: BTreeMap<(u64, u8), (Vec<usize>, u32)> = BTreeMap::new();
        for (slot, entry) in &self.slots.0 {
            for &(run, number, acts) in &entry.runs {
                let (holders, most) = runs.entry((run, number)).or_default();
                holders.push(*slot);
                *most = acts.max(*most);
            }
        }
        // Runs that the same slots hold go side by side, and so become one span.
        let runs = sorted_by_key(runs, |(_, held)| held.clone());
        let mut starts = BTreeMap::new();
        for ((run, number), (_, acts)) in runs {
            let nobody = LastSave { writer: WindowId(0), serial: 0, acts: 0 };
            let counted = attempt.last_saves.entry(WindowNumber(number)).or_insert(nobody);
            starts.insert((run, number), counted.acts);
            counted.acts = counted.acts.saturating_add(acts);
        }
        starts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::document::{Document, write};

    #[test]
    fn these_types_are_the_released_ones_byte_for_byte() {
        let rooms = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/v1/profiles/default/rooms");
        let texts = std::fs::read_dir(rooms)
            .unwrap()
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
        let texts: Vec<String> = texts.collect();
        let again = |text: &String| write(&Document::scan(text, 1).unwrap().parse::<RoomFile>().unwrap());
        assert_eq!((texts.len(), texts.iter().map(again).collect::<Vec<_>>()), (4, texts));
    }
}
