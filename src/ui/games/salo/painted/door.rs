//! Paints the door, with its row of lamps, and the light that comes through when it opens.
//!
//! The door has one lamp for each switch in the room, so the player can see which are still off.

use super::colors::{hue_for, lamp_glyph};
use super::sprites::{DOOR, DoorVariant};
use crate::games::salo::level::Color;
use crate::ui::art::{Canvas, Hue, Palette, Stamp, WHITE};

/// A switch, as the door shows it.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub key: char,
    pub color: Color,
    pub is_on: bool,
}

pub fn draw_door(canvas: &mut Canvas, is_ready: bool, palette: &Palette) {
    let variant = if is_ready { DoorVariant::Ready } else { DoorVariant::Shut };
    Stamp::new(palette.gold, palette).draw(canvas, DOOR, variant as usize);
}

/// Draws a door's lamps, with their switches' letters if there is room. A lamp that is `None` stands for a switch that
/// fog hides.
pub fn draw_lamps(canvas: &mut Canvas, lamps: &[Option<Lamp>], palette: &Palette) {
    let (width, rows) = canvas.size();
    let row = lamp_row(rows);
    if lamps.len() > width.into() {
        let text = count_text(lamps, width);
        canvas.draw_label((width - text.len() as u16) / 2, row, &text, palette.text, palette.night);
        return;
    }

    // The letters keep within the door's frame.
    let has_letters = 2 * lamps.len() as u16 + 2 <= width;
    let pitch = 1 + u16::from(has_letters);
    let first = (width - pitch * lamps.len() as u16) / 2;
    for (lamp, x) in lamps.iter().zip((first..).step_by(pitch.into())) {
        let Some(Lamp { key, color, is_on }) = *lamp else {
            canvas.draw_label(x, row, &"?".repeat(pitch.into()), palette.iron.main, palette.night);
            continue;
        };
        let hue = hue_for(color, palette);
        let glyph = lamp_glyph(color, is_on);
        let text = if has_letters { format!("{key}{glyph}") } else { glyph.to_string() };
        // A lamp looks like the label of its switch.
        canvas.draw_badge(
            (x, row),
            &text,
            Hue { main: if is_on { hue.main } else { hue.deep }, ..hue },
            palette,
        );
    }
}

/// Returns the row in which a door has its lamps, and a doorway its number.
pub fn lamp_row(rows: u16) -> u16 {
    (rows / 4).max(1)
}

/// Returns the lamps as text of at most `width` columns.
pub fn lamps_text(lamps: &[Option<Lamp>], width: u16) -> String {
    if lamps.len() > width.into() {
        return count_text(lamps, width);
    }
    lamps.iter().flatten().map(|lamp| lamp_glyph(lamp.color, lamp.is_on)).collect()
}

/// Returns a count in place of lamps that do not fit: "3/5" for three of five on, or "-2" if even that is too wide.
fn count_text(lamps: &[Option<Lamp>], width: u16) -> String {
    let on_count = lamps.iter().flatten().filter(|lamp| lamp.is_on).count();
    let text = format!("{on_count}/{}", lamps.len());
    if text.len() <= width.into() { text } else { format!("-{}", lamps.len() - on_count) }
}

/// Draws the door `percent` open, with light coming through. The gap widens from the middle.
pub fn draw_opening(canvas: &mut Canvas, percent: u8, palette: &Palette) {
    let (width, _) = canvas.size();
    let half_gap = (u16::from(percent) * (width / 2)).div_ceil(100).max(1);

    // An open door is drawn with the night inside it, so light takes the night's place.
    let daylight = Palette { night: WHITE, ..*palette };
    let mut open = canvas.clone();
    Stamp::new(palette.gold, &daylight).draw(&mut open, DOOR, DoorVariant::Open as usize);
    canvas.copy_cells_from(&open, |x, _| (width / 2 - half_gap..width / 2 + half_gap).contains(&x));
}
