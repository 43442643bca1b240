//! What a generator is asked for, and what it needs from a game.

use std::ops::RangeInclusive;

use super::rng::Rng;
use super::search::{GaveUp, Meter};
use super::{Game, Level};
use crate::text::{quote, suggest};

/// What is not given takes the game's default.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub game: Game,
    pub seed: u64,
    pub par: Option<RangeInclusive<u32>>,
    pub windows: Option<u8>,
    pub sides: Option<u8>,
    pub pieces: Option<RangeInclusive<u32>>,
    pub size: Option<(u8, u8)>,
    pub with: Vec<String>,
    pub allow: Vec<String>,
}

pub enum Judgement<L> {
    /// The level, finished, with its claims.
    Keep(L),
    /// How near it came, and what such levels did wrong, with what to loosen.
    Miss(i32, &'static str),
}

/// What can be said of a request before any level is dealt.
pub enum Outlook {
    Fair,
    /// No such level has ever come up, so a long search would be a waste.
    Poor,
    /// With what to loosen.
    Hopeless(&'static str),
}

pub trait Breeder: Sync {
    type Level: Into<Level>;

    fn states_per_judgement(&self) -> u64;
    fn deal(&self, rng: &mut Rng) -> Option<Self::Level>;
    fn mutate(&self, parent: &Self::Level, rng: &mut Rng) -> Option<Self::Level>;
    /// It may note in `level` what would help with mutating it.
    fn judge(&self, level: &mut Self::Level, meter: &mut Meter) -> Result<Judgement<Self::Level>, GaveUp>;
}

/// How far `value` is outside `range`.
pub fn distance(value: u32, range: &RangeInclusive<u32>) -> i32 {
    (range.start().saturating_sub(value) + value.saturating_sub(*range.end())).min(10_000) as i32
}

/// Looks up the names given to `flag`. `all` stands for every one.
pub fn mechanics<M: Copy>(
    flag: &str,
    names: &[String],
    known: &[(&'static str, M)],
) -> Result<Vec<M>, String> {
    let mut found = Vec::new();
    for name in names.iter().map(|name| name.trim().to_ascii_lowercase().replace('-', "_")) {
        let matching: Vec<M> =
            known.iter().filter(|(known, _)| name == "all" || name == *known).map(|m| m.1).collect();
        if matching.is_empty() {
            let choices: Vec<&str> = known.iter().map(|(name, _)| *name).collect();
            return Err(format!(
                "{flag}: this game has no mechanic {}; {}",
                quote(&name),
                suggest(&name, &choices)
            ));
        }
        found.extend(matching);
    }
    Ok(found)
}
