//! The three ways to write a tile.
//!
//! | | Where it appears | For a lever | For its second wall |
//! | --- | --- | --- | --- |
//! | Glyph | The map in a level file | `A` | `x` |
//! | Label | The board | `A` | `a2` |
//! | Name | Sentences | `lever A` | `wall a2` |

use std::fmt;

use super::level::{SaloLevel, Side, SwitchKind, Tile};
use crate::games::grid::Grid;

/// Marks the player's starting cell in a level file.
const START_GLYPH: char = '@';

/// The label of a wall. It ignores the wall's own key, which can be any character and says nothing about the wiring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WallLabel {
    /// The letter of the wall's switch.
    pub letter: char,
    /// The wall's place among that switch's walls, counted from 1.
    pub ordinal: u8,
}

impl fmt::Display for WallLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ordinal {
            1 => write!(f, "{}", self.letter),
            ordinal => write!(f, "{}{ordinal}", self.letter),
        }
    }
}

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
            Tile::Wall(index) => self.wall_label(index.into()).to_string(),
            Tile::Rock | Tile::Floor | Tile::Door | Tile::Paint(_) | Tile::Crate(_) => String::new(),
        }
    }

    /// Returns whether the player is told the count of `tile` when that is `count`: always for a timer, and for a button
    /// only if the pocket has given it more than one step.
    pub fn shows_count(&self, tile: Tile, count: u8) -> bool {
        matches!(self.switch_kind(tile), Some(SwitchKind::Timer(_))) || count > 1
    }

    /// Returns the label of the wall with this index.
    pub fn wall_label(&self, index: usize) -> WallLabel {
        let switch = self.walls[index].switch;
        let key = self.switches[switch].key;

        // In a room with the switches `A` and `a`, lower case would not tell their walls apart.
        let is_ambiguous = self.switch_keys().filter(|other| other.eq_ignore_ascii_case(&key)).count() > 1;
        let letter = if is_ambiguous { key } else { key.to_ascii_lowercase() };

        let ordinal = self.walls_of(switch).take_while(|(wall, _)| *wall <= index).count() as u8;
        WallLabel { letter, ordinal }
    }
}
