//! Turns what a terminal sends into [`TerminalEvent`]s, and works out what the player meant by them.
//!
//! An event passes through these in order:
//!
//! 1. `decoder/` makes events from the bytes of a Unix terminal or of the page's, and `console.rs` from the Windows
//!    console's input.
//! 2. `bursts.rs` recognizes a paste, in terminals that send one as ordinary keys.
//! 3. `clicks.rs` drops the second click of a double click.

pub mod bursts;
pub mod clicks;
#[cfg(any(windows, test))]
pub mod console;
#[cfg_attr(windows, allow(dead_code, reason = "the Windows console sends no bytes"))]
pub mod decoder;

use ratatui::layout::Position;

use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::settings::keys::Key;

/// A paste is truncated to about this length, which is enough for the share code of the largest level.
const MAX_PASTE_BYTES: usize = 2 << 20;

/// Something that has come from the terminal. Its positions are cells of the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum TerminalEvent {
    /// A key, and the character that it types, if any. The key is in lower case, and the character is as typed.
    Key(Key, Option<char>),
    /// A mouse button has been pressed, or the mouse has moved with one held down.
    Mouse(Button, Position),
    /// A mouse button has been released.
    MouseUp,
    /// The mouse has moved with no button held down.
    Hover(Position),
    Scroll(Dir),
    Paste(String),
    /// A file has been dropped on the page. A terminal pastes the file's path instead.
    DroppedFile {
        name: String,
        bytes: Vec<u8>,
    },
    /// The page has been opened by a link, with this after the `#`.
    Link(String),
    /// One of the page's buttons has been tapped.
    Button(Action),
    /// This many of the latest keys have turned out to be the start of a pasted share code, and must be undone.
    UndoKeys(usize),
    /// The terminal has reported where its cursor is, which the game asks in order to measure a glyph.
    CursorReport(Position),
    /// The terminal has read a frame to its end. See [`pacing`](super::pacing).
    Receipt,
}

/// Which mouse button is down, and whether it has just been pressed or is being dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    LeftDrag,
    Right,
    RightDrag,
}

impl TerminalEvent {
    /// Returns the event for the key that types `c`.
    pub fn from_char(c: char) -> Self {
        let lowercase = c.to_lowercase().next().unwrap_or(c);
        Self::Key(Key::Char(lowercase), Some(c))
    }

    /// Returns the event for Ctrl with `letter`. Terminals send Enter as Ctrl+M or Ctrl+J and Tab as Ctrl+I, and
    /// some send Backspace as Ctrl+H.
    fn from_control_letter(letter: char) -> Self {
        let key = match letter.to_ascii_lowercase() {
            'm' | 'j' => Key::Enter,
            'i' => Key::Tab,
            'h' => Key::Backspace,
            letter => Key::Ctrl(letter),
        };
        Self::Key(key, None)
    }
}
