//! Checks a level's claims against the solver, for `salo check` and before a pack is exported.

use super::pack::PackContents;
use super::salo::ban::Ban;
use super::salo::explain::best_score_without;
use super::salo::level::SaloLevel;
use super::salo::tour::{FindRoom, Tour};
use super::search::{Budget, BudgetMeter, GaveUp, Verdict};
use super::{Game, Level, Score, salo};

/// Solves `level` and checks each of its claims. Each search gets the whole of `budget`.
///
/// `find_room` supplies the rooms that a pocket room's solution visits.
pub fn audit(level: &Level, find_room: &FindRoom, budget: &Budget) -> Audit {
    if let Some(room) = level.as_pocket_room() {
        return audit_pocket_room(room, find_room, budget);
    }
    let mut audit = Audit::default();

    let mut meter = BudgetMeter::new(budget);
    match level.solve(&mut meter) {
        Verdict::Solved(proof) => {
            audit.best = Some(proof.score);
            audit.check_claimed_score(level, proof.score);
        }
        Verdict::Unsolvable => audit.problems.push("the level cannot be won".to_owned()),
        Verdict::GaveUp => audit.gave_up_after = Some(meter.states()),
    }

    audit.check_claimed_solution(level);
    if let (Level::Salo(room), Some(best)) = (level, audit.best) {
        audit.check_claimed_needs(room, best, budget);
    }
    audit
}

/// Checks that the room cannot be won with an empty pocket, and that its solution wins.
fn audit_pocket_room(room: &SaloLevel, find_room: &FindRoom, budget: &Budget) -> Audit {
    let mut audit = Audit::default();
    let mut meter = BudgetMeter::new(budget);
    match salo::solve::solve(room, &mut meter) {
        Verdict::Solved(solution) => {
            let moves = salo::moves::write(&solution.turns);
            audit.problems.push(format!("this pocket room is won with an empty pocket, by {moves}"));
        }
        Verdict::Unsolvable => {}
        Verdict::GaveUp => audit.gave_up_after = Some(meter.states()),
    }

    let problem = match room.claims.solution.as_deref().map(|moves| Tour::parse(moves, room, find_room)) {
        None => Some("this pocket room has no `solution`, so nothing shows that it can be won".to_owned()),
        Some(Err(cause)) => Some(format!("`solution`: {cause}")),
        Some(Ok(tour)) => (!tour.replay().is_won()).then(|| "`solution` does not win".to_owned()),
    };
    audit.problems.extend(problem);
    audit
}

/// The result of checking one level.
#[derive(Default)]
pub struct Audit {
    /// The best score, if the solver found one.
    pub best: Option<Score>,
    /// The entries of a Salo room's `needs` that are true.
    pub proven_needs: Vec<Ban>,
    /// A message for each false claim, and one if the level cannot be won.
    pub problems: Vec<String>,
    /// If a search gave up, the number of states that it had used.
    pub gave_up_after: Option<u64>,
}

impl Audit {
    /// Checks `windows`, `par` and a Windup level's `limit` against the true best score.
    fn check_claimed_score(&mut self, level: &Level, best: Score) {
        let claims = level.claims();
        let best_text = level.game().describe_score(best);
        if let Some(windows) = claims.windows
            && windows != best.windows
        {
            self.problems.push(format!("`windows` is {windows}, but the fewest is {}", best.windows));
        }
        if let Some(par) = claims.par
            && par != best.acts
        {
            self.problems.push(format!("`par` is {par}, but the best is {best_text}"));
        }
        if let Level::Windup(level) = level
            && let Some(limit) = level.limit
            && limit < best.acts
        {
            self.problems.push(format!("`limit` is {limit}, but it takes {best_text}"));
        }
    }

    /// Checks that `solution` wins, and that it does so with the claimed score, or else with the best one.
    fn check_claimed_solution(&mut self, level: &Level) {
        let claims = level.claims();
        let Some(solution) = &claims.solution else { return };
        let Ok(Some(score)) = level.replay_score(solution) else {
            self.problems.push("`solution` does not win".to_owned());
            return;
        };

        let best = match level.game() {
            Game::Salo => self.best,
            // Some solutions that come with the original Windup Wizards levels are not the shortest, so a
            // Windup solution only has to match a par that the level claims.
            Game::Windup => None,
        };
        let expected = Score {
            windows: claims.windows.unwrap_or(best.unwrap_or(score).windows),
            acts: claims.par.unwrap_or(best.unwrap_or(score).acts),
        };
        if score != expected {
            let score = level.game().describe_score(score);
            self.problems
                .push(format!("`solution` wins in {score}, which is not the level's windows and par"));
        }
    }

    /// Checks that the room cannot be won under any of the bans in its `needs`.
    fn check_claimed_needs(&mut self, room: &SaloLevel, best: Score, budget: &Budget) {
        for &ban in &room.needs {
            let mut meter = BudgetMeter::new(budget);
            match best_score_without(room, best.windows, ban, &mut meter) {
                Ok(None) => self.proven_needs.push(ban),
                Ok(Some(score)) => {
                    let score = Game::Salo.describe_score(score);
                    self.problems
                        .push(format!("`needs` has \"{ban}\", but without it the room is won in {score}"));
                }
                Err(GaveUp) => self.gave_up_after = Some(meter.states()),
            }
        }
    }
}

/// The result of checking several levels.
#[derive(Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct AuditSummary {
    /// The problems of all the levels. Each message starts with its level's title.
    pub problems: Vec<String>,
    /// The titles of the levels on which a search gave up.
    pub unproved_titles: Vec<String>,
}

/// Audits each level of `pack`. `find_room` looks for a named room, given the levels of the same world.
///
/// If the budget's monitor is stopped, the remaining levels are skipped.
pub fn audit_pack(
    pack: &PackContents,
    find_room: fn(&str, &[Level]) -> Result<SaloLevel, String>,
    budget: &Budget,
) -> AuditSummary {
    let mut summary = AuditSummary::default();
    let levels = pack.worlds.iter().flat_map(|world| world.levels.iter().map(move |level| (level, world)));
    for (level, world) in levels {
        if budget.monitor.is_stopped() {
            break;
        }
        let title = &level.about().title;
        let audit = audit(level, &|name| find_room(name, &world.levels), budget);
        summary.problems.extend(audit.problems.iter().map(|problem| format!("{title}: {problem}")));
        if audit.gave_up_after.is_some() {
            summary.unproved_titles.push(title.clone());
        }
    }
    summary
}
