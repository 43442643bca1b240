//! The file by which a live window tells other processes what it is doing. It lasts only as long as the window.
//!
//! The file is one frame, so a reader that catches it half written can tell by the checksum. No old format need be
//! read, and a status in any other format is ignored.

use serde::{Deserialize, Serialize};

use super::bookmark::StoredBookmark;
use super::frame::{encode, read_frame, write_frame};
use super::stored_saves::{StoredCrates, StoredState, StoredTally, can_hold_crate};
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::salo::attempt::{AttemptId, TalliedState, WindowSummary};
use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::rules::{Snapshot, WindowState};
use crate::games::window::{WindowId, WindowNumber};
use crate::games::{Fingerprint, Score};

const FORMAT: u32 = 5;

/// What a live window tells other processes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowStatus {
    /// The level that the window is in.
    pub bookmark: Bookmark,
    /// When the player came to this level, in milliseconds on a clock that all processes share.
    pub entered_at_ms: u64,
    /// The won room or the map that the player came from, if they came from one.
    pub went_on_from: Option<Fingerprint>,
    /// The state of a Salo window. It stays encoded, since only a process that has the level can decode it.
    pub summary: Option<StoredSummary>,
    pub player: Player,
    /// The player's win, for as long as they stay on a level that they have won.
    pub win: Option<WinStatus>,
}

/// The score of a win, and whether it had help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinStatus {
    pub score: Score,
    pub helped: bool,
    /// Whether a load of the pocket is behind the win.
    pub smuggled: bool,
}

#[derive(Serialize, Deserialize)]
struct StatusFile {
    format: u32,
    bookmark: StoredBookmark,
    entered: u64,
    went_on_from: Option<u64>,
    summary: Option<StoredSummary>,
    /// A guest's name, or `None` for the host.
    guest: Option<String>,
    /// The win's windows, its acts, whether it had help, and whether it was smuggled.
    win: Option<(u8, u32, bool, bool)>,
}

/// A Salo window's [`WindowSummary`], as the status file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredSummary {
    id: u64,
    attempt: u64,
    has_moved: bool,
    state: StoredState,
    blue_crates: StoredCrates,
    /// Whether the player is blue.
    blue: bool,
    saved: StoredTally,
    unsaved: u32,
    /// The window number and the serial number of the window's last save.
    last_save: Option<(u8, u64)>,
}

/// Parses a status file. Returns `None` if it is half written, damaged, or in another format.
///
/// The file is overwritten in place, so any bytes after the frame are left from a longer status, and are ignored.
pub fn parse(mut bytes: &[u8]) -> Option<WindowStatus> {
    let mut contents = Vec::new();
    read_frame(&mut bytes, &mut contents)?;
    let StatusFile { format, bookmark, entered, went_on_from, summary, guest, win } =
        postcard::from_bytes(&contents).ok()?;
    if format != FORMAT {
        return None;
    }

    let player = match guest {
        Some(name) => Player::guest(&name).ok()?,
        None => Player::Host,
    };
    let win = win.map(|(windows, acts, helped, smuggled)| WinStatus {
        score: Score { windows, acts },
        helped,
        smuggled,
    });
    let went_on_from = went_on_from.map(Fingerprint);
    Some(WindowStatus {
        bookmark: bookmark.into(),
        entered_at_ms: entered,
        went_on_from,
        summary,
        player,
        win,
    })
}

pub fn write(status: WindowStatus) -> Vec<u8> {
    let WindowStatus { bookmark, entered_at_ms: entered, went_on_from, summary, player, win } = status;
    let guest = player.guest_name().map(str::to_owned);
    let win = win.map(|WinStatus { score, helped, smuggled }| (score.windows, score.acts, helped, smuggled));
    write_frame(&encode(&StatusFile {
        format: FORMAT,
        bookmark: bookmark.into(),
        entered,
        went_on_from: went_on_from.map(|level| level.0),
        summary,
        guest,
        win,
    }))
}

impl StoredSummary {
    pub fn from_summary(summary: &WindowSummary, level: &SaloLevel) -> Self {
        let TalliedState { state, saved_acts, unsaved_acts, last_save } = &summary.tallied;
        Self {
            id: summary.id.0,
            attempt: summary.attempt.0,
            has_moved: summary.has_moved,
            state: StoredState::from_snapshot(&state.snapshot(), level),
            blue_crates: StoredCrates::from_crates(&state.things.crates, Color::Blue),
            blue: state.color == Color::Blue,
            saved: StoredTally::from_tally(saved_acts),
            unsaved: *unsaved_acts,
            last_save: last_save.map(|(number, serial)| (number.0, serial)),
        }
    }

    /// Decodes the summary of window `number`. Returns `None` if it does not fit `level`.
    pub fn to_summary(&self, number: WindowNumber, level: &SaloLevel) -> Option<WindowSummary> {
        let saved_acts = self.saved.to_tally();
        let Snapshot { at, mut things } = self.state.to_snapshot(level, &saved_acts)?;
        self.blue_crates
            .add_to(&mut things.crates, Color::Blue, |at| can_hold_crate(level, at, &saved_acts))?;
        let side = level.side_for_window(number.index())?;
        let tallied = TalliedState {
            state: WindowState { side, at, things, color: if self.blue { Color::Blue } else { Color::Red } },
            saved_acts,
            unsaved_acts: self.unsaved,
            last_save: self.last_save.map(|(number, serial)| (WindowNumber(number), serial)),
        };
        Some(WindowSummary {
            id: WindowId(self.id),
            attempt: AttemptId(self.attempt),
            number,
            has_moved: self.has_moved,
            tallied,
        })
    }
}
