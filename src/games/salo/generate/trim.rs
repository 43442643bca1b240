//! Makes a room that a search has found look like one that was built.

use crate::games::Score;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::salo::feature::Feature;
use crate::games::salo::judge::{self, Part, StandIn};
use crate::games::salo::level::{Color, Kind, Level, Side, Switch, Tile};
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::solve::Solution;
use crate::games::search::{GaveUp, Meter};

/// Fills in floor that is far from the solution, cut off, or a dead end. The room's answer stays the same.
pub fn without_dead_space(level: &Level, solution: &Solution, meter: &mut Meter) -> Result<Level, GaveUp> {
    let mut filled = level.clone();
    for (side, trodden) in level.each_side().zip(trodden(level, &solution.turns)) {
        let path: Vec<Pos> = trodden.iter().filter(|(_, trodden)| *trodden).map(|(at, _)| at).collect();
        let is_near_path =
            |at: Pos| path.iter().any(|cell| cell.x.abs_diff(at.x) <= 1 && cell.y.abs_diff(at.y) <= 1);
        loop {
            let (reached, map) = (reached(&filled, side, &trodden), filled.side(side));
            let is_dead_end =
                |at: Pos| at.neighbors().iter().filter(|at| map.tiles.get(**at) != Tile::Rock).count() <= 1;
            let is_dead =
                |at: &Pos| !trodden.get(*at) && (!is_near_path(*at) || !reached.get(*at) || is_dead_end(*at));
            let dead: Vec<Pos> = map.cells_of(Tile::Floor).filter(is_dead).collect();
            if dead.is_empty() {
                break;
            }
            dead.into_iter().for_each(|at| filled.set(Spot { side, at }, Tile::Rock));
        }
    }
    let is_the_same = filled == *level
        || rock_only_forbids_steps(level)
        || Replay::of(&filled, &solution.turns).won && judge::has_score(&filled, solution.score, meter)?;
    Ok(if is_the_same { filled } else { level.clone() })
}

/// If so, rock that a best solution never walks into cannot change the answer, and that needs no search to prove.
fn rock_only_forbids_steps(level: &Level) -> bool {
    level.features().all(|feature| match feature {
        // What these do depends on no cell but their own, which is never filled in.
        Feature::Switch(Kind::Lever | Kind::Button | Kind::Timer(_) | Kind::Plate)
        | Feature::Walls
        | Feature::Paint => true,
        // A slot's cell is one that the player has walked to.
        Feature::SeveralSlots => true,
        // Rock also stops a push, and holds a crate that is loaded into it.
        Feature::Crates => false,
        // Rock also refuses a load.
        Feature::Sides => false,
    })
}

/// For each side, the cells that a solution's player or crates are ever in.
fn trodden(level: &Level, turns: &[Turn]) -> Vec<Grid<bool>> {
    let mut cells: Vec<Grid<bool>> =
        level.sides.iter().map(|side| side.tiles.map(|at, _| at == side.start)).collect();
    let mut replay = Replay::of(level, &[]);
    for turn in turns {
        replay.play(level, *turn);
        let window = replay.window();
        let crates = Color::ALL.into_iter().flat_map(|color| window.things.crates.cells(color));
        crates.chain([window.at]).for_each(|at| cells[usize::from(window.side)].set(at, true));
    }
    cells
}

/// The ground that is joined to a trodden cell. With sides, a load can reach what no walk from the start does.
fn reached(level: &Level, side: u8, trodden: &Grid<bool>) -> Grid<bool> {
    let mut reached = trodden.map(|_, _| false);
    for (at, _) in trodden.iter().filter(|(at, trodden)| *trodden && level.is_ground(level.tile(side, *at))) {
        if !reached.get(at) {
            let region = level.side(side).tiles.region(at, |tile| level.is_ground(tile));
            reached = reached.map(|at, was| was || region.get(at));
        }
    }
    reached
}

/// The room with one cell taken from a key that has several, in each way.
pub fn spare_cells(level: &Level, score: Score) -> Vec<StandIn> {
    let is_shared = |tile: Tile| {
        level.color_of(tile).is_some() && level.tiles().filter(|(_, other)| *other == tile).count() > 1
    };
    let stand_in = |(spot, _): (Spot, Tile)| {
        let mut simpler = level.clone();
        simpler.put(spot, Tile::Floor);
        StandIn { gone: Part::Cell(spot), level: simpler, score }
    };
    level.tiles().filter(|(_, tile)| is_shared(*tile)).map(stand_in).collect()
}

/// All of it can be got to, and each side has some open floor to move about on.
pub fn looks_like_a_room(level: &Level, solution: &[Turn]) -> bool {
    level.each_side().zip(trodden(level, solution)).all(|(side, trodden)| {
        let (reached, map) = (reached(level, side, &trodden), level.side(side));
        let is_in_reach = |(at, tile): (Pos, Tile)| match tile {
            Tile::Rock => true,
            _ if level.is_ground(tile) => reached.get(at),
            _ => at.neighbors().iter().any(|at| reached.get(*at)),
        };
        let walls = map.tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Wall(_))).count();
        map.tiles.iter().all(is_in_reach)
            && map.cells_of(Tile::Floor).count() > walls.max(if level.has_sides() { 2 } else { 0 })
    })
}

/// Cuts away spare rock, and leaves a border around all the ground. Every side is cut alike.
pub fn cropped(level: &Level) -> Level {
    let (mut least, mut most) = (level.sides[0].start, level.sides[0].start);
    for (Spot { at, .. }, tile) in level.tiles().filter(|(_, tile)| *tile != Tile::Rock) {
        let margin = u8::from(level.is_ground(tile));
        least = Pos::new(least.x.min(at.x.saturating_sub(margin)), least.y.min(at.y.saturating_sub(margin)));
        most = Pos::new(most.x.max(at.x + margin), most.y.max(at.y + margin));
    }
    let cut = |side: &Side| Side {
        tiles: side.tiles.cropped(least, most.x - least.x + 1, most.y - least.y + 1),
        start: Pos::new(side.start.x - least.x, side.start.y - least.y),
    };
    Level { sides: level.sides.iter().map(cut).collect(), ..level.clone() }
}

/// Letters the switches from `A` in reading order, and each one's first wall to match.
pub fn relettered(level: &Level) -> Level {
    let mut fresh = Level { switches: Vec::new(), walls: Vec::new(), ..level.clone() };
    let mut order = Vec::new();
    for (spot, tile) in level.tiles() {
        if let Tile::Switch(index) = tile {
            fresh.set(spot, Tile::Switch(judge::label(&mut order, index.into()) as u8));
        }
    }
    fresh.switches =
        order.iter().zip('A'..).map(|(old, key)| Switch { key, ..level.switches[*old] }).collect();
    for (switch, old_switch) in order.into_iter().enumerate() {
        for (index, wall) in level.walls_of(old_switch) {
            let tile = fresh.wall_tile(switch, wall.color, wall.on).unwrap_or(Tile::Floor);
            level
                .tiles()
                .filter(|(_, old)| *old == Tile::Wall(index as u8))
                .for_each(|(spot, _)| fresh.set(spot, tile));
        }
    }
    fresh
}
