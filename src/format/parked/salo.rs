//! The entries of a Salo window's journal. The types are frozen.
//!
//! Each `write_*` function encodes one entry, and [`read`] replays them all.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{JournalHeader, StoredChange, encode, replay_entries};
use crate::format::level::stored::Dir;
use crate::format::parse_error::ParseError;
use crate::format::pocket::StoredPocketSave;
use crate::format::stored_saves::{StoredLastSave, StoredSave, StoredState, StoredTally};
use crate::games::grid::{self, Grid};
use crate::games::salo::attempt::{
    AttemptId, Change, LoadRecord, MoveRecord, PlayedWindow, PocketSaveRecord, SaveRecord,
};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::{Move, POCKET, has_slot};
use crate::games::salo::sight::{Appearance, Sight};
use crate::games::window::WindowNumber;

/// A window that has been rebuilt from its journal.
pub struct ParkedWindow {
    pub window: PlayedWindow,
    pub view: View,
    /// What the window has seen of each cell, if the room has fog.
    pub sight: Grid<Sight>,
    /// How many entries the journal has.
    pub entry_count: usize,
}

/// The state of a window's screen, which is no part of its undo history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub facing: grid::Dir,
    /// The index of the slot that saving and loading use.
    pub slot: usize,
    /// The windows that were open in the same terminal, this one included, in the order of their panes.
    pub panes: Vec<WindowNumber>,
    pub has_focus: bool,
    /// How many acts have been made in that terminal, including those that were undone.
    pub acts_tried: u32,
}

#[derive(Serialize, Deserialize)]
enum JournalEntry {
    /// The id of the window's attempt. It comes before any change.
    Attempt(u64),
    Change(StoredChange<StoredPlayedMove, StoredMove>),
    /// A [`View`], which replaces any earlier one.
    View {
        facing: Dir,
        slot: u8,
        panes: Vec<u8>,
        has_focus: bool,
        acts_tried: u32,
    },
    /// Cells that were seen through the fog, each with its appearance as [`encode_appearance`] packs it.
    Seen(Vec<((u8, u8), u8)>),
}

#[derive(Serialize, Deserialize)]
enum StoredMove {
    Step(Dir),
    Use(Dir),
    Color,
    Save(u8),
    Load(u8),
    Restart,
}

/// A move that has been played. A load or a save includes what it found in its slot, since the slot may hold
/// something else by the time that the journal is replayed.
#[derive(Serialize, Deserialize)]
enum StoredPlayedMove {
    /// A move that involves no slot.
    Alone(StoredMove),
    Load {
        slot: u8,
        state: StoredState,
        acts: StoredTally,
    },
    Save {
        slot: u8,
        acts: StoredTally,
        window: u8,
        serial: u64,
        earlier_save: Option<StoredSave>,
        earlier_last_save: Option<StoredLastSave>,
    },
    PocketSave {
        id: u64,
        earlier_save: Option<StoredPocketSave>,
    },
}

pub fn write_attempt(attempt: AttemptId) -> Vec<u8> {
    encode(&JournalEntry::Attempt(attempt.0))
}

pub fn write_change(change: &Change, level: &SaloLevel) -> Vec<u8> {
    let entry = StoredChange::from_change(
        change,
        |played| StoredPlayedMove::from_played(played, level),
        |mv| (*mv).into(),
    );
    encode(&JournalEntry::Change(entry))
}

pub fn write_view(view: &View) -> Vec<u8> {
    let View { facing, slot, ref panes, has_focus, acts_tried } = *view;
    let panes = panes.iter().map(|number| number.0).collect();
    encode(&JournalEntry::View { facing: facing.into(), slot: slot as u8, panes, has_focus, acts_tried })
}

/// Encodes the cells whose appearance differs between `before` and `now`. Returns no bytes if there are none.
pub fn write_seen(now: &Grid<Sight>, before: Option<&Grid<Sight>>) -> Vec<u8> {
    let mut cells = Vec::new();
    for (at, sight) in now.iter() {
        let Some(appearance) = sight.appearance() else { continue };
        if Some(appearance) != before.and_then(|before| before.get(at).appearance()) {
            cells.push((at.into(), encode_appearance(appearance)));
        }
    }
    if cells.is_empty() { Vec::new() } else { encode(&JournalEntry::Seen(cells)) }
}

const RED_CRATE: u8 = 0x40;
const BLUE_CRATE: u8 = 0x80;

/// Packs an appearance into a byte: the cell's state in the low six bits, and a bit for a crate of each color.
fn encode_appearance(Appearance { state, pile }: Appearance) -> u8 {
    let red = if pile.red { RED_CRATE } else { 0 };
    let blue = if pile.blue { BLUE_CRATE } else { 0 };
    state | red | blue
}

fn decode_appearance(byte: u8) -> Appearance {
    let pile = Pile { red: byte & RED_CRATE != 0, blue: byte & BLUE_CRATE != 0 };
    Appearance { state: byte & !(RED_CRATE | BLUE_CRATE), pile }
}

