//! Editing a Salo room.
//!
//! - `brushes.rs` paints one cell.
//! - `dials.rs` changes the properties of a thing or of the room.
//! - `transfer.rs` moves and copies a region.
//!
//! A tile such as `Tile::Switch(2)` holds an index into one of the room's tables. Erasing the last cell of a thing
//! removes it from its table and renumbers the rest, so a tile must be read again after a cell has been cleared.

mod brushes;
mod dials;
mod transfer;

use brushes::Brush;

use super::editable::{Dial, EditResult, Editable, Refusal};
use super::geometry::{Reshape, Transfer};
use crate::games::about::About;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::salo::level::{Color, MAX_EXTENT, MAX_SIDES, SaloLevel, Side, Tile};

impl Editable for SaloLevel {
    type Brush = Brush;

    const BRUSHES: &[(Brush, &str)] = &[
        (Brush::Floor, "floor"),
        (Brush::Rock, "rock"),
        (Brush::Lever, "lever"),
        (Brush::Button, "button"),
        (Brush::Timer, "timer"),
        (Brush::Wall, "wall"),
        (Brush::Start, "start"),
        (Brush::Door, "door"),
        (Brush::Plate, "plate"),
        (Brush::Crate, "crate"),
        (Brush::Paint, "paint"),
    ];
    const ERASER: Brush = Brush::Floor;
    const MAX_EXTENT: u8 = MAX_EXTENT;

    fn size(&self) -> (u8, u8) {
        SaloLevel::size(self)
    }

    fn apply_brush(&mut self, spot: Spot, brush: Brush, color: Color, template: Option<Spot>) -> EditResult {
        brushes::apply_brush(self, spot, brush, color, template)
    }

    fn has_color(brush: Brush) -> bool {
        !matches!(brush, Brush::Floor | Brush::Rock | Brush::Start | Brush::Door)
    }

    fn brush_and_color(&self, spot: Spot) -> Option<(Brush, Color)> {
        let tile = self.designed_tile(spot);
        Some((Brush::for_tile(self, tile), self.color_of(tile)?))
    }

    fn can_be_template(&self, spot: Spot) -> bool {
        self.color_of(self.designed_tile(spot)).is_some()
    }

    fn have_same_contents(&self, a: Spot, b: Spot) -> bool {
        self.designed_tile(a) == self.designed_tile(b)
    }

    fn transfer(&mut self, transfer: Transfer) -> EditResult {
        transfer::apply(self, transfer)
    }

    fn apply_reshape(&mut self, reshape: Reshape) -> EditResult {
        let old_size = SaloLevel::size(self);
        let (width, height) = reshape.size;
        for side in &mut self.sides {
            let start = reshape.new_position(side.start, old_size).ok_or(Refusal::NeedsStartAndDoor)?;
            let mut tiles = Grid::from_fn(width, height, |_| Tile::Rock);
            for (from, tile) in side.tiles.iter() {
                if let Some(to) = reshape.new_position(from, old_size) {
                    tiles.set(to, tile);
                }
            }
            *side = Side { tiles, start };
        }
        self.remove_unused_keys();
        require_door(self)
    }

    fn dials(&self, spot: Spot) -> Vec<Dial<Self>> {
        let mut dials = dials::for_cell(self, spot);
        dials.extend(dials::for_room(self));
        dials
    }
}

/// Returns the empty room that a new draft starts as.
///
/// ```text
/// #########
/// #.......#
/// #.......#
/// #.@.....+
/// #.......#
/// #.......#
/// #########
/// ```
pub fn blank() -> SaloLevel {
    let tiles = Grid::from_fn(9, 7, |at| match (at.x, at.y) {
        (8, 3) => Tile::Door,
        (1..=7, 1..=5) => Tile::Floor,
        _ => Tile::Rock,
    });
    SaloLevel::new(About::with_title("My Room"), vec![Side { tiles, start: Pos::new(2, 3) }])
}

/// Adds an empty side after the others, with the same outline and start as `source_side`.
pub fn add_side(level: &mut SaloLevel, source_side: u8) -> EditResult {
    if level.sides.len() == MAX_SIDES {
        return Err(Refusal::TooManySides);
    }
    let source = level.side(source_side);
    let tiles = source.tiles.map(|at, tile| {
        // A door or a switch on the edge is part of the outline, and floor in its place would leave a gap.
        let is_outline = tile == Tile::Rock || (level.is_usable(tile) && is_on_edge(source, at));
        if is_outline { Tile::Rock } else { Tile::Floor }
    });
    level.sides.push(Side { tiles, start: source.start });
    Ok(())
}

/// Removes a side, unless it is the only one or has the only door.
pub fn remove_side(level: &mut SaloLevel, side: u8) -> EditResult {
    if !level.has_several_sides() {
        return Err(Refusal::NeedsASide);
    }
    level.sides.remove(side.into());
    level.remove_unused_keys();
    require_door(level)
}

/// Refuses a room that has no door on any side.
fn require_door(level: &SaloLevel) -> EditResult {
    if level.has_tile(Tile::Door) { Ok(()) } else { Err(Refusal::NeedsStartAndDoor) }
}

fn is_on_edge(side: &Side, at: Pos) -> bool {
    at.neighbors().iter().any(|neighbor| !side.tiles.contains(*neighbor))
}
