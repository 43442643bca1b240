//! The strong heuristic: the exact cost of winning a relaxed game.
//!
//! In the relaxed game only the main line is played. In place of the other windows, an imaginary helper will put
//! into the slot any cell that could ever be saved. The helper charges one act, as the red save that it replaces
//! would. In a room with several slots it charges nothing, since another slot may hold the cell already.
//!
//! Any real win is thus a win of the relaxed game for no more acts. So that game's cost never overestimates, and a
//! room that cannot be won there cannot be won with any number of windows.

use super::exploration::{Exploration, Load};
use super::{DOOR_ACTS, Estimate, SAVE_AND_LOAD_ACTS};
use crate::games::salo::level::Color;
use crate::games::salo::solve::pruning::Pruning;
use crate::games::salo::solve::window::{NodeId, WindowGraph};
use crate::games::search::GaveUp;

/// The cost of winning the relaxed game from each node.
pub struct RelaxedCosts<const N: usize> {
    /// Indexed by `NodeId`.
    from_node: Vec<Estimate<N>>,
    /// For each saved board, the cost that remains after loading it, and the cells with which that is least.
    after_load: Vec<Estimate<N>>,
    /// Whether the imaginary helper puts a cell in a slot for no act, as it does in a room with several slots.
    helper_is_free: bool,
}

impl<const N: usize> RelaxedCosts<N> {
    /// Solves the relaxed game. `exploration` must have finished.
    pub fn new(
        graph: &mut WindowGraph<N>,
        exploration: &Exploration<N>,
        pruning: Pruning,
    ) -> Result<Self, GaveUp> {
        let mut costs = Self {
            from_node: Vec::new(),
            after_load: vec![Estimate::UNWINNABLE; exploration.saved_board_count()],
            helper_is_free: !pruning.has_one_slot,
        };
        costs.solve_new_nodes(graph, &exploration.loads)?;
        Ok(costs)
    }

    /// Returns the cost of winning from `node`. After an error, the costs must not be used again.
    #[inline]
    pub fn cost(&mut self, graph: &mut WindowGraph<N>, node: NodeId) -> Result<Estimate<N>, GaveUp> {
        // A* makes nodes that the exploration did not, because a save narrows a window to some of its cells. Such
        // a node can save nothing that the wider one could not, so there are no new loads.
        if self.from_node.len() <= node as usize {
            self.solve_new_nodes(graph, &[])?;
        }
        Ok(self.from_node[node as usize])
    }

    /// Computes the cost of every node that has none yet, by lowering costs until none changes (Bellman-Ford).
    fn solve_new_nodes(&mut self, graph: &mut WindowGraph<N>, loads: &[Load<N>]) -> Result<(), GaveUp> {
        let first_new = self.from_node.len() as NodeId;
        while self.from_node.len() < graph.nodes.len() as usize {
            let node = self.from_node.len() as NodeId;
            graph.discover_successors(node);
            let cost =
                if graph.can_open_door(node) { Estimate::new(DOOR_ACTS) } else { Estimate::UNWINNABLE };
            self.from_node.push(cost);
            graph.check_budget()?;
        }

        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            // Nodes mostly lead to nodes with higher ids, so going backwards takes few rounds.
            for node in (first_new..graph.nodes.len()).rev() {
                has_changed |= self.update_node(graph, node);
            }
            for load in loads {
                has_changed |= self.update_load(load);
            }
            graph.meter.charge_tries((self.from_node.len() - first_new as usize) * N);
            graph.check_budget()?;
        }
        Ok(())
    }

    /// Lowers a node's cost to the best that its successors offer. Returns whether the cost changed.
    #[inline]
    fn update_node(&mut self, graph: &mut WindowGraph<N>, node: NodeId) -> bool {
        let mut best = self.from_node[node as usize];
        for index in graph.step_indexes(node) {
            let target = graph.steps[index];
            let rest = &self.from_node[target as usize];
            best.lower_to(rest.acts, rest.best_cells);
        }
        for index in graph.local_act_indexes(node) {
            let (_, target) = graph.local_acts[index];
            let rest = &self.from_node[target as usize];
            best.lower_to(1 + rest.acts, rest.best_cells);
        }
        let by_saving = self.cost_by_saving(graph, node);
        best.lower_to(by_saving.acts, by_saving.best_cells);

        let has_changed = best != self.from_node[node as usize];
        self.from_node[node as usize] = best;
        has_changed
    }

    /// Returns the cost of winning if the main line goes on with a save in `node`, and a load of that save.
    #[inline(always)]
    fn cost_by_saving(&self, graph: &mut WindowGraph<N>, node: NodeId) -> Estimate<N> {
        // A saved board that the exploration never found has no cost, so use the lowest possible: the door alone.
        let saved = graph.saved_board(node);
        let rest = self.after_load.get(saved as usize).copied().unwrap_or(Estimate::new(DOOR_ACTS));
        let acts = SAVE_AND_LOAD_ACTS + rest.acts;

        if self.helper_is_free || rest.best_cells.intersects(graph.save_cells(node, Color::Red)) {
            // The helper or a red save supplies a best cell, whatever the slot held before.
            Estimate::new(acts)
        } else if !graph.save_cells(node, Color::Blue).is_empty() {
            // A blue save keeps the slot's cell. Unless that is a best cell, the helper's act is needed too.
            Estimate { acts, best_cells: rest.best_cells }
        } else {
            // No save here can write a best cell, and any other cell costs at least one more act.
            Estimate::new(acts + 1)
        }
    }

    /// Lowers the cost after loading a saved board to what `load` offers. Returns whether the cost changed.
    #[inline]
    fn update_load(&mut self, load: &Load<N>) -> bool {
        let rest = self.from_node[load.target as usize];
        let cost = &mut self.after_load[load.saved_board as usize];
        let before = *cost;
        // The slot still holds the cell that was loaded, which may or may not be one that the rest needs.
        if rest.best_cells.intersects(load.cells) {
            cost.lower_to(rest.acts, rest.best_cells & load.cells);
        } else {
            cost.lower_to(rest.acts + 1, load.cells);
        }
        *cost != before
    }
}
