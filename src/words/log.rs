//! The lines that the player has been told.

use std::collections::VecDeque;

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
    pub fn push(&mut self, tone: Tone, text: impl Into<String>) {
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

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.lines.iter()
    }
}
