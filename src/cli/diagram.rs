//! A position as lines of text, for `salo show` and `salo replay`.

use crate::format;
use crate::games::grid::Pos;
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::rules::WindowState;
use crate::games::{Level, salo, windup};
use crate::output::print_line;
use crate::text::{join_list, pluralize};
use crate::words::salo::room::Narrator;
use crate::words::windup::board::describe_board;

/// A map in the characters that a level file uses, and a legend that says what is on it.
pub struct Diagram {
    map: Vec<String>,
    legend: Vec<String>,
}

impl Diagram {
    /// Returns the diagram of a level before the first move.
    pub fn from_level(level: &Level) -> Self {
        match level {
            Level::Salo(room) if room.has_several_sides() => {
                Self { map: render_all_sides(room), legend: render_legend(room, &WindowState::new(room, 0)) }
            }
            Level::Salo(room) => Self::from_window(room, &WindowState::new(room, 0)),
            Level::Windup(level) => Self::from_windup_state(level, &level.start),
        }
    }

    /// Returns the diagram of a Salo room as it is in one window.
    pub fn from_window(room: &SaloLevel, window: &WindowState) -> Self {
        let map = room.side(window.side).tiles.map(|at, _| glyph_at(room, window, at)).rows();

        // The map cannot show two crates on one cell, so list the crates once any of them has changed.
        let mut legend = render_legend(room, window);
        let crates = window.things.crates;
        if crates != Crates::at_start(room, window.side) {
            for color in Color::ALL {
                let cells = join_list(crates.cells(color).map(|at| format!("({}, {})", at.x, at.y)), "and");
                let cells = if cells.is_empty() { "none" } else { &cells };
                legend.push(format!("{} crates: {cells}", color.name()));
            }
        }
        Self { map, legend }
    }

    pub fn from_windup_state(level: &windup::level::WindupLevel, state: &windup::level::State) -> Self {
        // Only a level's start can be written as a map, so make a level that starts at `state`.
        let level_at_state = windup::level::WindupLevel { start: state.clone(), ..level.clone() };
        Self { map: format::level::windup_map_rows(&level_at_state), legend: describe_board(level, state) }
    }

    /// Prints the map, a blank line and the legend.
    pub fn print(&self) {
        self.map.iter().for_each(print_line);
        print_line("");
        self.legend.iter().for_each(print_line);
    }
}

/// Returns the starting map of each side, under a heading with the side's number.
fn render_all_sides(room: &SaloLevel) -> Vec<String> {
    let mut lines = Vec::new();
    for side in room.side_indexes() {
        if side > 0 {
            lines.push(String::new());
        }
        lines.push(format!("Side {}", side + 1));
        lines.extend(room.glyphs(side).rows());
    }
    lines
}

/// Returns the character for one cell. The player hides a crate, and a crate hides the tile under it.
fn glyph_at(room: &SaloLevel, window: &WindowState, at: Pos) -> char {
    if at == window.at {
        return '@';
    }
    crate_glyph_at(room, window, at).unwrap_or(room.glyph(room.tile(window.side, at)))
}

/// Returns the character for the crate on a cell, or `None` if there is no crate.
fn crate_glyph_at(room: &SaloLevel, window: &WindowState, at: Pos) -> Option<char> {
    let color = Color::ALL.into_iter().find(|color| window.things.crates.has(*color, at))?;

    // Several characters may stand for a crate of this color. Prefer the one that the level has on this cell.
    let starting_tile = room.side(window.side).tiles.get(at);
    let tile = std::iter::once(starting_tile)
        .chain(room.keyed_tiles())
        .find(|tile| matches!(tile, Tile::Crate(_)) && room.color_of(*tile) == Some(color));
    match tile {
        Some(tile) => Some(room.glyph(tile)),
        // Paint can give a crate a color for which the level has no character.
        None => room.crates.first().map(|first| first.key),
    }
}

/// Returns a line for each character that the room defines, and one for its slots if it has several.
fn render_legend(room: &SaloLevel, window: &WindowState) -> Vec<String> {
    // The narrator does not name a wall's switch while fog hides it, so describe the room without fog.
    let without_fog = SaloLevel { fog: false, ..room.clone() };
    let sight = salo::sight::reveal_all(room, window);
    let narrator = Narrator { level: &without_fog, window, sight: &sight, knows_other_sides: true };

    let mut lines = Vec::new();
    for tile in room.keyed_tiles() {
        let thing = narrator.describe_thing(tile, window.things.state_of(tile));
        lines.push(format!("{}  {thing}; {}", room.glyph(tile), narrator.describe_behavior(tile)));
    }
    if room.slots != 1 {
        lines.push(pluralize(room.slots, "slot"));
    }
    lines
}
