//! The calendar clock.
//!
//! Game code never reads the time for itself. It is given a [`Clock`] for dates and timestamps, and the present
//! `Instant` as an argument for animations and timeouts. That type is `web_time`'s, which is the standard one except in
//! a browser, where the standard one panics.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// A source of the current time, and of the player's time zone. The page and the tests supply functions of their own.
#[derive(Clone, Copy)]
pub struct Clock {
    pub read_time: fn() -> Timestamp,
    pub read_zone: fn() -> TimeZone,
}

impl Clock {
    pub const SYSTEM: Self = Self { read_time: Timestamp::now, read_zone: TimeZone::system };

    pub fn now(self) -> Timestamp {
        (self.read_time)()
    }

    /// Returns the date in the player's time zone.
    pub fn today(self) -> Date {
        self.now().to_zoned_datetime((self.read_zone)()).date()
    }
}
