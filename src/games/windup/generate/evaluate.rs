//! Decides whether a generated Windup board meets the criteria, and if not, how near it comes.

use super::{Candidate, Recipe};
use crate::games::about::Claims;
use crate::games::recipe::{Judgement, distance_outside};
use crate::games::search::{BudgetMeter, GaveUp};
use crate::games::windup::judge::{self, Flaw};
use crate::games::windup::level::{Piece, Team, WindupLevel};
use crate::games::windup::mechanic::Mechanic;
use crate::games::windup::moves;
use crate::games::windup::solve::{Solution, solve};

/// How much longer than its parent's a mutated board's solution may be.
const MAX_MOVES_PAST_PARENT: u32 = 2;

/// The fitness of a board that has the right par and no flaw.
const PERFECT_FITNESS: i32 = 1000;
/// The fitness that each point of a flaw's severity costs. Each move short of par costs 1.
const FLAW_PENALTY: i32 = 3;
/// The most missing moves that are penalized.
const MAX_MOVES_SHORT: i32 = 200;
/// The most points of severity that are penalized.
const MAX_SEVERITY: usize = 150;

// Reasons for rejecting a board. Each is worded to follow "most of the best tries".
const UNSOLVABLE: &str = "could not be won within --par; raise it, or try fewer --pieces";
const TOO_SHORT: &str = "were won too quickly; lower --par, or try a larger --size";
const IDLE_MECHANIC: &str = "did not need every --with mechanic; name fewer";

impl Recipe {
    /// Judges a board, and records its par and its idle pieces in `candidate`.
    pub(super) fn evaluate(
        &self,
        candidate: &mut Candidate,
        meter: &mut BudgetMeter,
    ) -> Result<Judgement<Candidate>, GaveUp> {
        let level = &candidate.level;
        let Some(solution) = solve(level, &level.start, self.search_depth(candidate.par), meter)? else {
            return Ok(Judgement::Reject { fitness: 0, reason: UNSOLVABLE });
        };
        let par = solution.moves.len() as u32;
        candidate.par = Some(par);
        candidate.idle_pieces = judge::idle_pieces(level, &solution);
        candidate.idle_pieces.retain(|piece| self.should_act(piece));

        let moves_short = distance_outside(par, &self.par);
        let flaws = judge::flaws(level, &solution);
        let fitness = fitness(moves_short, &flaws);
        if moves_short > 0 {
            return Ok(Judgement::Reject { fitness, reason: TOO_SHORT });
        }
        if let Some(flaw) = flaws.first() {
            return Ok(Judgement::Reject { fitness, reason: flaw.reason });
        }

        let (mut level, solution) = remove_clutter(level.clone(), solution, meter)?;
        for mechanic in &self.required {
            if !mechanic.matters(&level, par, meter)? {
                return Ok(Judgement::Reject { fitness: fitness - FLAW_PENALTY, reason: IDLE_MECHANIC });
            }
        }
        level.claims =
            Claims { windows: None, par: Some(par), solution: Some(moves::write(&solution.moves)) };
        Ok(Judgement::Accept(Candidate::new(level)))
    }

    /// Returns how many moves deep to look for a win.
    ///
    /// Most of the generator's time goes into boards that cannot be won, and each further move nearly doubles
    /// that time. So a mutated board is searched only a little deeper than its parent needed.
    fn search_depth(&self, parent_par: Option<u32>) -> u32 {
        let max_par = *self.par.end();
        match parent_par {
            Some(par) => (par + MAX_MOVES_PAST_PARENT).max(*self.par.start()).min(max_par),
            None => max_par,
        }
    }

    /// Returns whether a good solution must use this piece. A bunny may do nothing but wait to be captured.
    fn should_act(&self, piece: &Piece) -> bool {
        piece.team == Team::Wizard || self.requires(Mechanic::Kind(piece.kind))
    }
}

/// Returns the fitness of a board that can be won. The penalties are capped, so that it is always positive.
fn fitness(moves_short: i32, flaws: &[Flaw]) -> i32 {
    let severity: usize = flaws.iter().map(|flaw| flaw.severity).sum();
    PERFECT_FITNESS - moves_short.min(MAX_MOVES_SHORT) - FLAW_PENALTY * severity.min(MAX_SEVERITY) as i32
}

/// Removes each mark, hole, rest and loose knob that can go without changing par or adding a flaw, since those
/// only confuse. Pieces stay, and so do their spare knobs, as false leads. Returns the new level and its solution.
fn remove_clutter(
    mut level: WindupLevel,
    mut solution: Solution,
    meter: &mut BudgetMeter,
) -> Result<(WindupLevel, Solution), GaveUp> {
    let par = solution.moves.len() as u32;
    let mut index = 0;
    while let Some(simpler) = judge::simplifications(&level).into_iter().nth(index) {
        let removes_only_clutter = simpler.level.start.pieces.len() == level.start.pieces.len()
            && attached_knob_count(&simpler.level) == attached_knob_count(&level);
        if removes_only_clutter
            && let Some(simpler_solution) = judge::solve_at_par(&simpler.level, par, meter)?
            && judge::flaws(&simpler.level, &simpler_solution).is_empty()
        {
            // The list of simplifications loses this entry, so `index` already points at the next one.
            level = simpler.level;
            solution = simpler_solution;
        } else {
            index += 1;
        }
    }
    Ok((level, solution))
}

fn attached_knob_count(level: &WindupLevel) -> usize {
    level.start.pieces_on_board().map(|piece| piece.knobs.sides().count()).sum()
}
