//! The log: the latest lines of text for the player, which a front end shows or prints.

use std::collections::VecDeque;

const MAX_LINES: usize = 600;

/// The category of a line. A front end chooses the line's style from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Hint,
    /// Something that happened in another window or terminal.
    Elsewhere,
}

pub struct LogLine {
    pub tone: Tone,
    pub text: String,
    /// Whether the line was added since the player's last action.
    pub is_fresh: bool,
}

/// A bounded list of lines. When it is full, adding a line drops the oldest.
#[derive(Default)]
pub struct Log {
    lines: VecDeque<LogLine>,
}

impl Log {
    /// Adds a line. A line that repeats the last one replaces it, so that a held key does not flood the log.
    pub fn push(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        self.lines.pop_back_if(|last| last.text == text);
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(LogLine { tone, text, is_fresh: true });
    }

    /// Marks every line as not fresh. A front end calls this when the player acts.
    pub fn mark_all_seen(&mut self) {
        // The fresh lines are all at the end.
        for line in self.lines.iter_mut().rev().take_while(|line| line.is_fresh) {
            line.is_fresh = false;
        }
    }

    /// Iterates over the lines, oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &LogLine> {
        self.lines.iter()
    }
}
