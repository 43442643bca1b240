//! Deals, mutates and judges rooms.

use std::ops::RangeInclusive;

use super::level::{Color, Kind, Level, MAX_WINDOWS, Side, Tile};
use super::solve::{Limits, Solution, solve_within};
use super::{judge, moves, trim};
use crate::games::about::{About, Claims};
use crate::games::breeding::{Breeder, Judgement, Request, distance, mechanics};
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::rng::Rng;
use crate::games::search::{GaveUp, Meter};

/// More than this is too much to keep in mind, however good the puzzle.
const MAX_SWITCHES: usize = 4;
const MAX_WALL_CELLS: usize = 9;
const MAX_EXTENT: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mechanic {
    Lever,
    Button,
    Timer,
    Wall,
    Blue,
    Slots,
}

const MECHANICS: [(&str, Mechanic); 6] = [
    ("lever", Mechanic::Lever),
    ("button", Mechanic::Button),
    ("timer", Mechanic::Timer),
    ("wall", Mechanic::Wall),
    ("blue", Mechanic::Blue),
    ("slots", Mechanic::Slots),
];

impl Mechanic {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Lever | Kind::Plate => Self::Lever,
            Kind::Button => Self::Button,
            Kind::Timer(_) => Self::Timer,
        }
    }

    /// The room with this mechanic taken away, in each way that there is.
    fn disabled(self, level: &Level) -> Vec<Level> {
        let changed = |change: &dyn Fn(&mut Level)| {
            let mut other = level.clone();
            change(&mut other);
            other
        };
        let as_kind = |kind| {
            changed(&|l| {
                l.switches.iter_mut().filter(|s| Self::of(s.kind) == self).for_each(|s| s.kind = kind)
            })
        };
        match self {
            Self::Lever => vec![as_kind(Kind::Button)],
            Self::Button => vec![as_kind(Kind::Lever)],
            Self::Timer => vec![as_kind(Kind::Lever), as_kind(Kind::Button)],
            Self::Wall => {
                vec![changed(&|l| (0..l.walls.len()).for_each(|_| l.remove(Tile::Wall(0), Tile::Floor)))]
            }
            Self::Blue => vec![changed(&|l| {
                l.switches.iter_mut().for_each(|switch| switch.color = Color::Red);
                l.walls.iter_mut().for_each(|wall| wall.color = Color::Red);
            })],
            Self::Slots => vec![changed(&|l| l.slots = 1)],
        }
    }
}

pub struct Recipe {
    size: Option<(u8, u8)>,
    windows: usize,
    par: RangeInclusive<u32>,
    with: Vec<Mechanic>,
    /// This includes `with`.
    allow: Vec<Mechanic>,
}

impl Recipe {
    pub fn new(request: &Request) -> Result<Self, String> {
        if request.pieces.is_some() {
            return Err("--pieces is for --game windup".to_owned());
        }
        if request.size.is_some_and(|(w, h)| w.min(h) < 3 || w.max(h) < 5 || w.max(h) > MAX_EXTENT) {
            return Err(format!(
                "--size: a generated room is from 5x3 to {MAX_EXTENT}x{MAX_EXTENT}, border included"
            ));
        }
        let windows = usize::from(request.windows.unwrap_or(1));
        if !(1..=MAX_WINDOWS).contains(&windows) {
            return Err(format!("--windows: use 1 to {MAX_WINDOWS}"));
        }
        let with = mechanics("--with", &request.with, &MECHANICS)?;
        let mut allow = mechanics("--allow", &request.allow, &MECHANICS)?;
        if allow.is_empty() {
            allow = vec![Mechanic::Lever, Mechanic::Button, Mechanic::Timer, Mechanic::Blue];
        }
        allow.extend(&with);
        let par = request.par.clone().unwrap_or(if windows == 1 { 6..=12 } else { 8..=14 });
        Ok(Self { size: request.size, windows, par, with, allow })
    }

    fn kind(&self, rng: &mut Rng) -> Kind {
        let kinds = [Kind::Lever, Kind::Button, Kind::Timer(rng.within(2..=5))];
        let allowed: Vec<Kind> =
            kinds.into_iter().filter(|kind| self.allow.contains(&Mechanic::of(*kind))).collect();
        rng.pick(&allowed).unwrap_or(Kind::Lever)
    }

    fn color(&self, rng: &mut Rng) -> Color {
        if self.allow.contains(&Mechanic::Blue) && rng.percent(40) { Color::Blue } else { Color::Red }
    }

