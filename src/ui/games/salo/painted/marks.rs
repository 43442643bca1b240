//! The small marks, in the ghost's color, that say what a load would do to a cell.
//!
//! | Mark | After a load |
//! | --- | --- |
//! | `→■` `→□` | This switch or wall is on, or off. The mark follows its label. Blue things have round lamps. |
//! | `→3` | This timer has three steps left. |
//! | `←` | This crate is further that way. |
//! | `×` | This crate is not here, and there is no arrow to say where it goes. |
//! | `+[]` `+()` | A red or a blue crate is here too. Its ghost, or an arrow in the next cell, may say so instead. |
//! | `2` | Slot 2 puts the player here. It is shown only in a room with several slots. |

use super::colors::{hue_for, lamp_glyph};
use crate::games::grid::Dir;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::pocket::slot_number;
use crate::games::salo::sight::Appearance;
use crate::ui::art::{Canvas, Hue, Palette};

/// Returns the mark for a switch or a wall that a load would take from one state to another, or "" if they are equal.
pub fn change_text(level: &SaloLevel, tile: Tile, now: u8, loaded: u8) -> String {
    let lamp = lamp_glyph(level.color_of(tile).unwrap_or_default(), loaded > 0);
    let has_count = level.shows_count(tile, now.max(loaded));
    match (now, loaded) {
        _ if now == loaded => String::new(),
        // A timer that is off shows its full count, so a count alone would seem to be no change.
        (0, _) if has_count => format!("→{lamp}{loaded}"),
        (_, 1..) if has_count => format!("→{loaded}"),
        _ => format!("→{lamp}"),
    }
}

/// Writes a mark at a place in a tile. It is light on dark, so that a lamp which is on looks lit.
pub fn draw_mark(canvas: &mut Canvas, (left, row): (u16, u16), text: &str, palette: &Palette) {
    canvas.draw_label(left, row, text, palette.ghost.main, palette.night);
}

/// Writes a mark at the top right of a tile. Its arrow is left out if there is no room for it.
pub fn draw_corner_mark(canvas: &mut Canvas, text: &str, palette: &Palette) {
    let (width, _) = canvas.size();
    let text = if text.chars().count() > width.into() { text.trim_start_matches('→') } else { text };
    draw_mark(canvas, (width.saturating_sub(text.chars().count() as u16), 0), text, palette);
}

/// Marks the crates that a load would take from a cell, with an arrow if they go `toward` a side, and else a cross.
pub fn draw_leaving_crates(
    canvas: &mut Canvas,
    now: Appearance,
    loaded: Appearance,
    toward: Option<Dir>,
    palette: &Palette,
) {
    let is_leaving = |color| now.pile.has(color) && !loaded.pile.has(color);
    let hue = match (is_leaving(Color::Red), is_leaving(Color::Blue)) {
        (false, false) => return,
        // If only one crate of a pile goes, the mark has its color.
        (true, false) if now.pile.blue => palette.red,
        (false, true) if now.pile.red => palette.blue,
        _ => palette.ghost,
    };
    let (width, _) = canvas.size();
    let glyph = toward.map_or('×', Dir::arrow);
    let text = if width >= 12 { format!(" {glyph} ") } else { glyph.to_string() };
    canvas.draw_badge((width - text.chars().count() as u16, 0), &text, hue, palette);
}

/// Iterates over the colors of the crates that a load would bring to a cell.
pub fn arriving_crates(now: Appearance, loaded: Appearance) -> impl Iterator<Item = Color> {
    Color::ALL.into_iter().filter(move |color| loaded.pile.has(*color) && !now.pile.has(*color))
}

/// Marks the right of a tile with each crate that a load would bring.
pub fn draw_arriving_crates(
    canvas: &mut Canvas,
    tile: Tile,
    now: Appearance,
    loaded: Appearance,
    palette: &Palette,
) {
    let (width, rows) = canvas.size();
    // The bottom row may have a label.
    let lowest = if tile == Tile::Floor { rows - 1 } else { rows.saturating_sub(2).max(1) };
    for (color, row) in arriving_crates(now, loaded).zip((0..=lowest).rev()) {
        draw_mark(canvas, (width - 3, row), "+", palette);
        canvas.draw_badge(
            (width - 2, row),
            &String::from_iter(color.brackets()),
            hue_for(color, palette),
            palette,
        );
    }
}

/// Writes the numbers of the `slots` that lead to a cell at its top left. The selected slot's is brighter.
pub fn draw_slot_numbers(canvas: &mut Canvas, slots: &[usize], selected: usize, palette: &Palette) {
    for (slot, left) in slots.iter().zip(0..) {
        let main = if *slot == selected { palette.ghost.main } else { palette.ghost.deep };
        canvas.draw_badge((left, 0), &slot_number(*slot).to_string(), Hue { main, ..palette.ghost }, palette);
    }
}