/// Rebuilds a window by replaying the encoded `entries`. Fails at an entry that could not have happened in `level`.
pub fn read(header: &JournalHeader, entries: &[u8], level: &SaloLevel) -> Result<ParkedWindow, ParseError> {
    let mut window = PlayedWindow::new(level, AttemptId::default(), header.window, header.number);
    let mut view = View::default();
    let mut sight = level.sides[0].tiles.map(|_, _| Sight::Unseen);
    let entry_count = replay_entries(entries, |entry| {
        match entry {
            JournalEntry::Attempt(id) => window.attempt = AttemptId(id),
            JournalEntry::Change(change) => {
                let change = change.into_change(|played| played.into_played(level), Move::from)?;
                if let Change::Redoable(Move::Save(slot) | Move::Load(slot)) = change {
                    checked_slot(level, slot as u8)?;
                }
                window.apply(level, change)?;
            }
            JournalEntry::View { facing, slot, panes, has_focus, acts_tried } => {
                let panes = panes.into_iter().map(WindowNumber).collect();
                view = View {
                    facing: facing.into(),
                    slot: checked_slot(level, slot)?,
                    panes,
                    has_focus,
                    acts_tried,
                };
            }
            JournalEntry::Seen(cells) => {
                for (at, byte) in cells {
                    sight.set(at.into(), Sight::Remembered(decode_appearance(byte)));
                }
            }
        }
        Some(())
    })?;
    Ok(ParkedWindow { window, view, sight, entry_count })
}

/// Returns the error for a journal that replays well, but disagrees with its room's file.
pub fn last_save_mismatch() -> ParseError {
    ParseError::new("this parked window and its room disagree about its last save")
}

/// Returns a stored slot index, or `None` if the room has no such slot.
fn checked_slot(level: &SaloLevel, slot: u8) -> Option<usize> {
    Some(usize::from(slot)).filter(|slot| has_slot(level, *slot))
}

impl StoredPlayedMove {
    fn from_played(played: &MoveRecord, level: &SaloLevel) -> Self {
        match played {
            MoveRecord::Local(mv) => Self::Alone((*mv).into()),
            MoveRecord::Load(load) => Self::Load {
                slot: load.slot as u8,
                state: StoredState::from_snapshot(&load.snapshot, level),
                acts: StoredTally::from_tally(&load.tally),
            },
            MoveRecord::Save(save) => Self::Save {
                slot: save.slot as u8,
                acts: StoredTally::from_tally(&save.tally),
                window: save.number.0,
                serial: save.serial,
                earlier_save: save.earlier_save.as_ref().map(|earlier| StoredSave::from_save(earlier, level)),
                earlier_last_save: save.earlier_last_save.map(Into::into),
            },
            MoveRecord::PocketSave(save) => {
                Self::PocketSave { id: save.id, earlier_save: save.earlier_save.as_ref().map(Into::into) }
            }
        }
    }

    /// Returns `None` if a slot or a save does not fit `level`.
    fn into_played(self, level: &SaloLevel) -> Option<MoveRecord> {
        Some(match self {
            Self::Alone(mv) => MoveRecord::Local(mv.into()),
            Self::Load { slot, state, acts } => MoveRecord::Load(Rc::new(LoadRecord {
                slot: checked_slot(level, slot)?,
                snapshot: state.to_slot_snapshot(level, &acts.to_tally())?,
                tally: acts.to_tally(),
            })),
            Self::Save { slot, acts, window, serial, earlier_save, earlier_last_save } => {
                MoveRecord::Save(Rc::new(SaveRecord {
                    slot: checked_slot(level, slot).filter(|slot| *slot != POCKET)?,
                    tally: acts.to_tally(),
                    number: WindowNumber(window),
                    serial,
                    earlier_save: match earlier_save {
                        Some(earlier) => Some(earlier.to_save(level)?),
                        None => None,
                    },
                    earlier_last_save: earlier_last_save.map(Into::into),
                }))
            }
            Self::PocketSave { id, earlier_save } => {
                let earlier_save = match earlier_save {
                    Some(earlier) => Some(earlier.to_save()?),
                    None => None,
                };
                MoveRecord::PocketSave(Rc::new(PocketSaveRecord { id, earlier_save }))
            }
        })
    }
}

impl From<Move> for StoredMove {
    fn from(mv: Move) -> Self {
        match mv {
            Move::Step(dir) => Self::Step(dir.into()),
            Move::Use(dir) => Self::Use(dir.into()),
            Move::ToggleColor => Self::Color,
            Move::Save(slot) => Self::Save(slot as u8),
            Move::Load(slot) => Self::Load(slot as u8),
            Move::Restart => Self::Restart,
        }
    }
}

impl From<StoredMove> for Move {
    fn from(entry: StoredMove) -> Self {
        match entry {
            StoredMove::Step(dir) => Self::Step(dir.into()),
            StoredMove::Use(dir) => Self::Use(dir.into()),
            StoredMove::Color => Self::ToggleColor,
            StoredMove::Save(slot) => Self::Save(slot.into()),
            StoredMove::Load(slot) => Self::Load(slot.into()),
            StoredMove::Restart => Self::Restart,
        }
    }
}
