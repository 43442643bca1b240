//! The file that names the level that was played last, for Continue on the title screen.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::code;
use super::document::{self, Document};
use super::parse_error::ParseError;
use crate::games::bookmark::{Bookmark, Series};

const FORMAT: u32 = 1;

/// The level that was played last.
#[derive(Debug, PartialEq, Eq)]
pub struct LastPlayedLevel {
    pub bookmark: Bookmark,
    /// The level's file, if it has one. If the file is in the data directory, the path is relative to that.
    pub file: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct LastPlayedFile {
    format: u32,
    room: StoredLastPlayed,
}

#[derive(Serialize, Deserialize)]
struct StoredLastPlayed {
    /// A built-in id or a share code.
    level: String,
    title: String,
    /// The date of a daily puzzle. An endless puzzle's place in its series is not stored here.
    daily: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

pub fn parse(text: &str) -> Result<LastPlayedLevel, ParseError> {
    let stored: LastPlayedFile = Document::scan(text, FORMAT)?.deserialize()?;
    let StoredLastPlayed { level, title, daily, file } = stored.room;
    let bookmark = Bookmark { level: code::upgrade(level), title, series: daily.map(Series::Daily) };
    Ok(LastPlayedLevel { bookmark, file })
}

pub fn write(last_played: &LastPlayedLevel) -> String {
    let Bookmark { level, title, series } = last_played.bookmark.clone();
    let room = StoredLastPlayed {
        level,
        title,
        daily: series.and_then(Series::date),
        file: last_played.file.clone(),
    };
    document::write(&LastPlayedFile { format: FORMAT, room })
}
