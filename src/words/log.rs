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
    /// Fewer words, for a screen whose board shows the rest. It may be empty, if the board shows it all.
    brief: Option<String>,
    /// Whether the line was added since the player's last action.
    is_fresh: bool,
}

impl LogLine {
    /// Returns the line as it is said beside a board.
    pub fn brief(&self) -> &str {
        self.brief.as_ref().unwrap_or(&self.text)
    }
}

/// A bounded list of lines. When it is full, adding a line drops the oldest.
#[derive(Default)]
pub struct Log {
    lines: VecDeque<LogLine>,
    has_player_acted: bool,
}

impl Log {
    /// Adds a line. A line that repeats the last one replaces it, so that a held key does not flood the log.
    pub fn push(&mut self, tone: Tone, text: impl Into<String>) {
        self.push_with_brief(tone, text.into(), None);
    }

    /// Adds a line that may have a briefer form. See [`LogLine::brief`].
    pub fn push_with_brief(&mut self, tone: Tone, text: String, brief: Option<String>) {
        self.lines.pop_back_if(|last| last.text == text);
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(LogLine { tone, text, brief, is_fresh: true });
    }

    /// Marks every line as not fresh. A front end calls this when the player acts.
    pub fn mark_all_seen(&mut self) {
        self.has_player_acted = true;
        // The fresh lines are all at the end.
        for line in self.lines.iter_mut().rev().take_while(|line| line.is_fresh) {
            line.is_fresh = false;
        }
    }

    /// Whether [`Self::mark_all_seen`] has ever been called.
    pub fn has_player_acted(&self) -> bool {
        self.has_player_acted
    }

    /// Iterates over the lines that are worth saying now, oldest first. They are the fresh ones, or else a hint that
    /// is the latest line, since the player may still be following it.
    pub fn news(&self) -> impl Iterator<Item = &LogLine> {
        let fresh_count = self.lines.iter().rev().take_while(|line| line.is_fresh).count();
        let ends_in_hint = self.lines.back().is_some_and(|line| line.tone == Tone::Hint);
        let first = self.lines.len() - fresh_count.max(ends_in_hint.into());
        self.lines.range(first..).filter(|line| !line.brief().is_empty())
    }

    /// Iterates over the lines, oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &LogLine> {
        self.lines.iter()
    }
}
