//! The bottom layer of a tile: floor, rock or fog.
//!
//! The ground is nearly flat in color. That leaves the eye to the things on it, and takes few bytes to send. The bare
//! numbers passed to `mix` are percentages.

use super::sprites::{LITTER, TORCH};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::ui::art::{BLACK, Canvas, ColorDepth, Hue, Palette, Size, Stamp};
use crate::ui::games::salo::view::{RockStyle, RoomView, Showing};

/// Returns a tile of bare rock or bare floor.
pub fn render_ground(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    if view.tile(at) == Tile::Rock {
        render_rock(view, at, size, palette)
    } else {
        render_floor(view, at, size, palette)
    }
}

/// Returns the tile of a cell that has never been seen: gray mist, with question marks in it.
pub fn render_fog(at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (width, rows) = size;
    let mist = palette.iron.deep;
    let mut canvas = Canvas::new(size, mist);
    canvas.stipple(mist, palette.quiet_text, |x, row| {
        let wisp = (u16::from(at.x) * width + x + 5 * (u16::from(at.y) * rows + row)) % 12;
        wisp < 7
    });
    if rows > 1 {
        canvas.draw_label(width / 2 - 1, (rows - 1) / 2, "??", palette.quiet_text, mist);
    }
    canvas
}

fn render_floor(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let mut canvas = Canvas::new(size, palette.floor_at(at));
    if view.tile(at) == Tile::Floor && view.showing == Showing::Room && palette.depth == ColorDepth::TrueColor
    {
        draw_litter(&mut canvas, at, palette);
    }
    // A preview is striped, so that it is never taken for the room as it is.
    if view.showing == Showing::AfterLoad && size.1 > 1 {
        canvas.map_pixels(|_, y, floor| if y % 2 == 1 { floor.mix(BLACK, 14) } else { floor });
    }
    let is_below_rock = view.tile(at.toward(Dir::Up)) == Tile::Rock;
    if is_below_rock && size.1 >= 4 && palette.depth == ColorDepth::TrueColor {
        canvas.map_pixels(|_, y, floor| if y < size.1 / 4 { floor.mix(BLACK, 30) } else { floor });
    }
    canvas
}

/// Draws moss, a crack or pebbles on about one cell in four. They are shades of the floor, so as not to look like things.
fn draw_litter(canvas: &mut Canvas, at: Pos, palette: &Palette) {
    let variant = (usize::from(at.x) * 7 + usize::from(at.y) * 3 + usize::from(at.x & at.y)) % 11;
    if variant < 3 {
        let hue = Hue {
            main: palette.floor[1].mix(palette.stone, 55),
            dark: palette.floor[0].mix(BLACK, 18),
            ..palette.iron
        };
        Stamp::new(hue, palette).draw(canvas, LITTER, variant);
    }
}

pub fn draw_torch(canvas: &mut Canvas, palette: &Palette) {
    Stamp::new(Hue { main: palette.gold.main.mix(palette.red.main, 40), ..palette.gold }, palette)
        .draw(canvas, TORCH, 0);
}

/// Rock is seen from above and a little in front, so where it has floor below, it has a *face* of masonry.
fn render_rock(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let is_open = |at: Pos| view.tile(at) != Tile::Rock && view.is_seen(at);
    let mut canvas = if view.cursor.is_some() && !view.is_beyond_editing(at) {
        // In the editor all of the rock is shown, and checkered, since its cells must be found.
        let is_darker = (at.x ^ at.y) & 1 == 1;
        Canvas::new(size, if is_darker { palette.rock.mix(palette.night, 35) } else { palette.rock })
    } else {
        let is_cropped = view.rock == RockStyle::Rim || view.cursor.is_some();
        let beyond_rim = if is_cropped { palette.night } else { palette.rock.mix(palette.night, 45) };
        render_rim(at, Canvas::new(size, beyond_rim), palette, is_open)
    };

    if size.1 > 1 && is_open(at.toward(Dir::Down)) {
        draw_face(&mut canvas, at, view.rock == RockStyle::Tall, palette);
    }
    canvas
}

/// Draws courses of blocks along the foot of a tile of rock, or over all of it, with mortar, if it `is_tall`.
fn draw_face(canvas: &mut Canvas, at: Pos, is_tall: bool, palette: &Palette) {
    let (width, rows) = canvas.size();
    let top_row = if is_tall { 0 } else { rows - rows.div_ceil(4) };
    if palette.depth == ColorDepth::Indexed {
        // There are no dark shades of the world's stone to paint with, so a stipple stands in for one.
        canvas.map_pixels(|_, y, above| if y < 2 * top_row { above } else { palette.rock });
        canvas.stipple(palette.rock, palette.stone, |_, row| row >= top_row);
        return;
    }

    // The blocks are grayer than the floor. Where no mortar parts them, they are of three shades in turn.
    let gray = palette.iron.dark.mix(palette.stone, 35);
    let shades = if is_tall { [29; 3] } else { [20, 29, 38] }.map(|percent| palette.rock.mix(gray, percent));
    let mortar = palette.rock.mix(BLACK, 15);
    let (block_width, course_height) = if is_tall { (6, 3) } else { (rows.clamp(4, 6), 1) };
    canvas.map_pixels(|x, y, above| {
        let Some(depth) = y.checked_sub(2 * top_row) else { return above };
        let course = depth / course_height;
        let along = u16::from(at.x) * width + x + course % 2 * block_width / 2;
        let is_mortar = is_tall && (depth % course_height == 2 || along % block_width == 0);
        if is_mortar { mortar } else { shades[usize::from(along / block_width + course) % shades.len()] }
    });
}

/// Adds rock to a dark tile, along each edge and in each corner that touches a cell which `is_open`.
fn render_rim(at: Pos, mut canvas: Canvas, palette: &Palette, is_open: impl Fn(Pos) -> bool) -> Canvas {
    let (side, rows) = canvas.size();
    let thickness = 2 * rows.div_ceil(4);

    // For a neighbor before, level with or after this cell, the pixels that are near it along one axis.
    let bands = [(-1, 0..thickness), (0, 0..side), (1, side - thickness..side)];
    for (across, columns) in &bands {
        for (down, lines) in &bands {
            if is_open(Pos::new(at.x.wrapping_add_signed(*across), at.y.wrapping_add_signed(*down))) {
                for y in lines.clone() {
                    columns.clone().for_each(|x| canvas.set_pixel(x, y, palette.rock));
                }
            }
        }
    }
    canvas
}
