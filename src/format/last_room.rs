//! The file that names the level which was played last.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::fault::Fault;
use crate::games::bookmark::{Bookmark, Series};

const FORMAT: u32 = 1;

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
}

pub fn parse(text: &str) -> Result<Bookmark, Fault> {
    let RoomEntry { level, title, daily } = Document::scan(text, FORMAT)?.parse::<LastRoomFile>()?.room;
    Ok(Bookmark { level, title, series: daily.map(Series::Daily) })
}

pub fn write(bookmark: &Bookmark) -> String {
    let Bookmark { level, title, series } = bookmark.clone();
    let room = RoomEntry { level, title, daily: series.and_then(Series::date) };
    document::write(&LastRoomFile { format: FORMAT, room })
}
