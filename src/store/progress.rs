//! Wins. They are only ever merged into the file, so no instance can undo another's.

use super::Store;
use super::files::{self, Found, Lock};
use super::notice::Notice;
use crate::error::Result;
use crate::format;
use crate::games::player::Player;
use crate::games::progress::{Progress, Win};

/// Every win that this process knows of.
#[derive(Default)]
pub struct KnownWins {
    progress: Progress,
    /// Some of them are not in the file.
    unwritten: bool,
    own: Vec<Win>,
}

impl KnownWins {
    /// The file has the last word on others' wins, or a disproved score would come back from here.
    fn update(&mut self, mut stored: Progress) {
        stored.fill_from(std::mem::take(&mut self.progress));
        self.own.iter().for_each(|win| stored.add(win));
        self.progress = stored;
    }
}

impl Store {
    fn find_progress(&self) -> Result<Found<Progress>> {
        let Some(paths) = self.paths() else { return Ok(Found::Nothing) };
        files::read_own(&paths.progress(), format::progress::parse)
    }

    /// Reads the file afresh. A damaged one is kept aside, with a notice.
    pub fn read_progress(&self) -> Result<Progress> {
        match self.find_progress()? {
            Found::Whole(stored) => self.0.progress.borrow_mut().update(stored),
            Found::Damaged(damage) if self.writable().is_none() => return Err(damage),
            Found::Damaged(_) => self.write_progress()?,
            Found::Nothing => {}
        }
        Ok(self.0.progress.borrow().progress.clone())
    }

    /// For play, which goes on with what it knows if the file cannot be read.
    pub fn progress(&self) -> Progress {
        self.read_progress().unwrap_or_else(|error| {
            self.notice(Notice::LeftAlone(error));
            self.0.progress.borrow().progress.clone()
        })
    }

    /// After an error the win is still remembered, and [`Self::write_progress`] will try again.
    pub fn record_win(&self, win: Win) -> Result<()> {
        let mut known = self.0.progress.borrow_mut();
        known.progress.add(&win);
        known.own.push(win);
        known.unwritten = self.writable().is_some();
        drop(known);
        self.write_progress()
    }

    /// Puts a win in another player's progress, with any help that they had by themselves.
    pub fn record_win_for(&self, player: &Player, mut win: Win) -> Result<()> {
        let Some(theirs) = self.writable().map(|paths| Self::at(paths.of(player))) else { return Ok(()) };
        win.best.helped |= theirs.take_help(win.level);
        theirs.record_win(win)
    }

    pub fn has_unwritten_wins(&self) -> bool {
        self.0.progress.borrow().unwritten
    }

    /// Merges all that this process knows into the file.
    pub fn write_progress(&self) -> Result<()> {
        let Some(path) = self.writable().map(super::Paths::progress) else { return Ok(()) };
        let _lock = Lock::beside(&path)?;
        let stored = match self.find_progress()? {
            Found::Whole(stored) => stored,
            Found::Nothing => Progress::default(),
            Found::Damaged(damage) => {
                self.notice(files::keep_aside(&path, damage)?);
                Progress::default()
            }
        };
        let mut known = self.0.progress.borrow_mut();
        known.update(stored.clone());
        if known.progress != stored {
            files::write_own(&path, &format::progress::write(&known.progress))?;
        }
        known.unwritten = false;
        Ok(())
    }
}
