//! The slot file of the campaign's final room, which the player may edit by hand.
//!
//! It holds what any room's file does, but is laid out for a person. It has no comments, because reading it is part of
//! the puzzle. That room has one slot and only levers, so the slot is just a cell and which levers are on:
//!
//! ```text
//! Slot(at: (7, 2), switches: {'A': on}, records: (...))
//! ```

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pairs::Pairs;
use super::parse_error::{Location, ParseError};
use super::stored_saves::{StoredAttemptEnd, StoredCrates, StoredLastSaves, StoredTally};
use crate::games::grid::Pos;
use crate::games::salo::attempt::{Attempt, AttemptId, SlotSave, Tally};
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::rules::{Snapshot, WindowState};
use crate::games::window::{WindowId, WindowNumber};
use crate::text::join_list;

/// The file does not state its format while that is 1, because a player who searches it for `at:` would find
/// `format:` too.
const FORMAT: u32 = 1;

/// The file as it is read. Every field is optional, so that one line typed at a shell makes a valid file.
#[derive(Deserialize)]
#[serde(rename = "slot", deny_unknown_fields)]
struct SlotFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The type is wider than a position's, so that a cell far off the map gets the same advice as one just off it.
    at: Option<(i64, i64)>,
    #[serde(default)]
    switches: Pairs<char, LeverState>,
    /// The room has no crates of its own, but the pocket can bring some.
    #[serde(default)]
    crates: StoredCrates,
    records: Option<Records>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LeverState {
    #[serde(alias = "true")]
    On,
    #[serde(alias = "false")]
    Off,
}

/// The rest of the [`Attempt`], which the player has no need to edit.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Records {
    attempt: u64,
    after: Option<StoredAttemptEnd>,
    last_saves: StoredLastSaves,
    saves_made: u64,
    /// The rest of the slot's [`SlotSave`]: its tally, its writer's id and number, and whether it has been touched.
    save: Option<(StoredTally, u64, u8, bool)>,
}

/// Parses the file. If the player has deleted its `records`, those of `last_known` are used.
pub fn parse(text: &str, level: &SaloLevel, last_known: &Attempt) -> Result<Attempt, ParseError> {
    Document::scan(text, FORMAT)?.deserialize_and_check(|file: SlotFile| {
        let snapshot = file.to_snapshot(level)?;
        let records = file.records.unwrap_or_else(|| Records::from_attempt(last_known));
        Ok(records.into_attempt(snapshot))
    })
}

pub fn write(attempt: &Attempt, level: &SaloLevel) -> String {
    let slot = attempt.slots[0].as_ref().map(|save| write_editable_fields(&save.snapshot, level));
    let records = document::write_on_one_line(&Records::from_attempt(attempt));
    format!("Slot(\n{}    records: {records},\n)\n", slot.unwrap_or_default())
}

fn write_editable_fields(snapshot: &Snapshot, level: &SaloLevel) -> String {
    let mut switches = Vec::new();
    for (index, key) in level.switch_keys().enumerate() {
        let state = if snapshot.things.is_switch_on(index) { "on" } else { "off" };
        switches.push(format!("{key:?}: {state}"));
    }
    let crates = match snapshot.things.crates.cells(Color::Red).next() {
        Some(_) => {
            let cells = StoredCrates::from_crates(&snapshot.things.crates, Color::Red);
            format!("    crates: {},\n", document::write_on_one_line(&cells))
        }
        None => String::new(),
    };
    let Pos { x, y } = snapshot.at;
    format!("    at: ({x}, {y}),\n    switches: {{{}}},\n{crates}", switches.join(", "))
}

impl SlotFile {
    /// Returns what the slot holds, or `None` if it is empty. Whatever the file leaves out is as the room begins.
    fn to_snapshot(&self, level: &SaloLevel) -> Result<Option<Snapshot>, ParseError> {
        if self.at.is_none() && self.switches.0.is_empty() {
            return Ok(None);
        }

        let mut snapshot = WindowState::new(level, 0).snapshot();
        if let Some(cell) = self.at {
            snapshot.at = check_cell(cell, level).map_err(|cause| Location::Field("at").error(cause))?;
        }
        let mut switches_seen = Vec::new();
        for (entry_index, &(key, state)) in self.switches.0.iter().enumerate() {
            let error_here = |cause| Location::Key("switches", entry_index).error(cause);
            let switch = find_switch(key, level).map_err(error_here)?;
            if switches_seen.contains(&switch) {
                return Err(error_here(format!("switch {key:?} is given twice; remove one")));
            }
            switches_seen.push(switch);
            snapshot.things.counts[switch] = (state == LeverState::On).into();
        }
        self.crates.add_to(&mut snapshot.things.crates, Color::Red, |at| level.contains(at)).ok_or_else(
            || {
                Location::Field("crates")
                    .error(format!("give at most {MAX_CRATES} cells, all inside the room"))
            },
        )?;
        Ok(Some(snapshot))
    }
}

/// Returns the position of a typed cell, or else why a player cannot stand there.
fn check_cell((x, y): (i64, i64), level: &SaloLevel) -> Result<Pos, String> {
    let (width, height) = level.size();
    if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) {
        return Err(format!("({x}, {y}) is outside the room, which ends at ({}, {})", width - 1, height - 1));
    }
    let at = Pos::new(x as u8, y as u8);
    let tile = level.tile(0, at);
    if !level.is_ground(tile) {
        return Err(format!("({x}, {y}) is {}; choose a cell of floor", level.name_of(tile)));
    }
    Ok(at)
}

/// Returns the index of the switch that has `key` in either letter case, or else the keys to choose from.
fn find_switch(key: char, level: &SaloLevel) -> Result<usize, String> {
    level.switch_keys().position(|known| known.eq_ignore_ascii_case(&key)).ok_or_else(|| {
        let choices = join_list(level.switch_keys().map(|known| format!("{known:?}")), "or");
        format!("this room has no switch {key:?}; use {choices}")
    })
}

impl Records {
    fn from_attempt(attempt: &Attempt) -> Self {
        let save = attempt.slots[0].as_ref();
        Self {
            attempt: attempt.id.0,
            after: attempt.previous_end.map(Into::into),
            last_saves: (&attempt.last_saves).into(),
            saves_made: attempt.saves_made,
            save: save.map(|save| {
                (StoredTally::from_tally(&save.tally), save.writer.0, save.number.0, save.touched)
            }),
        }
    }

    /// Returns the attempt whose only slot holds `snapshot`.
    fn into_attempt(self, snapshot: Option<Snapshot>) -> Attempt {
        let (tally, writer, number, touched) = match self.save {
            Some((acts, writer, number, touched)) => (acts.to_tally(), writer, number, touched),
            // The player typed into an empty slot, so no window wrote this save, and none can undo it.
            None => (Tally::default(), 0, 1, true),
        };
        let save = snapshot.map(|snapshot| SlotSave {
            snapshot,
            tally,
            writer: WindowId(writer),
            number: WindowNumber(number),
            touched,
        });
        Attempt {
            id: AttemptId(self.attempt),
            previous_end: self.after.map(Into::into),
            helped: false,
            slots: [save, None, None],
            last_saves: self.last_saves.into(),
            saves_made: self.saves_made,
        }
    }
}
