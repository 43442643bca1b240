//! The ideas that a level can be about, and how to take each one away.

use super::level::{Cell, Kind, Level, Loose, Piece, Team};
use super::solve::solve;
use crate::games::search::{GaveUp, Meter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    Kind(Kind),
    Support,
    Auto,
    Wizard,
    Hole,
    Rest,
    LooseKnob,
    ReverseWinding,
    Firing,
    Repeats,
    Riding,
    Merging,
    NoStopping,
}

impl Mechanic {
    /// Every mechanic, under each name that the command line accepts.
    pub fn named() -> Vec<(&'static str, Self)> {
        let kinds = Kind::ALL.map(|kind| (kind.original_name(), Self::Kind(kind)));
        let others = [
            ("support", Self::Support),
            ("auto", Self::Auto),
            ("wizard", Self::Wizard),
            ("hole", Self::Hole),
            ("rest", Self::Rest),
            ("knob", Self::LooseKnob),
            ("rev_wind", Self::ReverseWinding),
            ("man_act", Self::Firing),
            ("act_repeat", Self::Repeats),
            ("p_drag", Self::Riding),
            ("team_stack", Self::Merging),
            ("no_stop", Self::NoStopping),
            ("stop_after_enc", Self::NoStopping),
        ];
        kinds.into_iter().chain(others).collect()
    }

    /// Whether the level has this mechanic, and cannot be won in `par` without it.
    pub fn matters(self, level: &Level, par: u32, meter: &mut Meter) -> Result<bool, GaveUp> {
        let mut variants = vec![self.disabled(level)];
        if let Self::Kind(kind) = self {
            if level.start.on_board().all(|piece| piece.kind != kind) {
                return Ok(false);
            }
            // It is not enough that the piece fires, if a plain mover would do as well.
            if kind != Kind::Mover {
                let plain = |piece: Piece| {
                    if piece.kind == kind { Piece { kind: Kind::Mover, ..piece } } else { piece }
                };
                variants.push(with_pieces(level, |piece| Some(plain(piece))));
            }
        }
        for variant in variants {
            if variant == *level || solve(&variant, &variant.start, par, meter)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn disabled(self, level: &Level) -> Level {
        let mut without = level.clone();
        let floored = |old| level.cells.map(|_, cell| if cell == old { Cell::Floor } else { cell });
        match self {
            Self::Kind(kind) => without.muted = Some(kind),
            Self::Support => return with_pieces(level, |piece| Some(Piece { support: false, ..piece })),
            Self::Auto => return with_pieces(level, |piece| Some(Piece { auto: false, ..piece })),
            Self::Wizard => return with_pieces(level, |piece| (piece.team == Team::Bunny).then_some(piece)),
            Self::Hole => without.cells = floored(Cell::Hole),
            Self::Rest => without.cells = floored(Cell::Rest),
            Self::LooseKnob => without.start.loose = Loose::default(),
            Self::ReverseWinding => without.flags.rev_wind = false,
            Self::Firing => without.flags.man_act = false,
            Self::Repeats => without.flags.act_repeat = false,
            Self::Riding => without.flags.p_drag = false,
            Self::Merging => without.flags.team_stack = false,
            Self::NoStopping => without.flags.stop_after_enc = true,
        }
        without
    }
}

fn with_pieces(level: &Level, change: impl Fn(Piece) -> Option<Piece>) -> Level {
    let mut changed = level.clone();
    changed.start.pieces = level.start.pieces.iter().map(|piece| piece.and_then(&change)).collect();
    changed
}
