//! Paints the door, with its row of lamps, and the light that comes through when it opens.
//!
//! The door has one lamp for each switch in the room, so the player can see which are still off.

use super::sprites::{self, Variant};
use super::tile_painter::{TilePainter, hue_for, lamp_glyph};
use crate::games::salo::level::Color;
use crate::ui::art::{Canvas, Palette, WHITE};

/// The placeholder in the door's sprite for the first column of the lamps.
const LAMPS_PLACEHOLDER: char = 'P';

/// A switch, as the door shows it.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub key: char,
    pub color: Color,
    pub is_on: bool,
}

/// Draws the closed door. A lamp that is `None` stands for a switch that fog hides.
pub fn draw_door(canvas: &mut Canvas, is_ready: bool, lamps: &[Option<Lamp>], palette: &Palette) {
    let sprite = sprites::for_size(canvas.size()).door;
    let tile_painter = TilePainter { hue: palette.gold, ..TilePainter::new(Color::Red, palette) };
    let variant = if is_ready { Variant::Second } else { Variant::First };
    tile_painter.draw(canvas, sprite, variant, |glyph| (glyph == LAMPS_PLACEHOLDER).then(String::new));

    let Some((margin, row)) = sprite.glyphs.find(LAMPS_PLACEHOLDER) else { return };
    let (width, _) = canvas.size();
    let lamp_count = lamps.len() as u16;
    // If the lamps do not fit inside the door's frame, their row takes the tile's whole width.
    if lamp_count + 2 > width {
        canvas.draw_label(0, row, &" ".repeat(width.into()), palette.gold.deep, palette.gold.deep);
    }
    if lamp_count > width {
        draw_lamp_count(canvas, row, lamps, palette);
    } else {
        draw_lamps(canvas, row, margin, lamps, palette);
    }
}

/// Draws the lamps in the middle of `row`. `margin` is the width of the door's frame on each side.
fn draw_lamps(canvas: &mut Canvas, row: u16, margin: u16, lamps: &[Option<Lamp>], palette: &Palette) {
    let (width, rows) = canvas.size();
    let count = lamps.len() as u16;
    let has_room_for_gaps = rows > 3 && 2 * count <= width - 2 * margin;
    let gap = u16::from(has_room_for_gaps);
    let total_width = count + gap * count.saturating_sub(1);
    let columns = ((width - total_width) / 2..).step_by(usize::from(1 + gap));

    for (lamp, x) in lamps.iter().zip(columns) {
        let Some(Lamp { key, color, is_on }) = *lamp else {
            canvas.draw_label(x, row, "?", palette.iron.main, palette.gold.deep);
            continue;
        };
        let hue = hue_for(color, palette);
        let (ink, background) = if is_on { (hue.light, hue.dark) } else { (hue.main, palette.gold.deep) };
        canvas.draw_label(x, row, &lamp_glyph(color, is_on).to_string(), ink, background);
        if rows > 4 {
            canvas.set_glyph(x, row + 1, key, palette.text);
        }
    }
}

/// Draws a count in place of lamps that do not fit: "3/5" for three of five on, or "-2" if even that is too wide.
fn draw_lamp_count(canvas: &mut Canvas, row: u16, lamps: &[Option<Lamp>], palette: &Palette) {
    let (width, _) = canvas.size();
    let on_count = lamps.iter().flatten().filter(|lamp| lamp.is_on).count();
    let mut text = format!("{on_count}/{}", lamps.len());
    if text.len() > width.into() {
        text = format!("-{}", lamps.len() - on_count);
    }
    canvas.draw_label((width - text.len() as u16) / 2, row, &text, palette.text, palette.gold.deep);
}

/// Draws the light that comes through the door when it is `percent` open. The gap widens from the middle.
pub fn draw_opening(canvas: &mut Canvas, percent: u8, palette: &Palette) {
    let (width, rows) = canvas.size();
    let frame_width = if rows > 4 { 2 } else { 1 };
    let top = if rows > 2 { frame_width } else { 0 };
    let half_gap = (u16::from(percent) * (width / 2).saturating_sub(frame_width)).div_ceil(100).max(1);

    for x in (width / 2).saturating_sub(half_gap)..width.div_ceil(2) + half_gap {
        for y in top..2 * rows {
            // The light turns from white at the top to gold at the bottom.
            canvas.set_pixel(x, y, WHITE.mix(palette.gold.light, (50 * y / rows) as u8));
        }
    }
}
