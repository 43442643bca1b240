//! Describes a room as its player knows it.
//!
//! The [`Narrator`] does the describing. It names only what the player has seen, so its words give nothing away
//! in fog. This file has its descriptions of a position. Other files in this folder add its descriptions of
//! moves, and of why a move is refused.

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, SaloLevel, Side, SwitchKind, Tile};
use crate::games::salo::rules::{POCKET, WindowState};
use crate::games::salo::sight::{Appearance, Sight};
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::text::{capitalize, join_list, pluralize};

const CRATE_BEHAVIOR: &str = "walk into it to push it";

/// Describes a room from the point of view of one window's player.
pub struct Narrator<'a> {
    pub level: &'a SaloLevel,
    pub window: &'a WindowState,
    /// What the player has seen of each cell.
    pub sight: &'a Grid<Sight>,
    /// Whether things on the room's other sides may be named. They may not in fog, or while the player has yet
    /// to discover that the room has sides.
    pub knows_other_sides: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(play: &'a SaloPlay, window: &'a WindowState, sight: &'a Grid<Sight>) -> Self {
        let knows_other_sides = !play.level().fog && TaughtIdeas::from_play(play).sides;
        Self { level: play.level(), window, sight, knows_other_sides }
    }

    /// Returns the side of the room that the player is on.
    pub fn side(&self) -> &Side {
        self.level.side(self.window.side)
    }

    /// Returns what stands in a cell on the player's side.
    pub fn tile(&self, at: Pos) -> Tile {
        self.level.tile(self.window.side, at)
    }

    /// Returns whether a cell is in sight or remembered.
    pub fn is_seen(&self, at: Pos) -> bool {
        self.sight.get(at) != Sight::Unseen
    }

    /// Returns the state of a switch, a wall or the door as the player last saw it, or `None` if the player does
    /// not know of that thing.
    pub fn known_state(&self, tile: Tile) -> Option<u8> {
        // A wall can have several cells, and one that is in sight beats one that is remembered.
        let sights = self.side().cells_of(tile).map(|at| self.sight.get(at));
        let best_sight = sights.min_by_key(|sight| match sight {
            Sight::Visible(_) => 0,
            Sight::Remembered(_) => 1,
            Sight::Unseen => 2,
        });
        match best_sight {
            Some(sight) => Some(sight.appearance()?.state),
            // The thing has no cell on this side.
            None => self.knows_other_sides.then(|| self.window.things.state_of(tile)),
        }
    }

    /// Returns the switches that the player knows of, and then the walls.
    pub fn known_things(&self) -> impl Iterator<Item = Tile> {
        self.level.switch_and_wall_tiles().filter(|tile| self.known_state(*tile).is_some())
    }

    /// Returns the cells in which a crate of this color is in sight, or was last seen.
    pub fn known_crates(&self, color: Color) -> Vec<Pos> {
        let has_crate =
            |at: &Pos| self.sight.get(*at).appearance().is_some_and(|appearance| appearance.pile.has(color));
        self.sight.positions().filter(has_crate).collect()
    }

    /// Returns the cells in which paint of this color has been seen.
    pub fn known_paint(&self, color: Color) -> Vec<Pos> {
        let has_paint = |at: &Pos| self.level.paint_color(self.tile(*at)) == Some(color) && self.is_seen(*at);
        self.sight.positions().filter(has_paint).collect()
    }

    /// Names the sides that have `tile`, as in "side 2". Returns `None` if the player's own side has it.
    pub fn other_sides_with(&self, tile: Tile) -> Option<String> {
        if self.side().has(tile) {
            return None;
        }
        let sides = self.level.side_indexes().filter(|side| self.level.side(*side).has(tile));
        let numbers: Vec<u8> = sides.map(|side| side + 1).collect();
        Some(sides_name(&numbers))
    }

    /// Describes a tile in the given state: "red lever A, off", or just "floor" for a tile that has no state.
    pub fn describe_thing(&self, tile: Tile, state: u8) -> String {
        let name = self.level.name_of(tile);
        match (tile, self.level.color_of(tile)) {
            (Tile::Switch(_) | Tile::Wall(_), Some(color)) => {
                format!("{} {name}, {}", color.name(), state_name(self.level, tile, state))
            }
            _ => name,
        }
    }

    /// Describes how a thing behaves: "lasts 3 steps", "toggles with lever A". It is empty for rock and floor.
    pub fn describe_behavior(&self, tile: Tile) -> String {
        match tile {
            Tile::Wall(index) => {
                let switch = Tile::Switch(self.level.walls[usize::from(index)].switch as u8);
                match self.known_state(switch) {
                    Some(_) => format!("toggles with {}", self.level.name_of(switch)),
                    None => "toggles with an unseen switch".to_owned(),
                }
            }
            Tile::Switch(index) => match self.level.switches[usize::from(index)].kind {
                SwitchKind::Lever => "stays as it is left".to_owned(),
                SwitchKind::Plate => "pressed by you or a crate".to_owned(),
                kind @ (SwitchKind::Button | SwitchKind::Timer(_)) => {
                    format!("lasts {}", pluralize(kind.full_count(), "step"))
                }
            },
            Tile::Door => "opens when every switch is on".to_owned(),
            Tile::Paint(index) => paint_behavior(self.level.paints[usize::from(index)].color),
            Tile::Crate(_) => CRATE_BEHAVIOR.to_owned(),
            Tile::Rock | Tile::Floor => String::new(),
        }
    }

    /// Describes the player's cell and the four around it: "you are red at (1, 2), on floor. Around you: ...".
    pub fn describe_surroundings(&self) -> String {
        self.describe_surroundings_with(|_| None)
    }

    /// Like [`Self::describe_surroundings`], but `custom_name` can override the name of a neighboring cell. The map
    /// uses this to name its doorways.
    pub fn describe_surroundings_with(&self, custom_name: impl Fn(Pos) -> Option<String>) -> String {
        let WindowState { at, color, things, .. } = *self.window;
        let neighbors = Dir::ALL.map(|dir| {
            let neighbor = at.toward(dir);
            let name = custom_name(neighbor).unwrap_or_else(|| self.describe_cell(neighbor));
            format!("{} {name}", dir.name())
        });

        let preposition = if things.crates.pile(at).is_empty() { "on" } else { "in" };
        let here = self.describe_cell(at);
        let around = neighbors.join("; ");
        format!(
            "you are {} at ({}, {}), {preposition} {here}. Around you: {around}.",
            color.name(),
            at.x,
            at.y
        )
    }

    /// Describes everything in a cell: "floor", or "a red crate on blue plate A, on".
    fn describe_cell(&self, at: Pos) -> String {
        let tile = self.tile(at);
        let appearance = self.sight.get(at).appearance().unwrap_or_default();
        let ground = self.describe_thing(tile, appearance.state);
        if appearance.pile.is_empty() {
            return ground;
        }

        let pile = pile_name(appearance.pile);
        let lies_flat = self.level.is_ground(tile) && !matches!(tile, Tile::Wall(_));
        if tile == Tile::Floor {
            pile.to_owned()
        } else if lies_flat {
            format!("{pile} on {ground}")
        } else {
            format!("{pile} in {ground}")
        }
    }

    /// Describes the whole room, for a player who cannot see the board. There is a line for each known thing,
    /// and then one for each row that has ground.
    pub fn describe_room(&self) -> Vec<String> {
        let mut lines = Vec::new();

        // The map is a room without a door.
        let has_door = self.level.sides.iter().any(|side| side.has(Tile::Door));
        let door = has_door.then_some(Tile::Door);
        for tile in door.into_iter().chain(self.level.switch_and_wall_tiles()) {
            let Some(state) = self.known_state(tile) else { continue };
            let place = match self.other_sides_with(tile) {
                Some(sides) => format!("on {sides}"),
                None => format!(
                    "at {}",
                    self.list_cells(self.side().cells_of(tile).filter(|at| self.is_seen(*at)))
                ),
            };
            lines.push(format!(
                "{}, {}: {place}.",
                capitalize(&self.describe_thing(tile, state)),
                self.describe_behavior(tile)
            ));
        }

        for color in Color::ALL {
            let color_name = capitalize(color.name());
            let crates = self.known_crates(color);
            if !crates.is_empty() {
                lines.push(format!("{color_name} crate, {CRATE_BEHAVIOR}: at {}.", self.list_cells(crates)));
            }
            let paint = self.known_paint(color);
            if !paint.is_empty() {
                lines.push(format!(
                    "{color_name} paint, {}: at {}.",
                    paint_behavior(color),
                    self.list_cells(paint)
                ));
            }
        }

        lines.extend((0..self.sight.height()).filter_map(|y| self.describe_row(y)));
        lines
    }

    /// Lists cells by their coordinates and their offsets from the player: "(3, 1) 2 right and (1, 2) 1 down".
    fn list_cells(&self, cells: impl IntoIterator<Item = Pos>) -> String {
        let describe = |at: Pos| format!("({}, {}) {}", at.x, at.y, at.describe_offset_from(self.window.at));
        join_list(cells.into_iter().map(describe), "and")
    }

    /// Says where a row has been seen to have ground: "Row 2 has ground at 1 to 4 and 6." Returns `None` if
    /// the player has seen no ground in the row.
    fn describe_row(&self, y: u8) -> Option<String> {
        let is_known_ground = |at: Pos| self.level.is_ground(self.tile(at)) && self.is_seen(at);
        let columns: Vec<u8> = (0..self.sight.width()).filter(|x| is_known_ground(Pos::new(*x, y))).collect();
        if columns.is_empty() {
            return None;
        }

        let runs = columns.chunk_by(|left, right| left + 1 == *right).map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        });
        Some(format!("Row {y} has ground at {}.", join_list(runs, "and")))
    }
}

