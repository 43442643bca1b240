//! One puzzle for each game and date.

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use crate::clock::Clock;
use crate::error::Result;
use crate::games::Game;
use crate::games::bookmark::Series;
use crate::store::entry::{Entry, Source};
use crate::store::notice::Notice;
use crate::store::{built_in, lookup};

/// The day of the first puzzle. It is a Monday, as the lists begin with one.
const FIRST_DAY: Date = date(2026, 12, 21);

/// Returns a warning if today's date is UTC's only because `TZ` is not understood.
pub fn time_zone_notice(clock: Clock) -> Option<Notice> {
    let zone = std::env::var_os("TZ")?;
    if TimeZone::try_system().is_ok() {
        return None;
    }
    Some(Notice::UnknownTimeZone { zone: zone.to_string_lossy().into_owned(), date: clock.today() })
}

/// The list goes round, forward and backward, so every date has one.
pub fn puzzle(game: Game, date: Date) -> Result<Entry> {
    let codes = built_in::daily_codes(game);
    let days = date.duration_since(FIRST_DAY).as_hours() / 24;
    let index = days.checked_rem_euclid(codes.len() as i64).unwrap_or(0);
    let entry = lookup::from_code(codes.get(index as usize).copied().unwrap_or_default())?;
    Ok(Entry { source: Source::Generated(Series::Daily(date)), ..entry })
}
