//! A reference to a level that can be written to a file, so that another process or a later run can open it.

use jiff::civil::Date;

use super::difficulty::Difficulty;

/// Everything that is needed to open a level again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The id of a built-in level, or else a share code, which holds the whole level.
    pub level: String,
    /// The level's title, so that a menu can show it without opening the level.
    pub title: String,
    /// `None` unless the level is a daily or an endless puzzle.
    pub series: Option<Series>,
}

/// The place of a generated puzzle in its series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// The daily puzzle for this date.
    Daily(Date),
    /// The puzzle with this number in endless mode.
    Endless { difficulty: Difficulty, number: u64 },
}

impl Series {
    /// Returns the date of a daily puzzle, or `None` for an endless one.
    pub fn date(self) -> Option<Date> {
        match self {
            Self::Daily(date) => Some(date),
            Self::Endless { .. } => None,
        }
    }
}
