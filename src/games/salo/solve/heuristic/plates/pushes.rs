//! Counts the pushes that take a crate to a plate, in a room with no other crate and with every wall off.
//!
//! A push needs ground in front of the crate and behind it. Whether the player can get behind it is not asked, so the
//! count holds even though a load can jump the player. A cell from which no pushes lead to a plate is *dead*: a crate
//! there will never hold it. That does not lose the room, since a load or a restart may bring another crate.

use std::collections::VecDeque;

use crate::games::grid::Dir;
use crate::games::salo::solve::bitboard::{Cell, Stride};
use crate::games::salo::solve::heuristic::UNWINNABLE;
use crate::games::salo::solve::window::Terrain;

/// The fewest pushes from each cell, up to the last one that is not dead.
pub struct Pushes(Vec<u32>);

impl Pushes {
    /// Counts the pushes that press the plate in `plate`. A crate that is there already must go off and come back.
    pub fn onto<const N: usize>(plate: Cell, terrain: &Terrain<N>, stride: Stride) -> Self {
        Self::search_back(cells_before(plate, terrain, stride).map(|cell| (cell, 1)), terrain, stride)
    }

    /// Counts the pushes to the same plate for a crate that must cross red paint on the way.
    pub fn over_red_paint<const N: usize>(&self, terrain: &Terrain<N>, stride: Stride) -> Self {
        Self::search_back(terrain.red_paint.iter().map(|cell| (cell, self.count(cell))), terrain, stride)
    }

    /// Returns the pushes for a crate in `cell`, or `UNWINNABLE` if the cell is dead.
    pub fn count(&self, cell: Cell) -> u32 {
        self.0.get(usize::from(cell)).copied().unwrap_or(UNWINNABLE)
    }

    /// Works backwards from `known`, which lists cells with their counts.
    fn search_back<const N: usize>(
        known: impl Iterator<Item = (Cell, u32)>,
        terrain: &Terrain<N>,
        stride: Stride,
    ) -> Self {
        let mut pushes = Self(Vec::new());
        // The known counts differ, so a cell may be improved, and queued, more than once.
        let mut queue: VecDeque<(Cell, u32)> = known.collect();
        while let Some((cell, count)) = queue.pop_front() {
            if count >= pushes.count(cell) {
                continue;
            }
            let index = usize::from(cell);
            if pushes.0.len() <= index {
                pushes.0.resize(index + 1, UNWINNABLE);
            }
            pushes.0[index] = count;
            queue.extend(cells_before(cell, terrain, stride).map(|before| (before, count + 1)));
        }
        pushes
    }
}

/// Returns the cells from which one push takes a crate to `cell`.
fn cells_before<const N: usize>(
    cell: Cell,
    terrain: &Terrain<N>,
    stride: Stride,
) -> impl Iterator<Item = Cell> {
    let ground_toward = move |from, dir| stride.neighbor(from, dir).filter(|to| terrain.ground.contains(*to));
    Dir::ALL.into_iter().filter_map(move |dir| {
        let crate_cell = ground_toward(cell, dir)?;
        let has_room_for_player = ground_toward(crate_cell, dir).is_some();
        (terrain.may_push && has_room_for_player).then_some(crate_cell)
    })
}
