//! Moving and copying a region of a Salo room.

use super::{is_on_edge, require_door};
use crate::editor::editable::{EditResult, Refusal};
use crate::editor::geometry::{Transfer, TransferMode};
use crate::games::grid::Spot;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, SaloLevel, Tile};

/// Moves or copies a region, replacing whatever is in its target.
pub fn apply(level: &mut SaloLevel, transfer: Transfer) -> EditResult {
    let target_side = transfer.to.side;
    let mut placements: Vec<(Spot, Tile)> =
        transfer.cell_pairs().map(|(from, to)| (to, level.designed_tile(from))).collect();

    if transfer.mode == TransferMode::Move {
        for spot in transfer.from.cells() {
            level.set_tile(spot, empty_tile(level, spot));
        }
        move_start(level, transfer);
    }

    // Clear the target first, so that things which are about to be replaced do not count as duplicates.
    for (spot, _) in &placements {
        level.set_tile(*spot, Tile::Floor);
    }
    resolve_duplicates(level, target_side, &mut placements)?;
    for (spot, tile) in placements {
        level.set_tile(spot, tile);
    }

    level.remove_unused_keys();
    validate(level, target_side)
}

/// Returns the tile for a cell that is left empty. On the edge it is rock, so that the room's outline stays closed.
fn empty_tile(level: &SaloLevel, spot: Spot) -> Tile {
    let side = level.side(spot.side);
    if is_on_edge(side, spot.at) && spot.at != side.start { Tile::Rock } else { Tile::Floor }
}

/// Moves the start along with the region that it is in. Every side needs its own start, so it never changes sides.
fn move_start(level: &mut SaloLevel, transfer: Transfer) {
    let side = transfer.to.side;
    let start = Spot { side, at: level.side(side).start };
    if let Some((_, to)) = transfer.cell_pairs().find(|(from, _)| *from == start) {
        level.side_mut(side).start = to.at;
    }
}

/// Changes `placements` so that `side` ends up with at most one door, and with each switch at most once.
/// A second door is dropped, and a second cell of a switch becomes a new switch.
fn resolve_duplicates(level: &mut SaloLevel, side: u8, placements: &mut [(Spot, Tile)]) -> EditResult {
    for index in 0..placements.len() {
        let (spot, tile) = placements[index];
        match tile {
            Tile::Door if level.side(side).has(tile) => placements[index] = (spot, empty_tile(level, spot)),
            Tile::Switch(switch) if level.side(side).has(tile) => clone_switch(level, switch, placements)?,
            _ => {}
        }
    }
    Ok(())
}

/// Adds a copy of `switch` to the room. In `placements`, the copy replaces it, and its walls are wired to the copy.
fn clone_switch(level: &mut SaloLevel, switch: u8, placements: &mut [(Spot, Tile)]) -> EditResult {
    let original = level.switches[usize::from(switch)];
    let copy_index = level.switches.len();
    let copy_tile = level.add_switch(original.kind, original.color).ok_or(Refusal::TooManySwitches)?;
    level.switches[copy_index].on = original.on;

    for (_, tile) in placements {
        match *tile {
            Tile::Switch(index) if index == switch => *tile = copy_tile,
            Tile::Wall(index) => {
                let wall = level.walls[usize::from(index)];
                if wall.switch == usize::from(switch) {
                    *tile = level
                        .find_or_add_wall(copy_index, wall.color, wall.on)
                        .ok_or(Refusal::TooManyWalls)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Refuses a transfer that has covered the start of `side`, removed the last door, or left too many crates.
fn validate(level: &SaloLevel, side: u8) -> EditResult {
    let side = level.side(side);
    if side.tiles.get(side.start) != Tile::Floor {
        return Err(Refusal::NeedsStartAndDoor);
    }
    require_door(level)?;

    for color in Color::ALL {
        let is_crate_of_color = |tile| matches!(tile, Tile::Crate(_)) && level.color_of(tile) == Some(color);
        if side.tiles.iter().filter(|(_, tile)| is_crate_of_color(*tile)).count() > MAX_CRATES {
            return Err(Refusal::TooManyCrates);
        }
    }
    Ok(())
}
