//! The written notation, and a level played under its move limit.

use super::level::{Level, State};
use super::rules::{Event, Illegal, Outcome, step};
use crate::games::grid::Dir;

pub fn parse(text: &str) -> Result<Vec<Dir>, String> {
    let letters = text.chars().zip(1..).filter(|(c, _)| !c.is_whitespace());
    letters
        .map(|(letter, place)| {
            Dir::from_letter(letter.to_ascii_lowercase()).ok_or_else(|| {
                format!("character {place}: '{}' is not a move; use l u r d", letter.escape_default())
            })
        })
        .collect()
}

pub fn write(moves: &[Dir]) -> String {
    moves.iter().map(|dir| dir.letter()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    OutOfMoves,
    WindDestroyed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub state: State,
    pub moves: u32,
    pub ending: Option<Ending>,
}

impl Replay {
    /// Illegal moves, and moves after the end, are skipped.
    pub fn of(level: &Level, moves: &[Dir]) -> Self {
        let start = Self { state: level.start.clone(), moves: 0, ending: None };
        moves.iter().fold(start, |replay, dir| replay.after(level, *dir, |_, _| {}).unwrap_or(replay))
    }

    pub fn after(
        &self,
        level: &Level,
        dir: Dir,
        observe: impl FnMut(Event, &State),
    ) -> Result<Self, Illegal> {
        if self.ending.is_some() {
            return Err(Illegal::Blocked);
        }
        let (state, outcome) = step(level, &self.state, dir, observe)?;
        let moves = self.moves + 1;
        let ending = match outcome {
            Outcome::Won => Some(Ending::Won),
            Outcome::WindDestroyed => Some(Ending::WindDestroyed),
            Outcome::Playing => {
                level.move_limit().filter(|limit| moves >= *limit).map(|_| Ending::OutOfMoves)
            }
        };
        Ok(Self { state, moves, ending })
    }

    pub fn won(&self) -> bool {
        self.ending == Some(Ending::Won)
    }

    pub fn lost(&self) -> bool {
        self.ending.is_some() && !self.won()
    }
}
