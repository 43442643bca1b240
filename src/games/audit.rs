//! Checks what a level says of itself against the solver.

use super::salo::ban::Ban;
use super::salo::explain::best_without;
use super::search::{Budget, GaveUp, Meter, Verdict};
use super::{Level, Score};

#[derive(Default)]
pub struct Audit {
    /// What the solver proved.
    pub best: Option<Score>,
    pub proven_needs: Vec<Ban>,
    /// Each false claim, and that the level cannot be won.
    pub faults: Vec<String>,
    /// The states that a search took before it gave up.
    pub gave_up_after: Option<u64>,
}

/// Each search may take all of `budget`.
pub fn audit(level: &Level, budget: &Budget) -> Audit {
    let mut meter = Meter::new(budget);
    let verdict = level.solve(&mut meter).map(|proof| proof.score);
    let mut audit = Audit {
        faults: false_claims(level, &verdict),
        gave_up_after: (verdict == Verdict::GaveUp).then_some(meter.states()),
        best: verdict.solved(),
        proven_needs: Vec::new(),
    };
    let (Level::Salo(room), Some(best)) = (level, audit.best) else { return audit };
    for ban in &room.needs {
        let mut meter = Meter::new(budget);
        match best_without(room, best.windows, *ban, &mut meter) {
            Ok(None) => audit.proven_needs.push(*ban),
            Ok(Some(score)) => audit.faults.push(format!(
                "`needs` has \"{ban}\", but without it the room is won in {}",
                level.game().describe(score)
            )),
            Err(GaveUp) => audit.gave_up_after = Some(meter.states()),
        }
    }
    audit
}

/// What a friend would be told falsely by these levels.
#[derive(Default)]
pub struct Findings {
    /// Each names its level.
    pub faults: Vec<String>,
    /// The titles of those that are too big for the solver.
    pub unproved: Vec<String>,
}

pub fn audit_all<'a>(levels: impl Iterator<Item = &'a Level>, budget: &Budget) -> Findings {
    let mut findings = Findings::default();
    for level in levels.take_while(|_| !budget.monitor.is_stopped()) {
        let (title, audit) = (&level.about().title, audit(level, budget));
        findings.faults.extend(audit.faults.iter().map(|fault| format!("{title}: {fault}")));
        findings.unproved.extend(audit.gave_up_after.map(|_| title.clone()));
    }
    findings
}

fn false_claims(level: &Level, verdict: &Verdict<Score>) -> Vec<String> {
    let (claims, game) = (level.claims(), level.game());
    let mut faults = Vec::new();
    match verdict {
        Verdict::Unsolvable => faults.push("the level cannot be won".to_owned()),
        Verdict::GaveUp => {}
        Verdict::Solved(best) => {
            let windows = claims.windows.filter(|windows| *windows != best.windows);
            faults.extend(
                windows.map(|windows| format!("`windows` is {windows}, but the fewest is {}", best.windows)),
            );
            let par = claims.par.filter(|par| *par != best.acts);
            faults.extend(par.map(|par| format!("`par` is {par}, but the best is {}", game.describe(*best))));
            if let Level::Windup(level) = level {
                let limit = level.limit.filter(|limit| *limit < best.acts);
                faults.extend(
                    limit.map(|limit| format!("`limit` is {limit}, but it takes {}", game.describe(*best))),
                );
            }
        }
    }
    if let Some(solution) = &claims.solution {
        // The original's recorded solutions are not all the shortest, so a Windup one is held only to a stated par.
        let best = verdict.clone().solved().filter(|_| matches!(level, Level::Salo(_)));
        let windows = claims.windows.or(best.map(|best| best.windows));
        let acts = claims.par.or(best.map(|best| best.acts));
        match level.score_of(solution) {
            Ok(Some(score))
                if windows.is_some_and(|w| w != score.windows)
                    || acts.is_some_and(|acts| acts != score.acts) =>
            {
                faults.push(format!(
                    "`solution` wins in {}, which is not the level's windows and par",
                    game.describe(score)
                ));
            }
            Ok(Some(_)) => {}
            Ok(None) | Err(_) => faults.push("`solution` does not win".to_owned()),
        }
    }
    faults
}
