//! The level that was played last.

use std::fs;

use super::Store;
use super::files::{self, Found};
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
        if let Some(paths) = self.writable() {
            let _ = fs::write(paths.last_room(), format::last_room::write(room));
        }
    }
}
