//! A shortcut for one window and one slot: after some number of acts, it is too late to begin the room again.
//!
//! A Sokoban solver drops a position as soon as a crate is stuck. Here the player may have wrecked the room on purpose,
//! to reach a cell, save it, and begin again with that cell in the slot. So no position costs more to finish than the
//! room's start does, and the heuristic would prune almost nothing.
//!
//! But the cell is all that such a player gains. Suppose that the search has found a way to save *every* cell within
//! five acts. A win that restarts after six could have saved the same cell sooner, so it is not a cheapest win. From
//! then on, the estimates leave restarts out. In a blue room they leave loads out too, since those only begin again.

use crate::games::salo::level::Color;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::salo::solve::window::Terrain;

/// Records how soon the search has been able to put each cell in the slot.
pub struct SavedCells<const N: usize> {
    /// Entry `n` has the cells that have not yet been saved within `n` acts.
    unsaved_within: Vec<CellSet<N>>,
    /// Every cell can be saved within this many acts. It is `u32::MAX` until all have been.
    pub all_within: u32,
}

impl<const N: usize> SavedCells<N> {
    /// Starts with no cell saved but `slot_cells`.
    pub fn new(terrain: &Terrain<N>, slot_cells: CellSet<N>) -> Self {
        let unsaved = (terrain.ground & terrain.save_cells(Color::Red)).without(slot_cells);
        Self { unsaved_within: vec![unsaved], all_within: if unsaved.is_empty() { 0 } else { u32::MAX } }
    }

    /// Records that each of `cells` can be in the slot after `acts`.
    #[inline]
    pub fn record(&mut self, cells: CellSet<N>, acts: u32) {
        if acts >= self.all_within {
            return;
        }
        while self.unsaved_within.len() <= acts as usize {
            self.unsaved_within.extend_from_within(self.unsaved_within.len() - 1..);
        }
        for (within, unsaved) in (acts..).zip(&mut self.unsaved_within[acts as usize..]) {
            if !unsaved.intersects(cells) {
                return;
            }
            *unsaved = unsaved.without(cells);
            if unsaved.is_empty() {
                self.all_within = self.all_within.min(within);
            }
        }
    }
}
