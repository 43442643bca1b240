//! How hard the daily and endless puzzles are.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::breeding::Request;
use super::generate::Generator;
use super::search::Monitor;
use super::{Game, Level};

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

    /// Its place on the scale of [`request`].
    pub fn grade(self) -> usize {
        match self {
            Self::Easy => 0,
            Self::Medium => 3,
            Self::Hard => 6,
        }
    }
}

/// What to generate at a `grade` from 0 to 6. The daily puzzle climbs these from Monday to Sunday.
pub fn request(game: Game, grade: usize, seed: u64) -> Request {
    let names = |names: &str| names.split_whitespace().map(str::to_owned).collect();
    let request = Request { game, seed, ..Request::default() };
    match game {
        Game::Salo => {
            let (windows, par, allow) = [
                (1, 5..=7, "lever blue"),
                (1, 6..=8, "lever button blue"),
                (1, 7..=9, "lever button timer blue"),
                (1, 9..=11, "lever button timer blue"),
                (2, 7..=9, "lever button blue"),
                (2, 9..=11, "lever button timer blue"),
                (2, 11..=14, "lever button timer blue"),
            ][grade.min(6)]
            .clone();
            Request { windows: Some(windows), par: Some(par), allow: names(allow), ..request }
        }
        Game::Windup => {
            let (size, pieces, par, allow) = [
                ((4, 3), 2..=3, 4..=5, ""),
                ((4, 3), 3..=3, 5..=6, "attract repel"),
                ((4, 4), 3..=3, 6..=7, "attract repel knob"),
                ((4, 4), 3..=4, 7..=8, "attract repel jump knob support"),
                ((4, 4), 3..=4, 8..=9, "attract repel jump rotate support team_stack"),
                ((5, 4), 4..=4, 8..=10, "attract repel jump convert destruct support team_stack"),
                (
                    (5, 5),
                    4..=5,
                    9..=11,
                    "attract repel jump rotate battery passthrough knob support team_stack no_stop",
                ),
            ][grade.min(6)]
            .clone();
            Request { size: Some(size), pieces: Some(pieces), par: Some(par), allow: names(allow), ..request }
        }
    }
}

pub fn first_level(request: &Request, monitor: &Arc<Monitor>) -> Result<Level, String> {
    Generator::new(request)?.run(1, monitor, ControlFlow::Break)
}
