//! Makes a random Windup board, and the random parts of one.
//!
//! A seed must always give the same level, so do not change the order in which random numbers are drawn.

use super::Recipe;
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::rng::Rng;
use crate::games::windup::level::{Cell, Flags, Piece, PieceKind, State, Team, WindupLevel};
use crate::games::windup::mechanic::Mechanic;

/// The chance that a cell is void.
const VOID_PERCENT: usize = 10;
/// The chance that a board has a mechanic that is allowed but not required.
const OPTIONAL_MECHANIC_PERCENT: usize = 40;
/// The chance that a piece has the support mark, or the auto mark, where that mark is allowed.
const MARK_PERCENT: usize = 35;
const MAX_KNOBS_PER_PIECE: u8 = 3;

impl Recipe {
    /// Returns a random board, or `None` if the one that came up is unusable.
    pub(super) fn random_board(&self, rng: &mut Rng) -> Option<WindupLevel> {
        let cells = Grid::from_fn(self.width, self.height, |_| {
            if rng.percent_chance(VOID_PERCENT) { Cell::Void } else { Cell::Floor }
        });
        let team_stack = self.should_include(Mechanic::Merging, rng);
        let stop_after_enc = !self.should_include(Mechanic::NoStopping, rng);
        let flags =
            Flags { team_mates_merge: team_stack, stops_on_contact: stop_after_enc, ..Flags::default() };

        let mut level = WindupLevel::new(About::default(), cells, State::default(), flags);
        level.start.wind = random_free_cell(&level, rng)?;
        self.add_pieces(&mut level, rng)?;
        self.add_ground_features(&mut level, rng)?;

        remove_excess_knobs(&mut level);
        is_playable(&level).then_some(level)
    }

    /// Adds the pieces, starting with one of each required kind. Returns `None` if they do not fit.
    fn add_pieces(&self, level: &mut WindupLevel, rng: &mut Rng) -> Option<()> {
        let starts_with_wizard = self.allows(Mechanic::Wizard) && *self.piece_count.end() > 1;
        let mut required_kinds = self.required_kinds();
        for index in 0..rng.in_range(self.piece_count.clone()) {
            let team = match index {
                0 if starts_with_wizard => Team::Wizard,
                0 | 1 => Team::Bunny,
                _ => self.random_team(rng),
            };
            let at = random_free_cell(level, rng)?;
            let kind = required_kinds.next().unwrap_or_else(|| self.random_kind(rng));
            level.start.set_piece(at, Some(self.random_piece(at, team, kind, rng)));
        }
        Some(())
    }

    /// Perhaps adds a hole, a rest and loose knobs. Returns `None` if they do not fit.
    fn add_ground_features(&self, level: &mut WindupLevel, rng: &mut Rng) -> Option<()> {
        // Without wizards, a hole may be the only way to get rid of a bunny.
        let needs_hole = self.allows(Mechanic::Hole) && !self.allows(Mechanic::Wizard);
        if self.should_include(Mechanic::Hole, rng) || needs_hole {
            level.cells.set(random_free_cell(level, rng)?, Cell::Hole);
        }
        if self.should_include(Mechanic::Rest, rng) {
            level.cells.set(random_free_cell(level, rng)?, Cell::Rest);
        }
        if self.should_include(Mechanic::LooseKnob, rng) {
            for _ in 0..rng.in_range(1..=2) {
                level.start.loose_knobs.set(random_free_cell(level, rng)?, true);
            }
        }
        Some(())
    }

    /// Decides whether a new board gets a mechanic: always if it is required, and sometimes if it is allowed.
    fn should_include(&self, mechanic: Mechanic, rng: &mut Rng) -> bool {
        self.requires(mechanic) || (self.allows(mechanic) && rng.percent_chance(OPTIONAL_MECHANIC_PERCENT))
    }

    /// Returns a piece with random marks, knobs, facing and charge.
    pub(super) fn random_piece(&self, at: Pos, team: Team, kind: PieceKind, rng: &mut Rng) -> Piece {
        // A rotator is always a support, because one that turns only itself changes next to nothing.
        let support = kind == PieceKind::Rotator
            || (kind.can_support() && self.allows(Mechanic::Support) && rng.percent_chance(MARK_PERCENT));
        let auto =
            kind != PieceKind::Ghost && self.allows(Mechanic::Auto) && rng.percent_chance(MARK_PERCENT);
        let knob_count = rng.in_range(1..=MAX_KNOBS_PER_PIECE);
        let knobs = (0..knob_count).map(|_| random_dir(rng)).collect();
        let facing = random_dir(rng);
        let charge = random_charge(rng);
        Piece { at, team, kind, facing, charge, knobs, support, auto }
    }

    pub(super) fn random_kind(&self, rng: &mut Rng) -> PieceKind {
        rng.pick(&self.kinds).unwrap_or_default()
    }

    pub(super) fn random_team(&self, rng: &mut Rng) -> Team {
        if self.allows(Mechanic::Wizard) && rng.percent_chance(50) { Team::Wizard } else { Team::Bunny }
    }

    /// Returns any cell of the board, whatever is in it.
    pub(super) fn random_cell(&self, rng: &mut Rng) -> Pos {
        let x = rng.in_range(0..=self.width - 1);
        let y = rng.in_range(0..=self.height - 1);
        Pos::new(x, y)
    }
}

/// Returns a floor cell with no piece and no loose knob, or `None` if there is none. The wind may be in it.
pub(super) fn random_free_cell(level: &WindupLevel, rng: &mut Rng) -> Option<Pos> {
    let is_free = |at: &Pos| {
        level.cells.get(*at) == Cell::Floor
            && level.start.piece_at(*at).is_none()
            && !level.start.loose_knobs.has(*at)
    };
    let free_cells: Vec<Pos> = level.cells.positions().filter(is_free).collect();
    rng.pick(&free_cells)
}

pub(super) fn random_dir(rng: &mut Rng) -> Dir {
    rng.pick(&Dir::ALL).unwrap_or_default()
}

pub(super) fn random_charge(rng: &mut Rng) -> i32 {
    rng.pick(&[-1, 0, 1]).unwrap_or_default()
}

/// Removes the knobs that point at void, which the wind can never pass, and any beyond [`MAX_KNOBS_PER_PIECE`].
pub(super) fn remove_excess_knobs(level: &mut WindupLevel) {
    for piece in level.start.pieces.iter_mut().flatten() {
        let is_reachable = |side: &Dir| level.cells.get(piece.at.toward(*side)) != Cell::Void;
        piece.knobs = piece.knobs.sides().filter(is_reachable).take(MAX_KNOBS_PER_PIECE.into()).collect();
    }
}

/// Returns whether the board has a bunny, and all of its ground is connected to the wind's cell.
pub(super) fn is_playable(level: &WindupLevel) -> bool {
    let reachable = level.cells.flood_fill(level.start.wind, |cell| cell != Cell::Void);
    let is_connected = level.cells.iter().all(|(at, cell)| reachable.get(at) == (cell != Cell::Void));
    is_connected && level.start.has_bunny()
}
