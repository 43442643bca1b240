//! The text of the two endings: that of the campaign's main path, and that of the ninth world.

use super::voice::Voice;
use crate::games::path_kind::PathKind;
use crate::games::progress::BestScore;
use crate::play::journey::{self, Ending, Journey, LevelStatus, SolvedCount};
use crate::settings::action::Action;
use crate::text::pluralize;

const FAREWELL: [&str; 2] = [
    "The last door opens, and every one of you walks out: the one who pressed the button, the one who waited by the \
     door, and the one who was only there to be loaded.",
    "The dead ends and the wrong pushes were (blue), and are forgotten. What you worked out is [red], and is yours \
     to keep.",
];

const CREDITS: [&str; 4] = [
    "Salo was designed by Ahmet Fırat Usta.",
    "Windup Wizards was designed by Pandaqi.",
    "These rooms, the art and the code are by the Salo contributors.",
    "Thank you for playing.",
];

const ONE_MORE_DOOR: [&str; 2] = [
    "There is one more door.",
    "The solver has tried every move, in any number of windows, and has proved that it cannot be opened.",
];

const POCKETS_OUT: [&str; 2] = [
    "You turn out your pocket: a place to stand, a few letters, some crates that were never yours. Every room had a \
     door, and not one of them had a wall all the way round.",
    "There was only ever one room. You have been looking at its sides.",
];

const YOUR_TURN: [&str; 3] = [
    "The last key was in a room that did not exist, so you made it. Every room here began that way.",
    "Somebody you know is waiting for the next one.",
    "Thank you for playing.",
];

/// One page of an ending.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Farewell,
    /// A summary of the player's scores.
    Record,
    Credits,
    /// The introduction to the final room.
    OneMoreDoor,
    PocketsOut,
    /// The last page of the game, which leads to the editor.
    YourTurn,
}

impl Page {
    /// Returns the pages of `ending`, in the order in which they are shown.
    pub fn all_of(ending: Ending) -> &'static [Self] {
        match ending {
            Ending::Main => &[Self::Farewell, Self::Record, Self::Credits, Self::OneMoreDoor],
            Ending::True => &[Self::PocketsOut, Self::Record, Self::YourTurn],
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Farewell => "The end",
            Self::Record => "Your record",
            Self::Credits => "Credits",
            Self::OneMoreDoor => "And yet",
            Self::PocketsOut => "The true end",
            Self::YourTurn => "Your turn",
        }
    }

    pub fn paragraphs(self, journey: &Journey, voice: &Voice) -> Vec<String> {
        match self {
            Self::Farewell => FAREWELL.map(String::from).into(),
            Self::Record => describe_record(journey),
            Self::Credits => CREDITS.map(String::from).into(),
            Self::OneMoreDoor => {
                let pocket = format!(
                    "Also, you seem to have had a pocket all along. Before your next save, {}.",
                    voice.press(Action::Pocket)
                );
                ONE_MORE_DOOR.map(String::from).into_iter().chain([pocket]).collect()
            }
            Self::PocketsOut => POCKETS_OUT.map(String::from).into(),
            Self::YourTurn => YOUR_TURN.map(String::from).into(),
        }
    }
}

/// Summarizes how many rooms the player has solved, and how well.
fn describe_record(journey: &Journey) -> Vec<String> {
    let rooms = journey::salo_campaign();
    let solved_on = |path| {
        let SolvedCount { solved, total } = journey.count_solved(rooms.entries_on_path(path));
        format!("{solved} of {total}")
    };
    let bests: Vec<&BestScore> = rooms.entries().filter_map(|room| journey.best(room)).collect();
    let at_par = rooms.entries().filter(|room| journey.level_status(room) == LevelStatus::AtPar).count();
    let unaided = bests.iter().filter(|best| best.ever_unaided).count();
    let acts: u64 = bests.iter().map(|best| u64::from(best.score.acts)).sum();
    let with_several_windows = bests.iter().filter(|best| best.score.windows > 1).count();

    let mut solved =
        format!("Main path: {}. Side rooms: {}.", solved_on(PathKind::Main), solved_on(PathKind::Side));
    if journey.count_solved(rooms.entries_on_path(PathKind::Secret)).total > 0 {
        solved += &format!(" Secrets found and solved: {}.", solved_on(PathKind::Secret));
    }

    vec![
        solved,
        format!("{at_par} at par and {unaided} unaided, in {} all told.", pluralize(acts, "act")),
        format!("You kept yourself company in {}.", pluralize(with_several_windows, "room")),
    ]
}
