//! What makes a Windup level worth playing.

use super::level::{Cell, Knobs, Level, Piece, State, Team};
use super::rules::{Event, step};
use super::solve::{Solution, solve};
use crate::games::grid::{Dir, Pos, Symmetry};
use crate::games::search::{GaveUp, Meter};

const MAX_SHORTEST_SOLUTIONS: u32 = 3;
const MIN_PERCENT_VISITED: usize = 45;

/// A way in which a level is dull.
#[derive(Debug, PartialEq, Eq)]
pub struct Dullness {
    pub reason: &'static str,
    /// How many changes it might take to mend, roughly. The generator follows it downhill.
    pub degree: usize,
}

/// A level is judged on its first shortest solution.
pub fn faults(level: &Level, solution: &Solution) -> Vec<Dullness> {
    let mut visited = level.cells.map(|_, _| false);
    let (mut shifts, mut vanishings) = (0, 0);
    let mut state = level.start.clone();
    for dir in &solution.moves {
        let observe = |event, state: &State| {
            if matches!(event, Event::Blew(_) | Event::Shifted { ridden: true, .. }) {
                visited.set(state.wind, true);
            }
            match event {
                Event::Shifted { .. } => shifts += 1,
                Event::Exploded { .. } | Event::Converted { .. } => vanishings += 1,
                _ => {}
            }
        };
        state = step(level, &state, *dir, observe).map_or(state, |(next, _)| next);
    }
    let open = level.cells.iter().filter(|(_, cell)| *cell != Cell::Void).count();
    let reached = visited.iter().filter(|(_, visited)| *visited).count();
    let idle_wizards = bystanders(level, solution).iter().filter(|piece| piece.team == Team::Wizard).count();
    let turns = |moves: &[Dir], quarters| moves.windows(2).all(|pair| pair[1] == pair[0].turned(quarters));
    let runs = |length, is_it: &dyn Fn(&[Dir]) -> bool| {
        solution.moves.windows(length).filter(|moves| is_it(moves)).count()
    };
    let checks = [
        (
            (solution.ways.saturating_sub(1) / MAX_SHORTEST_SOLUTIONS).min(3) as usize,
            "had too many solutions; try a smaller --size",
        ),
        (runs(3, &|moves| turns(moves, 2)), "went back and forth; try a lower --par"),
        (runs(5, &|moves| turns(moves, 1) || turns(moves, 3)), "ran laps; try a lower --par"),
        (
            usize::from(reached * 100 < open * MIN_PERCENT_VISITED),
            "left most of the board unused; try a smaller --size",
        ),
        (2 * idle_wizards, "had an idle wizard; try fewer --pieces"),
        // Bombs and converters get rid of themselves, so a search drifts toward boards where one just visits each.
        (
            usize::from(vanishings > shifts),
            "were only a tour of bombs and converters; allow more mechanics, or more --pieces",
        ),
    ];
    checks
        .into_iter()
        .filter(|(degree, _)| *degree > 0)
        .map(|(degree, reason)| Dullness { reason, degree })
        .collect()
}

/// The pieces that do nothing in the solution.
pub fn bystanders(level: &Level, solution: &Solution) -> Vec<Piece> {
    let (mut state, mut pieces) = (level.start.clone(), level.start.pieces.clone());
    for dir in &solution.moves {
        let observe = |event, _: &State| {
            if let Event::TookPart { piece } = event {
                pieces[piece] = None;
            }
        };
        state = step(level, &state, *dir, observe).map_or(state, |(next, _)| next);
    }
    pieces.into_iter().flatten().collect()
}

/// The level without each wizard, knob, mark and loose knob in turn, with a name for what is gone.
pub fn simplifications(level: &Level) -> Vec<(String, Level)> {
    let mut simpler = Vec::new();
    let mut add = |what: String, at: Pos, change: &dyn Fn(&mut Level)| {
        let mut variant = level.clone();
        change(&mut variant);
        simpler.push((format!("{what} at ({}, {})", at.x, at.y), variant));
    };
    for piece in level.start.on_board().copied() {
        let mut instead = |what: String, other: Option<Piece>| {
            add(what, piece.at, &|level| level.start.put(piece.at, other));
        };
        if piece.team == Team::Wizard {
            instead(piece.name(), None);
        }
        for side in piece.knobs.sides() {
            instead(
                format!("{} knob", side.name()),
                Some(Piece { knobs: piece.knobs.toggled(side), ..piece }),
            );
        }
        if piece.support {
            instead("support mark".to_owned(), Some(Piece { support: false, ..piece }));
        }
        if piece.auto {
            instead("auto mark".to_owned(), Some(Piece { auto: false, ..piece }));
        }
    }
    for (at, cell) in level.cells.iter() {
        if level.start.loose.has(at) {
            add("loose knob".to_owned(), at, &|level| level.start.loose.set(at, false));
        }
        if matches!(cell, Cell::Hole | Cell::Rest) {
            let what = if cell == Cell::Hole { "hole" } else { "rest" };
            add(what.to_owned(), at, &|level| level.cells.set(at, Cell::Floor));
        }
    }
    simpler
}

/// The things whose removal leaves par as it is.
pub fn idle_things(level: &Level, par: u32, meter: &mut Meter) -> Result<Vec<String>, GaveUp> {
    let mut idle = Vec::new();
    for (what, variant) in simplifications(level) {
        if solve(&variant, &variant.start, par, meter)?.is_some_and(|found| found.moves.len() as u32 == par) {
            idle.push(what);
        }
    }
    Ok(idle)
}

/// The same for two levels that are one board turned or mirrored. It leaves out facings and charges,
/// since mirroring a board reverses its winding, and those are what would make up for that.
pub fn shape(level: &Level) -> String {
    let image = |symmetry: Symmetry| {
        let cell = |at: Pos| {
            let piece = level.start.piece_at(at).map(|(_, piece)| {
                let knobs: Knobs = piece.knobs.sides().map(|side| symmetry.dir(side)).collect();
                (piece.team, piece.kind, knobs)
            });
            format!("{}{piece:?}{}", level.cells.get(at).glyph(), u8::from(at == level.start.wind))
        };
        symmetry.reading_order(&level.cells).map(|at| at.map_or("\n".to_owned(), cell)).collect::<String>()
    };
    Symmetry::all().map(image).min().unwrap_or_default()
}
