//! Decides which cells share a node.
//!
//! A board is *stable* if no button or timer is running. On a stable board the player can cross *plain floor* (any
//! walkable cell but a plate) without changing anything. So a node on such a board is widened, by a flood fill, to
//! all the plain floor that is connected to its cells. A connected area of plain floor is a *region*, which is what
//! a Sokoban solver calls the player's reachable area.
//!
//! ```text
//! 111P22#33    A stable board with three regions. The plate `P` is a node by itself, and `#` is rock.
//! ```

use super::{Node, NodeId, WindowGraph};
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::salo::solve::window::BoardId;

/// Each round of a flood fill charges the meter one try for every so many words of a bitboard.
const WORDS_PER_TRY: usize = 4;

impl<const N: usize> WindowGraph<'_, N> {
    /// Returns the node of a player who could be in any of `cells`, which must be one plate or have no plate.
    ///
    /// The node also has every cell that can be walked to without changing the board.
    pub fn node_for(&mut self, board: BoardId, cells: CellSet<N>) -> NodeId {
        // While a timer runs, or the player is on a plate, a step can change the board.
        if !self.boards.info(board).is_stable || self.boards.terrain(board).player_plates.intersects(cells) {
            return self.intern(Node { board, cells });
        }

        let known = self.regions.on_board(board).find(|id| self.nodes[*id].cells.is_superset(cells));
        if let Some(region) = known {
            return region;
        }

        let floor = self.plain_floor(board);
        let reached = self.flood_fill(cells, floor);
        let node = self.intern(Node { board, cells: reached });

        // Only a fill from one cell of plain floor is sure to give a region. Several cells may be in different
        // regions, and a player whom a load has put inside a wall or a crate can walk out but not back in.
        let is_single_cell = cells.first().map(CellSet::single) == Some(cells);
        if is_single_cell && floor.intersects(cells) {
            self.regions.insert(board, node);
        }
        node
    }

    /// Removes from `remaining` its first cell, and the other cells that are in the same region. Returns the node of
    /// a player in any of the removed cells, and those cells. Returns `None` if `remaining` is empty.
    ///
    /// Call this in a loop to split a set of cells, such as those that a load could put the player in, by node.
    #[inline]
    pub fn pop_cell_group(
        &mut self,
        board: BoardId,
        remaining: &mut CellSet<N>,
    ) -> Option<(NodeId, CellSet<N>)> {
        let first = CellSet::single(remaining.first()?);
        let node = self.node_for(board, first);

        let is_region = self.boards.info(board).is_stable && self.plain_floor(board).intersects(first);
        let group = if is_region { *remaining & self.nodes[node].cells } else { first };
        *remaining = remaining.without(group);
        Some((node, group))
    }

    /// Returns the cells that the player can step into without pressing a plate.
    ///
    /// `flood_fill` and `list_steps` move sets of cells onto this floor without calling `Boards::step_from` for each.
    /// So a step into any of these cells must end there, and do the same to the board as a step into any other.
    #[inline(always)]
    pub(super) fn plain_floor(&self, board: BoardId) -> CellSet<N> {
        self.boards.info(board).walkable.without(self.boards.terrain(board).player_plates)
    }

    /// Returns `start`, with every cell that can be reached from it through `floor`.
    #[inline(always)]
    fn flood_fill(&mut self, start: CellSet<N>, floor: CellSet<N>) -> CellSet<N> {
        let mut reached = start;
        let mut frontier = start;
        while !frontier.is_empty() {
            frontier = (frontier.neighbors(self.boards.stride) & floor).without(reached);
            reached = reached | frontier;
            self.meter.charge_tries(N / WORDS_PER_TRY);
        }
        reached
    }
}

/// A cache of the regions that have been found on each board, so that none is flood-filled twice.
///
/// It acts as a `Vec<NodeId>` for each board. There can be millions of boards, so it is stored as linked lists,
/// which need no allocation for each board.
#[derive(Default)]
pub(super) struct KnownRegions {
    /// Indexed by `BoardId`, and grown on demand: the head of the board's list, or `NO_ID` if the list is empty.
    first: Vec<NodeId>,
    /// Indexed by `NodeId`: the next region in the same list, or `NO_ID` if there is none.
    next: Vec<NodeId>,
}

impl KnownRegions {
    /// Makes room for the graph's newest node, which is in no list yet.
    #[inline(always)]
    pub(super) fn add_node(&mut self) {
        self.next.push(NO_ID);
    }

    /// Records that the node `region` is a region of `board`.
    #[inline(always)]
    fn insert(&mut self, board: BoardId, region: NodeId) {
        let board = board as usize;
        if self.first.len() <= board {
            self.first.resize(board + 1, NO_ID);
        }
        self.next[region as usize] = self.first[board];
        self.first[board] = region;
    }

    /// Iterates over the known regions of `board`, newest first.
    #[inline(always)]
    fn on_board(&self, board: BoardId) -> impl Iterator<Item = NodeId> {
        let mut next = self.first.get(board as usize).copied().unwrap_or(NO_ID);
        std::iter::from_fn(move || {
            let region = next;
            if region == NO_ID {
                return None;
            }
            next = self.next[region as usize];
            Some(region)
        })
    }
}
