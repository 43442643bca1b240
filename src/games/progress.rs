//! A player's best scores, and the days that they have won.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::salo::level::MAX_WINDOWS;
use super::salo::solve::{Limits, score_within};
use super::search::{Budget, GaveUp, Meter};
use super::{Fingerprint, Game, Level, Score};

/// Few enough that a win does not wait for the search.
const DISPROOF_STATES: u64 = 100_000;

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

    pub fn add(&mut self, win: &Win) {
        let best = self.wins.entry(win.level.to_string()).or_insert_with(|| win.best.clone());
        if win.best < *best || Some(best.score) == win.disproved {
            *best = win.best.clone();
        }
        self.dailies.extend(win.daily);
    }

    /// Takes from `older` the levels and days that this lacks.
    pub fn fill_from(&mut self, older: Self) {
        for (level, best) in older.wins {
            self.wins.entry(level).or_insert(best);
        }
        self.dailies.extend(older.dailies);
    }
}

pub struct Win {
    pub level: Fingerprint,
    pub best: Best,
    pub daily: Option<(Game, Date)>,
    /// A stored score that this replaces even though it looks better, since nobody can have made it.
    pub disproved: Option<Score>,
}

/// Whether `stored` is better than any win of the level can be. The first release could give two windows one
/// number, and so record such a score. `won` is that of a real win.
pub fn is_disproved(level: &Level, stored: Score, won: Score) -> bool {
    let Level::Salo(room) = level else { return false };
    let beats_claim = level.par().map(|par| stored < par);
    if stored >= won || beats_claim == Some(false) || stored.windows == won.windows && beats_claim.is_none() {
        return false;
    }
    // A claim can be false, so it is believed only if the search gives up.
    let limits = Limits { windows: 1..=usize::from(stored.windows).min(MAX_WINDOWS), ..Limits::of(stored) };
    match score_within(room, &limits, &mut Meter::new(&Budget::of(DISPROOF_STATES))) {
        Ok(found) => found.is_none(),
        Err(GaveUp) => beats_claim == Some(true),
    }
}
