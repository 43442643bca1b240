//! The entries of a Windup window's journal. These types are frozen.

use serde::{Deserialize, Serialize};

use super::{ChangeEntry, decode_each, encode};
use crate::format::level::entries::Dir;
use crate::format::parse_error::ParseError;
use crate::games::windup::level::Level;
use crate::games::windup::window::{Change, Move, PlayedWindow};

#[derive(Serialize, Deserialize)]
enum MoveEntry {
    Blow(Dir),
    Restart,
}

pub fn write_change(change: &Change) -> Vec<u8> {
    let entry = |mv: &Move| match *mv {
        Move::Blow(dir) => MoveEntry::Blow(dir.into()),
        Move::Restart => MoveEntry::Restart,
    };
    encode(&ChangeEntry::of(change, entry, entry))
}

/// The window, and how many entries it took.
pub fn read(entries: &[u8], level: &Level) -> Result<(PlayedWindow, usize), ParseError> {
    let mv = |entry| match entry {
        MoveEntry::Blow(dir) => Move::Blow(dir.into()),
        MoveEntry::Restart => Move::Restart,
    };
    let mut window = PlayedWindow::new(level);
    let count = decode_each(entries, |entry: ChangeEntry<MoveEntry, MoveEntry>| {
        window.take(level, entry.change(|made| Some(mv(made)), mv)?, |_, _| {}).ok()
    })?;
    Ok((window, count))
}
