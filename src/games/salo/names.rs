//! The three ways to write a tile.
//!
//! | | Where it appears | For a lever | For its second wall |
//! | --- | --- | --- | --- |
//! | Glyph | The map in a level file | `A` | `x` |
//! | Label | The board | `A` | `a2` |
//! | Name | Sentences | `lever A` | `wall a2` |

use super::level::{SaloLevel, Side, Tile};
use crate::games::grid::Grid;

/// Marks the player's starting cell in a level file.
const START_GLYPH: char = '@';

impl SaloLevel {
    /// Returns the map of a side as a level file writes it.
    pub fn glyphs(&self, side: u8) -> Grid<char> {
        let Side { tiles, start } = self.side(side);
        tiles.map(|at, tile| if at == *start { START_GLYPH } else { self.glyph(tile) })
    }

    /// Returns the character that stands for `tile` in a level file.
    pub fn glyph(&self, tile: Tile) -> char {
        match tile {
            Tile::Rock => '#',
            Tile::Floor => '.',
            Tile::Door => '+',
            Tile::Switch(index) => self.switches[usize::from(index)].key,
            Tile::Wall(index) => self.walls[usize::from(index)].key,
            Tile::Paint(index) => self.paints[usize::from(index)].key,
            Tile::Crate(index) => self.crates[usize::from(index)].key,
        }
    }

    /// Returns what a sentence calls `tile`, such as "lever A", "wall a2", "the door" or "red paint".
    pub fn name_of(&self, tile: Tile) -> String {
        match tile {
            Tile::Rock => "rock".to_owned(),
            Tile::Floor => "floor".to_owned(),
            Tile::Door => "the door".to_owned(),
            Tile::Paint(index) => format!("{} paint", self.paints[usize::from(index)].color.name()),
            Tile::Crate(index) => format!("{} crate", self.crates[usize::from(index)].color.name()),
            Tile::Switch(index) => self.switches[usize::from(index)].name(),
            Tile::Wall(_) => format!("wall {}", self.label_of(tile)),
        }
    }

    /// Returns the label of `tile`: "A" for a switch, "a" or "a2" for its walls, and "" for anything else.
    pub fn label_of(&self, tile: Tile) -> String {
        match tile {
            Tile::Switch(index) => self.switches[usize::from(index)].key.to_string(),
            Tile::Wall(index) => match self.wall_label(index.into()) {
                (letter, 1) => letter.to_string(),
                (letter, ordinal) => format!("{letter}{ordinal}"),
            },
            Tile::Rock | Tile::Floor | Tile::Door | Tile::Paint(_) | Tile::Crate(_) => String::new(),
        }
    }

    /// Returns the two parts of a wall's label: its switch's letter, and its place among that switch's walls,
    /// counted from 1.
    ///
    /// The label ignores the wall's own key, which can be any character and so says nothing about the wiring.
    pub fn wall_label(&self, index: usize) -> (char, usize) {
        let switch = self.walls[index].switch;
        let key = self.switches[switch].key;

        // In a room with the switches `A` and `a`, lower case would not tell their walls apart.
        let is_ambiguous = self.switch_keys().filter(|other| other.eq_ignore_ascii_case(&key)).count() > 1;
        let letter = if is_ambiguous { key } else { key.to_ascii_lowercase() };

        let ordinal = self.walls_of(switch).take_while(|(wall, _)| *wall <= index).count();
        (letter, ordinal)
    }
}
