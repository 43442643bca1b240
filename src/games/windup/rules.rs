//! The rules: one `step`, which tells an observer what happens, in order.

use super::level::{Cell, Kind, Level, Piece, State, Team};
use crate::games::grid::{Dir, Pos};

/// The most steps of the wind and pulses that one move may take. It is what stops an endless move.
pub const MAX_EFFORT: u32 = 256;

/// Pieces are named by their index in the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Blew(Dir),
    /// The slide is over. Nothing changes.
    Stopped(Stop),
    Wound {
        piece: usize,
        by: i32,
    },
    TookKnob,
    FixedKnob {
        piece: usize,
    },
    Discharged {
        piece: usize,
        charge: i32,
    },
    Fired {
        piece: usize,
    },
    /// The piece made a go that succeeded, or is a ghost that the wind entered. Nothing changes.
    TookPart {
        piece: usize,
    },
    /// A support asks a neighbor to make a go for it. Nothing changes.
    Asked {
        support: usize,
        actor: usize,
    },
    Paid {
        piece: usize,
    },
    Stuck {
        piece: usize,
    },
    Shifted {
        piece: usize,
        dir: Dir,
        cells: i32,
        ridden: bool,
        arrival: Arrival,
    },
    Turned {
        piece: usize,
    },
    Converted {
        piece: usize,
    },
    Exploded {
        piece: usize,
    },
    /// A battery has charged a piece, or else the wind.
    Charged {
        piece: Option<usize>,
        by: i32,
    },
    WindDestroyed,
}

/// What ends a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The wind has entered it.
    Piece(usize),
    Rest,
    /// The wind cannot enter this cell: it is off the board, is void, or has a solid ghost.
    Before(Pos),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Landed,
    Fell,
    Capture { resident: usize },
    Merge { resident: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    WindDestroyed,
}

/// Why a move is illegal. It costs nothing, and any events already told did not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Blocked,
    Endless,
}

/// Plays one move. `observe` gets each event with the state just after it.
pub fn step(
    level: &Level,
    state: &State,
    dir: Dir,
    observe: impl FnMut(Event, &State),
) -> Result<(State, Outcome), Illegal> {
    if !can_enter(level, state, state.wind.toward(dir)) {
        return Err(Illegal::Blocked);
    }
    let mut gust = Gust { level, state: state.clone(), observe, effort: 0, busy: 0 };
    let outcome = match gust.blow(dir) {
        Err(Halt::Endless) => return Err(Illegal::Endless),
        Err(Halt::WindDestroyed) => Outcome::WindDestroyed,
        Ok(()) if !gust.state.has_a_bunny() => Outcome::Won,
        Ok(()) => Outcome::Playing,
    };
    Ok((gust.state, outcome))
}

/// The sign of a ghost's charge: the wind passes through at 1, and cannot enter at -1. Any other piece is 0.
#[inline(always)]
fn ghostliness(level: &Level, piece: &Piece) -> i32 {
    if piece.kind == Kind::Ghost && level.muted != Some(Kind::Ghost) { piece.charge.signum() } else { 0 }
}

#[inline(always)]
fn can_enter(level: &Level, state: &State, at: Pos) -> bool {
    level.cells.get(at) != Cell::Void
        && state.piece_at(at).is_none_or(|(_, piece)| ghostliness(level, &piece) >= 0)
}

/// What ends a move in the middle.
enum Halt {
    Endless,
    WindDestroyed,
}

#[derive(Clone, Copy, PartialEq)]
enum Go {
    Failed,
    Done,
    Captured,
}

/// What is fixed when a piece starts to fire.
#[derive(Clone, Copy)]
struct Firing {
    kind: Kind,
    sign: i32,
    heading: Dir,
    support: bool,
    /// What one pulse costs, which for a jumper is also how far it goes.
    cost: i32,
}

/// A move in progress.
struct Gust<'a, F> {
    level: &'a Level,
    state: State,
    observe: F,
    effort: u32,
    /// A bit for each piece that is in the middle of firing.
    busy: u64,
}

