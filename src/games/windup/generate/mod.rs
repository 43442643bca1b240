//! The Windup half of the level generator. The search that drives it is in `games/generate.rs`.
//!
//! This file checks the criteria and turns them into a [`Recipe`]. `random.rs` makes a random board, `mutate.rs`
//! makes a small random edit to one, and `evaluate.rs` accepts a board or says how near it came.

mod evaluate;
mod mutate;
mod random;

use std::ops::RangeInclusive;

use super::level::{MAX_EXTENT, MAX_PIECES, Piece, PieceKind, WindupLevel};
use super::mechanic::Mechanic;
use crate::games;
use crate::games::recipe::{Criteria, Judgement, LevelRecipe, parse_mechanics};
use crate::games::rng::Rng;
use crate::games::search::{BudgetMeter, GaveUp};

const DEFAULT_SIZE: (u8, u8) = (4, 4);
const DEFAULT_PIECES: RangeInclusive<u32> = 2..=4;
const DEFAULT_PAR: RangeInclusive<u32> = 5..=9;

/// The criteria for a Windup level, checked and with the defaults filled in.
pub struct Recipe {
    width: u8,
    height: u8,
    piece_count: RangeInclusive<u8>,
    par: RangeInclusive<u32>,
    /// The mechanics that must each matter.
    required: Vec<Mechanic>,
    /// The mechanics that may appear, the required ones included.
    allowed: Vec<Mechanic>,
    /// The kinds of piece that may appear.
    kinds: Vec<PieceKind>,
}

/// A board in the search, with what judging it has shown. That guides the next mutation.
pub struct Candidate {
    pub level: WindupLevel,
    /// The length of the shortest solution. Until the board is judged, this is its parent's.
    par: Option<u32>,
    /// The pieces that should act in the solution, and do not.
    idle_pieces: Vec<Piece>,
}

impl Candidate {
    fn new(level: WindupLevel) -> Self {
        Self { level, par: None, idle_pieces: Vec::new() }
    }
}

impl From<Candidate> for games::Level {
    fn from(candidate: Candidate) -> Self {
        candidate.level.into()
    }
}

impl Recipe {
    /// Checks the criteria. The error is a message that names the command-line option to correct.
    pub fn new(criteria: &Criteria) -> Result<Self, String> {
        if criteria.windows.is_some() {
            return Err("--windows is for --game salo".to_owned());
        }
        if criteria.sides.is_some() {
            return Err("--sides is for --game salo".to_owned());
        }

        let (width, height) = criteria.size.unwrap_or(DEFAULT_SIZE);
        if !(2..=MAX_EXTENT).contains(&width) || !(2..=MAX_EXTENT).contains(&height) {
            return Err(format!("--size: a Windup board is 2 to {MAX_EXTENT} cells each way"));
        }

        // One cell is left for the wind.
        let capacity = (u32::from(width) * u32::from(height) - 1).min(MAX_PIECES as u32);
        let (min_pieces, max_pieces) = criteria.pieces.clone().unwrap_or(DEFAULT_PIECES).into_inner();
        if !(1..=capacity).contains(&min_pieces) {
            return Err(format!("--pieces: a board of this size holds 1 to {capacity} pieces"));
        }
        let piece_count = min_pieces as u8..=max_pieces.min(capacity) as u8;

        let required = parse_mechanics("--with", &criteria.with, &Mechanic::names())?;
        let mut allowed = parse_mechanics("--allow", &criteria.allow, &Mechanic::names())?;
        allowed.extend(&required);
        // There must be some way to get rid of a bunny.
        if !allowed.contains(&Mechanic::Hole) {
            allowed.push(Mechanic::Wizard);
        }
        let kinds = PieceKind::ALL
            .into_iter()
            .filter(|kind| *kind == PieceKind::Mover || allowed.contains(&Mechanic::Kind(*kind)))
            .collect();

        let par = criteria.par.clone().unwrap_or(DEFAULT_PAR);
        Ok(Self { width, height, piece_count, par, required, allowed, kinds })
    }

    fn requires(&self, mechanic: Mechanic) -> bool {
        self.required.contains(&mechanic)
    }

    fn allows(&self, mechanic: Mechanic) -> bool {
        self.allowed.contains(&mechanic)
    }

    fn required_kinds(&self) -> impl Iterator<Item = PieceKind> {
        self.required.iter().filter_map(|mechanic| match mechanic {
            Mechanic::Kind(kind) => Some(*kind),
            _ => None,
        })
    }
}

impl LevelRecipe for Recipe {
    type Level = Candidate;

    fn states_per_judgement(&self) -> u64 {
        60_000
    }

    fn random_level(&self, rng: &mut Rng) -> Option<Candidate> {
        self.random_board(rng).map(Candidate::new)
    }

    fn mutate(&self, parent: &Candidate, rng: &mut Rng) -> Option<Candidate> {
        let level = self.mutate_board(parent, rng)?;
        Some(Candidate { par: parent.par, ..Candidate::new(level) })
    }

    fn judge(
        &self,
        candidate: &mut Candidate,
        meter: &mut BudgetMeter,
    ) -> Result<Judgement<Candidate>, GaveUp> {
        self.evaluate(candidate, meter)
    }
}
