//! The state space that A* searches: all of a room's windows and slots together.
//!
//! - `state.rs` defines a state.
//! - `successors.rs` lists the edges that lead out of a state.
//! - `saved_cells.rs` is a shortcut, which says when it is too late to begin the room again.
//! - This file has the rest of what A* asks for: the root, the goal test, canonical forms and estimates.

mod saved_cells;
mod state;
mod successors;

pub use state::{State, StateSet};
pub use successors::{Edge, EdgeKind};

use rustc_hash::FxHashMap;

use super::NO_ID;
use super::bitboard::CellSet;
use super::heuristic::{Estimate, Heuristic, UNWINNABLE};
use super::pruning::Pruning;
use super::window::{NodeId, SavedBoardId, Walks, WindowGraph};
use crate::games::salo::level::MAX_SLOTS;
use crate::games::salo::moves::RoomState;
use crate::games::salo::rules::WindowState;
use crate::games::search::Interner;
use saved_cells::SavedCells;
use state::Slot;

/// What the budget is charged for an entry of `StateSpace::load_estimates`.
const LOAD_ESTIMATE_BYTES: usize = 24;

/// The states of one room. Its caches stay valid when `window_count` changes, so every run of A* shares them.
pub struct StateSpace<'a, const N: usize> {
    pub graph: WindowGraph<'a, N>,
    pub walks: Walks,
    pub pruning: Pruning,
    /// How many windows are in play.
    pub window_count: usize,
    heuristic: Heuristic<N>,
    /// `None` in a room with sides or several slots.
    saved_cells: Option<SavedCells<N>>,
    /// The sets of cells that slots hold, in a room with several slots.
    cell_sets: Interner<CellSet<N>>,
    /// The cache of `estimate_after_load`.
    load_estimates: FxHashMap<Slot, u32>,
}

impl<'a, const N: usize> StateSpace<'a, N> {
    const CELL_SET_BYTES: usize = CellSet::<N>::BYTES + 8;

    pub fn new(graph: WindowGraph<'a, N>, pruning: Pruning) -> Self {
        Self {
            window_count: graph.level().max_windows(),
            heuristic: Heuristic::counting(&graph),
            graph,
            walks: Walks::new(pruning),
            pruning,
            saved_cells: None,
            cell_sets: Interner::default(),
            load_estimates: FxHashMap::default(),
        }
    }

    pub fn set_heuristic(&mut self, heuristic: Heuristic<N>) {
        self.heuristic = heuristic;
        self.load_estimates.clear();
    }

    /// Puts this many windows in play. A blue room only ever needs its first.
    pub fn set_window_count(&mut self, windows: usize) {
        self.window_count = if self.pruning.is_blue_room { 1 } else { windows };
    }

    /// Converts the windows and slots of the real game to the state from which a search starts.
    pub fn root(&mut self, room_state: &RoomState) -> StateSet<N> {
        let level = self.graph.level();
        let stride = self.graph.boards.stride;
        let windows = std::array::from_fn(|index| {
            let window = match room_state.windows.get(index) {
                Some(open) => *open,
                None => WindowState::new(level, self.side_of(index)),
            };
            let node = self.graph.node_for_window(&window);
            self.canonical_node(node)
        });
        let state = State { windows, slots: [Slot::BLANK; MAX_SLOTS], active_window: None };
        let mut root = StateSet { state, cells: CellSet::ALL };

        // A blue save into an empty slot writes the saver's start cell. With one side, the slot may as well hold
        // that cell already. With several it depends on who saves, so the spare cell marks the slot as empty.
        let empty_slot_cell =
            if level.has_several_sides() { stride.spare_cell() } else { stride.cell(level.side(0).start) };
        for (slot, contents) in room_state.slots.iter().enumerate().take(level.slots) {
            let (saved_board, cell) = match contents {
                Some(saved) => {
                    (self.graph.boards.saved_board_from_things(saved.things), stride.cell(saved.at))
                }
                None => (NO_ID, empty_slot_cell),
            };
            self.write_slot(&mut root, slot, saved_board, CellSet::single(cell));
        }

        if self.pruning.has_one_slot && !level.has_several_sides() {
            self.saved_cells = Some(SavedCells::new(&self.graph.boards.terrains[0], root.cells));
        }
        root
    }

    /// Records that a save has put one of `cells` in the slot, after `acts` from the root.
    #[inline]
    pub fn record_save(&mut self, cells: CellSet<N>, acts: u32) {
        if self.window_count == 1
            && let Some(saved_cells) = &mut self.saved_cells
        {
            saved_cells.record(cells, acts);
        }
    }

    /// Returns whether some window can walk to the door and open it.
    #[inline]
    pub fn is_goal(&mut self, state: &State) -> bool {
        state.windows[..self.window_count].iter().any(|node| self.walks.can_win(&mut self.graph, *node))
    }

    /// Sorts a state's slots, and its windows if they are interchangeable.
    ///
    /// Renumbering slots or such windows turns any solution into another that costs the same. So of the states that
    /// differ only in this order, just one need be searched.
    #[inline]
    pub fn canonical_state(&self, mut state: State) -> State {
        if self.pruning.windows_are_interchangeable && self.window_count > 1 {
            let active_node = state.active_window.map(|window| state.windows[usize::from(window)]);
            insertion_sort(&mut state.windows[..self.window_count]);
            let active_window = state.windows.iter().position(|node| Some(*node) == active_node);
            state.active_window = active_window.map(|window| window as u8);
        }
        if !self.pruning.has_one_slot {
            insertion_sort(&mut state.slots[..self.graph.level().slots]);
        }
        state
    }

