//! The written notation for Salo moves, and a way to replay them in memory.
//!
//! Level files and the command line write a solution like this: `rr U s @2 o R`. White space is ignored.
//!
//! | Written | Meaning |
//! | --- | --- |
//! | `l` `u` `r` `d` | Step left, up, right or down. |
//! | `L` `U` `R` `D` | Use what is in that direction. |
//! | `q` | Change color. |
//! | `s` `s2` `s3` | Save into a slot. |
//! | `o` `o2` `o3` | Load a slot. |
//! | `s0` `o0` | Save into the pocket, or load it. In a pocket room, `s` and `o` do so too. |
//! | `x` | Restart. |
//! | `@1` to `@4` | Make the following moves in that window. |
//!
//! [`tour`](super::tour) adds the notation for going to another room.

use std::fmt;

use super::level::{MAX_WINDOWS, SaloLevel};
use super::pocket::{slot_number, slot_with_number};
use super::rules::{Move, MoveOutcome, POCKET, Slots, WindowState, step};
use crate::games::Score;
use crate::games::grid::Dir;
use crate::text::pluralize;

/// One item of the notation: a move, or a switch to another window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Turn {
    Move(Move),
    /// The following moves are made in this window, counted from 0.
    Window(usize),
}

/// Parses written moves, and checks that `level` has the slots and windows that they name.
///
/// The error is a message for the player, which says where in `text` the problem is.
pub fn parse(text: &str, level: &SaloLevel) -> Result<Vec<Turn>, String> {
    parse_from_column(text, 1, level)
}

/// Like [`parse`], for a piece of a longer text. `first_column` is where in that text it starts, counted from 1.
pub(super) fn parse_from_column(
    text: &str,
    first_column: usize,
    level: &SaloLevel,
) -> Result<Vec<Turn>, String> {
    let mut chars = text.chars().zip(first_column..).filter(|(c, _)| !c.is_whitespace()).peekable();
    let mut turns = Vec::new();
    while let Some((letter, column)) = chars.next() {
        let mut next_digit = || {
            let (digit, _) = chars.next_if(|(c, _)| c.is_ascii_digit())?;
            Some(digit as usize - '0' as usize)
        };
        let turn = match letter {
            'q' => Ok(Turn::Move(Move::ToggleColor)),
            'x' => Ok(Turn::Move(Move::Restart)),
            's' => slot_index(next_digit(), level).map(|slot| Turn::Move(Move::Save(slot))),
            'o' => slot_index(next_digit(), level).map(|slot| Turn::Move(Move::Load(slot))),
            '@' => window_index(next_digit(), level).map(Turn::Window),
            _ => parse_step_or_use(letter).map(Turn::Move),
        };
        turns.push(turn.map_err(|message| format!("character {column}: {message}"))?);
    }
    Ok(turns)
}

fn parse_step_or_use(letter: char) -> Result<Move, String> {
    let Some(dir) = Dir::from_letter(letter.to_ascii_lowercase()) else {
        let letter = letter.escape_default();
        return Err(format!("'{letter}' is not a move; use l u r d, L U R D, q, s, o, x or @1 to @4"));
    };
    Ok(if letter.is_ascii_lowercase() { Move::Step(dir) } else { Move::Use(dir) })
}

/// Converts the number after `s` or `o` into a slot's index. No number means the first slot that the room has.
fn slot_index(number: Option<usize>, level: &SaloLevel) -> Result<usize, String> {
    let number = number.unwrap_or(level.slots.min(1));
    slot_with_number(number, level)
        .ok_or_else(|| format!("there is no slot {number}; this room has {}", pluralize(level.slots, "slot")))
}

/// Converts the number after `@` into a window's index.
fn window_index(number: Option<usize>, level: &SaloLevel) -> Result<usize, String> {
    let windows = level.max_windows();
    match number {
        Some(number) if (1..=windows).contains(&number) => Ok(number - 1),
        _ if level.has_several_sides() => {
            Err(format!("no such window; this room has {windows} sides, so use @1 to @{windows}"))
        }
        _ => Err(format!("no such window; use @1 to @{MAX_WINDOWS}")),
    }
}

