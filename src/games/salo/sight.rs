//! Line of sight in a foggy room, and what the player remembers of it.

use super::level::{Level, Tile};
use super::rules::{Things, Window};
use crate::games::grid::{Grid, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    #[default]
    Unseen,
    /// With the state that the cell's switch or wall was last seen in.
    Remembered(u8),
    Visible(u8),
}

impl Sight {
    /// A switch's count, 1 for a wall that is on, or else 0.
    pub fn state(self) -> Option<u8> {
        match self {
            Self::Unseen => None,
            Self::Remembered(state) | Self::Visible(state) => Some(state),
        }
    }
}

/// What the player knows of each cell. Without fog that is everything.
pub fn look(level: &Level, window: &Window, before: Option<&Grid<Sight>>) -> Grid<Sight> {
    if !level.fog {
        return level.sides[0].tiles.map(|_, tile| Sight::Visible(window.things.state_of(tile)));
    }
    let in_line = level.sides[0].tiles.map(|at, _| sees(level, &window.things, window.at, at));
    // Rock is shown wherever it borders ground that is seen, so that corridors have whole sides.
    let edges_seen_ground =
        |at: Pos| at.neighbors().iter().any(|at| in_line.get(*at) && window.things.is_open(level, *at));
    level.sides[0].tiles.map(|at, tile| match tile {
        _ if in_line.get(at) => Sight::Visible(window.things.state_of(tile)),
        Tile::Rock if edges_seen_ground(at) => Sight::Visible(0),
        _ => before.and_then(|before| before.get(at).state()).map_or(Sight::Unseen, Sight::Remembered),
    })
}

/// A line is tried from each end, so that whatever you can see could see you.
pub fn sees(level: &Level, things: &Things, from: Pos, to: Pos) -> bool {
    let opaque = |at: Pos| match level.sides[0].tiles.get(at) {
        Tile::Rock => true,
        Tile::Wall(index) => things.wall_on(index.into()),
        _ => false,
    };
    is_clear(from, to, opaque) || is_clear(to, from, opaque)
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
