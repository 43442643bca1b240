//! Deals a room at random, and makes small random changes to one.

use super::Recipe;
use super::mechanic::Mechanic;
use crate::games::about::About;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::rng::Rng;
use crate::games::salo::level::{Color, Kind, Level, Side, Tile};

/// More than this is too much to keep in mind, however good the puzzle.
const MAX_SWITCHES: usize = 4;
const MAX_WALL_CELLS: usize = 9;
const MAX_CRATES: usize = 2;
const MAX_PAINT_CELLS: usize = 3;

impl Recipe {
    pub(super) fn dealt(&self, rng: &mut Rng) -> Option<Level> {
        let (width, height) = self.size.unwrap_or_else(|| (rng.within(7..=9), rng.within(5..=7)));
        let slots = if self.uses(Mechanic::Slots, rng) { 2 } else { 1 };
        let sides = (0..self.sides).map(|_| bare_side(width, height, rng)).collect::<Option<_>>()?;
        let mut level = Level { slots, ..Level::new(About::default(), sides) };
        level.put(niche(&level, rng)?, Tile::Door);
        for index in 0..rng.within(2..=3) {
            let kind =
                if index == 0 && self.with.contains(&Mechanic::Plate) { Kind::Plate } else { self.kind(rng) };
            self.add_switch(&mut level, kind, rng)?;
        }
        for _ in 0..rng.within(1..=4) {
            self.add_wall(&mut level, rng)?;
        }
        for mechanic in [Mechanic::Crate, Mechanic::Paint] {
            if self.uses(mechanic, rng) {
                self.add_colored(&mut level, mechanic, rng)?;
            }
        }
        Some(level)
    }

    pub(super) fn changed(&self, parent: &Level, rng: &mut Rng) -> Option<Level> {
        let mut level = parent.clone();
        let (switch, wall) = (rng.below(level.switches.len()), rng.below(level.walls.len()));
        // Paint matters in few places, so it is moved most often.
        let colored: Vec<Mechanic> = [Mechanic::Crate, Mechanic::Paint, Mechanic::Paint, Mechanic::Paint]
            .into_iter()
            .filter(|it| self.allow.contains(it))
            .collect();
        let is_wall = |_, tile| matches!(tile, Tile::Wall(_));
        match rng.below(14 + colored.len()) {
            0 | 1 => toggle_rock(&mut level, rng)?,
            2 => {
                let Spot { side, at } = cell_where(&level, rng, |_, tile| tile == Tile::Floor)?;
                level.side_mut(side).start = at;
            }
            3..=5 => move_a_thing(&mut level, rng)?,
            6 => level.switches.get_mut(switch)?.kind = self.kind(rng),
            7 => level.switches.get_mut(switch)?.color = self.color(rng),
            8 => level.walls.get_mut(wall)?.color = self.color(rng),
            9 => level.walls.get_mut(wall)?.on ^= true,
            10 => level.put(cell_where(&level, rng, is_wall)?, Tile::Floor),
            11 if rng.percent(15) => level.switches.get_mut(switch)?.on ^= true,
            11 if rng.percent(25) => self.add_switch(&mut level, self.kind(rng), rng)?,
            11 if level.switches.len() > 1 => level.remove(Tile::Switch(switch as u8), Tile::Rock),
            11..=13 if count(&level, |tile| matches!(tile, Tile::Wall(_))) >= MAX_WALL_CELLS => return None,
            11..=13 => self.add_wall(&mut level, rng)?,
            choice => self.change_colored(&mut level, colored[choice - 14], rng)?,
        }
        let is_on_the_edge = |(spot, tile): (Spot, Tile)| level.is_ground(tile) && !inside(&level, spot.at);
        (level != *parent && !level.tiles().any(is_on_the_edge)).then_some(level)
    }

    /// Always, if it must matter; sometimes, if it may appear.
    fn uses(&self, mechanic: Mechanic, rng: &mut Rng) -> bool {
        let chance = if mechanic == Mechanic::Slots { 30 } else { 50 };
        self.with.contains(&mechanic) || self.allow.contains(&mechanic) && rng.percent(chance)
    }

    fn kind(&self, rng: &mut Rng) -> Kind {
        let kinds = [Kind::Lever, Kind::Button, Kind::Timer(rng.within(2..=5)), Kind::Plate];
        let allowed: Vec<Kind> =
            kinds.into_iter().filter(|kind| self.allow.contains(&Mechanic::of(*kind))).collect();
        rng.pick(&allowed).unwrap_or(Kind::Lever)
    }

    fn color(&self, rng: &mut Rng) -> Color {
        if self.allow.contains(&Mechanic::Blue) && rng.percent(40) { Color::Blue } else { Color::Red }
    }

    fn add_switch(&self, level: &mut Level, kind: Kind, rng: &mut Rng) -> Option<()> {
        let spot = if kind == Kind::Plate { floor(level, rng) } else { niche(level, rng) };
        let spot = spot.filter(|_| level.switches.len() < MAX_SWITCHES)?;
        let tile = level.add_switch(kind, self.color(rng))?;
        level.put(spot, tile);
        Some(())
    }

    fn add_wall(&self, level: &mut Level, rng: &mut Rng) -> Option<()> {
        let spot = cell_where(level, rng, |spot, tile| {
            inside(level, spot.at) && matches!(tile, Tile::Floor | Tile::Rock)
        })?;
        let tile = level.wall_tile(rng.below(level.switches.len()), self.color(rng), rng.percent(60))?;
        level.put(spot, tile);
        Some(())
    }

