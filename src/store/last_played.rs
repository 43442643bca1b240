//! The level that was played last, for "Continue" on the title screen.

use std::path::{Path, PathBuf};

use super::DataDir;
use super::files::{FoundFile, ReplaceMode};
use super::notice::{Notice, Notices};
use crate::error::Result;
use crate::format;
use crate::format::last_played::LastPlayedLevel;
use crate::games::bookmark::Bookmark;

/// Reads and writes the file that names the last played level.
#[derive(Clone)]
pub struct LastPlayed {
    /// `None` if there is no data directory.
    dir: Option<DataDir>,
    notices: Notices,
}

impl LastPlayed {
    pub(super) fn new(dir: Option<&DataDir>, notices: &Notices) -> Self {
        Self { dir: dir.cloned(), notices: notices.clone() }
    }

    /// Returns the last played level, or `None` if there is none or the file cannot be read.
    pub fn bookmark(&self) -> Option<Bookmark> {
        Some(self.read().ok()??.bookmark)
    }

    /// Returns the file that the bookmarked level was read from, if that is the level that was played last.
    pub fn level_file(&self, bookmark: &Bookmark) -> Option<PathBuf> {
        let last = self.read().ok()??;
        if last.bookmark.level != bookmark.level {
            return None;
        }
        Some(self.dir.as_ref()?.paths.data.join(last.file?))
    }

    /// Records a level as the last played, with the file that it was read from.
    ///
    /// The write is not locked or synced, and a failure is ignored. At worst, "Continue" offers an earlier level.
    pub fn set(&self, bookmark: &Bookmark, file: Option<&Path>) {
        let Some(DataDir { files, paths, .. }) = &self.dir else { return };
        let file = file.map(|file| paths.portable_name(&**files, file));
        let mut new = LastPlayedLevel { bookmark: bookmark.clone(), file };
        match self.read() {
            Ok(Some(old)) if old.bookmark.level == bookmark.level => {
                // A process that followed another into this level has only its bookmark, so preserve the stored path.
                new.file = new.file.or(old.file.clone());
                if new == old {
                    return;
                }
            }
            Ok(_) => {}
            Err(error) => {
                self.notices.push(Notice::LeftAlone(error));
                return;
            }
        }
        let text = format::last_played::write(&new);
        let _ = files.replace(&paths.last_played(), text.as_bytes(), ReplaceMode::Unsynced);
    }

    /// Reads the file. Returns `None` if it is missing or damaged, so that the next write replaces a damaged one.
    fn read(&self) -> Result<Option<LastPlayedLevel>> {
        let Some(dir) = &self.dir else { return Ok(None) };
        match dir.files.parse_data_file(&dir.paths.last_played(), format::last_played::parse)? {
            FoundFile::Parsed(last) => Ok(Some(last)),
            FoundFile::Missing | FoundFile::Damaged(_) => Ok(None),
        }
    }
}
