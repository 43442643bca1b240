//! The file of a player's wins.
//!
//! Wins are only ever merged, so no other instance and no other computer can undo one. This process also remembers
//! every win that it has seen, and puts back any that the file turns out to lack.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::DataDir;
use super::files::{Found, MAX_SAVE_BYTES};
use super::notice::{Notice, Notices};
use crate::error::Result;
use crate::format;
use crate::games::player::Player;
use crate::games::progress::{Progress, Win};

#[derive(Clone)]
pub struct ProgressStore {
    dir: DataDir,
    /// Whether the directory could be written at the start. If not, a mere read never moves a damaged file.
    was_writable: bool,
    notices: Notices,
    known: Rc<RefCell<KnownWins>>,
}

/// What this process knows, apart from the file.
#[derive(Default)]
struct KnownWins {
    /// Every win that this process has made or read.
    progress: Progress,
    last_write: LastWrite,
    /// The files of other players whose share of a win could not be written.
    unwritten_partners: Vec<ProgressStore>,
    /// The copies that could not be read. The player is told of each only once.
    unreadable_copies: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LastWrite {
    #[default]
    Succeeded,
    /// Wins that were only read could not be merged into the file. A try may wait for a lock, so one is enough.
    MergeFailed,
    /// A win that was made here is not in the file, so the write must be tried again.
    WinFailed,
}

impl ProgressStore {
    pub(super) fn new(dir: &DataDir, was_writable: bool, notices: &Notices) -> Self {
        Self { dir: dir.clone(), was_writable, notices: notices.clone(), known: Rc::default() }
    }

    /// Returns the player's progress. If the file cannot be read, a notice says so, and play goes on with what
    /// this process knows.
    pub fn read(&self) -> Progress {
        self.try_read().unwrap_or_else(|error| {
            self.notices.push(Notice::LeftAlone(error));
            self.known_progress()
        })
    }

    /// Reads the file and its copies afresh, and adds to the file whatever it lacks.
    pub fn try_read(&self) -> Result<Progress> {
        let path = self.dir.paths.progress();
        self.merge_copies_beside(&path);
        let stored = match self.dir.files.parse_save(&path, format::progress::parse)? {
            Found::Whole(stored) => stored,
            Found::Nothing => Progress::default(),
            Found::Damaged(damage) if !self.was_writable => return Err(damage),
            Found::Damaged(_) => {
                self.write()?;
                return Ok(self.known_progress());
            }
        };
        self.known.borrow_mut().progress.merge(&stored);

        let progress = self.known_progress();
        let is_worth_trying =
            self.known.borrow().last_write == LastWrite::Succeeded && !self.has_unwritten_wins();
        if progress != stored && is_worth_trying && self.write().is_err() {
            self.known.borrow_mut().last_write = LastWrite::MergeFailed;
        }
        Ok(progress)
    }

    /// Records a win. After an error it still counts here, and [`Self::retry`] will write it.
    pub fn record_win(&self, win: &Win) -> Result<()> {
        self.record(|progress| progress.add_win(win))
    }

    /// Records that the campaign's final room, which has no score, has been won.
    pub fn record_final_room_won(&self) -> Result<()> {
        self.record(|progress| progress.is_final_room_won = true)
    }

    /// Records a win in the progress of another player, who has shared in it.
    pub fn record_win_for(&self, partner: &Player, win: &Win) -> Result<()> {
        let partners_file = Self::new(&self.dir.for_player(partner), self.was_writable, &Notices::default());
        let recorded = partners_file.record_win(win);
        if recorded.is_err() {
            self.known.borrow_mut().unwritten_partners.push(partners_file);
        }
        recorded
    }

    pub fn has_unwritten_wins(&self) -> bool {
        let known = self.known.borrow();
        known.last_write == LastWrite::WinFailed || !known.unwritten_partners.is_empty()
    }

    /// Tries again to write the wins that could not be written, whoever's they are.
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

    /// Merges all that this process knows into the file, under its lock.
    pub fn write(&self) -> Result<()> {
        let files = &self.dir.files;
        let path = self.dir.paths.progress();
        let _lock = files.lock_beside(&path)?;
        let stored = match files.parse_save(&path, format::progress::parse)? {
            Found::Whole(stored) => stored,
            Found::Nothing => Progress::default(),
            Found::Damaged(damage) => {
                self.salvage(&path)?;
                self.notices.push(files.set_aside(&path, damage)?);
                Progress::default()
            }
        };

        let mut known = self.known.borrow_mut();
        known.progress.merge(&stored);
        if known.progress != stored {
            files.write_save(&path, &format::progress::write(&known.progress))?;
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

    /// Takes in every other `progress*.ron` beside the file. A sync tool leaves those after a conflict, and a player
    /// may bring one from another computer.
    fn merge_copies_beside(&self, path: &Path) {
        for copy in self.dir.files.list_or_empty(&self.dir.paths.own()) {
            let name = copy.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if !name.starts_with("progress") || !name.ends_with(".ron") || copy == path {
                continue;
            }
            let mut known = self.known.borrow_mut();
            match self.dir.files.parse_save(&copy, format::progress::parse) {
                Ok(Found::Whole(progress)) => known.progress.merge(&progress),
                Ok(Found::Nothing) => {}
                Ok(Found::Damaged(error)) | Err(error) => {
                    if !known.unreadable_copies.contains(&copy) {
                        known.unreadable_copies.push(copy);
                        self.notices.push(Notice::LeftAlone(error));
                    }
                }
            }
        }
    }

    /// Takes in the readable lines of a damaged file, so that one bad line does not cost all the other wins.
    fn salvage(&self, damaged: &Path) -> Result<()> {
        let bytes = self.dir.files.read_bytes(damaged, MAX_SAVE_BYTES)?.unwrap_or_default();
        let text = format::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        self.known.borrow_mut().progress.merge(&format::progress::salvage(&text));
        Ok(())
    }
}
