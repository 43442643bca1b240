//! The smallest tile, of two columns by one row, which only miniatures use.
//!
//! Most things are a plain block of their color here, since a row of signs cannot be taken in at a glance. Only what
//! stands on top is shown, except that a player shares the tile with a wall or a crate that they are inside.

use super::colors::hue_for;
use super::figures::{Figure, Surroundings};
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::ui::art::{Canvas, Hue, Palette, Rgb};

/// The opacity of paint, and of a wall that is off, in percent.
const STAIN_OPACITY: u8 = 30;

pub fn draw_fixture(canvas: &mut Canvas, level: &SaloLevel, tile: Tile, state: u8, palette: &Palette) {
    let is_on = state > 0;
    let hue = level.color_of(tile).map_or(palette.gold, |color| hue_for(color, palette));
    match tile {
        Tile::Switch(_) => {
            let main = if is_on { hue.light } else { hue.deep };
            canvas.draw_badge((0, 0), &format!("{} ", level.label_of(tile)), Hue { main, ..hue }, palette);
        }
        Tile::Wall(_) if is_on => fill(canvas, hue.dark, hue.dark),
        Tile::Wall(_) | Tile::Paint(_) => canvas.tint(hue.main, STAIN_OPACITY),
        Tile::Door if is_on => fill(canvas, hue.main, hue.light),
        Tile::Door => fill(canvas, hue.main, hue.dark),
        Tile::Rock | Tile::Floor | Tile::Crate(_) => {}
    }
}

/// Draws the player and a crate, or a load that would fail. A miniature has no room for ghosts.
pub fn draw_figures(canvas: &mut Canvas, figures: &[Figure], surroundings: Surroundings, palette: &Palette) {
    let mut is_inside = surroundings == Surroundings::Wall;
    // The player comes first in the list, and must be drawn last.
    for figure in figures.iter().rev() {
        match *figure {
            Figure::Crate(color) => {
                let hue = hue_for(color, palette);
                fill(canvas, hue.light, hue.main);
                is_inside = true;
            }
            Figure::Player { color, .. } => {
                let eye = if color == Color::Red { "▪" } else { "•" };
                let eyes = eye.repeat(if is_inside { 1 } else { 2 });
                canvas.draw_label(0, 0, &eyes, palette.night, hue_for(color, palette).main);
            }
            Figure::BlockedGhost => canvas.draw_badge((0, 0), "××", palette.failure, palette),
            _ => {}
        }
    }
}

fn fill(canvas: &mut Canvas, upper: Rgb, lower: Rgb) {
    canvas.map_pixels(|_, y, _| if y == 0 { upper } else { lower });
}
