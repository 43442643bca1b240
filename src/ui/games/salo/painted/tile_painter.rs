//! Paints a [`Sprite`] in the color and shape of one thing.
//!
//! Red things are square and blue ones are round, so the two can be told apart without seeing color. Sprites are
//! written once, for red, and [`TilePainter`] rounds them for blue. [`sprites`](super::sprites) lists the
//! characters that they are written in.

use super::sprites::{Sprite, Variant};
use crate::games::salo::level::Color;
use crate::ui::art::{BLACK, Canvas, Hue, Palette, Rgb};

const OPAQUE: u8 = 100;

/// Paints sprites in the color, shape and opacity of one thing.
#[derive(Clone, Copy)]
pub struct TilePainter<'a> {
    pub palette: &'a Palette,
    /// The thing's color by the rules, which decides its shape.
    pub color: Color,
    /// The shades that the thing is painted in. They usually follow from `color`, but a ghost has its own.
    pub hue: Hue,
    /// In percent. Below 100, the ground shows through.
    pub opacity: u8,
    /// Whether the thing's key is drawn on gold, as it is while its wire is shown.
    pub is_highlighted: bool,
}

impl<'a> TilePainter<'a> {
    /// Returns the painter for an ordinary, opaque thing of this color.
    pub fn new(color: Color, palette: &'a Palette) -> Self {
        Self { palette, color, hue: hue_for(color, palette), opacity: OPAQUE, is_highlighted: false }
    }

    /// Draws a sprite's pixels and then its glyphs.
    ///
    /// `text_for` is asked about each glyph. If the glyph is a placeholder, it returns the text to draw instead.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        sprite: Sprite,
        variant: Variant,
        text_for: impl Fn(char) -> Option<String>,
    ) {
        let palette = self.palette;
        for (x, y, code) in sprite.pixels.marks(variant as usize) {
            if let Some(color) = self.pixel_color(code) {
                canvas.blend_pixel(x, y, color, self.opacity);
            }
        }

        // Glyphs are drawn from right to left, so that a placeholder's text can run over the glyphs after it.
        let glyphs: Vec<_> = sprite.glyphs.marks(variant as usize).collect();
        for (x, row, glyph) in glyphs.into_iter().rev() {
            let background = canvas.background_at(x, row);
            match (glyph, text_for(glyph)) {
                ('K', Some(key)) if self.is_highlighted => {
                    canvas.draw_label(x, row, &key, palette.night, palette.gold.main);
                }
                // A timer's clock is dim while the timer is off.
                ('T', Some(clock)) if variant == Variant::First => {
                    canvas.draw_text(x, row, &clock, palette.iron.dark)
                }
                (_, Some(text)) => canvas.draw_text(x, row, &text, palette.text_ink_on(background, self.hue)),
                // The player's face and the door's knob have no color of their own.
                ('•' | '@', None) => {
                    canvas.set_glyph(x, row, glyph, palette.text_ink_on(background, palette.iron))
                }
                (_, None) => {
                    canvas.set_glyph(
                        x,
                        row,
                        shape_glyph(glyph, self.color),
                        palette.line_ink_on(background, self.hue),
                    );
                }
            }
        }
    }

    /// Returns the color that a character in a sprite's pixels stands for, or `None` if the pixel is left out.
    fn pixel_color(&self, code: char) -> Option<Rgb> {
        let is_square_corner = code.is_ascii_uppercase();
        if is_square_corner && self.color == Color::Blue {
            return None;
        }

        let hue = self.hue;
        let Palette { iron, gold, skin, .. } = self.palette;
        Some(match code.to_ascii_lowercase() {
            'l' => hue.light,
            'm' => hue.main,
            'd' => hue.dark,
            'e' => hue.deep,
            'w' => iron.light,
            'i' => iron.main,
            'j' => iron.dark,
            'n' => iron.deep,
            'g' => gold.main,
            'b' => gold.dark,
            'c' => gold.deep,
            // A faint figure is all one hue, skin included.
            's' if self.opacity < OPAQUE => hue.main.mix(hue.light, 30),
            's' => *skin,
            _ => BLACK,
        })
    }
}

/// Returns the shades in which things of this color are painted.
pub fn hue_for(color: Color, palette: &Palette) -> Hue {
    match color {
        Color::Red => palette.red,
        Color::Blue => palette.blue,
    }
}

/// Returns the glyph of a switch's lamp: square for red and round for blue, and filled if the switch is on.
pub fn lamp_glyph(color: Color, is_on: bool) -> char {
    shape_glyph(if is_on { '■' } else { '□' }, color)
}

/// Returns `glyph` as it is for a red thing, and its round form for a blue one.
fn shape_glyph(glyph: char, color: Color) -> char {
    if color == Color::Red {
        return glyph;
    }
    match glyph {
        '[' => '(',
        ']' => ')',
        '┏' => '╭',
        '┓' => '╮',
        '┗' => '╰',
        '┛' => '╯',
        '━' => '─',
        '┃' => '│',
        '■' => '●',
        '□' => '○',
        _ => glyph,
    }
}