/// Names the slot with this index: "slot 2", or "the slot" in a room that has only one.
pub fn slot_name(level: &SaloLevel, slot: usize) -> String {
    match slot {
        POCKET => "the pocket".to_owned(),
        _ if level.slots == 1 => "the slot".to_owned(),
        _ => format!("slot {}", slot + 1),
    }
}

/// Returns `word` and the slot's name after a space, as in " to slot 2". It is empty for a room's only slot of its own,
/// which goes without saying.
pub fn slot_phrase(word: &str, level: &SaloLevel, slot: usize) -> String {
    if level.slots == 1 && slot != POCKET {
        String::new()
    } else {
        format!(" {word}{}", slot_name(level, slot))
    }
}

/// Names the state of a switch or a wall: "on", "off", or for a timer "on for 3 steps".
pub fn state_name(level: &SaloLevel, tile: Tile, state: u8) -> String {
    if state == 0 {
        return "off".to_owned();
    }
    if level.shows_count(tile, state) {
        format!("on for {}", pluralize(state, "step"))
    } else {
        "on".to_owned()
    }
}

/// Names the crate or the solid wall that the player is inside, if any.
pub fn enclosure_name(level: &SaloLevel, window: &WindowState) -> Option<String> {
    let Appearance { state, pile } = Appearance::at(level, window, window.at);
    match level.tile(window.side, window.at) {
        tile @ Tile::Wall(_) if state > 0 => Some(level.name_of(tile)),
        _ if pile.is_empty() => None,
        _ => Some(pile_name(pile).to_owned()),
    }
}

/// Names the crates in a cell, as in "a red crate". An empty pile has an empty name.
pub fn pile_name(pile: Pile) -> &'static str {
    match (pile.red, pile.blue) {
        (true, true) => "a red and a blue crate",
        (true, false) => "a red crate",
        (false, true) => "a blue crate",
        (false, false) => "",
    }
}

/// Names sides by their numbers: "side 2", or "sides 2 and 3".
pub fn sides_name(numbers: &[impl ToString]) -> String {
    let noun = if numbers.len() == 1 { "side" } else { "sides" };
    format!("{noun} {}", join_list(numbers.iter().map(ToString::to_string), "and"))
}

fn paint_behavior(color: Color) -> String {
    format!("turns you and crates {}", color.name())
}
