//! The room file. It names switches and walls by key, so that their order in the level does not matter.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Id;
use super::room::{Ending, Record, Saved, Tally};
use crate::format::Fault;
use crate::games::salo::level::Level;
use crate::games::salo::rules::{Snapshot, Things};

pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "room", deny_unknown_fields)]
pub struct RoomFile {
    format: u32,
    /// Only for whoever opens the file.
    title: String,
    attempt: Id,
    after: Option<Ending>,
    slots: BTreeMap<usize, SlotFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SlotFile {
    state: StateFile,
    /// A run, its window's number, and its acts.
    runs: Vec<(Id, u8, u32)>,
    stamp: Id,
    writer: Id,
    window: u8,
    touched: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateFile {
    at: (u8, u8),
    switches: BTreeMap<char, u8>,
    walls: BTreeMap<char, bool>,
}

impl StateFile {
    pub fn of(snapshot: &Snapshot, level: &Level) -> Self {
        let walls =
            level.walls.iter().enumerate().map(|(index, wall)| (wall.key, snapshot.things.wall_on(index)));
        let switches = level.switches.iter().map(|switch| switch.key).zip(snapshot.things.counts);
        Self { at: snapshot.at.into(), switches: switches.collect(), walls: walls.collect() }
    }

    /// `None` if it is no state of this level.
    pub fn snapshot(&self, level: &Level) -> Option<Snapshot> {
        let mut things = Things::default();
        for (count, switch) in things.counts.iter_mut().zip(&level.switches) {
            *count = *self.switches.get(&switch.key).filter(|count| **count <= switch.kind.full_count())?;
        }
        for (index, wall) in level.walls.iter().enumerate() {
            things.set_wall(index, *self.walls.get(&wall.key)?);
        }
        level.tiles.get(self.at.into()).is_ground().then_some(Snapshot { at: self.at.into(), things })
    }
}

impl RoomFile {
    pub fn of(record: &Record, level: &Level) -> Self {
        let slot = |saved: &Saved| SlotFile {
            state: StateFile::of(&saved.snapshot, level),
            runs: saved.tally.0.iter().map(|(run, (window, acts))| (*run, *window, *acts)).collect(),
            stamp: saved.stamp,
            writer: saved.writer,
            window: saved.window,
            touched: saved.touched,
        };
        let slots =
            (1..).zip(&record.slots).filter_map(|(number, saved)| Some((number, slot(saved.as_ref()?))));
        let title = level.about.title.clone();
        Self { format: FORMAT, title, attempt: record.attempt, after: record.after, slots: slots.collect() }
    }

    pub fn record(self, level: &Level) -> Result<Record, Fault> {
        let mut record = Record { attempt: self.attempt, after: self.after, slots: Default::default() };
        for (number, SlotFile { state, runs, stamp, writer, window, touched }) in self.slots {
            let misfit = || Fault::new(format!("slot {number} does not fit this room"));
            let snapshot =
                state.snapshot(level).filter(|s| s.things == s.things.kept(level)).ok_or_else(misfit)?;
            let tally =
                Tally(Rc::new(runs.into_iter().map(|(run, window, acts)| (run, (window, acts))).collect()));
            *record.slots[..level.slots].get_mut(number.wrapping_sub(1)).ok_or_else(misfit)? =
                Some(Saved { snapshot, tally, stamp, writer, window, touched });
        }
        Ok(record)
    }
}
