//! Hints for a Windup level, from the position on the board.

use std::sync::Arc;

use super::Table;
use crate::games::grid::Dir;
use crate::games::search::{Budget, GaveUp, Meter};
use crate::games::windup::level::{Level, State};
use crate::games::windup::moves::Replay;
use crate::games::windup::rules::Event;
use crate::games::windup::solve::solve;
use crate::play::hint::{Hint, Route};
use crate::play::log::Voice;
use crate::settings::action::Action;
use crate::text::count;

#[derive(Clone, PartialEq)]
pub struct Question {
    level: Arc<Level>,
    now: Replay,
    /// The positions that undo would go back through, nearest first.
    earlier: Vec<Replay>,
}

/// How far back a hint looks for a position that can still be won.
const MAX_UNDOS: usize = 30;

impl Table {
    pub fn question(&self) -> Question {
        let earlier = self
            .history
            .back()
            .take(MAX_UNDOS.min(self.now.moves as usize))
            .map(|(before, _)| before.clone());
        Question { level: Arc::clone(&self.level), now: self.now.clone(), earlier: earlier.collect() }
    }
}

impl Question {
    pub fn answer(&self, budget: &Budget, voice: &Voice) -> Hint {
        self.search(&mut Meter::new(budget), voice).unwrap_or_else(|GaveUp| Hint::gave_up())
    }

    fn search(&self, meter: &mut Meter, voice: &Voice) -> Result<Hint, GaveUp> {
        let mut best_from = |from: &Replay| {
            let left = self.level.move_limit().map_or(u32::MAX, |limit| limit.saturating_sub(from.moves));
            solve(&self.level, &from.state, if from.lost() { 0 } else { left }, meter)
        };
        if let Some(solution) = best_from(&self.now)? {
            return Ok(self.hint(&solution.moves, voice));
        }
        for (undos, earlier) in (1..).zip(&self.earlier) {
            if best_from(earlier)?.is_some() {
                let undo = voice.press(Action::Undo);
                return Ok(Hint::only(format!(
                    "Hint: this cannot be won in time. Undo {} ({undo}), and ask again.",
                    count(undos, "move")
                )));
            }
        }
        Ok(match best_from(&Replay::of(&self.level, &[]))? {
            Some(_) => Hint::only(format!(
                "Hint: this cannot be won in time. To restart, {}.",
                voice.press(Action::Restart)
            )),
            None => Hint::only("No hint: this level cannot be won within its move limit."),
        })
    }

    fn hint(&self, moves: &[Dir], voice: &Voice) -> Hint {
        let Some(&first) = moves.first() else { return Hint::gave_up() };
        let grades = vec![
            format!(
                "Hint 1 of 3: it can be won from here in {}. For more, {}.",
                count(moves.len(), "move"),
                voice.press(Action::Hint)
            ),
            format!("Hint 2 of 3: {}.", self.aim(moves).unwrap_or_else(|| "keep moving".to_owned())),
            format!("Hint 3 of 3: blow {}.", super::words::toward(first)),
        ];
        Hint { grades, route: Some(Route::Windup(first)) }
    }

    /// The first firing of the solution that does something.
    fn aim(&self, moves: &[Dir]) -> Option<String> {
        let mut replay = self.now.clone();
        let (mut firing, mut fired) = (None, None);
        for dir in moves {
            let observe = |event, state: &State| match event {
                Event::Fired { piece } => firing = state.pieces[piece],
                Event::Stuck { .. } => firing = None,
                Event::Shifted { .. }
                | Event::Turned { .. }
                | Event::Converted { .. }
                | Event::Exploded { .. }
                | Event::Charged { .. } => fired = fired.or(firing),
                _ => {}
            };
            replay = replay.after(&self.level, *dir, observe).ok()?;
        }
        fired.map(|piece| {
            let (place, charge) =
                (piece.at.seen_from(self.now.state.wind), super::words::signed(piece.charge));
            format!(
                "the next piece to put to work is the {} ({place}), with a charge of {charge}",
                piece.name()
            )
        })
    }
}
