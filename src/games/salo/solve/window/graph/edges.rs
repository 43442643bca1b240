//! Lists the steps and the local acts that lead out of a node. Each list is computed on first use, and cached.
//!
//! Callers get a range of indexes rather than a slice. A slice would borrow the graph, and they need to add nodes
//! to it while they loop:
//!
//! ```text
//! for index in graph.step_indexes(node) {
//!     let target = graph.steps[index];
//! }
//! ```

use std::ops::{Index, Range};

use super::{Node, NodeId, WindowGraph};
use crate::games::grid::Dir;
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::bitboard::{Cell, CellSet};
use crate::games::salo::solve::window::Placement;
use crate::games::salo::solve::window::terrain::UsableSwitch;

/// What the budget is charged for each local act that is listed.
const LOCAL_ACT_BYTES: usize = 12;

/// An act that no other window can see.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LocalAct {
    /// The player uses the switch with this index in `SaloLevel::switches`.
    Use { switch: u8 },
    /// The player in the cell `from` pushes the crate next to them.
    Push { from: Cell, dir: Dir },
}

impl<const N: usize> WindowGraph<'_, N> {
    /// Returns the indexes in `steps` of the nodes that one step from a node can lead to.
    #[inline]
    pub fn step_indexes(&mut self, id: NodeId) -> Range<u32> {
        self.steps.cached_indexes(id).unwrap_or_else(|| self.list_steps(id))
    }

    /// Returns the indexes in `local_acts` of the uses and pushes that can be made from a node's own cells.
    #[inline]
    pub fn local_act_indexes(&mut self, id: NodeId) -> Range<u32> {
        self.local_acts.cached_indexes(id).unwrap_or_else(|| self.list_local_acts(id))
    }

    /// Adds to the graph every node that one step or one local act from a node can lead to.
    #[inline]
    pub fn discover_successors(&mut self, id: NodeId) {
        self.step_indexes(id);
        self.local_act_indexes(id);
    }

    /// Computes and caches a node's steps, and returns their indexes.
    fn list_steps(&mut self, id: NodeId) -> Range<u32> {
        let node = self.nodes[id];
        let info = self.boards.info(node.board);
        let plates = self.boards.terrain(node.board).player_plates;
        let neighbors = node.cells.neighbors(self.boards.stride) & info.walkable;

        // All steps onto plain floor have the same effect on the board, so they share one edge, and any of them
        // gives its board. If they have no effect, no edge is needed, because `node_for` has already put that floor
        // in this node.
        let floor = neighbors & self.plain_floor(node.board);
        let changes_board = !info.is_stable || node.cells.intersects(plates);
        if changes_board
            && let Some(cell) = floor.first()
            && let Some(after) = self.any_step_into(node, cell)
        {
            let target = self.node_for(after.board, floor);
            self.steps.push(target);
        }

        // Each plate has an effect of its own, and so an edge of its own.
        for plate in (neighbors & plates).iter() {
            if let Some(after) = self.any_step_into(node, plate) {
                let target = self.node_for(after.board, CellSet::single(after.cell));
                self.steps.push(target);
            }
        }

        self.steps.finish_list(id)
    }

    /// Returns where a step from one of the node's cells into `cell` leads, or `None` if there is no such step.
    ///
    /// This stops at the first direction that works, so it suits only a tile that does the same from every direction.
    #[inline(always)]
    fn any_step_into(&mut self, node: Node<N>, cell: Cell) -> Option<Placement> {
        Dir::ALL.into_iter().find_map(|dir| self.step_into(node, cell, dir))
    }

    /// Returns where a step in direction `dir` into `cell` leads. Returns `None` if the step is blocked, or does not
    /// start in one of the node's cells.
    #[inline(always)]
    fn step_into(&mut self, node: Node<N>, cell: Cell, dir: Dir) -> Option<Placement> {
        let from = self.boards.stride.neighbor(cell, dir.opposite())?;
        if !node.cells.contains(from) {
            return None;
        }
        self.boards.step_from(Placement { board: node.board, cell: from }, dir)
    }

    /// Computes and caches a node's uses and pushes, and returns their indexes.
    fn list_local_acts(&mut self, id: NodeId) -> Range<u32> {
        let node = self.nodes[id];
        self.list_uses(node);
        if self.boards.terrain(node.board).may_push {
            self.list_pushes(node);
        }

        let indexes = self.local_acts.finish_list(id);
        self.record_bytes(LOCAL_ACT_BYTES * indexes.len());
        indexes
    }

    /// Adds a local act for each switch that is next to one of the node's cells.
    #[inline(always)]
    fn list_uses(&mut self, Node { board, cells }: Node<N>) {
        // An iterator would borrow `boards`, which the loop changes.
        for nth in 0..self.boards.terrain(board).usable_switches.len() {
            let UsableSwitch { index: switch, beside } = self.boards.terrain(board).usable_switches[nth];
            if cells.intersects(beside) {
                let board_after = self.boards.after_use(board, switch);
                // Having used the switch, the player is known to be next to it.
                let target = self.node_for(board_after, cells & beside);
                self.local_acts.push((LocalAct::Use { switch }, target));
            }
        }
    }

    /// Adds a local act for each crate, and each direction in which it can be pushed from one of the node's cells.
    #[inline(always)]
    fn list_pushes(&mut self, Node { board, cells }: Node<N>) {
        for crate_cell in self.boards.crate_cells(board).iter() {
            for dir in Dir::ALL {
                let Some(from) = self.boards.stride.neighbor(crate_cell, dir.opposite()) else { continue };
                if !cells.contains(from) {
                    continue;
                }
                if let Some(after) = self.boards.after_push(board, from, dir) {
                    let target = self.node_for(after.board, CellSet::single(after.cell));
                    self.local_acts.push((LocalAct::Push { from, dir }, target));
                }
            }
        }
    }
}

/// A list of edges for each node. The lists lie end to end in one `Vec`, which saves an allocation for each node.
///
/// Build one list at a time: `push` its edges, and then call `finish_list`.
pub struct EdgeLists<T> {
    edges: Vec<T>,
    /// Indexed by `NodeId`: the node's part of `edges`. The range starts at `NO_ID` until the list is finished.
    ranges: Vec<Range<u32>>,
    /// The index in `edges` at which the list that is being built starts.
    unfinished_start: u32,
}

impl<T> EdgeLists<T> {
    pub(super) fn new() -> Self {
        Self { edges: Vec::new(), ranges: Vec::new(), unfinished_start: 0 }
    }

    /// Makes room for the graph's newest node, whose edges have not been listed yet.
    #[inline(always)]
    pub(super) fn add_node(&mut self) {
        self.ranges.push(NO_ID..NO_ID);
    }

    /// Returns the indexes of a node's edges, or `None` if they have not been listed yet.
    #[inline(always)]
    fn cached_indexes(&self, node: NodeId) -> Option<Range<u32>> {
        let range = self.ranges[node as usize].clone();
        (range.start != NO_ID).then_some(range)
    }

    /// Adds an edge to the list that is being built.
    #[inline(always)]
    fn push(&mut self, edge: T) {
        self.edges.push(edge);
    }

    /// Gives `node` the edges that have been pushed since the last list was finished, and returns their indexes.
    #[inline(always)]
    fn finish_list(&mut self, node: NodeId) -> Range<u32> {
        let range = self.unfinished_start..self.edges.len() as u32;
        self.unfinished_start = range.end;
        self.ranges[node as usize] = range.clone();
        range
    }
}

impl<T> Index<u32> for EdgeLists<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.edges[index as usize]
    }
}
