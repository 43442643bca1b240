//! The two games as pure values. Nothing here knows a terminal, a file or a clock.

pub mod about;
pub mod audit;
pub mod bookmark;
pub mod breeding;
pub mod generate;
pub mod grades;
pub mod grid;
pub mod history;
pub mod pack;
pub mod path;
pub mod player;
pub mod progress;
pub mod rng;
pub mod salo;
pub mod search;
#[cfg(test)]
mod tests;
pub mod window;
pub mod windup;

use std::fmt;

use crate::text::count;
use about::{About, Claims};
use salo::plot::Plot;
use search::{GaveUp, Meter, Proof, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Game {
    #[default]
    Salo,
    Windup,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Salo, Self::Windup];

    pub fn id(self) -> &'static str {
        ["salo", "windup"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Salo", "Windup Wizards"][self as usize]
    }

    /// What a score counts.
    pub fn unit(self) -> &'static str {
        ["act", "move"][self as usize]
    }

    /// A score in words: "9 acts in 2 windows", "7 moves".
    pub fn describe(self, score: Score) -> String {
        let acts = count(score.acts, self.unit());
        if score.windows > 1 { format!("{acts} in {} windows", score.windows) } else { acts }
    }
}

/// Lower is better, and windows count first. A Windup level has one window, and its acts are moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub windows: u8,
    pub acts: u32,
}

/// A hash of what affects play, so that an edited level never meets an old slot or score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u64);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Level {
    Salo(salo::level::Level),
    Windup(windup::level::Level),
}

impl From<salo::level::Level> for Level {
    fn from(level: salo::level::Level) -> Self {
        Self::Salo(level)
    }
}

impl From<windup::level::Level> for Level {
    fn from(level: windup::level::Level) -> Self {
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

    /// Replaces the claims with what was proved, or with none.
    pub fn claim(&mut self, proof: Option<&Proof>) {
        let (par, solution) = proof.map(|proof| (proof.score.acts, proof.solution.clone())).unzip();
        match self {
            Self::Salo(level) => {
                level.claims = Claims { windows: proof.map(|p| p.score.windows), par, solution }
            }
            Self::Windup(level) => level.claims = Claims { windows: None, par, solution },
        }
    }

    /// The best possible score, if the level claims one.
    pub fn par(&self) -> Option<Score> {
        let claims = self.claims();
        Some(Score { windows: claims.windows.unwrap_or(1), acts: claims.par? })
    }

    /// Whether `score` has fewer windows than the level claims to need.
    pub fn needs_more_windows_than(&self, score: Score) -> bool {
        self.claims().windows.is_some_and(|needed| score.windows < needed)
    }

    /// `None` if the level claims no par.
    pub fn is_at_par(&self, score: Score) -> Option<bool> {
        self.par().map(|par| score <= par && !self.needs_more_windows_than(score))
    }

    /// The same for two levels that are one board turned or mirrored.
    pub fn shape(&self) -> String {
        match self {
            Self::Salo(level) => salo::judge::shape(level),
            Self::Windup(level) => windup::judge::shape(level),
        }
    }

    /// The acts of its claimed solution. A Windup level's moves are all of one kind, so it has none.
    pub fn plot(&self) -> Option<Plot> {
        match self {
            Self::Salo(level) => salo::plot::claimed(level),
            Self::Windup(_) => None,
        }
    }

    /// The exact answer. It ignores the level's claims and its move limit.
    pub fn solve(&self, meter: &mut Meter) -> Verdict<Proof> {
        match self {
            Self::Salo(level) => salo::solve::solve(level, meter).map(Proof::from),
            Self::Windup(level) => Verdict::from(windup::solve::solve(level, &level.start, u32::MAX, meter))
                .map(|found| Proof {
                    score: Score { windows: 1, acts: found.moves.len() as u32 },
                    solution: windup::moves::write(&found.moves),
                }),
        }
    }

    /// The score that written moves win with, if they win.
    pub fn score_of(&self, moves: &str) -> Result<Option<Score>, String> {
        Ok(match self {
            Self::Salo(level) => {
                let replay = salo::moves::Replay::of(level, &salo::moves::parse(moves, level)?);
                replay.won.then(|| replay.score(level))
            }
            Self::Windup(level) => {
                let replay = windup::moves::Replay::of(level, &windup::moves::parse(moves)?);
                replay.won().then_some(Score { windows: 1, acts: replay.moves })
            }
        })
    }

    /// The things that could be taken out of a level whose answer is `score` without changing it.
    pub fn idle_things(&self, score: Score, meter: &mut Meter) -> Result<Vec<String>, GaveUp> {
        match self {
            Self::Salo(level) => Ok(salo::judge::idle_parts(level, score, meter)?
                .into_iter()
                .map(|part| part.describe(level))
                .collect()),
            Self::Windup(level) => windup::judge::idle_things(level, score.acts, meter),
        }
    }
}
