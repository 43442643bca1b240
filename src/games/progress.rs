//! A player's best scores, and the days that they have won.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::{Fingerprint, Game, Score};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By fingerprint.
    pub wins: BTreeMap<String, Best>,
    pub dailies: BTreeSet<(Game, Date)>,
}

/// The lesser of two is the better, so at the same score a win without help stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Best {
    pub score: Score,
    pub helped: bool,
    /// Only for whoever opens the file.
    pub title: String,
}

impl Progress {
    pub fn best(&self, level: Fingerprint) -> Option<&Best> {
        self.wins.get(&level.to_string())
    }

    /// How many days in a row have been won, up to `today`, or up to yesterday while today is still open.
    pub fn streak(&self, game: Game, today: Date) -> usize {
        let won = |date: &Date| self.dailies.contains(&(game, *date));
        let last = if won(&today) { Some(today) } else { today.yesterday().ok() };
        std::iter::successors(last, |date| date.yesterday().ok()).take_while(won).count()
    }

    pub fn add(&mut self, fingerprint: String, win: Best) {
        let best = self.wins.entry(fingerprint).or_insert_with(|| win.clone());
        *best = win.min(best.clone());
    }

    pub fn merge(&mut self, other: Self) {
        other.wins.into_iter().for_each(|(fingerprint, win)| self.add(fingerprint, win));
        self.dailies.extend(other.dailies);
    }
}
