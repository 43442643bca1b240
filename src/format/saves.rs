//! Slots and counts, as the files of attempts, live windows and parked windows hold them. These types are frozen.
//!
//! Each conversion from a file gives `None` for what is no state of the level.

use serde::{Deserialize, Serialize};

use super::pairs::Pairs;
use crate::games::grid::Pos;
use crate::games::salo::attempt::{Ending, LastSave, Save, Span, Tally};
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, Level};
use crate::games::salo::rules::Snapshot;
use crate::games::salo::things::Things;
use crate::games::window::{WindowId, WindowNumber};

/// It names switches and walls by key, since their order is no part of a level's hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateEntry {
    pub(super) at: (u8, u8),
    pub(super) switches: Pairs<char, u8>,
    pub(super) walls: Pairs<char, bool>,
    /// The red ones, which are all that a slot holds.
    #[serde(default)]
    pub(super) crates: CratesEntry,
}

impl StateEntry {
    pub fn of(snapshot: &Snapshot, level: &Level) -> Self {
        let walls =
            level.walls.iter().enumerate().map(|(index, wall)| (wall.key, snapshot.things.wall_on(index)));
        Self {
            at: snapshot.at.into(),
            switches: Pairs(level.switch_keys().zip(snapshot.things.counts).collect()),
            walls: Pairs(walls.collect()),
            crates: CratesEntry::of(&snapshot.things.crates, Color::Red),
        }
    }

    pub fn snapshot(&self, level: &Level) -> Option<Snapshot> {
        let mut things = Things::default();
        for (count, switch) in things.counts.iter_mut().zip(&level.switches) {
            *count = *self.switches.get(&switch.key).filter(|count| **count <= switch.kind.full_count())?;
        }
        for (index, wall) in level.walls.iter().enumerate() {
            things.set_wall(index, *self.walls.get(&wall.key)?);
        }
        self.crates.add_to(&mut things.crates, Color::Red, level)?;
        let at = self.at.into();
        is_ground_on_a_side(level, at).then_some(Snapshot { at, things })
    }

    /// A slot can hold blue things only as they began.
    pub fn slot_snapshot(&self, level: &Level) -> Option<Snapshot> {
        self.snapshot(level).filter(|snapshot| snapshot.things == snapshot.things.kept(level))
    }
}

fn is_ground_on_a_side(level: &Level, at: Pos) -> bool {
    level.each_side().any(|side| level.is_ground(level.tile(side, at)))
}

/// The cells of the crates of one color.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CratesEntry(Vec<(u8, u8)>);

impl CratesEntry {
    pub fn of(crates: &Crates, color: Color) -> Self {
        Self(crates.cells(color).map(Into::into).collect())
    }

    pub fn add_to(&self, crates: &mut Crates, color: Color, level: &Level) -> Option<()> {
        let could_be_there = |at: Pos| !level.crates.is_empty() && is_ground_on_a_side(level, at);
        self.0
            .iter()
            .map(|at| Pos::from(*at))
            .all(|at| could_be_there(at) && crates.add(color, at))
            .then_some(())
    }
}

/// For each span: a window number, and the counts that it runs between.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TallyEntry(Vec<(u8, u32, u32)>);

impl TallyEntry {
    pub fn of(tally: &Tally) -> Self {
        Self(tally.spans().map(|Span { number, start, end }| (number.0, start, end)).collect())
    }

    pub fn tally(&self) -> Tally {
        self.0.iter().map(|&(number, start, end)| Span { number: WindowNumber(number), start, end }).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveEntry {
    state: StateEntry,
    acts: TallyEntry,
    writer: u64,
    window: u8,
    touched: bool,
}

impl SaveEntry {
    pub fn of(save: &Save, level: &Level) -> Self {
        let Save { snapshot, tally, writer, number, touched } = save;
        let (state, acts) = (StateEntry::of(snapshot, level), TallyEntry::of(tally));
        Self { state, acts, writer: writer.0, window: number.0, touched: *touched }
    }

    pub fn save(&self, level: &Level) -> Option<Save> {
        Some(Save {
            snapshot: self.state.slot_snapshot(level)?,
            tally: self.acts.tally(),
            writer: WindowId(self.writer),
            number: WindowNumber(self.window),
            touched: self.touched,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastSaveEntry {
    writer: u64,
    serial: u64,
    acts: u32,
}

impl From<LastSave> for LastSaveEntry {
    fn from(LastSave { writer, serial, acts }: LastSave) -> Self {
        Self { writer: writer.0, serial, acts }
    }
}

impl From<LastSaveEntry> for LastSave {
    fn from(LastSaveEntry { writer, serial, acts }: LastSaveEntry) -> Self {
        Self { writer: WindowId(writer), serial, acts }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EndingEntry {
    Won(u8),
    StartedOver(u8),
    Damaged,
}

impl From<Ending> for EndingEntry {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Won(number) => Self::Won(number.0),
            Ending::StartedOver(number) => Self::StartedOver(number.0),
            Ending::Damaged => Self::Damaged,
        }
    }
}

impl From<EndingEntry> for Ending {
    fn from(ending: EndingEntry) -> Self {
        match ending {
            EndingEntry::Won(number) => Self::Won(WindowNumber(number)),
            EndingEntry::StartedOver(number) => Self::StartedOver(WindowNumber(number)),
            EndingEntry::Damaged => Self::Damaged,
        }
    }
}
