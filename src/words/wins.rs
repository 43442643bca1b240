//! Wins and scores in words.

use crate::error::Error;
use crate::games::path_kind::PathKind;
use crate::games::player::Player;
use crate::games::{Game, Score};
use crate::play::journey::{self, Journey, Place};
use crate::play::visit::{Credit, Victory, Visit};
use crate::text::{join_list, pluralize};

const LAST_WORDS: &str = "The solver proved that nobody could open this door, and its proof is sound. It knew every \
    move in the game. It did not know about you.";

pub const LAST_OF_ITS_GAME: &str = "That was the last one. Thank you for playing. There is a new daily puzzle each day, and endless ones too.";

pub fn solved(game: Game, score: Score) -> String {
    format!("Solved in {}.", game.describe_score(score))
}

pub fn not_written(error: &Error) -> String {
    format!("This win is not written yet, and will be tried again: {error}")
}

/// `None` for a win that was had alone.
pub fn credit(victory: &Victory) -> Option<String> {
    let name = |player: &Player| player.guest_name().unwrap_or("the host").to_owned();
    match &victory.credit {
        Credit::Own(partners) if partners.is_empty() => None,
        Credit::Own(partners) => {
            Some(format!("It counts for {} too.", join_list(partners.iter().map(name), "and")))
        }
        Credit::Shared(Player::Host) => {
            Some("The host opened the door, and it counts for you too.".to_owned())
        }
        Credit::Shared(winner) => Some(format!("{winner} opened the door, and it counts for you too.")),
    }
}

/// How the score stands against par.
pub fn verdict(victory: &Victory, visit: &Visit) -> String {
    if !visit.has_score() {
        return LAST_WORDS.to_owned();
    }
    let Some(par) = visit.entry.level.par() else { return "This level states no par.".to_owned() };
    let score = victory.score;
    if score.windows > par.windows {
        format!("It can be done in {}.", pluralize(par.windows, "window"))
    } else if score > par {
        format!("Par is {}: {} over.", par.acts, score.acts - par.acts)
    } else if score == par {
        format!("That is par {}: it cannot be done in fewer.", par.acts)
    } else {
        format!("That beats the par of {} that the level claims.", par.acts)
    }
}

/// A line to paste to friends, once a daily puzzle is won. It gives nothing of the solution away.
pub fn daily_result(visit: &Visit) -> Option<String> {
    let (date, victory, level) = (visit.entry.daily()?, visit.victory.as_ref()?, &visit.entry.level);
    let (game, par) = (level.game(), level.par()?);
    let score = if victory.score.windows > par.windows {
        "solved with a spare window".to_owned()
    } else {
        format!("{}, par {}", pluralize(victory.score.acts, game.score_unit()), par.acts)
    };
    let help = if victory.helped { "with help" } else { "no help" };
    let streak = victory.streak.map_or("won on another day".to_owned(), |days| format!("streak {days}"));
    Some(format!("{} daily {date}: {score}, {help}, {streak}", game.title()))
}

/// What a win of the main path has finished, if anything. `next` is where it leads.
pub fn milestone(visit: &Visit, next: Place, journey: &Journey) -> Option<String> {
    let entry =
        Some(&visit.entry).filter(|entry| entry.is_on_the_map() && entry.path() == Some(PathKind::Main))?;
    let Place::Level(next) = next else { return Some("The whole main path is solved.".to_owned()) };
    let world = journey::rooms().worlds.get(entry.world()?)?;
    let left = |path| world.on(path).filter(|room| journey.best(room).is_none()).count();
    if next.world() == entry.world() || left(PathKind::Main) > 0 {
        return None;
    }
    let more = [(left(PathKind::Side), "side room"), (left(PathKind::Secret), "secret")];
    let more = join_list(
        more.into_iter().filter(|(left, _)| *left > 0).map(|(left, noun)| pluralize(left, noun)),
        "and",
    );
    let more = if more.is_empty() { more } else { format!(" On the map it still has {more}.") };
    Some(format!("That ends world {}, {}.{more}", entry.world()? + 1, world.title))
}
