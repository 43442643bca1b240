//! Changes to a room's design that keep its maps and its tables in step.

use super::ban::Ban;
use super::level::{Color, Colored, Kind, Level, MAX_SWITCHES, MAX_WALLS, Side, Switch, Tile, Wall};
use crate::games::grid::Spot;

impl Level {
    pub fn side_mut(&mut self, side: u8) -> &mut Side {
        &mut self.sides[usize::from(side)]
    }

    pub fn designed(&self, spot: Spot) -> Tile {
        self.side(spot.side).tiles.get(spot.at)
    }

    /// Puts `tile` in the cell, and leaves the tables as they are.
    pub fn set(&mut self, spot: Spot, tile: Tile) {
        self.side_mut(spot.side).tiles.set(spot.at, tile);
    }

    /// Puts `tile` in the cell, and forgets a key that is then on no map.
    pub fn put(&mut self, spot: Spot, tile: Tile) {
        let old = self.designed(spot);
        self.set(spot, tile);
        if !self.stands(old) {
            self.remove(old, Tile::Floor);
        }
    }

    /// Whether it is on any side.
    pub fn stands(&self, tile: Tile) -> bool {
        self.sides.iter().any(|side| side.has(tile))
    }

    pub fn forget_unused_keys(&mut self) {
        while let Some(unused) = self.keyed().find(|tile| !self.stands(*tile)) {
            self.remove(unused, Tile::Floor);
        }
    }

    /// Removes a key, and leaves `filler` in its cells. The walls of a switch become floor.
    pub fn remove(&mut self, gone: Tile, filler: Tile) {
        match gone {
            Tile::Rock | Tile::Floor | Tile::Door => return,
            Tile::Switch(index) => {
                let index = usize::from(index);
                while let Some(wall) = self.walls.iter().position(|wall| wall.switch == index) {
                    self.remove(Tile::Wall(wall as u8), Tile::Floor);
                }
                let key = self.switches.remove(index).key;
                self.needs.retain(|ban| *ban != Ban::Use(key));
                self.walls.iter_mut().filter(|wall| wall.switch > index).for_each(|wall| wall.switch -= 1);
            }
            Tile::Wall(index) => _ = self.walls.remove(index.into()),
            Tile::Paint(index) => _ = self.paints.remove(index.into()),
            Tile::Crate(index) => _ = self.crates.remove(index.into()),
        }
        self.replace_tiles(|tile| match (tile, gone) {
            _ if tile == gone => filler,
            (Tile::Switch(index), Tile::Switch(gone)) if index > gone => Tile::Switch(index - 1),
            (Tile::Wall(index), Tile::Wall(gone)) if index > gone => Tile::Wall(index - 1),
            (Tile::Paint(index), Tile::Paint(gone)) if index > gone => Tile::Paint(index - 1),
            (Tile::Crate(index), Tile::Crate(gone)) if index > gone => Tile::Crate(index - 1),
            _ => tile,
        });
    }

    pub fn replace_tiles(&mut self, replace: impl Fn(Tile) -> Tile) {
        for side in &mut self.sides {
            side.tiles = side.tiles.map(|_, tile| replace(tile));
        }
    }

    fn free_key(&self, candidates: impl Iterator<Item = char>) -> Option<char> {
        let is_taken = |key| self.keyed().any(|tile| self.glyph(tile) == key);
        candidates.chain('1'..='9').chain('A'..='Z').find(|key| !is_taken(*key))
    }

    /// Adds a switch to the list, if there is room, and gives the tile that must now be put on the map.
    pub fn add_switch(&mut self, kind: Kind, color: Color) -> Option<Tile> {
        let key = self.free_key('A'..='Z').filter(|_| self.switches.len() < MAX_SWITCHES)?;
        self.switches.push(Switch { key, kind, color, on: false });
        Some(Tile::Switch(self.switches.len() as u8 - 1))
    }

    /// The tile for a crate, adding a key if none fits. It must then be put on the map.
    pub fn crate_tile(&mut self, color: Color) -> Option<Tile> {
        let key = self.free_key(if color == Color::Red { "O%&" } else { "o*&" }.chars());
        index_of_color(&mut self.crates, color, key).map(Tile::Crate)
    }

    /// The same for paint.
    pub fn paint_tile(&mut self, color: Color) -> Option<Tile> {
        let key = self.free_key(if color == Color::Red { "=:;" } else { "~-;" }.chars());
        index_of_color(&mut self.paints, color, key).map(Tile::Paint)
    }

    /// The tile for such a wall, adding a key if none fits. It must then be put on the map.
    pub fn wall_tile(&mut self, switch: usize, color: Color, on: bool) -> Option<Tile> {
        let known = self.walls.iter().position(|w| (w.switch, w.color, w.on) == (switch, color, on));
        if let Some(index) = known {
            return Some(Tile::Wall(index as u8));
        }
        // A switch's first wall takes its letter. Others take late ones, which no switch will want.
        let own = self.switches.get(switch)?.key.to_ascii_lowercase();
        let letters = ['x', 'y', 'z'].into_iter().chain(('a'..='w').rev());
        let key = self.free_key([own].into_iter().chain(letters)).filter(|_| self.walls.len() < MAX_WALLS)?;
        self.walls.push(Wall { key, switch, color, on });
        Some(Tile::Wall(self.walls.len() as u8 - 1))
    }
}

fn index_of_color(table: &mut Vec<Colored>, color: Color, free_key: Option<char>) -> Option<u8> {
    if table.iter().all(|entry| entry.color != color) {
        table.push(Colored { key: free_key?, color });
    }
    table.iter().position(|entry| entry.color == color).map(|index| index as u8)
}
