//! Judges whether a Windup level is worth playing: what is dull in it, and what could be left out.
//!
//! The generator rejects levels on these grounds. The editor tells an author what could be left out.

use super::level::{Cell, Knobs, Piece, State, Team, WindupLevel};
use super::rules::{RuleEvent, step};
use super::solve::{Solution, solve};
use crate::games::grid::{Dir, Pos, Symmetry};
use crate::games::search::{BudgetMeter, GaveUp};

/// A level with more shortest solutions than this is too easy to win by accident.
const MAX_SHORTEST_SOLUTIONS: u32 = 3;
/// The highest severity that having too many shortest solutions can reach.
const MAX_SURPLUS_SEVERITY: u32 = 3;
/// How much of the board, void aside, the wind must visit.
const MIN_PERCENT_VISITED: usize = 45;

/// A way in which a level is dull.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    /// What is wrong and what to try, worded to follow "most of the best tries".
    pub reason: &'static str,
    /// Roughly how many edits it would take to remove the flaw. The generator prefers a lower total.
    pub severity: usize,
}

/// Returns the flaws of a level, judged by its first shortest solution.
pub fn flaws(level: &WindupLevel, solution: &Solution) -> Vec<Flaw> {
    let surplus_solutions =
        (solution.shortest_count.saturating_sub(1) / MAX_SHORTEST_SOLUTIONS).min(MAX_SURPLUS_SEVERITY);
    // A reversal is three moves such as `rlr`. A lap is five such as `rdlur`, clockwise or counterclockwise.
    let reversals = count_runs(&solution.moves, 3, 2);
    let laps = count_runs(&solution.moves, 5, 1) + count_runs(&solution.moves, 5, -1);
    let idle_wizards = idle_pieces(level, solution).iter().filter(|piece| piece.team == Team::Wizard).count();

    let checks = [
        Flaw { severity: surplus_solutions as usize, reason: "had too many solutions; try a smaller --size" },
        Flaw { severity: reversals, reason: "went back and forth; try a lower --par" },
        Flaw { severity: laps, reason: "ran laps; try a lower --par" },
        Flaw {
            severity: usize::from(leaves_board_unused(level, solution)),
            reason: "left most of the board unused; try a smaller --size",
        },
        Flaw { severity: 2 * idle_wizards, reason: "had an idle wizard; try fewer --pieces" },
        Flaw {
            severity: usize::from(is_only_a_tour(level, solution)),
            reason: "were only a tour of bombs and converters; allow more mechanics, or more --pieces",
        },
    ];
    checks.into_iter().filter(|flaw| flaw.severity > 0).collect()
}

/// Counts the runs of `length` moves in which each move is the one before it, turned by `quarters`.
fn count_runs(moves: &[Dir], length: usize, quarters: i32) -> usize {
    let keeps_turning = |run: &[Dir]| run.windows(2).all(|pair| pair[1] == pair[0].turned(quarters));
    moves.windows(length).filter(|run| keeps_turning(run)).count()
}

fn leaves_board_unused(level: &WindupLevel, solution: &Solution) -> bool {
    let mut visited = level.cells.map(|_, _| false);
    observe_solution(level, solution, |event, state| {
        if matches!(event, RuleEvent::Blew(_) | RuleEvent::Shifted { ridden: true, .. }) {
            visited.set(state.wind, true);
        }
    });

    let visited_count = visited.iter().filter(|(_, is_visited)| *is_visited).count();
    let open_count = level.cells.iter().filter(|(_, cell)| *cell != Cell::Void).count();
    visited_count * 100 < open_count * MIN_PERCENT_VISITED
}

/// Returns whether the solution has more explosions and conversions than movements of pieces.
///
/// Bombs and converters get rid of themselves, so the generator tends toward boards where the player does
/// nothing but visit each in turn.
fn is_only_a_tour(level: &WindupLevel, solution: &Solution) -> bool {
    let mut shifts = 0;
    let mut explosions_and_conversions = 0;
    observe_solution(level, solution, |event, _| match event {
        RuleEvent::Shifted { .. } => shifts += 1,
        RuleEvent::Exploded { .. } | RuleEvent::Converted { .. } => explosions_and_conversions += 1,
        _ => {}
    });
    explosions_and_conversions > shifts
}

/// Returns the pieces that never act in the solution, as they are at the start.
pub fn idle_pieces(level: &WindupLevel, solution: &Solution) -> Vec<Piece> {
    let mut idle = level.start.pieces.clone();
    observe_solution(level, solution, |event, _| {
        if let RuleEvent::TookPart { piece } = event {
            idle[piece] = None;
        }
    });
    idle.into_iter().flatten().collect()
}

