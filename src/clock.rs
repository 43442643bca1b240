//! The calendar clock.
//!
//! Game code never reads the time for itself. It is given a [`Clock`] for dates and timestamps, and the present
//! `Instant` as an argument for animations and timeouts. That type is `web_time`'s, which is the standard one except in
//! a browser, where the standard one panics.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// A source of the current time. Tests supply a function of their own.
#[derive(Clone, Copy)]
pub struct Clock(pub fn() -> Timestamp);

impl Clock {
    pub const SYSTEM: Self = Self(Timestamp::now);

    pub fn now(self) -> Timestamp {
        (self.0)()
    }

    /// Returns the date in the system's time zone.
    pub fn today(self) -> Date {
        self.now().to_zoned_datetime(TimeZone::system()).date()
    }
}
