//! Reads format 1 of a room's file.
//!
//! Format 1 counts acts by *runs*. A run has an id and belongs to one window number, and each slot lists how many
//! acts it has of each run. Format 2 has one count for each window number, and a slot holds spans of those counts.
//! To convert, each run is given a stretch of its number's count.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::fill_slot;
use crate::format::pairs::Pairs;
use crate::format::parse_error::ParseError;
use crate::format::stored_saves::{StoredAttemptEnd, StoredState};
use crate::games::salo::attempt::{Attempt, AttemptId, LastSave, SlotSave, Span, Tally};
use crate::games::salo::level::SaloLevel;
use crate::games::window::{WindowId, WindowNumber};

/// The fields that start with `_` are unused, but must be known for the file to parse.
#[derive(Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(rename = "room", deny_unknown_fields)]
pub struct AttemptFile {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "title")]
    _title: String,
    attempt: u64,
    after: Option<StoredAttemptEnd>,
    slots: Pairs<usize, StoredSlot>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
struct StoredSlot {
    state: SlotState,
    /// For each run: its id, its window number, and how many of its acts the slot has.
    runs: Vec<(u64, u8, u32)>,
    #[serde(rename = "stamp")]
    _stamp: u64,
    writer: u64,
    window: u8,
    touched: bool,
}

/// A [`StoredState`] without crates.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
struct SlotState {
    at: (u8, u8),
    switches: Pairs<char, u8>,
    walls: Pairs<char, bool>,
}

/// A run's id and its window number.
type RunKey = (u64, u8);

/// What all the slots together have of one run.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct RunUsage {
    slot_numbers: Vec<usize>,
    max_acts: u32,
}

impl AttemptFile {
    pub fn into_attempt(self, level: &SaloLevel) -> Result<Attempt, ParseError> {
        let mut attempt = Attempt {
            id: AttemptId(self.attempt),
            previous_end: self.after.map(Into::into),
            ..Attempt::default()
        };
        let run_starts = self.assign_run_starts(&mut attempt);
        for (slot_number, entry) in &self.slots.0 {
            fill_slot(&mut attempt, level, *slot_number, entry.to_save(level, &run_starts))?;
        }
        Ok(attempt)
    }

    /// Gives each run a stretch of its window number's count, as long as the most that any slot has of the run.
    /// Returns where each stretch starts, and records each number's total in `attempt`.
    fn assign_run_starts(&self, attempt: &mut Attempt) -> BTreeMap<RunKey, u32> {
        let mut usages: BTreeMap<RunKey, RunUsage> = BTreeMap::new();
        for (slot_number, entry) in &self.slots.0 {
            for &(run, number, acts) in &entry.runs {
                let usage = usages.entry((run, number)).or_default();
                usage.slot_numbers.push(*slot_number);
                usage.max_acts = usage.max_acts.max(acts);
            }
        }

        // Runs that the same slots hold go side by side, so that they merge into one span.
        let mut usages: Vec<(RunKey, RunUsage)> = usages.into_iter().collect();
        usages.sort_by(|(_, a), (_, b)| a.cmp(b));

        let mut starts = BTreeMap::new();
        for ((run, number), usage) in usages {
            let no_save = LastSave { writer: WindowId(0), serial: 0, acts: 0 };
            let total = &mut attempt.last_saves.entry(WindowNumber(number)).or_insert(no_save).acts;
            starts.insert((run, number), *total);
            *total = total.saturating_add(usage.max_acts);
        }
        starts
    }
}

impl StoredSlot {
    /// Returns `None` if the slot's state does not fit `level`.
    fn to_save(&self, level: &SaloLevel, run_starts: &BTreeMap<RunKey, u32>) -> Option<SlotSave> {
        let SlotState { at, switches, walls } = self.state.clone();
        let state = StoredState { at, switches, walls, crates: Default::default() };
        let spans = self.runs.iter().map(|&(run, number, acts)| {
            let start = run_starts[&(run, number)];
            Span { number: WindowNumber(number), start, end: start.saturating_add(acts) }
        });
        Some(SlotSave {
            snapshot: state.to_slot_snapshot(level, &Tally::default())?,
            tally: spans.collect(),
            writer: WindowId(self.writer),
            number: WindowNumber(self.window),
            touched: self.touched,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::format::document::{self, Document};

    #[test]
    fn these_types_are_the_released_ones_byte_for_byte() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/v1/profiles/default/rooms");
        let samples: Vec<_> = fs::read_dir(folder).unwrap().map(Result::unwrap).collect();
        assert_eq!(samples.len(), 4);
        for sample in samples {
            let text = fs::read_to_string(sample.path()).unwrap();
            let file: AttemptFile = Document::scan(&text, 1).unwrap().deserialize().unwrap();
            assert_eq!(document::write(&file), text);
        }
    }
}
