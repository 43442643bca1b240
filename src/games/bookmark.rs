//! Enough to open a level in another process, or on another day.

use jiff::civil::Date;

use super::grades::Difficulty;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// A built-in id or a share code.
    pub level: String,
    /// For a menu, which then need not open the level.
    pub title: String,
    pub series: Option<Series>,
}

/// Which generated puzzle a level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Daily(Date),
    Endless { difficulty: Difficulty, number: u64 },
}

impl Series {
    pub fn date(self) -> Option<Date> {
        match self {
            Self::Daily(date) => Some(date),
            Self::Endless { .. } => None,
        }
    }
}