    fn add_switch(&self, level: &mut Level, rng: &mut Rng) -> Option<()> {
        let at = niche(level, rng).filter(|_| level.switches.len() < MAX_SWITCHES)?;
        let tile = level.add_switch(self.kind(rng), self.color(rng))?;
        level.put(Spot { side: 0, at }, tile);
        Some(())
    }

    fn add_wall(&self, level: &mut Level, rng: &mut Rng) -> Option<()> {
        let at =
            cell_where(level, rng, |at, tile| inside(level, at) && matches!(tile, Tile::Floor | Tile::Rock))?;
        let tile = level.wall_tile(rng.below(level.switches.len()), self.color(rng), rng.percent(60))?;
        level.put(Spot { side: 0, at }, tile);
        Some(())
    }

    /// Takes out everything that makes no difference, which can lower par.
    fn pared(
        mut level: Level,
        mut solution: Solution,
        meter: &mut Meter,
    ) -> Result<(Level, Solution), GaveUp> {
        'paring: loop {
            level = trim::without_dead_space(&level, &judge::trodden(&level, &solution.turns)[0]);
            let score = solution.score;
            for stand_in in
                judge::stand_ins(&level, score).into_iter().chain(trim::spare_wall_cells(&level, score))
            {
                if judge::has_score(&stand_in.level, stand_in.score, meter)? {
                    let found =
                        solve_within(&stand_in.level, &Limits::of(stand_in.score), meter)?.ok_or(GaveUp)?;
                    (level, solution) = (stand_in.level, found);
                    continue 'paring;
                }
            }
            return Ok((level, solution));
        }
    }

    fn shortfall(&self, solution: &Solution) -> Option<Judgement<Level>> {
        let score = solution.score;
        let fitness = 100 * i32::from(score.windows);
        if usize::from(score.windows) < self.windows {
            return Some(Judgement::Miss(
                fitness + score.acts.min(12) as i32,
                "needed fewer windows; lower --windows",
            ));
        }
        let off_by = distance(score.acts, &self.par).min(40);
        (off_by > 0).then_some(Judgement::Miss(fitness + 50 - off_by, "had a par outside --par; widen it"))
    }
}

impl Breeder for Recipe {
    type Level = Level;
    const STATES_PER_JUDGEMENT: u64 = 150_000;

    fn deal(&self, rng: &mut Rng) -> Option<Level> {
        let (width, height) = self.size.unwrap_or_else(|| (rng.within(7..=9), rng.within(5..=7)));
        let has_slots =
            self.with.contains(&Mechanic::Slots) || self.allow.contains(&Mechanic::Slots) && rng.percent(30);
        let side = Side { tiles: Grid::from_fn(width, height, |_| Tile::Rock), start: Pos::default() };
        let mut level =
            Level { slots: if has_slots { 2 } else { 1 }, ..Level::new(About::default(), vec![side]) };
        // Mirrored rock looks built rather than spilt.
        for at in level.sides[0].tiles.positions().filter(|at| at.x <= (width - 1) / 2) {
            if inside(&level, at) && (height == 3 || rng.percent(70)) {
                level.sides[0].tiles.set(at, Tile::Floor);
                let at = mirrored(&level, at);
                level.sides[0].tiles.set(at, Tile::Floor);
            }
        }
        level.sides[0].start = cell_where(&level, rng, |_, tile| tile == Tile::Floor)?;
        level.put(Spot { side: 0, at: niche(&level, rng)? }, Tile::Door);
        for _ in 0..rng.within(2..=3) {
            self.add_switch(&mut level, rng)?;
        }
        for _ in 0..rng.within(1..=4) {
            self.add_wall(&mut level, rng)?;
        }
        Some(level)
    }

