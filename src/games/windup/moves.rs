//! Sequences of moves: how they are written, and how they are played under a level's move limit.

use super::level::{State, WindupLevel};
use super::rules::{IllegalMove, Outcome, RuleEvent, step};
use crate::games::grid::Dir;

/// Parses moves written as the letters `l u r d`, in either case. Whitespace is ignored.
pub fn parse(text: &str) -> Result<Vec<Dir>, String> {
    let mut moves = Vec::new();
    for (letter, column) in text.chars().zip(1..) {
        if letter.is_whitespace() {
            continue;
        }
        let Some(dir) = Dir::from_letter(letter.to_ascii_lowercase()) else {
            let letter = letter.escape_default();
            return Err(format!("character {column}: '{letter}' is not a move; use l u r d"));
        };
        moves.push(dir);
    }
    Ok(moves)
}

/// Writes moves in the notation that [`parse`] reads.
pub fn write(moves: &[Dir]) -> String {
    moves.iter().map(|dir| dir.letter()).collect()
}

/// A game after some moves. It adds the move limit to the rules, since [`step`] does not count moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Replay {
    pub state: State,
    /// How many moves have been made.
    pub move_count: u32,
    /// How the game ended, or `None` while it goes on.
    pub ending: Option<GameEnd>,
}

/// How a game ended. Every ending but `Won` is a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum GameEnd {
    Won,
    OutOfMoves,
    WindDestroyed,
}

impl Replay {
    /// Returns the game before its first move.
    pub fn new(level: &WindupLevel) -> Self {
        Self { state: level.start.clone(), move_count: 0, ending: None }
    }

    /// Plays `moves` from the start of the level. Illegal moves, and moves after the end, are skipped.
    pub fn from_moves(level: &WindupLevel, moves: &[Dir]) -> Self {
        let mut replay = Self::new(level);
        for &dir in moves {
            if let Ok(next) = replay.after_move(level, dir, |_, _| {}) {
                replay = next;
            }
        }
        replay
    }

    /// Returns the game after one more move, whose events go to `observe`. Once the game has ended, every
    /// move is blocked.
    pub fn after_move(
        &self,
        level: &WindupLevel,
        dir: Dir,
        observe: impl FnMut(RuleEvent, &State),
    ) -> Result<Self, IllegalMove> {
        if self.ending.is_some() {
            return Err(IllegalMove::Blocked);
        }

        let (state, outcome) = step(level, &self.state, dir, observe)?;
        let move_count = self.move_count + 1;
        let is_last_move = level.move_limit().is_some_and(|limit| move_count >= limit);
        let ending = match outcome {
            Outcome::Won => Some(GameEnd::Won),
            Outcome::WindDestroyed => Some(GameEnd::WindDestroyed),
            Outcome::Playing if is_last_move => Some(GameEnd::OutOfMoves),
            Outcome::Playing => None,
        };
        Ok(Self { state, move_count, ending })
    }

    pub fn is_won(&self) -> bool {
        self.ending == Some(GameEnd::Won)
    }

    pub fn is_lost(&self) -> bool {
        self.ending.is_some() && !self.is_won()
    }
}
