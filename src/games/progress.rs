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
    /// The room that follows the ending has no score, so it is not among the wins.
    pub is_last_room_won: bool,
}

/// All that a player has earned on one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub score: Score,
    /// Every win with that score had help.
    pub helped: bool,
    /// Some win had no help, whatever its score.
    pub ever_unaided: bool,
    /// A score that was once stored, though nobody can have made it. It is remembered so that an old copy of the
    /// progress does not bring it back.
    pub disproved: Option<Score>,
    /// Only for whoever opens the file.
    pub title: String,
}

impl Best {
    /// Keeps the better score and the medals of both. The order of merges makes no difference.
    fn merge(&mut self, other: &Self) {
        let disproved = self.disproved.max(other.disproved);
        let ever_unaided = self.ever_unaided || other.ever_unaided;
        let rank = |best: &Self| (Some(best.score) <= disproved, best.score, best.helped);
        if (rank(other), &other.title) < (rank(self), &self.title) {
            self.clone_from(other);
        }
        self.disproved = disproved;
        self.ever_unaided = ever_unaided;
    }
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
        let Win { level, score, helped, ref title, daily, disproved } = *win;
        let best = Best { score, helped, ever_unaided: !helped, disproved, title: title.clone() };
        self.merge_best(&level.to_string(), &best);
        self.dailies.extend(daily);
    }

    /// Adds all that `other` has earned.
    pub fn merge(&mut self, other: &Self) {
        for (level, best) in &other.wins {
            self.merge_best(level, best);
        }
        self.dailies.extend(&other.dailies);
        self.is_last_room_won |= other.is_last_room_won;
    }

    fn merge_best(&mut self, level: &str, best: &Best) {
        match self.wins.get_mut(level) {
            Some(known) => known.merge(best),
            None => _ = self.wins.insert(level.to_owned(), best.clone()),
        }
    }
}

pub struct Win {
    pub level: Fingerprint,
    pub score: Score,
    pub helped: bool,
    pub title: String,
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
