//! The frozen types for a [`Bookmark`], which says how to open a level again. The files of live and parked windows
//! hold one.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::code;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::difficulty::Difficulty;

#[derive(Serialize, Deserialize)]
pub struct StoredBookmark {
    /// A built-in id or a share code.
    level: String,
    title: String,
    series: Option<StoredSeries>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredSeries {
    Daily(Date),
    /// The difficulty, and the puzzle's number in the series.
    Endless(StoredDifficulty, u64),
}

frozen_enum!(StoredDifficulty for Difficulty { Easy = Easy, Medium = Medium, Hard = Hard });

impl From<Bookmark> for StoredBookmark {
    fn from(Bookmark { level, title, series }: Bookmark) -> Self {
        let series = series.map(|series| match series {
            Series::Daily(date) => StoredSeries::Daily(date),
            Series::Endless { difficulty, number } => StoredSeries::Endless(difficulty.into(), number),
        });
        Self { level, title, series }
    }
}

impl From<StoredBookmark> for Bookmark {
    fn from(StoredBookmark { level, title, series }: StoredBookmark) -> Self {
        let series = series.map(|series| match series {
            StoredSeries::Daily(date) => Series::Daily(date),
            StoredSeries::Endless(difficulty, number) => {
                Series::Endless { difficulty: difficulty.into(), number }
            }
        });
        Self { level: code::upgrade(level), title, series }
    }
}
