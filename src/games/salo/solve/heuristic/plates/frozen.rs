//! Finds the crates that block each other, so that none of them can be the first to move.
//!
//! ```text
//! ####    Neither crate can go up or down. To push one sideways, the player or the crate would need the other's cell.
//! .oo.
//! ```
//!
//! In Sokoban that is for ever. Here it lasts only until a load, which can put the player *inside* one crate, to push
//! the other from there. So this serves only the bound without a load, and a crate with the player in it blocks nothing.

use crate::games::grid::Dir;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::salo::solve::window::{NodeId, WindowGraph};

/// Returns the cells of the crates that a window in `node` cannot move without a load or a restart.
pub fn frozen_crates<const N: usize>(graph: &WindowGraph<N>, node: NodeId) -> CellSet<N> {
    let node = graph.nodes[node];
    let stride = graph.boards.stride;
    let ground = graph.boards.terrain(node.board).ground;

    // Suppose that all are frozen, and thaw those that have room on two opposite sides, until no more thaw.
    let mut frozen = graph.boards.crate_cells(node.board).without(node.cells);
    loop {
        let room = ground.without(frozen);
        let has_room = |cell, dir| stride.neighbor(cell, dir).is_some_and(|next| room.contains(next));
        let mut still_frozen = CellSet::EMPTY;
        for cell in frozen.iter() {
            let can_move = [Dir::Right, Dir::Down]
                .into_iter()
                .any(|dir| has_room(cell, dir) && has_room(cell, dir.opposite()));
            if !can_move {
                still_frozen.insert(cell);
            }
        }
        if still_frozen == frozen {
            return frozen;
        }
        frozen = still_frozen;
    }
}
