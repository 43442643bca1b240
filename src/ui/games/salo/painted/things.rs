//! Paints the *fixtures*, which are the things that never move: switches, walls and paint. The door has its own file.

use super::colors::{hue_for, lamp_glyph, stamp_for};
use super::marks;
use super::sprites::{BRICKS, BUTTON, LEVER, OPEN_WALL, PAINT, PLATE, TIMER};
use crate::games::salo::level::{SaloLevel, SwitchKind, Tile};
use crate::ui::art::{Canvas, Hue, Palette, Stamp};

/// The opacity of a wall that is off.
const OPEN_WALL_OPACITY: u8 = 9;
/// Paint soaks into the floor, so that a player or a crate of its own color stands out on it.
const PAINT_OPACITY: u8 = 55;

/// Draws a switch, a wall or paint, without its label. Draws nothing for any other tile.
pub fn draw_fixture(canvas: &mut Canvas, level: &SaloLevel, tile: Tile, state: u8, palette: &Palette) {
    let Some(color) = level.color_of(tile) else { return };
    let stamp = stamp_for(color, palette);
    let is_on = state > 0;
    match tile {
        Tile::Switch(index) => {
            let kind = level.switches[usize::from(index)].kind;
            let sprite = match kind {
                SwitchKind::Lever => LEVER,
                SwitchKind::Button => BUTTON,
                SwitchKind::Timer(_) => TIMER,
                SwitchKind::Plate => PLATE,
            };
            stamp.draw(canvas, sprite, is_on.into());
            if level.shows_count(tile, state) {
                // A timer that is running shows the steps it has left, and one that is off how many it would last.
                draw_count(canvas, if is_on { state } else { kind.full_count() }, palette);
            }
        }
        Tile::Wall(_) if is_on => {
            canvas.remove_glyphs();
            stamp.draw(canvas, BRICKS, 0);
        }
        Tile::Wall(_) => {
            canvas.map_pixels(|_, _, floor| floor.mix(stamp.hue.main, OPEN_WALL_OPACITY));
            let dark = stamp.hue.dark.mix(stamp.hue.main, 45);
            Stamp { hue: Hue { dark, ..stamp.hue }, ..stamp }.draw(canvas, OPEN_WALL, color as usize);
        }
        Tile::Paint(_) => Stamp { opacity: PAINT_OPACITY, ..stamp }.draw(canvas, PAINT, color as usize),
        Tile::Rock | Tile::Floor | Tile::Door | Tile::Crate(_) => {}
    }
}

/// Returns whether a fixture that can be stood in covers most of its tile with color.
pub fn fills_tile(level: &SaloLevel, tile: Tile, state: u8) -> bool {
    match tile {
        Tile::Wall(_) => state > 0,
        Tile::Switch(_) => !level.is_usable(tile),
        Tile::Paint(_) => true,
        Tile::Rock | Tile::Floor | Tile::Door | Tile::Crate(_) => false,
    }
}

/// Writes a timer's count on its face.
fn draw_count(canvas: &mut Canvas, steps: u8, palette: &Palette) {
    let (width, rows) = canvas.size();
    let row = if rows == 2 { 0 } else { rows * 3 / 8 };
    let ink = palette.text_ink_on(canvas.background_at(width / 2, row), palette.iron);
    canvas.draw_text(width / 2 - 1, row, &format!("{steps:02}"), ink);
}

/// Writes the label of a switch or a wall, followed by the mark of any change that a load would make. If the fixture
/// `is_covered`, the label moves to a corner.
pub fn draw_label(
    canvas: &mut Canvas,
    level: &SaloLevel,
    tile: Tile,
    [state, loaded_state]: [u8; 2],
    is_covered: bool,
    palette: &Palette,
) {
    let Some(color) = level.color_of(tile) else { return };
    let hue = hue_for(color, palette);
    let is_on = state > 0;
    let (width, rows) = canvas.size();

    let mut text = level.label_of(tile);
    let is_wall = matches!(tile, Tile::Wall(_));
    // A switch has a lamp. A wall or paint needs a sign only when it is hard to see.
    if matches!(tile, Tile::Switch(_)) || (is_wall && is_covered) {
        text.push(lamp_glyph(color, is_on));
    }
    if matches!(tile, Tile::Paint(_)) && is_covered {
        text.push('≈');
    }

    if is_covered && rows == 2 {
        // Any more would hide whatever stands here.
        let sign = if is_wall { Some(if is_on { '#' } else { '·' }) } else { text.pop() };
        text = sign.map(String::from).unwrap_or_default();
    }

    let mut mark = marks::change_text(level, tile, state, loaded_state);
    let length = text.chars().count() as u16;
    if length + mark.chars().count() as u16 > width {
        marks::draw_corner_mark(canvas, &std::mem::take(&mut mark), palette);
    }

    let left = if is_covered { 0 } else { width.saturating_sub(length + mark.chars().count() as u16) / 2 };
    let is_in_middle = is_wall && !is_covered;
    let row = if is_in_middle { (rows - 1) / 2 } else { rows - 1 };
    let plaque = Hue { main: if is_on { hue.main } else { hue.dark }, ..hue };
    if is_in_middle && !is_on {
        canvas.draw_text(left, row, &text, hue.main);
    } else {
        canvas.draw_badge((left, row), &text, plaque, palette);
    }
    marks::draw_mark(canvas, (left + length, row), &mark, palette);
}
