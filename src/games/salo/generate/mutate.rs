//! Makes one small random edit to a room.
//!
//! A function here that returns `None` could not make its edit, and the room is then discarded.
//! A seed must always give the same level, so do not change the order in which random numbers are drawn.

use super::Recipe;
use super::mechanic::Mechanic;
use super::random::{
    add_paint, is_empty, is_interior, is_start, random_empty_interior_spot, random_floor_spot,
    random_reachable_spot, random_spot,
};
use crate::games::grid::{Pos, Spot};
use crate::games::rng::Rng;
use crate::games::salo::level::{SaloLevel, Tile};

// These limits keep a generated room simple enough for a player to follow.
const MAX_WALL_CELLS: usize = 9;
const MAX_CRATES: usize = 2;
const MAX_PAINT_CELLS: usize = 3;

#[derive(Clone, Copy)]
enum Mutation {
    ToggleRock,
    MoveStart,
    MoveThing,
    SetSwitchKind,
    SetSwitchColor,
    SetWallColor,
    FlipWall,
    RemoveWallCell,
    /// Flips, adds or removes a switch.
    EditSwitches,
    AddWallCell,
    /// Adds, moves or removes a crate or a cell of paint.
    EditFloorItems(FloorItem),
}

/// The mutations that suit any room. One is picked at random, so one that is listed twice is twice as likely.
const COMMON_MUTATIONS: [Mutation; 14] = [
    Mutation::ToggleRock,
    Mutation::ToggleRock,
    Mutation::MoveStart,
    Mutation::MoveThing,
    Mutation::MoveThing,
    Mutation::MoveThing,
    Mutation::SetSwitchKind,
    Mutation::SetSwitchColor,
    Mutation::SetWallColor,
    Mutation::FlipWall,
    Mutation::RemoveWallCell,
    Mutation::EditSwitches,
    Mutation::AddWallCell,
    Mutation::AddWallCell,
];

/// A thing that is placed on a floor cell, and is tied to no switch.
#[derive(Clone, Copy)]
enum FloorItem {
    Crate,
    Paint,
}

impl FloorItem {
    fn matches(self, tile: Tile) -> bool {
        matches!((self, tile), (Self::Crate, Tile::Crate(_)) | (Self::Paint, Tile::Paint(_)))
    }

    fn mechanic(self) -> Mechanic {
        match self {
            Self::Crate => Mechanic::Crate,
            Self::Paint => Mechanic::Paint,
        }
    }

    fn max_count(self) -> usize {
        match self {
            Self::Crate => MAX_CRATES,
            Self::Paint => MAX_PAINT_CELLS,
        }
    }
}

impl Recipe {
    /// Returns an edited copy of `parent`, or `None` if the edit changed nothing or made the room unusable.
    pub(super) fn mutate_room(&self, parent: &SaloLevel, rng: &mut Rng) -> Option<SaloLevel> {
        let mut level = parent.clone();
        let switch = rng.below(level.switches.len());
        let wall = rng.below(level.walls.len());

        match self.random_mutation(rng)? {
            Mutation::ToggleRock => toggle_rock(&mut level, rng)?,
            Mutation::MoveStart => {
                let Spot { side, at } = random_floor_spot(&level, rng)?;
                level.side_mut(side).start = at;
            }
            Mutation::MoveThing => move_thing(&mut level, rng)?,
            Mutation::SetSwitchKind => level.switches.get_mut(switch)?.kind = self.random_switch_kind(rng),
            Mutation::SetSwitchColor => level.switches.get_mut(switch)?.color = self.random_color(rng),
            Mutation::SetWallColor => level.walls.get_mut(wall)?.color = self.random_color(rng),
            Mutation::FlipWall => level.walls.get_mut(wall)?.on ^= true,
            Mutation::RemoveWallCell => remove_random_cell(&mut level, is_wall, rng)?,
            Mutation::EditSwitches => self.edit_switches(&mut level, switch, rng)?,
            Mutation::AddWallCell => self.add_wall_within_limit(&mut level, rng)?,
            Mutation::EditFloorItems(item) => self.edit_floor_items(&mut level, item, rng)?,
        }
        (level != *parent && !has_ground_on_border(&level)).then_some(level)
    }

