//! The Salo half of the level generator. The search that drives it is in `games/generate.rs`.
//!
//! This file checks the criteria and turns them into a [`Recipe`].
//!
//! | File | Job |
//! | --- | --- |
//! | `random.rs` | Makes a random room, and adds random things to one. |
//! | `mutate.rs` | Makes a small random edit to a room. |
//! | `evaluate.rs` | Accepts a room, or says how near it came. |
//! | `mechanic.rs` | The mechanics that can be asked for, and how to take each out of a room. |
//! | `trim.rs` | Removes what a room does not need, and tidies the rest. |

mod evaluate;
mod mechanic;
mod mutate;
mod random;
mod trim;

use std::ops::RangeInclusive;

use super::level::{MAX_SIDES, MAX_WINDOWS, SaloLevel};
use crate::games::recipe::{Criteria, Judgement, LevelRecipe, Outlook, parse_mechanics};
use crate::games::rng::Rng;
use crate::games::search::{BudgetMeter, GaveUp};
use mechanic::Mechanic;

/// The greatest width or height of a generated room.
const MAX_EXTENT: u8 = 20;

/// The criteria for a Salo room, checked and with the defaults filled in.
pub struct Recipe {
    /// The width and the height, border included. If it is `None`, each new room gets a random size.
    size: Option<(u8, u8)>,
    sides: usize,
    /// How many windows the best solution must need.
    windows: usize,
    par: RangeInclusive<u32>,
    /// The mechanics that must each matter.
    required: Vec<Mechanic>,
    /// The mechanics that may appear, the required ones included.
    allowed: Vec<Mechanic>,
}

impl Recipe {
    /// Checks the criteria. The error is a message that names the command-line option to correct.
    pub fn new(criteria: &Criteria) -> Result<Self, String> {
        if criteria.pieces.is_some() {
            return Err("--pieces is for --game windup".to_owned());
        }
        if criteria.size.is_some_and(|size| !is_valid_size(size)) {
            return Err(format!(
                "--size: a generated room is from 5x3 to {MAX_EXTENT}x{MAX_EXTENT}, border included"
            ));
        }

        let sides = usize::from(criteria.sides.unwrap_or(1));
        if !(1..=MAX_SIDES).contains(&sides) {
            return Err(format!("--sides: use 1 to {MAX_SIDES}"));
        }
        let windows = criteria.windows.map_or(sides, usize::from);
        if !(1..=MAX_WINDOWS).contains(&windows) {
            return Err(format!("--windows: use 1 to {MAX_WINDOWS}"));
        }
        if sides > 1 && windows != sides {
            return Err(format!("--windows: a room with {sides} sides has {sides} windows; leave this out"));
        }

        let required = parse_mechanics("--with", &criteria.with, &Mechanic::NAMES)?;
        let mut allowed = parse_mechanics("--allow", &criteria.allow, &Mechanic::NAMES)?;
        if allowed.is_empty() {
            allowed = default_mechanics(&required);
        }
        allowed.extend(&required);

        let default_par = if windows == 1 { 6..=12 } else { 8..=14 };
        let par = criteria.par.clone().unwrap_or(default_par);
        Ok(Self { size: criteria.size, sides, windows, par, required, allowed })
    }

    /// Returns how likely it is that a room can be found.
    pub fn outlook(&self) -> Outlook {
        if *self.par.end() < 3 {
            Outlook::Hopeless("a save, a load and the door are 3 acts; raise --par")
        } else if self.sides == 1 && self.windows > 2 {
            // No search has yet found a room with one side that needs three windows.
            Outlook::Poor
        } else {
            Outlook::Fair
        }
    }

    fn requires(&self, mechanic: Mechanic) -> bool {
        self.required.contains(&mechanic)
    }

    fn allows(&self, mechanic: Mechanic) -> bool {
        self.allowed.contains(&mechanic)
    }
}

fn is_valid_size((width, height): (u8, u8)) -> bool {
    width.min(height) >= 3 && (5..=MAX_EXTENT).contains(&width.max(height))
}

/// Returns the mechanics that may appear if the criteria do not say.
fn default_mechanics(required: &[Mechanic]) -> Vec<Mechanic> {
    let mut allowed = vec![Mechanic::Lever, Mechanic::Button, Mechanic::Timer, Mechanic::Blue];
    // Crates, plates and paint make better puzzles together, so requiring any of them allows crates and plates.
    if [Mechanic::Crate, Mechanic::Plate, Mechanic::Paint].iter().any(|mechanic| required.contains(mechanic))
    {
        allowed.extend([Mechanic::Crate, Mechanic::Plate]);
    }
    allowed
}

impl LevelRecipe for Recipe {
    type Level = SaloLevel;

    fn states_per_judgement(&self) -> u64 {
        if self.allows(Mechanic::Crate) { 15_000 } else { 150_000 }
    }

    fn random_level(&self, rng: &mut Rng) -> Option<SaloLevel> {
        self.random_room(rng)
    }

    fn mutate(&self, parent: &SaloLevel, rng: &mut Rng) -> Option<SaloLevel> {
        self.mutate_room(parent, rng)
    }

    fn judge(&self, level: &mut SaloLevel, meter: &mut BudgetMeter) -> Result<Judgement<SaloLevel>, GaveUp> {
        self.evaluate(level, meter)
    }
}
