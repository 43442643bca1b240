//! The entries of a Windup window's journal. Each is one change to the window's history. The types are frozen.

use serde::{Deserialize, Serialize};

use super::{StoredChange, encode, replay_entries};
use crate::format::level::stored::Dir;
use crate::format::parse_error::ParseError;
use crate::games::windup::level::WindupLevel;
use crate::games::windup::window::{Change, Move, PlayedWindow};

#[derive(Serialize, Deserialize)]
enum StoredMove {
    Blow(Dir),
    Restart,
}

/// Encodes one entry.
pub fn write_change(change: &Change) -> Vec<u8> {
    encode(&StoredChange::from_change(change, StoredMove::from_move, StoredMove::from_move))
}

/// Replays the encoded `entries`, and returns the window with the number of entries.
pub fn read(entries: &[u8], level: &WindupLevel) -> Result<(PlayedWindow, usize), ParseError> {
    let mut window = PlayedWindow::new(level);
    let entry_count = replay_entries(entries, |entry: StoredChange<StoredMove, StoredMove>| {
        let change = entry.into_change(|played| Some(played.into_move()), StoredMove::into_move)?;
        window.apply(level, change, |_, _| {}).ok()
    })?;
    Ok((window, entry_count))
}

impl StoredMove {
    fn from_move(mv: &Move) -> Self {
        match *mv {
            Move::Blow(dir) => Self::Blow(dir.into()),
            Move::Restart => Self::Restart,
        }
    }

    fn into_move(self) -> Move {
        match self {
            Self::Blow(dir) => Move::Blow(dir.into()),
            Self::Restart => Move::Restart,
        }
    }
}
