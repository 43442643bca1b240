//! What the level generator shares with each game: the criteria that a level must meet, and the trait through
//! which a game makes, mutates and judges its levels. The search itself is in `generate.rs`.

use std::ops::RangeInclusive;

use super::rng::Rng;
use super::search::{BudgetMeter, GaveUp};
use super::{Game, Level};
use crate::text::{quote, suggest};

/// What kind of level to generate. The fields are the options of `salo generate`, and have not been checked.
/// A field that is `None` or empty gets the game's default.
#[derive(Clone, Debug, Default)]
pub struct Criteria {
    pub game: Game,
    pub seed: u64,
    pub par: Option<RangeInclusive<u32>>,
    /// How many windows a room must need. Only for Salo.
    pub windows: Option<u8>,
    /// How many sides a room has. Only for Salo.
    pub sides: Option<u8>,
    /// How many pieces a board has. Only for Windup.
    pub pieces: Option<RangeInclusive<u32>>,
    /// The width and the height.
    pub size: Option<(u8, u8)>,
    /// The names of the mechanics that must each matter to the solution.
    pub with: Vec<String>,
    /// The names of the mechanics that may appear.
    pub allow: Vec<String>,
}

/// One game's way of making levels that meet some criteria.
pub trait LevelRecipe: Sync {
    /// A level in the search, with any notes that the game keeps about it.
    type Level: Into<Level>;

    /// Returns the search budget for judging one level.
    fn states_per_judgement(&self) -> u64;

    /// Returns a random level, or `None` if the one that came up is unusable.
    fn random_level(&self, rng: &mut Rng) -> Option<Self::Level>;

    /// Returns a copy of `parent` with one small random edit, or `None` if that edit is unusable.
    fn mutate(&self, parent: &Self::Level, rng: &mut Rng) -> Option<Self::Level>;

    /// Decides whether `level` meets the criteria. It may leave notes in `level` to guide later mutations.
    fn judge(
        &self,
        level: &mut Self::Level,
        meter: &mut BudgetMeter,
    ) -> Result<Judgement<Self::Level>, GaveUp>;
}

/// Whether a level meets the criteria.
pub enum Judgement<L> {
    /// It does. This is the finished level, tidied and with its claims filled in.
    Accept(L),
    /// It does not.
    Reject {
        /// How near the level came. Higher is better, and 0 means that no win was found.
        fitness: i32,
        /// What was wrong and what to try, worded to follow "most of the best tries".
        reason: &'static str,
    },
}

/// How likely it is that some criteria can be met, as far as is known before any level is made.
pub enum Outlook {
    /// Nothing is known against the criteria, so the generator spends its full effort.
    Fair,
    /// No such level has ever been found, so the generator gives up early.
    Poor,
    /// No such level exists. The message says which option to loosen.
    Hopeless(&'static str),
}

/// Returns how far `value` is from the nearer end of `range`, or 0 if it is inside.
pub fn distance_outside(value: u32, range: &RangeInclusive<u32>) -> i32 {
    // The cap keeps the cast, and sums of fitness, from overflowing.
    const MAX_DISTANCE: u32 = 10_000;

    let below = range.start().saturating_sub(value);
    let above = value.saturating_sub(*range.end());
    (below + above).min(MAX_DISTANCE) as i32
}

/// Looks up the `names` that were given to a command-line `option` among a game's `known` mechanics.
/// The name `all` stands for every mechanic.
pub fn parse_mechanics<M: Copy>(
    option: &str,
    names: &[String],
    known: &[(&'static str, M)],
) -> Result<Vec<M>, String> {
    let mut mechanics = Vec::new();
    for name in names {
        let name = name.trim().to_ascii_lowercase().replace('-', "_");
        if name == "all" {
            mechanics.extend(known.iter().map(|(_, mechanic)| *mechanic));
        } else if let Some((_, mechanic)) = known.iter().find(|(known_name, _)| *known_name == name) {
            mechanics.push(*mechanic);
        } else {
            let choices: Vec<&str> = known.iter().map(|(known_name, _)| *known_name).collect();
            let suggestion = suggest(&name, &choices);
            return Err(format!("{option}: this game has no mechanic {}; {suggestion}", quote(&name)));
        }
    }
    Ok(mechanics)
}
