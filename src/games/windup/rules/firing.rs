//! What a piece does when it fires.
//!
//! A firing is a series of *pulses*, one for each unit of charge. In each pulse the piece *acts* according to
//! its kind, or, if it is a support, each of its neighbors acts in its place. A pulse that succeeds spends
//! charge, and the first that fails ends the firing.

use super::event::{Arrival, RuleEvent};
use super::{Halt, Simulation, is_solid_ghost};
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Piece, PieceKind, State, Team};

/// The parameters of a firing. They are fixed when it starts, whatever happens to the piece afterwards.
#[derive(Clone, Copy)]
struct Firing {
    kind: PieceKind,
    /// The sign of the charge: 1 or -1.
    sign: i32,
    /// The way that the piece faces, or the opposite way for a negative charge.
    heading: Dir,
    is_support: bool,
    pulses: i32,
    /// The charge that one pulse spends. For a mover or a jumper, it is also how many cells the piece goes.
    cost: i32,
}

impl Firing {
    fn new(piece: &Piece) -> Self {
        let sign = piece.charge.signum();
        let magnitude = piece.charge.saturating_abs();
        let pulses = match piece.kind {
            PieceKind::Jumper if magnitude < 2 => 0,
            PieceKind::Jumper => 1,
            _ => magnitude,
        };
        Self {
            kind: piece.kind,
            sign,
            heading: if sign > 0 { piece.facing } else { piece.facing.opposite() },
            is_support: piece.is_support(),
            pulses,
            cost: if piece.kind == PieceKind::Jumper { magnitude } else { 1 },
        }
    }
}

/// How a pulse, or one piece's part in it, turned out.
#[derive(Clone, Copy, PartialEq)]
enum PulseResult {
    Failed,
    Succeeded,
    /// It succeeded, and a bunny was captured.
    Captured,
}

