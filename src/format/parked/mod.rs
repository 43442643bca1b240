//! A window's *journal*: the file that lists what has happened to the window. Replaying it rebuilds the window with
//! its undo history, which is how a parked window comes back.
//!
//! ```text
//! "salo window, format: 2\n"
//! a frame with the header
//! any number of frames, each with one or more entries
//! ```
//!
//! A frame can be appended after every key, and a crash damages only the last one. The file is binary because a long
//! history must open at once. This module has what both games share, and `salo` and `windup` have their entries.

pub mod salo;
pub mod windup;

use std::io::{BufRead, Read};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::bookmark::StoredBookmark;
pub use super::frame::write_frame;
use super::frame::{encode, read_frame};
use super::parse_error::ParseError;
use crate::games::Fingerprint;
use crate::games::bookmark::Bookmark;
use crate::games::history::{Change, Origin};
use crate::games::player::Player;
use crate::games::window::{WindowId, WindowNumber};

/// Format 2 only adds the pocket's moves, so one set of types reads both formats.
const FORMAT: u32 = 2;
const FIRST_LINE_PREFIX: &str = "salo window, format: ";
/// This stops a file of some other kind from being read whole in search of a newline.
const MAX_FIRST_LINE_BYTES: u64 = 64;

/// Says which window a journal belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalHeader {
    /// The fingerprint of the window's level.
    pub fingerprint: Fingerprint,
    pub number: WindowNumber,
    pub window: WindowId,
    /// How to open the level again, or `None` if it is the editor's draft.
    pub bookmark: Option<Bookmark>,
    pub player: Player,
}

/// The start of the header's frame. The rest of the frame is a guest's name in UTF-8, or nothing for the host.
#[derive(Serialize, Deserialize)]
struct StoredHeader {
    room: u64,
    number: u8,
    window: u64,
    bookmark: Option<StoredBookmark>,
}

/// Returns the bytes that a journal starts with: its first line, and the header's frame.
pub fn write_header(header: &JournalHeader) -> Vec<u8> {
    let JournalHeader { fingerprint: room, number, window, bookmark, player } = header.clone();
    let entry =
        StoredHeader { room: room.0, number: number.0, window: window.0, bookmark: bookmark.map(Into::into) };
    let contents = [&encode(&entry), player.guest_name().unwrap_or_default().as_bytes()].concat();
    [format!("{FIRST_LINE_PREFIX}{FORMAT}\n").into_bytes(), write_frame(&contents)].concat()
}

/// Reads the first line and the header, and leaves `input` at the first frame of entries.
pub fn read_header(input: &mut impl BufRead) -> Result<JournalHeader, ParseError> {
    let mut line = String::new();
    // If this fails, the line is refused below.
    let _ = input.take(MAX_FIRST_LINE_BYTES).read_line(&mut line);
    match line.trim_end().strip_prefix(FIRST_LINE_PREFIX).and_then(|format| format.parse::<u64>().ok()) {
        Some(format) if format > u64::from(FORMAT) => Err(ParseError::too_new(format, FORMAT)),
        Some(1 | 2) => read_header_frame(input)
            .ok_or_else(|| ParseError::new("this parked window's header is cut short or changed")),
        _ => Err(ParseError::new("this does not start as a parked window does")),
    }
}

fn read_header_frame(input: &mut impl Read) -> Option<JournalHeader> {
    let mut contents = Vec::new();
    read_frame(input, &mut contents)?;
    let (entry, guest_name) = postcard::take_from_bytes::<StoredHeader>(&contents).ok()?;
    let player = match str::from_utf8(guest_name).ok()? {
        "" => Player::Host,
        name => Player::guest(name).ok()?,
    };
    Some(JournalHeader {
        fingerprint: Fingerprint(entry.room),
        number: WindowNumber(entry.number),
        window: WindowId(entry.window),
        bookmark: entry.bookmark.map(Into::into),
        player,
    })
}

/// Joins the contents of the `frames` that follow the header, which gives the encoded entries.
///
/// If a frame is damaged, this returns the entries before it, and an error that says how much was lost.
pub fn read_entries(mut frames: &[u8]) -> (Vec<u8>, Option<ParseError>) {
    let mut entries = Vec::with_capacity(frames.len());
    while !frames.is_empty() {
        let valid_length = entries.len();
        let bytes_left = frames.len();
        if read_frame(&mut frames, &mut entries).is_none() {
            entries.truncate(valid_length);
            let cause = format!("the last {bytes_left} bytes of this parked window are cut short or changed");
            return (entries, Some(ParseError::new(cause)));
        }
    }
    (entries, None)
}

/// Decodes each entry in `bytes` and passes it to `apply`, which returns `None` if the entry could not have happened.
/// Returns the number of entries.
fn replay_entries<Entry: DeserializeOwned>(
    mut bytes: &[u8],
    mut apply: impl FnMut(Entry) -> Option<()>,
) -> Result<usize, ParseError> {
    let mut count = 0;
    while !bytes.is_empty() {
        count += 1;
        let invalid =
            || ParseError::new(format!("entry {count} of this parked window does not fit its level"));
        let (entry, rest) = postcard::take_from_bytes(bytes).map_err(|_| invalid())?;
        apply(entry).ok_or_else(invalid)?;
        bytes = rest;
    }
    Ok(count)
}

/// A [`Change`] of either game. `Played` stores a move that has been played, and `Redo` one that waits to be redone.
#[derive(Serialize, Deserialize)]
enum StoredChange<Played, Redo> {
    Played(Played),
    Redone(Played),
    Undone,
    Redoable(Redo),
}

impl<Played, Redo> StoredChange<Played, Redo> {
    fn from_change<P, R>(
        change: &Change<P, R>,
        convert_played: impl Fn(&P) -> Played,
        convert_redo: impl Fn(&R) -> Redo,
    ) -> Self {
        match change {
            Change::Played(mv, Origin::New) => Self::Played(convert_played(mv)),
            Change::Played(mv, Origin::Redo) => Self::Redone(convert_played(mv)),
            Change::Undone => Self::Undone,
            Change::Redoable(mv) => Self::Redoable(convert_redo(mv)),
        }
    }

    /// Returns `None` if `convert_played` does.
    fn into_change<P, R>(
        self,
        convert_played: impl Fn(Played) -> Option<P>,
        convert_redo: impl Fn(Redo) -> R,
    ) -> Option<Change<P, R>> {
        Some(match self {
            Self::Played(mv) => Change::Played(convert_played(mv)?, Origin::New),
            Self::Redone(mv) => Change::Played(convert_played(mv)?, Origin::Redo),
            Self::Undone => Change::Undone,
            Self::Redoable(mv) => Change::Redoable(convert_redo(mv)),
        })
    }
}
