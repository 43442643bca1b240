//! Painting one cell of a Salo room.

use super::{is_on_edge, require_door};
use crate::editor::editable::{EditResult, Refusal};
use crate::games::grid::Spot;
use crate::games::salo::crates::{Crates, MAX_CRATES};
use crate::games::salo::level::{Color, SaloLevel, Side, SwitchKind, Tile};

/// The kind of switch that a new timer is.
pub const DEFAULT_TIMER: SwitchKind = SwitchKind::Timer(3);

/// What can be painted into a cell of a room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Floor,
    Rock,
    Lever,
    Button,
    Timer,
    Wall,
    /// Moves the side's start to the cell.
    Start,
    /// Moves the side's door to the cell, or gives the side a door if it has none.
    Door,
    Plate,
    Crate,
    /// The game's own paint, which is a colored patch of floor.
    Paint,
}

impl Brush {
    /// Returns the kind of switch that the brush paints, if it paints one.
    fn switch_kind(self) -> Option<SwitchKind> {
        match self {
            Self::Lever => Some(SwitchKind::Lever),
            Self::Button => Some(SwitchKind::Button),
            Self::Timer => Some(DEFAULT_TIMER),
            Self::Plate => Some(SwitchKind::Plate),
            _ => None,
        }
    }

    /// Returns the brush that paints tiles like `tile`.
    pub fn for_tile(level: &SaloLevel, tile: Tile) -> Self {
        match tile {
            Tile::Rock => Self::Rock,
            Tile::Floor => Self::Floor,
            Tile::Door => Self::Door,
            Tile::Wall(_) => Self::Wall,
            Tile::Paint(_) => Self::Paint,
            Tile::Crate(_) => Self::Crate,
            Tile::Switch(index) => match level.switches[usize::from(index)].kind {
                SwitchKind::Lever => Self::Lever,
                SwitchKind::Button => Self::Button,
                SwitchKind::Timer(_) => Self::Timer,
                SwitchKind::Plate => Self::Plate,
            },
        }
    }
}

/// Paints the cell `spot`. A new thing gets `color`, and a new wall is wired as `template` suggests.
pub fn apply_brush(
    level: &mut SaloLevel,
    spot: Spot,
    brush: Brush,
    color: Color,
    template: Option<Spot>,
) -> EditResult {
    if spot.at == level.side(spot.side).start {
        return if brush == Brush::Start { Ok(()) } else { Err(Refusal::NeedsStartAndDoor) };
    }

    // Painting a cell with the kind of thing that it already holds changes nothing. The exception is a wall, a crate
    // or a patch of paint that is not the template itself, which is painted afresh.
    let is_same_kind = Brush::for_tile(level, level.designed_tile(spot)) == brush;
    let is_painted_afresh =
        matches!(brush, Brush::Wall | Brush::Crate | Brush::Paint) && template != Some(spot);
    if is_same_kind && !is_painted_afresh {
        return Ok(());
    }

    // One kind of switch over another keeps its letter, its color and its walls.
    if let (Tile::Switch(index), Some(kind)) = (level.designed_tile(spot), brush.switch_kind()) {
        level.switches[usize::from(index)].kind = kind;
        return Ok(());
    }

    // Clear the cell before reading the template, because clearing it can renumber the other things.
    level.replace_tile(spot, Tile::Floor);
    let template = template.map_or(Tile::Floor, |template| level.designed_tile(template));

    let tile = match brush {
        Brush::Floor => Tile::Floor,
        Brush::Rock => Tile::Rock,
        Brush::Lever | Brush::Button | Brush::Timer | Brush::Plate => {
            let added = brush.switch_kind().and_then(|kind| level.add_switch(kind, color));
            added.ok_or(Refusal::TooManySwitches)?
        }
        Brush::Wall => new_wall(level, color, template)?,
        Brush::Crate => new_crate(level, spot.side, color)?,
        Brush::Paint => new_paint(level, color)?,
        Brush::Start => {
            level.side_mut(spot.side).start = spot.at;
            Tile::Floor
        }
        Brush::Door => {
            remove_door(level.side_mut(spot.side));
            Tile::Door
        }
    };
    level.set_tile(spot, tile);
    require_door(level)
}

/// Removes the side's door, if it has one. A door on the edge becomes rock, so that the outline stays closed.
fn remove_door(side: &mut Side) {
    let Some(door) = side.cells_of(Tile::Door).next() else { return };
    let replacement = if is_on_edge(side, door) { Tile::Rock } else { Tile::Floor };
    side.tiles.set(door, replacement);
}

/// Returns the tile for a new wall. If `template` is a wall, the new one is wired and starts like it. If it is a switch, the new wall
/// is wired to it. Otherwise the wall is wired to the room's first switch.
fn new_wall(level: &mut SaloLevel, color: Color, template: Tile) -> Result<Tile, Refusal> {
    if level.switches.is_empty() {
        return Err(Refusal::WallNeedsSwitch);
    }
    let (switch, on) = match template {
        Tile::Wall(_) if level.color_of(template) == Some(color) => return Ok(template),
        Tile::Wall(index) => {
            let wall = level.walls[usize::from(index)];
            (wall.switch, wall.on)
        }
        Tile::Switch(index) => (index.into(), true),
        _ => (0, true),
    };
    level.find_or_add_wall(switch, color, on).ok_or(Refusal::TooManyWalls)
}

/// Returns the tile for one more crate of `color` on `side`.
pub fn new_crate(level: &mut SaloLevel, side: u8, color: Color) -> Result<Tile, Refusal> {
    if Crates::at_start(level, side).cells(color).count() == MAX_CRATES {
        return Err(Refusal::TooManyCrates);
    }
    level.find_or_add_crate(color).ok_or(Refusal::NoKeyLeft)
}

/// Returns the tile for a patch of paint of `color`.
pub fn new_paint(level: &mut SaloLevel, color: Color) -> Result<Tile, Refusal> {
    level.find_or_add_paint(color).ok_or(Refusal::NoKeyLeft)
}
