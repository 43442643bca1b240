//! Makes a room that a search has found look like one that was built.

use super::judge::{Part, StandIn};
use super::level::{Level, Side, Tile};
use crate::games::Score;
use crate::games::grid::{Grid, Pos, Spot};

/// Fills in floor that is far from the `trodden` cells, cut off, or a dead end. The answer cannot change:
/// the solution still works, and rock allows nothing that floor does not.
pub fn without_dead_space(level: &Level, trodden: &Grid<bool>) -> Level {
    let mut level = level.clone();
    let path: Vec<Pos> = trodden.iter().filter(|(_, trodden)| *trodden).map(|(at, _)| at).collect();
    loop {
        let region = level.sides[0].tiles.region(level.sides[0].start, |tile| level.is_ground(tile));
        let is_dead = |at: Pos| {
            let near_path = path.iter().any(|cell| cell.x.abs_diff(at.x) <= 1 && cell.y.abs_diff(at.y) <= 1);
            let neighbors =
                at.neighbors().iter().filter(|at| level.sides[0].tiles.get(**at) != Tile::Rock).count();
            !trodden.get(at) && (!near_path || !region.get(at) || neighbors <= 1)
        };
        let Some(at) = level.sides[0].cells_of(Tile::Floor).find(|at| is_dead(*at)) else { return level };
        level.sides[0].tiles.set(at, Tile::Rock);
    }
}

/// The room with one cell taken from a wall that has several, in each way.
pub fn spare_wall_cells(level: &Level, score: Score) -> Vec<StandIn> {
    let is_shared = |tile: Tile| matches!(tile, Tile::Wall(_)) && level.sides[0].cells_of(tile).count() > 1;
    let stand_in = |(at, _): (Pos, Tile)| {
        let mut simpler = level.clone();
        simpler.put(Spot { side: 0, at }, Tile::Floor);
        StandIn { gone: Part::Cell(Spot { side: 0, at }), level: simpler, score }
    };
    level.sides[0].tiles.iter().filter(|(_, tile)| is_shared(*tile)).map(stand_in).collect()
}

/// All of it hangs together, and there is some open floor to move about on.
pub fn looks_like_a_room(level: &Level) -> bool {
    let region = level.sides[0].tiles.region(level.sides[0].start, |tile| level.is_ground(tile));
    let in_reach = |(at, tile): (Pos, Tile)| match tile {
        Tile::Rock => true,
        Tile::Floor | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_) => region.get(at),
        Tile::Door | Tile::Switch(_) => at.neighbors().iter().any(|at| region.get(*at)),
    };
    let walls = level.sides[0].tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Wall(_))).count();
    level.sides[0].tiles.iter().all(in_reach) && level.sides[0].cells_of(Tile::Floor).count() > walls
}

/// Cuts away spare rock, and leaves a border around all the ground.
pub fn cropped(level: &Level) -> Level {
    let (mut least, mut most) = (level.sides[0].start, level.sides[0].start);
    for (at, tile) in level.sides[0].tiles.iter().filter(|(_, tile)| *tile != Tile::Rock) {
        let margin = u8::from(level.is_ground(tile));
        least = Pos::new(least.x.min(at.x.saturating_sub(margin)), least.y.min(at.y.saturating_sub(margin)));
        most = Pos::new(most.x.max(at.x + margin), most.y.max(at.y + margin));
    }
    let tiles = level.sides[0].tiles.cropped(least, most.x - least.x + 1, most.y - least.y + 1);
    Level {
        sides: vec![Side {
            tiles,
            start: Pos::new(level.sides[0].start.x - least.x, level.sides[0].start.y - least.y),
        }],
        ..level.clone()
    }
}

/// Letters the switches from `A` in reading order, and each one's first wall to match.
pub fn relettered(level: &Level) -> Level {
    let mut fresh = Level { switches: Vec::new(), walls: Vec::new(), ..level.clone() };
    let mut order = Vec::new();
    for (at, tile) in level.sides[0].tiles.iter() {
        if let Tile::Switch(index) = tile {
            let old = level.switches[usize::from(index)];
            fresh.sides[0].tiles.set(at, Tile::Switch(order.len() as u8));
            fresh.switches.push(super::level::Switch { key: char::from(b'A' + order.len() as u8), ..old });
            order.push(usize::from(index));
        }
    }
    for (switch, old_switch) in order.into_iter().enumerate() {
        for (index, wall) in level.walls_of(old_switch) {
            let tile = fresh.wall_tile(switch, wall.color, wall.on).unwrap_or(Tile::Floor);
            level.sides[0]
                .cells_of(Tile::Wall(index as u8))
                .for_each(|at| fresh.sides[0].tiles.set(at, tile));
        }
    }
    fresh
}
