//! The player's pocket, shared between all their processes and rooms through one file.
//!
//! It is kept as a room's slots are: changed only under a lock, replaced whole, set aside if it is damaged, and written
//! again if it is lost. The file first appears when the player comes to know of the pocket.

use std::cell::RefCell;
use std::rc::Rc;

use super::DataDir;
use super::files::FoundFile;
use super::notice::{Notice, Notices};
use crate::error::Result;
use crate::format;
use crate::games::salo::attempt::PocketSlot;

/// The pocket's file. A clone shares the cache.
#[derive(Clone)]
pub struct PocketFile {
    dir: DataDir,
    notices: Notices,
    /// The pocket as it was last read or written. It stands in for a file that is missing or damaged.
    last_seen: Rc<RefCell<Option<PocketSlot>>>,
}

impl PocketFile {
    pub(super) fn new(dir: &DataDir, notices: &Notices) -> Self {
        Self { dir: dir.clone(), notices: notices.clone(), last_seen: Rc::default() }
    }

    /// Returns the pocket as it is now, or `None` if the player has neither used it nor been told of it.
    ///
    /// If the file cannot be read, a notice says so, and the pocket is as it was last seen.
    pub fn read(&self) -> Option<PocketSlot> {
        let refreshed = self.parse().and_then(|found| match found {
            FoundFile::Parsed(pocket) => {
                self.last_seen.replace(Some(pocket));
                Ok(())
            }
            FoundFile::Missing => Ok(()),
            FoundFile::Damaged(_) => self.transact(|_| ()).map(drop),
        });
        if let Err(error) = refreshed {
            self.notices.push(Notice::LeftAlone(error));
        }
        self.last_seen.borrow().clone()
    }

    /// Reads, changes and writes the pocket as one step. After an error, the pocket is as it was.
    ///
    /// Returns the pocket as [`Self::read`] now would, and what the closure returned.
    pub fn transact<T>(&self, change: impl FnOnce(&mut PocketSlot) -> T) -> Result<(Option<PocketSlot>, T)> {
        let DataDir { files, paths, .. } = &self.dir;
        let _lock = files.lock_beside(&paths.pocket())?;
        let last_seen = self.last_seen.borrow().clone();
        // `known` is `None` while the player does not know of the pocket. Then only a save creates the file.
        let (in_file, known) = match self.parse()? {
            FoundFile::Parsed(pocket) => (Some(pocket.clone()), Some(pocket)),
            FoundFile::Missing => (None, last_seen),
            FoundFile::Damaged(damage) => {
                self.notices.push(files.set_aside(&paths.pocket(), damage)?);
                (None, Some(last_seen.unwrap_or_default()))
            }
        };

        let mut pocket = known.clone().unwrap_or_default();
        let result = change(&mut pocket);
        let after = (known.is_some() || pocket.save.is_some()).then_some(pocket);
        if let Some(pocket) = after.as_ref().filter(|_| after != in_file) {
            files.write_data_file(&paths.pocket(), &format::pocket::write(pocket))?;
        }
        self.last_seen.replace(after.clone());
        Ok((after, result))
    }

    /// Records that the player has been told of the pocket. If that cannot be written, it holds for this process.
    pub fn reveal(&self) {
        self.last_seen.borrow_mut().get_or_insert_default();
        self.restore_if_missing();
    }

    /// Recreates a missing file from the pocket as it was last seen.
    pub fn restore_if_missing(&self) {
        if self.last_seen.borrow().is_some() && !self.dir.files.exists(&self.dir.paths.pocket()) {
            let _ = self.transact(|_| ());
        }
    }

    fn parse(&self) -> Result<FoundFile<PocketSlot>> {
        self.dir.files.parse_data_file(&self.dir.paths.pocket(), format::pocket::parse)
    }
}
