//! The daily puzzles: one for each game and date.
//!
//! They are generated ahead of time by `scripts/dailies.py`, and built into the binary as a list of share codes for
//! each game. A list covers 104 weeks, and then repeats.

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use crate::clock::Clock;
use crate::error::Result;
use crate::games::Game;
use crate::games::bookmark::Series;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::store::notice::Notice;
use crate::store::{built_in, lookup};

/// The date of the first puzzle. It must be a Monday, because each weekday has its own kind of puzzle and the lists
/// begin with Monday's.
const FIRST_DAY: Date = date(2026, 12, 21);

/// Returns the puzzle for `date`. The list repeats in both directions, so a date before the first has a puzzle too.
pub fn puzzle(game: Game, date: Date) -> Result<LevelEntry> {
    let codes = built_in::daily_codes(game);
    let days = date.duration_since(FIRST_DAY).as_hours() / 24;
    let index = days.checked_rem_euclid(codes.len() as i64).unwrap_or(0);
    let code = codes.get(index as usize).copied().unwrap_or_default();

    let entry = lookup::from_code(code)?;
    Ok(LevelEntry { source: LevelSource::Generated(Series::Daily(date)), ..entry })
}

/// Returns a warning if `TZ` is set to a zone that is not understood, so that today's date is taken from UTC.
pub fn time_zone_notice(clock: Clock) -> Option<Notice> {
    let zone = std::env::var_os("TZ")?;
    if TimeZone::try_system().is_ok() {
        return None;
    }
    Some(Notice::UnknownTimeZone { zone: zone.to_string_lossy().into_owned(), date: clock.today() })
}