impl<F: FnMut(RuleEvent, &State)> Simulation<'_, F> {
    /// Fires a piece. Nothing happens if it is gone, has no charge, or is of a kind that does not fire.
    pub(super) fn fire(&mut self, index: usize) -> Result<(), Halt> {
        let Some(piece) = self.state.pieces[index] else { return Ok(()) };
        if piece.kind == PieceKind::Ghost || piece.charge == 0 || self.level.disabled_kind == Some(piece.kind)
        {
            return Ok(());
        }

        self.firing_pieces |= 1 << index;
        self.emit(RuleEvent::Fired { piece: index });
        self.run_pulses(index, Firing::new(&piece))?;
        self.firing_pieces &= !(1 << index);
        Ok(())
    }

    #[inline(always)]
    fn run_pulses(&mut self, index: usize, firing: Firing) -> Result<(), Halt> {
        if firing.pulses == 0 {
            self.emit(RuleEvent::Stuck { piece: index });
        }
        for _ in 0..firing.pulses {
            self.count_step_or_pulse()?;
            let result = if firing.is_support {
                self.act_through_neighbors(index, firing)?
            } else {
                self.act(index, firing)?
            };
            if self.state.pieces[index].is_none() {
                break;
            }
            if result == PulseResult::Failed {
                self.emit(RuleEvent::Stuck { piece: index });
                break;
            }

            self.add_charge(index, -firing.sign * firing.cost);
            self.emit(RuleEvent::SpentCharge { piece: index });
            let mover_captured = result == PulseResult::Captured && firing.kind == PieceKind::Mover;
            if mover_captured && self.level.flags.stops_on_contact {
                break;
            }
        }
        Ok(())
    }

    /// Has each neighbor of a support act, clockwise from the right. The pulse succeeds if any of them does.
    fn act_through_neighbors(&mut self, support: usize, firing: Firing) -> Result<PulseResult, Halt> {
        let Some(piece) = self.state.pieces[support] else { return Ok(PulseResult::Failed) };
        // The neighbors are all found before any acts, because acting may move them.
        let neighbors = piece.at.neighbors().map(|at| self.state.piece_at(at));

        let mut result = PulseResult::Failed;
        for (actor, _) in neighbors.into_iter().flatten() {
            self.emit(RuleEvent::Delegated { support, actor });
            if self.act(actor, firing)? != PulseResult::Failed {
                result = PulseResult::Succeeded;
                self.emit(RuleEvent::TookPart { piece: support });
            }
        }
        Ok(result)
    }

    /// Has `actor` act once as the firing's kind, which is not its own kind if it stands in for a support.
    fn act(&mut self, actor: usize, firing: Firing) -> Result<PulseResult, Halt> {
        let Some(piece) = self.state.pieces[actor] else { return Ok(PulseResult::Failed) };
        let Firing { sign, heading, .. } = firing;

        let result = match firing.kind {
            PieceKind::Mover | PieceKind::Jumper => self.shift(actor, heading, firing.cost)?,
            PieceKind::Attractor => self.shift_nearest(piece.at, heading, heading.opposite())?,
            PieceKind::Repeller => self.shift_nearest(piece.at, heading, heading)?,
            PieceKind::Rotator => {
                self.update_piece(actor, |piece| piece.turn(sign));
                self.emit(RuleEvent::Turned { piece: actor });
                PulseResult::Succeeded
            }
            PieceKind::Converter => {
                self.update_piece(actor, |piece| piece.team = piece.team.opposite());
                self.emit(RuleEvent::Converted { piece: actor });
                PulseResult::Succeeded
            }
            PieceKind::Bomb if sign > 0 => {
                self.state.pieces[actor] = None;
                self.emit(RuleEvent::Exploded { piece: actor });
                PulseResult::Succeeded
            }
            PieceKind::Bomb if self.state.wind == piece.at => {
                self.emit(RuleEvent::WindDestroyed);
                return Err(Halt::WindDestroyed);
            }
            PieceKind::Battery if firing.is_support => {
                self.add_charge(actor, sign);
                self.emit(RuleEvent::Charged { piece: Some(actor), by: sign });
                PulseResult::Succeeded
            }
            PieceKind::Battery => {
                self.state.stored_charge = self.state.stored_charge.saturating_add(sign);
                self.emit(RuleEvent::Charged { piece: None, by: sign });
                PulseResult::Succeeded
            }
            PieceKind::Bomb | PieceKind::Ghost => PulseResult::Failed,
        };

        if result != PulseResult::Failed {
            self.emit(RuleEvent::TookPart { piece: actor });
        }
        Ok(result)
    }

    /// Finds the nearest piece along `heading` from the cell `from`, and shifts it one cell toward `dir`.
    fn shift_nearest(&mut self, from: Pos, heading: Dir, dir: Dir) -> Result<PulseResult, Halt> {
        let nearest = self.cells_ahead(from, heading).find_map(|at| self.state.piece_at(at));
        match nearest {
            Some((index, _)) => self.shift(index, dir, 1),
            None => Ok(PulseResult::Failed),
        }
    }

    /// Moves a piece this many cells toward `dir`, over anything in between. The wind rides along if it can.
    fn shift(&mut self, index: usize, dir: Dir, cells: i32) -> Result<PulseResult, Halt> {
        let Some(piece) = self.state.pieces[index] else { return Ok(PulseResult::Failed) };
        let Some(target) = self.cells_ahead(piece.at, dir).nth(cells as usize - 1) else {
            return Ok(PulseResult::Failed);
        };
        let resident = self.state.piece_at(target);
        let Some(arrival) = self.arrival_at(target, piece.team, resident) else {
            return Ok(PulseResult::Failed);
        };

        let involves_solid_ghost = is_solid_ghost(self.level, &piece)
            || resident.is_some_and(|(_, resident)| is_solid_ghost(self.level, &resident));
        let ridden = self.level.flags.wind_rides && self.state.wind == piece.at && !involves_solid_ghost;
        if ridden {
            self.wind_up_flanks(dir);
            self.state.wind = target;
        }
        self.update_piece(index, |piece| piece.at = target);
        self.apply_arrival(index, &piece, arrival);
        self.emit(RuleEvent::Shifted { piece: index, dir, cells, ridden, arrival });

        if ridden {
            self.pick_up_knob();
        }
        if self.state.wind == target {
            self.meet_piece(None)?;
        }
        Ok(match arrival {
            Arrival::Capture { .. } => PulseResult::Captured,
            _ => PulseResult::Succeeded,
        })
    }

    /// Returns what would become of a piece of `team` that moved into `target`, or `None` if it cannot go there.
    #[inline(always)]
    fn arrival_at(&self, target: Pos, team: Team, resident: Option<(usize, Piece)>) -> Option<Arrival> {
        match (self.level.cells.get(target), resident) {
            (Cell::Void, _) => None,
            (Cell::Hole, _) => Some(Arrival::Fell),
            (_, None) => Some(Arrival::Landed),
            (_, Some((resident, piece))) if piece.team != team => Some(Arrival::Capture { resident }),
            (_, Some((resident, _))) if self.level.flags.team_mates_merge => {
                Some(Arrival::Merge { resident })
            }
            (_, Some(_)) => None,
        }
    }

    /// Removes whichever piece does not survive the arrival of `piece`, and passes on its charge in a merge.
    #[inline(always)]
    fn apply_arrival(&mut self, index: usize, piece: &Piece, arrival: Arrival) {
        match arrival {
            Arrival::Landed => {}
            Arrival::Capture { resident } if piece.team == Team::Wizard => self.state.pieces[resident] = None,
            Arrival::Fell | Arrival::Capture { .. } => self.state.pieces[index] = None,
            Arrival::Merge { resident } => {
                self.state.pieces[index] = None;
                // The resident's charge moves away from zero, whatever the sign of the newcomer's.
                let magnitude = piece.charge.saturating_abs();
                let is_negative = self.state.pieces[resident].is_some_and(|resident| resident.charge < 0);
                self.add_charge(resident, if is_negative { -magnitude } else { magnitude });
            }
        }
    }

    /// Returns the cells in a line from the one after `from` to the edge of the board, void included.
    fn cells_ahead(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(from.toward(dir)), move |at| Some(at.toward(dir)))
            .take_while(|at| self.level.cells.contains(*at))
    }
}
