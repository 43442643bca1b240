//! Paints one thing on a tile: a switch, a wall, paint, a crate or a player.
//!
//! Most things are a sprite whose placeholders are filled in here. Paint and the body of a solid wall are
//! computed pixel by pixel.

use super::sprites::{self, Variant};
use super::tile_painter::TilePainter;
use crate::games::grid::Dir;
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::ui::art::{Canvas, Hue, Palette, arrowhead, noise, offset_from_center, vector_length};

/// Draws a switch, a wall or paint, and nothing for any other tile. `is_highlighted` puts its key on gold.
pub fn draw_fixture(
    canvas: &mut Canvas,
    level: &SaloLevel,
    tile: Tile,
    state: u8,
    is_highlighted: bool,
    palette: &Palette,
) {
    let painter_for = |color| TilePainter { is_highlighted, ..TilePainter::new(color, palette) };
    match tile {
        Tile::Switch(index) => {
            let switch = level.switches[usize::from(index)];
            draw_switch(canvas, painter_for(switch.color), switch.kind, &level.label_of(tile), state);
        }
        Tile::Wall(index) => {
            let wall = level.walls[usize::from(index)];
            draw_wall(canvas, painter_for(wall.color), &level.label_of(tile), state > 0);
        }
        Tile::Paint(index) => draw_paint(canvas, painter_for(level.paints[usize::from(index)].color)),
        // These are drawn in other layers.
        Tile::Rock | Tile::Floor | Tile::Door | Tile::Crate(_) => {}
    }
}

fn draw_switch(canvas: &mut Canvas, tile_painter: TilePainter, kind: SwitchKind, key: &str, state: u8) {
    let (width, rows) = canvas.size();
    let is_on = state > 0;
    if is_on {
        // A switch that is on makes the floor around it glow.
        canvas.map_pixels(|_, _, _| tile_painter.hue.deep);
    }

    let sprites = sprites::for_size(canvas.size());
    let sprite = match kind {
        SwitchKind::Lever => sprites.lever,
        SwitchKind::Button => sprites.button,
        SwitchKind::Timer(_) => sprites.timer,
        SwitchKind::Plate => sprites.plate,
    };
    let variant = if is_on { Variant::Second } else { Variant::First };
    // A timer that is running shows the steps it has left, and one that is off shows how many it would last.
    let steps = if is_on { state } else { kind.full_count() };
    tile_painter.draw(canvas, sprite, variant, |placeholder| match placeholder {
        'N' if steps >= 10 && width < 4 => Some("+".to_owned()),
        'N' => Some(steps.to_string()),
        'T' => Some(format!("0:{steps:02}")),
        _ => key_or_state_text(placeholder, key, is_on, rows),
    });
}

fn draw_wall(canvas: &mut Canvas, tile_painter: TilePainter, key: &str, is_on: bool) {
    let (_, rows) = canvas.size();
    if is_on {
        fill_solid_wall(canvas, tile_painter);
    }

    let sprites = sprites::for_size(canvas.size());
    let sprite = if is_on { sprites.solid_wall } else { sprites.open_wall };
    let variant = if tile_painter.color == Color::Red { Variant::First } else { Variant::Second };
    tile_painter
        .draw(canvas, sprite, variant, |placeholder| key_or_state_text(placeholder, key, is_on, rows));
}

/// Returns the text for the placeholders that switches and walls share, or `None` for any other glyph.
fn key_or_state_text(placeholder: char, key: &str, is_on: bool, rows: u16) -> Option<String> {
    match placeholder {
        'K' => Some(key.chars().take(if rows == 1 { 1 } else { 3 }).collect()),
        // A long key, such as "a2", pushes the state to the right.
        'S' => Some(" ".repeat(key.len() - 1) + if is_on { "on" } else { "off" }),
        _ => None,
    }
}

