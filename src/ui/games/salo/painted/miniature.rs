//! The smallest tile, of two columns by one row, which only miniatures use.
//!
//! A thing is a block of its color here, and a switch has its letter and its lamp. If something stands on a thing,
//! it takes the left column.

use super::figures::Figure;
use super::marks::state_text;
use super::sprites::PLAYER;
use super::things::{hue_for, stamp_for};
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
        Tile::Wall(_) if is_on => canvas.map_pixels(|_, y, _| if y == 0 { hue.main } else { hue.dark }),
        Tile::Wall(_) => canvas.draw_text(0, 0, "::", hue.main),
        Tile::Paint(_) => canvas.draw_label(0, 0, "≈≈", hue.main, hue.deep),
        Tile::Door => canvas.map_pixels(|_, y, _| match (is_on, y) {
            (true, 0) => hue.light,
            (true, _) | (false, 0) => hue.main,
            (false, _) => hue.dark,
        }),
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
            Figure::Player { color, .. } => stamp_for(color, palette).draw(&mut drawn, PLAYER, 0),
            Figure::Crate(color) => {
                let hue = hue_for(color, palette);
                let text = match (color, is_shared) {
                    (Color::Red, false) => "[]",
                    (Color::Blue, false) => "()",
                    (Color::Red, true) => "⊠⊠",
                    (Color::Blue, true) => "⊗⊗",
                };
                drawn.draw_label(0, 0, text, hue.light, hue.dark);
            }
            _ => drawn.draw_badge((0, 0), "××", palette.failure, palette),
        }
        canvas.copy_cells_from(&drawn, |x, _| usize::from(x) == index || (index == 0 && !is_on_fixture));
    }
}
