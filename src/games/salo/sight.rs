//! What the player can see of a room, and what they remember of the rest.
//!
//! In a foggy room, the player sees only the cells in line of sight. Rock and walls that are on block it.
//! In any other room they see everything.

use super::crates::Pile;
use super::level::{Color, SaloLevel, Tile};
use super::rules::WindowState;
use crate::games::grid::{Grid, Pos};

/// What the player knows about one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    /// The cell has never been in sight.
    #[default]
    Unseen,
    /// The cell is out of sight, and this is how it last looked.
    Remembered(Appearance),
    /// The cell is in sight.
    Visible(Appearance),
}

impl Sight {
    /// Returns how the cell looks or last looked, or `None` if it has never been seen.
    pub fn appearance(self) -> Option<Appearance> {
        match self {
            Self::Unseen => None,
            Self::Remembered(appearance) | Self::Visible(appearance) => Some(appearance),
        }
    }
}

/// The parts of a cell's appearance that can change during play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    /// The count of a switch, 1 for a wall that is on, and otherwise 0.
    pub state: u8,
    pub pile: Pile,
}

impl Appearance {
    /// Returns how the cell `at` looks in `window`.
    pub fn at(level: &SaloLevel, window: &WindowState, at: Pos) -> Self {
        Self {
            state: window.things.state_of(level.tile(window.side, at)),
            pile: window.things.crates.pile(at),
        }
    }
}

/// Returns what the player knows about each cell of `window`. `previous` is what they knew before, if anything.
pub fn observe(level: &SaloLevel, window: &WindowState, previous: Option<&Grid<Sight>>) -> Grid<Sight> {
    if !level.fog {
        return reveal_all(level, window);
    }

    let tiles = &level.side(window.side).tiles;
    let in_sight = tiles.map(|at, _| can_see(level, window, at));
    let is_open_and_in_sight = |at: Pos| in_sight.get(at) && window.things.is_open(level, window.side, at);

    tiles.map(|at, tile| {
        // Rock next to visible ground is shown too, or the sides of a corridor would have gaps.
        let is_visible =
            in_sight.get(at) || (tile == Tile::Rock && at.neighbors().into_iter().any(is_open_and_in_sight));
        if is_visible {
            return Sight::Visible(Appearance::at(level, window, at));
        }
        let remembered = previous.and_then(|previous| previous.get(at).appearance());
        remembered.map_or(Sight::Unseen, Sight::Remembered)
    })
}

/// Returns every cell of `window` as visible, even in a foggy room.
pub fn reveal_all(level: &SaloLevel, window: &WindowState) -> Grid<Sight> {
    let without_crates = |tile| Appearance { state: window.things.state_of(tile), pile: Pile::default() };
    let mut sight = level.side(window.side).tiles.map(|_, tile| Sight::Visible(without_crates(tile)));
    // Few cells have a crate, so this is much quicker than asking about each.
    for at in Color::ALL.into_iter().flat_map(|color| window.things.crates.cells(color)) {
        sight.set(at, Sight::Visible(Appearance::at(level, window, at)));
    }
    sight
}

/// Returns whether `target` is in the player's line of sight.
pub fn can_see(level: &SaloLevel, window: &WindowState, target: Pos) -> bool {
    let is_opaque = |at: Pos| match level.tile(window.side, at) {
        Tile::Rock => true,
        Tile::Wall(index) => window.things.is_wall_on(index.into()),
        Tile::Floor | Tile::Door | Tile::Switch(_) | Tile::Paint(_) | Tile::Crate(_) => false,
    };
    // Rounding can give a different line from each end. Trying both makes sight symmetric.
    is_line_clear(window.at, target, is_opaque) || is_line_clear(target, window.at, is_opaque)
}

/// Returns whether nothing blocks the straight line between two cells. The ends themselves may be opaque.
fn is_line_clear(from: Pos, to: Pos, is_opaque: impl Fn(Pos) -> bool) -> bool {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let mut previous = from;
    for step in 1..=steps {
        let at = Pos::new(interpolate(from.x, to.x, step, steps), interpolate(from.y, to.y, step, steps));
        if at != to && is_opaque(at) {
            return false;
        }

        // Sight does not slip between two opaque cells that touch at a corner.
        let is_diagonal = at.x != previous.x && at.y != previous.y;
        if is_diagonal && is_opaque(Pos::new(at.x, previous.y)) && is_opaque(Pos::new(previous.x, at.y)) {
            return false;
        }
        previous = at;
    }
    true
}

/// Returns the coordinate that is `step / steps` of the way from `start` to `end`. A half rounds towards `end`.
fn interpolate(start: u8, end: u8, step: u8, steps: u8) -> u8 {
    let distance = u32::from(start.abs_diff(end));
    let steps = u32::from(steps);
    let offset = ((2 * distance * u32::from(step) + steps) / (2 * steps)) as u8;
    if start <= end { start + offset } else { start - offset }
}
