//! What a generated room is asked to be, and how near one comes.

mod changes;
mod mechanic;
mod trim;

use std::ops::RangeInclusive;

use super::judge::{self, Part};
use super::level::{Level, MAX_SIDES, MAX_WINDOWS};
use super::moves;
use super::solve::{Limits, Solution, score_within, solve_within};
use crate::games::Score;
use crate::games::about::Claims;
use crate::games::breeding::{Breeder, Judgement, Outlook, Request, distance, mechanics};
use crate::games::rng::Rng;
use crate::games::search::{GaveUp, Meter};
use mechanic::Mechanic;

const MAX_EXTENT: u8 = 20;

/// With crates a room can have no end of states, so a win is looked for only this far past the highest par.
const ACTS_PAST_PAR: u32 = 2;

pub struct Recipe {
    size: Option<(u8, u8)>,
    sides: usize,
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
        let sides = usize::from(request.sides.unwrap_or(1));
        if !(1..=MAX_SIDES).contains(&sides) {
            return Err(format!("--sides: use 1 to {MAX_SIDES}"));
        }
        let windows = request.windows.map_or(sides, usize::from);
        if !(1..=MAX_WINDOWS).contains(&windows) {
            return Err(format!("--windows: use 1 to {MAX_WINDOWS}"));
        } else if sides > 1 && windows != sides {
            return Err(format!("--windows: a room with {sides} sides has {sides} windows; leave this out"));
        }
        let with = mechanics("--with", &request.with, &mechanic::NAMED)?;
        let mut allow = mechanics("--allow", &request.allow, &mechanic::NAMED)?;
        if allow.is_empty() {
            allow = vec![Mechanic::Lever, Mechanic::Button, Mechanic::Timer, Mechanic::Blue];
            // Each of these is at its best with a crate and a plate to act on.
            if with.iter().any(|it| matches!(it, Mechanic::Crate | Mechanic::Plate | Mechanic::Paint)) {
                allow.extend([Mechanic::Crate, Mechanic::Plate]);
            }
        }
        allow.extend(&with);
        let par = request.par.clone().unwrap_or(if windows == 1 { 6..=12 } else { 8..=14 });
        Ok(Self { size: request.size, sides, windows, par, with, allow })
    }

    pub fn outlook(&self) -> Outlook {
        if *self.par.end() < 3 {
            Outlook::Hopeless("a save, a load and the door are 3 acts; raise --par")
        } else if self.sides == 1 && self.windows > 2 {
            Outlook::Poor
        } else {
            Outlook::Fair
        }
    }

    fn score(&self, level: &Level, meter: &mut Meter) -> Result<Option<Score>, GaveUp> {
        // A limit on acts would hide a longer win with fewer windows, if the room could have one.
        let has_a_limit = self.windows == self.sides && !level.crates.is_empty();
        let acts = if has_a_limit { self.par.end().saturating_add(ACTS_PAST_PAR) } else { u32::MAX };
        score_within(level, &Limits { acts, ..Limits::windows(1..=self.windows) }, meter)
    }

    fn shortfall(&self, score: Score) -> Option<Judgement<Level>> {
        let fitness = 100 * i32::from(score.windows);
        if usize::from(score.windows) < self.windows {
            return Some(Judgement::Miss(
                fitness + score.acts.min(12) as i32,
                "needed fewer windows; lower --windows, or use --sides instead",
            ));
        }
        let off_by = distance(score.acts, &self.par).min(40);
        (off_by > 0).then_some(Judgement::Miss(fitness + 50 - off_by, "had a par outside --par; widen it"))
    }

    /// How many of the things that were asked for make no difference.
    fn idle_requests(&self, level: &Level, score: Score, meter: &mut Meter) -> Result<i32, GaveUp> {
        let mut idle = 0;
        for mechanic in &self.with {
            for variant in mechanic.disabled(level) {
                if variant == *level || judge::has_score(&variant, score, meter)? {
                    idle += 1;
                    break;
                }
            }
        }
        for stand_in in judge::without_each_side(level, score) {
            idle += i32::from(judge::has_score(&stand_in.level, stand_in.score, meter)?);
        }
        Ok(idle)
    }
}

/// Takes out everything that makes no difference, which can lower par. The sides stay.
fn pared(mut level: Level, mut score: Score, meter: &mut Meter) -> Result<(Level, Solution), GaveUp> {
    'paring: loop {
        let solution = solve_within(&level, &Limits::of(score), meter)?.ok_or(GaveUp)?;
        level = trim::without_dead_space(&level, &solution, meter)?;
        let stand_ins = judge::stand_ins(&level, score).into_iter().chain(trim::spare_cells(&level, score));
        for stand_in in stand_ins.filter(|stand_in| !matches!(stand_in.gone, Part::Side(_))) {
            if judge::has_score(&stand_in.level, stand_in.score, meter)? {
                (level, score) = (stand_in.level, stand_in.score);
                continue 'paring;
            }
        }
        return Ok((level, solution));
    }
}

/// Buttons with nothing else are the same few puzzles over and over. So is one switch with one wall, and a higher
/// par there only means doing the same trick twice.
fn is_too_plain(level: &Level, score: Score) -> bool {
    let keys = level.keyed().count();
    !level.has_sides()
        && (keys == level.switches.len() || keys == 2 && level.crates.is_empty() && score.acts > 6)
}

impl Breeder for Recipe {
    type Level = Level;

    fn states_per_judgement(&self) -> u64 {
        if self.allow.contains(&Mechanic::Crate) { 15_000 } else { 150_000 }
    }

    fn deal(&self, rng: &mut Rng) -> Option<Level> {
        self.dealt(rng)
    }

    fn mutate(&self, parent: &Level, rng: &mut Rng) -> Option<Level> {
        self.changed(parent, rng)
    }

    fn judge(&self, level: &mut Level, meter: &mut Meter) -> Result<Judgement<Level>, GaveUp> {
        const IDLE: &str = "did not need every side and --with mechanic; name fewer";
        let Some(score) = self.score(level, meter)? else {
            return Ok(Judgement::Miss(0, "could not be won; allow more mechanics, or another --size"));
        };
        if let Some(miss) = self.shortfall(score) {
            return Ok(miss);
        }
        let near_miss =
            |by: i32, reason| Ok(Judgement::Miss(100 * i32::from(score.windows) + 50 - by, reason));
        // Paring takes many searches, so this comes before it as well as after.
        let idle = self.idle_requests(level, score, meter)?;
        if idle > 0 {
            return near_miss(idle, IDLE);
        }
        let (mut level, Solution { score, turns }) = pared(level.clone(), score, meter)?;
        if let Some(miss) = self.shortfall(score) {
            return Ok(miss);
        } else if !judge::needs_a_save(&level, meter)? {
            return near_miss(1, "needed no save; raise --par, or allow more mechanics");
        } else if is_too_plain(&level, score) {
            return near_miss(1, "were too plain; allow more mechanics, or a larger --size");
        } else if !trim::looks_like_a_room(&level, &turns) {
            return near_miss(1, "did not look like rooms; try another --size");
        } else if self.idle_requests(&level, score, meter)? > 0 {
            return near_miss(1, IDLE);
        }
        level.claims = Claims {
            windows: Some(score.windows),
            par: Some(score.acts),
            solution: Some(moves::write(&turns)),
        };
        Ok(Judgement::Keep(trim::relettered(&trim::cropped(&level))))
    }
}
