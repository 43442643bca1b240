//! A Windup Wizards level.
//!
//! This file has what stays the same during play: the cells, the rule flags and the move limit. `state.rs` has
//! what moves change, and `piece.rs` describes one piece.

mod piece;
mod state;

pub use piece::{Knobs, Piece, PieceKind, Team};
pub use state::{LooseKnobs, State};

use crate::games::about::{About, Claims};
use crate::games::grid::Grid;

/// The greatest width or height of a board.
pub const MAX_EXTENT: u8 = 16;
/// A level file marks each piece on its map with a character, and has this many to choose from.
pub const MAX_PIECES: usize = 60;
/// The greatest charge, of either sign, that a piece may start with.
pub const MAX_START_CHARGE: i32 = 9999;

/// A level as its author designed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct WindupLevel {
    pub about: About,
    pub cells: Grid<Cell>,
    /// The starting position. Its pieces are in reading order, which is the order in which auto pieces fire.
    pub start: State,
    pub flags: Flags,
    /// The move limit that the author stated, if any. Play uses [`Self::move_limit`].
    pub limit: Option<u32>,
    pub claims: Claims,
    /// A kind of piece that has been switched off, to test whether the level needs it. No file sets this.
    pub disabled_kind: Option<PieceKind>,
}

impl WindupLevel {
    /// Creates a level with no move limit and no claims.
    pub fn new(about: About, cells: Grid<Cell>, start: State, flags: Flags) -> Self {
        Self { about, cells, start, flags, limit: None, claims: Claims::default(), disabled_kind: None }
    }

    /// Returns how many moves the player has: the stated limit, or else the length of the claimed solution,
    /// or else par. `None` means that there is no limit.
    pub fn move_limit(&self) -> Option<u32> {
        let count_moves = |solution: &str| solution.chars().filter(|letter| *letter != ' ').count() as u32;
        let solution_length = self.claims.solution.as_deref().map(count_moves);
        self.limit.or(solution_length).or(self.claims.par)
    }
}

/// The ground in one cell of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Cell {
    /// Nothing can enter it. Everything outside the board reads as void.
    #[default]
    Void,
    Floor,
    /// Removes a piece that moves into it. The wind passes over.
    Hole,
    /// Stops the wind.
    Rest,
}

impl Cell {
    /// Returns the character that stands for the cell on a written map.
    pub fn glyph(self) -> char {
        match self {
            Self::Void => '#',
            Self::Floor => '.',
            Self::Hole => 'O',
            Self::Rest => '_',
        }
    }
}

/// The rules that a level may vary. Each comment ends with the flag's name in level files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Flags {
    /// A knob on the wind's left winds its piece down. If false, knobs wind up on either side. (`rev_wind`)
    pub left_knobs_unwind: bool,
    /// A piece fires when the wind meets it. If false, only auto pieces fire. (`man_act`)
    pub fires_on_contact: bool,
    /// Winding can take a charge as far as 4. If false, it stops at 1. (`act_repeat`)
    pub charges_past_one: bool,
    /// The wind rides a piece that moves out of the wind's cell. (`p_drag`)
    pub wind_rides: bool,
    /// A piece that moves onto a team-mate merges into it. If false, the team-mate blocks it. (`team_stack`)
    pub team_mates_merge: bool,
    /// Pieces and rests stop the wind, and a mover stops after a capture. (`stop_after_enc`)
    pub stops_on_contact: bool,
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            left_knobs_unwind: true,
            fires_on_contact: true,
            charges_past_one: true,
            wind_rides: true,
            team_mates_merge: false,
            stops_on_contact: true,
        }
    }
}

impl Flags {
    pub const NAMES: [&str; 6] =
        ["rev_wind", "man_act", "act_repeat", "p_drag", "team_stack", "stop_after_enc"];

    /// Returns a mutable reference to each flag, in the order of [`Self::NAMES`].
    pub fn each_mut(&mut self) -> [&mut bool; 6] {
        let Self {
            left_knobs_unwind,
            fires_on_contact,
            charges_past_one,
            wind_rides,
            team_mates_merge,
            stops_on_contact,
        } = self;
        [
            left_knobs_unwind,
            fires_on_contact,
            charges_past_one,
            wind_rides,
            team_mates_merge,
            stops_on_contact,
        ]
    }

    /// Returns the value of each flag, in the order of [`Self::NAMES`].
    pub fn values(mut self) -> [bool; 6] {
        self.each_mut().map(|flag| *flag)
    }
}
