//! The graph of what one window can do by itself, built only as far as the search asks for it.
//!
//! # Nodes
//!
//! A *node* is a board (the state of the switches, walls and crates) with a set of cells, any of which the player
//! could be in. Walking is free, so every cell of the set can be reached for the same number of acts. The search
//! can therefore put off choosing a cell until an act needs a particular one, and no solution is lost.
//!
//! In this corridor, `A` is a timer that lasts three steps, and `x` marks the cells of each node:
//!
//! ```text
//! Axxxxx    The timer is off. Steps change nothing, so one node covers the whole corridor.
//! Ax....    The player uses the timer, which is only possible from the cell next to it.
//! A.x...    One step later. Each step lowers the timer, and so leads to a new board and a new node.
//! Ax.x..    Two steps later. The player went either left or right, and the board is the same both ways.
//! Axxxxx    Three steps later. The timer is off, and this is the first node again.
//! ```
//!
//! All the cells of a node must behave alike: a step must do the same to the board from any of them. A step onto
//! or off a plate is unlike any other, so a node's cells are either a single plate, or include no plate at all.
//! In this folder, a plate that ignores the player counts as floor.
//!
//! # Edges
//!
//! Two kinds of edge lead out of a node: a *step*, which is free, and a *local act* (a use or a push), which costs
//! one act. Saves and loads involve the slots, so they are in `solve/space/` instead.
//!
//! # Where to make a change
//!
//! | To change | Edit |
//! | --- | --- |
//! | Which cells share a node | `node_for` and `plain_floor` in `regions.rs` |
//! | Where a step ends, and what it does to the board | `step_from` in `window/boards.rs` |
//! | Which steps get an edge of their own | `list_steps` in `edges.rs`, and `plain_floor` in `regions.rs` |
//! | Which acts are possible | `LocalAct` and `list_local_acts` in `edges.rs` |
//! | What an act does to the board | The `after_*` methods in `window/boards.rs` |
//!
//! To check a change, run the tests in `solve/tests/`, which compare the solver with the real rules.

mod edges;
mod regions;

pub use edges::LocalAct;

use self::edges::EdgeLists;
use self::regions::KnownRegions;
use super::boards::{BoardId, Boards, SavedBoardId};
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::moves::RoomState;
use crate::games::salo::rules::WindowState;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::search::{BudgetMeter, GaveUp, Interner};

/// An index into [`WindowGraph::nodes`].
pub type NodeId = u32;

/// The nodes that the search has reached, and the edges between them.
///
/// `N` is the number of 64-bit words in a [`CellSet`].
pub struct WindowGraph<'a, const N: usize> {
    pub boards: Boards<'a, N>,
    /// The meter of the whole search. It is held here because every part of the solver has the graph at hand.
    pub meter: &'a mut BudgetMeter,
    pub nodes: Interner<Node<N>>,
    /// For each side, the node of a window that has just been opened or restarted.
    pub fresh_nodes: Vec<NodeId>,
    /// The node that each step leads to. Index it with [`Self::step_indexes`].
    pub steps: EdgeLists<NodeId>,
    /// Each local act, with the node that it leads to. Index it with [`Self::local_act_indexes`].
    pub local_acts: EdgeLists<(LocalAct, NodeId)>,
    regions: KnownRegions,
}

/// A board, with the cells that the player could be in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<const N: usize> {
    pub board: BoardId,
    pub cells: CellSet<N>,
}

impl<'a, const N: usize> WindowGraph<'a, N> {
    /// What the budget is charged for a node, including its entries in the graph's tables, `Walks` and the heuristic.
    const NODE_BYTES: usize = 2 * CellSet::<N>::BYTES + 64;

    /// Creates a graph that has only the starting node of each side, for a search from `room_state`.
    pub fn new(
        level: &'a SaloLevel,
        room_state: &RoomState,
        bans: &[Ban],
        meter: &'a mut BudgetMeter,
    ) -> Self {
        let mut graph = Self {
            boards: Boards::new(level, room_state, bans),
            meter,
            nodes: Interner::default(),
            fresh_nodes: Vec::new(),
            steps: EdgeLists::new(),
            local_acts: EdgeLists::new(),
            regions: KnownRegions::default(),
        };
        for side in level.side_indexes() {
            let node = graph.node_for_window(&WindowState::new(level, side));
            graph.fresh_nodes.push(node);
        }
        graph
    }

    #[inline(always)]
    pub fn level(&self) -> &'a SaloLevel {
        self.boards.level
    }

    /// Converts a window of the real game to a node.
    pub fn node_for_window(&mut self, window: &WindowState) -> NodeId {
        let placement = self.boards.placement(window);
        self.node_for(placement.board, CellSet::single(placement.cell))
    }

    /// Returns whether every switch is on, and one of the node's cells is next to the door.
    #[inline]
    pub fn can_open_door(&self, id: NodeId) -> bool {
        let Node { board, cells } = self.nodes[id];
        self.boards.info(board).all_switches_on && cells.intersects(self.boards.terrain(board).beside_door)
    }

    /// Returns the part of a node's board that a save writes to a slot.
    #[inline(always)]
    pub fn saved_board(&mut self, id: NodeId) -> SavedBoardId {
        self.boards.saved_board(self.nodes[id].board)
    }

    /// Returns the cells of a node in which the player can save as `color`.
    #[inline]
    pub fn save_cells(&self, id: NodeId, color: Color) -> CellSet<N> {
        let Node { board, cells } = self.nodes[id];
        cells & self.boards.terrain(board).save_cells(color)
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

    /// Returns the id of `node`. If the node is new, gives it a row in each table that is indexed by node.
    fn intern(&mut self, node: Node<N>) -> NodeId {
        let (id, is_new) = self.nodes.intern(node);
        if is_new {
            self.steps.add_node();
            self.local_acts.add_node();
            self.regions.add_node();
            self.record_bytes(Self::NODE_BYTES);
        }
        id
    }
}
