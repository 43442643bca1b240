//! A shortcut: what rock cuts off from the player is out of the game.
//!
//! A half-drawn room often has its door or a switch walled in. To find that out by trying everything could take the
//! whole budget. But no move crosses rock: a load only returns to a cell that some player has stood in.

use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::RoomState;
use crate::games::salo::solve::bitboard::{CellSet, Stride};

/// Returns every cell that a player could get to from `room_state`, if no crate or wall were ever in the way.
///
/// A load carries a cell from side to side, so this walks on the ground of all the sides together.
pub fn reachable_cells<const N: usize>(
    level: &SaloLevel,
    room_state: &RoomState,
    stride: Stride,
) -> CellSet<N> {
    let mut ground = CellSet::EMPTY;
    for (spot, tile) in level.tiles() {
        if level.is_ground(tile) {
            ground.insert(stride.cell(spot.at));
        }
    }

    // The pocket can have put a window, or a slot, anywhere.
    let starts = level.sides.iter().map(|side| side.start);
    let windows = room_state.windows.iter().map(|window| window.at);
    let slots = room_state.slots.iter().take(level.slots).flatten().map(|saved| saved.at);
    let mut frontier = CellSet::EMPTY;
    for at in starts.chain(windows).chain(slots) {
        frontier.insert(stride.cell(at));
    }

    let mut reached = CellSet::EMPTY;
    while !frontier.is_empty() {
        reached = reached | frontier;
        frontier = (frontier.neighbors(stride) & ground).without(reached);
    }
    reached & ground
}
