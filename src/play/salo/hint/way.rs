//! Finds the way to win that a hint follows.
//!
//! That is a shortest way, unless proving one would keep the player waiting. Then it is the best that has been found.
//! Two such ways, from one position and the next, need not agree, and hints could lead in a circle. So the next hint
//! keeps to the way that the player is on, unless it finds a better one.

use std::ops::ControlFlow;

use crate::games::Score;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::{Replay, RoomState, Turn};
use crate::games::salo::solve::{Solution, solve_from};
use crate::games::search::{Budget, BudgetMeter, Verdict};

/// A search that has a win settles for it at its first report after this many states. That takes about a second.
const PATIENCE_STATES: u64 = 250_000;

/// A way to win from one position.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Way {
    pub(super) start: RoomState,
    pub(super) solution: Solution,
    /// Whether it is proved that no way is shorter.
    pub is_shortest: bool,
}

impl Way {
    /// Searches from `position`, with at least `min_windows`. `earlier` is the way that the last hint followed.
    pub(super) fn find(
        level: &SaloLevel,
        position: &RoomState,
        min_windows: usize,
        earlier: Option<&Self>,
        budget: &Budget,
    ) -> Verdict<Self> {
        let mut best = earlier.and_then(|way| way.rest_from(level, position));
        let verdict =
            solve_from(level, position, min_windows, &[], &mut BudgetMeter::new(budget), &mut |bounds| {
                best = best.iter().chain(&bounds.best_win).min_by_key(|win| win.score).cloned();
                let has_waited = budget.monitor.states() >= PATIENCE_STATES;
                if has_waited && best.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });

        let way = |solution, is_shortest| Self { start: position.clone(), solution, is_shortest };
        match (verdict, best) {
            (Verdict::GaveUp, Some(best)) => Verdict::Solved(way(best, false)),
            (verdict, _) => verdict.map(|shortest| way(shortest, true)),
        }
    }

    /// Returns what is left of this way at `position`, or `None` if it does not pass through there.
    fn rest_from(&self, level: &SaloLevel, position: &RoomState) -> Option<Solution> {
        let Solution { score, turns } = &self.solution;
        let mut replay = Replay::from_room_state(level, &self.start);
        for (index, turn) in turns.iter().enumerate() {
            if replay.windows.starts_with(&position.windows) && replay.slots == position.slots {
                return Some(Solution {
                    score: Score { acts: score.acts - replay.score(level).acts, ..*score },
                    turns: [&[Turn::Window(replay.current)], &turns[index..]].concat(),
                });
            }
            replay.play(level, *turn);
        }
        None
    }
}
