//! The materials that painted boards are made of.
//!
//! A board is drawn in one of two styles. A *painted* board is pixel art, which needs 256 colors or more. A *bracket*
//! board is made of text, such as `[A]`, and takes its colors from `ui::theme`. This folder serves the painted style.
//!
//! - `color.rs` mixes colors, measures their contrast, and reduces them to those that the terminal has.
//! - `palette.rs` names every color by its role, for each theme and world.
//! - `canvas.rs` is a picture that has two pixels in each terminal cell.
//! - `sheet.rs` reads sprites that are written as text in the source.
//!
//! Throughout, a *glyph* is a character on the screen, and its *ink* is its foreground color.

mod canvas;
mod color;
mod palette;
mod sheet;

pub use canvas::{Canvas, Size};
pub use color::{BLACK, ColorDepth, Rgb, WHITE};
pub use palette::{Hue, PaintOptions, Palette, Scenery};
pub use sheet::SpriteSheet;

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

/// Returns the first of `candidates` that is at most `max_width` characters long. List the longest first.
pub fn first_that_fits<T: AsRef<str>>(candidates: &[T], max_width: u16) -> Option<&str> {
    candidates.iter().map(T::as_ref).find(|text| text.chars().count() <= max_width.into())
}

/// Hashes a position to a number below 100, for textures that look random but are the same in every frame.
pub fn noise(x: u16, y: u16) -> u8 {
    let mut hash = u32::from(x) << 16 | u32::from(y);
    hash = hash.wrapping_add(0x9e37).wrapping_mul(0x9e37_79b1);
    hash = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b);
    ((hash >> 16) % 100) as u8
}
