//! A shortcut: the player walks over most blue plates as if they were floor.
//!
//! A step onto a plate changes the board, so each plate that can be walked to multiplies the boards and nodes of a
//! room. But the player's own weight on a plate lasts only until the next step, and there are only three ways to
//! notice it: a wall flips, a save stores it, or the door opens. Where none of these can happen, the solver leaves
//! the plate off under the player, and only a crate turns it on.

use crate::games::grid::Pos;
use crate::games::salo::level::{Color, SaloLevel, Tile};

/// Returns whether the plate with this index, in the cell `at` of `side`, may ignore the player.
pub fn ignores_player(level: &SaloLevel, side: u8, at: Pos, index: usize) -> bool {
    let plate = &level.switches[index];
    let has_walls = level.walls_of(index).next().is_some();
    let is_beside_door = at.neighbors().iter().any(|neighbor| level.tile(side, *neighbor) == Tile::Door);
    // A plate that starts on has nothing to hold it, so walking over it turns it off for good.
    plate.color == Color::Blue && !plate.on && !has_walls && !is_beside_door
}
