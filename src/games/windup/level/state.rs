//! The part of a level that moves change.
//!
//! The solver clones and hashes a [`State`] for every move that it tries, so both are written by hand for speed.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::MAX_EXTENT;
use super::piece::{Piece, PieceKind, Team};
use crate::games::grid::Pos;

/// Everything that a move can change.
#[derive(Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    /// The cell that the wind is in.
    pub wind: Pos,
    /// How many loose knobs the wind has picked up and not yet attached to a piece.
    pub carried_knobs: u16,
    /// The charge that the wind has taken from batteries, and will give to the next piece that it meets.
    pub stored_charge: i32,
    pub loose_knobs: LooseKnobs,
    /// The pieces. Each has the same index for the whole game, and becomes `None` when it is removed.
    pub pieces: SmallVec<[Option<Piece>; State::INLINE_PIECES]>,
}

impl State {
    /// How many pieces a state holds without a heap allocation.
    pub const INLINE_PIECES: usize = 6;

    /// Returns the piece in a cell, with its index.
    #[inline(always)]
    pub fn piece_at(&self, at: Pos) -> Option<(usize, Piece)> {
        let index = self.pieces.iter().position(|piece| matches!(piece, Some(piece) if piece.at == at))?;
        Some((index, self.pieces[index]?))
    }

    /// Returns the pieces that have not been removed.
    pub fn pieces_on_board(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flatten()
    }

    /// Returns the pieces that have not been removed, each with its index.
    pub fn indexed_pieces(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.as_ref()?)))
    }

    #[inline(always)]
    pub fn has_bunny(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Some(Piece { team: Team::Bunny, .. })))
    }

    pub fn has_kind(&self, kind: PieceKind) -> bool {
        self.pieces_on_board().any(|piece| piece.kind == kind)
    }

    pub fn bunny_count(&self) -> usize {
        self.pieces_on_board().filter(|piece| piece.team == Team::Bunny).count()
    }

    /// Puts `piece` in a cell, replacing any piece there, or empties the cell if `piece` is `None`.
    ///
    /// This is only for building a starting position: it sorts the pieces into reading order, which changes
    /// their indexes.
    pub fn set_piece(&mut self, at: Pos, piece: Option<Piece>) {
        self.pieces.retain(|old| old.is_some_and(|old| old.at != at));
        if let Some(piece) = piece {
            self.pieces.push(Some(Piece { at, ..piece }));
        }
        self.pieces.sort_by_key(|piece| piece.map(|piece| piece.at));
    }
}

// The derived clone would copy the pieces one at a time.
impl Clone for State {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { pieces: SmallVec::from_slice(&self.pieces), ..*self }
    }
}

// The derived hash would write each field separately. This packs the wind, and each piece, into one word,
// and leaves out what no move can change: a piece's kind and marks.
impl Hash for State {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(pack(self.stored_charge, [self.wind.x, self.wind.y, self.carried_knobs as u8, 0]));
        if self.loose_knobs != LooseKnobs::default() {
            self.loose_knobs.rows.hash(hasher);
        }
        for piece in self.pieces.as_slice() {
            hasher.write_u64(piece.map_or(u64::MAX, pack_piece));
        }
    }
}

#[inline(always)]
fn pack_piece(piece: Piece) -> u64 {
    let facing_and_team = (piece.facing as u8) << 1 | piece.team as u8;
    pack(piece.charge, [piece.at.x, piece.at.y, piece.knobs.to_bits(), facing_and_team])
}

#[inline(always)]
fn pack(high: i32, low: [u8; 4]) -> u64 {
    u64::from(high as u32) << 32 | u64::from(u32::from_le_bytes(low))
}

/// The set of cells that hold a loose knob: one that lies on the board for the wind to pick up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct LooseKnobs {
    /// Bit `x` of row `y` stands for the cell at (x, y).
    rows: [u16; MAX_EXTENT as usize],
}

impl LooseKnobs {
    pub fn has(&self, at: Pos) -> bool {
        Self::is_in_range(at) && self.rows[usize::from(at.y)] & (1 << at.x) != 0
    }

    /// Adds or removes the knob in a cell. A cell beyond the largest board is ignored.
    pub fn set(&mut self, at: Pos, is_present: bool) {
        if !Self::is_in_range(at) {
            return;
        }
        let row = &mut self.rows[usize::from(at.y)];
        if is_present {
            *row |= 1 << at.x;
        } else {
            *row &= !(1 << at.x);
        }
    }

    #[inline(always)]
    fn is_in_range(at: Pos) -> bool {
        at.x < MAX_EXTENT && at.y < MAX_EXTENT
    }
}
