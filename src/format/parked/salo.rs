//! The entries of a Salo window's journal. These types are frozen.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{ChangeEntry, Header, decode_each, encode};
use crate::format::level::entries::Dir;
use crate::format::parse_error::ParseError;
use crate::format::saves::{LastSaveEntry, SaveEntry, StateEntry, TallyEntry};
use crate::games::grid::{self, Grid};
use crate::games::salo::attempt::{AttemptId, Change, LoadMade, Made, PlayedWindow, SaveMade};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::Level;
use crate::games::salo::rules::Move;
use crate::games::salo::sight::{Look, Sight};
use crate::games::window::WindowNumber;

/// All that a journal holds.
pub struct ParkedWindow {
    pub window: PlayedWindow,
    pub view: View,
    /// What it has seen, if the room has fog.
    pub sight: Grid<Sight>,
    /// How many entries it took.
    pub entries: usize,
}

/// What belongs to the screen, and to no move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub facing: grid::Dir,
    /// The slot that saving and loading use.
    pub slot: usize,
    /// Every pane of its terminal, in order.
    pub panes: Vec<WindowNumber>,
    pub has_focus: bool,
    /// Every act that has been made in that terminal, undone or not.
    pub effort: u32,
}

#[derive(Serialize, Deserialize)]
enum JournalEntry {
    /// It comes before any change.
    Attempt(u64),
    Change(ChangeEntry<MadeEntry, MoveEntry>),
    View {
        facing: Dir,
        slot: u8,
        panes: Vec<u8>,
        has_focus: bool,
        effort: u32,
    },
    /// Cells, each with how it looked: its state, and a bit for a crate of each color.
    Seen(Vec<((u8, u8), u8)>),
}

#[derive(Serialize, Deserialize)]
enum MoveEntry {
    Step(Dir),
    Use(Dir),
    Color,
    Save(u8),
    Load(u8),
    Restart,
}

#[derive(Serialize, Deserialize)]
enum MadeEntry {
    Alone(MoveEntry),
    Load {
        slot: u8,
        state: StateEntry,
        acts: TallyEntry,
    },
    Save {
        slot: u8,
        acts: TallyEntry,
        window: u8,
        serial: u64,
        earlier_save: Option<SaveEntry>,
        earlier_last_save: Option<LastSaveEntry>,
    },
}

pub fn write_attempt(attempt: AttemptId) -> Vec<u8> {
    encode(&JournalEntry::Attempt(attempt.0))
}

pub fn write_change(change: &Change, level: &Level) -> Vec<u8> {
    encode(&JournalEntry::Change(ChangeEntry::of(
        change,
        |made| MadeEntry::of(made, level),
        |mv| (*mv).into(),
    )))
}

pub fn write_view(view: &View) -> Vec<u8> {
    let View { facing, slot, ref panes, has_focus, effort } = *view;
    let panes = panes.iter().map(|number| number.0).collect();
    encode(&JournalEntry::View { facing: facing.into(), slot: slot as u8, panes, has_focus, effort })
}

/// What has been seen `now` and was not so `before`. It is empty if there is nothing.
pub fn write_seen(now: &Grid<Sight>, before: Option<&Grid<Sight>>) -> Vec<u8> {
    let news =
        now.iter().filter(|(at, sight)| sight.look() != before.and_then(|before| before.get(*at).look()));
    let cells: Vec<_> = news.filter_map(|(at, sight)| Some((at.into(), look_byte(sight.look()?)))).collect();
    if cells.is_empty() { Vec::new() } else { encode(&JournalEntry::Seen(cells)) }
}

const RED_CRATE: u8 = 0x40;
const BLUE_CRATE: u8 = 0x80;

fn look_byte(Look { state, pile }: Look) -> u8 {
    state | if pile.red { RED_CRATE } else { 0 } | if pile.blue { BLUE_CRATE } else { 0 }
}

fn look_of(byte: u8) -> Look {
    let pile = Pile { red: byte & RED_CRATE != 0, blue: byte & BLUE_CRATE != 0 };
    Look { state: byte & !(RED_CRATE | BLUE_CRATE), pile }
}

