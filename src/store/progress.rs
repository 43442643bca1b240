//! Reads and writes the progress file, which holds a player's wins.
//!
//! A write merges wins into the file and never removes any, so instances cannot overwrite each other's wins. This
//! process also caches every win that it has seen, and restores any that go missing from the file.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::DataDir;
use super::files::{FoundFile, MAX_DATA_FILE_BYTES};
use super::notice::{Notice, Notices};
use crate::error::Result;
use crate::format;
use crate::games::player::Player;
use crate::games::progress::{Progress, Win};

/// One player's progress file. A clone shares the cache of wins.
#[derive(Clone)]
pub struct ProgressStore {
    dir: DataDir,
    /// Whether the directory was writable at startup. If not, reading a damaged file fails and does not set it aside.
    was_writable: bool,
    notices: Notices,
    known: Rc<RefCell<KnownWins>>,
}

/// This process's cache of wins, and the state of its failed writes.
#[derive(Default)]
struct KnownWins {
    /// Every win that this process has made or read.
    progress: Progress,
    last_write: LastWrite,
    /// The stores of other players for whom writing a shared win failed, and must be retried.
    unwritten_partners: Vec<ProgressStore>,
    /// The copies of the progress file that could not be read. This stops each from being reported twice.
    unreadable_copies: Vec<PathBuf>,
}

/// The outcome of the latest write to the progress file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LastWrite {
    #[default]
    Succeeded,
    /// Restoring cached wins to the file failed during a read. Later reads do not retry until some write succeeds,
    /// because each retry could block on the file's lock.
    MergeFailed,
    /// Writing a new win failed. [`ProgressStore::retry`] writes it again.
    WinFailed,
}

impl ProgressStore {
    pub(super) fn new(dir: &DataDir, was_writable: bool, notices: &Notices) -> Self {
        Self { dir: dir.clone(), was_writable, notices: notices.clone(), known: Rc::default() }
    }

    /// Returns the player's progress. If the file cannot be read, pushes a notice and returns the cached wins.
    pub fn read_and_repair(&self) -> Progress {
        self.try_read_and_repair().unwrap_or_else(|error| {
            self.notices.push(Notice::LeftAlone(error));
            self.known_progress()
        })
    }

    /// Merges the file and any copies of it into the cache, and returns the result. If the file lacks some of those
    /// wins, this also tries to write them to it.
    pub fn try_read_and_repair(&self) -> Result<Progress> {
        let path = self.dir.paths.progress();
        self.merge_copies_beside(&path);
        let stored = match self.dir.files.parse_data_file(&path, format::progress::parse)? {
            FoundFile::Parsed(stored) => stored,
            FoundFile::Missing => Progress::default(),
            FoundFile::Damaged(damage) if !self.was_writable => return Err(damage),
            FoundFile::Damaged(_) => {
                self.write()?;
                return Ok(self.known_progress());
            }
        };
        self.known.borrow_mut().progress.merge(&stored);

        let progress = self.known_progress();
        let has_no_failed_write =
            self.known.borrow().last_write == LastWrite::Succeeded && !self.has_unwritten_wins();
        if progress != stored && has_no_failed_write && self.write().is_err() {
            self.known.borrow_mut().last_write = LastWrite::MergeFailed;
        }
        Ok(progress)
    }

    /// Records a win. If the write fails, the win still counts in this process, and [`Self::retry`] writes it later.
    pub fn record_win(&self, win: &Win) -> Result<()> {
        self.record(|progress| progress.add_win(win))
    }

    /// Records that the campaign's final room, which has no score, has been won.
    pub fn record_final_room_won(&self) -> Result<()> {
        self.record(|progress| progress.is_final_room_won = true)
    }

    /// Adds the wins of `other`, which has come from another copy of the game. Returns whether any was new or better.
    pub fn merge(&self, other: &Progress) -> Result<bool> {
        let before = self.read_and_repair();
        self.record(|progress| progress.merge(other))?;
        Ok(self.known_progress() != before)
    }

