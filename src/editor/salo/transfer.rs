//! Moving and copying part of a room.

use super::is_edge;
use crate::editor::area::{Carrying, Transfer};
use crate::editor::canvas::{Edited, Refusal};
use crate::games::grid::Spot;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, Level, Tile};

pub fn transfer(level: &mut Level, transfer: Transfer) -> Edited {
    let (side, is_move) = (transfer.to.side, transfer.carrying == Carrying::Move);
    let mut cells: Vec<(Spot, Tile)> =
        transfer.pairs().map(|(from, to)| (to, level.designed(from))).collect();
    if is_move {
        transfer.from.cells().for_each(|spot| level.set(spot, left_behind(level, spot)));
        // Each side keeps its own start.
        let start = Spot { side, at: level.side(side).start };
        if let Some((_, to)) = transfer.pairs().find(|(from, _)| *from == start) {
            level.side_mut(side).start = to.at;
        }
    }
    cells.iter().for_each(|(spot, _)| level.set(*spot, Tile::Floor));
    for index in 0..cells.len() {
        match cells[index] {
            (spot, Tile::Door) if level.side(side).has(Tile::Door) => {
                cells[index].1 = left_behind(level, spot)
            }
            (_, tile @ Tile::Switch(switch)) if level.side(side).has(tile) => {
                double(level, switch, &mut cells)?
            }
            _ => {}
        }
    }
    cells.iter().for_each(|(spot, tile)| level.set(*spot, *tile));
    level.forget_unused_keys();
    check(level, side)
}

/// The room's outline stays closed.
fn left_behind(level: &Level, spot: Spot) -> Tile {
    let side = level.side(spot.side);
    if is_edge(side, spot.at) && spot.at != side.start { Tile::Rock } else { Tile::Floor }
}

/// A switch stands once on a side, so a second becomes a new one, with the walls that are copied with it.
fn double(level: &mut Level, switch: u8, cells: &mut [(Spot, Tile)]) -> Edited {
    let (old, new) = (level.switches[usize::from(switch)], level.switches.len());
    let doubled = level.add_switch(old.kind, old.color).ok_or(Refusal::TooManySwitches)?;
    level.switches[new].on = old.on;
    for (_, tile) in cells {
        match *tile {
            Tile::Switch(index) if index == switch => *tile = doubled,
            Tile::Wall(index) if level.walls[usize::from(index)].switch == usize::from(switch) => {
                let wall = level.walls[usize::from(index)];
                *tile = level.wall_tile(new, wall.color, wall.on).ok_or(Refusal::TooManyWalls)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn check(level: &Level, side: u8) -> Edited {
    let side = level.side(side);
    let crates = |color| {
        let is_one = |tile| matches!(tile, Tile::Crate(_)) && level.color_of(tile) == Some(color);
        side.tiles.iter().filter(|(_, tile)| is_one(*tile)).count()
    };
    if side.tiles.get(side.start) != Tile::Floor || !level.stands(Tile::Door) {
        Err(Refusal::NeedsStartAndDoor)
    } else if Color::ALL.into_iter().any(|color| crates(color) > MAX_CRATES) {
        Err(Refusal::TooManyCrates)
    } else {
        Ok(())
    }
}