impl<F: FnMut(Event, &State)> Gust<'_, F> {
    fn tell(&mut self, event: Event) {
        (self.observe)(event, &self.state);
    }

    fn exert(&mut self) -> Result<(), Halt> {
        self.effort += 1;
        if self.effort > MAX_EFFORT { Err(Halt::Endless) } else { Ok(()) }
    }

    fn change(&mut self, index: usize, change: impl FnOnce(&mut Piece)) {
        if let Some(piece) = &mut self.state.pieces[index] {
            change(piece);
        }
    }

    fn add_charge(&mut self, index: usize, amount: i32) {
        self.change(index, |piece| piece.charge = piece.charge.saturating_add(amount));
    }

    fn blow(&mut self, dir: Dir) -> Result<(), Halt> {
        let stop = loop {
            let target = self.state.wind.toward(dir);
            if !can_enter(self.level, &self.state, target) {
                break Stop::Before(target);
            }
            self.exert()?;
            self.wind_flanks(dir);
            self.state.wind = target;
            self.tell(Event::Blew(dir));
            self.take_knob();
            let found = self.state.piece_at(target);
            let halt = match found {
                Some((index, piece)) if ghostliness(self.level, &piece) == 0 => Some(Stop::Piece(index)),
                _ => (self.level.cells.get(target) == Cell::Rest).then_some(Stop::Rest),
            };
            self.meet(Some(dir.opposite()))?;
            if let Some(stop) = halt.filter(|_| self.level.flags.stop_after_enc) {
                break stop;
            }
        };
        self.tell(Event::Stopped(stop));
        for index in 0..self.state.pieces.len() {
            if self.state.pieces[index].is_some_and(|piece| piece.auto) {
                self.fire(index)?;
            }
        }
        Ok(())
    }

    /// Winds the pieces beside the cell that the wind is leaving.
    #[inline(always)]
    fn wind_flanks(&mut self, dir: Dir) {
        let flags = self.level.flags;
        let cap = if flags.act_repeat { 4 } else { 1 };
        for (side, by) in [(dir.turned(1), 1), (dir.turned(3), if flags.rev_wind { -1 } else { 1 })] {
            if let Some((index, piece)) = self.state.piece_at(self.state.wind.toward(side))
                && piece.knobs.has(side.opposite())
                && piece.charge.saturating_mul(by) < cap
            {
                self.add_charge(index, by);
                self.tell(Event::Wound { piece: index, by });
            }
        }
    }

    #[inline(always)]
    fn take_knob(&mut self) {
        if self.state.loose.has(self.state.wind) {
            self.state.loose.set(self.state.wind, false);
            self.state.carried += 1;
            self.tell(Event::TookKnob);
        }
    }

    /// The wind meets the piece in its cell. If it came by its own step, it came in through a side.
    fn meet(&mut self, through: Option<Dir>) -> Result<(), Halt> {
        let Some((index, piece)) = self.state.piece_at(self.state.wind) else { return Ok(()) };
        if piece.kind == Kind::Ghost {
            self.tell(Event::TookPart { piece: index });
            return Ok(());
        }
        if self.busy >> index & 1 == 1 {
            return Ok(());
        }
        if let Some(side) = through.filter(|side| self.state.carried > 0 && !piece.knobs.has(*side)) {
            self.state.carried -= 1;
            self.change(index, |piece| piece.knobs = piece.knobs.toggled(side));
            self.tell(Event::FixedKnob { piece: index });
        }
        let charge = std::mem::take(&mut self.state.stored);
        if charge != 0 {
            self.add_charge(index, charge);
            self.tell(Event::Discharged { piece: index, charge });
        }
        if self.level.flags.man_act { self.fire(index) } else { Ok(()) }
    }

    fn fire(&mut self, index: usize) -> Result<(), Halt> {
        let Some(piece) = self.state.pieces[index] else { return Ok(()) };
        if piece.kind == Kind::Ghost || piece.charge == 0 || self.level.muted == Some(piece.kind) {
            return Ok(());
        }
        let (sign, count) = (piece.charge.signum(), piece.charge.saturating_abs());
        let (pulses, cost) =
            if piece.kind == Kind::Jumper { (i32::from(count > 1), count) } else { (count, 1) };
        let heading = if sign > 0 { piece.facing } else { piece.facing.opposite() };
        let firing = Firing { kind: piece.kind, sign, heading, support: piece.is_support(), cost };
        self.busy |= 1 << index;
        self.tell(Event::Fired { piece: index });
        if pulses == 0 {
            self.tell(Event::Stuck { piece: index });
        }
        for _ in 0..pulses {
            self.exert()?;
            let go =
                if firing.support { self.pulse_neighbors(index, firing)? } else { self.go(index, firing)? };
            if self.state.pieces[index].is_none() {
                break;
            }
            if go == Go::Failed {
                self.tell(Event::Stuck { piece: index });
                break;
            }
            self.add_charge(index, -sign * cost);
            self.tell(Event::Paid { piece: index });
            if go == Go::Captured && firing.kind == Kind::Mover && self.level.flags.stop_after_enc {
                break;
            }
        }
        self.busy &= !(1 << index);
        Ok(())
    }

    fn pulse_neighbors(&mut self, support: usize, firing: Firing) -> Result<Go, Halt> {
        let Some(piece) = self.state.pieces[support] else { return Ok(Go::Failed) };
        let mut pulse = Go::Failed;
        for (actor, _) in piece.at.neighbors().map(|at| self.state.piece_at(at)).into_iter().flatten() {
            self.tell(Event::Asked { support, actor });
            if self.go(actor, firing)? != Go::Failed {
                pulse = Go::Done;
                self.tell(Event::TookPart { piece: support });
            }
        }
        Ok(pulse)
    }

    /// One go of the firing's action by `actor`.
    fn go(&mut self, actor: usize, firing: Firing) -> Result<Go, Halt> {
        let Some(piece) = self.state.pieces[actor] else { return Ok(Go::Failed) };
        let Firing { sign, heading, .. } = firing;
        let mut go = Go::Done;
        match firing.kind {
            Kind::Mover | Kind::Jumper => go = self.shift(actor, heading, firing.cost)?,
            Kind::Attractor | Kind::Repeller => {
                let dir = if firing.kind == Kind::Attractor { heading.opposite() } else { heading };
                let Some(target) = self.nearest(piece.at, heading) else { return Ok(Go::Failed) };
                go = self.shift(target, dir, 1)?;
            }
            Kind::Rotator => {
                self.change(actor, |piece| piece.turn(sign));
                self.tell(Event::Turned { piece: actor });
            }
            Kind::Converter => {
                self.change(actor, |piece| piece.team = piece.team.other());
                self.tell(Event::Converted { piece: actor });
            }
            Kind::Bomb if sign > 0 => {
                self.state.pieces[actor] = None;
                self.tell(Event::Exploded { piece: actor });
            }
            Kind::Bomb if self.state.wind == piece.at => {
                self.tell(Event::WindDestroyed);
                return Err(Halt::WindDestroyed);
            }
            Kind::Battery => {
                if firing.support {
                    self.add_charge(actor, sign);
                } else {
                    self.state.stored = self.state.stored.saturating_add(sign);
                }
                self.tell(Event::Charged { piece: firing.support.then_some(actor), by: sign });
            }
            Kind::Bomb | Kind::Ghost => go = Go::Failed,
        }
        if go != Go::Failed {
            self.tell(Event::TookPart { piece: actor });
        }
        Ok(go)
    }

    /// The cells from `at` to the edge of the board, void included.
    fn ray(&self, at: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(at.toward(dir)), move |at| Some(at.toward(dir)))
            .take_while(|at| self.level.cells.contains(*at))
    }

    fn nearest(&self, at: Pos, dir: Dir) -> Option<usize> {
        self.ray(at, dir).find_map(|at| self.state.piece_at(at)).map(|(index, _)| index)
    }

    fn shift(&mut self, index: usize, dir: Dir, cells: i32) -> Result<Go, Halt> {
        let Some(piece) = self.state.pieces[index] else { return Ok(Go::Failed) };
        let Some(target) = self.ray(piece.at, dir).nth(cells as usize - 1) else { return Ok(Go::Failed) };
        let resident = self.state.piece_at(target);
        let arrival = match (self.level.cells.get(target), resident) {
            (Cell::Void, _) => return Ok(Go::Failed),
            (Cell::Hole, _) => Arrival::Fell,
            (_, None) => Arrival::Landed,
            (_, Some((resident, other))) if other.team != piece.team => Arrival::Capture { resident },
            (_, Some((resident, _))) if self.level.flags.team_stack => Arrival::Merge { resident },
            _ => return Ok(Go::Failed),
        };
        let solid = |piece: &Piece| ghostliness(self.level, piece) < 0;
        let refused = solid(&piece) || resident.is_some_and(|(_, other)| solid(&other));
        let ridden = self.level.flags.p_drag && self.state.wind == piece.at && !refused;
        if ridden {
            self.wind_flanks(dir);
            self.state.wind = target;
        }
        self.change(index, |piece| piece.at = target);
        match arrival {
            Arrival::Landed => {}
            Arrival::Capture { resident } if piece.team == Team::Wizard => self.state.pieces[resident] = None,
            Arrival::Fell | Arrival::Capture { .. } => self.state.pieces[index] = None,
            Arrival::Merge { resident } => {
                self.state.pieces[index] = None;
                let size = piece.charge.saturating_abs();
                let downward = self.state.pieces[resident].is_some_and(|other| other.charge < 0);
                self.add_charge(resident, if downward { -size } else { size });
            }
        }
        self.tell(Event::Shifted { piece: index, dir, cells, ridden, arrival });
        if ridden {
            self.take_knob();
        }
        if self.state.wind == target {
            self.meet(None)?;
        }
        Ok(if matches!(arrival, Arrival::Capture { .. }) { Go::Captured } else { Go::Done })
    }
}
