//! The rules of Windup Wizards. Play, previews, hints and the solver all make their moves with [`step`].
//!
//! A move can set off a chain, so the two halves of the rules call each other:
//!
//! - `wind.rs` slides the wind, winds the knobs that it passes, and fires the piece that it meets.
//! - `firing.rs` carries out a firing. That may move pieces and the wind, so that the wind meets another piece.
//!
//! Both report what happens as the events of `event.rs`.

mod event;
mod firing;
mod wind;

pub use event::{Arrival, RuleEvent, Stop};

use super::level::{Cell, Piece, PieceKind, State, WindupLevel};
use crate::games::grid::{Dir, Pos};

/// How many steps of the wind and pulses of pieces one move may take in all. This rules out an endless move.
pub const MAX_STEPS_AND_PULSES: u32 = 256;

/// Plays one move from `state`, and returns the new state and the outcome.
///
/// `observe` is called with each event in order, and with the state just after that event. If the move turns
/// out to be illegal, the events that were already reported did not happen.
pub fn step(
    level: &WindupLevel,
    state: &State,
    dir: Dir,
    observe: impl FnMut(RuleEvent, &State),
) -> Result<(State, Outcome), IllegalMove> {
    if !wind_can_enter(level, state, state.wind.toward(dir)) {
        return Err(IllegalMove::Blocked);
    }

    let mut simulation =
        Simulation { level, state: state.clone(), observe, steps_and_pulses: 0, firing_pieces: 0 };
    let outcome = match simulation.run(dir) {
        Err(Halt::Endless) => return Err(IllegalMove::Endless),
        Err(Halt::WindDestroyed) => Outcome::WindDestroyed,
        Ok(()) if simulation.state.has_bunny() => Outcome::Playing,
        Ok(()) => Outcome::Won,
    };
    Ok((simulation.state, outcome))
}

/// Where the game stands after a move, leaving the move limit aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    WindDestroyed,
}

/// Why a move is illegal. An illegal move changes nothing, and does not count toward the move limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The wind cannot take even one step that way.
    Blocked,
    /// The move would go past [`MAX_STEPS_AND_PULSES`].
    Endless,
}

/// A move in progress.
struct Simulation<'a, F> {
    level: &'a WindupLevel,
    state: State,
    observe: F,
    steps_and_pulses: u32,
    /// Bit `i` is set while piece `i` is firing, so that a chain cannot fire it again before it has finished.
    firing_pieces: u64,
}

/// Why a move was cut short.
enum Halt {
    Endless,
    WindDestroyed,
}

impl<F: FnMut(RuleEvent, &State)> Simulation<'_, F> {
    /// Plays the whole move: the wind slides, and then the auto pieces fire.
    fn run(&mut self, dir: Dir) -> Result<(), Halt> {
        let stop = self.slide(dir)?;
        self.emit(RuleEvent::Stopped(stop));

        for index in 0..self.state.pieces.len() {
            if self.state.pieces[index].is_some_and(|piece| piece.auto) {
                self.fire(index)?;
            }
        }
        Ok(())
    }

    fn emit(&mut self, event: RuleEvent) {
        (self.observe)(event, &self.state);
    }

    /// Counts one step or pulse, and halts the move if that is one too many.
    fn count_step_or_pulse(&mut self) -> Result<(), Halt> {
        self.steps_and_pulses += 1;
        if self.steps_and_pulses > MAX_STEPS_AND_PULSES { Err(Halt::Endless) } else { Ok(()) }
    }

    /// Applies `update` to a piece, unless the piece has been removed.
    fn update_piece(&mut self, index: usize, update: impl FnOnce(&mut Piece)) {
        if let Some(piece) = &mut self.state.pieces[index] {
            update(piece);
        }
    }

    fn add_charge(&mut self, index: usize, amount: i32) {
        self.update_piece(index, |piece| piece.charge = piece.charge.saturating_add(amount));
    }
}

#[inline(always)]
fn wind_can_enter(level: &WindupLevel, state: &State, at: Pos) -> bool {
    level.cells.get(at) != Cell::Void
        && state.piece_at(at).is_none_or(|(_, piece)| !is_solid_ghost(level, &piece))
}

/// Returns whether `piece` is a ghost that the wind cannot enter.
#[inline(always)]
fn is_solid_ghost(level: &WindupLevel, piece: &Piece) -> bool {
    acts_as_ghost(level, piece) && piece.charge < 0
}

/// Returns whether `piece` is a ghost that the wind slides through.
#[inline(always)]
fn is_open_ghost(level: &WindupLevel, piece: &Piece) -> bool {
    acts_as_ghost(level, piece) && piece.charge > 0
}

#[inline(always)]
fn acts_as_ghost(level: &WindupLevel, piece: &Piece) -> bool {
    piece.kind == PieceKind::Ghost && level.disabled_kind != Some(PieceKind::Ghost)
}
