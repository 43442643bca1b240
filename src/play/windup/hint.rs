//! Hints for a Windup level, from the position on the board.

use std::sync::Arc;

use super::WindupPlay;
use crate::games::grid::{Dir, Pos};
use crate::games::search::{Budget, GaveUp, Meter};
use crate::games::windup::level::{Level, Piece, State};
use crate::games::windup::moves::Replay;
use crate::games::windup::rules::Event;
use crate::games::windup::solve::solve;
use crate::play::hint;

#[derive(Debug)]
pub enum Hint {
    Plan {
        moves: usize,
        /// The first piece whose firing does something: its index, and how it is then.
        piece: Option<(usize, Piece)>,
        /// Where the wind is now.
        wind: Pos,
        first: Dir,
    },
    /// It can no longer be won in time, but could be this many moves ago.
    Undo(usize),
    Restart,
    Unsolvable,
    GaveUp,
}

#[derive(Clone, PartialEq)]
pub struct Question {
    level: Arc<Level>,
    now: Replay,
    /// The positions that undo would go back through, nearest first.
    earlier: Vec<Replay>,
}

/// How far back a hint looks for a position that can still be won.
const MAX_UNDOS: usize = 30;

impl WindupPlay {
    pub fn question(&self) -> Question {
        let earlier =
            self.window.earlier_positions().take(MAX_UNDOS.min(self.now().move_count as usize)).cloned();
        Question { level: Arc::clone(&self.level), now: self.now().clone(), earlier: earlier.collect() }
    }
}

impl hint::Question for Question {
    type Answer = Hint;

    fn answer(&self, budget: &Budget) -> Hint {
        self.search(&mut Meter::new(budget)).unwrap_or(Hint::GaveUp)
    }
}

impl Question {
    fn search(&self, meter: &mut Meter) -> Result<Hint, GaveUp> {
        let mut best_from = |from: &Replay| {
            let left =
                self.level.move_limit().map_or(u32::MAX, |limit| limit.saturating_sub(from.move_count));
            solve(&self.level, &from.state, if from.is_lost() { 0 } else { left }, meter)
        };
        if let Some(solution) = best_from(&self.now)? {
            let (moves, first) = (&solution.moves, *solution.moves.first().ok_or(GaveUp)?);
            return Ok(Hint::Plan {
                moves: moves.len(),
                piece: self.first_at_work(moves),
                wind: self.now.state.wind,
                first,
            });
        }
        for (undos, earlier) in (1..).zip(&self.earlier) {
            if best_from(earlier)?.is_some() {
                return Ok(Hint::Undo(undos));
            }
        }
        Ok(if best_from(&Replay::from_moves(&self.level, &[]))?.is_some() {
            Hint::Restart
        } else {
            Hint::Unsolvable
        })
    }

    fn first_at_work(&self, moves: &[Dir]) -> Option<(usize, Piece)> {
        let mut replay = self.now.clone();
        let (mut firing, mut fired) = (None, None);
        for dir in moves {
            let observe = |event, state: &State| match event {
                Event::Fired { piece } => firing = state.pieces[piece].map(|then| (piece, then)),
                Event::Stuck { .. } => firing = None,
                Event::Shifted { .. }
                | Event::Turned { .. }
                | Event::Converted { .. }
                | Event::Exploded { .. }
                | Event::Charged { .. } => fired = fired.or(firing),
                _ => {}
            };
            replay = replay.after_move(&self.level, *dir, observe).ok()?;
        }
        fired
    }
}
