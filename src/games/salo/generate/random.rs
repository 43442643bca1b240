//! Makes a random room, and adds random things to one.
//!
//! A function here that returns `None` found no place for what it was to add, and the room is then discarded.
//! A seed must always give the same level, so do not change the order in which random numbers are drawn.

use super::Recipe;
use super::mechanic::Mechanic;
use crate::games::about::About;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::rng::Rng;
use crate::games::salo::level::{Color, SaloLevel, Side, SwitchKind, Tile};

/// This limit keeps a generated room simple enough for a player to follow.
const MAX_SWITCHES: usize = 4;

/// The chance that a cell inside the border of a new room is floor.
const FLOOR_PERCENT: usize = 70;
/// The chance that a thing is blue, where blue is allowed.
const BLUE_PERCENT: usize = 40;
/// The chance that a new wall starts out solid.
const WALL_ON_PERCENT: usize = 60;

impl Recipe {
    /// Returns a room with a door, a few switches and walls, and perhaps a crate and some paint.
    pub(super) fn random_room(&self, rng: &mut Rng) -> Option<SaloLevel> {
        let (width, height) = self.size.unwrap_or_else(|| (rng.in_range(7..=9), rng.in_range(5..=7)));
        let slots = if self.should_include(Mechanic::Slots, rng) { 2 } else { 1 };
        let sides = (0..self.sides).map(|_| random_empty_side(width, height, rng)).collect::<Option<_>>()?;
        let mut level = SaloLevel { slots, ..SaloLevel::new(About::default(), sides) };

        level.replace_tile(random_reachable_spot(&level, rng)?, Tile::Door);
        for index in 0..rng.in_range(2..=3) {
            let must_be_plate = index == 0 && self.requires(Mechanic::Plate);
            let kind = if must_be_plate { SwitchKind::Plate } else { self.random_switch_kind(rng) };
            self.add_switch(&mut level, kind, rng)?;
        }
        for _ in 0..rng.in_range(1..=4) {
            self.add_wall(&mut level, rng)?;
        }
        if self.should_include(Mechanic::Crate, rng) {
            self.add_crate(&mut level, rng)?;
        }
        if self.should_include(Mechanic::Paint, rng) {
            add_paint(&mut level, rng)?;
        }
        Some(level)
    }

    /// Decides whether a new room gets a mechanic: always if it is required, and sometimes if it is allowed.
    fn should_include(&self, mechanic: Mechanic, rng: &mut Rng) -> bool {
        let percent = if mechanic == Mechanic::Slots { 30 } else { 50 };
        self.requires(mechanic) || (self.allows(mechanic) && rng.percent_chance(percent))
    }

    /// Returns one of the allowed kinds of switch, or a lever if none is allowed.
    pub(super) fn random_switch_kind(&self, rng: &mut Rng) -> SwitchKind {
        let mut kinds = vec![
            SwitchKind::Lever,
            SwitchKind::Button,
            SwitchKind::Timer(rng.in_range(2..=5)),
            SwitchKind::Plate,
        ];
        kinds.retain(|kind| self.allows(Mechanic::from_switch_kind(*kind)));
        rng.pick(&kinds).unwrap_or(SwitchKind::Lever)
    }

    pub(super) fn random_color(&self, rng: &mut Rng) -> Color {
        if self.allows(Mechanic::Blue) && rng.percent_chance(BLUE_PERCENT) { Color::Blue } else { Color::Red }
    }

    pub(super) fn add_switch(&self, level: &mut SaloLevel, kind: SwitchKind, rng: &mut Rng) -> Option<()> {
        let spot = match kind {
            SwitchKind::Plate => random_floor_spot(level, rng)?,
            _ => random_reachable_spot(level, rng)?,
        };
        if level.switches.len() >= MAX_SWITCHES {
            return None;
        }
        let tile = level.add_switch(kind, self.random_color(rng))?;
        level.replace_tile(spot, tile);
        Some(())
    }

    /// Adds one cell of wall, worked by a random switch.
    pub(super) fn add_wall(&self, level: &mut SaloLevel, rng: &mut Rng) -> Option<()> {
        let spot = random_empty_interior_spot(level, rng)?;
        let switch = rng.below(level.switches.len());
        let color = self.random_color(rng);
        let is_on = rng.percent_chance(WALL_ON_PERCENT);
        let tile = level.find_or_add_wall(switch, color, is_on)?;
        level.replace_tile(spot, tile);
        Some(())
    }

