//! Makes a room that the search has found look like one that was designed: it removes what the puzzle does not
//! need, crops the map, and letters the switches in order.

use crate::games::Score;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::salo::feature::Feature;
use crate::games::salo::judge::{self, Part, Simplification};
use crate::games::salo::level::{Color, SaloLevel, Side, Switch, SwitchKind, Tile};
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::solve::{Limits, Solution, solve_within};
use crate::games::search::{BudgetMeter, GaveUp};

/// Removes everything but sides that makes no difference to a room whose best score is `score`.
///
/// Returns the simpler room and its best solution. That may have fewer acts, since a lever that only had to be
/// pulled in passing is removed too.
pub fn simplify(
    mut level: SaloLevel,
    mut score: Score,
    meter: &mut BudgetMeter,
) -> Result<(SaloLevel, Solution), GaveUp> {
    loop {
        let solution = solve_within(&level, &Limits::from_score(score), meter)?.ok_or(GaveUp)?;
        level = fill_unused_floor(&level, &solution, meter)?;
        let Some(simpler) = find_simpler_room(&level, score, meter)? else { return Ok((level, solution)) };
        level = simpler.level;
        score = simpler.score;
    }
}

/// Returns the first room that has one thing fewer, other than a side, and is still the same puzzle.
fn find_simpler_room(
    level: &SaloLevel,
    score: Score,
    meter: &mut BudgetMeter,
) -> Result<Option<Simplification>, GaveUp> {
    for simpler in
        judge::simplifications(level, score).into_iter().chain(without_each_spare_cell(level, score))
    {
        let removes_side = matches!(simpler.removed, Part::Side(_));
        if !removes_side && judge::has_best_score(&simpler.level, simpler.score, meter)? {
            return Ok(Some(simpler));
        }
    }
    Ok(None)
}

/// Returns a copy of the room without each cell of a wall, crate or paint key that covers several cells.
fn without_each_spare_cell(level: &SaloLevel, score: Score) -> Vec<Simplification> {
    let cell_count = |wanted: Tile| level.tiles().filter(|(_, tile)| *tile == wanted).count();
    let mut rooms = Vec::new();
    for (spot, tile) in level.tiles() {
        if level.color_of(tile).is_some() && cell_count(tile) > 1 {
            let mut simpler = level.clone();
            simpler.replace_tile(spot, Tile::Floor);
            rooms.push(Simplification { removed: Part::Cell(spot), level: simpler, score });
        }
    }
    rooms
}

/// Returns the room with its unused floor turned to rock, or unchanged if that would alter its best score.
fn fill_unused_floor(
    level: &SaloLevel,
    solution: &Solution,
    meter: &mut BudgetMeter,
) -> Result<SaloLevel, GaveUp> {
    let mut filled = level.clone();
    for (side, visited) in level.side_indexes().zip(visited_cells(level, &solution.turns)) {
        // Filling a cell can make a dead end of its neighbor, so repeat until nothing is left to fill.
        loop {
            let unused = unused_floor(&filled, side, &visited);
            if unused.is_empty() {
                break;
            }
            for at in unused {
                filled.set_tile(Spot { side, at }, Tile::Rock);
            }
        }
    }

    let has_same_score = filled == *level
        || rock_only_blocks_walking(level)
        || (Replay::from_turns(&filled, &solution.turns).won
            && judge::has_best_score(&filled, solution.score, meter)?);
    Ok(if has_same_score { filled } else { level.clone() })
}

/// Returns the floor cells of a side that the solution never visits, and that are away from its path, cut off
/// from it, or dead ends.
fn unused_floor(level: &SaloLevel, side: u8, visited: &Grid<bool>) -> Vec<Pos> {
    let map = level.side(side);
    let reachable = reachable_cells(level, side, visited);
    let is_near_path = |at: Pos| {
        let is_adjacent = |cell: Pos| cell.x.abs_diff(at.x) <= 1 && cell.y.abs_diff(at.y) <= 1;
        visited.iter().any(|(cell, is_visited)| is_visited && is_adjacent(cell))
    };
    let is_dead_end =
        |at: Pos| at.neighbors().into_iter().filter(|at| map.tiles.get(*at) != Tile::Rock).count() <= 1;

    map.cells_of(Tile::Floor)
        .filter(|&at| !visited.get(at))
        .filter(|&at| !is_near_path(at) || !reachable.get(at) || is_dead_end(at))
        .collect()
}

/// Returns whether the only effect of rock in this room is to keep the player out of a cell. If so, filling
/// cells that a best solution never enters cannot change the best score, and no search is needed to prove it.
fn rock_only_blocks_walking(level: &SaloLevel) -> bool {
    level.features().all(|feature| match feature {
        // These depend on no cell but their own, which is never filled.
        Feature::Switch(
            SwitchKind::Lever | SwitchKind::Button | SwitchKind::Timer(_) | SwitchKind::Plate,
        )
        | Feature::Walls
        | Feature::Paint => true,
        // A slot holds a cell that the player has walked to.
        Feature::SeveralSlots => true,
        // Rock also stops a push, and holds a crate that is loaded into it.
        Feature::Crates => false,
        // Rock also refuses a load.
        Feature::Sides => false,
    })
}

