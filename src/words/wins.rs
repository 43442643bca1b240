//! Describes a win: its score, how that compares with par, whom it counts for, and what it completes.

use super::terminal_or_tab;
use crate::error::Error;
use crate::games::player::Player;
use crate::games::{Game, Score};
use crate::play::journey::{Ending, Journey, Place, SolvedCount};
use crate::play::visit::{Credit, Victory, Visit};
use crate::store::built_in;
use crate::store::entry::LevelSource;
use crate::text::{join_list, pluralize};

/// The message for winning the final room. It replaces the comparison with par.
const FINAL_ROOM_WON: &str = "The solver proved that nobody could open this door, and its proof is sound. It knew \
    every move in the game. It did not know about you.";

/// The start of the message for a win that has no score.
pub const THE_DOOR_OPENS: &str = "The door opens.";

/// The message for winning a built-in level that has no next level.
pub const CAMPAIGN_FINISHED: &str = "That was the last one. Thank you for playing. There is a new daily puzzle each \
    day, and endless ones too.";

/// The one explanation of the score, which comes with the player's first win.
pub const WHAT_AN_ACT_IS: &str = "An act is a use, a push, a save or a load. Walking is free.";

/// Returns "par 5", or "par 5 with one window" if the player is to be told the windows too.
pub fn describe_par(par: Score, with_windows: bool) -> String {
    if with_windows {
        format!("par {} with {}", par.acts, count_windows(par.windows))
    } else {
        format!("par {}", par.acts)
    }
}

/// Counts windows in words, so that their number is not read as a score.
fn count_windows(windows: u8) -> String {
    match windows {
        1 => "one window".to_owned(),
        2 => "two windows".to_owned(),
        3 => "three windows".to_owned(),
        4 => "four windows".to_owned(),
        _ => pluralize(windows, "window"),
    }
}

pub fn describe_score(game: Game, score: Score) -> String {
    format!("Solved in {}.", game.describe_score(score))
}

/// Says that a win could not be written to the player's progress.
pub fn describe_write_error(error: &Error) -> String {
    format!("This win is not written yet, and will be tried again: {error}")
}

/// Says who else a win counts for, or who won it for this player. Returns `None` if the player won alone.
pub fn describe_credit(victory: &Victory, visit: &Visit) -> Option<String> {
    let name = |player: &Player| player.guest_name().unwrap_or("the host").to_owned();
    match &victory.credit {
        Credit::Own(partners) if partners.is_empty() => None,
        Credit::Own(partners) => {
            Some(format!("It counts for {} too.", join_list(partners.iter().map(name), "and")))
        }
        Credit::OtherTerminal => Some(format!("Your other {} opened the door.", terminal_or_tab(visit))),
        Credit::Shared(Player::Host) => {
            Some("The host opened the door, and it counts for you too.".to_owned())
        }
        Credit::Shared(winner) => Some(format!("{winner} opened the door, and it counts for you too.")),
    }
}

/// Says how the score of a win compares with the level's par.
pub fn compare_with_par(victory: &Victory, visit: &Visit) -> String {
    if victory.is_unrecorded {
        return "This win came out of your pocket, so nothing is recorded.".to_owned();
    }
    if visit.entry.source == LevelSource::FinalRoom {
        return FINAL_ROOM_WON.to_owned();
    }
    if !visit.has_score() {
        return "Solved, with a save that was never made here.".to_owned();
    }
    let Some(par) = visit.entry.level.par() else { return "This level states no par.".to_owned() };
    let score = victory.score;
    if score.windows > par.windows {
        format!("It can be done with {}.", count_windows(par.windows))
    } else if score > par {
        format!("Par is {}: {} over.", par.acts, score.acts - par.acts)
    } else if score == par {
        format!("That is par {}: it cannot be done in fewer.", par.acts)
    } else {
        format!("That beats the par of {} that the level claims.", par.acts)
    }
}

/// Returns a result to share with friends, which does not spoil the solution.
///
/// Returns `None` unless the level is a daily puzzle that has been won.
pub fn daily_result(visit: &Visit) -> Option<String> {
    let date = visit.entry.daily_date()?;
    let victory = visit.victory.as_ref().filter(|victory| !victory.is_unrecorded)?;
    let game = visit.entry.level.game();
    let par = visit.entry.level.par()?;

    let score = if victory.score.windows > par.windows {
        "solved with a spare window".to_owned()
    } else {
        format!("{}, par {}", pluralize(victory.score.acts, game.score_unit()), par.acts)
    };
    let help = if victory.helped { "with help" } else { "no help" };
    let streak = victory.streak.map_or("won on another day".to_owned(), |days| format!("streak {days}"));
    Some(format!("{} daily {date}: {score}, {help}, {streak}", game.title()))
}

/// Announces that a win has completed the main path, or says how far it takes the player through the ninth world.
///
/// `next` is the place that the player goes to after the win.
pub fn describe_milestone(visit: &Visit, next: Place, journey: &Journey) -> Option<String> {
    let entry = &visit.entry;
    if entry.is_in_pocket_world() {
        let SolvedCount { solved, total } = journey.count_solved(built_in::pocket_world().entries.iter());
        return Some(format!("That makes {solved} of {total}."));
    }
    (next == Place::Ending(Ending::Main)).then(|| "The whole main path is solved.".to_owned())
}