    /// Records a win in the progress of another player, who has shared in it.
    pub fn record_win_for(&self, partner: &Player, win: &Win) -> Result<()> {
        let partner_store = Self::new(&self.dir.for_player(partner), self.was_writable, &Notices::default());
        let recorded = partner_store.record_win(win);
        if recorded.is_err() {
            self.known.borrow_mut().unwritten_partners.push(partner_store);
        }
        recorded
    }

    /// Returns whether a win of this player or of a partner is waiting for [`Self::retry`].
    pub fn has_unwritten_wins(&self) -> bool {
        let known = self.known.borrow();
        known.last_write == LastWrite::WinFailed || !known.unwritten_partners.is_empty()
    }

    /// Retries the failed writes of wins, both this player's and their partners'.
    pub(super) fn retry(&self) -> Result<()> {
        let has_own_win = self.known.borrow().last_write == LastWrite::WinFailed;
        let own_result = if has_own_win { self.write() } else { Ok(()) };

        let partners = &mut self.known.borrow_mut().unwritten_partners;
        while let Some(partner) = partners.last() {
            partner.write()?;
            partners.pop();
        }
        own_result
    }

    /// Merges the cached wins into the file, under its lock. A damaged file is salvaged and set aside first.
    pub fn write(&self) -> Result<()> {
        let files = &self.dir.files;
        let path = self.dir.paths.progress();
        let _lock = files.lock_beside(&path)?;
        let stored = match files.parse_data_file(&path, format::progress::parse)? {
            FoundFile::Parsed(stored) => stored,
            FoundFile::Missing => Progress::default(),
            FoundFile::Damaged(damage) => {
                self.salvage(&path)?;
                self.notices.push(files.set_aside(&path, damage)?);
                Progress::default()
            }
        };

        let mut known = self.known.borrow_mut();
        known.progress.merge(&stored);
        if known.progress != stored {
            files.write_data_file(&path, &format::progress::write(&known.progress))?;
        }
        known.last_write = LastWrite::Succeeded;
        Ok(())
    }

    fn record(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        change(&mut self.known.borrow_mut().progress);
        self.write().inspect_err(|_| self.known.borrow_mut().last_write = LastWrite::WinFailed)
    }

    fn known_progress(&self) -> Progress {
        self.known.borrow().progress.clone()
    }

    /// Merges every other `progress*.ron` in the file's folder into the cache. A sync tool leaves such copies after a
    /// conflict, and a player may bring one from another computer.
    fn merge_copies_beside(&self, path: &Path) {
        for copy in self.dir.files.list_or_empty(&self.dir.paths.own_folder()) {
            if !has_progress_name(&copy) || copy == path {
                continue;
            }
            let mut known = self.known.borrow_mut();
            match self.dir.files.parse_data_file(&copy, format::progress::parse) {
                Ok(FoundFile::Parsed(progress)) => known.progress.merge(&progress),
                Ok(FoundFile::Missing) => {}
                Ok(FoundFile::Damaged(error)) | Err(error) => {
                    if !known.unreadable_copies.contains(&copy) {
                        known.unreadable_copies.push(copy);
                        self.notices.push(Notice::LeftAlone(error));
                    }
                }
            }
        }
    }

    /// Merges the readable lines of a damaged file into the cache, so that one bad line does not lose every win.
    fn salvage(&self, damaged: &Path) -> Result<()> {
        let bytes = self.dir.files.read_bytes(damaged, MAX_DATA_FILE_BYTES)?.unwrap_or_default();
        let text = format::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        self.known.borrow_mut().progress.merge(&format::progress::salvage(&text));
        Ok(())
    }
}

/// Returns whether `file` is named as the progress file or a copy of it is, such as `progress (1).ron`.
pub(super) fn has_progress_name(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("progress") && name.ends_with(".ron")
}
