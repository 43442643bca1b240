//! What painted boards are made of: colors, a canvas of half-cell pixels, and sheets of sprites.

mod canvas;
mod color;
mod palette;
mod sheet;

pub use canvas::{Canvas, Size};
pub use color::{BLACK, Depth, Rgb, WHITE};
pub use palette::{Hue, Painting, Palette, Scenery};
pub use sheet::Sheet;

use crate::games::grid::Dir;

/// The solid arrowhead that shows a facing.
pub fn pointer(dir: Dir) -> char {
    ['►', '▼', '◄', '▲'][dir as usize]
}

/// How far the middle of the pixel or cell `part` is from the middle of a tile that has `parts` of them, in tiles.
pub fn off_center(part: u16, parts: u16) -> f32 {
    (f32::from(part) + 0.5) / f32::from(parts) - 0.5
}

/// Not `hypot`, which would cost every start the loading of the math library.
pub fn length(across: f32, down: f32) -> f32 {
    (across * across + down * down).sqrt()
}

/// The first of `forms`, which go from the longest down, that takes at most `room` columns.
pub fn first_within<T: AsRef<str>>(forms: &[T], room: u16) -> Option<&str> {
    forms.iter().map(T::as_ref).find(|form| form.chars().count() <= room.into())
}

/// A number below 100 that looks random, and is always the same for one place.
pub fn noise(x: u16, y: u16) -> u8 {
    let mixed = (u32::from(x) << 16 | u32::from(y)).wrapping_add(0x9e37).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16).rem_euclid(100) as u8
}
