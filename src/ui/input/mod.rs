//! From what a terminal sends to what its user meant.

pub mod bursts;
pub mod clicks;
#[cfg(any(not(unix), test))]
pub mod console;
#[cfg(unix)]
pub mod decoder;

use ratatui::layout::Position;

use crate::games::grid::Dir;
use crate::settings::keys::Key;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// With the character that it would type, in its own case.
    Key(Key, Option<char>),
    Mouse(Button, Position),
    MouseUp,
    /// The mouse has moved with no button down.
    Hover(Position),
    Scroll(Dir),
    Paste(String),
    /// So many of the last keys were the first letters of a share code, and never meant as keys.
    TakeBack(usize),
    /// The terminal's answer to the question of where its cursor is.
    #[cfg_attr(not(unix), allow(dead_code))]
    Cursor(Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Drag,
    Right,
    RightDrag,
}

/// What is pasted past this is dropped. It holds the code of the largest level.
const MAX_PASTE_BYTES: usize = 2 << 20;

impl Event {
    pub fn typed(c: char) -> Self {
        Self::Key(Key::Char(c.to_lowercase().next().unwrap_or(c)), Some(c))
    }

    fn control(letter: char) -> Self {
        let key = match letter.to_ascii_lowercase() {
            'm' | 'j' => Key::Enter,
            'i' => Key::Tab,
            'h' => Key::Backspace,
            letter => Key::Ctrl(letter),
        };
        Self::Key(key, None)
    }
}
