//! The graph of what one window can do by itself, built only as far as it is needed.
//!
//! A *node* is a board with a set of cells, any of which the player could be in. Which cell it really is stays
//! undecided until an act needs a particular one. No solution is lost, because walking is free, and so every cell
//! of the set can be had at the same cost.
//!
//! That works because a step has the same effect on the board wherever it is taken, except onto or off a plate. So
//! the cells of a node are either a single plate, or include no plate at all. In this corridor, `A` is a timer and
//! `x` marks the cells of each node:
//!
//! ```text
//! Axxxxx    The timer is off, so steps change nothing, and one node covers the corridor.
//! Ax....    The player has used the timer.
//! A.x...    One step later.
//! Ax.x..    Two steps later.
//! ```
//!
//! A *region* is a node like the first, in which the player can walk from any cell to any other without changing
//! the board. It is what a Sokoban solver calls the player's reachable area.

use std::ops::Range;

use super::boards::{BoardId, Boards, SavedBoardId};
use super::terrain::UsableSwitch;
use crate::games::grid::Dir;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, Level};
use crate::games::salo::rules::WindowState;
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::bitboard::{Cell, CellSet};
use crate::games::search::{GaveUp, Interner, Meter};

pub type NodeId = u32;

/// Marks a range of edges that has not been computed yet.
const NOT_LISTED: Range<u32> = NO_ID..NO_ID;

const LOCAL_ACT_BYTES: usize = 12;

/// The nodes that the search has met, and the steps and local acts between them.
///
/// The edges of all nodes are stored in two flat lists. Callers are given a range of indexes rather than a slice, so
/// that they can go on growing the graph while they loop over it.
pub struct WindowGraph<'a, const N: usize> {
    pub boards: Boards<'a, N>,
    pub meter: &'a mut Meter,
    pub nodes: Interner<Node<N>>,
    /// For each side, the node of a window that has just been opened or restarted.
    pub fresh_nodes: Vec<NodeId>,
    /// The node that each step leads to. See [`Self::step_indexes`].
    pub steps: Vec<NodeId>,
    /// Each local act, with the node that it leads to. See [`Self::local_act_indexes`].
    pub local_acts: Vec<(LocalAct, NodeId)>,
    /// The links of each node.
    links: Vec<Links>,
    /// For each board, the head of a linked list of its known regions. Looking there saves a flood fill.
    first_region: Vec<NodeId>,
    may_push: bool,
}

/// A board, with the cells that the player could be in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<const N: usize> {
    pub board: BoardId,
    pub cells: CellSet<N>,
}

/// An act that no other window can see.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LocalAct {
    Use {
        switch: u8,
    },
    /// The player in the cell `from` pushes the crate next to them.
    Push {
        from: Cell,
        dir: Dir,
    },
}

struct Links {
    /// A range of `WindowGraph::steps`, or `NOT_LISTED`.
    steps: Range<u32>,
    /// A range of `WindowGraph::local_acts`, or `NOT_LISTED`.
    local_acts: Range<u32>,
    /// If this node is a region, the next region of the same board, or `NO_ID` at the end of the list.
    next_region: NodeId,
}

impl<'a, const N: usize> WindowGraph<'a, N> {
    /// This covers the node, its links, its entry in `Walks` and its estimate in the heuristic.
    const NODE_BYTES: usize = 2 * CellSet::<N>::BYTES + 64;

    pub fn new(level: &'a Level, bans: &[Ban], meter: &'a mut Meter) -> Self {
        let mut graph = Self {
            boards: Boards::new(level, bans),
            meter,
            nodes: Interner::default(),
            fresh_nodes: Vec::new(),
            steps: Vec::new(),
            local_acts: Vec::new(),
            links: Vec::new(),
            first_region: Vec::new(),
            may_push: !bans.contains(&Ban::Push),
        };
        graph.fresh_nodes =
            level.side_indexes().map(|side| graph.node_for_window(&WindowState::new(level, side))).collect();
        graph
    }

