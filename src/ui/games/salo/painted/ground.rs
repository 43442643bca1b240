//! The bottom layer of a tile: floor, rock or fog.
//!
//! The ground is nearly flat in color. That leaves the eye to the things on it, and takes few bytes to send. The bare
//! numbers passed to `mix` are percentages.

use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::ui::art::{BLACK, Canvas, ColorDepth, Palette, Size};
use crate::ui::games::salo::view::{RoomView, Showing};

/// Returns a tile of bare rock or bare floor.
pub fn render_ground(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    if view.tile(at) == Tile::Rock {
        render_rock(view, at, size, palette)
    } else {
        render_floor(view, at, size, palette)
    }
}

/// Returns the tile of a cell that has never been seen: darkness, with wisps of mist.
pub fn render_fog(at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (width, rows) = size;
    let mut canvas = Canvas::new(size, palette.night);
    let mist = palette.floor[0].mix(palette.quiet_text, 50);
    canvas.stipple(palette.night, mist, |x, row| {
        let wisp = (u16::from(at.x) * width + x + 7 * (u16::from(at.y) * rows + row)) % 16;
        wisp < 5
    });
    canvas.stipple(palette.night, palette.floor[1], |x, row| {
        (u16::from(at.x) * width + x + 3 * row + 5 * u16::from(at.y)) % 12 < 9
    });
    canvas
}

/// The floor is checkered, so that cells can be counted.
fn render_floor(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let mut canvas = Canvas::new(size, palette.floor[usize::from((at.x ^ at.y) & 1)]);
    // A preview is striped, so that it is never taken for the room as it is.
    if view.showing == Showing::AfterLoad && size.1 > 1 {
        canvas.map_pixels(|_, y, floor| if y % 2 == 1 { floor.mix(BLACK, 25) } else { floor });
    }
    let is_below_rock = view.tile(at.toward(Dir::Up)) == Tile::Rock;
    if is_below_rock && size.1 >= 4 && palette.depth == ColorDepth::TrueColor {
        canvas.map_pixels(|_, y, floor| if y < size.1 / 4 { floor.mix(BLACK, 30) } else { floor });
    }
    canvas
}

/// Rock is seen from above and a little in front, so where it has floor below, it shows a *face* of masonry.
fn render_rock(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let is_open = |at: Pos| view.tile(at) != Tile::Rock && view.is_seen(at);
    if view.is_beyond_editing(at) {
        return Canvas::new(size, palette.night);
    }

    let (width, rows) = size;
    // In the editor the rock is checkered too, since its cells must be found.
    let is_lighter = view.cursor.is_some() && (at.x ^ at.y) & 1 == 1;
    let mut canvas =
        Canvas::new(size, if is_lighter { palette.rock.mix(palette.floor[0], 30) } else { palette.rock });
    if rows > 1 && is_open(at.toward(Dir::Down)) {
        let face_rows = rows.div_ceil(4);
        let is_face = |row: u16| row + face_rows >= rows;
        if palette.depth == ColorDepth::Indexed {
            // There are no dark shades of the world's stone to paint with, so a stipple stands in for one.
            canvas.stipple(palette.rock, palette.stone, |_, row| is_face(row));
            return canvas;
        }
        let face_top = 2 * (rows - face_rows);
        let block_width = if rows > 4 { 6 } else { 4 };
        canvas.map_pixels(|x, y, rock| {
            let Some(course) = y.checked_sub(face_top) else { return rock };
            let block = (u16::from(at.x) * width + x + course % 2 * block_width / 2) / block_width;
            // The blocks of each course are of three shades, in turn.
            rock.mix(palette.stone, 14 + 9 * ((block + course) % 3) as u8)
        });
    }
    canvas
}
