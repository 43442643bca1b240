//! The small marks, in the ghost's color, that say what a load would do to a cell.
//!
//! | Mark | After a load |
//! | --- | --- |
//! | `→■` `→□` | This switch or wall is on, or off. Blue things have round lamps. |
//! | `→3` | This timer has three steps left. |
//! | `×` | This crate is not here. |
//! | `+` and a small crate | That crate is here too. In an empty cell, its ghost is drawn instead. |
//! | `2` | Slot 2 puts the player here. It is shown only in a room with several slots. |

use super::sprites::GHOST_CRATE;
use super::things::{crate_glyph, hue_for, lamp_glyph, stamp_for};
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::salo::sight::Appearance;
use crate::ui::art::{Canvas, Hue, Palette, Square};

/// Tiles of this many columns have room for a space on each side of a mark.
const MIN_WIDTH_FOR_PADDING: u16 = 12;
/// In a narrower tile, a small crate would hide whoever stands there, so a glyph stands for it.
const MIN_WIDTH_FOR_SMALL_CRATE: u16 = 8;

/// Marks the right of a tile with what a load would change in it. Draws nothing if nothing would change.
///
/// Every mark is at the right, so that those of neighboring tiles do not run together.
pub fn draw_changes(
    canvas: &mut Canvas,
    level: &SaloLevel,
    tile: Tile,
    now: Appearance,
    loaded: Appearance,
    palette: &Palette,
) {
    let is_changing = now.state != loaded.state;
    if is_changing {
        // A lever that is on has its knob at the top right, and every switch has its label in the last row.
        let hides_knob = kind_of(level, tile) == Some(SwitchKind::Lever) && now.state > 0;
        let row = if hides_knob { canvas.size().1 - 2 } else { 0 };
        let text = format!("→{}", state_text(level, tile, loaded.state));
        draw_mark(canvas, row, &text, palette.ghost, palette);
    }

    let is_leaving = |color| now.pile.has(color) && !loaded.pile.has(color);
    let hue = match (is_leaving(Color::Red), is_leaving(Color::Blue)) {
        (false, false) => return,
        // If only one crate of a pile goes, the cross has its color.
        (true, false) if now.pile.blue => palette.red,
        (false, true) if now.pile.red => palette.blue,
        _ => palette.ghost,
    };
    draw_mark(canvas, is_changing.into(), "×", hue, palette);
}

/// Writes `text` at the right of a row.
fn draw_mark(canvas: &mut Canvas, row: u16, text: &str, hue: Hue, palette: &Palette) {
    let (width, _) = canvas.size();
    let has_room = width >= MIN_WIDTH_FOR_PADDING && text.chars().count() + 2 <= width.into();
    let text = if has_room { format!(" {text} ") } else { text.to_owned() };
    canvas.draw_badge((width.saturating_sub(text.chars().count() as u16), row), &text, hue, palette);
}

/// Iterates over the colors of the crates that a load would bring to a cell.
pub fn arriving_crates(now: Appearance, loaded: Appearance) -> impl Iterator<Item = Color> {
    Color::ALL.into_iter().filter(move |color| loaded.pile.has(*color) && !now.pile.has(*color))
}

/// Marks the right of a tile with each crate that a load would bring.
pub fn draw_arriving_crates(canvas: &mut Canvas, now: Appearance, loaded: Appearance, palette: &Palette) {
    let (width, rows) = canvas.size();
    let colors: Vec<Color> = arriving_crates(now, loaded).collect();
    if let [color] = colors[..]
        && width >= MIN_WIDTH_FOR_SMALL_CRATE
    {
        let side = width / 2;
        let square = Square { left: side, top: side, side };
        canvas.blend_square(square.left, square.top, side, palette.night, 100);
        stamp_for(color, palette).draw_in(canvas, square, GHOST_CRATE, 0);
        canvas.draw_badge((side - 1, rows * 3 / 4), "+", palette.ghost, palette);
        return;
    }

    // The top row may have a mark already, and the bottom row a slot's number.
    for (color, row) in colors.into_iter().zip((0..=rows.saturating_sub(2).max(1)).rev()) {
        canvas.draw_badge((width - 2, row), "+", palette.ghost, palette);
        canvas.draw_badge(
            (width - 1, row),
            &crate_glyph(color).to_string(),
            hue_for(color, palette),
            palette,
        );
    }
}

/// Writes an arrow and `text` at the top right of a tile. The arrow is left out if there is no room for it.
pub fn draw_becomes(canvas: &mut Canvas, text: &str, palette: &Palette) {
    let arrow = if text.chars().count() < canvas.size().0.into() { "→" } else { "" };
    draw_mark(canvas, 0, &format!("{arrow}{text}"), palette.ghost, palette);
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
    match kind_of(level, tile) {
        Some(SwitchKind::Timer(_)) if state > 0 => state.to_string(),
        _ => lamp_glyph(level.color_of(tile).unwrap_or_default(), state > 0).to_string(),
    }
}

fn kind_of(level: &SaloLevel, tile: Tile) -> Option<SwitchKind> {
    if let Tile::Switch(index) = tile { Some(level.switches[usize::from(index)].kind) } else { None }
}