    fn mutate(&self, parent: &Level, rng: &mut Rng) -> Option<Level> {
        let mut level = parent.clone();
        let (switch, wall) = (rng.below(level.switches.len()), rng.below(level.walls.len()));
        let is_wall = |_, tile| matches!(tile, Tile::Wall(_));
        match rng.below(14) {
            0 | 1 => {
                let at = cell_where(&level, rng, |at, tile| {
                    inside(parent, at) && matches!(tile, Tile::Floor | Tile::Rock)
                })?;
                let old = level.sides[0].tiles.get(at);
                for at in [at, mirrored(&level, at)] {
                    if level.sides[0].tiles.get(at) == old && at != level.sides[0].start {
                        level.sides[0]
                            .tiles
                            .set(at, if old == Tile::Rock { Tile::Floor } else { Tile::Rock });
                    }
                }
            }
            2 => level.sides[0].start = cell_where(&level, rng, |_, tile| tile == Tile::Floor)?,
            3..=5 => {
                let from = cell_where(&level, rng, |_, tile| !matches!(tile, Tile::Floor | Tile::Rock))?;
                let (to, tile) = (niche(&level, rng)?, level.sides[0].tiles.get(from));
                let stays_open =
                    inside(&level, from) && level.sides[0].tiles.get(mirrored(&level, from)) != Tile::Rock;
                level.sides[0]
                    .tiles
                    .set(Some(to).filter(|to| !parent.is_ground(tile) || inside(parent, *to))?, tile);
                level.sides[0].tiles.set(from, if stays_open { Tile::Floor } else { Tile::Rock });
            }
            6 => level.switches.get_mut(switch)?.kind = self.kind(rng),
            7 => level.switches.get_mut(switch)?.color = self.color(rng),
            8 => level.walls.get_mut(wall)?.color = self.color(rng),
            9 => level.walls.get_mut(wall)?.on ^= true,
            10 => level.put(Spot { side: 0, at: cell_where(&level, rng, is_wall)? }, Tile::Floor),
            11 if rng.percent(15) => level.switches.get_mut(switch)?.on ^= true,
            11 if rng.percent(25) => self.add_switch(&mut level, rng)?,
            11 if level.switches.len() > 1 => level.remove(Tile::Switch(switch as u8), Tile::Rock),
            _ if level.sides[0].tiles.iter().filter(|(at, tile)| is_wall(*at, *tile)).count()
                >= MAX_WALL_CELLS =>
            {
                return None;
            }
            _ => self.add_wall(&mut level, rng)?,
        }
        (level != *parent).then_some(level)
    }

    fn judge(&self, level: &Level, meter: &mut Meter) -> Result<Judgement<Level>, GaveUp> {
        let limits = Limits::windows(1..=self.windows);
        let Some(solution) = solve_within(level, &limits, meter)? else {
            return Ok(Judgement::Miss(0, "could not be won; allow more mechanics, or another --size"));
        };
        if let Some(miss) = self.shortfall(&solution) {
            return Ok(miss);
        }
        let (mut level, solution) = Self::pared(level.clone(), solution, meter)?;
        if let Some(miss) = self.shortfall(&solution) {
            return Ok(miss);
        }
        let score = solution.score;
        let near_miss = |reason| Ok(Judgement::Miss(100 * i32::from(score.windows) + 49, reason));
        if !judge::needs_a_save(&level, meter)? {
            return near_miss("needed no save; raise --par, or allow more mechanics");
        }
        // Buttons with no wall are the same few puzzles over and over. So is one switch with one wall, and
        // a higher par there only means doing the same trick twice.
        if level.walls.is_empty() || level.switches.len() + level.walls.len() == 2 && score.acts > 6 {
            return near_miss("were too plain; allow more mechanics, or a larger --size");
        }
        if !trim::looks_like_a_room(&level) {
            return near_miss("did not look like rooms; try another --size");
        }
        for variant in self.with.iter().flat_map(|mechanic| mechanic.disabled(&level)) {
            if variant == level || judge::has_score(&variant, score, meter)? {
                return near_miss("did not need every --with mechanic; name fewer");
            }
        }
        let solution = Some(moves::write(&solution.turns));
        level.claims = Claims { windows: Some(score.windows), par: Some(score.acts), solution };
        Ok(Judgement::Keep(trim::relettered(&trim::cropped(&level))))
    }
}

fn inside(level: &Level, at: Pos) -> bool {
    at.neighbors().iter().all(|beside| level.sides[0].tiles.contains(*beside))
}

fn mirrored(level: &Level, at: Pos) -> Pos {
    Pos::new(level.sides[0].tiles.width() - 1 - at.x, at.y)
}

/// A random cell that passes `test`. It is never the start.
fn cell_where(level: &Level, rng: &mut Rng, test: impl Fn(Pos, Tile) -> bool) -> Option<Pos> {
    let cells =
        level.sides[0].tiles.iter().filter(|(at, tile)| *at != level.sides[0].start && test(*at, *tile));
    rng.pick(&cells.map(|(at, _)| at).collect::<Vec<_>>())
}

/// A cell in which a switch or the door could be reached.
fn niche(level: &Level, rng: &mut Rng) -> Option<Pos> {
    cell_where(level, rng, |at, tile| {
        matches!(tile, Tile::Floor | Tile::Rock)
            && at.neighbors().iter().any(|at| level.is_ground(level.tile(0, *at)))
    })
}
