//! The file that names the level which was played last.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::code;
use super::document::{self, Document};
use super::parse_error::ParseError;
use crate::games::bookmark::{Bookmark, Series};

const FORMAT: u32 = 1;

#[derive(Debug, PartialEq, Eq)]
pub struct LastRoom {
    pub bookmark: Bookmark,
    /// Where the level came from. Within the data directory, it is relative to that.
    pub file: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct LastRoomFile {
    format: u32,
    room: RoomEntry,
}

#[derive(Serialize, Deserialize)]
struct RoomEntry {
    level: String,
    title: String,
    daily: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

pub fn parse(text: &str) -> Result<LastRoom, ParseError> {
    let RoomEntry { level, title, daily, file } = Document::scan(text, FORMAT)?.parse::<LastRoomFile>()?.room;
    Ok(LastRoom {
        bookmark: Bookmark { level: code::upgrade(level), title, series: daily.map(Series::Daily) },
        file,
    })
}

pub fn write(last: &LastRoom) -> String {
    let Bookmark { level, title, series } = last.bookmark.clone();
    let room = RoomEntry { level, title, daily: series.and_then(Series::date), file: last.file.clone() };
    document::write(&LastRoomFile { format: FORMAT, room })
}
