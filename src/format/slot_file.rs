//! The last room's file, which holds what any room's does, laid out for a person to edit.
//!
//! That room has one slot and only levers, so a slot is a cell and which levers are on.

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pairs::Pairs;
use super::parse_error::{ParseError, Place};
use super::saves::{EndingEntry, LastSaveEntry, TallyEntry};
use crate::games::grid::Pos;
use crate::games::salo::attempt::{Attempt, AttemptId, Save, Tally};
use crate::games::salo::level::Level;
use crate::games::salo::rules::{Snapshot, Window};
use crate::games::window::{WindowId, WindowNumber};
use crate::text::list;

/// It is not written while it is 1, since a search for `at:` would find `format:` too.
const FORMAT: u32 = 1;

/// Every field is optional, so that a line typed at a shell is a whole file.
#[derive(Deserialize)]
#[serde(rename = "slot", deny_unknown_fields)]
struct SlotFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Wider than a cell, so that one far off the map gets the same advice as one just off it.
    at: Option<(i64, i64)>,
    #[serde(default)]
    switches: Pairs<char, State>,
    records: Option<Records>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    #[serde(alias = "true")]
    On,
    #[serde(alias = "false")]
    Off,
}

/// The rest of the attempt.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Records {
    attempt: u64,
    after: Option<EndingEntry>,
    last_saves: Pairs<u8, LastSaveEntry>,
    saves_made: u64,
    /// The save's acts, its writer, that window's number, and whether it has been touched.
    save: Option<(TallyEntry, u64, u8, bool)>,
}

/// A file that has lost its records takes those of `known`.
pub fn parse(text: &str, level: &Level, known: &Attempt) -> Result<Attempt, ParseError> {
    Document::scan(text, FORMAT)?.read(|file: SlotFile| {
        let snapshot = file.snapshot(level)?;
        Ok(file.records.unwrap_or_else(|| Records::of(known)).attempt(snapshot))
    })
}

pub fn write(attempt: &Attempt, level: &Level) -> String {
    let slot = match &attempt.slots[0] {
        Some(save) => fields(&save.snapshot, level),
        None => "    // The slot is empty. Save in the game, and open this file again.\n".to_owned(),
    };
    format!(
        "// This is the slot of \"{}\". The game reads it whenever it changes.\n\
         Slot(\n{slot}\n    \
         // The rest is the game's own, and can be left alone.\n    \
         records: {},\n\
         )\n",
        level.about.title,
        document::write_on_one_line(&Records::of(attempt)),
    )
}

fn fields(snapshot: &Snapshot, level: &Level) -> String {
    let switch =
        |(index, key)| format!("{key:?}: {}", if snapshot.things.switch_on(index) { "on" } else { "off" });
    let switches: Vec<String> = level.switch_keys().enumerate().map(switch).collect();
    format!(
        "    // Where a load puts you: (column, row), counted from (0, 0) at the top left.\n    \
         at: ({}, {}),\n\n    \
         // How a load leaves each red switch.\n    \
         switches: {{{}}},\n",
        snapshot.at.x,
        snapshot.at.y,
        switches.join(", "),
    )
}

impl SlotFile {
    /// `None` if the slot is empty. What is left out is as the room begins.
    fn snapshot(&self, level: &Level) -> Result<Option<Snapshot>, ParseError> {
        let mut snapshot = Window::new(level, 0).snapshot();
        if let Some(at) = self.at {
            snapshot.at = cell(at, level).map_err(|cause| Place::Field("at").fault(cause))?;
        }
        for (place, (key, state)) in self.switches.0.iter().enumerate() {
            let fault = |cause: String| Place::Key("switches", place).fault(cause);
            let index =
                level.switch_keys().position(|known| known.eq_ignore_ascii_case(key)).ok_or_else(|| {
                    let known = list(level.switch_keys().map(|key| format!("{key:?}")), "or");
                    fault(format!("this room has no switch {key:?}; use {known}"))
                })?;
            if self.switches.0[..place].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(key)) {
                return Err(fault(format!("switch {key:?} is given twice; remove one")));
            }
            snapshot.things.counts[index] = (*state == State::On).into();
        }
        Ok((self.at.is_some() || !self.switches.0.is_empty()).then_some(snapshot))
    }
}

fn cell((x, y): (i64, i64), level: &Level) -> Result<Pos, String> {
    let (width, height) = level.size();
    let within = |value: i64, end: u8| u8::try_from(value).ok().filter(|value| *value < end);
    let Some(at) = within(x, width).zip(within(y, height)).map(Pos::from) else {
        return Err(format!("({x}, {y}) is outside the room, which ends at ({}, {})", width - 1, height - 1));
    };
    match level.tile(0, at) {
        tile if level.is_ground(tile) => Ok(at),
        tile => Err(format!("({x}, {y}) is {}; choose a cell of floor", level.name_of(tile))),
    }
}

impl Records {
    fn of(attempt: &Attempt) -> Self {
        let save = |save: &Save| (TallyEntry::of(&save.tally), save.writer.0, save.number.0, save.touched);
        Self {
            attempt: attempt.id.0,
            after: attempt.after.map(Into::into),
            last_saves: Pairs(
                attempt.last_saves.iter().map(|(number, last)| (number.0, (*last).into())).collect(),
            ),
            saves_made: attempt.saves_made,
            save: attempt.slots[0].as_ref().map(save),
        }
    }

    fn attempt(self, snapshot: Option<Snapshot>) -> Attempt {
        let (tally, writer, number, touched) = match self.save {
            Some((acts, writer, number, touched)) => (acts.tally(), writer, number, touched),
            // It was typed into an empty slot, so no window wrote it.
            None => (Tally::default(), 0, 1, true),
        };
        let (writer, number) = (WindowId(writer), WindowNumber(number));
        let last_saves =
            self.last_saves.0.into_iter().map(|(number, last)| (WindowNumber(number), last.into()));
        Attempt {
            id: AttemptId(self.attempt),
            after: self.after.map(Into::into),
            helped: false,
            slots: [snapshot.map(|snapshot| Save { snapshot, tally, writer, number, touched }), None, None],
            last_saves: last_saves.collect(),
            saves_made: self.saves_made,
        }
    }
}
