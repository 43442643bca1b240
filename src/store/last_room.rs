//! The level that was played last.

use std::fs;
use std::path::Path;

use super::entry::Entry;
use super::files::{self, Found};
use super::notice::Notice;
use super::{Store, lookup};
use crate::error::Result;
use crate::format;
use crate::format::last_room::LastRoom;
use crate::games::bookmark::Bookmark;

impl Store {
    pub fn last_room(&self) -> Option<Bookmark> {
        self.read_last_room().map(|last| last.bookmark)
    }

    /// Opens a bookmark. If it is the last room's, the level is as its file has it now.
    pub fn level_to_continue(&self, bookmark: &Bookmark) -> Result<Entry> {
        let last = self.read_last_room().filter(|last| last.bookmark.level == bookmark.level);
        let file = last.and_then(|last| Some(self.paths()?.data.join(last.file?)));
        lookup::from_bookmark(bookmark).map(|entry| self.latest(Entry { file, ..entry }))
    }

    fn read_last_room(&self) -> Option<LastRoom> {
        match files::read_own(&self.paths()?.last_room(), format::last_room::parse) {
            Ok(Found::Whole(room)) => Some(room),
            _ => None,
        }
    }

    /// Unsynced and unchecked: all that can be lost is one key press on the title screen.
    pub fn set_last_room(&self, bookmark: &Bookmark, file: Option<&Path>) {
        let Some(paths) = self.writable() else { return };
        let mut room = LastRoom { bookmark: bookmark.clone(), file: file.map(|file| paths.portable(file)) };
        match files::read_own(&paths.last_room(), format::last_room::parse) {
            Ok(Found::Whole(last)) if last.bookmark.level == bookmark.level => {
                // A terminal that has followed another into the level knows nothing of its file.
                room.file = room.file.or(last.file.clone());
                if room == last {
                    return;
                }
            }
            Ok(_) => {}
            Err(error) => return self.notice(Notice::LeftAlone(error)),
        }
        let _ = fs::write(paths.last_room(), format::last_room::write(&room));
    }
}