/// Plays the solution, and passes every event to `observe`.
fn observe_solution(level: &WindupLevel, solution: &Solution, mut observe: impl FnMut(RuleEvent, &State)) {
    let mut state = level.start.clone();
    for &dir in &solution.moves {
        if let Ok((next, _)) = step(level, &state, dir, &mut observe) {
            state = next;
        }
    }
}

/// A level with one thing removed.
pub struct Simplification {
    /// What was removed, such as "left knob at (2, 0)".
    pub removed: String,
    pub level: WindupLevel,
}

/// Returns the level without each wizard, knob, mark, loose knob, hole and rest in turn.
pub fn simplifications(level: &WindupLevel) -> Vec<Simplification> {
    let mut all = Vec::new();
    let mut add = |name: &str, at: Pos, remove: &dyn Fn(&mut WindupLevel)| {
        let mut simpler = level.clone();
        remove(&mut simpler);
        all.push(Simplification { removed: format!("{name} at ({}, {})", at.x, at.y), level: simpler });
    };

    for &piece in level.start.pieces_on_board() {
        for (name, replacement) in simpler_pieces(piece) {
            add(&name, piece.at, &|level| level.start.set_piece(piece.at, replacement));
        }
    }
    for (at, cell) in level.cells.iter() {
        if level.start.loose_knobs.has(at) {
            add("loose knob", at, &|level| level.start.loose_knobs.set(at, false));
        }
        match cell {
            Cell::Hole => add("hole", at, &|level| level.cells.set(at, Cell::Floor)),
            Cell::Rest => add("rest", at, &|level| level.cells.set(at, Cell::Floor)),
            Cell::Floor | Cell::Void => {}
        }
    }
    all
}

/// Returns each way to simplify a piece, as the name of what is removed and what is left of the piece.
fn simpler_pieces(piece: Piece) -> Vec<(String, Option<Piece>)> {
    let mut simpler = Vec::new();
    if piece.team == Team::Wizard {
        simpler.push((piece.name(), None));
    }
    for side in piece.knobs.sides() {
        let without_knob = Piece { knobs: piece.knobs.toggled(side), ..piece };
        simpler.push((format!("{} knob", side.name()), Some(without_knob)));
    }
    if piece.support {
        simpler.push(("support mark".to_owned(), Some(Piece { support: false, ..piece })));
    }
    if piece.auto {
        simpler.push(("auto mark".to_owned(), Some(Piece { auto: false, ..piece })));
    }
    simpler
}

/// Describes each thing that could be removed from the level without changing its par.
pub fn describe_idle_parts(
    level: &WindupLevel,
    par: u32,
    meter: &mut BudgetMeter,
) -> Result<Vec<String>, GaveUp> {
    let mut idle = Vec::new();
    for simpler in simplifications(level) {
        if solve_at_par(&simpler.level, par, meter)?.is_some() {
            idle.push(simpler.removed);
        }
    }
    Ok(idle)
}

/// Returns the level's shortest solution if that has exactly `par` moves, and otherwise `None`.
pub fn solve_at_par(
    level: &WindupLevel,
    par: u32,
    meter: &mut BudgetMeter,
) -> Result<Option<Solution>, GaveUp> {
    let solution = solve(level, &level.start, par, meter)?;
    Ok(solution.filter(|solution| solution.moves.len() as u32 == par))
}

/// Returns a text that is equal for two levels if one is the other rotated or mirrored.
///
/// The text leaves out facings and charges. Mirroring a board reverses its winding, so a mirrored copy of a
/// puzzle would differ in those.
pub fn canonical_form(level: &WindupLevel) -> String {
    Symmetry::all().map(|symmetry| transformed_text(symmetry, level)).min().unwrap_or_default()
}

/// Writes the board out cell by cell, as it looks after `symmetry` is applied.
fn transformed_text(symmetry: Symmetry, level: &WindupLevel) -> String {
    let mut text = String::new();
    for at in symmetry.reading_order(&level.cells) {
        let Some(at) = at else {
            text.push('\n');
            continue;
        };
        let piece = level.start.piece_at(at).map(|(_, piece)| {
            let knobs: Knobs = piece.knobs.sides().map(|side| symmetry.transform_dir(side)).collect();
            (piece.team, piece.kind, knobs)
        });
        let has_wind = at == level.start.wind;
        text += &format!("{}{piece:?}{}", level.cells.get(at).glyph(), u8::from(has_wind));
    }
    text
}
