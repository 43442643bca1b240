//! Wins daily puzzles, whatever the time at which the tests run.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::{TimeZone, offset};

use super::{command, direction_word, run_command, salo, solution};

/// A time zone in which it is about noon, so that the date cannot change during a test.
pub struct NoonZone {
    /// The value of the `TZ` variable that selects the zone.
    pub tz: String,
    pub today: Date,
}

impl NoonZone {
    pub fn now() -> Self {
        let now = Timestamp::now();
        let hours_ahead = 12 - now.to_zoned_datetime(TimeZone::UTC).hour();
        Self {
            // `TZ` counts the hours behind UTC.
            tz: format!("<NOON>{}", -hours_ahead),
            today: now.to_zoned_datetime(TimeZone::fixed(offset(hours_ahead))).date(),
        }
    }
}

/// Returns the solution of the daily Windup puzzle of `date`, which is written as `2027-01-31`.
pub fn daily_solution(date: &str) -> String {
    let puzzle = salo(&["daily", "--game", "windup", "--date", date, "--json"]).json();
    solution(puzzle["code"].as_str().unwrap())
}

/// Wins the daily Windup puzzle of `date` in plain mode, and returns all that the game prints.
pub fn win_daily(data: &Path, zone: &NoonZone, date: Date) -> String {
    let date = date.to_string();
    let words: Vec<&str> = daily_solution(&date).chars().filter_map(direction_word).collect();

    let mut game = command(data, &["daily", "--game", "windup", "--date", &date, "--plain"]);
    run_command(game.env("TZ", &zone.tz), &words.join(" ")).stdout
}
