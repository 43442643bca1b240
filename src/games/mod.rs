//! The two games, Salo and Windup Wizards, as pure values. Nothing here knows a terminal, a file or a clock.
//!
//! Each game has a folder with its levels, rules, solver and generator. This file has the types with which the
//! rest of the program handles both alike, above all [`Level`] and [`Score`].
//!
//! | Module | Job |
//! | --- | --- |
//! | `salo`, `windup` | The games themselves. |
//! | `grid` | Positions, directions and rectangular boards. |
//! | `about` | A level's title and notes, and what it claims about its own solution. |
//! | `history`, `window` | Undo and redo, and the numbers that tell open copies of a level apart. |
//! | `search` | What both solvers share, such as budgets and verdicts. |
//! | `audit` | Checks a level's claims against the solver. |
//! | `generate`, `recipe`, `difficulty` | Generate levels of a given difficulty. |
//! | `rng` | A random number generator and a hash that are the same on every computer. |
//! | `pack`, `path_kind` | Packs of levels, and the main, side and secret paths of a campaign. |
//! | `player`, `progress`, `bookmark` | Who is playing, what they have won, and how to reopen a level. |

pub mod about;
pub mod audit;
pub mod bookmark;
pub mod difficulty;
pub mod generate;
pub mod grid;
pub mod history;
pub mod pack;
pub mod path_kind;
pub mod player;
pub mod progress;
pub mod recipe;
pub mod rng;
pub mod salo;
pub mod search;
#[cfg(test)]
mod tests;
pub mod window;
pub mod windup;

use std::fmt;

use crate::text::pluralize;
use about::{About, Claims};
use salo::plot::Plot;
use search::{BudgetMeter, GaveUp, Proof, Verdict};

/// One of the two games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Game {
    #[default]
    Salo,
    Windup,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Salo, Self::Windup];

    /// Returns the name that files and the command line use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Salo => "salo",
            Self::Windup => "windup",
        }
    }

    /// Returns the name that the player reads.
    pub fn title(self) -> &'static str {
        match self {
            Self::Salo => "Salo",
            Self::Windup => "Windup Wizards",
        }
    }

    /// Returns the singular noun for what this game's scores count.
    pub fn score_unit(self) -> &'static str {
        match self {
            Self::Salo => "act",
            Self::Windup => "move",
        }
    }

    /// Puts a score into words, such as "9 acts in 2 windows" or "7 moves".
    pub fn describe_score(self, score: Score) -> String {
        let acts = pluralize(score.acts, self.score_unit());
        if score.windows > 1 { format!("{acts} in {} windows", score.windows) } else { acts }
    }
}

/// The cost of a win. A lower score is better, and fewer windows beat fewer acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Score {
    /// The number of windows that took part, which is always 1 in Windup. It must stay the first field, because
    /// the derived ordering compares the fields in turn.
    pub windows: u8,
    /// The number of acts in Salo, or of moves in Windup.
    pub acts: u32,
}

/// Identifies a level by a hash of everything that affects play.
///
/// Saves and scores are stored under it. So a level keeps them when it is retitled, but not when its map is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u64);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A level of either game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Level {
    Salo(salo::level::SaloLevel),
    Windup(windup::level::WindupLevel),
}

impl From<salo::level::SaloLevel> for Level {
    fn from(level: salo::level::SaloLevel) -> Self {
        Self::Salo(level)
    }
}

impl From<windup::level::WindupLevel> for Level {
    fn from(level: windup::level::WindupLevel) -> Self {
        Self::Windup(level)
    }
}

impl Level {
    pub fn game(&self) -> Game {
        match self {
            Self::Salo(_) => Game::Salo,
            Self::Windup(_) => Game::Windup,
        }
    }

    /// Returns the level if it is a Salo room that has only the pocket.
    pub fn as_pocket_room(&self) -> Option<&salo::level::SaloLevel> {
        match self {
            Self::Salo(room) if room.is_pocket_room() => Some(room),
            Self::Salo(_) | Self::Windup(_) => None,
        }
    }

    pub fn about(&self) -> &About {
        match self {
            Self::Salo(level) => &level.about,
            Self::Windup(level) => &level.about,
        }
    }

