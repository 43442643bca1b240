//! Tags: the small labels in a tile's corners, which say what its picture cannot.
//!
//! ```text
//! window 2's player is here ──► @2  →off ◄── a load would turn this thing off
//!
//! wall a is under a crate   ──► a· «load ◄── a load would put the player here
//! ```
//!
//! Each tag has several *wordings*, from the longest to the shortest, and the first that fits is drawn. Where a
//! tag goes and how wide it may be depend on the tile's size and on what else is in the cell.

use super::tile_painter::{hue_for, lamp_glyph};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{SaloLevel, SwitchKind, Tile};
use crate::games::salo::sight::Appearance;
use crate::ui::art::{Canvas, Hue, Palette, first_that_fits};
use crate::ui::games::salo::view::OtherPlayer;

/// What else is in a cell that the preview of a load must keep clear of.
#[derive(Clone, Copy, PartialEq)]
pub enum Crowding {
    None,
    /// The player is here, and the tag must not cover their face.
    Player,
    /// The bottom row has a slot's tag, or the tag of a fixture under a crate.
    BottomRowTaken,
}

/// The tag on the cell that a slot leads to.
pub struct SlotTag {
    /// The slot's index.
    pub slot: usize,
    /// Whether this is the slot that a load would use.
    pub is_selected: bool,
    pub underneath: Underneath,
    /// Whether a load of the selected slot would fail, because the player cannot stand in its cell on this side.
    pub is_blocked: bool,
}

/// What a slot's tag lies on, which decides how much of the tile it may cover.
#[derive(Clone, Copy)]
pub enum Underneath {
    Ground,
    Fixture,
    PlayerOrCrate,
}

/// Where in a tile a tag goes.
#[derive(Clone, Copy)]
enum Anchor {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// Over the thing's key, in a tile of one row.
    Key,
}

/// Tags a cell with what a load would change in it, such as "load→off". Draws nothing if nothing would change.
pub fn draw_load_preview(
    canvas: &mut Canvas,
    level: &SaloLevel,
    tile: Tile,
    current: Appearance,
    after_load: Appearance,
    crowding: Crowding,
    palette: &Palette,
) {
    if current == after_load {
        return;
    }

    let (width, rows) = canvas.size();
    let (anchor, max_width) = match (rows, crowding) {
        // The first three columns are the thing's bracket, key and state.
        (1, _) => (Anchor::TopRight, width.saturating_sub(3).max(1)),
        (2, Crowding::BottomRowTaken) => (Anchor::TopRight, 1),
        (2, Crowding::Player) => (Anchor::BottomRight, 1),
        (2, Crowding::None) if matches!(tile, Tile::Switch(_)) => (Anchor::BottomRight, 2),
        (2, Crowding::None) => (Anchor::BottomRight, width),
        (_, Crowding::Player) if tile == Tile::Floor => (Anchor::BottomRight, width),
        (_, Crowding::Player) => (Anchor::BottomRight, width * 2 / 3),
        // A lever that is on has its knob at the top right.
        _ if level.is_usable(tile) && current.state > 0 => (Anchor::TopLeft, width - 2),
        _ => (Anchor::TopRight, width),
    };
    let wordings = load_preview_wordings(level, tile, current, after_load, crowding);
    draw_tag(canvas, anchor, max_width, &wordings, palette.ghost, palette);
}

fn load_preview_wordings(
    level: &SaloLevel,
    tile: Tile,
    current: Appearance,
    after_load: Appearance,
    crowding: Crowding,
) -> Vec<String> {
    let is_timer = match tile {
        Tile::Switch(index) => matches!(level.switches[usize::from(index)].kind, SwitchKind::Timer(_)),
        _ => false,
    };
    let (state, short_state) = if is_timer && after_load.state > 0 {
        (after_load.state.to_string(), after_load.state.to_string())
    } else {
        (on_or_off(after_load.state).to_owned(), state_glyph(level, tile, after_load.state).to_string())
    };
    let crates = describe_pile_change(current.pile, after_load.pile, crowding);

    let mut wordings = if current.pile == after_load.pile {
        vec![format!("load→{state}"), format!("→{state}"), format!("→{short_state}"), short_state]
    } else if current.state == after_load.state {
        let shortest = if after_load.pile.is_empty() { "→" } else { "X" };
        vec![format!("load→{crates}"), format!("→{crates}"), crates.to_owned(), shortest.to_owned()]
    } else {
        vec![format!("→{crates}, {state}"), format!("→{crates}{short_state}"), format!("→{short_state}")]
    };
    wordings.push("→".to_owned());
    wordings
}

/// Returns one word for what a load would do to the crates in a cell.
fn describe_pile_change(current: Pile, after_load: Pile, crowding: Crowding) -> &'static str {
    if after_load.is_empty() {
        return "away";
    }
    if current.is_empty() {
        // Next to a player or a slot's tag, "here" would not make it clear that the tag is about a crate.
        return if crowding == Crowding::None { "here" } else { "crate" };
    }
    match (after_load.red, after_load.blue) {
        (true, true) => "both",
        (true, false) => "red",
        (false, _) => "blue",
    }
}

