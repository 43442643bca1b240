//! Wins. They are only ever merged into the file, so no instance can undo another's.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Store;
use super::files::{self, Found, Lock};
use crate::error::Result;
use crate::format::FORMAT;
use crate::games::{Game, Level, Score};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By fingerprint.
    wins: BTreeMap<String, Best>,
    dailies: BTreeSet<(Game, Date)>,
}

/// The lesser of two is the better, so at the same score a win without help stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    pub windows: u8,
    pub acts: u32,
    pub helped: bool,
    /// Only for whoever opens the file.
    title: String,
}

impl Best {
    pub fn score(&self) -> Score {
        Score { windows: self.windows, acts: self.acts }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "progress", deny_unknown_fields)]
struct ProgressFile {
    format: u32,
    wins: BTreeMap<String, Best>,
    dailies: BTreeSet<(Game, Date)>,
}

impl Progress {
    pub fn best(&self, level: &Level) -> Option<&Best> {
        self.wins.get(&level.fingerprint().to_string())
    }

    /// How many days in a row have been won, up to `today`, or up to yesterday while today is still open.
    pub fn streak(&self, game: Game, today: Date) -> usize {
        let won = |date: &Date| self.dailies.contains(&(game, *date));
        let last = if won(&today) { Some(today) } else { today.yesterday().ok() };
        std::iter::successors(last, |date| date.yesterday().ok()).take_while(won).count()
    }

    fn add(&mut self, fingerprint: String, win: Best) {
        let best = self.wins.entry(fingerprint).or_insert_with(|| win.clone());
        *best = win.min(best.clone());
    }

    fn merge(&mut self, other: Self) {
        other.wins.into_iter().for_each(|(fingerprint, win)| self.add(fingerprint, win));
        self.dailies.extend(other.dailies);
    }
}

/// Every win that this process knows of.
#[derive(Default)]
pub struct Ledger {
    known: Progress,
    /// Some of them are not in the file.
    unwritten: bool,
}

impl Store {
    fn find_progress(&self) -> Result<Found<Progress>> {
        let Some(paths) = self.paths() else { return Ok(Found::Nothing) };
        files::read_own(&paths.progress(), |file: ProgressFile| {
            Ok(Progress { wins: file.wins, dailies: file.dailies })
        })
    }

    /// Reads the file afresh. A damaged one is kept aside, with a notice.
    pub fn read_progress(&self) -> Result<Progress> {
        match self.find_progress()? {
            Found::Whole(stored) => self.0.progress.borrow_mut().known.merge(stored),
            Found::Damaged(damage) if self.writable().is_none() => return Err(damage),
            Found::Damaged(_) => self.write_progress()?,
            Found::Nothing => {}
        }
        Ok(self.0.progress.borrow().known.clone())
    }

    /// For play, which goes on with what it knows if the file cannot be read.
    pub fn progress(&self) -> Progress {
        self.read_progress().unwrap_or_else(|error| {
            self.notice(error.to_string());
            self.0.progress.borrow().known.clone()
        })
    }

    /// After an error the win is still remembered, and [`Self::write_progress`] will try again.
    pub fn record_win(&self, level: &Level, score: Score, helped: bool, daily: Option<Date>) -> Result<()> {
        let mut ledger = self.0.progress.borrow_mut();
        let win =
            Best { windows: score.windows, acts: score.acts, helped, title: level.about().title.clone() };
        ledger.known.add(level.fingerprint().to_string(), win);
        ledger.known.dailies.extend(daily.map(|date| (level.game(), date)));
        ledger.unwritten = self.writable().is_some();
        drop(ledger);
        self.write_progress()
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
                self.notice(files::keep_aside(&path, &damage)?);
                Progress::default()
            }
        };
        let mut ledger = self.0.progress.borrow_mut();
        ledger.known.merge(stored.clone());
        if ledger.known != stored {
            let Progress { wins, dailies } = ledger.known.clone();
            files::write_own(&path, &ProgressFile { format: FORMAT, wins, dailies })?;
        }
        ledger.unwritten = false;
        Ok(())
    }
}
