//! Lower bounds on the acts that are still needed to win, for A*.
//!
//! Trace any win backwards from the door. At each load, jump to the save that was loaded, in whichever window made
//! it. That gives the win's *main line*: the uses, pushes, saves and loads that carry the red things to their final
//! state. Every other act of the win serves only to put a useful cell in a slot. Both heuristics bound the cost of a
//! main line that starts in a given node, and `StateSpace::estimate` takes the least over all the places where it
//! could start.
//!
//! - `counting.rs` is the quick heuristic. It needs no search, and is at its best where crates go onto plates.
//! - `plates/` is its part for those.
//! - `relaxed.rs` is the strong one: the exact cost of a relaxed game, in which windows are unlimited.
//! - `exploration.rs` finds every node and load of that game, which `relaxed.rs` needs first.

mod counting;
mod exploration;
mod plates;
mod relaxed;

pub use exploration::Exploration;

use super::bitboard::CellSet;
use super::pruning::Pruning;
use super::window::{NodeId, WindowGraph};
use crate::games::search::GaveUp;
use counting::CountedCosts;
use relaxed::RelaxedCosts;

/// The cost of what can never win. It is low enough that a real cost can be added to it without overflow.
pub const UNWINNABLE: u32 = u32::MAX / 2;

/// Opening the door is an act, so no win costs less than this.
pub const DOOR_ACTS: u32 = 1;

/// A save and a load, which is what it takes to move the main line to another cell, window or side.
const SAVE_AND_LOAD_ACTS: u32 = 2;

/// The heuristic that A* is using.
pub enum Heuristic<const N: usize> {
    /// Used until the relaxed game has been solved.
    Counting(CountedCosts),
    Relaxed(RelaxedCosts<N>),
}

impl<const N: usize> Heuristic<N> {
    pub fn counting(graph: &WindowGraph<N>) -> Self {
        Self::Counting(CountedCosts::new(graph))
    }

    /// Solves the relaxed game. `exploration` must have finished.
    pub fn relaxed(
        graph: &mut WindowGraph<N>,
        exploration: &Exploration<N>,
        pruning: Pruning,
    ) -> Result<Self, GaveUp> {
        RelaxedCosts::new(graph, exploration, pruning).map(Self::Relaxed)
    }

    /// Returns a lower bound on the cost of a main line that starts in `node`. Unless `may_load`, the bound need
    /// not hold for one with a load.
    #[inline(always)]
    pub fn estimate(&mut self, graph: &mut WindowGraph<N>, node: NodeId, may_load: bool) -> Estimate<N> {
        match self {
            Self::Counting(costs) => Estimate::new(costs.cost(graph, node, may_load)),
            Self::Relaxed(costs) => match costs.cost(graph, node) {
                Ok(estimate) => estimate,
                // The costs are only partly updated, so they may be too high and must not be used again. The
                // caller will learn that the budget is spent when it next checks.
                Err(GaveUp) => {
                    *self = Self::counting(graph);
                    Estimate::new(DOOR_ACTS)
                }
            },
        }
    }
}

/// A lower bound that depends on the cell in the slot: `acts` if that is one of `best_cells`, and otherwise one more.
#[derive(Clone, Copy, PartialEq)]
pub struct Estimate<const N: usize> {
    pub acts: u32,
    pub best_cells: CellSet<N>,
}

impl<const N: usize> Estimate<N> {
    pub const UNWINNABLE: Self = Self::new(UNWINNABLE);

    /// Returns a bound that is the same whichever cell the slot holds.
    pub const fn new(acts: u32) -> Self {
        Self { acts, best_cells: CellSet::ALL }
    }

    /// Lowers this bound to allow for another way to win, which costs `acts` if the slot holds one of `best_cells`.
    #[inline(always)]
    pub fn lower_to(&mut self, acts: u32, best_cells: CellSet<N>) {
        if acts < self.acts {
            *self = Self { acts, best_cells };
        } else if acts == self.acts {
            self.best_cells = self.best_cells | best_cells;
        }
    }
}
