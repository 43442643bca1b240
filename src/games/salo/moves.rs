//! The written notation, and replaying it in memory.

use super::level::{Level, MAX_WINDOWS};
use super::rules::{Effect, Move, Slots, Window, step};
use crate::games::Score;
use crate::games::grid::Dir;
use crate::text::count;

/// One item of the notation. Windows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Move(Move),
    Window(usize),
}

pub fn parse(text: &str, level: &Level) -> Result<Vec<Turn>, String> {
    let (slots, windows) = (level.slots, level.max_windows());
    let mut chars = text.chars().zip(1..).filter(|(c, _)| !c.is_whitespace()).peekable();
    let mut turns = Vec::new();
    while let Some((letter, place)) = chars.next() {
        let mut number =
            || chars.next_if(|(c, _)| c.is_ascii_digit()).map(|(c, _)| c as usize - '0' as usize);
        let fault = |cause: String| Err(format!("character {place}: {cause}"));
        turns.push(match (letter, Dir::from_letter(letter.to_ascii_lowercase())) {
            ('a'..='z', Some(dir)) => Turn::Move(Move::Step(dir)),
            (_, Some(dir)) => Turn::Move(Move::Use(dir)),
            ('q', _) => Turn::Move(Move::Color),
            ('x', _) => Turn::Move(Move::Restart),
            ('s' | 'o', _) => match number().unwrap_or(1) {
                slot if !(1..=slots).contains(&slot) => {
                    return fault(format!("there is no slot {slot}; this room has {}", count(slots, "slot")));
                }
                slot if letter == 's' => Turn::Move(Move::Save(slot - 1)),
                slot => Turn::Move(Move::Load(slot - 1)),
            },
            ('@', _) => match number() {
                Some(window) if (1..=windows).contains(&window) => Turn::Window(window - 1),
                _ if level.has_sides() => {
                    return fault(format!(
                        "no such window; this room has {windows} sides, so use @1 to @{windows}"
                    ));
                }
                _ => return fault(format!("no such window; use @1 to @{MAX_WINDOWS}")),
            },
            _ => {
                let letter = letter.escape_default();
                return fault(format!(
                    "'{letter}' is not a move; use l u r d, L U R D, q, s, o, x or @1 to @4"
                ));
            }
        });
    }
    Ok(turns)
}

pub fn write(turns: &[Turn]) -> String {
    let mut text = String::new();
    let mut walking = false;
    for turn in turns {
        let is_step = matches!(turn, Turn::Move(Move::Step(_)));
        if !(text.is_empty() || walking && is_step) {
            text.push(' ');
        }
        walking = is_step;
        let number = |slot: usize| if slot == 0 { String::new() } else { (slot + 1).to_string() };
        text += &match *turn {
            Turn::Move(Move::Step(dir)) => dir.letter().to_string(),
            Turn::Move(Move::Use(dir)) => dir.letter().to_ascii_uppercase().to_string(),
            Turn::Move(Move::Color) => "q".to_owned(),
            Turn::Move(Move::Save(slot)) => format!("s{}", number(slot)),
            Turn::Move(Move::Load(slot)) => format!("o{}", number(slot)),
            Turn::Move(Move::Restart) => "x".to_owned(),
            Turn::Window(window) => format!("@{}", window + 1),
        };
    }
    text
}

/// The open windows and the slots. Windows that are not listed are fresh.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub windows: Vec<Window>,
    pub slots: Slots,
}

/// A room being played in memory, with all its windows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub windows: [Window; MAX_WINDOWS],
    pub current: usize,
    pub slots: Slots,
    pub won: bool,
    acts: [u32; MAX_WINDOWS],
}

impl Replay {
    pub fn of(level: &Level, turns: &[Turn]) -> Self {
        let windows = std::array::from_fn(|window| Window::new(level, level.side_of(window).unwrap_or(0)));
        let mut replay =
            Self { windows, current: 0, slots: Slots::default(), won: false, acts: [0; MAX_WINDOWS] };
        for turn in turns {
            replay.play(level, *turn);
        }
        replay
    }

    pub fn at(level: &Level, position: &Position) -> Self {
        let mut replay = Self { slots: position.slots, ..Self::of(level, &[]) };
        replay.windows.iter_mut().zip(&position.windows).for_each(|(window, open)| *window = *open);
        replay
    }

    /// The effect, if the turn is a move that happens.
    pub fn play(&mut self, level: &Level, turn: Turn) -> Option<Effect> {
        match turn {
            _ if self.won => None,
            Turn::Window(window) => {
                self.current = window;
                None
            }
            Turn::Move(mv) => {
                let effect = step(level, &mut self.windows[self.current], &mut self.slots, mv)?;
                self.acts[self.current] += u32::from(effect.is_act());
                self.won = effect == Effect::Won;
                Some(effect)
            }
        }
    }

    pub fn window(&self) -> &Window {
        &self.windows[self.current]
    }

    pub fn score(&self, level: &Level) -> Score {
        let acting = self.acts.iter().filter(|acts| **acts > 0).count();
        Score { windows: level.windows_of_win(acting), acts: self.acts.iter().sum() }
    }
}
