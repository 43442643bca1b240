//! A room as it is designed.

use super::ban::Ban;
use crate::games::about::{About, Claims};
use crate::games::grid::{Grid, Pos, Spot};

pub const MAX_EXTENT: u8 = 64;
pub const MAX_SWITCHES: usize = 16;
pub const MAX_WALLS: usize = 32;
pub const MAX_SLOTS: usize = 3;
pub const MAX_WINDOWS: usize = 4;
pub const MAX_SIDES: usize = MAX_WINDOWS;
pub const MAX_TIMER: u8 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub about: About,
    /// At least one, and all of one size.
    pub sides: Vec<Side>,
    pub switches: Vec<Switch>,
    pub walls: Vec<Wall>,
    pub crates: Vec<Colored>,
    pub paints: Vec<Colored>,
    pub slots: usize,
    pub fog: bool,
    pub claims: Claims,
    /// A further claim: under each of these bans, the room cannot be won in its windows.
    pub needs: Vec<Ban>,
}

/// One map of a room. With several, each window plays its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub tiles: Grid<Tile>,
    pub start: Pos,
}

/// The numbers are indexes into the level's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    #[default]
    Rock,
    Floor,
    Door,
    Switch(u8),
    Wall(u8),
    Paint(u8),
    /// Floor on which a crate starts. [`Level::tile`] gives the floor.
    Crate(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    #[default]
    Red,
    Blue,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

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
    Plate,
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
            Self::Plate => "plate",
        }
    }

    pub fn counts_steps(self) -> bool {
        match self {
            Self::Button | Self::Timer(_) => true,
            Self::Lever | Self::Plate => false,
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

/// A key that stands for crates, or for paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colored {
    pub key: char,
    pub color: Color,
}

impl Side {
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Pos> {
        self.tiles.iter().filter(move |(_, other)| *other == tile).map(|(at, _)| at)
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.cells_of(tile).next().is_some()
    }
}

impl Level {
    /// A room with one slot, and nothing in its tables.
    pub fn new(about: About, sides: Vec<Side>) -> Self {
        let (switches, walls, crates, paints, claims, needs) = Default::default();
        Self { about, sides, switches, walls, crates, paints, slots: 1, fog: false, claims, needs }
    }

    /// Sides count from 0 here, and from 1 wherever a player sees them.
    #[inline]
    pub fn side(&self, side: u8) -> &Side {
        &self.sides[usize::from(side)]
    }

    pub fn each_side(&self) -> impl Iterator<Item = u8> + use<> {
        0..self.sides.len() as u8
    }

    pub fn has_sides(&self) -> bool {
        self.sides.len() > 1
    }

    /// How many windows it allows.
    pub fn max_windows(&self) -> usize {
        if self.has_sides() { self.sides.len() } else { MAX_WINDOWS }
    }

    /// The side that a window plays, with windows counted from 0. It is `None` if every side is taken.
    pub fn side_of(&self, window: usize) -> Option<u8> {
        if self.has_sides() { (window < self.sides.len()).then_some(window as u8) } else { Some(0) }
    }

    /// The windows of a win that has the acts of `acting` behind it.
    pub fn windows_of_win(&self, acting: usize) -> u8 {
        if self.has_sides() { self.sides.len() } else { acting }.try_into().unwrap_or(u8::MAX)
    }

    /// The width and the height.
    pub fn size(&self) -> (u8, u8) {
        (self.sides[0].tiles.width(), self.sides[0].tiles.height())
    }

    /// The cells of every side, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Spot, Tile)> {
        self.each_side()
            .flat_map(|side| self.side(side).tiles.iter().map(move |(at, tile)| (Spot { side, at }, tile)))
    }

    /// What the cell is in play, when crates may be anywhere.
    #[inline]
    pub fn tile(&self, side: u8, at: Pos) -> Tile {
        match self.side(side).tiles.get(at) {
            Tile::Crate(_) => Tile::Floor,
            tile => tile,
        }
    }

    /// Whether a player could ever stand here.
    pub fn is_ground(&self, tile: Tile) -> bool {
        match tile {
            Tile::Floor | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_) => true,
            Tile::Switch(_) => self.plate(tile).is_some(),
            Tile::Rock | Tile::Door => false,
        }
    }

    /// Whether it is the door, or a switch that is worked by hand.
    pub fn is_usable(&self, tile: Tile) -> bool {
        tile != Tile::Rock && !self.is_ground(tile)
    }

    /// The switch's index, if the tile is a plate.
    pub fn plate(&self, tile: Tile) -> Option<usize> {
        let Tile::Switch(index) = tile else { return None };
        Some(usize::from(index)).filter(|index| self.switches[*index].kind == Kind::Plate)
    }

    pub fn paint(&self, tile: Tile) -> Option<Color> {
        self.color_of(tile).filter(|_| matches!(tile, Tile::Paint(_)))
    }

    /// A side as a level file writes it.
    pub fn glyphs(&self, side: u8) -> Grid<char> {
        let Side { tiles, start } = self.side(side);
        tiles.map(|at, tile| if at == *start { '@' } else { self.glyph(tile) })
    }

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

    /// The tile of each switch, and then of each wall key.
    pub fn things(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..self.switches.len() as u8).map(Tile::Switch).chain((0..self.walls.len() as u8).map(Tile::Wall))
    }

    pub fn switch_keys(&self) -> impl Iterator<Item = char> + Clone {
        self.switches.iter().map(|switch| switch.key)
    }

    /// The tile of each key in every table.
    pub fn keyed(&self) -> impl Iterator<Item = Tile> + use<> {
        let crates = (0..self.crates.len() as u8).map(Tile::Crate);
        self.things().chain(crates).chain((0..self.paints.len() as u8).map(Tile::Paint))
    }

    pub fn color_of(&self, tile: Tile) -> Option<Color> {
        match tile {
            Tile::Switch(index) => Some(self.switches[usize::from(index)].color),
            Tile::Wall(index) => Some(self.walls[usize::from(index)].color),
            Tile::Paint(index) => Some(self.paints[usize::from(index)].color),
            Tile::Crate(index) => Some(self.crates[usize::from(index)].color),
            Tile::Rock | Tile::Floor | Tile::Door => None,
        }
    }

    /// "lever A", "wall a", "wall a2", "the door", "red paint".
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

    /// "A" for a switch, and "a" or "a2" for its walls. Nothing else has one.
    pub fn label_of(&self, tile: Tile) -> String {
        match tile {
            Tile::Switch(index) => self.switches[usize::from(index)].key.to_string(),
            Tile::Wall(index) => match self.wall_label(index.into()) {
                (letter, 1) => letter.to_string(),
                (letter, ordinal) => format!("{letter}{ordinal}"),
            },
            _ => String::new(),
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
}
