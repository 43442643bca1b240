//! The campaign's map, on which the player walks from one room to the next.
//!
//! The map is itself a room, played by the usual rules. It has no door. Instead it has *doorways* in its rock,
//! each of which leads somewhere. It is divided into nine *areas*: the eight worlds go clockwise around the ending.
//!
//! ```text
//! 0 1 2
//! 7 8 3
//! 6 5 4
//! ```

use super::level::{SaloLevel, Tile};
use super::rules::WindowState;
use super::sight::{Appearance, Sight};
use crate::games::grid::{Grid, Pos};
use crate::games::path_kind::PathKind;

/// The width and height of an area, in cells.
pub const AREA_SIZE: (u8, u8) = (19, 8);

/// The column and row of each area, as in the diagram above.
const AREA_LAYOUT: [(u8, u8); 9] = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (1, 1)];

/// The campaign's map.
pub struct WorldMap {
    /// The map as a room with one side. The cell of each doorway is rock.
    pub level: SaloLevel,
    pub doorways: Vec<Doorway>,
}

impl WorldMap {
    pub fn doorway_at(&self, at: Pos) -> Option<Doorway> {
        self.doorways.iter().copied().find(|doorway| doorway.at == at)
    }

    /// Returns the cell from which the player enters the doorway at `doorway`.
    pub fn doorstep(&self, doorway: Pos) -> Option<Pos> {
        doorway.neighbors().into_iter().find(|at| self.level.is_ground(self.level.tile(0, *at)))
    }

    /// Iterates over the indexes of the switches in `area`. Its secret doorways open when they are all on.
    pub fn switches_in(&self, area: WorldMapArea) -> impl Iterator<Item = usize> {
        self.level.side(0).tiles.iter().filter_map(move |(at, tile)| match tile {
            Tile::Switch(index) if WorldMapArea::containing(at) == area => Some(usize::from(index)),
            _ => None,
        })
    }

    /// Returns what the player sees: all of the area that they are in, and nothing outside it.
    pub fn sight(&self, window: &WindowState) -> Grid<Sight> {
        let origin = WorldMapArea::containing(window.at).origin();
        let mut sight = self.level.side(window.side).tiles.map(|_, _| Sight::Unseen);
        for y in origin.y..origin.y + AREA_SIZE.1 {
            for at in (origin.x..origin.x + AREA_SIZE.0).map(|x| Pos::new(x, y)) {
                sight.set(at, Sight::Visible(Appearance::at(&self.level, window, at)));
            }
        }
        sight
    }
}

/// A cell of the map that leads to a room or to the ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doorway {
    pub at: Pos,
    pub target: DoorwayTarget,
}

/// Where a doorway leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorwayTarget {
    /// A room in the world of the doorway's area. The number counts that world's rooms on this path, from 0.
    Room(PathKind, usize),
    /// The ending of the game.
    Ending,
    /// The extra room that follows the ending.
    FinalRoom,
    /// The ninth world. A crate stands on this doorway's step, so only a save from another room leads there.
    PocketWorld,
}

/// One ninth of the map. The number of a world's area is the index of that world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldMapArea(pub usize);

impl WorldMapArea {
    /// The area in the middle of the map.
    pub const ENDING: Self = Self(AREA_LAYOUT.len() - 1);

    /// Returns the area that contains a cell of the map, or the first area if the cell is outside the map.
    pub fn containing(at: Pos) -> Self {
        let (width, height) = AREA_SIZE;
        let column_and_row = (at.x / width, at.y / height);
        Self(AREA_LAYOUT.iter().position(|place| *place == column_and_row).unwrap_or(0))
    }

    /// Returns the area's top left cell on the map.
    pub fn origin(self) -> Pos {
        let (width, height) = AREA_SIZE;
        let (column, row) = AREA_LAYOUT[self.0];
        Pos::new(column * width, row * height)
    }

    /// Returns the area with the next number, wrapping around after the last.
    pub fn next(self) -> Self {
        Self((self.0 + 1) % AREA_LAYOUT.len())
    }

    /// Returns the area with the previous number, wrapping around before the first.
    pub fn previous(self) -> Self {
        Self((self.0 + AREA_LAYOUT.len() - 1) % AREA_LAYOUT.len())
    }
}