    pub fn about_mut(&mut self) -> &mut About {
        match self {
            Self::Salo(level) => &mut level.about,
            Self::Windup(level) => &mut level.about,
        }
    }

    pub fn claims(&self) -> &Claims {
        match self {
            Self::Salo(level) => &level.claims,
            Self::Windup(level) => &level.claims,
        }
    }

    pub fn claims_mut(&mut self) -> &mut Claims {
        match self {
            Self::Salo(level) => &mut level.claims,
            Self::Windup(level) => &mut level.claims,
        }
    }

    /// Replaces the level's claims with what `proof` shows, or clears them if it is `None`.
    pub fn set_claims(&mut self, proof: Option<&Proof>) {
        let Some(Proof { score, solution }) = proof else {
            *self.claims_mut() = Claims::default();
            return;
        };
        let windows = match self {
            Self::Salo(_) => Some(score.windows),
            Self::Windup(_) => None,
        };
        *self.claims_mut() = Claims { windows, par: Some(score.acts), solution: Some(solution.clone()) };
    }

    /// Returns the *par*, which is the best possible score, if the level claims one.
    pub fn par(&self) -> Option<Score> {
        let claims = self.claims();
        Some(Score { windows: claims.windows.unwrap_or(1), acts: claims.par? })
    }

    /// Returns whether the level claims to need more windows than `score` has. One of the two must then be wrong.
    pub fn claims_more_windows_than(&self, score: Score) -> bool {
        self.claims().windows.is_some_and(|needed| score.windows < needed)
    }

    /// Returns whether `score` is at least as good as par, or `None` if the level claims no par.
    ///
    /// A score with fewer windows than the level claims to need is not at par.
    pub fn is_at_par(&self, score: Score) -> Option<bool> {
        self.par().map(|par| score <= par && !self.claims_more_windows_than(score))
    }

    /// Returns a text that is equal for two levels whose boards differ only by rotation or mirroring.
    pub fn canonical_form(&self) -> String {
        match self {
            Self::Salo(level) => salo::judge::canonical_form(level),
            Self::Windup(level) => windup::judge::canonical_form(level),
        }
    }

    /// Returns the kinds of act in the claimed solution of a Salo room.
    ///
    /// Returns `None` if there is no such solution, and for a Windup level, whose moves are all of one kind.
    pub fn plot(&self) -> Option<Plot> {
        match self {
            Self::Salo(level) => salo::plot::from_claimed_solution(level),
            Self::Windup(_) => None,
        }
    }

    /// Searches for a best solution. The search ignores the level's claims and its move limit.
    pub fn solve(&self, meter: &mut BudgetMeter) -> Verdict<Proof> {
        match self {
            Self::Salo(level) => salo::solve::solve(level, meter).map(Proof::from),
            Self::Windup(level) => {
                let verdict = Verdict::from(windup::solve::solve(level, &level.start, u32::MAX, meter));
                verdict.map(|found| Proof {
                    score: Score { windows: 1, acts: found.moves.len() as u32 },
                    solution: windup::moves::write(&found.moves),
                })
            }
        }
    }

    /// Replays written moves and returns their score, or `None` if they do not win. Fails if they do not parse.
    ///
    /// Moves that load the pocket have no score.
    pub fn replay_score(&self, moves: &str) -> Result<Option<Score>, String> {
        match self {
            Self::Salo(level) => {
                let replay = salo::moves::Replay::from_turns(level, &salo::moves::parse(moves, level)?);
                Ok((replay.won && !replay.has_loaded_pocket).then(|| replay.score(level)))
            }
            Self::Windup(level) => {
                let replay = windup::moves::Replay::from_moves(level, &windup::moves::parse(moves)?);
                Ok(replay.is_won().then_some(Score { windows: 1, acts: replay.move_count }))
            }
        }
    }

    /// Describes each part that could be removed without changing the puzzle. `best` is the level's best score.
    pub fn describe_idle_parts(&self, best: Score, meter: &mut BudgetMeter) -> Result<Vec<String>, GaveUp> {
        match self {
            Self::Salo(level) => {
                let parts = salo::judge::idle_parts(level, best, meter)?;
                Ok(parts.into_iter().map(|part| part.describe(level)).collect())
            }
            Self::Windup(level) => windup::judge::describe_idle_parts(level, best.acts, meter),
        }
    }
}
