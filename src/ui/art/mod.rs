//! The materials that painted boards are made of.
//!
//! A board is drawn in one of two styles. A *painted* board is pixel art, which needs 256 colors or more. A *bracket*
//! board is made of text, such as `[A]`, and takes its colors from `ui::theme`. This folder serves the painted style.
//!
//! - `color.rs` mixes colors, measures their contrast, and reduces them to those that the terminal has.
//! - `palette.rs` names every color by its role, for each theme and world.
//! - `canvas.rs` is a picture that has two pixels in each terminal cell.
//! - `sprite.rs` paints sprites, which are written as text in the source.
//!
//! Throughout, a *glyph* is a character on the screen, and its *ink* is its foreground color.

mod canvas;
mod color;
mod palette;
mod sprite;

pub use canvas::{Canvas, Size};
pub use color::{BLACK, ColorDepth, Rgb, WHITE};
pub use palette::{Hue, PaintOptions, Palette, Scenery};
pub use sprite::{Sprite, Square, Stamp, pixels_of};

use crate::games::grid::Dir;

/// Returns the solid arrowhead that points in `dir`.
pub fn arrowhead(dir: Dir) -> char {
    match dir {
        Dir::Right => '►',
        Dir::Down => '▼',
        Dir::Left => '◄',
        Dir::Up => '▲',
    }
}

/// Returns how far pixel number `index` is from the middle of a tile that is `count` pixels across.
/// The result is a fraction of the tile, between -0.5 and 0.5. It works for cells as well as for pixels.
pub fn offset_from_center(index: u16, count: u16) -> f32 {
    (f32::from(index) + 0.5) / f32::from(count) - 0.5
}

/// Returns the length of a vector. `f32::hypot` would make the program load the math library at every start.
pub fn vector_length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
