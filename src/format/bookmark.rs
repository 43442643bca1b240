//! The frozen types for a [`Bookmark`], which says how to open a level again. The files of live and parked windows
//! hold one.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::code;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::difficulty::Difficulty;

#[derive(Serialize, Deserialize)]
pub struct BookmarkEntry {
    /// A built-in id or a share code.
    level: String,
    title: String,
    series: Option<SeriesEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SeriesEntry {
    Daily(Date),
    /// The difficulty, and the puzzle's number in the series.
    Endless(DifficultyEntry, u64),
}

frozen_enum!(DifficultyEntry for Difficulty { Easy = Easy, Medium = Medium, Hard = Hard });

impl From<Bookmark> for BookmarkEntry {
    fn from(Bookmark { level, title, series }: Bookmark) -> Self {
        let series = series.map(|series| match series {
            Series::Daily(date) => SeriesEntry::Daily(date),
            Series::Endless { difficulty, number } => SeriesEntry::Endless(difficulty.into(), number),
        });
        Self { level, title, series }
    }
}

impl From<BookmarkEntry> for Bookmark {
    fn from(BookmarkEntry { level, title, series }: BookmarkEntry) -> Self {
        let series = series.map(|series| match series {
            SeriesEntry::Daily(date) => Series::Daily(date),
            SeriesEntry::Endless(difficulty, number) => {
                Series::Endless { difficulty: difficulty.into(), number }
            }
        });
        Self { level: code::upgrade(level), title, series }
    }
}