/// Fills the whole tile of a wall that is on. On the largest tiles, red is bricks and blue is one smooth block.
fn fill_solid_wall(canvas: &mut Canvas, tile_painter: TilePainter) {
    let (width, rows) = canvas.size();
    let Hue { light, main, dark, .. } = tile_painter.hue;
    // On smaller tiles, the sprite's glyphs give the wall its texture.
    if rows <= 4 {
        canvas.map_pixels(|_, _, _| main);
        return;
    }

    let bottom = 2 * rows - 1;
    match tile_painter.color {
        Color::Red => canvas.map_pixels(|x, y, _| {
            let row = y / 2;
            let is_behind_key = row == (rows - 1) / 2 && x > 1 && x + 2 < width;
            let is_joint = (x + 2 * row) % 4 == 3;
            if is_behind_key {
                main
            } else if is_joint || y == bottom {
                dark
            } else if y % 2 == 1 {
                main.mix(dark, 35)
            } else {
                main
            }
        }),
        Color::Blue => canvas.map_pixels(|x, y, ground| {
            let is_corner = (x == 0 || x + 1 == width) && (y == 0 || y == bottom);
            if is_corner {
                ground
            } else if y == bottom {
                dark
            } else if y == 0 || x == 0 {
                light
            } else {
                main
            }
        }),
    }
}

/// Draws a puddle of paint, with ripples or the word "paint" on it.
fn draw_paint(canvas: &mut Canvas, tile_painter: TilePainter) {
    let (width, rows) = canvas.size();
    let Hue { light, main, dark, deep } = tile_painter.hue;
    if rows >= 3 {
        fill_puddle(canvas, tile_painter);
        canvas.draw_label((width - 5) / 2, rows / 2, "paint", light, dark);
        return;
    }

    let [open, close] = tile_painter.color.brackets();
    canvas.map_pixels(|_, _, _| deep);
    if rows == 2 {
        canvas.draw_text(0, 0, "~~~~", main);
    }
    canvas.draw_text(0, rows - 1, &format!("{open}~~{close}"), main);
}

/// Fills a square for red paint, or a circle for blue. On large tiles it has a ragged edge and a few glints.
fn fill_puddle(canvas: &mut Canvas, tile_painter: TilePainter) {
    let (width, rows) = canvas.size();
    let Hue { main, dark, deep, .. } = tile_painter.hue;
    let is_detailed = rows > 3;
    canvas.map_pixels(|x, y, ground| {
        // These run from 0 at the tile's middle to 1 at its edge.
        let across = 2.0 * offset_from_center(x, width).abs();
        let down = 2.0 * offset_from_center(y, 2 * rows).abs();
        let distance =
            if tile_painter.color == Color::Red { across.max(down) } else { vector_length(across, down) };
        let raggedness = if is_detailed { f32::from(noise(x, y)) / 500.0 } else { 0.0 };
        match distance + raggedness {
            ..0.9 if is_detailed && noise(y, x) < 6 => main,
            ..0.9 => dark,
            ..1.05 => deep,
            _ => ground,
        }
    });
}

/// Draws the crates in a cell, which must have at least one. A pile of both colors is drawn as the left half of
/// a red crate and the right half of a blue one.
pub fn draw_pile(canvas: &mut Canvas, pile: Pile, palette: &Palette) {
    if !(pile.red && pile.blue) {
        draw_crate(canvas, TilePainter::new(if pile.red { Color::Red } else { Color::Blue }, palette));
        return;
    }

    let (width, rows) = canvas.size();
    let mut blue_canvas = canvas.clone();
    draw_crate(canvas, TilePainter::new(Color::Red, palette));
    draw_crate(&mut blue_canvas, TilePainter::new(Color::Blue, palette));
    canvas.copy_cells_from(&blue_canvas, |x, _| 2 * x >= width);
    canvas.draw_label((width - 1) / 2, (rows - 1) / 2, "&", palette.text, palette.night);
}

pub fn draw_crate(canvas: &mut Canvas, tile_painter: TilePainter) {
    tile_painter.draw(canvas, sprites::for_size(canvas.size()).crate_, Variant::First, |_| None);
}

/// Draws a player, with an arrowhead if `facing` is given.
pub fn draw_player(canvas: &mut Canvas, tile_painter: TilePainter, facing: Option<Dir>) {
    let sprite = sprites::for_size(canvas.size()).player;
    // The arrowhead goes in its own direction's placeholder if the sprite has that, and otherwise in `F`.
    let arrow_placeholder = facing
        .map(|dir| dir.letter().to_ascii_uppercase())
        .filter(|placeholder| sprite.glyphs.find(*placeholder).is_some())
        .unwrap_or('F');

    tile_painter.draw(canvas, sprite, Variant::First, |glyph| match facing {
        Some(dir) if glyph == arrow_placeholder => Some(arrowhead(dir).to_string()),
        _ if "UDLRF".contains(glyph) => Some(String::new()),
        _ => None,
    });
}