/// Tags the door with whether it would be ready to open after a load.
pub fn draw_door_preview(canvas: &mut Canvas, will_be_ready: bool, palette: &Palette) {
    let (width, rows) = canvas.size();
    let (anchor, max_width) = match rows {
        1 => (Anchor::BottomRight, 1),
        2 => (Anchor::TopRight, width),
        _ => (Anchor::BottomRight, width),
    };
    let state = if will_be_ready { "open" } else { "shut" };
    let wordings = [format!("load→{state}"), format!("→{state}"), state.to_owned(), "→".to_owned()];
    draw_tag(canvas, anchor, max_width, &wordings, palette.ghost, palette);
}

/// Tags the cell that a slot leads to. The selected slot's tag is brighter than the others.
pub fn draw_slot(canvas: &mut Canvas, level: &SaloLevel, tag: SlotTag, palette: &Palette) {
    let number = tag.slot + 1;
    let wordings = if !tag.is_selected {
        vec![format!("slot {number}"), format!("«{number}"), number.to_string()]
    } else if tag.is_blocked {
        vec!["no load".to_owned(), "«no".to_owned(), "×".to_owned()]
    } else if level.slots > 1 {
        vec![format!("«load {number}"), format!("load {number}"), format!("«{number}"), number.to_string()]
    } else {
        vec!["«load".to_owned(), "load".to_owned(), "«".to_owned()]
    };

    let (width, rows) = canvas.size();
    let (anchor, max_width) = match (tag.underneath, rows) {
        (Underneath::Ground, _) | (Underneath::Fixture, 2) => (Anchor::BottomRight, width),
        // The last column is left for the preview of a load.
        (Underneath::Fixture, 1) => (Anchor::Key, 1),
        (Underneath::PlayerOrCrate, 1) => (Anchor::BottomRight, 1),
        _ => (Anchor::BottomRight, width / 2),
    };
    let hue = if tag.is_selected { palette.ghost } else { Hue { main: palette.ghost.dark, ..palette.ghost } };
    draw_tag(canvas, anchor, max_width, &wordings, hue, palette);
}

/// Tags a cell with the numbers of the other windows whose players are in it, if there are any.
pub fn draw_window_numbers(canvas: &mut Canvas, other_players: &[&OtherPlayer], palette: &Palette) {
    let Some(first) = other_players.first() else { return };
    let numbers: String = other_players.iter().map(|other_player| other_player.number.to_string()).collect();
    let wordings = [
        format!("window {numbers}"),
        format!("@{numbers}"),
        numbers,
        first.number.to_string(),
        "+".to_owned(),
    ];

    let (width, rows) = canvas.size();
    let max_width = match rows {
        ..=2 => 1,
        3 | 4 => width / 2,
        _ => width,
    };
    let hue = hue_for(first.color, palette);
    draw_tag(canvas, Anchor::TopLeft, max_width, &wordings, Hue { main: hue.light, ..hue }, palette);
}

/// Tags a cell with the wall, switch or paint that a player or a crate hides. Draws nothing for any other tile.
pub fn draw_covered_fixture(
    canvas: &mut Canvas,
    level: &SaloLevel,
    tile: Tile,
    state: u8,
    palette: &Palette,
) {
    let Some(color) = level.color_of(tile) else { return };
    let key = level.label_of(tile);
    let glyph = state_glyph(level, tile, state);
    let longest = match tile {
        Tile::Paint(_) => "paint".to_owned(),
        _ => format!("{key} {}", on_or_off(state)),
    };
    let wordings = [longest, format!("{key}{glyph}"), glyph.to_string()];

    let (width, rows) = canvas.size();
    let (anchor, max_width) =
        if rows == 1 { (Anchor::BottomRight, 1) } else { (Anchor::BottomLeft, width / 2) };
    let mut hue = hue_for(color, palette);
    if state == 0 {
        hue.main = hue.dark;
    }
    draw_tag(canvas, anchor, max_width, &wordings, hue, palette);
}

/// Draws the first of `wordings` that takes at most `max_width` columns, on the main shade of `hue`.
fn draw_tag(
    canvas: &mut Canvas,
    anchor: Anchor,
    max_width: u16,
    wordings: &[String],
    hue: Hue,
    palette: &Palette,
) {
    let (width, rows) = canvas.size();
    let Some(text) = first_that_fits(wordings, max_width.min(width)) else { return };
    let text_width = text.chars().count() as u16;
    let start = match anchor {
        Anchor::TopLeft => (0, 0),
        Anchor::Key => (1, 0),
        Anchor::TopRight => (width - text_width, 0),
        Anchor::BottomLeft => (0, rows - 1),
        Anchor::BottomRight => (width - text_width, rows - 1),
    };
    canvas.draw_badge(start, text, hue, palette);
}

fn on_or_off(state: u8) -> &'static str {
    if state > 0 { "on" } else { "off" }
}

/// Returns one character for the state of a switch, a wall or paint.
fn state_glyph(level: &SaloLevel, tile: Tile, state: u8) -> char {
    match (tile, state) {
        (Tile::Paint(_), _) => '~',
        (Tile::Wall(_), 0) => '·',
        (Tile::Wall(_), _) => '#',
        _ => lamp_glyph(level.color_of(tile).unwrap_or_default(), state > 0),
    }
}
