//! What endless play asks the generator for.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::breeding::Request;
use super::generate::Generator;
use super::salo::plot::Plot;
use super::search::Monitor;
use super::{Game, Level};

const MAX_REPEATS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }
}

/// What to generate for the puzzle with this `number` in a run. Salo's take turns with the kinds of things.
pub fn request(game: Game, difficulty: Difficulty, number: u64, seed: u64) -> Request {
    let names = |names: &str| names.split_whitespace().map(str::to_owned).collect();
    let request = Request { game, seed, ..Request::default() };
    match game {
        Game::Salo => {
            // Windows, sides, par, and what must matter.
            let turns = match difficulty {
                Difficulty::Easy => {
                    [(1, 1, 5..=7, "crate"), (2, 2, 5..=7, ""), (1, 1, 6..=8, ""), (1, 1, 6..=8, "plate")]
                }
                Difficulty::Medium => {
                    [(2, 2, 8..=10, ""), (1, 1, 8..=10, "crate"), (1, 1, 7..=10, "paint"), (2, 1, 8..=11, "")]
                }
                Difficulty::Hard => [
                    (2, 2, 10..=13, "crate"),
                    (2, 1, 11..=14, ""),
                    (3, 3, 11..=14, ""),
                    (1, 1, 11..=14, "plate"),
                ],
            };
            let (windows, sides, par, with) = turns[(number % 4) as usize].clone();
            Request {
                windows: Some(windows),
                sides: Some(sides),
                par: Some(par),
                with: names(with),
                ..request
            }
        }
        Game::Windup => {
            let (size, pieces, par, allow) = match difficulty {
                Difficulty::Easy => ((4, 3), 2..=3, 4..=5, ""),
                Difficulty::Medium => ((4, 4), 3..=4, 7..=8, "attract repel jump knob support"),
                Difficulty::Hard => (
                    (5, 5),
                    4..=5,
                    9..=11,
                    "attract repel jump rotate battery passthrough knob support team_stack no_stop",
                ),
            };
            Request { size: Some(size), pieces: Some(pieces), par: Some(par), allow: names(allow), ..request }
        }
    }
}

/// The first level whose plot is not among `seen`, which goes from the oldest to the newest. Short plots run out in
/// the end, so after [`MAX_REPEATS`] it is the one that was seen longest ago.
pub fn new_level(request: &Request, seen: &[Plot], monitor: &Arc<Monitor>) -> Result<Level, String> {
    let mut repeats: Vec<(usize, Level)> = Vec::new();
    Generator::new(request)?.run(monitor, |level| {
        let Some(last_seen) = level.plot().and_then(|plot| seen.iter().rposition(|other| *other == plot))
        else {
            return ControlFlow::Break(level);
        };
        repeats.push((last_seen, level));
        let oldest =
            repeats.iter().min_by_key(|(last_seen, _)| *last_seen).filter(|_| repeats.len() >= MAX_REPEATS);
        oldest.map_or(ControlFlow::Continue(()), |(_, level)| ControlFlow::Break(level.clone()))
    })
}
