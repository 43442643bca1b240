//! The small marks, in the ghost's color, that say what a load would do to a cell.
//!
//! | Mark | After a load |
//! | --- | --- |
//! | `→■` `→□` | This switch or wall is on, or off. Blue things have round lamps. |
//! | `→3` | This timer has three steps left. |
//! | `×` | This crate is not here. |
//! | `+[]` `+()` | A red or a blue crate is here too. In an empty cell, its ghost is drawn instead. |
//! | `2` | Slot 2 puts the player here. It is shown only in a room with several slots. |

use super::things::{hue_for, lamp_glyph};
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::salo::sight::Appearance;
use crate::ui::art::{Canvas, Hue, Palette};

/// Marks the top of a tile with what a load would change in it. Draws nothing if nothing would change.
pub fn draw_changes(
    canvas: &mut Canvas,
    level: &SaloLevel,
    tile: Tile,
    now: Appearance,
    loaded: Appearance,
    palette: &Palette,
) {
    if now.state != loaded.state {
        let text = state_text(level, tile, loaded.state);
        // A lever that is on has its knob at the top right.
        if level.is_usable(tile) && now.state > 0 {
            canvas.draw_badge((0, 0), &format!("→{text}"), palette.ghost, palette);
        } else {
            draw_becomes(canvas, &text, palette);
        }
    }

    let leaving: Vec<Color> =
        Color::ALL.into_iter().filter(|color| now.pile.has(*color) && !loaded.pile.has(*color)).collect();
    let is_pile = now.pile.red && now.pile.blue;
    for (color, left) in leaving.into_iter().zip(0..) {
        // In a pile, the cross has the color of the crate that goes.
        let hue = if is_pile { hue_for(color, palette) } else { palette.ghost };
        canvas.draw_badge((left, 0), "×", hue, palette);
    }
}

/// Iterates over the colors of the crates that a load would bring to a cell.
pub fn arriving_crates(now: Appearance, loaded: Appearance) -> impl Iterator<Item = Color> {
    Color::ALL.into_iter().filter(move |color| loaded.pile.has(*color) && !now.pile.has(*color))
}

/// Marks the right of a tile with each crate that a load would bring.
pub fn draw_arriving_crates(canvas: &mut Canvas, now: Appearance, loaded: Appearance, palette: &Palette) {
    let (width, rows) = canvas.size();
    // The top row may have a mark already, and the bottom row a slot's number.
    for (color, row) in arriving_crates(now, loaded).zip((0..=rows.saturating_sub(2).max(1)).rev()) {
        canvas.draw_badge((width - 3, row), "+", palette.ghost, palette);
        canvas.draw_badge(
            (width - 2, row),
            &String::from_iter(color.brackets()),
            hue_for(color, palette),
            palette,
        );
    }
}

/// Writes an arrow and `text` at the top right of a tile. The arrow is left out if there is no room for it.
pub fn draw_becomes(canvas: &mut Canvas, text: &str, palette: &Palette) {
    let (width, _) = canvas.size();
    let length = text.chars().count() as u16;
    if length < width {
        canvas.draw_badge((width - length - 1, 0), &format!("→{text}"), palette.ghost, palette);
    } else {
        canvas.draw_badge((0, 0), text, palette.ghost, palette);
    }
}

/// Writes the numbers of the `slots` that lead to a cell at its bottom right. The selected slot's is brighter.
pub fn draw_slot_numbers(canvas: &mut Canvas, slots: &[usize], selected: usize, palette: &Palette) {
    let (width, rows) = canvas.size();
    for (slot, left) in slots.iter().zip(width.saturating_sub(slots.len() as u16)..) {
        let main = if *slot == selected { palette.ghost.main } else { palette.ghost.deep };
        canvas.draw_badge((left, rows - 1), &(slot + 1).to_string(), Hue { main, ..palette.ghost }, palette);
    }
}

/// Returns a timer's count, or the lamp of any other switch or of a wall.
pub fn state_text(level: &SaloLevel, tile: Tile, state: u8) -> String {
    if let Tile::Switch(index) = tile
        && let SwitchKind::Timer(_) = level.switches[usize::from(index)].kind
        && state > 0
    {
        return state.to_string();
    }
    lamp_glyph(level.color_of(tile).unwrap_or_default(), state > 0).to_string()
}
