//! How red and blue are painted. Each has a shape as well as a hue: red is square, and blue is round.

use crate::games::salo::level::Color;
use crate::ui::art::{Hue, Palette, Stamp};

/// Returns the stamp for a thing of this color.
pub fn stamp_for(color: Color, palette: &Palette) -> Stamp<'_> {
    Stamp { is_round: color == Color::Blue, ..Stamp::new(hue_for(color, palette), palette) }
}

/// Returns the shades in which things of this color are painted.
pub fn hue_for(color: Color, palette: &Palette) -> Hue {
    match color {
        Color::Red => palette.red,
        Color::Blue => palette.blue,
    }
}

/// Returns the glyph of a lamp: square for red and round for blue, and filled if its switch is on.
pub fn lamp_glyph(color: Color, is_on: bool) -> char {
    match (color, is_on) {
        (Color::Red, true) => '■',
        (Color::Red, false) => '□',
        (Color::Blue, true) => '●',
        (Color::Blue, false) => '○',
    }
}