    /// Returns a lower bound on the acts that remain, if a cheapest win passes through `states` after `acts`.
    ///
    /// The win's main line must start with a restart, in one of the windows as it is, or with a load of one of the
    /// slots, so this is the least of their bounds. `after_restart` is from [`Self::estimate_after_restart`].
    #[inline(always)]
    pub fn estimate(&mut self, states: &StateSet<N>, acts: u32, after_restart: Estimate<N>) -> Estimate<N> {
        // `saved_cells.rs` and `blue_rooms.rs` say why a late restart or load is in no cheapest win.
        let all_saved_within = match &self.saved_cells {
            Some(saved_cells) if self.window_count == 1 => saved_cells.all_within,
            _ => u32::MAX,
        };
        let (may_restart, may_load) = if self.pruning.is_blue_room {
            (acts == 0, acts < all_saved_within)
        } else {
            (acts <= all_saved_within, true)
        };

        let mut best = if may_restart { after_restart } else { Estimate::UNWINNABLE };
        for node in &states.state.windows[..self.window_count] {
            let estimate = self.heuristic.estimate(&mut self.graph, *node, may_load);
            best.lower_to(estimate.acts, estimate.best_cells);
        }
        for slot in 0..MAX_SLOTS {
            if states.state.slots[slot].is_loadable() {
                best.lower_to(1 + self.estimate_after_load(states, slot), CellSet::ALL);
            }
        }
        // The spare cell marks an empty slot. A blue save can put a start cell there, which may be a best cell.
        best.best_cells.insert(self.graph.boards.stride.spare_cell());
        best
    }

    /// Returns a lower bound for a main line that starts with a restart, which is the same in every state.
    pub fn estimate_after_restart(&mut self) -> Estimate<N> {
        let mut best = Estimate::UNWINNABLE;
        if !self.pruning.can_restart {
            return best;
        }
        for side in 0..self.graph.fresh_nodes.len() {
            let fresh = self.graph.fresh_nodes[side];
            let estimate = self.heuristic.estimate(&mut self.graph, fresh, true);
            best.lower_to(estimate.acts, estimate.best_cells);
        }
        best
    }

    /// Returns a lower bound on the acts that remain after some window loads `slot`.
    fn estimate_after_load(&mut self, states: &StateSet<N>, slot: usize) -> u32 {
        // In a room with one slot, this key leaves out the slot's cells. That is safe, because such a slot is only
        // loadable while it holds what it did at the root.
        let contents = states.state.slots[slot];
        if let Some(acts) = self.load_estimates.get(&contents) {
            return *acts;
        }

        let mut best = UNWINNABLE;
        for side in self.graph.level().side_indexes() {
            let mut remaining = self.slot_cells(states, slot);
            while let Some((node, _)) = self.next_load(side, contents.saved_board, &mut remaining) {
                best = best.min(self.heuristic.estimate(&mut self.graph, node, true).acts);
            }
        }
        self.graph.record_bytes(LOAD_ESTIMATE_BYTES);
        self.load_estimates.insert(contents, best);
        best
    }

    /// Returns the side that a window plays.
    pub fn side_of(&self, window: usize) -> u8 {
        self.graph.level().side_for_window(window).unwrap_or(0)
    }

    /// Returns the cells that a slot could hold.
    #[inline]
    pub fn slot_cells(&self, states: &StateSet<N>, slot: usize) -> CellSet<N> {
        if self.pruning.has_one_slot {
            states.cells
        } else {
            self.cell_sets[states.state.slots[slot].cell_set]
        }
    }

    #[inline]
    fn write_slot(
        &mut self,
        states: &mut StateSet<N>,
        slot: usize,
        saved_board: SavedBoardId,
        cells: CellSet<N>,
    ) {
        if self.pruning.has_one_slot {
            states.state.slots[slot].saved_board = saved_board;
            states.cells = cells;
        } else {
            let (cell_set, is_new) = self.cell_sets.intern(cells);
            if is_new {
                self.graph.record_bytes(Self::CELL_SET_BYTES);
            }
            states.state.slots[slot] = Slot { saved_board, cell_set };
        }
    }

    /// Returns the next node that a window on `side` could be in after loading `saved_board`, with the cells that
    /// lead to that node. Removes from `remaining` those cells, and any that a player on `side` cannot stand in.
    /// Returns `None` once no cell is left.
    #[inline]
    fn next_load(
        &mut self,
        side: u8,
        saved_board: SavedBoardId,
        remaining: &mut CellSet<N>,
    ) -> Option<(NodeId, CellSet<N>)> {
        let board = self.graph.boards.after_load(saved_board, side);
        *remaining = *remaining & self.graph.boards.terrain(board).ground;
        let (node, cells) = self.graph.pop_cell_group(board, remaining)?;
        Some((self.canonical_node(node), cells))
    }

    #[inline]
    fn canonical_node(&mut self, node: NodeId) -> NodeId {
        self.walks.canonical_node(&mut self.graph, node)
    }

    /// Returns the node that a window is in after a restart.
    fn fresh_node(&mut self, window: usize) -> NodeId {
        self.canonical_node(self.graph.fresh_nodes[usize::from(self.side_of(window))])
    }
}

/// Sorts `items`. For four items or fewer, this is several times as fast as the standard sort.
#[inline(always)]
fn insertion_sort<T: Ord>(items: &mut [T]) {
    for end in 1..items.len() {
        for index in (0..end).rev() {
            if items[index] > items[index + 1] {
                items.swap(index, index + 1);
            }
        }
    }
}
