//! What a live window tells other processes. The file lasts only as long as the window.
//!
//! It is one frame, so a reader can tell when it has caught the file being written.

use serde::{Deserialize, Serialize};

use super::bookmark::BookmarkEntry;
use super::frame::{encode, read_frame, write_frame};
use super::saves::{CratesEntry, StateEntry, TallyEntry};
use crate::games::Score;
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::salo::attempt::{AttemptId, Summary, WindowState};
use crate::games::salo::level::{Color, Level};
use crate::games::salo::rules::{Snapshot, Window};
use crate::games::window::{WindowId, WindowNumber};

const FORMAT: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub bookmark: Bookmark,
    /// When the player came to this level, in milliseconds on a clock that all processes share.
    pub entered: u64,
    /// Only a Salo window has one, and only a process that has the level can make sense of it.
    pub summary: Option<SummaryEntry>,
    pub player: Player,
    /// For as long as the player stays on a level that they have won.
    pub win: Option<Won>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Won {
    pub score: Score,
    pub helped: bool,
}

#[derive(Serialize, Deserialize)]
struct StatusFile {
    format: u32,
    bookmark: BookmarkEntry,
    entered: u64,
    summary: Option<SummaryEntry>,
    guest: Option<String>,
    /// Windows, acts, and whether it was helped.
    win: Option<(u8, u32, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SummaryEntry {
    id: u64,
    attempt: u64,
    has_moved: bool,
    state: StateEntry,
    blue_crates: CratesEntry,
    blue: bool,
    saved: TallyEntry,
    unsaved: u32,
    last_save: Option<(u8, u64)>,
}

/// Whatever follows the frame is left over from a longer one.
pub fn parse(mut bytes: &[u8]) -> Option<Status> {
    let mut contents = Vec::new();
    read_frame(&mut bytes, &mut contents)?;
    let StatusFile { format, bookmark, entered, summary, guest, win } =
        postcard::from_bytes(&contents).ok()?;
    let player = guest.map_or(Ok(Player::Host), |name| Player::guest(&name)).ok()?;
    let win = win.map(|(windows, acts, helped)| Won { score: Score { windows, acts }, helped });
    (format == FORMAT).then(|| Status { bookmark: bookmark.into(), entered, summary, player, win })
}

pub fn write(status: Status) -> Vec<u8> {
    let Status { bookmark, entered, summary, player, win } = status;
    let guest = player.guest_name().map(str::to_owned);
    let win = win.map(|Won { score, helped }| (score.windows, score.acts, helped));
    write_frame(&encode(&StatusFile {
        format: FORMAT,
        bookmark: bookmark.into(),
        entered,
        summary,
        guest,
        win,
    }))
}

impl SummaryEntry {
    pub fn of(summary: &Summary, level: &Level) -> Self {
        let WindowState { position, saved, unsaved, last_save } = &summary.now;
        Self {
            id: summary.id.0,
            attempt: summary.attempt.0,
            has_moved: summary.has_moved,
            state: StateEntry::of(&position.snapshot(), level),
            blue_crates: CratesEntry::of(&position.things.crates, Color::Blue),
            blue: position.color == Color::Blue,
            saved: TallyEntry::of(saved),
            unsaved: *unsaved,
            last_save: last_save.map(|(number, serial)| (number.0, serial)),
        }
    }

    pub fn summary(&self, number: WindowNumber, level: &Level) -> Option<Summary> {
        let Snapshot { at, mut things } = self.state.snapshot(level)?;
        self.blue_crates.add_to(&mut things.crates, Color::Blue, level)?;
        let side = level.side_of(number.index())?;
        let now = WindowState {
            position: Window { side, at, things, color: if self.blue { Color::Blue } else { Color::Red } },
            saved: self.saved.tally(),
            unsaved: self.unsaved,
            last_save: self.last_save.map(|(number, serial)| (WindowNumber(number), serial)),
        };
        Some(Summary {
            id: WindowId(self.id),
            attempt: AttemptId(self.attempt),
            number,
            has_moved: self.has_moved,
            now,
        })
    }
}
