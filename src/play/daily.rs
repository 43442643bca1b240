//! One puzzle for each game and date.

use std::sync::Arc;

use jiff::civil::Date;

use super::Stage;
use crate::games::Game;
use crate::games::bookmark::Series;
use crate::games::grades;
use crate::games::rng::fixed_hash;
use crate::games::search::Monitor;
use crate::store::entry::{Entry, Source};
use crate::text::count;

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

pub fn puzzle(game: Game, date: Date, monitor: &Arc<Monitor>) -> Result<Entry, String> {
    let seed = fixed_hash(format!("{} {date}", game.id()).as_bytes());
    let request = grades::request(game, date.weekday().to_monday_zero_offset() as usize, seed);
    let level = grades::first_level(&request, monitor)?;
    Ok(Entry { level, source: Source::Generated(Series::Daily(date)) })
}

/// A line to paste to friends, once a daily puzzle is won. It gives nothing of the solution away.
pub fn result(stage: &Stage) -> Option<String> {
    let (date, victory, level) = (stage.entry.daily()?, stage.victory.as_ref()?, &stage.entry.level);
    let (game, par) = (level.game(), level.par()?);
    let score = if victory.score.windows > par.windows {
        "solved with a spare window".to_owned()
    } else {
        format!("{}, par {}", count(victory.score.acts, game.unit()), par.acts)
    };
    let help = if victory.helped { "with help" } else { "no help" };
    let streak = stage.context.store.progress().streak(game, date);
    Some(format!("{} daily {date}: {score}, {help}, streak {streak}", game.title()))
}
