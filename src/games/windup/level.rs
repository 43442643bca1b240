//! A Windup Wizards board, and the pieces on it.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::games::about::{About, Claims};
use crate::games::grid::{Dir, Grid, Pos};

pub const MAX_EXTENT: u8 = 16;
/// As many as there are keys to write them with.
pub const MAX_PIECES: usize = 60;
pub const MAX_START_CHARGE: i32 = 9999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub about: About,
    pub cells: Grid<Cell>,
    /// Its pieces are in reading order, which is the order in which auto pieces fire.
    pub start: State,
    pub flags: Flags,
    pub limit: Option<u32>,
    pub claims: Claims,
    /// A kind that does nothing, to find out whether it matters. No file sets this.
    pub muted: Option<Kind>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Void,
    Floor,
    Hole,
    Rest,
}

impl Cell {
    pub fn glyph(self) -> char {
        ['#', '.', 'O', '_'][self as usize]
    }
}

/// The names are those of the original game's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags {
    pub rev_wind: bool,
    pub man_act: bool,
    pub act_repeat: bool,
    pub p_drag: bool,
    pub team_stack: bool,
    pub stop_after_enc: bool,
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            rev_wind: true,
            man_act: true,
            act_repeat: true,
            p_drag: true,
            team_stack: false,
            stop_after_enc: true,
        }
    }
}

impl Flags {
    pub const NAMES: [&str; 6] =
        ["rev_wind", "man_act", "act_repeat", "p_drag", "team_stack", "stop_after_enc"];

    /// In the order of [`Self::NAMES`].
    pub fn each_mut(&mut self) -> [&mut bool; 6] {
        let Self { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc } = self;
        [rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc]
    }

    pub fn values(mut self) -> [bool; 6] {
        self.each_mut().map(|flag| *flag)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Team {
    #[default]
    Wizard,
    Bunny,
}

impl Team {
    pub fn other(self) -> Self {
        if self == Self::Wizard { Self::Bunny } else { Self::Wizard }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Wizard { "wizard" } else { "bunny" }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Mover,
    Attractor,
    Repeller,
    Jumper,
    Rotator,
    Converter,
    Bomb,
    Battery,
    Ghost,
}

impl Kind {
    pub const ALL: [Self; 9] = {
        use Kind::*;
        [Mover, Attractor, Repeller, Jumper, Rotator, Converter, Bomb, Battery, Ghost]
    };

    pub fn name(self) -> &'static str {
        ["mover", "attractor", "repeller", "jumper", "rotator", "converter", "bomb", "battery", "ghost"]
            [self as usize]
    }

    pub fn original_name(self) -> &'static str {
        ["move", "attract", "repel", "jump", "rotate", "convert", "destruct", "battery", "passthrough"]
            [self as usize]
    }

    pub fn can_support(self) -> bool {
        !matches!(self, Self::Jumper | Self::Ghost)
    }
}

/// The sides of a piece that have a knob, as seen on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Knobs(u8);

impl Knobs {
    pub fn has(self, side: Dir) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub fn toggled(self, side: Dir) -> Self {
        Self(self.0 ^ 1 << side as u8)
    }

    pub fn sides(self) -> impl Iterator<Item = Dir> {
        Dir::ALL.into_iter().filter(move |side| self.has(*side))
    }
}

impl FromIterator<Dir> for Knobs {
    fn from_iter<I: IntoIterator<Item = Dir>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | 1 << side as u8))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub at: Pos,
    pub team: Team,
    pub kind: Kind,
    pub facing: Dir,
    pub charge: i32,
    pub knobs: Knobs,
    pub support: bool,
    pub auto: bool,
}

impl Piece {
    pub fn is_support(&self) -> bool {
        self.support && self.kind.can_support()
    }

    pub fn turn(&mut self, quarters: i32) {
        self.facing = self.facing.turned(quarters);
        self.knobs = self.knobs.sides().map(|side| side.turned(quarters)).collect();
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.team.name(), self.kind.name())
    }
}

/// The cells that hold a loose knob.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loose([u16; MAX_EXTENT as usize]);

impl Loose {
    pub fn has(&self, at: Pos) -> bool {
        at.x < MAX_EXTENT && self.0.get(usize::from(at.y)).is_some_and(|row| row >> at.x & 1 == 1)
    }

    pub fn set(&mut self, at: Pos, present: bool) {
        if let Some(row) = self.0.get_mut(usize::from(at.y)).filter(|_| at.x < MAX_EXTENT) {
            *row = *row & !(1 << at.x) | u16::from(present) << at.x;
        }
    }
}

/// Everything that a move can change.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct State {
    pub wind: Pos,
    pub carried: u16,
    pub stored: i32,
    pub loose: Loose,
    /// A piece keeps its index for the whole level, and is `None` once removed.
    pub pieces: SmallVec<[Option<Piece>; 6]>,
}

// In whole words, because the solver spends much of its time here.
impl Hash for State {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let word =
            |high: i32, low: [u8; 4]| u64::from(high as u32) << 32 | u64::from(u32::from_le_bytes(low));
        hasher.write_u64(word(self.stored, [self.wind.x, self.wind.y, self.carried as u8, 0]));
        if self.loose != Loose::default() {
            self.loose.0.hash(hasher);
        }
        for piece in self.pieces.as_slice() {
            let packed =
                |p: Piece| word(p.charge, [p.at.x, p.at.y, p.knobs.0, (p.facing as u8) << 1 | p.team as u8]);
            hasher.write_u64(piece.map_or(u64::MAX, packed));
        }
    }
}

// The derived clone would copy the pieces one at a time.
impl Clone for State {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { pieces: SmallVec::from_slice(&self.pieces), ..*self }
    }
}

impl State {
    #[inline(always)]
    pub fn piece_at(&self, at: Pos) -> Option<(usize, Piece)> {
        let index = self.pieces.iter().position(|piece| matches!(piece, Some(piece) if piece.at == at))?;
        Some((index, self.pieces[index]?))
    }

    /// Each piece on the board, with its index.
    pub fn indexed(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.as_ref()?)))
    }

    pub fn on_board(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flatten()
    }

    #[inline(always)]
    pub fn has_a_bunny(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Some(Piece { team: Team::Bunny, .. })))
    }

    pub fn bunnies(&self) -> usize {
        self.on_board().filter(|piece| piece.team == Team::Bunny).count()
    }

    /// Puts `piece`, or nothing, in a cell of a starting position, and keeps the pieces in reading order.
    pub fn put(&mut self, at: Pos, piece: Option<Piece>) {
        self.pieces.retain(|old| old.is_some_and(|old| old.at != at));
        self.pieces.extend(piece.map(|piece| Some(Piece { at, ..piece })));
        self.pieces.sort_by_key(|piece| piece.map(|piece| piece.at));
    }
}

impl Level {
    pub fn new(about: About, cells: Grid<Cell>, start: State, flags: Flags) -> Self {
        Self { about, cells, start, flags, limit: None, claims: Claims::default(), muted: None }
    }

    /// How many moves play allows: the stated limit, or else the solution's length, or else par.
    pub fn move_limit(&self) -> Option<u32> {
        let written =
            self.claims.solution.as_ref().map(|moves| moves.chars().filter(|c| *c != ' ').count() as u32);
        self.limit.or(written).or(self.claims.par)
    }
}
