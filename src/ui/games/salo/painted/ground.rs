//! The bottom layer of a tile: rock, floor or fog, and the light that falls around the player.
//!
//! Textures come from [`noise`] of a pixel's place on the whole board, so they continue across tiles and stay the
//! same from frame to frame. The bare numbers passed to `mix` are percentages.

use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::games::salo::sight;
use crate::ui::art::{BLACK, Canvas, ColorDepth, Palette, Size, noise, offset_from_center, vector_length};
use crate::ui::games::salo::view::RoomView;

/// How far the light reaches, in tiles. Every step redraws the lit tiles, so a larger radius means more output.
const LIGHT_RADIUS: f32 = 2.7;
/// The number of bands of brightness in which the light fades.
const LIGHT_BANDS: f32 = 4.0;

/// Returns a tile of bare rock or bare floor.
pub fn render_ground(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    if view.tile(at) == Tile::Rock {
        render_rock(view, at, size, palette)
    } else {
        render_floor(view, at, size, palette)
    }
}

/// Returns the tile of a cell that has never been seen: darkness, with slanting wisps of mist.
pub fn render_fog(at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (left, top) = tile_origin(at, size);
    let mist = palette.night.mix(palette.rock, 14);

    let mut canvas = Canvas::new(size, palette.night);
    canvas.map_pixels(|x, y, night| {
        let is_mist = noise((left + x + y / 2) / 3, (top + y) / 2) < 22;
        if is_mist { mist } else { night }
    });
    canvas
}

/// Draws the dot that marks a cell of empty floor. Large tiles have joints between them instead.
pub fn draw_floor_dot(canvas: &mut Canvas, palette: &Palette) {
    let (width, rows) = canvas.size();
    if !is_large(rows) {
        canvas.set_glyph(width / 2, rows / 2, '·', palette.cliff);
    }
}

/// Returns the place of a tile's top left pixel on the whole board.
pub fn tile_origin(at: Pos, (width, rows): Size) -> (u16, u16) {
    (u16::from(at.x) * width, u16::from(at.y) * 2 * rows)
}

/// Returns whether tiles with this many rows get fine detail, such as joints and uneven light.
fn is_large(rows: u16) -> bool {
    rows > 3
}

fn render_floor(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (width, rows) = size;
    let (left, top) = tile_origin(at, size);
    let light = Light::new(view, at, size);
    // The floor is checkered, so that cells can be counted.
    let checker_tint = if (at.x ^ at.y) & 1 == 0 { 0 } else { 9 };
    let has_rock_above = view.tile(at.toward(Dir::Up)) == Tile::Rock;

    let mut canvas = Canvas::new(size, palette.floor);
    canvas.map_pixels(|x, y, floor| {
        let stone = floor.mix(palette.lit_floor, light.percent_at(x, y)).mix(palette.rock, checker_tint);
        if !is_large(rows) {
            return stone;
        }
        let is_shadow = has_rock_above && y == 0;
        let is_joint = x + 1 == width || y + 1 == 2 * rows;
        if is_shadow {
            stone.mix(BLACK, 35)
        } else if is_joint {
            stone.mix(BLACK, 22)
        } else if noise(left + x, top + y) < 4 {
            // A speck of grit.
            stone.mix(palette.rock, 22)
        } else {
            stone
        }
    });
    canvas
}

/// Returns a tile of rock, which is seen from above and a little in front.
///
/// Most of the tile is the rock's top, laid in rows of blocks. If the cell above is open, the top has a bright
/// *lip*. If the cell below is open, the bottom of the tile is the rock's upright face, the *cliff*.
fn render_rock(view: &RoomView, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let (_, rows) = size;
    let (left, top) = tile_origin(at, size);
    let light = Light::new(view, at, size);
    // A 256-color terminal has no slightly darker shades of the rock, so there the darkest blocks are stippled instead.
    let has_shades = palette.depth == ColorDepth::TrueColor;

    let is_open = |at: Pos| view.tile(at) != Tile::Rock && view.is_seen(at);
    let touches_open_cell = Dir::ALL.into_iter().any(|dir| {
        let neighbor = at.toward(dir);
        let diagonal = neighbor.toward(dir.turned(1));
        is_open(neighbor) || is_open(diagonal)
    });
    let top_color =
        if has_shades && !touches_open_cell { palette.rock.mix(palette.night, 30) } else { palette.rock };
    let has_lip = rows > 2 && is_open(at.toward(Dir::Up));
    let cliff_height = if rows > 1 && is_open(at.toward(Dir::Down)) { (2 * rows + 1) / 3 } else { 0 };

    // Every other row of blocks is shifted by half a block, and each block is from 0 to 2 shades darker.
    let block_width = if is_large(rows) { 6 } else { 4 };
    let block_row = |y: u16| (top + y) / 2;
    let shifted_x = |x: u16, y: u16| left + x + block_row(y) % 2 * block_width / 2;
    let darkness = |x, y| noise(shifted_x(x, y) / block_width, block_row(y)) / 34;

    let mut canvas = Canvas::new(size, top_color);
    canvas.map_pixels(|x, y, color| {
        if y + cliff_height >= 2 * rows {
            let cliff = palette.cliff.mix(palette.torch, light.percent_at(x, y) / 5);
            let is_joint = is_large(rows) && shifted_x(x, y) % block_width == 0;
            if is_joint { cliff.mix(BLACK, 30) } else { cliff }
        } else if !has_shades {
            color
        } else if has_lip && y == 0 {
            color.mix(palette.text, 12).mix(palette.torch, light.percent_at(x, y) / 4)
        } else {
            color.mix(BLACK, darkness(x, y) * 6)
        }
    });
    if !has_shades {
        canvas.stipple(top_color, palette.cliff, |x, row| darkness(x, 2 * row) == 2);
    }
    canvas
}

/// The player's light, as it falls on one tile.
enum Light {
    /// Every pixel has this brightness, in percent. Small tiles are lit evenly, which takes far fewer bytes.
    Even(u8),
    /// Each pixel's brightness depends on its distance from the player.
    PerPixel {
        /// How many tiles this one is to the right of the player, and below.
        offset: (f32, f32),
        size: Size,
    },
}

impl Light {
    fn new(view: &RoomView, at: Pos, size: Size) -> Self {
        let player = view.window.at;
        let across = f32::from(at.x) - f32::from(player.x);
        let down = f32::from(at.y) - f32::from(player.y);
        let (_, rows) = size;

        // The range check is only a shortcut, which avoids the slower check for a line of sight.
        let is_in_range = across.abs().max(down.abs()) <= LIGHT_RADIUS.ceil();
        if !is_in_range || !sight::can_see(view.level, &view.window, at) {
            Self::Even(0)
        } else if is_large(rows) {
            Self::PerPixel { offset: (across, down), size }
        } else {
            Self::Even(brightness(vector_length(across, down)))
        }
    }

    fn percent_at(&self, x: u16, y: u16) -> u8 {
        match *self {
            Self::Even(percent) => percent,
            Self::PerPixel { offset: (across, down), size: (width, rows) } => brightness(vector_length(
                across + offset_from_center(x, width),
                down + offset_from_center(y, 2 * rows),
            )),
        }
    }
}

/// Returns the brightness of the light, in percent, at `distance` tiles from the player.
fn brightness(distance: f32) -> u8 {
    let band = ((1.0 - distance / LIGHT_RADIUS) * LIGHT_BANDS).ceil().max(0.0);
    (100.0 * band / LIGHT_BANDS) as u8
}
