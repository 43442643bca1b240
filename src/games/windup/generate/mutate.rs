//! Makes one small random edit to a Windup board.
//!
//! A seed must always give the same level, so do not change the order in which random numbers are drawn.

use super::random::{is_playable, random_charge, random_dir, random_free_cell, remove_excess_knobs};
use super::{Candidate, Recipe};
use crate::games::rng::Rng;
use crate::games::windup::level::{Cell, Piece, Team, WindupLevel};

/// The chance of editing an idle piece, if there is one, rather than any piece.
const IDLE_PIECE_PERCENT: usize = 80;
/// The chance of removing the chosen piece, if it is an idle wizard that the board can spare.
const REMOVE_WIZARD_PERCENT: usize = 3;

#[derive(Clone, Copy)]
enum Mutation {
    MovePiece,
    SetFacing,
    SetCharge,
    ToggleKnob,
    ReplacePiece,
    MoveWind,
    MoveGround,
}

/// One of these is picked at random, so a mutation that is listed twice is twice as likely.
const MUTATIONS: [Mutation; 10] = [
    Mutation::MovePiece,
    Mutation::MovePiece,
    Mutation::SetFacing,
    Mutation::SetCharge,
    Mutation::ToggleKnob,
    Mutation::ToggleKnob,
    Mutation::ReplacePiece,
    Mutation::MoveWind,
    Mutation::MoveGround,
    Mutation::MoveGround,
];

impl Recipe {
    /// Returns an edited copy of the parent's board, or `None` if the edit changed nothing or made it unusable.
    pub(super) fn mutate_board(&self, parent: &Candidate, rng: &mut Rng) -> Option<WindupLevel> {
        let mut level = parent.level.clone();
        let mut piece = choose_piece(parent, rng)?;
        let old_cell = piece.at;
        let should_remove = self.is_spare_wizard(parent, &piece) && rng.percent_chance(REMOVE_WIZARD_PERCENT);

        match rng.pick(&MUTATIONS)? {
            Mutation::MovePiece => piece.at = random_free_cell(&level, rng)?,
            Mutation::SetFacing => piece.facing = random_dir(rng),
            Mutation::SetCharge => piece.charge = random_charge(rng),
            Mutation::ToggleKnob => piece.knobs = piece.knobs.toggled(random_dir(rng)),
            Mutation::ReplacePiece => {
                let team = self.random_team(rng);
                let kind = self.random_kind(rng);
                piece = self.random_piece(old_cell, team, kind, rng);
            }
            Mutation::MoveWind => level.start.wind = self.random_cell(rng),
            Mutation::MoveGround => self.move_ground(&mut level, rng)?,
        }
        level.start.set_piece(old_cell, None);
        if !should_remove {
            level.start.set_piece(piece.at, Some(piece));
        }
        remove_excess_knobs(&mut level);

        let has_required_kinds = self.required_kinds().all(|kind| level.start.has_kind(kind));
        (has_required_kinds && is_playable(&level) && level != parent.level).then_some(level)
    }

    /// Returns whether `piece` is an idle wizard, on a board that would have enough pieces without it.
    fn is_spare_wizard(&self, candidate: &Candidate, piece: &Piece) -> bool {
        piece.team == Team::Wizard
            && candidate.idle_pieces.contains(piece)
            && candidate.level.start.pieces.len() > usize::from(*self.piece_count.start())
    }

    /// Swaps a random cell with a free floor cell, which moves void, holes, rests and loose knobs about.
    /// Returns `None` if the random cell holds a piece, or no cell is free.
    fn move_ground(&self, level: &mut WindupLevel, rng: &mut Rng) -> Option<()> {
        let from = self.random_cell(rng);
        let to = random_free_cell(level, rng)?;
        if level.start.piece_at(from).is_some() {
            return None;
        }

        level.cells.set(to, level.cells.get(from));
        level.cells.set(from, Cell::Floor);
        level.start.loose_knobs.set(to, level.start.loose_knobs.has(from));
        level.start.loose_knobs.set(from, false);
        Some(())
    }
}

/// Chooses the piece to edit. It is usually an idle one, because editing that is the most likely to improve the
/// board and the least likely to spoil its solution.
fn choose_piece(candidate: &Candidate, rng: &mut Rng) -> Option<Piece> {
    if let Some(idle_piece) = rng.pick(&candidate.idle_pieces)
        && rng.percent_chance(IDLE_PIECE_PERCENT)
    {
        return Some(idle_piece);
    }
    rng.pick(&candidate.level.start.pieces).flatten()
}
