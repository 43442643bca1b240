//! A room as it is designed.

use crate::games::about::{About, Claims};
use crate::games::grid::{Grid, Pos};

pub const MAX_EXTENT: u8 = 64;
pub const MAX_SWITCHES: usize = 16;
pub const MAX_WALLS: usize = 32;
pub const MAX_SLOTS: usize = 3;
pub const MAX_WINDOWS: usize = 4;
pub const MAX_TIMER: u8 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub about: About,
    pub tiles: Grid<Tile>,
    pub start: Pos,
    pub switches: Vec<Switch>,
    pub walls: Vec<Wall>,
    pub slots: usize,
    pub fog: bool,
    pub claims: Claims,
}

/// Switches and walls are indexes into the level's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    #[default]
    Rock,
    Floor,
    Door,
    Switch(u8),
    Wall(u8),
}

impl Tile {
    /// Whether a player could ever stand here.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Wall(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    #[default]
    Red,
    Blue,
}

impl Color {
    pub fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Red { "red" } else { "blue" }
    }

    /// What stands around a thing of this color where there are no colors.
    pub fn brackets(self) -> [char; 2] {
        if self == Self::Red { ['[', ']'] } else { ['(', ')'] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lever,
    Button,
    Timer(u8),
}

impl Kind {
    /// What a switch's count is when it has just been switched on.
    pub fn full_count(self) -> u8 {
        if let Self::Timer(steps) = self { steps } else { 1 }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lever => "lever",
            Self::Button => "button",
            Self::Timer(_) => "timer",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    pub key: char,
    pub kind: Kind,
    pub color: Color,
    pub on: bool,
}

impl Switch {
    pub fn name(&self) -> String {
        format!("{} {}", self.kind.name(), self.key)
    }
}

/// All the wall cells that share a key, and so a switch, a color and a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall {
    pub key: char,
    pub switch: usize,
    pub color: Color,
    pub on: bool,
}

impl Level {
    pub fn glyphs(&self) -> Grid<char> {
        self.tiles.map(|at, tile| match tile {
            Tile::Rock => '#',
            Tile::Floor if at == self.start => '@',
            Tile::Floor => '.',
            Tile::Door => '+',
            Tile::Switch(index) => self.switches[usize::from(index)].key,
            Tile::Wall(index) => self.walls[usize::from(index)].key,
        })
    }

    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Pos> {
        self.tiles.iter().filter(move |(_, other)| *other == tile).map(|(at, _)| at)
    }

    /// The tile of each switch, and then of each wall key.
    pub fn things(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..self.switches.len() as u8).map(Tile::Switch).chain((0..self.walls.len() as u8).map(Tile::Wall))
    }

    pub fn color_of(&self, tile: Tile) -> Option<Color> {
        match tile {
            Tile::Switch(index) => Some(self.switches[usize::from(index)].color),
            Tile::Wall(index) => Some(self.walls[usize::from(index)].color),
            _ => None,
        }
    }

    /// "lever A", "wall a", "wall a2", "the door".
    pub fn name_of(&self, tile: Tile) -> String {
        match tile {
            Tile::Rock => "rock".to_owned(),
            Tile::Floor => "floor".to_owned(),
            Tile::Door => "the door".to_owned(),
            Tile::Switch(index) => self.switches[usize::from(index)].name(),
            Tile::Wall(index) => match self.wall_label(index.into()) {
                (letter, 1) => format!("wall {letter}"),
                (letter, ordinal) => format!("wall {letter}{ordinal}"),
            },
        }
    }

    /// A wall as the player knows it: by its switch's letter, and by which of that switch's walls it is.
    /// Its own key, which need have nothing to do with the switch, is only for the file.
    pub fn wall_label(&self, index: usize) -> (char, usize) {
        let switch = self.walls[index].switch;
        let key = self.switches[switch].key;
        let is_ambiguous =
            self.switches.iter().filter(|other| other.key.eq_ignore_ascii_case(&key)).count() > 1;
        let ordinal = self.walls_of(switch).take_while(|(other, _)| *other <= index).count();
        (if is_ambiguous { key } else { key.to_ascii_lowercase() }, ordinal)
    }

    pub fn walls_of(&self, switch: usize) -> impl Iterator<Item = (usize, &Wall)> {
        self.walls.iter().enumerate().filter(move |(_, wall)| wall.switch == switch)
    }

    /// Puts `tile` in the cell, and forgets a switch or wall that is then nowhere on the map.
    pub fn put(&mut self, at: Pos, tile: Tile) {
        let old = self.tiles.get(at);
        self.tiles.set(at, tile);
        match old {
            _ if self.cells_of(old).next().is_some() => {}
            Tile::Switch(index) => self.remove_switch(index.into(), Tile::Floor),
            Tile::Wall(index) => self.remove_wall(index.into(), Tile::Floor),
            _ => {}
        }
    }

    /// Removes a wall key, and leaves `filler` in its cells.
    pub fn remove_wall(&mut self, index: usize, filler: Tile) {
        self.walls.remove(index);
        self.tiles = self.tiles.map(|_, tile| match tile {
            Tile::Wall(other) if usize::from(other) == index => filler,
            Tile::Wall(other) if usize::from(other) > index => Tile::Wall(other - 1),
            _ => tile,
        });
    }

    /// Removes a switch and leaves `filler` in its cell. Its walls become floor.
    pub fn remove_switch(&mut self, index: usize, filler: Tile) {
        while let Some(wall) = self.walls.iter().position(|wall| wall.switch == index) {
            self.remove_wall(wall, Tile::Floor);
        }
        self.switches.remove(index);
        self.walls.iter_mut().filter(|wall| wall.switch > index).for_each(|wall| wall.switch -= 1);
        self.tiles = self.tiles.map(|_, tile| match tile {
            Tile::Switch(other) if usize::from(other) == index => filler,
            Tile::Switch(other) if usize::from(other) > index => Tile::Switch(other - 1),
            _ => tile,
        });
    }

    fn free_key(&self, candidates: impl Iterator<Item = char>) -> Option<char> {
        let taken =
            |key| self.switches.iter().any(|s| s.key == key) || self.walls.iter().any(|w| w.key == key);
        candidates.chain('1'..='9').chain('A'..='Z').find(|key| !taken(*key))
    }

    /// Adds a switch to the list, if there is room, and gives the tile that must now be put on the map.
    pub fn add_switch(&mut self, kind: Kind, color: Color) -> Option<Tile> {
        let key = self.free_key('A'..='Z').filter(|_| self.switches.len() < MAX_SWITCHES)?;
        self.switches.push(Switch { key, kind, color, on: false });
        Some(Tile::Switch(self.switches.len() as u8 - 1))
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
