//! The level that was played last.

use std::fs;

use super::Store;
use super::files::{self, Found};
use super::notice::Notice;
use crate::format;
use crate::games::bookmark::Bookmark;

impl Store {
    pub fn last_room(&self) -> Option<Bookmark> {
        match files::read_own(&self.paths()?.last_room(), format::last_room::parse) {
            Ok(Found::Whole(room)) => Some(room),
            _ => None,
        }
    }

    /// Unsynced and unchecked: all that can be lost is one key press on the title screen.
    pub fn set_last_room(&self, room: &Bookmark) {
        let Some(path) = self.writable().map(super::Paths::last_room) else { return };
        match files::read_own(&path, format::last_room::parse) {
            Ok(Found::Whole(last)) if last == *room => {}
            Ok(_) => _ = fs::write(path, format::last_room::write(room)),
            Err(error) => self.notice(Notice::LeftAlone(error)),
        }
    }
}
