//! The mechanics that a level can be about, and the test of whether a level depends on one.
//!
//! `salo generate` names mechanics in `--with` and `--allow`. A mechanic *matters* in a level if the level can
//! no longer be won at par once the mechanic is taken away.

use super::level::{Cell, LooseKnobs, Piece, PieceKind, Team, WindupLevel};
use super::solve::solve;
use crate::games::search::{BudgetMeter, GaveUp};

/// A kind of piece, a mark, a thing on the board, or a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    Kind(PieceKind),
    Support,
    Auto,
    Wizard,
    Hole,
    Rest,
    LooseKnob,
    /// The flag `rev_wind` is on.
    ReverseWinding,
    /// The flag `man_act` is on.
    FiringOnEntry,
    /// The flag `act_repeat` is on.
    RepeatedWinding,
    /// The flag `p_drag` is on.
    Riding,
    /// The flag `team_stack` is on.
    Merging,
    /// The flag `stop_after_enc` is off.
    NoStopping,
}

impl Mechanic {
    /// Returns each name that the command line accepts, with the mechanic that it stands for.
    pub fn names() -> Vec<(&'static str, Self)> {
        let kinds = PieceKind::ALL.map(|kind| (kind.original_name(), Self::Kind(kind)));
        let others = [
            ("support", Self::Support),
            ("auto", Self::Auto),
            ("wizard", Self::Wizard),
            ("hole", Self::Hole),
            ("rest", Self::Rest),
            ("knob", Self::LooseKnob),
            ("rev_wind", Self::ReverseWinding),
            ("man_act", Self::FiringOnEntry),
            ("act_repeat", Self::RepeatedWinding),
            ("p_drag", Self::Riding),
            ("team_stack", Self::Merging),
            ("no_stop", Self::NoStopping),
            ("stop_after_enc", Self::NoStopping),
        ];
        kinds.into_iter().chain(others).collect()
    }

    /// Returns whether the level has this mechanic, and cannot be won in `par` moves without it.
    pub fn matters(self, level: &WindupLevel, par: u32, meter: &mut BudgetMeter) -> Result<bool, GaveUp> {
        let mut variants = vec![self.removed_from(level)];
        if let Self::Kind(kind) = self {
            if !level.start.has_kind(kind) {
                return Ok(false);
            }
            // It is not enough that the piece must fire, if a plain mover would do as well.
            if kind != PieceKind::Mover {
                variants.push(with_movers_instead(level, kind));
            }
        }

        for variant in variants {
            if variant == *level || solve(&variant, &variant.start, par, meter)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns a copy of the level without this mechanic.
    fn removed_from(self, level: &WindupLevel) -> WindupLevel {
        let mut variant = level.clone();
        match self {
            Self::Kind(kind) => variant.disabled_kind = Some(kind),
            Self::Support => map_pieces(&mut variant, |piece| Some(Piece { support: false, ..piece })),
            Self::Auto => map_pieces(&mut variant, |piece| Some(Piece { auto: false, ..piece })),
            Self::Wizard => map_pieces(&mut variant, |piece| (piece.team == Team::Bunny).then_some(piece)),
            Self::Hole => replace_with_floor(&mut variant, Cell::Hole),
            Self::Rest => replace_with_floor(&mut variant, Cell::Rest),
            Self::LooseKnob => variant.start.loose_knobs = LooseKnobs::default(),
            Self::ReverseWinding => variant.flags.left_knobs_unwind = false,
            Self::FiringOnEntry => variant.flags.fires_on_contact = false,
            Self::RepeatedWinding => variant.flags.charges_past_one = false,
            Self::Riding => variant.flags.wind_rides = false,
            Self::Merging => variant.flags.team_mates_merge = false,
            Self::NoStopping => variant.flags.stops_on_contact = true,
        }
        variant
    }
}

/// Returns a copy of the level in which every piece of `kind` is a mover.
fn with_movers_instead(level: &WindupLevel, kind: PieceKind) -> WindupLevel {
    let mut variant = level.clone();
    for piece in variant.start.pieces.iter_mut().flatten() {
        if piece.kind == kind {
            piece.kind = PieceKind::Mover;
        }
    }
    variant
}

/// Replaces each starting piece with what `map` returns for it. `None` removes the piece.
fn map_pieces(level: &mut WindupLevel, map: impl Fn(Piece) -> Option<Piece>) {
    for piece in &mut level.start.pieces {
        *piece = piece.and_then(&map);
    }
}

fn replace_with_floor(level: &mut WindupLevel, unwanted: Cell) {
    level.cells = level.cells.map(|_, cell| if cell == unwanted { Cell::Floor } else { cell });
}
