//! The difficulties of endless play, and the levels that are generated for each.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::generate::Generator;
use super::recipe::Criteria;
use super::salo::plot::Plot;
use super::search::SearchMonitor;
use super::{Game, Level};

/// How many levels with a familiar plot are generated before one of them is accepted.
const MAX_REPEATS: usize = 40;

/// How hard the puzzles of an endless run are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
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

/// Returns the criteria for the puzzle with this `number` in an endless run.
pub fn endless_criteria(game: Game, difficulty: Difficulty, number: u64, seed: u64) -> Criteria {
    let criteria = match game {
        Game::Salo => salo_criteria(difficulty, number),
        Game::Windup => windup_criteria(difficulty),
    };
    Criteria { game, seed, ..criteria }
}

/// The criteria for one kind of room in an endless run of Salo.
struct RoomPreset {
    windows: u8,
    sides: u8,
    par: RangeInclusive<u32>,
    /// The mechanics that must matter.
    with: &'static [&'static str],
}

/// Returns the criteria for a Salo room. For variety, a run cycles through four presets.
fn salo_criteria(difficulty: Difficulty, number: u64) -> Criteria {
    let presets = match difficulty {
        Difficulty::Easy => [
            RoomPreset { windows: 1, sides: 1, par: 5..=7, with: &["crate"] },
            RoomPreset { windows: 2, sides: 2, par: 5..=7, with: &[] },
            RoomPreset { windows: 1, sides: 1, par: 6..=8, with: &[] },
            RoomPreset { windows: 1, sides: 1, par: 6..=8, with: &["plate"] },
        ],
        Difficulty::Medium => [
            RoomPreset { windows: 2, sides: 2, par: 8..=10, with: &[] },
            RoomPreset { windows: 1, sides: 1, par: 8..=10, with: &["crate"] },
            RoomPreset { windows: 1, sides: 1, par: 7..=10, with: &["paint"] },
            RoomPreset { windows: 2, sides: 1, par: 8..=11, with: &[] },
        ],
        Difficulty::Hard => [
            RoomPreset { windows: 2, sides: 2, par: 10..=13, with: &["crate"] },
            RoomPreset { windows: 2, sides: 1, par: 11..=14, with: &[] },
            RoomPreset { windows: 3, sides: 3, par: 11..=14, with: &[] },
            RoomPreset { windows: 1, sides: 1, par: 11..=14, with: &["plate"] },
        ],
    };
    let preset = &presets[(number % presets.len() as u64) as usize];
    Criteria {
        windows: Some(preset.windows),
        sides: Some(preset.sides),
        par: Some(preset.par.clone()),
        with: preset.with.iter().map(|&name| name.to_owned()).collect(),
        ..Criteria::default()
    }
}

fn windup_criteria(difficulty: Difficulty) -> Criteria {
    let split = |names: &str| names.split(' ').map(str::to_owned).collect();
    match difficulty {
        Difficulty::Easy => {
            Criteria { size: Some((4, 3)), pieces: Some(2..=3), par: Some(4..=5), ..Criteria::default() }
        }
        Difficulty::Medium => Criteria {
            size: Some((4, 4)),
            pieces: Some(3..=4),
            par: Some(7..=8),
            allow: split("attract repel jump knob support"),
            ..Criteria::default()
        },
        Difficulty::Hard => Criteria {
            size: Some((5, 5)),
            pieces: Some(4..=5),
            par: Some(9..=11),
            allow: split("attract repel jump rotate battery passthrough knob support team_stack no_stop"),
            ..Criteria::default()
        },
    }
}

/// Generates a level whose plot, the sequence of acts that solves it, is not in `seen` (oldest first).
///
/// There are only so many short plots. After [`MAX_REPEATS`] levels with a plot in `seen`, this returns the one
/// whose plot was seen longest ago.
pub fn generate_unseen_level(
    criteria: &Criteria,
    seen: &[Plot],
    monitor: &Arc<SearchMonitor>,
) -> Result<Level, String> {
    // Each rejected level, with the index in `seen` at which its plot last appears.
    let mut repeats: Vec<(usize, Level)> = Vec::new();
    Generator::new(criteria)?.run(monitor, |level| {
        let last_seen = level.plot().and_then(|plot| seen.iter().rposition(|seen_plot| *seen_plot == plot));
        let Some(last_seen) = last_seen else { return ControlFlow::Break(level) };

        repeats.push((last_seen, level));
        if repeats.len() >= MAX_REPEATS
            && let Some((_, oldest)) = repeats.iter().min_by_key(|(last_seen, _)| *last_seen)
        {
            return ControlFlow::Break(oldest.clone());
        }
        ControlFlow::Continue(())
    })
}
