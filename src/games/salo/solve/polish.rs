//! Takes needless free moves out of a solution.
//!
//! The search counts only acts, so it may save in any of many equally good cells, and walk there and back.
//! A player who is shown such a detour looks for a reason, and there is none.

use super::{Position, Solution};
use crate::games::salo::level::Level;
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::rules::Move;

/// Polishing takes cubic time, so a longer solution is left as it is.
const MAX_TURNS: usize = 150;

impl Solution {
    /// Drops free moves, one or two at a time, for as long as the rest still wins. The acts stay.
    pub fn polished(mut self, level: &Level, position: &Position) -> Self {
        if self.turns.len() > MAX_TURNS {
            return self;
        }
        let is_free = |turn: &Turn| matches!(turn, Turn::Move(Move::Step(_) | Move::Color | Move::Restart));
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for first in (0..self.turns.len()).rev() {
                let turns = &self.turns;
                if !turns.get(first).is_some_and(is_free) {
                    continue;
                }
                let mut before = Replay::at(level, position);
                turns[..first].iter().for_each(|turn| _ = before.play(level, *turn));
                let wins_without = |second: &usize| {
                    let mut replay = before.clone();
                    (first + 1..turns.len())
                        .filter(|index| index != second)
                        .for_each(|index| _ = replay.play(level, turns[index]));
                    replay.won
                };
                if let Some(second) =
                    (first..turns.len()).filter(|index| is_free(&turns[*index])).find(wins_without)
                {
                    self.turns.remove(second);
                    if second != first {
                        self.turns.remove(first);
                    }
                    changed = true;
                }
            }
        }
        self
    }
}