    #[inline(always)]
    pub fn level(&self) -> &'a Level {
        self.boards.level
    }

    /// Records that the solver has stored `bytes`, to be charged by the next [`Self::check_budget`].
    ///
    /// Every `*_BYTES` figure is fixed, and never a `size_of`, so that a budget runs out at the same point on every
    /// computer.
    #[inline(always)]
    pub fn record_bytes(&mut self, bytes: usize) {
        self.boards.uncharged_bytes += bytes;
    }

    /// Charges the meter for what has been stored, and fails if the search must give up.
    #[inline]
    pub fn check_budget(&mut self) -> Result<(), GaveUp> {
        self.boards.uncharged_bytes = self.meter.charge_whole_states(self.boards.uncharged_bytes);
        self.meter.check()
    }

    /// Returns the node of a window of the real game.
    pub fn node_for_window(&mut self, window: &WindowState) -> NodeId {
        let placement = self.boards.placement(window);
        self.node_for(placement.board, CellSet::single(placement.cell))
    }

    /// Returns the node of a player who could be in any of `cells`.
    ///
    /// If the board is stable, the node also has every cell that can be walked to without changing the board.
    pub fn node_for(&mut self, board: BoardId, cells: CellSet<N>) -> NodeId {
        if !self.boards.info(board).is_stable || self.boards.terrain(board).plates.intersects(cells) {
            return self.intern(Node { board, cells });
        }

        if self.first_region.len() <= board as usize {
            self.first_region.resize(board as usize + 1, NO_ID);
        }
        let mut region = self.first_region[board as usize];
        while region != NO_ID {
            if self.nodes[region].cells.is_superset(cells) {
                return region;
            }
            region = self.links[region as usize].next_region;
        }

        let floor = self.plain_floor(board);
        let reached = self.flood_fill(cells, floor);
        let node = self.intern(Node { board, cells: reached });

        // Several starting cells may not be connected, and a player who starts inside a wall or a crate cannot
        // walk back in. Neither gives a region.
        let is_single_cell = cells.first().map(CellSet::single) == Some(cells);
        if is_single_cell && floor.intersects(cells) {
            self.links[node as usize].next_region = self.first_region[board as usize];
            self.first_region[board as usize] = node;
        }
        node
    }

    /// Groups `cells` by the node that a player in each would have, and returns the first group with its node.
    ///
    /// Returns `None` if `cells` is empty. To visit every group, remove the cells returned and call this again.
    #[inline]
    pub fn first_group(&mut self, board: BoardId, cells: CellSet<N>) -> Option<(NodeId, CellSet<N>)> {
        let first = CellSet::single(cells.first()?);
        let node = self.node_for(board, first);
        let is_region = self.boards.info(board).is_stable && self.plain_floor(board).intersects(first);
        let group = if is_region { cells & self.nodes[node].cells } else { first };
        Some((node, group))
    }

    /// Returns the indexes in `steps` of the nodes that are one step on from a node.
    #[inline]
    pub fn step_indexes(&mut self, id: NodeId) -> Range<u32> {
        if self.links[id as usize].steps.start == NOT_LISTED.start {
            self.links[id as usize].steps = self.list_steps(id);
        }
        self.links[id as usize].steps.clone()
    }

    /// Returns the indexes in `local_acts` of the uses and pushes that can be made without leaving a node first.
    #[inline]
    pub fn local_act_indexes(&mut self, id: NodeId) -> Range<u32> {
        if self.links[id as usize].local_acts.start == NOT_LISTED.start {
            self.links[id as usize].local_acts = self.list_local_acts(id);
        }
        self.links[id as usize].local_acts.clone()
    }

    /// Adds to the graph every node that is one step or one local act on from a node.
    #[inline]
    pub fn discover_successors(&mut self, id: NodeId) {
        self.step_indexes(id);
        self.local_act_indexes(id);
    }

    /// Returns whether the door can be opened without leaving a node first.
    #[inline]
    pub fn can_open_door(&self, id: NodeId) -> bool {
        let Node { board, cells } = self.nodes[id];
        self.boards.info(board).all_switches_on && cells.intersects(self.boards.terrain(board).beside_door)
    }

    /// Returns what a save in a node writes of its board.
    #[inline]
    pub fn saved_board(&mut self, id: NodeId) -> SavedBoardId {
        self.boards.saved_board(self.nodes[id].board)
    }

    /// Returns the cells of a node in which the player can save as `color`.
    #[inline]
    pub fn save_cells(&self, id: NodeId, color: Color) -> CellSet<N> {
        let Node { board, cells } = self.nodes[id];
        cells & self.boards.terrain(board).save_cells(color)
    }

    /// Returns the cells that the player can step into without pressing a plate.
    #[inline(always)]
    fn plain_floor(&self, board: BoardId) -> CellSet<N> {
        self.boards.info(board).walkable.without(self.boards.terrain(board).plates)
    }

    /// Returns `start`, with every cell that can be reached from it through `floor`.
    #[inline(always)]
    fn flood_fill(&mut self, start: CellSet<N>, floor: CellSet<N>) -> CellSet<N> {
        let mut reached = start;
        let mut frontier = start;
        while !frontier.is_empty() {
            frontier = (frontier.neighbors(self.boards.stride) & floor).without(reached);
            reached = reached | frontier;
            // A round takes time in proportion to the size of a bitboard.
            self.meter.charge_tries(N / 4);
        }
        reached
    }

    fn intern(&mut self, node: Node<N>) -> NodeId {
        let (id, is_new) = self.nodes.intern(node);
        if is_new {
            self.links.push(Links { steps: NOT_LISTED, local_acts: NOT_LISTED, next_region: NO_ID });
            self.record_bytes(Self::NODE_BYTES);
        }
        id
    }

    /// Appends a node's steps to `steps`: one for all the plain floor next to it, and one for each plate.
    fn list_steps(&mut self, id: NodeId) -> Range<u32> {
        let start = self.steps.len() as u32;
        let Node { board, cells } = self.nodes[id];
        let info = self.boards.info(board);
        let plates = self.boards.terrain(board).plates;
        let plate_underfoot = (cells & plates).first();
        let targets = cells.neighbors(self.boards.stride) & info.walkable;

        // If a step onto plain floor changes nothing, then the node has that floor already.
        let floor_targets = targets.without(plates);
        let changes_board = !info.is_stable || plate_underfoot.is_some();
        if changes_board && !floor_targets.is_empty() {
            let after = self.boards.after_step(board, plate_underfoot, None);
            let node = self.node_for(after, floor_targets);
            self.steps.push(node);
        }

        for plate in (targets & plates).iter() {
            let after = self.boards.after_step(board, plate_underfoot, Some(plate));
            let node = self.node_for(after, CellSet::single(plate));
            self.steps.push(node);
        }
        start..self.steps.len() as u32
    }

    /// Appends a node's uses and pushes to `local_acts`.
    fn list_local_acts(&mut self, id: NodeId) -> Range<u32> {
        let start = self.local_acts.len() as u32;
        let node = self.nodes[id];
        self.list_uses(node);
        if self.may_push {
            self.list_pushes(node);
        }
        let indexes = start..self.local_acts.len() as u32;
        self.record_bytes(LOCAL_ACT_BYTES * indexes.len());
        indexes
    }

    #[inline(always)]
    fn list_uses(&mut self, Node { board, cells }: Node<N>) {
        for position in 0..self.boards.terrain(board).usable_switches.len() {
            let UsableSwitch { index, beside } = self.boards.terrain(board).usable_switches[position];
            if cells.intersects(beside) {
                let after = self.boards.after_use(board, index);
                let node = self.node_for(after, cells & beside);
                self.local_acts.push((LocalAct::Use { switch: index }, node));
            }
        }
    }

    #[inline(always)]
    fn list_pushes(&mut self, Node { board, cells }: Node<N>) {
        for crate_cell in self.boards.crate_cells(board).iter() {
            for dir in Dir::ALL {
                let Some(from) = self.boards.stride.neighbor(crate_cell, dir.opposite()) else { continue };
                if !cells.contains(from) {
                    continue;
                }
                if let Some(after) = self.boards.after_push(board, from, dir) {
                    let node = self.node_for(after.board, CellSet::single(after.cell));
                    self.local_acts.push((LocalAct::Push { from, dir }, node));
                }
            }
        }
    }
}