pub fn read(header: &Header, entries: &[u8], level: &Level) -> Result<ParkedWindow, ParseError> {
    let mut window = PlayedWindow::new(level, AttemptId::default(), header.window, header.number);
    let mut view = View::default();
    let mut sight = level.sides[0].tiles.map(|_, _| Sight::Unseen);
    let entries = decode_each(entries, |entry| {
        match entry {
            JournalEntry::Attempt(id) => window.attempt = AttemptId(id),
            JournalEntry::Change(change) => {
                let change = change.change(|made| made.made(level), Move::from)?;
                if let Change::Redoable(Move::Save(slot) | Move::Load(slot)) = change
                    && slot >= level.slots
                {
                    return None;
                }
                window.take(level, change)?;
            }
            JournalEntry::View { facing, slot, panes, has_focus, effort } => {
                let panes = panes.into_iter().map(WindowNumber).collect();
                view = View { facing: facing.into(), slot: slot_in(level, slot)?, panes, has_focus, effort };
            }
            JournalEntry::Seen(cells) => {
                for (at, byte) in cells {
                    sight.set(at.into(), Sight::Remembered(look_of(byte)));
                }
            }
        }
        Some(())
    })?;
    Ok(ParkedWindow { window, view, sight, entries })
}

/// The fault of a journal that is whole, but disagrees with its room's file.
pub fn out_of_step() -> ParseError {
    ParseError::new("this parked window and its room disagree about its last save")
}

fn slot_in(level: &Level, slot: u8) -> Option<usize> {
    Some(usize::from(slot)).filter(|slot| *slot < level.slots)
}

impl MadeEntry {
    fn of(made: &Made, level: &Level) -> Self {
        match made {
            Made::Alone(mv) => Self::Alone((*mv).into()),
            Made::Load(load) => Self::Load {
                slot: load.slot as u8,
                state: StateEntry::of(&load.snapshot, level),
                acts: TallyEntry::of(&load.tally),
            },
            Made::Save(save) => Self::Save {
                slot: save.slot as u8,
                acts: TallyEntry::of(&save.tally),
                window: save.number.0,
                serial: save.serial,
                earlier_save: save.earlier_save.as_ref().map(|earlier| SaveEntry::of(earlier, level)),
                earlier_last_save: save.earlier_last_save.map(Into::into),
            },
        }
    }

    fn made(self, level: &Level) -> Option<Made> {
        Some(match self {
            Self::Alone(mv) => Made::Alone(mv.into()),
            Self::Load { slot, state, acts } => Made::Load(Rc::new(LoadMade {
                slot: slot_in(level, slot)?,
                snapshot: state.slot_snapshot(level)?,
                tally: acts.tally(),
            })),
            Self::Save { slot, acts, window, serial, earlier_save, earlier_last_save } => {
                Made::Save(Rc::new(SaveMade {
                    slot: slot_in(level, slot)?,
                    tally: acts.tally(),
                    number: WindowNumber(window),
                    serial,
                    earlier_save: match earlier_save {
                        Some(earlier) => Some(earlier.save(level)?),
                        None => None,
                    },
                    earlier_last_save: earlier_last_save.map(Into::into),
                }))
            }
        })
    }
}

impl From<Move> for MoveEntry {
    fn from(mv: Move) -> Self {
        match mv {
            Move::Step(dir) => Self::Step(dir.into()),
            Move::Use(dir) => Self::Use(dir.into()),
            Move::Color => Self::Color,
            Move::Save(slot) => Self::Save(slot as u8),
            Move::Load(slot) => Self::Load(slot as u8),
            Move::Restart => Self::Restart,
        }
    }
}

impl From<MoveEntry> for Move {
    fn from(entry: MoveEntry) -> Self {
        match entry {
            MoveEntry::Step(dir) => Self::Step(dir.into()),
            MoveEntry::Use(dir) => Self::Use(dir.into()),
            MoveEntry::Color => Self::Color,
            MoveEntry::Save(slot) => Self::Save(slot.into()),
            MoveEntry::Load(slot) => Self::Load(slot.into()),
            MoveEntry::Restart => Self::Restart,
        }
    }
}
