//! Line of sight in a foggy room, and what the player remembers of it.

use super::crates::Pile;
use super::level::{Level, Tile};
use super::rules::Window;
use crate::games::grid::{Grid, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    #[default]
    Unseen,
    /// As it last looked.
    Remembered(Look),
    Visible(Look),
}

/// What can change in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// A switch's count, 1 for a wall that is on, or else 0.
    pub state: u8,
    pub pile: Pile,
}

impl Look {
    pub fn at(level: &Level, window: &Window, at: Pos) -> Self {
        Self {
            state: window.things.state_of(level.tile(window.side, at)),
            pile: window.things.crates.pile(at),
        }
    }
}

impl Sight {
    pub fn look(self) -> Option<Look> {
        match self {
            Self::Unseen => None,
            Self::Remembered(look) | Self::Visible(look) => Some(look),
        }
    }
}

/// Every cell as it is, whatever the fog.
pub fn everything(level: &Level, window: &Window) -> Grid<Sight> {
    level.side(window.side).tiles.map(|at, _| Sight::Visible(Look::at(level, window, at)))
}

/// What the player knows of each cell.
pub fn look(level: &Level, window: &Window, before: Option<&Grid<Sight>>) -> Grid<Sight> {
    if !level.fog {
        return everything(level, window);
    }
    let tiles = &level.side(window.side).tiles;
    let in_line = tiles.map(|at, _| sees(level, window, at));
    // Rock is shown wherever it borders ground that is seen, so that corridors have whole sides.
    let edges_seen_ground = |at: Pos| {
        at.neighbors().iter().any(|at| in_line.get(*at) && window.things.is_open(level, window.side, *at))
    };
    tiles.map(|at, tile| {
        if in_line.get(at) || tile == Tile::Rock && edges_seen_ground(at) {
            return Sight::Visible(Look::at(level, window, at));
        }
        before.and_then(|before| before.get(at).look()).map_or(Sight::Unseen, Sight::Remembered)
    })
}

/// A line is tried from each end, so that whatever you can see could see you.
pub fn sees(level: &Level, window: &Window, to: Pos) -> bool {
    let opaque = |at: Pos| match level.tile(window.side, at) {
        Tile::Rock => true,
        Tile::Wall(index) => window.things.wall_on(index.into()),
        _ => false,
    };
    is_clear(window.at, to, opaque) || is_clear(to, window.at, opaque)
}

fn is_clear(from: Pos, to: Pos, opaque: impl Fn(Pos) -> bool) -> bool {
    let steps = i32::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
    let between = |start: u8, end: u8, step: i32| {
        let span = i32::from(end) - i32::from(start);
        (i32::from(start) + span.signum() * ((2 * span.abs() * step + steps) / (2 * steps))) as u8
    };
    let mut previous = from;
    (1..=steps).all(|step| {
        let at = Pos::new(between(from.x, to.x, step), between(from.y, to.y, step));
        let diagonal = at.x != previous.x && at.y != previous.y;
        let squeezed = diagonal && opaque(Pos::new(at.x, previous.y)) && opaque(Pos::new(previous.x, at.y));
        previous = at;
        !squeezed && (at == to || !opaque(at))
    })
}