/// Returns, for each side, the cells that the player or a crate is ever in during `turns`.
fn visited_cells(level: &SaloLevel, turns: &[Turn]) -> Vec<Grid<bool>> {
    let mut visited: Vec<Grid<bool>> =
        level.sides.iter().map(|side| side.tiles.map(|at, _| at == side.start)).collect();
    let mut replay = Replay::from_turns(level, &[]);
    for turn in turns {
        replay.play(level, *turn);
        let window = replay.window();
        let crates = Color::ALL.into_iter().flat_map(|color| window.things.crates.cells(color));
        for at in crates.chain([window.at]) {
            visited[usize::from(window.side)].set(at, true);
        }
    }
    visited
}

/// Returns the ground of a side that is connected to any visited cell. Starting from the side's start would not
/// be enough, because a load from another side can reach ground that no walk does.
fn reachable_cells(level: &SaloLevel, side: u8, visited: &Grid<bool>) -> Grid<bool> {
    let mut reachable = visited.map(|_, _| false);
    for (at, is_visited) in visited.iter() {
        if is_visited && !reachable.get(at) && level.is_ground(level.tile(side, at)) {
            let region = level.side(side).tiles.flood_fill(at, |tile| level.is_ground(tile));
            reachable = reachable.map(|at, is_reachable| is_reachable || region.get(at));
        }
    }
    reachable
}

/// Returns whether everything in the room can be reached, and each side has some open floor to move about on.
pub fn looks_like_a_room(level: &SaloLevel, solution: &[Turn]) -> bool {
    level.side_indexes().zip(visited_cells(level, solution)).all(|(side, visited)| {
        is_all_reachable(level, side, &visited) && has_enough_floor(level, level.side(side))
    })
}

fn is_all_reachable(level: &SaloLevel, side: u8, visited: &Grid<bool>) -> bool {
    let reachable = reachable_cells(level, side, visited);
    level.side(side).tiles.iter().all(|(at, tile)| match tile {
        Tile::Rock => true,
        _ if level.is_ground(tile) => reachable.get(at),
        // The door and hand switches are used from a neighboring cell.
        _ => at.neighbors().into_iter().any(|at| reachable.get(at)),
    })
}

fn has_enough_floor(level: &SaloLevel, side: &Side) -> bool {
    let floor_count = side.cells_of(Tile::Floor).count();
    let wall_count = side.tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Wall(_))).count();
    let min_floor_count = if level.has_several_sides() { 3 } else { 1 };
    floor_count > wall_count && floor_count >= min_floor_count
}

/// Returns the room with spare rock cut from its edges, leaving a border one cell wide around the ground.
/// Every side is cut to the same rectangle.
pub fn crop(level: &SaloLevel) -> SaloLevel {
    let mut top_left = level.sides[0].start;
    let mut bottom_right = top_left;
    for (Spot { at, .. }, tile) in level.tiles().filter(|(_, tile)| *tile != Tile::Rock) {
        // The door and hand switches may be part of the border.
        let margin = u8::from(level.is_ground(tile));
        top_left.x = top_left.x.min(at.x.saturating_sub(margin));
        top_left.y = top_left.y.min(at.y.saturating_sub(margin));
        bottom_right.x = bottom_right.x.max(at.x + margin);
        bottom_right.y = bottom_right.y.max(at.y + margin);
    }

    let width = bottom_right.x - top_left.x + 1;
    let height = bottom_right.y - top_left.y + 1;
    let crop_side = |side: &Side| Side {
        tiles: side.tiles.cropped(top_left, width, height),
        start: Pos::new(side.start.x - top_left.x, side.start.y - top_left.y),
    };
    SaloLevel { sides: level.sides.iter().map(crop_side).collect(), ..level.clone() }
}

/// Returns the room with its switches lettered from `A` in reading order. Each switch's first wall gets the same
/// letter in lower case.
pub fn reletter(level: &SaloLevel) -> SaloLevel {
    let mut relettered = SaloLevel { switches: Vec::new(), walls: Vec::new(), ..level.clone() };

    // The index that each switch has in `level`, listed in the new order.
    let mut old_indexes = Vec::new();
    for (spot, tile) in level.tiles() {
        if let Tile::Switch(old_index) = tile {
            let new_index = judge::position_or_push(&mut old_indexes, old_index.into());
            relettered.set_tile(spot, Tile::Switch(new_index as u8));
        }
    }
    for (&old_index, key) in old_indexes.iter().zip('A'..) {
        relettered.switches.push(Switch { key, ..level.switches[old_index] });
    }

    for (new_index, old_index) in old_indexes.into_iter().enumerate() {
        for (wall_index, wall) in level.walls_of(old_index) {
            let new_tile = relettered.find_or_add_wall(new_index, wall.color, wall.on).unwrap_or(Tile::Floor);
            for (spot, old_tile) in level.tiles() {
                if old_tile == Tile::Wall(wall_index as u8) {
                    relettered.set_tile(spot, new_tile);
                }
            }
        }
    }
    relettered
}
