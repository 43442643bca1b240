//! The single things that the legend has pictures of. Each style draws them in its own way.

use crate::games::grid::Dir;
use crate::games::salo::level::{Color, Tile};

#[derive(Clone, Copy)]
pub enum Icon {
    Player(Color),
    /// The player, in the cell that a load would put them in.
    PlayerOnGhost,
    OtherPlayer(Color),
    /// A switch, a wall, paint or the door, in a state. The door's is 1 if it is ready to open.
    Fixture(Tile, u8),
    Crate(Color),
    Ghost,
    BlockedGhost,
    /// A switch or a wall whose state a load would change.
    Changing {
        tile: Tile,
        from: u8,
        to: u8,
    },
    /// A crate that a load would move in a direction, or else take away.
    LeavingCrate(Color, Option<Dir>),
    GhostCrate(Color),
    /// A crate that a load would bring to the player's cell.
    ArrivingCrate(Color),
}
