//! Changes to a room's design, for the editor and the generator.
//!
//! Tiles hold indexes into the room's tables (see `level.rs`), so adding or removing a key has to update the
//! tables and the maps together. A method that adds a key returns its tile, which the caller must put on a map.

use super::ban::Ban;
use super::level::{
    Color, ColoredKey, MAX_SWITCHES, MAX_WALLS, SaloLevel, Side, Switch, SwitchKind, Tile, Wall,
};
use crate::games::grid::Spot;

impl SaloLevel {
    pub fn side_mut(&mut self, side: u8) -> &mut Side {
        &mut self.sides[usize::from(side)]
    }

    /// Returns the tile in a cell as it is designed. Unlike [`Self::tile`], this can be a crate.
    pub fn designed_tile(&self, spot: Spot) -> Tile {
        self.side(spot.side).tiles.get(spot.at)
    }

    /// Returns whether `tile` is on the map of any side.
    pub fn has_tile(&self, tile: Tile) -> bool {
        self.sides.iter().any(|side| side.has(tile))
    }

    /// Writes `tile` into a cell, and leaves the tables as they are.
    pub fn set_tile(&mut self, spot: Spot, tile: Tile) {
        self.side_mut(spot.side).tiles.set(spot.at, tile);
    }

    /// Writes `tile` into a cell, and removes the old tile's key if no other cell has it.
    pub fn replace_tile(&mut self, spot: Spot, tile: Tile) {
        let old = self.designed_tile(spot);
        self.set_tile(spot, tile);
        if !self.has_tile(old) {
            self.remove_key(old, Tile::Floor);
        }
    }

    /// Removes every key that is on no map.
    pub fn remove_unused_keys(&mut self) {
        while let Some(unused) = self.keyed_tiles().find(|tile| !self.has_tile(*tile)) {
            self.remove_key(unused, Tile::Floor);
        }
    }

    /// Removes the key of the tile `removed` from its table, and puts `filler` in its cells.
    ///
    /// Removing a switch also turns its walls into floor. Later entries of the table move down by one, so any
    /// tile that the caller still holds may be out of date. Rock, floor and the door have no key, and stay.
    pub fn remove_key(&mut self, removed: Tile, filler: Tile) {
        match removed {
            Tile::Rock | Tile::Floor | Tile::Door => return,
            Tile::Switch(index) => self.remove_switch_entry(index.into()),
            Tile::Wall(index) => _ = self.walls.remove(index.into()),
            Tile::Paint(index) => _ = self.paints.remove(index.into()),
            Tile::Crate(index) => _ = self.crates.remove(index.into()),
        }
        for side in &mut self.sides {
            side.tiles =
                side.tiles.map(|_, tile| if tile == removed { filler } else { renumbered(tile, removed) });
        }
    }

    /// Removes a switch from its table, along with its walls and any claim that the room needs it.
    fn remove_switch_entry(&mut self, index: usize) {
        while let Some(wall) = self.walls.iter().position(|wall| wall.switch == index) {
            self.remove_key(Tile::Wall(wall as u8), Tile::Floor);
        }
        let switch = self.switches.remove(index);
        self.needs.retain(|ban| *ban != Ban::Use(switch.key));
        for wall in &mut self.walls {
            if wall.switch > index {
                wall.switch -= 1;
            }
        }
    }

    /// Adds a switch that starts off, and returns its tile. Returns `None` if the room can hold no more.
    pub fn add_switch(&mut self, kind: SwitchKind, color: Color) -> Option<Tile> {
        if self.switches.len() >= MAX_SWITCHES {
            return None;
        }
        let key = self.unused_key('A'..='Z')?;
        self.switches.push(Switch { key, kind, color, on: false });
        Some(Tile::Switch(self.switches.len() as u8 - 1))
    }

    /// Gives a switch a key that no table uses. Any claim that the room needs its old key is removed.
    pub fn rename_switch(&mut self, index: usize, key: char) {
        let old_key = std::mem::replace(&mut self.switches[index].key, key);
        self.needs.retain(|ban| *ban != Ban::Use(old_key));
    }

    /// Returns the tile for a wall with this switch, color and starting state, adding a key if there is none yet.
    ///
    /// Returns `None` if there is no such switch, or if the room can hold no more walls.
    pub fn find_or_add_wall(&mut self, switch: usize, color: Color, on: bool) -> Option<Tile> {
        let is_match = |wall: &Wall| wall.switch == switch && wall.color == color && wall.on == on;
        if let Some(index) = self.walls.iter().position(is_match) {
            return Some(Tile::Wall(index as u8));
        }
        if self.walls.len() >= MAX_WALLS {
            return None;
        }

        // The first wall of switch `A` gets `a`. Further walls get letters from the end of the alphabet, which
        // leaves `b`, `c` and so on for the first walls of later switches.
        let switch_letter = self.switches.get(switch)?.key.to_ascii_lowercase();
        let key = self.unused_key([switch_letter, 'x', 'y', 'z'].into_iter().chain(('a'..='w').rev()))?;
        self.walls.push(Wall { key, switch, color, on });
        Some(Tile::Wall(self.walls.len() as u8 - 1))
    }

    /// Returns the tile for a crate of `color`, adding a key if there is none yet. Returns `None` if no key is free.
    pub fn find_or_add_crate(&mut self, color: Color) -> Option<Tile> {
        let preferred = match color {
            Color::Red => "O%&",
            Color::Blue => "o*&",
        };
        let key = self.unused_key(preferred.chars());
        find_or_add_color(&mut self.crates, color, key).map(Tile::Crate)
    }

    /// Returns the tile for paint of `color`, adding a key if there is none yet. Returns `None` if no key is free.
    pub fn find_or_add_paint(&mut self, color: Color) -> Option<Tile> {
        let preferred = match color {
            Color::Red => "=:;",
            Color::Blue => "~-;",
        };
        let key = self.unused_key(preferred.chars());
        find_or_add_color(&mut self.paints, color, key).map(Tile::Paint)
    }

    /// Returns the first of `preferred` that no table uses, or else an unused digit or capital letter.
    fn unused_key(&self, preferred: impl Iterator<Item = char>) -> Option<char> {
        let is_used = |key| self.keyed_tiles().any(|tile| self.glyph(tile) == key);
        preferred.chain('1'..='9').chain('A'..='Z').find(|key| !is_used(*key))
    }
}

/// Returns `tile` with the index that it has once the entry of `removed` has left its table.
fn renumbered(tile: Tile, removed: Tile) -> Tile {
    match (tile, removed) {
        (Tile::Switch(index), Tile::Switch(gap)) if index > gap => Tile::Switch(index - 1),
        (Tile::Wall(index), Tile::Wall(gap)) if index > gap => Tile::Wall(index - 1),
        (Tile::Paint(index), Tile::Paint(gap)) if index > gap => Tile::Paint(index - 1),
        (Tile::Crate(index), Tile::Crate(gap)) if index > gap => Tile::Crate(index - 1),
        (Tile::Switch(_) | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_), _) => tile,
        (Tile::Rock | Tile::Floor | Tile::Door, _) => tile,
    }
}

/// Returns the index of the first entry with `color`. If there is none, adds an entry with `unused_key`.
/// Returns `None` if an entry is needed and there is no unused key.
fn find_or_add_color(table: &mut Vec<ColoredKey>, color: Color, unused_key: Option<char>) -> Option<u8> {
    if let Some(index) = table.iter().position(|entry| entry.color == color) {
        return Some(index as u8);
    }
    table.push(ColoredKey { key: unused_key?, color });
    Some(table.len() as u8 - 1)
}
