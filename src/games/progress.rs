//! What a player has achieved: their best score on each level, and the daily puzzles that they have won.
//!
//! Several processes can record wins at once, and old copies of the progress file can turn up. So progress is
//! always merged and never replaced, and merging gives the same result in any order.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::salo::level::MAX_WINDOWS;
use super::salo::solve::{Limits, score_within};
use super::search::{Budget, BudgetMeter, GaveUp};
use super::{Fingerprint, Game, Level, Score};

/// The budget of the search in [`is_disproved`]. It is small because the player waits for it after a win.
const MAX_DISPROOF_STATES: u64 = 100_000;

/// Everything that one player has won.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The record for each level that has been won, by the text of the level's [`Fingerprint`].
    pub wins: BTreeMap<String, BestScore>,
    /// The daily puzzles that have been won.
    pub dailies: BTreeSet<(Game, Date)>,
    /// Whether the final room, after the ending, has been won. It has no score, so it is not in `wins`.
    pub is_final_room_won: bool,
}

impl Progress {
    /// Returns the player's record on a level, or `None` if they have not won it.
    pub fn best(&self, level: Fingerprint) -> Option<&BestScore> {
        self.wins.get(&level.to_string())
    }

    /// Returns for how many days in a row the daily puzzle has been won.
    ///
    /// If today's puzzle is not won yet, the streak is not broken, and counts back from yesterday.
    pub fn streak(&self, game: Game, today: Date) -> usize {
        let is_won = |date: &Date| self.dailies.contains(&(game, *date));
        let last_day = if is_won(&today) { Some(today) } else { today.yesterday().ok() };
        std::iter::successors(last_day, |date| date.yesterday().ok()).take_while(is_won).count()
    }

    /// Records a win. A better score that is already recorded stays, unless the win disproves it.
    pub fn add_win(&mut self, win: &Win) {
        let best = BestScore {
            score: win.score,
            helped: win.helped,
            ever_unaided: !win.helped,
            disproved: win.disproved,
            title: win.title.clone(),
        };
        self.merge_best(&win.level.to_string(), &best);
        if let Some(daily) = win.daily {
            self.dailies.insert(daily);
        }
    }

    /// Adds everything that `other` has won.
    pub fn merge(&mut self, other: &Self) {
        for (level, best) in &other.wins {
            self.merge_best(level, best);
        }
        self.dailies.extend(&other.dailies);
        self.is_final_room_won |= other.is_final_room_won;
    }

    fn merge_best(&mut self, level: &str, best: &BestScore) {
        if let Some(recorded) = self.wins.get_mut(level) {
            recorded.merge(best);
        } else {
            self.wins.insert(level.to_owned(), best.clone());
        }
    }
}

/// A player's record on one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestScore {
    pub score: Score,
    /// Whether the player had help in every win with that score.
    pub helped: bool,
    /// Whether the player has ever won without help, with any score.
    pub ever_unaided: bool,
    /// A score that was once recorded and then shown to be impossible (see [`is_disproved`]). It is remembered
    /// so that merging an old copy of the progress does not bring it back.
    pub disproved: Option<Score>,
    /// The level's title. It is stored only to help a person who reads the progress file.
    pub title: String,
}

impl BestScore {
    /// Combines two records of one level into the better score and the achievements of both.
    fn merge(&mut self, other: &Self) {
        let disproved = self.disproved.max(other.disproved);
        let ever_unaided = self.ever_unaided || other.ever_unaided;
        if other.rank(disproved) < self.rank(disproved) {
            self.clone_from(other);
        }
        self.disproved = disproved;
        self.ever_unaided = ever_unaided;
    }

    /// Returns a key that is lower for the better record. A score as good as a `disproved` one is impossible too,
    /// and ranks last. The title breaks ties, so that the order of merging makes no difference.
    fn rank(&self, disproved: Option<Score>) -> impl Ord + use<'_> {
        let is_impossible = disproved.is_some_and(|disproved| self.score <= disproved);
        (is_impossible, self.score, self.helped, &self.title)
    }
}

/// One win, ready to be added to the [`Progress`].
pub struct Win {
    pub level: Fingerprint,
    pub score: Score,
    /// Whether the player had help.
    pub helped: bool,
    pub title: String,
    /// The daily puzzle that this win counts as, if any.
    pub daily: Option<(Game, Date)>,
    /// A recorded score that this win replaces even though it looks better, because it is impossible.
    pub disproved: Option<Score>,
}

/// Returns whether the `stored` score is impossible, and so should be replaced by the worse score `just_won`.
///
/// The first release could give two windows the same number, and then recorded a win with too few windows.
pub fn is_disproved(level: &Level, stored: Score, just_won: Score) -> bool {
    let Level::Salo(room) = level else { return false };
    let is_suspicious = match level.par() {
        Some(par) => stored < par,
        None => stored.windows < just_won.windows,
    };
    if stored >= just_won || !is_suspicious {
        return false;
    }

    let max_windows = usize::from(stored.windows).min(MAX_WINDOWS);
    let limits = Limits { windows: 1..=max_windows, ..Limits::from_score(stored) };
    match score_within(room, &limits, &mut BudgetMeter::new(&Budget::new(MAX_DISPROOF_STATES))) {
        Ok(found) => found.is_none(),
        // The search gave up, so trust the claimed par, which `stored` beats. With no par, `stored` stays.
        Err(GaveUp) => level.par().is_some(),
    }
}