    fn random_mutation(&self, rng: &mut Rng) -> Option<Mutation> {
        // Paint matters in few places, so it is moved more often than crates.
        let item_mutations = [FloorItem::Crate, FloorItem::Paint, FloorItem::Paint, FloorItem::Paint]
            .into_iter()
            .filter(|item| self.allows(item.mechanic()))
            .map(Mutation::EditFloorItems);
        let mutations: Vec<Mutation> = COMMON_MUTATIONS.into_iter().chain(item_mutations).collect();
        rng.pick(&mutations)
    }

    /// Flips `switch`, adds a switch, or removes `switch`. The last switch is never removed: a wall is added instead.
    fn edit_switches(&self, level: &mut SaloLevel, switch: usize, rng: &mut Rng) -> Option<()> {
        if rng.percent_chance(15) {
            level.switches.get_mut(switch)?.on ^= true;
        } else if rng.percent_chance(25) {
            let kind = self.random_switch_kind(rng);
            self.add_switch(level, kind, rng)?;
        } else if level.switches.len() > 1 {
            level.remove_key(Tile::Switch(switch as u8), Tile::Rock);
        } else {
            self.add_wall_within_limit(level, rng)?;
        }
        Some(())
    }

    fn add_wall_within_limit(&self, level: &mut SaloLevel, rng: &mut Rng) -> Option<()> {
        if count_cells(level, is_wall) >= MAX_WALL_CELLS {
            return None;
        }
        self.add_wall(level, rng)
    }

    /// Adds an `item`, removes one, or moves one by doing both.
    fn edit_floor_items(&self, level: &mut SaloLevel, item: FloorItem, rng: &mut Rng) -> Option<()> {
        let count = count_cells(level, |tile| item.matches(tile));
        let min_count = usize::from(self.requires(item.mechanic()));

        let should_remove = count == item.max_count() || (count > 0 && rng.percent_chance(60));
        if should_remove {
            remove_random_cell(level, |tile| item.matches(tile), rng)?;
            let should_leave_out = count > min_count && rng.percent_chance(50);
            if should_leave_out {
                return Some(());
            }
        }
        match item {
            FloorItem::Crate => self.add_crate(level, rng),
            FloorItem::Paint => add_paint(level, rng),
        }
    }
}

/// Turns a cell from floor to rock or back. Its mirror image changes too, if it held the same tile.
fn toggle_rock(level: &mut SaloLevel, rng: &mut Rng) -> Option<()> {
    let chosen = random_empty_interior_spot(level, rng)?;
    let old_tile = level.designed_tile(chosen);
    let new_tile = if old_tile == Tile::Rock { Tile::Floor } else { Tile::Rock };
    for spot in [chosen, mirror_image(level, chosen)] {
        if level.designed_tile(spot) == old_tile && !is_start(level, spot) {
            level.set_tile(spot, new_tile);
        }
    }
    Some(())
}

/// Moves the door, a switch, a crate, or a cell of wall or paint. It may land on another side.
fn move_thing(level: &mut SaloLevel, rng: &mut Rng) -> Option<()> {
    let from = random_spot(level, rng, |_, tile| !is_empty(tile))?;
    let to = random_reachable_spot(level, rng)?;
    // The vacated cell becomes rock if it is on the border or mirrors rock, so the room stays closed and symmetric.
    let leaves_floor =
        is_interior(level, from.at) && level.designed_tile(mirror_image(level, from)) != Tile::Rock;
    level.set_tile(to, level.designed_tile(from));
    level.set_tile(from, if leaves_floor { Tile::Floor } else { Tile::Rock });
    Some(())
}

/// Turns one of the cells that `is_wanted` picks into floor.
fn remove_random_cell(level: &mut SaloLevel, is_wanted: impl Fn(Tile) -> bool, rng: &mut Rng) -> Option<()> {
    let spot = random_spot(level, rng, |_, tile| is_wanted(tile))?;
    level.replace_tile(spot, Tile::Floor);
    Some(())
}

fn count_cells(level: &SaloLevel, is_wanted: impl Fn(Tile) -> bool) -> usize {
    level.tiles().filter(|(_, tile)| is_wanted(*tile)).count()
}

fn is_wall(tile: Tile) -> bool {
    matches!(tile, Tile::Wall(_))
}

fn has_ground_on_border(level: &SaloLevel) -> bool {
    level.tiles().any(|(spot, tile)| level.is_ground(tile) && !is_interior(level, spot.at))
}

/// Returns the cell that is as far from the right edge as `spot` is from the left.
fn mirror_image(level: &SaloLevel, spot: Spot) -> Spot {
    let (width, _) = level.size();
    Spot { at: Pos::new(width - 1 - spot.at.x, spot.at.y), ..spot }
}
