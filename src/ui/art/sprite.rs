//! Sprites, which are written as text in the source, and the [`Stamp`] that paints them.
//!
//! A [`Sprite`] is one thing, drawn at several sizes. Each drawing is a square of pixels, and may have several
//! *variants* side by side, such as a lever that is off and one that is on. Larger sizes are made by magnifying.
//!
//! | Letter | Color |
//! | --- | --- |
//! | `.` | None. |
//! | `l` `m` `d` `e` | The thing's own: light, main, dark and deep. |
//! | `w` `i` `j` `n` | Iron, from white to dark. |
//! | `g` `s` `p` `k` | Gold, skin, a ghost's sheet, and black. |
//! | `o` | An eye, which moves as its owner looks left or right. |
//! | `x` | A shadow on whatever is there. |
//! | A capital | The same as its small letter, but left out of a round thing. |

use super::canvas::Canvas;
use super::color::{BLACK, Rgb};
use super::palette::{Hue, Palette};

const OPAQUE: u8 = 100;
const SHADOW_OPACITY: u8 = 30;

/// The drawings of one thing, from the smallest up, each with the length of its side in pixels.
#[derive(Clone, Copy)]
pub struct Sprite(pub &'static [(u16, &'static str)]);

/// A square of pixels on a canvas.
#[derive(Clone, Copy)]
pub struct Square {
    pub left: u16,
    pub top: u16,
    pub side: u16,
}

/// How to paint a sprite.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub palette: &'a Palette,
    pub hue: Hue,
    /// Blue things are round, so that they can be told from red ones without seeing color.
    pub is_round: bool,
    /// In percent.
    pub opacity: u8,
    /// How many of the drawing's pixels the eyes are moved to the right.
    pub gaze: i16,
}

impl Sprite {
    /// Returns the drawing that best fills a square of `side` pixels, with its own side and its magnification.
    fn drawing_for(self, side: u16) -> Option<(&'static str, u16, u16)> {
        let fitting = self.0.iter().filter(|(drawn_side, _)| *drawn_side <= side);
        // A crude drawing is not magnified, even to fill the square better.
        let (drawn_side, text) = fitting.max_by_key(|(drawn_side, _)| {
            let fills_square = side.is_multiple_of(*drawn_side) && side <= 2 * drawn_side;
            (fills_square, *drawn_side)
        })?;
        Some((text, *drawn_side, side / drawn_side))
    }
}

impl Square {
    /// Returns the square that covers a whole tile.
    pub fn filling(canvas: &Canvas) -> Self {
        Self { left: 0, top: 0, side: canvas.size().0 }
    }
}

impl<'a> Stamp<'a> {
    pub fn new(hue: Hue, palette: &'a Palette) -> Self {
        Self { palette, hue, is_round: false, opacity: OPAQUE, gaze: 0 }
    }

    /// Paints a variant of `sprite` over a whole tile.
    pub fn draw(&self, canvas: &mut Canvas, sprite: Sprite, variant: usize) {
        self.draw_in(canvas, Square::filling(canvas), sprite, variant);
    }

    /// Paints a variant of `sprite` in `square`. A drawing that does not fill the square stands at its foot.
    pub fn draw_in(&self, canvas: &mut Canvas, square: Square, sprite: Sprite, variant: usize) {
        let Some((text, drawn_side, scale)) = sprite.drawing_for(square.side) else { return };
        let spare = square.side - drawn_side * scale;
        let mut paint = |x: u16, y: u16, color: Rgb, opacity: u8| {
            // The square's left may have wrapped below zero. The canvas clips whatever is outside it.
            let left = square.left.wrapping_add(spare / 2 + x * scale);
            canvas.blend_square(left, square.top + spare + y * scale, scale, color, opacity);
        };

        let mut eyes = Vec::new();
        for (x, y, letter) in pixels_of(text, variant) {
            match letter {
                'x' => paint(x, y, BLACK, SHADOW_OPACITY),
                _ if letter.is_ascii_uppercase() && self.is_round => {}
                _ => paint(x, y, self.color_of(letter), self.opacity),
            }
            if letter == 'o' {
                eyes.push((x.saturating_add_signed(self.gaze), y));
            }
        }
        for (x, y) in eyes {
            paint(x, y, self.palette.night, OPAQUE);
        }
    }

    fn color_of(&self, letter: char) -> Rgb {
        let Palette { iron, gold, ghost, skin, night, .. } = self.palette;
        match letter.to_ascii_lowercase() {
            'l' => self.hue.light,
            'm' => self.hue.main,
            'd' => self.hue.dark,
            'e' => self.hue.deep,
            'w' => iron.light,
            'i' => iron.main,
            'j' => iron.dark,
            'n' => iron.deep,
            'g' => gold.main,
            'p' => ghost.main.mix(ghost.light, 55),
            // An eye is painted last, so there is skin beneath it in case it has moved.
            's' | 'o' => *skin,
            _ => *night,
        }
    }
}

/// Returns `(x, y, letter)` for each pixel of one variant of a drawing, or of its last variant if it has fewer.
pub fn pixels_of(drawing: &str, variant: usize) -> impl Iterator<Item = (u16, u16, char)> {
    let rows = drawing.lines().filter_map(move |line| line.split_ascii_whitespace().take(variant + 1).last());
    rows.zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(letter, x)| (x, y, letter)))
        .filter(|&(_, _, letter)| letter != '.')
}
