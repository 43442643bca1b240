//! Deals, mutates and judges Windup boards.

use std::ops::RangeInclusive;

use super::level::{Cell, Flags, Kind, Knobs, Level, MAX_EXTENT, MAX_PIECES, Piece, State, Team};
use super::mechanic::Mechanic;
use super::solve::{Solution, solve};
use super::{judge, moves};
use crate::games;
use crate::games::about::{About, Claims};
use crate::games::breeding::{Breeder, Judgement, Request, distance, mechanics};
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::rng::Rng;
use crate::games::search::{GaveUp, Meter};

/// How much longer than its parent's a changed board's solution may be.
const MOVES_PAST_PARENT: u32 = 2;

pub struct Recipe {
    size: (u8, u8),
    pieces: RangeInclusive<u8>,
    par: RangeInclusive<u32>,
    with: Vec<Mechanic>,
    /// This includes `with`.
    allow: Vec<Mechanic>,
    kinds: Vec<Kind>,
}

/// A board, with what was found when it was judged.
pub struct Candidate {
    pub level: Level,
    /// The length of its solution, or until it is judged, of its parent's.
    par: Option<u32>,
    /// The pieces that should take part in its solution, and do not.
    idle: Vec<Piece>,
}

impl From<Level> for Candidate {
    fn from(level: Level) -> Self {
        Self { level, par: None, idle: Vec::new() }
    }
}

impl From<Candidate> for games::Level {
    fn from(candidate: Candidate) -> Self {
        candidate.level.into()
    }
}

impl Recipe {
    pub fn new(request: &Request) -> Result<Self, String> {
        if request.windows.is_some() {
            return Err("--windows is for --game salo".to_owned());
        }
        if request.sides.is_some() {
            return Err("--sides is for --game salo".to_owned());
        }
        let size = request.size.unwrap_or((4, 4));
        if !(2..=MAX_EXTENT).contains(&size.0) || !(2..=MAX_EXTENT).contains(&size.1) {
            return Err(format!("--size: a Windup board is 2 to {MAX_EXTENT} cells each way"));
        }
        let room = (u32::from(size.0) * u32::from(size.1) - 1).min(MAX_PIECES as u32);
        let pieces = request.pieces.clone().unwrap_or(2..=4);
        if !(1..=room).contains(pieces.start()) {
            return Err(format!("--pieces: a board of this size holds 1 to {room} pieces"));
        }
        let with = mechanics("--with", &request.with, &Mechanic::named())?;
        let mut allow = mechanics("--allow", &request.allow, &Mechanic::named())?;
        allow.extend(&with);
        if !allow.contains(&Mechanic::Hole) {
            allow.push(Mechanic::Wizard);
        }
        let kinds = Kind::ALL
            .into_iter()
            .filter(|kind| *kind == Kind::Mover || allow.contains(&Mechanic::Kind(*kind)));
        let pieces = *pieces.start() as u8..=room.min(*pieces.end()) as u8;
        Ok(Self {
            size,
            pieces,
            par: request.par.clone().unwrap_or(5..=9),
            kinds: kinds.collect(),
            with,
            allow,
        })
    }

    /// Always, if it must matter; sometimes, if it may appear.
    fn uses(&self, mechanic: Mechanic, rng: &mut Rng) -> bool {
        self.with.contains(&mechanic) || self.allow.contains(&mechanic) && rng.percent(40)
    }

    fn any_cell(&self, rng: &mut Rng) -> Pos {
        Pos::new(rng.within(0..=self.size.0 - 1), rng.within(0..=self.size.1 - 1))
    }

    fn free_cell(&self, level: &Level, rng: &mut Rng) -> Option<Pos> {
        let is_free = |at: &Pos| {
            level.cells.get(*at) == Cell::Floor
                && level.start.piece_at(*at).is_none()
                && !level.start.loose.has(*at)
        };
        rng.pick(&level.cells.positions().filter(is_free).collect::<Vec<_>>())
    }

