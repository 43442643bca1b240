//! Whether the player has had help with a level, outside any shared attempt, since they last won it.
//! An empty file says that it has.

use std::fs::{self, File};
use std::path::PathBuf;

use super::{Store, files};
use crate::games::Fingerprint;
use crate::games::player::Player;

impl Store {
    fn help_file(&self, level: Fingerprint) -> Option<PathBuf> {
        self.writable().map(|paths| paths.own_slots().join(format!("{level}.helped")))
    }

    /// If the file cannot be written, this process remembers all the same.
    pub fn add_help(&self, level: Fingerprint) {
        self.0.helped.borrow_mut().insert(level);
        if let Some(path) = self.help_file(level) {
            let _ = files::in_folder(&path, File::create_new);
        }
    }

    pub fn add_help_for(&self, player: &Player, level: Fingerprint) {
        if let Some(theirs) = self.of_player(player) {
            theirs.add_help(level);
        }
    }

    /// Says whether there has been help, and forgets it.
    pub fn take_help(&self, level: Fingerprint) -> bool {
        let file = self.help_file(level).filter(|path| path.exists());
        if let Some(path) = &file {
            let _ = fs::remove_file(path);
        }
        self.0.helped.borrow_mut().remove(&level) || file.is_some()
    }
}
