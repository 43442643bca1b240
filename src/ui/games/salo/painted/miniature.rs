//! The smallest tile, of two columns by one row, which only miniatures use.
//!
//! A thing is a block of its color here, with a sign: a switch has its letter and its lamp, a wall its letter, and the
//! player two eyes. If something stands on a thing, it takes the left column.

use super::figures::Figure;
use super::marks::state_text;
use super::things::{crate_glyph, hue_for};
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::ui::art::{Canvas, Hue, Palette};

pub fn draw_fixture(canvas: &mut Canvas, level: &SaloLevel, tile: Tile, state: u8, palette: &Palette) {
    let is_on = state > 0;
    let hue = level.color_of(tile).map_or(palette.gold, |color| hue_for(color, palette));
    let letter = level.label_of(tile).chars().next().unwrap_or(' ');
    let shade = |main| Hue { main, ..hue };
    match tile {
        Tile::Switch(_) => {
            let state = state_text(level, tile, state);
            let text = if state.len() == 2 { state } else { format!("{letter}{state}") };
            canvas.draw_badge((0, 0), &text, shade(if is_on { hue.light } else { hue.deep }), palette);
        }
        Tile::Wall(_) if is_on => canvas.draw_label(0, 0, &format!(" {letter}"), hue.light, hue.dark),
        Tile::Wall(_) => canvas.draw_text(0, 0, "::", hue.main),
        Tile::Paint(_) => canvas.draw_label(0, 0, "≈≈", hue.main, hue.deep),
        Tile::Door if is_on => canvas.draw_label(0, 0, " ·", hue.deep, hue.main),
        Tile::Door => canvas.draw_label(0, 0, " ·", hue.light, hue.dark),
        Tile::Rock | Tile::Floor | Tile::Crate(_) => {}
    }
}

/// Draws the real figures, and a load that would fail. A miniature has no room for ghosts.
pub fn draw_figures(canvas: &mut Canvas, figures: &[Figure], is_on_fixture: bool, palette: &Palette) {
    let shown = figures.iter().filter(|figure| figure.is_solid() || **figure == Figure::BlockedGhost);
    let is_shared = is_on_fixture || shown.clone().count() > 1;
    for (index, figure) in shown.take(2).enumerate() {
        let mut drawn = canvas.clone();
        match *figure {
            Figure::Player { color, .. } => {
                let eyes = match color {
                    _ if is_shared => "☺☺",
                    Color::Red => "▪▪",
                    Color::Blue => "••",
                };
                drawn.draw_label(0, 0, eyes, palette.night, hue_for(color, palette).main);
            }
            Figure::Crate(color) => {
                let hue = hue_for(color, palette);
                let glyphs = if is_shared { [crate_glyph(color); 2] } else { color.brackets() };
                drawn.draw_label(0, 0, &String::from_iter(glyphs), hue.light, hue.dark);
            }
            _ => drawn.draw_badge((0, 0), "××", palette.failure, palette),
        }
        canvas.copy_cells_from(&drawn, |x, _| usize::from(x) == index || (index == 0 && !is_on_fixture));
    }
}
