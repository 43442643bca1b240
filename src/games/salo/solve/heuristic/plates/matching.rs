//! Finds the cheapest way to give each plate a holder of its own.
//!
//! It keeps the answer for every set of plates, and takes in one holder at a time. So the holders that are the same
//! for every node are taken in once, and each node adds only its own crates.

use smallvec::{SmallVec, smallvec};

use crate::games::salo::solve::heuristic::UNWINNABLE;

/// The most plates that are matched. Each one doubles the work.
pub const MAX_PLATES: usize = 8;

/// Updating this many sets takes about as long as one of the meter's tries.
const SETS_PER_TRY: usize = 16;

/// A set of plates, with one bit for each.
pub type PlateSet = usize;

/// The cost of the cheapest matching for each [`PlateSet`], or `UNWINNABLE` if the holders so far cannot hold them all.
#[derive(Clone)]
pub struct Matchings(SmallVec<[u32; 16]>);

impl Matchings {
    /// Starts with no holders.
    pub fn new(plate_count: usize) -> Self {
        let mut costs = smallvec![UNWINNABLE; 1 << plate_count];
        costs[0] = 0;
        Self(costs)
    }

    /// Takes in a holder that can hold any one plate, at that plate's entry in `costs`. Returns the work, in tries.
    pub fn add_holder(&mut self, costs: &[u32]) -> usize {
        let usable = costs.iter().enumerate().filter(|(_, cost)| **cost < UNWINNABLE);
        let usable: PlateSet = usable.map(|(plate, _)| 1 << plate).sum();
        if usable == 0 {
            return 0;
        }

        // Larger sets go first, so that each builds on a smaller one that has not used this holder.
        let table = self.0.as_mut_slice();
        for set in (1..table.len()).rev() {
            let mut untried = set & usable;
            while untried != 0 {
                let plate = untried.trailing_zeros() as usize;
                untried &= !(1 << plate);
                let other_plates = set & !(1 << plate);
                table[set] = table[set].min(table[other_plates] + costs[plate]);
            }
        }
        table.len() / SETS_PER_TRY
    }

    /// Adds `acts` to the cost of every matching.
    pub fn add_acts(&mut self, acts: u32) {
        for cost in &mut self.0 {
            *cost = UNWINNABLE.min(*cost + acts);
        }
    }

    /// Takes the cheaper of the two matchings, for each set.
    pub fn lower_to(&mut self, other: &Self) {
        for (cost, other) in self.0.iter_mut().zip(&other.0) {
            *cost = (*cost).min(*other);
        }
    }

    /// Returns the cost of holding every plate that is not in `excused`.
    pub fn cost_of_all_but(&self, excused: PlateSet) -> u32 {
        let all = self.0.len() - 1;
        self.0[all & !excused]
    }
}
