//! A window's journal: what has happened to it, in a form that can be added to after every key.
//!
//! It is one line of text, and then frames: the header, and the game's entries. It is binary, since a long history
//! must open at once.

pub mod salo;
pub mod windup;

use std::io::{BufRead, Read};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::bookmark::BookmarkEntry;
pub use super::frame::write_frame;
use super::frame::{encode, read_frame};
use super::parse_error::ParseError;
use crate::games::Fingerprint;
use crate::games::bookmark::Bookmark;
use crate::games::history::{Change, Origin};
use crate::games::player::Player;
use crate::games::window::{WindowId, WindowNumber};

const FORMAT: u32 = 1;
const FIRST_LINE: &str = "salo window, format: ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub room: Fingerprint,
    pub number: WindowNumber,
    pub window: WindowId,
    /// A draft has none.
    pub bookmark: Option<Bookmark>,
    pub player: Player,
}

#[derive(Serialize, Deserialize)]
struct HeaderEntry {
    room: u64,
    number: u8,
    window: u64,
    bookmark: Option<BookmarkEntry>,
}

/// What a journal starts with.
pub fn write_header(header: &Header) -> Vec<u8> {
    let Header { room, number, window, bookmark, player } = header.clone();
    let entry =
        HeaderEntry { room: room.0, number: number.0, window: window.0, bookmark: bookmark.map(Into::into) };
    // A guest's name fills the rest of the frame.
    let contents = [&encode(&entry), player.guest_name().unwrap_or_default().as_bytes()].concat();
    [format!("{FIRST_LINE}{FORMAT}\n").into_bytes(), write_frame(&contents)].concat()
}

/// Reads no further than the header.
pub fn read_header(input: &mut impl BufRead) -> Result<Header, ParseError> {
    let mut line = String::new();
    let _ = input.take(64).read_line(&mut line);
    match line.trim_end().strip_prefix(FIRST_LINE).and_then(|format| format.parse::<u64>().ok()) {
        Some(format) if format > FORMAT.into() => return Err(ParseError::later(format, FORMAT)),
        Some(1) => {}
        _ => return Err(ParseError::new("this does not start as a parked window does")),
    }
    let mut bytes = Vec::new();
    let entry = read_frame(input, &mut bytes).and_then(|()| {
        let (entry, name) = postcard::take_from_bytes(&bytes).ok()?;
        Some((
            entry,
            if name.is_empty() { Player::Host } else { Player::guest(str::from_utf8(name).ok()?).ok()? },
        ))
    });
    let (HeaderEntry { room, number, window, bookmark }, player) =
        entry.ok_or_else(|| ParseError::new("this parked window's header is cut short or changed"))?;
    Ok(Header {
        room: Fingerprint(room),
        number: WindowNumber(number),
        window: WindowId(window),
        bookmark: bookmark.map(Into::into),
        player,
    })
}

/// The entries of all the frames after the header, up to the first that is damaged.
pub fn read_entries(mut frames: &[u8]) -> (Vec<u8>, Option<ParseError>) {
    let mut entries = Vec::with_capacity(frames.len());
    while !frames.is_empty() {
        let (whole, left) = (entries.len(), frames.len());
        if read_frame(&mut frames, &mut entries).is_none() {
            entries.truncate(whole);
            let cause = format!("the last {left} bytes of this parked window are cut short or changed");
            return (entries, Some(ParseError::new(cause)));
        }
    }
    (entries, None)
}

/// Hands each entry to `take`, which gives `None` for one that could not have happened. It says how many there are.
fn decode_each<E: DeserializeOwned>(
    mut bytes: &[u8],
    mut take: impl FnMut(E) -> Option<()>,
) -> Result<usize, ParseError> {
    let mut count = 0;
    while !bytes.is_empty() {
        count += 1;
        let taken =
            postcard::take_from_bytes(bytes).ok().and_then(|(entry, rest)| take(entry).map(|()| rest));
        bytes = taken.ok_or_else(|| {
            ParseError::new(format!("entry {count} of this parked window does not fit its level"))
        })?;
    }
    Ok(count)
}

#[derive(Serialize, Deserialize)]
enum ChangeEntry<Made, Again> {
    Made(Made),
    Redone(Made),
    Undone,
    Redoable(Again),
}

impl<Made, Again> ChangeEntry<Made, Again> {
    fn of<M, A>(change: &Change<M, A>, made: impl Fn(&M) -> Made, again: impl Fn(&A) -> Again) -> Self {
        match change {
            Change::Made(mv, Origin::New) => Self::Made(made(mv)),
            Change::Made(mv, Origin::Redo) => Self::Redone(made(mv)),
            Change::Undone => Self::Undone,
            Change::Redoable(mv) => Self::Redoable(again(mv)),
        }
    }

    fn change<M, A>(
        self,
        made: impl Fn(Made) -> Option<M>,
        again: impl Fn(Again) -> A,
    ) -> Option<Change<M, A>> {
        Some(match self {
            Self::Made(mv) => Change::Made(made(mv)?, Origin::New),
            Self::Redone(mv) => Change::Made(made(mv)?, Origin::Redo),
            Self::Undone => Change::Undone,
            Self::Redoable(mv) => Change::Redoable(again(mv)),
        })
    }
}
