//! The states that A* searches.
//!
//! Like a window, a slot holds a *set* of cells, and which one it really is stays undecided. A red save writes all
//! the cells that leave the saver in the same node. A load narrows the set to those that put the loader in the same
//! node. No window's node depends on the choice among the cells that remain, so any of them is possible.

use std::hash::{Hash, Hasher};

use crate::games::salo::level::{MAX_SLOTS, MAX_WINDOWS};
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::salo::solve::window::{NodeId, SavedBoardId};

/// A group of positions that A* handles as one: a state, with the cells that the room's only slot could hold.
///
/// Most rooms have one slot. Leaving its cells out of `State` lets A* notice that a state has been reached before
/// with some of the same cells, and go on with only the new ones. With several slots, each slot's cells are part of
/// `state`, and `cells` is always `CellSet::ALL`. `StateSpace::slot_cells` hides the difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateSet<const N: usize> {
    pub state: State,
    pub cells: CellSet<N>,
}

/// The node of every window, and the contents of every slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State {
    /// Only the first `StateSpace::window_count` of these are in play.
    pub windows: [NodeId; MAX_WINDOWS],
    pub slots: [Slot; MAX_SLOTS],
    /// The window that has restarted or made a local act since the last save. No other window may move until this
    /// one saves. `successors.rs` says why.
    pub active_window: Option<u8>,
}

// Hashing two ids at a time is faster than the derived hash.
impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let pack = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        hasher.write_u64(pack(self.windows[0], self.windows[1]));
        hasher.write_u64(pack(self.windows[2], self.windows[3]));
        for slot in &self.slots {
            hasher.write_u64(pack(slot.saved_board, slot.cell_set));
        }
        hasher.write_u8(self.active_window.unwrap_or(u8::MAX));
    }
}

/// The contents of a save slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// `NO_ID` if the slot is empty, or if no window will load it before it is overwritten.
    pub saved_board: SavedBoardId,
    /// The id of the slot's cells in `StateSpace::cell_sets`, or `NO_ID` in a room with one slot.
    pub cell_set: u32,
}

impl Slot {
    /// A slot about which the state records nothing.
    pub const BLANK: Self = Self { saved_board: NO_ID, cell_set: NO_ID };

    #[inline(always)]
    pub fn is_loadable(&self) -> bool {
        self.saved_board != NO_ID
    }
}
