//! The states of the search.
//!
//! Like a window, a slot holds a *set* of cells. A red save writes all those that leave the saver in the same node,
//! and a load narrows them to those that put the loader in the same node. Any choice from each set can be had.

use std::hash::{Hash, Hasher};

use super::cells::Cells;
use super::graph::NodeId;
use super::settings::{KeptId, NONE};
use crate::games::salo::level::{MAX_SLOTS, MAX_WINDOWS};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// What a load would give, or `NONE` if the slot is empty or nobody will load it.
    pub kept: KeptId,
    /// The number of its set of cells. The only slot of a room has none: see [`States`].
    pub cells: u32,
}

impl Slot {
    pub const UNREAD: Self = Self { kept: NONE, cells: NONE };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State {
    pub windows: [NodeId; MAX_WINDOWS],
    pub slots: [Slot; MAX_SLOTS],
    /// The window that is on its way to a save or the door, while the others wait.
    pub busy: Option<u8>,
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        hasher.write_u64(pair(self.windows[0], self.windows[1]));
        hasher.write_u64(pair(self.windows[2], self.windows[3]));
        self.slots.iter().for_each(|slot| hasher.write_u64(pair(slot.kept, slot.cells)));
        hasher.write_u8(self.busy.unwrap_or(u8::MAX));
    }
}

/// With one slot, the states that differ only in its cell are searched all at once. With several, `cells` is `ALL`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct States<const N: usize> {
    pub state: State,
    pub cells: Cells<N>,
}
