//! The frozen types for a Salo snapshot, a save and a count of acts. The files of rooms, live windows and parked
//! windows all hold them.
//!
//! A file may be damaged or edited by hand. So each conversion that takes a `SaloLevel` checks the stored value against
//! it, and returns `None` for a value that the level could never have produced.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pairs::Pairs;
use crate::games::grid::Pos;
use crate::games::salo::attempt::{AttemptEnd, LastSave, SlotSave, Span, Tally};
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, MAX_TIMER_STEPS, SaloLevel};
use crate::games::salo::rules::Snapshot;
use crate::games::salo::things::Things;
use crate::games::window::{WindowId, WindowNumber};

/// A [`Snapshot`]: the player's cell, and the state of the switches, the walls and the red crates.
///
/// Switches and walls are stored by key. Their indexes could change while the level's fingerprint stays the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredState {
    pub(super) at: (u8, u8),
    /// Each switch's count: 0 if it is off, and otherwise 1, or the steps that a timer has left.
    pub(super) switches: Pairs<char, u8>,
    /// Whether each wall is on.
    pub(super) walls: Pairs<char, bool>,
    /// Only the red crates, since a slot holds no blue ones.
    #[serde(default)]
    pub(super) crates: StoredCrates,
}

impl StoredState {
    pub fn from_snapshot(snapshot: &Snapshot, level: &SaloLevel) -> Self {
        let walls =
            level.walls.iter().enumerate().map(|(index, wall)| (wall.key, snapshot.things.is_wall_on(index)));
        Self {
            at: snapshot.at.into(),
            switches: level.switch_keys().zip(snapshot.things.counts).collect(),
            walls: walls.collect(),
            crates: StoredCrates::from_crates(&snapshot.things.crates, Color::Red),
        }
    }

    /// `acts` are those that led to the state. With a load of the pocket among them, more states are possible.
    pub fn to_snapshot(&self, level: &SaloLevel, acts: &Tally) -> Option<Snapshot> {
        let mut things = Things::default();
        for (count, switch) in things.counts.iter_mut().zip(&level.switches) {
            *count = *self.switches.get(&switch.key)?;
            let may_be_imported = acts.has_pocket_load() && switch.kind.counts_steps();
            let max_count = if may_be_imported { MAX_TIMER_STEPS } else { switch.kind.full_count() };
            if *count > max_count {
                return None;
            }
        }
        for (index, wall) in level.walls.iter().enumerate() {
            things.set_wall(index, *self.walls.get(&wall.key)?);
        }
        self.crates.add_to(&mut things.crates, Color::Red, |at| can_hold_crate(level, at, acts))?;

        let at = self.at.into();
        level.is_ground_on_any_side(at).then_some(Snapshot { at, things })
    }

    /// Like [`Self::to_snapshot`], but also checks that every blue thing is as the room begins, as it is in a slot.
    pub fn to_slot_snapshot(&self, level: &SaloLevel, acts: &Tally) -> Option<Snapshot> {
        self.to_snapshot(level, acts).filter(|snapshot| snapshot.things == snapshot.things.to_saved(level))
    }
}

/// Returns whether `acts` could have left a crate in a cell of `level`. The pocket can bring one anywhere.
pub fn can_hold_crate(level: &SaloLevel, at: Pos, acts: &Tally) -> bool {
    if acts.has_pocket_load() {
        level.contains(at)
    } else {
        !level.crates.is_empty() && level.is_ground_on_any_side(at)
    }
}

/// The cells of the crates of one color.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredCrates(Vec<(u8, u8)>);

impl StoredCrates {
    pub fn from_crates(crates: &Crates, color: Color) -> Self {
        Self(crates.cells(color).map(Into::into).collect())
    }

    /// Adds a crate of `color` to `crates` at each of these cells, all of which must be ones that `is_possible` accepts.
    pub fn add_to(&self, crates: &mut Crates, color: Color, is_possible: impl Fn(Pos) -> bool) -> Option<()> {
        let mut cells = self.0.iter().map(|cell| Pos::from(*cell));
        cells.all(|at| is_possible(at) && crates.add(color, at)).then_some(())
    }
}

/// A [`Tally`], as the window number, the start and the end of each [`Span`]. Window 0 is a load of the pocket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredTally(Vec<(u8, u32, u32)>);

impl StoredTally {
    pub fn from_tally(tally: &Tally) -> Self {
        Self(tally.spans().map(|Span { number, start, end }| (number.0, start, end)).collect())
    }

    pub fn to_tally(&self) -> Tally {
        self.0.iter().map(|&(number, start, end)| Span { number: WindowNumber(number), start, end }).collect()
    }
}

/// A [`SlotSave`], which is what a slot holds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredSave {
    state: StoredState,
    acts: StoredTally,
    /// The id of the window that saved.
    writer: u64,
    /// The number of that window.
    window: u8,
    touched: bool,
}

impl StoredSave {
    pub fn from_save(save: &SlotSave, level: &SaloLevel) -> Self {
        let SlotSave { snapshot, tally, writer, number, touched } = save;
        Self {
            state: StoredState::from_snapshot(snapshot, level),
            acts: StoredTally::from_tally(tally),
            writer: writer.0,
            window: number.0,
            touched: *touched,
        }
    }

    pub fn to_save(&self, level: &SaloLevel) -> Option<SlotSave> {
        let tally = self.acts.to_tally();
        Some(SlotSave {
            snapshot: self.state.to_slot_snapshot(level, &tally)?,
            tally,
            writer: WindowId(self.writer),
            number: WindowNumber(self.window),
            touched: self.touched,
        })
    }
}

/// The latest save under each window number.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredLastSaves(Pairs<u8, StoredLastSave>);

impl From<&BTreeMap<WindowNumber, LastSave>> for StoredLastSaves {
    fn from(last_saves: &BTreeMap<WindowNumber, LastSave>) -> Self {
        Self(last_saves.iter().map(|(number, save)| (number.0, (*save).into())).collect())
    }
}

impl From<StoredLastSaves> for BTreeMap<WindowNumber, LastSave> {
    fn from(StoredLastSaves(pairs): StoredLastSaves) -> Self {
        pairs.0.into_iter().map(|(number, save)| (WindowNumber(number), save.into())).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredLastSave {
    writer: u64,
    serial: u64,
    acts: u32,
}

impl From<LastSave> for StoredLastSave {
    fn from(LastSave { writer, serial, acts }: LastSave) -> Self {
        Self { writer: writer.0, serial, acts }
    }
}

impl From<StoredLastSave> for LastSave {
    fn from(StoredLastSave { writer, serial, acts }: StoredLastSave) -> Self {
        Self { writer: WindowId(writer), serial, acts }
    }
}

/// What ended an attempt, with the number of the window that ended it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredAttemptEnd {
    Won(u8),
    StartedOver(u8),
    Damaged,
}

impl From<AttemptEnd> for StoredAttemptEnd {
    fn from(end: AttemptEnd) -> Self {
        match end {
            AttemptEnd::Won(number) => Self::Won(number.0),
            AttemptEnd::StartedOver(number) => Self::StartedOver(number.0),
            AttemptEnd::Damaged => Self::Damaged,
        }
    }
}

impl From<StoredAttemptEnd> for AttemptEnd {
    fn from(end: StoredAttemptEnd) -> Self {
        match end {
            StoredAttemptEnd::Won(number) => Self::Won(WindowNumber(number)),
            StoredAttemptEnd::StartedOver(number) => Self::StartedOver(WindowNumber(number)),
            StoredAttemptEnd::Damaged => Self::Damaged,
        }
    }
}