    /// Adds a crate or a cell of paint.
    fn add_colored(&self, level: &mut Level, mechanic: Mechanic, rng: &mut Rng) -> Option<()> {
        // Paint counts only where the player saves or a crate goes, and that is mostly beside something.
        let is_beside_a_thing = |Spot { side, at }: Spot| {
            let is_a_thing = |at: &Pos| {
                !matches!(level.designed(Spot { side, at: *at }), Tile::Floor | Tile::Rock | Tile::Wall(_))
            };
            at.neighbors().iter().any(is_a_thing)
        };
        let spot = cell_where(level, rng, |spot, tile| {
            tile == Tile::Floor && (mechanic == Mechanic::Crate || is_beside_a_thing(spot))
        })?;
        let tile = match mechanic {
            Mechanic::Crate => level.crate_tile(self.color(rng))?,
            // Paint of either color is paint, so it does not wait for `blue` to be allowed.
            _ => level.paint_tile(rng.pick(&Color::ALL)?)?,
        };
        level.put(spot, tile);
        Some(())
    }

    /// Adds a crate or a cell of paint, takes one away, or does both.
    fn change_colored(&self, level: &mut Level, mechanic: Mechanic, rng: &mut Rng) -> Option<()> {
        let is_it = |tile| match tile {
            Tile::Crate(_) => mechanic == Mechanic::Crate,
            Tile::Paint(_) => mechanic == Mechanic::Paint,
            _ => false,
        };
        let most = if mechanic == Mechanic::Crate { MAX_CRATES } else { MAX_PAINT_CELLS };
        let (had, least) = (count(level, is_it), usize::from(self.with.contains(&mechanic)));
        if had == most || had > 0 && rng.percent(60) {
            level.put(cell_where(level, rng, |_, tile| is_it(tile))?, Tile::Floor);
            if had > least && rng.percent(50) {
                return Some(());
            }
        }
        self.add_colored(level, mechanic, rng)
    }
}

fn bare_side(width: u8, height: u8, rng: &mut Rng) -> Option<Side> {
    let mut tiles = Grid::from_fn(width, height, |_| Tile::Rock);
    // Mirrored rock looks built rather than spilt.
    for at in tiles.positions().filter(|at| at.x <= (width - 1) / 2) {
        if at.x > 0 && (1..height - 1).contains(&at.y) && (height == 3 || rng.percent(70)) {
            tiles.set(at, Tile::Floor);
            tiles.set(Pos::new(width - 1 - at.x, at.y), Tile::Floor);
        }
    }
    let floor: Vec<Pos> = tiles.iter().filter(|(_, tile)| *tile == Tile::Floor).map(|(at, _)| at).collect();
    Some(Side { start: rng.pick(&floor)?, tiles })
}

fn toggle_rock(level: &mut Level, rng: &mut Rng) -> Option<()> {
    let spot = cell_where(level, rng, |spot, tile| {
        inside(level, spot.at) && matches!(tile, Tile::Floor | Tile::Rock)
    })?;
    let old = level.designed(spot);
    for spot in [spot, mirrored(level, spot)] {
        if level.designed(spot) == old && spot.at != level.side(spot.side).start {
            level.set(spot, if old == Tile::Rock { Tile::Floor } else { Tile::Rock });
        }
    }
    Some(())
}

/// It may land on another side.
fn move_a_thing(level: &mut Level, rng: &mut Rng) -> Option<()> {
    let from = cell_where(level, rng, |_, tile| !matches!(tile, Tile::Floor | Tile::Rock))?;
    let (to, tile) = (niche(level, rng)?, level.designed(from));
    let stays_open = inside(level, from.at) && level.designed(mirrored(level, from)) != Tile::Rock;
    level.set(to, tile);
    level.set(from, if stays_open { Tile::Floor } else { Tile::Rock });
    Some(())
}

fn count(level: &Level, is_it: impl Fn(Tile) -> bool) -> usize {
    level.tiles().filter(|(_, tile)| is_it(*tile)).count()
}

fn inside(level: &Level, at: Pos) -> bool {
    let (width, height) = level.size();
    (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y)
}

fn mirrored(level: &Level, spot: Spot) -> Spot {
    Spot { at: Pos::new(level.size().0 - 1 - spot.at.x, spot.at.y), ..spot }
}

/// A random cell that passes `test`. It is never a start.
fn cell_where(level: &Level, rng: &mut Rng, test: impl Fn(Spot, Tile) -> bool) -> Option<Spot> {
    let cells =
        level.tiles().filter(|(spot, tile)| spot.at != level.side(spot.side).start && test(*spot, *tile));
    rng.pick(&cells.map(|(spot, _)| spot).collect::<Vec<_>>())
}

fn floor(level: &Level, rng: &mut Rng) -> Option<Spot> {
    cell_where(level, rng, |_, tile| tile == Tile::Floor)
}

/// A cell in which a switch or the door could be reached.
fn niche(level: &Level, rng: &mut Rng) -> Option<Spot> {
    cell_where(level, rng, |Spot { side, at }, tile| {
        matches!(tile, Tile::Floor | Tile::Rock)
            && at.neighbors().iter().any(|at| level.is_ground(level.tile(side, *at)))
    })
}
