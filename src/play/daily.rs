//! One puzzle for each game and date.

use std::sync::Arc;

use jiff::civil::Date;

use crate::games::Game;
use crate::games::bookmark::Series;
use crate::games::grades;
use crate::games::rng::fixed_hash;
use crate::games::search::Monitor;
use crate::store::entry::{Entry, Source};

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

pub fn puzzle(game: Game, date: Date, monitor: &Arc<Monitor>) -> Result<Entry, String> {
    let seed = fixed_hash(format!("{} {date}", game.id()).as_bytes());
    let request = grades::request(game, date.weekday().to_monday_zero_offset() as usize, seed);
    let level = grades::first_level(&request, monitor)?;
    Ok(Entry { level, source: Source::Generated(Series::Daily(date)) })
}
