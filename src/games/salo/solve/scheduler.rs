//! Shares the budget between A* and the exploration of the relaxed game.
//!
//! The best heuristic needs the whole relaxed game to be explored, and in a room with crates that can cost far more
//! than finding a short win without it. There is no way to predict which will be cheaper. So the exploration and A*
//! take turns, each with an allowance of states that keeps growing, until one of them finishes.

use super::heuristic::{Exploration, Heuristic};
use super::space::{StateSet, StateSpace};
use crate::games::search::GaveUp;

/// How many states A* may store in its first turn.
const FIRST_ALLOWANCE: u64 = 2_000;

/// The allowance is multiplied by this each time that A* uses it up.
const ALLOWANCE_GROWTH: u64 = 4;

/// The exploration may spend this many times A*'s allowance. It gets more because it is the quicker in most rooms.
const EXPLORATION_MULTIPLIER: u64 = 2;

/// The exploration is abandoned once it has spent the budget divided by this.
const EXPLORATION_BUDGET_DIVISOR: u64 = 3;

pub struct Scheduler<const N: usize> {
    /// How many states A* may store in its next turn.
    pub allowance: u64,
    /// `None` once the exploration has finished or been abandoned.
    exploration: Option<Exploration<N>>,
    /// How many states the exploration has stored, over all its turns.
    explored_states: u64,
    max_explored_states: u64,
}

impl<const N: usize> Scheduler<N> {
    pub fn new(space: &StateSpace<N>, root: StateSet<N>) -> Self {
        let mut exploration = Exploration::new(&space.graph);
        for (index, slot) in root.state.slots.iter().enumerate() {
            if slot.is_loadable() {
                exploration.add_slot_contents(slot.saved_board, space.slot_cells(&root, index));
            }
        }
        Self {
            allowance: FIRST_ALLOWANCE,
            exploration: (!space.pruning.is_blue_room).then_some(exploration),
            explored_states: 0,
            max_explored_states: space.graph.meter.max_states() / EXPLORATION_BUDGET_DIVISOR,
        }
    }

    /// Makes the next turns longer.
    pub fn grow_allowance(&mut self) {
        self.allowance *= ALLOWANCE_GROWTH;
    }

    /// Gives the exploration a turn. Returns whether it has just finished, and given `space` the relaxed heuristic.
    pub fn explore(&mut self, space: &mut StateSpace<N>) -> Result<bool, GaveUp> {
        let Some(exploration) = &mut self.exploration else { return Ok(false) };

        let states_before = space.graph.meter.states();
        let total_allowance = (EXPLORATION_MULTIPLIER * self.allowance).min(self.max_explored_states);
        let state_limit = states_before + total_allowance.saturating_sub(self.explored_states);
        let is_finished = exploration.resume(&mut space.graph, state_limit)?;
        if is_finished {
            let heuristic = Heuristic::relaxed(&mut space.graph, exploration, space.pruning)?;
            space.set_heuristic(heuristic);
        }

        self.explored_states += space.graph.meter.states() - states_before;
        if is_finished || self.explored_states >= self.max_explored_states {
            self.exploration = None;
        }
        Ok(is_finished)
    }
}
