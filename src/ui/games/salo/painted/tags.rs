//! The small labels in a tile's corners, which say what its picture cannot.
//!
//! ```text
//! @2 →off    another window's player is here; what a load would make of this thing
//! a· «load   what the player or a crate stands on; a load would put the player here
//! ```

use super::things::{Brush, lamp};
use crate::games::salo::level::{Kind, Level, Tile};
use crate::games::salo::sight::Look;
use crate::ui::art::{Canvas, Hue, Palette, first_within};
use crate::ui::games::salo::view::Figure;

#[derive(Clone, Copy)]
enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// Where one row has its key.
    Key,
}

/// The first of `forms` that is at most `room` long, in dark letters on `hue`.
fn tag(canvas: &mut Canvas, corner: Corner, forms: &[String], room: u16, hue: Hue, palette: &Palette) {
    let (width, rows) = canvas.size();
    let Some(text) = first_within(forms, room.min(width)) else { return };
    let length = text.chars().count() as u16;
    let place = match corner {
        Corner::TopLeft => (0, 0),
        Corner::Key => (1, 0),
        Corner::TopRight => (width - length, 0),
        Corner::BottomLeft => (0, rows - 1),
        Corner::BottomRight => (width - length, rows - 1),
    };
    canvas.chip(place, text, hue, palette);
}

/// What else is in the cell of a thing that a load would change.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Nobody,
    /// The tag keeps off the player's face.
    Player,
    /// The slot's tag, or a crate and the tag of what is under it, have the bottom row.
    OtherTags,
}

/// What a load would make of a cell that looks like `now`.
pub fn change(
    canvas: &mut Canvas,
    level: &Level,
    tile: Tile,
    [now, loaded]: [Look; 2],
    company: Company,
    palette: &Palette,
) {
    let is_timer = matches!(tile, Tile::Switch(index) if matches!(level.switches[usize::from(index)].kind, Kind::Timer(_)));
    let state = match loaded.state {
        0 => "off".to_owned(),
        steps if is_timer => steps.to_string(),
        _ => "on".to_owned(),
    };
    let crates = match (now.pile, loaded.pile) {
        (_, pile) if pile.is_empty() => "away",
        (pile, _) if pile.is_empty() && company == Company::Nobody => "here",
        (pile, _) if pile.is_empty() => "crate",
        (_, pile) if pile.red && pile.blue => "both",
        (_, pile) if pile.red => "red",
        _ => "blue",
    };
    let sign = if is_timer && loaded.state > 0 {
        state.clone()
    } else {
        sign(level, tile, loaded.state).to_string()
    };
    let forms = match (now.state != loaded.state, now.pile != loaded.pile) {
        (false, false) => return,
        (true, false) => vec![format!("load→{state}"), format!("→{state}"), format!("→{sign}"), sign],
        (false, true) => {
            let shortest = if loaded.pile.is_empty() { "→" } else { "X" };
            vec![format!("load→{crates}"), format!("→{crates}"), crates.to_owned(), shortest.to_owned()]
        }
        (true, true) => vec![format!("→{crates}, {state}"), format!("→{crates}{sign}"), format!("→{sign}")],
    };
    let (corner, room) = match canvas.size() {
        (width, 1) => (Corner::TopRight, width.saturating_sub(3).max(1)),
        (_, 2) if company == Company::OtherTags => (Corner::TopRight, 1),
        (_, 2) if company == Company::Player => (Corner::BottomRight, 1),
        (width, _) if company == Company::Player => {
            (Corner::BottomRight, if tile == Tile::Floor { width } else { width * 2 / 3 })
        }
        (width, 2) => (Corner::BottomRight, if matches!(tile, Tile::Switch(_)) { 2 } else { width }),
        // A lever that is on has its knob in the usual corner.
        (width, _) if level.is_usable(tile) && now.state > 0 => (Corner::TopLeft, width - 2),
        (width, _) => (Corner::TopRight, width),
    };
    tag(canvas, corner, &[forms, vec!["→".to_owned()]].concat(), room, palette.ghost, palette);
}

/// Whether the door is ready now, and after a load.
pub fn door_change(canvas: &mut Canvas, [now, loaded]: [bool; 2], palette: &Palette) {
    let (result, (width, rows)) = (if loaded { "open" } else { "shut" }, canvas.size());
    let forms = [format!("load→{result}"), format!("→{result}"), result.to_owned(), "→".to_owned()];
    let corner = if rows == 2 { Corner::TopRight } else { Corner::BottomRight };
    if now != loaded {
        tag(canvas, corner, &forms, if rows == 1 { 1 } else { width }, palette.ghost, palette);
    }
}

/// One character for the state of a switch, a wall or paint.
fn sign(level: &Level, tile: Tile, state: u8) -> char {
    match (tile, state) {
        (Tile::Paint(_), _) => '~',
        (Tile::Wall(_), 0) => '·',
        (Tile::Wall(_), _) => '#',
        _ => lamp(level.color_of(tile).unwrap_or_default(), state > 0),
    }
}

/// What the slot's tag lies on, which decides how much it may cover.
#[derive(Clone, Copy)]
pub enum Under {
    Ground,
    Fixture,
    /// The player, or a crate.
    Body,
}

pub struct SlotTag {
    pub slot: usize,
    pub is_chosen: bool,
    pub under: Under,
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
        _ => vec![
            format!("«load {number}").trim_end().to_owned(),
            format!("load {number}").trim_end().to_owned(),
            format!("«{number}"),
            shortest,
        ],
    };
    let hue = if slot.is_chosen { palette.ghost } else { Hue { main: palette.ghost.dark, ..palette.ghost } };
    let (corner, room) = match (slot.under, rows) {
        (Under::Ground, _) | (Under::Fixture, 2) => (Corner::BottomRight, width),
        // The last column is for what a load would make of it.
        (Under::Fixture, 1) => (Corner::Key, 1),
        (Under::Body, 1) => (Corner::BottomRight, 1),
        _ => (Corner::BottomRight, width / 2),
    };
    tag(canvas, corner, &forms, room, hue, palette);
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
    let (width, rows) = canvas.size();
    let hue = Brush::of(first.color, palette).hue;
    let room = if rows > 4 {
        width
    } else if rows > 2 {
        width / 2
    } else {
        1
    };
    tag(canvas, Corner::TopLeft, &forms, room, Hue { main: hue.light, ..hue }, palette);
}

/// The wall, plate or paint that a player or a crate hides.
pub fn beneath(canvas: &mut Canvas, level: &Level, tile: Tile, state: u8, palette: &Palette) {
    let Some(color) = level.color_of(tile) else { return };
    let brush = Brush::of(color, palette);
    let sign = sign(level, tile, state);
    let (width, rows) = canvas.size();
    let hue = if state > 0 { brush.hue } else { Hue { main: brush.hue.dark, ..brush.hue } };
    let key = level.label_of(tile);
    let word = if matches!(tile, Tile::Paint(_)) {
        "paint".to_owned()
    } else {
        format!("{key} {}", if state > 0 { "on" } else { "off" })
    };
    let forms = [word, format!("{key}{sign}"), sign.to_string()];
    let corner = if rows == 1 { Corner::BottomRight } else { Corner::BottomLeft };
    tag(canvas, corner, &forms, if rows == 1 { 1 } else { width / 2 }, hue, palette);
}
