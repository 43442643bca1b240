//! Decides whether a generated room meets the criteria, and if not, how near it comes.
//!
//! Fitness ranks rooms by the windows that they need, then by how near their par is to the wanted range, and
//! then by how many other checks they fail.

use super::{Recipe, trim};
use crate::games::Score;
use crate::games::about::Claims;
use crate::games::recipe::{Judgement, distance_outside};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::solve::{Limits, Solution, score_within};
use crate::games::salo::{judge, moves};
use crate::games::search::{BudgetMeter, GaveUp};

/// A room with crates can have a vast number of states, so the search stops this far past the highest par.
const MAX_ACTS_PAST_PAR: u32 = 2;

/// The highest par that is accepted for a room with only one switch and one wall.
const MAX_ACTS_FOR_ONE_TRICK: u32 = 6;

const FITNESS_PER_WINDOW: i32 = 100;
/// The fitness that a room gains by needing enough windows, before its penalties are subtracted.
const ENOUGH_WINDOWS_BONUS: i32 = 50;
/// A room that needs too few windows gains 1 fitness for each act, up to this many.
const MAX_ACTS_BONUS: u32 = 12;
/// A room loses 1 fitness for each act by which its par is out of range, up to this many.
const MAX_PAR_PENALTY: i32 = 40;

// Reasons for rejecting a room. Each is worded to follow "most of the best tries".
const UNSOLVABLE: &str = "could not be won; allow more mechanics, or another --size";
const TOO_FEW_WINDOWS: &str = "needed fewer windows; lower --windows, or use --sides instead";
const WRONG_PAR: &str = "had a par outside --par; widen it";
const IDLE_REQUIREMENT: &str = "did not need every side and --with mechanic; name fewer";
const NO_SAVE: &str = "needed no save; raise --par, or allow more mechanics";
const TOO_PLAIN: &str = "were too plain; allow more mechanics, or a larger --size";
const NOT_A_ROOM: &str = "did not look like rooms; try another --size";

impl Recipe {
    /// Judges a room. One that is accepted is also trimmed, and given its claims.
    pub(super) fn evaluate(
        &self,
        level: &SaloLevel,
        meter: &mut BudgetMeter,
    ) -> Result<Judgement<SaloLevel>, GaveUp> {
        let Some(score) = self.best_score(level, meter)? else {
            return Ok(Judgement::Reject { fitness: 0, reason: UNSOLVABLE });
        };
        if let Some(rejection) = self.reject_score(score) {
            return Ok(rejection);
        }
        // Simplifying takes many searches, so reject a room early if possible. `find_flaw` repeats this check after.
        let idle_count = self.count_idle_requirements(level, score, meter)?;
        if idle_count > 0 {
            return Ok(near_miss(score, idle_count, IDLE_REQUIREMENT));
        }

        let (mut level, solution) = trim::simplify(level.clone(), score, meter)?;
        if let Some(rejection) = self.reject_score(solution.score) {
            return Ok(rejection);
        }
        if let Some(reason) = self.find_flaw(&level, &solution, meter)? {
            return Ok(near_miss(score, 1, reason));
        }

        level.claims = Claims {
            windows: Some(solution.score.windows),
            par: Some(solution.score.acts),
            solution: Some(moves::write(&solution.turns)),
        };
        Ok(Judgement::Accept(trim::reletter(&trim::crop(&level))))
    }

    /// Returns the room's best score with no more than the wanted number of windows, or `None` if no win is found.
    fn best_score(&self, level: &SaloLevel, meter: &mut BudgetMeter) -> Result<Option<Score>, GaveUp> {
        // Limit the acts only if no win can have fewer windows than are wanted. A limit could hide such a win.
        let should_limit_acts = self.windows == self.sides && !level.crates.is_empty();
        let max_acts =
            if should_limit_acts { self.par.end().saturating_add(MAX_ACTS_PAST_PAR) } else { u32::MAX };
        score_within(level, &Limits { max_acts, ..Limits::windows(1..=self.windows) }, meter)
    }

    /// Returns a rejection if `score` has too few windows or its acts are out of range, and otherwise `None`.
    fn reject_score(&self, score: Score) -> Option<Judgement<SaloLevel>> {
        if usize::from(score.windows) < self.windows {
            let fitness =
                FITNESS_PER_WINDOW * i32::from(score.windows) + score.acts.min(MAX_ACTS_BONUS) as i32;
            return Some(Judgement::Reject { fitness, reason: TOO_FEW_WINDOWS });
        }
        let penalty = distance_outside(score.acts, &self.par).min(MAX_PAR_PENALTY);
        if penalty > 0 {
            return Some(near_miss(score, penalty, WRONG_PAR));
        }
        None
    }

    /// Returns the first reason to reject a simplified room that has the right score, if there is one.
    fn find_flaw(
        &self,
        level: &SaloLevel,
        solution: &Solution,
        meter: &mut BudgetMeter,
    ) -> Result<Option<&'static str>, GaveUp> {
        if !judge::needs_a_save(level, meter)? {
            return Ok(Some(NO_SAVE));
        }
        if is_too_plain(level, solution.score) {
            return Ok(Some(TOO_PLAIN));
        }
        if !trim::looks_like_a_room(level, &solution.turns) {
            return Ok(Some(NOT_A_ROOM));
        }
        if self.count_idle_requirements(level, solution.score, meter)? > 0 {
            return Ok(Some(IDLE_REQUIREMENT));
        }
        Ok(None)
    }

    /// Counts the required mechanics, and the sides, that make no difference to a room whose best score is `score`.
    fn count_idle_requirements(
        &self,
        level: &SaloLevel,
        score: Score,
        meter: &mut BudgetMeter,
    ) -> Result<i32, GaveUp> {
        let mut idle_count = 0;
        for mechanic in &self.required {
            if !mechanic.matters(level, score, meter)? {
                idle_count += 1;
            }
        }
        for simpler in judge::without_each_side(level, score) {
            if judge::has_best_score(&simpler.level, simpler.score, meter)? {
                idle_count += 1;
            }
        }
        Ok(idle_count)
    }
}

/// Rejects a room that needs enough windows, but falls short in another way by `penalty`.
fn near_miss(score: Score, penalty: i32, reason: &'static str) -> Judgement<SaloLevel> {
    let fitness = FITNESS_PER_WINDOW * i32::from(score.windows) + ENOUGH_WINDOWS_BONUS - penalty;
    Judgement::Reject { fitness, reason }
}

/// Returns whether a room has too little in it to be a fresh puzzle.
fn is_too_plain(level: &SaloLevel, score: Score) -> bool {
    if level.has_several_sides() {
        return false;
    }
    let key_count = level.keyed_tiles().count();
    // Rooms with nothing but switches are the same few puzzles over and over.
    let has_only_switches = key_count == level.switches.len();
    // With one switch and one wall, a high par only means doing the same trick twice.
    let repeats_one_trick = key_count == 2 && level.crates.is_empty() && score.acts > MAX_ACTS_FOR_ONE_TRICK;
    has_only_switches || repeats_one_trick
}