/// Writes `turns` in the notation. Consecutive steps form one word, and everything else is set off by spaces.
pub fn write(turns: &[Turn]) -> String {
    let mut text = String::new();
    let mut follows_step = false;
    for turn in turns {
        let is_step = matches!(turn, Turn::Move(Move::Step(_)));
        let continues_walk = is_step && follows_step;
        if !text.is_empty() && !continues_walk {
            text.push(' ');
        }
        text += &turn.to_string();
        follows_step = is_step;
    }
    text
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move(Move::Step(dir)) => write!(f, "{}", dir.letter()),
            Self::Move(Move::Use(dir)) => write!(f, "{}", dir.letter().to_ascii_uppercase()),
            Self::Move(Move::ToggleColor) => write!(f, "q"),
            Self::Move(Move::Save(0)) => write!(f, "s"),
            Self::Move(Move::Save(slot)) => write!(f, "s{}", slot_number(slot)),
            Self::Move(Move::Load(0)) => write!(f, "o"),
            Self::Move(Move::Load(slot)) => write!(f, "o{}", slot_number(slot)),
            Self::Move(Move::Restart) => write!(f, "x"),
            Self::Window(window) => write!(f, "@{}", window + 1),
        }
    }
}

/// A room partway through play, from which a search or a replay can start. The default is the start of the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct RoomState {
    /// The open windows, in order. Any further window is in its starting state.
    pub windows: Vec<WindowState>,
    pub slots: Slots,
}

/// A room being played in memory with all its windows, to check or inspect a list of turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub windows: [WindowState; MAX_WINDOWS],
    /// The index of the window in which the next move is made.
    pub current: usize,
    pub slots: Slots,
    pub won: bool,
    pub has_loaded_pocket: bool,
    /// The number of acts that each window has made.
    acts: [u32; MAX_WINDOWS],
}

impl Replay {
    /// Plays `turns` from the start of the room.
    pub fn from_turns(level: &SaloLevel, turns: &[Turn]) -> Self {
        let mut replay = Self {
            windows: std::array::from_fn(|index| {
                WindowState::new(level, level.side_for_window(index).unwrap_or(0))
            }),
            current: 0,
            slots: Slots::default(),
            won: false,
            has_loaded_pocket: false,
            acts: [0; MAX_WINDOWS],
        };
        for turn in turns {
            replay.play(level, *turn);
        }
        replay
    }

    /// Starts a replay from `room_state`, in the first window and with no acts counted.
    pub fn from_room_state(level: &SaloLevel, room_state: &RoomState) -> Self {
        let mut replay = Self::from_turns(level, &[]);
        replay.slots = room_state.slots;
        for (window, open) in replay.windows.iter_mut().zip(&room_state.windows) {
            *window = *open;
        }
        replay
    }

    /// Plays one turn, and returns its outcome if it is a move that the rules allow.
    ///
    /// A move that is not allowed is skipped, and so is every turn after the win.
    pub fn play(&mut self, level: &SaloLevel, turn: Turn) -> Option<MoveOutcome> {
        if self.won {
            return None;
        }
        match turn {
            Turn::Window(window) => {
                self.current = window;
                None
            }
            Turn::Move(mv) => {
                let outcome = step(level, &mut self.windows[self.current], &mut self.slots, mv)?;
                if outcome.is_act() {
                    self.acts[self.current] += 1;
                }
                self.won = outcome == MoveOutcome::Won;
                self.has_loaded_pocket |= mv == Move::Load(POCKET);
                Some(outcome)
            }
        }
    }

    /// Returns the window in which the next move is made.
    pub fn window(&self) -> &WindowState {
        &self.windows[self.current]
    }

    /// Returns the score of the turns played so far.
    pub fn score(&self, level: &SaloLevel) -> Score {
        let windows_that_acted = self.acts.iter().filter(|acts| **acts > 0).count();
        Score { windows: level.scored_windows(windows_that_acted), acts: self.acts.iter().sum() }
    }
}
