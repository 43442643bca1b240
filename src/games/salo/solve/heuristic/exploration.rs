//! Finds every node that a window could reach, and every load that could be made, if windows were unlimited.
//!
//! With unlimited windows, a spare one can be left waiting in any node that has been reached. So there is no need to
//! track which nodes are occupied at the same time, and two rules give all that a slot could hold:
//!
//! - A board that can be saved as blue can be paired with any cell that anyone can save as red.
//! - A board that can only be saved as red is paired with the cells of whoever saves it.
//!
//! New nodes give new saves, and loading those gives new nodes. The exploration goes on until neither is found.

use crate::games::salo::level::Color;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::salo::solve::window::{NodeId, SavedBoardId, WindowGraph};
use crate::games::search::GaveUp;

/// An exploration of the relaxed game, which can be paused and resumed. The nodes that it finds go in the graph.
pub struct Exploration<const N: usize> {
    /// Every load that has been found.
    pub loads: Vec<Load<N>>,
    /// Every cell that a slot could hold.
    slot_cells: CellSet<N>,
    /// Indexed by `SavedBoardId`.
    saves: Vec<PossibleSaves<N>>,
    /// The nodes with lower ids have been visited. The rest of the graph's nodes are the queue.
    next_node: NodeId,
}

/// Records that loading `saved_board` with any of `cells` puts a window in the node `target`.
pub struct Load<const N: usize> {
    pub saved_board: SavedBoardId,
    pub cells: CellSet<N>,
    pub target: NodeId,
}

/// The ways in which one saved board can get into a slot.
#[derive(Clone, Copy)]
struct PossibleSaves<const N: usize> {
    /// Whether a blue save can write the board, which pairs it with any cell that a slot could hold.
    can_save_as_blue: bool,
    /// The cells that the board is paired with by a red save, or by a slot at the start of the search.
    own_cells: CellSet<N>,
    /// The cells whose loads are in `Exploration::loads` already.
    listed_cells: CellSet<N>,
}

impl<const N: usize> PossibleSaves<N> {
    const NONE: Self =
        Self { can_save_as_blue: false, own_cells: CellSet::EMPTY, listed_cells: CellSet::EMPTY };
}

impl<const N: usize> Exploration<N> {
    const LOAD_BYTES: usize = CellSet::<N>::BYTES + 8;

    /// Creates an exploration that starts from the nodes that `graph` has so far.
    pub fn new(graph: &WindowGraph<N>) -> Self {
        // A blue save into an empty slot writes the start cell of the saver's side.
        let mut slot_cells = CellSet::EMPTY;
        for side in &graph.level().sides {
            slot_cells.insert(graph.boards.stride.cell(side.start));
        }
        Self { loads: Vec::new(), slot_cells, saves: Vec::new(), next_node: 0 }
    }

    /// Records that a slot can hold `saved_board` with any of `cells`.
    pub fn add_slot_contents(&mut self, saved_board: SavedBoardId, cells: CellSet<N>) {
        let index = saved_board as usize;
        if self.saves.len() <= index {
            self.saves.resize(index + 1, PossibleSaves::NONE);
        }
        self.saves[index].own_cells = self.saves[index].own_cells | cells;
        self.slot_cells = self.slot_cells | cells;
    }

    /// Returns the length that a table needs for every saved board that has been found to index it.
    pub fn saved_board_count(&self) -> usize {
        self.saves.len()
    }

    /// Explores until there is nothing left to find, and returns `true`. Pauses and returns `false` if the meter
    /// passes `state_limit` first.
    pub fn resume(&mut self, graph: &mut WindowGraph<N>, state_limit: u64) -> Result<bool, GaveUp> {
        loop {
            while self.next_node < graph.nodes.len() {
                self.visit(graph, self.next_node);
                self.next_node += 1;
                graph.check_budget()?;
                if graph.meter.states() > state_limit {
                    return Ok(false);
                }
            }
            for saved_board in 0..self.saves.len() {
                self.list_new_loads(graph, saved_board as SavedBoardId);
                graph.check_budget()?;
                if graph.meter.states() > state_limit {
                    return Ok(false);
                }
            }
            if self.next_node == graph.nodes.len() {
                return Ok(true);
            }
        }
    }

    /// Queues a node's successors, and records the saves that can be made in it.
    #[inline]
    fn visit(&mut self, graph: &mut WindowGraph<N>, node: NodeId) {
        graph.discover_successors(node);
        let saved_board = graph.saved_board(node);
        self.add_slot_contents(saved_board, graph.save_cells(node, Color::Red));
        self.saves[saved_board as usize].can_save_as_blue |= !graph.save_cells(node, Color::Blue).is_empty();
    }

    /// Lists the loads of `saved_board`, on every side, with the cells that have become possible since last time.
    fn list_new_loads(&mut self, graph: &mut WindowGraph<N>, saved_board: SavedBoardId) {
        graph.meter.charge_tries(1);
        let saves = &mut self.saves[saved_board as usize];
        let possible_cells = if saves.can_save_as_blue { self.slot_cells } else { saves.own_cells };
        let new_cells = possible_cells.without(saves.listed_cells);
        if new_cells.is_empty() {
            return;
        }
        saves.listed_cells = saves.listed_cells | new_cells;

        for side in graph.level().side_indexes() {
            let board = graph.boards.after_load(saved_board, side);
            let mut remaining = new_cells & graph.boards.terrain(board).ground;
            while let Some((target, cells)) = graph.pop_cell_group(board, &mut remaining) {
                self.loads.push(Load { saved_board, cells, target });
                graph.record_bytes(Self::LOAD_BYTES);
            }
        }
    }
}