    fn piece(&self, kind: Option<Kind>, team: Team, rng: &mut Rng) -> Piece {
        let kind = kind.or_else(|| rng.pick(&self.kinds)).unwrap_or_default();
        let mut marked = |mark| self.allow.contains(&mark) && rng.percent(35);
        // A rotator that turns only itself changes next to nothing.
        let support = kind == Kind::Rotator || kind.can_support() && marked(Mechanic::Support);
        let auto = kind != Kind::Ghost && marked(Mechanic::Auto);
        let knobs = (0..rng.within(1..=3)).map(|_| any_dir(rng)).collect();
        Piece {
            at: Pos::default(),
            team,
            kind,
            facing: any_dir(rng),
            charge: any_charge(rng),
            knobs,
            support,
            auto,
        }
    }

    fn team(&self, rng: &mut Rng) -> Team {
        if self.allow.contains(&Mechanic::Wizard) && rng.percent(50) { Team::Wizard } else { Team::Bunny }
    }

    /// Takes away clutter that the solution does not need, and is `None` if a required mechanic does not matter.
    fn finish(&self, level: &Level, solution: Solution, meter: &mut Meter) -> Result<Option<Level>, GaveUp> {
        let par = solution.moves.len() as u32;
        let (mut level, mut solution) = (level.clone(), solution);
        let knobs =
            |level: &Level| level.start.on_board().map(|piece| piece.knobs.sides().count()).sum::<usize>();
        let mut tried = 0;
        while let Some((_, simpler)) = judge::simplifications(&level).into_iter().nth(tried) {
            // Spare knobs stay, as false leads. Spare marks, holes and loose knobs only confuse.
            let is_clutter =
                knobs(&simpler) == knobs(&level) && simpler.start.pieces.len() == level.start.pieces.len();
            match if is_clutter { solve(&simpler, &simpler.start, par, meter)? } else { None } {
                Some(found)
                    if found.moves.len() as u32 == par && judge::faults(&simpler, &found).is_empty() =>
                {
                    (level, solution) = (simpler, found);
                }
                _ => tried += 1,
            }
        }
        for mechanic in &self.with {
            if !mechanic.matters(&level, par, meter)? {
                return Ok(None);
            }
        }
        level.claims =
            Claims { windows: None, par: Some(par), solution: Some(moves::write(&solution.moves)) };
        Ok(Some(level))
    }
}

impl Breeder for Recipe {
    type Level = Candidate;

    fn states_per_judgement(&self) -> u64 {
        60_000
    }

    fn deal(&self, rng: &mut Rng) -> Option<Candidate> {
        let cells =
            Grid::from_fn(
                self.size.0,
                self.size.1,
                |_| if rng.percent(10) { Cell::Void } else { Cell::Floor },
            );
        let team_stack = self.uses(Mechanic::Merging, rng);
        let flags =
            Flags { team_stack, stop_after_enc: !self.uses(Mechanic::NoStopping, rng), ..Flags::default() };
        let mut level = Level::new(About::default(), cells, State::default(), flags);
        level.start.wind = self.free_cell(&level, rng)?;
        let mut required =
            self.with.iter().filter_map(|m| if let Mechanic::Kind(kind) = m { Some(*kind) } else { None });
        for index in 0..rng.within(self.pieces.clone()) {
            let team = match index {
                0 if self.allow.contains(&Mechanic::Wizard) && *self.pieces.end() > 1 => Team::Wizard,
                0 | 1 => Team::Bunny,
                _ => self.team(rng),
            };
            level.start.put(self.free_cell(&level, rng)?, Some(self.piece(required.next(), team, rng)));
        }
        for (mechanic, cell) in [(Mechanic::Hole, Cell::Hole), (Mechanic::Rest, Cell::Rest)] {
            // Without wizards, a hole may be the only way out.
            let needed = cell == Cell::Hole
                && self.allow.contains(&mechanic)
                && !self.allow.contains(&Mechanic::Wizard);
            if self.uses(mechanic, rng) || needed {
                level.cells.set(self.free_cell(&level, rng)?, cell);
            }
        }
        for _ in 0..if self.uses(Mechanic::LooseKnob, rng) { rng.within(1..=2) } else { 0 } {
            level.start.loose.set(self.free_cell(&level, rng)?, true);
        }
        tidied(level).map(Candidate::from)
    }

