//! The map on which the worlds lie. It is a room like any other, with doorways in its rock.

use super::level::{Level, Tile};
use super::rules::Window;
use super::sight::{self, Sight};
use crate::games::grid::{Grid, Pos};
use crate::games::path::PathKind;

/// In cells. At 80x24 one area fills the screen with tiles of two rows.
pub const AREA_SIZE: (u8, u8) = (19, 8);

/// The column and row of each area among the others: the worlds clockwise, and then the ending in their middle.
const AREAS: [(u8, u8); 9] = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (1, 1)];

pub struct Map {
    pub level: Level,
    pub doorways: Vec<Doorway>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doorway {
    pub at: Pos,
    pub leads: Leads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leads {
    /// To the nth room of this path in the area's world, counted from 0.
    Room(PathKind, usize),
    Ending,
    LastRoom,
}

/// One screenful of the map. Each world has the area of its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(pub usize);

impl Area {
    pub const ENDING: Self = Self(AREAS.len() - 1);

    pub fn of(at: Pos) -> Self {
        let place = (at.x / AREA_SIZE.0, at.y / AREA_SIZE.1);
        Self(AREAS.iter().position(|area| *area == place).unwrap_or(0))
    }

    /// Its top left cell.
    pub fn origin(self) -> Pos {
        let (column, row) = AREAS[self.0];
        Pos::new(column * AREA_SIZE.0, row * AREA_SIZE.1)
    }

    /// Where on the map one of its own cells is.
    pub fn cell(self, within: Pos) -> Pos {
        Pos::new(self.origin().x + within.x, self.origin().y + within.y)
    }

    pub fn within(at: Pos) -> Pos {
        Pos::new(at.x % AREA_SIZE.0, at.y % AREA_SIZE.1)
    }

    pub fn next(self) -> Self {
        Self((self.0 + 1) % AREAS.len())
    }

    pub fn previous(self) -> Self {
        Self((self.0 + AREAS.len() - 1) % AREAS.len())
    }
}

impl Map {
    /// The cell from which a doorway is entered.
    pub fn doorstep(&self, doorway: Pos) -> Option<Pos> {
        doorway.neighbors().into_iter().find(|at| self.level.is_ground(self.level.tile(0, *at)))
    }

    /// The indexes of the switches that stand in an area. Its secret doorways need them all on.
    pub fn switches_in(&self, area: Area) -> impl Iterator<Item = usize> {
        self.level.side(0).tiles.iter().filter_map(move |(at, tile)| match tile {
            Tile::Switch(index) if Area::of(at) == area => Some(usize::from(index)),
            _ => None,
        })
    }

    /// A player sees their own area, and is told of nothing outside it.
    pub fn sight(&self, window: &Window) -> Grid<Sight> {
        let area = Area::of(window.at);
        sight::everything(&self.level, window)
            .map(|at, sight| if Area::of(at) == area { sight } else { Sight::Unseen })
    }
}
