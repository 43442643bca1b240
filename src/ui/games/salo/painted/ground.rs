//! Rock, floor and fog, and the light that falls on them.

use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::games::salo::sight;
use crate::ui::art::{BLACK, Canvas, Depth, Palette, Size, length, noise, off_center};
use crate::ui::games::salo::view::RoomView;

/// How far the light reaches, in tiles, and in how many steps it fades. Each move repaints all that it reaches.
const LIGHT_REACH: f32 = 2.7;
const LIGHT_STEPS: f32 = 4.0;

/// How lit each pixel of a tile is, in percent. A small tile is lit evenly, which costs far fewer bytes.
fn light(view: &RoomView, at: Pos, (width, rows): Size) -> impl Fn(u16, u16) -> u8 + use<> {
    let from = view.window.at;
    let is_lit =
        at.x.abs_diff(from.x).max(at.y.abs_diff(from.y)) <= 3 && sight::sees(view.level, &view.window, at);
    let offset = move |tile: u8, from: u8, part: u16, parts: u16| {
        let within = if rows > 3 { off_center(part, parts) } else { 0.0 };
        f32::from(tile) - f32::from(from) + within
    };
    let light = move |x, y| {
        let distance = length(offset(at.x, from.x, x, width), offset(at.y, from.y, y, 2 * rows));
        let steps = ((1.0 - distance / LIGHT_REACH) * LIGHT_STEPS).ceil().max(0.0);
        (100.0 * steps / LIGHT_STEPS) as u8
    };
    let even = if is_lit { (rows <= 3).then(|| light(0, 0)) } else { Some(0) };
    move |x, y| even.unwrap_or_else(|| light(x, y))
}

/// The column and the pixel row, on the whole board, of a tile's top left.
pub fn origin(at: Pos, (width, rows): Size) -> (u16, u16) {
    (u16::from(at.x) * width, u16::from(at.y) * 2 * rows)
}

pub fn ground(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    if view.tile(at) == Tile::Rock { rock(view, at, size, palette) } else { floor(view, at, size, palette) }
}

pub fn fog(at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (mut canvas, (left, top)) = (Canvas::new(size, palette.night), origin(at, size));
    let mist = palette.night.mix(palette.rock, 14);
    canvas.shade(|x, y, night| if noise((left + x + y / 2) / 3, (top + y) / 2) < 22 { mist } else { night });
    canvas
}

fn floor(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (width, rows) = size;
    let light = light(view, at, size);
    // Like a chessboard, so that cells can be counted.
    let square = if (at.x ^ at.y) & 1 == 0 { 0 } else { 9 };
    let is_under_rock = view.tile(at.toward(Dir::Up)) == Tile::Rock;
    let (mut canvas, (left, top)) = (Canvas::new(size, palette.floor), origin(at, size));
    canvas.shade(|x, y, floor| {
        let stone = floor.mix(palette.lit_floor, light(x, y)).mix(palette.rock, square);
        match y {
            0 if is_under_rock && rows > 3 => stone.mix(BLACK, 35),
            _ if rows > 3 && (x + 1 == width || y + 1 == 2 * rows) => stone.mix(BLACK, 22),
            _ if rows > 3 && noise(left + x, top + y) < 4 => stone.mix(palette.rock, 22),
            _ => stone,
        }
    });
    canvas
}

/// A speck of grit, for floor that has nothing on it. Large tiles have joints instead.
pub fn grit(canvas: &mut Canvas, palette: &Palette) {
    let (width, rows) = canvas.size();
    if rows <= 3 {
        canvas.glyph(width / 2, rows / 2, '·', palette.cliff);
    }
}

/// Seen from above and a little in front, so it has a top, and a cliff wherever the room lies below it.
fn rock(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let rows = size.1;
    let is_open = |at: Pos| view.tile(at) != Tile::Rock && view.is_seen(at);
    let is_buried = !Dir::ALL
        .into_iter()
        .any(|dir| is_open(at.toward(dir)) || is_open(at.toward(dir).toward(dir.turned(1))));
    let light = light(view, at, size);
    let top_color = if is_buried && palette.depth == Depth::True {
        palette.rock.mix(palette.night, 30)
    } else {
        palette.rock
    };
    let cliff_height =
        if is_open(at.toward(Dir::Down)) { (2 * rows + 1) / 3 * u16::from(rows > 1) } else { 0 };
    let has_lip = rows > 2 && is_open(at.toward(Dir::Up));
    // The 256 colors have no near shades of a stone, so there the darker blocks are stippled.
    let has_shades = palette.depth == Depth::True;
    let (mut canvas, (left, top)) = (Canvas::new(size, top_color), origin(at, size));
    // It is laid in courses of blocks, each from 0 to 2 shades darker than the stone.
    let block = if rows > 3 { 6 } else { 4 };
    let along = |x: u16, y: u16| left + x + (top + y) / 2 % 2 * block / 2;
    let darkness = |x, y| noise(along(x, y) / block, (top + y) / 2) / 34;
    canvas.shade(|x, y, color| {
        if y + cliff_height >= 2 * rows {
            let is_joint = rows > 3 && along(x, y) % block == 0;
            palette.cliff.mix(palette.torch, light(x, y) / 5).mix(BLACK, if is_joint { 30 } else { 0 })
        } else if !has_shades {
            color
        } else if has_lip && y == 0 {
            color.mix(palette.text, 12).mix(palette.torch, light(x, y) / 4)
        } else {
            color.mix(BLACK, darkness(x, y) * 6)
        }
    });
    if !has_shades {
        canvas.stipple(top_color, palette.cliff, |x, row| darkness(x, 2 * row) == 2);
    }
    canvas
}
