//! The small labels in a tile's corners, which say what its picture cannot.
//!
//! ```text
//! @2 «off    another window's player is here; what a load would make of this thing
//! a· load    what the player or a crate stands on; a load would put the player here
//! ```

use super::things::{Brush, key};
use crate::games::salo::level::{Kind, Level, Tile};
use crate::games::salo::sight::Look;
use crate::ui::art::{Canvas, Hue, Palette};
use crate::ui::games::salo::view::Figure;

#[derive(Clone, Copy)]
enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

/// The first of `forms` that is at most `room` long, in dark letters on `hue`.
fn tag(canvas: &mut Canvas, corner: Corner, forms: &[String], room: u16, hue: Hue, palette: &Palette) {
    let (width, rows) = canvas.size();
    let length = |text: &String| text.chars().count() as u16;
    let Some(text) = forms.iter().find(|text| length(text) <= room.min(width)) else { return };
    let (x, row) = match corner {
        Corner::TopLeft => (0, 0),
        Corner::TopRight => (width - length(text), 0),
        Corner::BottomLeft => (0, rows - 1),
        Corner::BottomRight => (width - length(text), rows - 1),
    };
    canvas.label(x, row, text, palette.ink_on(hue.main, hue), hue.main);
}

/// What a load would do to a cell that looks like `now`.
pub fn change(canvas: &mut Canvas, level: &Level, tile: Tile, now: Look, loaded: Look, palette: &Palette) {
    let is_timer = matches!(tile, Tile::Switch(index) if matches!(level.switches[usize::from(index)].kind, Kind::Timer(_)));
    let result = match loaded.state {
        _ if now == loaded => return,
        _ if now.state == loaded.state && loaded.pile.is_empty() => "gone".to_owned(),
        _ if now.state == loaded.state => "back".to_owned(),
        0 => "off".to_owned(),
        steps if is_timer => steps.to_string(),
        _ => "on".to_owned(),
    };
    let forms = [format!("load: {result}"), format!("«{result}"), "«".to_owned()];
    // It leaves enough of the thing to be seen.
    let room = match canvas.size() {
        (_, 0..=2) => 1,
        (width, _) => width - 1,
    };
    // A lever that is on has its knob in the usual corner.
    let corner = if level.is_usable(tile) && now.state > 0 && canvas.size().1 > 1 {
        Corner::TopLeft
    } else {
        Corner::TopRight
    };
    tag(canvas, corner, &forms, room, palette.ghost, palette);
}

pub struct SlotTag {
    pub slot: usize,
    pub is_chosen: bool,
    /// Nothing else is in the cell, so the tag may take a whole row.
    pub is_alone: bool,
    /// The cell is no place to stand on this side.
    pub is_blocked: bool,
}

pub fn slot(canvas: &mut Canvas, level: &Level, slot: SlotTag, palette: &Palette) {
    let (width, rows) = canvas.size();
    let number = if level.slots > 1 { (slot.slot + 1).to_string() } else { String::new() };
    let shortest = if number.is_empty() { "«".to_owned() } else { number.clone() };
    let forms = match slot {
        SlotTag { is_chosen: false, .. } => vec![format!("slot {number}"), format!("«{number}"), shortest],
        SlotTag { is_blocked: true, .. } => vec!["no load".to_owned(), "«no".to_owned(), "×".to_owned()],
        _ => vec![format!("«load{number}"), format!("load{number}"), format!("«{number}"), shortest],
    };
    let hue = if slot.is_chosen { palette.ghost } else { Hue { main: palette.ghost.dark, ..palette.ghost } };
    let room = if slot.is_alone {
        width
    } else if rows == 1 {
        1
    } else {
        (width / 2).max(2)
    };
    tag(canvas, Corner::BottomRight, &forms, room, hue, palette);
}

pub fn figures(canvas: &mut Canvas, figures: &[&Figure], palette: &Palette) {
    let Some(first) = figures.first() else { return };
    let numbers: String = figures.iter().map(|figure| figure.number.to_string()).collect();
    let forms = [
        format!("window {numbers}"),
        format!("@{numbers}"),
        numbers,
        first.number.to_string(),
        "+".to_owned(),
    ];
    let room = if canvas.size().1 > 2 { canvas.size().0 } else { 1 };
    tag(canvas, Corner::TopLeft, &forms, room, palette.iron, palette);
}

/// The wall, plate or paint that a player or a crate hides.
pub fn beneath(canvas: &mut Canvas, level: &Level, tile: Tile, state: u8, palette: &Palette) {
    let Some(color) = level.color_of(tile) else { return };
    let brush = Brush::of(color, palette);
    let sign = match (tile, state) {
        (Tile::Paint(_), _) => '~',
        (Tile::Wall(_), 0) => '·',
        (Tile::Wall(_), _) => '#',
        (_, 0) => brush.shaped('□'),
        _ => brush.shaped('■'),
    };
    let (width, rows) = canvas.size();
    let hue = if state > 0 { brush.hue } else { Hue { main: brush.hue.dark, ..brush.hue } };
    let forms = [format!("{}{sign}", key(level, tile)), sign.to_string()];
    let corner = if rows == 1 { Corner::BottomRight } else { Corner::BottomLeft };
    tag(canvas, corner, &forms, if rows == 1 { 1 } else { width / 2 }, hue, palette);
}
