//! Searches for a hint in a Windup level: the way to win from here, or else how far to go back.

use std::sync::Arc;

use super::WindupPlay;
use crate::games::grid::{Dir, Pos};
use crate::games::search::{Budget, BudgetMeter, GaveUp};
use crate::games::windup::level::{Piece, State, WindupLevel};
use crate::games::windup::moves::Replay;
use crate::games::windup::rules::RuleEvent;
use crate::games::windup::solve::solve;
use crate::job::Task;

/// How many moves back a hint looks for a position that can still be won.
const MAX_UNDOS: usize = 30;

/// What the search found.
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Hint {
    /// The level can be won from here.
    Plan {
        /// The length of a shortest solution.
        moves: usize,
        /// The first piece that fires to some effect in that solution: its index, and its state as it fires.
        piece: Option<(usize, Piece)>,
        /// Where the wind is before the solution's first move.
        wind: Pos,
        /// The solution's first move.
        first: Dir,
    },
    /// The level cannot be won from here, but can be after this many undos.
    Undo(usize),
    /// The level cannot be won from here or from any recent position, but can be from the start.
    Restart,
    /// The level cannot be won even from the start.
    Unsolvable,
    /// The search ran out of budget.
    GaveUp,
}

/// The position to find a hint for.
#[derive(Clone, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Query {
    level: Arc<WindupLevel>,
    current: Replay,
    /// The positions that undo would go back through, nearest first.
    earlier: Vec<Replay>,
}

impl WindupPlay {
    pub(super) fn hint_query(&self) -> Query {
        let current = self.current().clone();
        // The move count is 0 after a restart, so the hint never looks back past one.
        let max_undos = MAX_UNDOS.min(current.move_count as usize);
        let earlier = self.window.earlier_replays().take(max_undos).cloned().collect();
        Query { level: Arc::clone(&self.level), current, earlier }
    }
}

impl Task for Query {
    type Answer = Hint;

    fn run(self, budget: &Budget, send: &dyn Fn(Hint)) {
        send(self.search(&mut BudgetMeter::new(budget)).unwrap_or(Hint::GaveUp));
    }
}

impl Query {
    fn search(&self, meter: &mut BudgetMeter) -> Result<Hint, GaveUp> {
        if let Some(moves) = self.solve_from(&self.current, meter)? {
            let first = *moves.first().ok_or(GaveUp)?;
            return Ok(Hint::Plan {
                moves: moves.len(),
                piece: self.first_effective_piece(&moves),
                wind: self.current.state.wind,
                first,
            });
        }

        for (undos, position) in (1..).zip(&self.earlier) {
            if self.solve_from(position, meter)?.is_some() {
                return Ok(Hint::Undo(undos));
            }
        }

        let start = Replay::from_moves(&self.level, &[]);
        match self.solve_from(&start, meter)? {
            Some(_) => Ok(Hint::Restart),
            None => Ok(Hint::Unsolvable),
        }
    }

    /// Returns a shortest win from `position` within the level's move limit, or `None` if there is none.
    fn solve_from(&self, position: &Replay, meter: &mut BudgetMeter) -> Result<Option<Vec<Dir>>, GaveUp> {
        let moves_left = if position.is_lost() {
            0
        } else {
            self.level.move_limit().map_or(u32::MAX, |limit| limit.saturating_sub(position.move_count))
        };
        let solution = solve(&self.level, &position.state, moves_left, meter)?;
        Ok(solution.map(|solution| solution.moves))
    }

    /// Plays `moves`, and returns the first piece whose firing changes the board: its index, and its state as it fires.
    fn first_effective_piece(&self, moves: &[Dir]) -> Option<(usize, Piece)> {
        let mut replay = self.current.clone();
        let mut firing = None;
        let mut first_effective = None;
        for dir in moves {
            let observe = |event, state: &State| match event {
                RuleEvent::Fired { piece: index } => firing = state.pieces[index].map(|piece| (index, piece)),
                RuleEvent::Stuck { .. } => firing = None,
                RuleEvent::Shifted { .. }
                | RuleEvent::Turned { .. }
                | RuleEvent::Converted { .. }
                | RuleEvent::Exploded { .. }
                | RuleEvent::Charged { .. } => first_effective = first_effective.or(firing),
                _ => {}
            };
            replay = replay.after_move(&self.level, *dir, observe).ok()?;
        }
        first_effective
    }
}