    fn mutate(&self, Candidate { level: parent, par, idle }: &Candidate, rng: &mut Rng) -> Option<Candidate> {
        let mut level = parent.clone();
        // A change to an idle piece is the likeliest to mend the board, and the least likely to spoil its solution.
        let mut piece =
            rng.pick(idle).filter(|_| rng.percent(80)).or_else(|| rng.pick(&level.start.pieces)?)?;
        let from = piece.at;
        let can_be_spared = piece.team == Team::Wizard
            && idle.contains(&piece)
            && level.start.pieces.len() > usize::from(*self.pieces.start());
        let stays = !(can_be_spared && rng.percent(3));
        match rng.below(10) {
            0 | 1 => piece.at = self.free_cell(&level, rng)?,
            2 => piece.facing = any_dir(rng),
            3 => piece.charge = any_charge(rng),
            4 | 5 => piece.knobs = piece.knobs.toggled(any_dir(rng)),
            6 => piece = Piece { at: from, ..self.piece(None, self.team(rng), rng) },
            7 => level.start.wind = self.any_cell(rng),
            _ => {
                // Swaps what lies in two cells, which moves void, holes, rests and loose knobs about.
                let (one, other) = (self.any_cell(rng), self.free_cell(&level, rng)?);
                if level.start.piece_at(one).is_some() {
                    return None;
                }
                level.cells.set(other, parent.cells.get(one));
                level.cells.set(one, Cell::Floor);
                level.start.loose.set(other, parent.start.loose.has(one));
                level.start.loose.set(one, false);
            }
        }
        level.start.put(from, None);
        level.start.put(piece.at, stays.then_some(piece));
        let has = |kind: &Kind| level.start.on_board().any(|piece| piece.kind == *kind);
        let lacks_a_kind =
            self.with.iter().any(|mechanic| matches!(mechanic, Mechanic::Kind(kind) if !has(kind)));
        tidied(level)
            .filter(|level| !lacks_a_kind && level != parent)
            .map(|level| Candidate { par: *par, ..level.into() })
    }

    fn judge(&self, candidate: &mut Candidate, meter: &mut Meter) -> Result<Judgement<Candidate>, GaveUp> {
        // Most of the time goes into boards that cannot be won, and each further move nearly doubles that.
        let reach = candidate.par.map_or(u32::MAX, |par| (par + MOVES_PAST_PARENT).max(*self.par.start()));
        let level = &candidate.level;
        let Some(solution) = solve(level, &level.start, reach.min(*self.par.end()), meter)? else {
            return Ok(Judgement::Miss(0, "could not be won within --par; raise it, or try fewer --pieces"));
        };
        let short_by = distance(solution.moves.len() as u32, &self.par);
        let faults = judge::faults(level, &solution);
        let is_asked_for = |piece: &Piece| self.with.contains(&Mechanic::Kind(piece.kind));
        candidate.idle = judge::bystanders(level, &solution);
        candidate.idle.retain(|piece| piece.team == Team::Wizard || is_asked_for(piece));
        candidate.par = Some(solution.moves.len() as u32);
        let dullness: usize = faults.iter().map(|fault| fault.degree).sum();
        let fitness = 1000 - short_by.min(200) - 3 * dullness.min(150) as i32;
        Ok(match faults.first() {
            _ if short_by > 0 => {
                Judgement::Miss(fitness, "were won too quickly; lower --par, or try a larger --size")
            }
            Some(fault) => Judgement::Miss(fitness, fault.reason),
            None => (self.finish(level, solution, meter)?).map_or(
                Judgement::Miss(fitness - 3, "did not need every --with mechanic; name fewer"),
                |level| Judgement::Keep(level.into()),
            ),
        })
    }
}

fn any_dir(rng: &mut Rng) -> Dir {
    Dir::Right.turned(rng.below(4) as i32)
}

fn any_charge(rng: &mut Rng) -> i32 {
    rng.below(3) as i32 - 1
}

/// Drops knobs that the wind cannot reach, and refuses a board that is in pieces or has no bunny.
fn tidied(mut level: Level) -> Option<Level> {
    let cells = &level.cells;
    for piece in level.start.pieces.iter_mut().flatten() {
        let reachable = piece.knobs.sides().filter(|side| cells.get(piece.at.toward(*side)) != Cell::Void);
        piece.knobs = reachable.take(3).collect::<Knobs>();
    }
    let region = cells.region(level.start.wind, |cell| cell != Cell::Void);
    let whole = cells.iter().all(|(at, cell)| region.get(at) == (cell != Cell::Void));
    (whole && level.start.has_a_bunny()).then_some(level)
}
