//! Lists the nodes that a window can reach from a node by steps alone.
//!
//! Steps are free, so they are not edges of the search. An edge is instead a walk to any of these nodes, which is
//! the walk's *end*, followed by an act.

use std::ops::Range;

use super::graph::{NodeId, WindowGraph};
use crate::games::salo::level::Color;
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::pruning::Pruning;

/// What the budget is charged for each [`WalkEnd`].
const WALK_END_BYTES: usize = 8;

/// A cache of where a window can walk to from each node.
pub struct Walks {
    /// The ends of the walks from all nodes, in one flat list. See [`Self::end_indexes`].
    pub ends: Vec<WalkEnd>,
    /// Indexed by `NodeId`, and grown on demand.
    nodes: Vec<NodeWalks>,
    pruning: Pruning,
}

/// A node that can be walked to.
#[derive(Clone, Copy)]
pub struct WalkEnd {
    pub node: NodeId,
    /// Whether a blue save here is worth trying.
    ///
    /// It is not if a blue save one step earlier writes the same board, and is allowed in every cell of that earlier
    /// node. A blue save does not write the player's cell, so saving first and then taking the step loses nothing.
    pub needs_blue_save: bool,
}

/// What is known about the walks that start in one node.
#[derive(Clone)]
struct NodeWalks {
    /// A range of `Walks::ends`, which starts at `NO_ID` until it is computed.
    ends: Range<u32>,
    can_win: bool,
    /// See `Walks::canonical_node`. This is `NO_ID` until it is computed.
    canonical: NodeId,
    /// The start of the latest breadth-first search to reach this node. It serves as that search's visited set.
    last_reached_from: NodeId,
}

impl NodeWalks {
    const UNKNOWN: Self =
        Self { ends: NO_ID..NO_ID, can_win: false, canonical: NO_ID, last_reached_from: NO_ID };
}

impl Walks {
    pub fn new(pruning: Pruning) -> Self {
        Self { ends: Vec::new(), nodes: Vec::new(), pruning }
    }

    /// Returns the indexes in `ends` of every node that can be walked to, starting with `node` itself and
    /// going on from the nearest to the farthest.
    #[inline]
    pub fn end_indexes<const N: usize>(&mut self, graph: &mut WindowGraph<N>, node: NodeId) -> Range<u32> {
        self.walks_from(graph, node).ends.clone()
    }

    /// Returns whether a window in `node` can walk to the door and open it.
    #[inline]
    pub fn can_win<const N: usize>(&mut self, graph: &mut WindowGraph<N>, node: NodeId) -> bool {
        self.walks_from(graph, node).can_win
    }

    /// Returns the one node that represents all those that `node` can walk to and back from.
    ///
    /// Such nodes form a strongly connected component. Walking is free, so a window can do exactly the same things
    /// from each of them, and no solution is lost by having states hold only the representative.
    #[inline]
    pub fn canonical_node<const N: usize>(&mut self, graph: &mut WindowGraph<N>, node: NodeId) -> NodeId {
        if self.pruning.steps_are_irreversible {
            return node;
        }
        if self.nodes.get(node as usize).is_none_or(|walks| walks.canonical == NO_ID) {
            self.merge_component(graph, node);
        }
        self.nodes[node as usize].canonical
    }

    #[inline(always)]
    fn walks_from<const N: usize>(&mut self, graph: &mut WindowGraph<N>, node: NodeId) -> &NodeWalks {
        if self.nodes.get(node as usize).is_none_or(|walks| walks.ends.start == NO_ID) {
            self.list_ends(graph, node);
        }
        &self.nodes[node as usize]
    }

    /// Searches breadth first from `start`, using the tail of `ends` as the queue.
    fn list_ends<const N: usize>(&mut self, graph: &mut WindowGraph<N>, start: NodeId) {
        let first = self.ends.len();
        self.push_if_unvisited(start, WalkEnd { node: start, needs_blue_save: true });

        let mut next = first;
        let mut can_win = false;
        while let Some(&WalkEnd { node, .. }) = self.ends.get(next) {
            can_win |= graph.can_open_door(node);
            for index in graph.step_indexes(node) {
                let target = graph.steps[index];
                let can_save_in_every_cell = graph.save_cells(node, Color::Blue) == graph.nodes[node].cells;
                let needs_blue_save =
                    !can_save_in_every_cell || graph.saved_board(node) != graph.saved_board(target);
                self.push_if_unvisited(start, WalkEnd { node: target, needs_blue_save });
            }
            next += 1;
        }

        graph.record_bytes(WALK_END_BYTES * (next - first));
        let walks = &mut self.nodes[start as usize];
        walks.ends = first as u32..next as u32;
        walks.can_win = can_win;
    }

    fn push_if_unvisited(&mut self, start: NodeId, end: WalkEnd) {
        let index = end.node as usize;
        if self.nodes.len() <= index {
            self.nodes.resize(index + 1, NodeWalks::UNKNOWN);
        }
        if self.nodes[index].last_reached_from != start {
            self.nodes[index].last_reached_from = start;
            self.ends.push(end);
        }
    }

    /// Makes `start` the canonical node of each node that can be walked to from `start` and back again.
    fn merge_component<const N: usize>(&mut self, graph: &mut WindowGraph<N>, start: NodeId) {
        let indexes = self.end_indexes(graph, start);
        self.nodes[start as usize].canonical = start;

        // Grow the component backwards from `start` until a round adds nothing.
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for index in indexes.clone() {
                let node = self.ends[index as usize].node;
                if self.nodes[node as usize].canonical != NO_ID {
                    continue;
                }
                let steps_into_component = graph.step_indexes(node).any(|step| {
                    let target = graph.steps[step];
                    self.nodes[target as usize].canonical == start
                });
                if steps_into_component {
                    self.nodes[node as usize].canonical = start;
                    has_grown = true;
                }
            }
            graph.meter.charge_tries(indexes.len());
        }
    }
}
