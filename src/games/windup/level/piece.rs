//! A clockwork piece: its team, its kind, and its knobs.

use crate::games::grid::{Dir, Pos};

/// One piece on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    pub at: Pos,
    pub team: Team,
    pub kind: PieceKind,
    pub facing: Dir,
    /// How far the piece is wound. A positive charge fires the way that it faces, and a negative one backward.
    pub charge: i32,
    pub knobs: Knobs,
    /// Whether the piece has the support mark. Some kinds ignore the mark, so see [`Self::is_support`].
    pub support: bool,
    /// Whether the piece fires by itself at the end of every move.
    pub auto: bool,
}

impl Piece {
    /// Returns whether firing this piece makes its neighbors act in its place.
    pub fn is_support(&self) -> bool {
        self.support && self.kind.can_support()
    }

    /// Turns the piece and its knobs clockwise by this many quarter turns.
    pub fn turn(&mut self, quarters: i32) {
        self.facing = self.facing.turned(quarters);
        self.knobs = self.knobs.sides().map(|side| side.turned(quarters)).collect();
    }

    /// Returns the team and the kind, such as "bunny mover".
    pub fn name(&self) -> String {
        format!("{} {}", self.team.name(), self.kind.name())
    }
}

/// When a wizard and a bunny share a cell, the bunny is captured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Team {
    #[default]
    Wizard,
    Bunny,
}

impl Team {
    pub fn opposite(self) -> Self {
        match self {
            Self::Wizard => Self::Bunny,
            Self::Bunny => Self::Wizard,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wizard => "wizard",
            Self::Bunny => "bunny",
        }
    }
}

/// What a piece does with each unit of charge when it fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum PieceKind {
    /// Moves one cell.
    #[default]
    Mover,
    /// Pulls the nearest piece ahead one cell closer.
    Attractor,
    /// Pushes the nearest piece ahead one cell away.
    Repeller,
    /// Spends its whole charge on one leap, over anything. It needs a charge of at least 2.
    Jumper,
    /// Makes a quarter turn, clockwise for a positive charge.
    Rotator,
    /// Changes team.
    Converter,
    /// Removes itself with a positive charge. With a negative one, it destroys the wind if the wind is on it.
    Bomb,
    /// Gives its charge to the wind, which stores it for the next piece.
    Battery,
    /// Never fires. The wind passes through it at a positive charge, and cannot enter it at a negative one.
    Ghost,
}

impl PieceKind {
    pub const ALL: [Self; 9] = {
        use PieceKind::*;
        [Mover, Attractor, Repeller, Jumper, Rotator, Converter, Bomb, Battery, Ghost]
    };

    /// Returns the name that the player sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mover => "mover",
            Self::Attractor => "attractor",
            Self::Repeller => "repeller",
            Self::Jumper => "jumper",
            Self::Rotator => "rotator",
            Self::Converter => "converter",
            Self::Bomb => "bomb",
            Self::Battery => "battery",
            Self::Ghost => "ghost",
        }
    }

    /// Returns the name in the original game's files, which `salo generate` also uses.
    pub fn original_name(self) -> &'static str {
        match self {
            Self::Mover => "move",
            Self::Attractor => "attract",
            Self::Repeller => "repel",
            Self::Jumper => "jump",
            Self::Rotator => "rotate",
            Self::Converter => "convert",
            Self::Bomb => "destruct",
            Self::Battery => "battery",
            Self::Ghost => "passthrough",
        }
    }

    /// Returns whether the support mark has any effect on this kind.
    pub fn can_support(self) -> bool {
        !matches!(self, Self::Jumper | Self::Ghost)
    }
}

/// The set of a piece's sides that have a knob. Sides are directions on the board, not relative to the facing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Knobs(u8);

impl Knobs {
    pub fn has(self, side: Dir) -> bool {
        self.0 & Self::bit(side) != 0
    }

    /// Returns the set with the knob on `side` added if it was absent, or removed if it was present.
    pub fn toggled(self, side: Dir) -> Self {
        Self(self.0 ^ Self::bit(side))
    }

    /// Returns the sides that have a knob, clockwise from the right.
    pub fn sides(self) -> impl Iterator<Item = Dir> {
        Dir::ALL.into_iter().filter(move |side| self.has(*side))
    }

    pub(super) fn to_bits(self) -> u8 {
        self.0
    }

    fn bit(side: Dir) -> u8 {
        1 << side as u8
    }
}

impl FromIterator<Dir> for Knobs {
    fn from_iter<I: IntoIterator<Item = Dir>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | Self::bit(side)))
    }
}
