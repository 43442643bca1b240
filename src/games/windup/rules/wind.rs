//! What the wind does in a move: it slides, winds knobs, picks up loose knobs, and meets pieces.

use super::event::{RuleEvent, Stop};
use super::{Halt, Simulation, is_open_ghost, wind_can_enter};
use crate::games::grid::Dir;
use crate::games::windup::level::{Cell, PieceKind, State};

/// Winding takes a charge no further from zero than this.
const MAX_WOUND_CHARGE: i32 = 4;

impl<F: FnMut(RuleEvent, &State)> Simulation<'_, F> {
    /// Moves the wind one cell at a time until something stops it.
    pub(super) fn slide(&mut self, dir: Dir) -> Result<Stop, Halt> {
        loop {
            let target = self.state.wind.toward(dir);
            if !wind_can_enter(self.level, &self.state, target) {
                return Ok(Stop::Before(target));
            }

            self.count_step_or_pulse()?;
            self.wind_up_flanks(dir);
            self.state.wind = target;
            self.emit(RuleEvent::Blew(dir));
            self.pick_up_knob();

            // Look for a stop first, because meeting a piece may move both the piece and the wind.
            let stop = self.stop_in_current_cell();
            self.meet_piece(Some(dir.opposite()))?;
            if let Some(stop) = stop
                && self.level.flags.stops_on_contact
            {
                return Ok(stop);
            }
        }
    }

    /// Returns the piece or rest in the wind's cell that would end a slide, if there is one.
    #[inline(always)]
    fn stop_in_current_cell(&self) -> Option<Stop> {
        match self.state.piece_at(self.state.wind) {
            Some((index, piece)) if !is_open_ghost(self.level, &piece) => Some(Stop::Piece(index)),
            _ if self.level.cells.get(self.state.wind) == Cell::Rest => Some(Stop::Rest),
            _ => None,
        }
    }

    /// Winds the pieces to the right and the left of the wind, which is about to leave its cell toward `dir`.
    /// Only a piece with a knob that points at that cell is wound.
    #[inline(always)]
    pub(super) fn wind_up_flanks(&mut self, dir: Dir) {
        let flags = self.level.flags;
        let max_charge = if flags.charges_past_one { MAX_WOUND_CHARGE } else { 1 };
        let right = (dir.turned(1), 1);
        let left = (dir.turned(-1), if flags.left_knobs_unwind { -1 } else { 1 });

        for (side, by) in [right, left] {
            if let Some((index, piece)) = self.state.piece_at(self.state.wind.toward(side))
                && piece.knobs.has(side.opposite())
                // Winding toward zero always works, however large the charge.
                && piece.charge.saturating_mul(by) < max_charge
            {
                self.add_charge(index, by);
                self.emit(RuleEvent::Wound { piece: index, by });
            }
        }
    }

    /// Picks up the loose knob in the wind's cell, if there is one.
    #[inline(always)]
    pub(super) fn pick_up_knob(&mut self) {
        if self.state.loose_knobs.has(self.state.wind) {
            self.state.loose_knobs.set(self.state.wind, false);
            self.state.carried_knobs += 1;
            self.emit(RuleEvent::PickedUpKnob);
        }
    }

    /// Has the wind meet the piece in its cell, if there is one: the piece gets a carried knob and the stored
    /// charge, and then fires.
    ///
    /// `entry_side` is the side of the piece through which the wind stepped in. It is `None` if the wind rode
    /// here or the piece came to the wind, and then no knob is attached.
    pub(super) fn meet_piece(&mut self, entry_side: Option<Dir>) -> Result<(), Halt> {
        let Some((index, piece)) = self.state.piece_at(self.state.wind) else { return Ok(()) };
        if piece.kind == PieceKind::Ghost {
            self.emit(RuleEvent::TookPart { piece: index });
            return Ok(());
        }
        let is_already_firing = self.firing_pieces & (1 << index) != 0;
        if is_already_firing {
            return Ok(());
        }

        if let Some(side) = entry_side
            && self.state.carried_knobs > 0
            && !piece.knobs.has(side)
        {
            self.state.carried_knobs -= 1;
            self.update_piece(index, |piece| piece.knobs = piece.knobs.toggled(side));
            self.emit(RuleEvent::AttachedKnob { piece: index });
        }

        let charge = std::mem::take(&mut self.state.stored_charge);
        if charge != 0 {
            self.add_charge(index, charge);
            self.emit(RuleEvent::Discharged { piece: index, charge });
        }

        if self.level.flags.fires_on_contact {
            self.fire(index)?;
        }
        Ok(())
    }
}