    pub(super) fn add_crate(&self, level: &mut SaloLevel, rng: &mut Rng) -> Option<()> {
        let spot = random_floor_spot(level, rng)?;
        let tile = level.find_or_add_crate(self.random_color(rng))?;
        level.replace_tile(spot, tile);
        Some(())
    }
}

/// Adds one cell of paint. It may be of either color, whether or not blue things are allowed.
pub(super) fn add_paint(level: &mut SaloLevel, rng: &mut Rng) -> Option<()> {
    // Paint matters only where the player saves or a crate goes, and that is mostly beside something.
    let spot = random_spot(level, rng, |spot, tile| tile == Tile::Floor && is_beside_a_thing(level, spot))?;
    let tile = level.find_or_add_paint(rng.pick(&Color::ALL)?)?;
    level.replace_tile(spot, tile);
    Some(())
}

/// Returns whether `spot` is next to the door, a switch, a crate or paint.
fn is_beside_a_thing(level: &SaloLevel, spot: Spot) -> bool {
    spot.at.neighbors().into_iter().any(|at| {
        let neighbor = level.designed_tile(Spot { at, ..spot });
        !matches!(neighbor, Tile::Floor | Tile::Rock | Tile::Wall(_))
    })
}

/// Returns a side with only floor and rock inside a border of rock. Its right half mirrors its left, which
/// makes it look built rather than random.
fn random_empty_side(width: u8, height: u8, rng: &mut Rng) -> Option<Side> {
    let mut tiles = Grid::from_fn(width, height, |_| Tile::Rock);
    // Rock in a room with a single row of floor would cut it in two.
    let is_corridor = height == 3;
    for y in 1..height - 1 {
        for x in 1..=(width - 1) / 2 {
            if is_corridor || rng.percent_chance(FLOOR_PERCENT) {
                tiles.set(Pos::new(x, y), Tile::Floor);
                tiles.set(Pos::new(width - 1 - x, y), Tile::Floor);
            }
        }
    }

    let floor: Vec<Pos> = tiles.positions().filter(|at| tiles.get(*at) == Tile::Floor).collect();
    Some(Side { start: rng.pick(&floor)?, tiles })
}

/// Returns a random cell, on any side, for which `is_wanted` is true. It is never a side's start.
pub(super) fn random_spot(
    level: &SaloLevel,
    rng: &mut Rng,
    is_wanted: impl Fn(Spot, Tile) -> bool,
) -> Option<Spot> {
    let spots: Vec<Spot> = level
        .tiles()
        .filter(|&(spot, tile)| !is_start(level, spot) && is_wanted(spot, tile))
        .map(|(spot, _)| spot)
        .collect();
    rng.pick(&spots)
}

pub(super) fn random_floor_spot(level: &SaloLevel, rng: &mut Rng) -> Option<Spot> {
    random_spot(level, rng, |_, tile| tile == Tile::Floor)
}

/// Returns a cell of floor or rock that is not on the border.
pub(super) fn random_empty_interior_spot(level: &SaloLevel, rng: &mut Rng) -> Option<Spot> {
    random_spot(level, rng, |spot, tile| is_empty(tile) && is_interior(level, spot.at))
}

/// Returns a cell of floor or rock that is next to ground, so that a player could use a switch or a door there.
pub(super) fn random_reachable_spot(level: &SaloLevel, rng: &mut Rng) -> Option<Spot> {
    random_spot(level, rng, |Spot { side, at }, tile| {
        is_empty(tile) && at.neighbors().into_iter().any(|at| level.is_ground(level.tile(side, at)))
    })
}

/// Returns whether `tile` is bare floor or rock, with no thing on it.
pub(super) fn is_empty(tile: Tile) -> bool {
    matches!(tile, Tile::Floor | Tile::Rock)
}

pub(super) fn is_start(level: &SaloLevel, spot: Spot) -> bool {
    spot.at == level.side(spot.side).start
}

/// Returns whether a cell is inside the room's border.
pub(super) fn is_interior(level: &SaloLevel, at: Pos) -> bool {
    let (width, height) = level.size();
    (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y)
}
