//! What the game tells the player, in words.

use std::collections::VecDeque;

use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::settings::keys::Keymap;

const KEPT_LINES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Hint,
    /// Another window did it.
    Elsewhere,
}

/// How messages tell the player to do something.
#[derive(Clone, Debug)]
pub enum Voice {
    Keys(Keymap),
    Words,
}

impl Voice {
    /// "press X", or "type start over".
    pub fn press(&self, action: Action) -> String {
        match self {
            Self::Keys(keys) => format!("press {}", keys.label(action)),
            Self::Words => format!("type {}", action.word()),
        }
    }

    pub fn dir(&self, dir: Dir) -> String {
        match self {
            Self::Keys(_) => dir.arrow().to_string(),
            Self::Words => dir.name().to_owned(),
        }
    }
}

pub struct Line {
    pub tone: Tone,
    pub text: String,
    /// It has come since the player's last action.
    pub fresh: bool,
}

#[derive(Default)]
pub struct Log {
    lines: VecDeque<Line>,
}

impl Log {
    /// A line that repeats the last one replaces it, so that a held key does not flood the log.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        self.lines.pop_back_if(|last| last.text == text);
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Line { tone, text, fresh: true });
    }

    pub fn age(&mut self) {
        self.lines.iter_mut().rev().take_while(|line| line.fresh).for_each(|line| line.fresh = false);
    }

    /// Takes every line, for a reader who is told each one once.
    pub fn drain(&mut self) -> impl Iterator<Item = String> {
        self.lines.drain(..).map(|line| line.text)
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.lines.iter()
    }
}
