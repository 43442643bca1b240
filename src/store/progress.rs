//! Wins. They are only ever merged, so no instance and no other computer can undo one.

use std::path::{Path, PathBuf};

use super::files::{self, Found, Lock};
use super::notice::Notice;
use super::{Paths, Store};
use crate::error::Result;
use crate::format::{self, decode};
use crate::games::player::Player;
use crate::games::progress::{Progress, Win};

#[derive(Default)]
pub struct KnownWins {
    /// Every win that this process has made or read.
    progress: Progress,
    /// A win made here is not in the file.
    is_unwritten: bool,
    /// The stores of the other players whose share of a win is not in their files.
    unwritten_partners: Vec<Store>,
    /// Wins that were only read could not be copied into the file. Each try may wait for a lock, so one is enough.
    has_failed_to_merge: bool,
    /// The player is told of each only once.
    unreadable_copies: Vec<PathBuf>,
}

/// What a sync tool leaves after a conflict, or the player has brought from another computer.
fn copies_beside(file: &Path) -> impl Iterator<Item = PathBuf> {
    files::in_no_order(file.parent().unwrap_or(file)).filter(move |path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("progress") && name.ends_with(".ron") && path != file
    })
}

impl Store {
    fn known_progress(&self) -> Progress {
        self.0.progress.borrow().progress.clone()
    }

    /// Reads the file and its copies afresh, and puts in the file whatever it lacks.
    pub fn read_progress(&self) -> Result<Progress> {
        let Some(file) = self.paths().map(Paths::progress) else { return Ok(self.known_progress()) };
        self.read_copies(&file);
        let stored = match files::read_own(&file, format::progress::parse)? {
            Found::Whole(stored) => stored,
            Found::Nothing => Progress::default(),
            Found::Damaged(damage) if self.in_memory().is_some() => return Err(damage),
            Found::Damaged(_) => return self.write_progress().map(|()| self.known_progress()),
        };
        self.0.progress.borrow_mut().progress.merge(&stored);
        let progress = self.known_progress();
        let is_failing = self.has_unwritten_wins() || self.0.progress.borrow().has_failed_to_merge;
        if progress != stored && !is_failing && self.write_progress().is_err() {
            self.0.progress.borrow_mut().has_failed_to_merge = true;
        }
        Ok(progress)
    }

    fn read_copies(&self, file: &Path) {
        for copy in copies_beside(file) {
            let mut known = self.0.progress.borrow_mut();
            match files::read_own(&copy, format::progress::parse) {
                Ok(Found::Whole(progress)) => known.progress.merge(&progress),
                Ok(Found::Damaged(error)) | Err(error) if !known.unreadable_copies.contains(&copy) => {
                    known.unreadable_copies.push(copy);
                    self.notice(Notice::LeftAlone(error));
                }
                Ok(Found::Nothing | Found::Damaged(_)) | Err(_) => {}
            }
        }
    }

    /// For play, which goes on with what it knows if the file cannot be read.
    pub fn progress(&self) -> Progress {
        self.read_progress().unwrap_or_else(|error| {
            self.notice(Notice::LeftAlone(error));
            self.known_progress()
        })
    }

    /// After an error the win is still remembered, and [`Self::write_wins`] will try again.
    pub fn record_win(&self, win: Win) -> Result<()> {
        self.record(|progress| progress.add(&win))
    }

    pub fn record_last_room_won(&self) -> Result<()> {
        self.record(|progress| progress.is_last_room_won = true)
    }

    fn record(&self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        change(&mut self.0.progress.borrow_mut().progress);
        self.0.progress.borrow_mut().is_unwritten = self.paths().is_some();
        self.write_progress()
    }

    /// Puts a win in another player's progress, with any help that they had by themselves.
    pub fn record_win_for(&self, player: &Player, mut win: Win) -> Result<()> {
        let Some(theirs) = self.of_player(player) else { return Ok(()) };
        win.helped |= theirs.take_help(win.level);
        theirs.record_win(win).inspect_err(|_| self.0.progress.borrow_mut().unwritten_partners.push(theirs))
    }

    pub fn has_unwritten_wins(&self) -> bool {
        let known = self.0.progress.borrow();
        known.is_unwritten || !known.unwritten_partners.is_empty()
    }

    /// Tries again to write the wins that could not be written, whoever's they are.
    pub fn write_wins(&self) -> Result<()> {
        let own = if self.0.progress.borrow().is_unwritten { self.write_progress() } else { Ok(()) };
        let partners = &mut self.0.progress.borrow_mut().unwritten_partners;
        while let Some(partner) = partners.last() {
            partner.write_progress()?;
            partners.pop();
        }
        own
    }

    /// Merges all that this process knows into the file. It is tried even if the data directory could not be
    /// written at the start, since a full disk may have room by now.
    pub fn write_progress(&self) -> Result<()> {
        let Some(file) = self.paths().map(Paths::progress) else { return Ok(()) };
        let _lock = Lock::beside(&file)?;
        let stored = match files::read_own(&file, format::progress::parse)? {
            Found::Whole(stored) => stored,
            Found::Nothing => Progress::default(),
            Found::Damaged(damage) => {
                self.salvage(&file)?;
                self.notice(files::keep_aside(&file, damage)?);
                Progress::default()
            }
        };
        let mut known = self.0.progress.borrow_mut();
        known.progress.merge(&stored);
        if known.progress != stored {
            files::write_own(&file, &format::progress::write(&known.progress))?;
        }
        known.is_unwritten = false;
        known.has_failed_to_merge = false;
        Ok(())
    }

    /// One bad line must not cost the wins on all the others.
    fn salvage(&self, damaged: &Path) -> Result<()> {
        let bytes = files::read_bytes(damaged, files::MAX_SAVE_BYTES)?.unwrap_or_default();
        let text = decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        self.0.progress.borrow_mut().progress.merge(&format::progress::salvage(&text));
        Ok(())
    }
}
