//! The art of a Salo room. Each thing is one drawing, made again for tiles of 4, 6, 8, 12 and 16 pixels, and
//! magnified for larger tiles. [`Sprite`](crate::ui::art::Sprite) explains the letters.

mod figures;
mod scenery;
mod switches;

pub use figures::{CRATE, GHOST, GHOST_CRATE, HEAD, NO_ENTRY, OPEN_CRATE, PLAYER};
pub use scenery::{BRICKS, DOOR, DoorVariant, LITTER, OPEN_WALL, PAINT, TORCH};
pub use switches::{BUTTON, LEVER, PLATE, TIMER};
