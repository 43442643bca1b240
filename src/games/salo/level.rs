//! A Salo room as it is designed. Nothing here changes during play; what does is in `things.rs` and `rules.rs`.
//!
//! A room is one or more maps of [`Tile`]s, and four tables: switches, walls, crates and paints. Each table entry
//! has a *key*, the character that stands for it on the map in a level file. In memory, a tile holds the index
//! of its entry instead:
//!
//! ```text
//! map        A          @      a        +
//! tiles      Switch(0)  Floor  Wall(0)  Door
//!
//! switches   [Switch { key: 'A', kind: Lever, color: Red, on: false }]
//! walls      [Wall { key: 'a', switch: 0, color: Blue, on: true }]
//! ```
//!
//! Every index must be in range, so change the tables through the methods in `edit.rs`.

use super::ban::Ban;
use crate::games::about::{About, Claims};
use crate::games::grid::{Grid, Pos, Spot};

/// The greatest width or height of a map, in cells.
pub const MAX_EXTENT: u8 = 64;
pub const MAX_SWITCHES: usize = 16;
/// The most entries in [`SaloLevel::walls`]. Each entry can cover any number of cells.
pub const MAX_WALLS: usize = 32;
pub const MAX_SLOTS: usize = 3;
/// The most windows that a written or computed solution can use.
pub const MAX_WINDOWS: usize = 4;
pub const MAX_SIDES: usize = MAX_WINDOWS;
/// The most steps for which a timer can stay on.
pub const MAX_TIMER_STEPS: u8 = 20;

/// A Salo room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SaloLevel {
    pub about: About,
    /// The room's maps. There is at least one, and all are the same size.
    pub sides: Vec<Side>,
    pub switches: Vec<Switch>,
    pub walls: Vec<Wall>,
    /// The keys that stand for crates. One key can be in many cells, each with a crate of its own.
    pub crates: Vec<ColoredKey>,
    /// The keys that stand for painted floor.
    pub paints: Vec<ColoredKey>,
    /// The number of save slots, up to [`MAX_SLOTS`]. A *pocket room* has none, and so only the pocket.
    pub slots: usize,
    /// Whether the player sees only what is in line of sight. Fog changes no rule.
    pub fog: bool,
    pub claims: Claims,
    /// The moves that the author claims are essential: with any one of them banned, the room cannot be won in
    /// its usual number of windows.
    pub needs: Vec<Ban>,
}

impl SaloLevel {
    /// Creates a room with one slot, no fog, no claims and empty tables.
    pub fn new(about: About, sides: Vec<Side>) -> Self {
        Self {
            about,
            sides,
            switches: Vec::new(),
            walls: Vec::new(),
            crates: Vec::new(),
            paints: Vec::new(),
            slots: 1,
            fog: false,
            claims: Claims::default(),
            needs: Vec::new(),
        }
    }

    /// Returns the width and the height, which are the same on every side.
    pub fn size(&self) -> (u8, u8) {
        (self.sides[0].tiles.width(), self.sides[0].tiles.height())
    }

    /// Returns whether a cell is on the map.
    pub fn contains(&self, at: Pos) -> bool {
        self.sides[0].tiles.contains(at)
    }

    /// Returns whether the room has no slot but the pocket. Such a room is solved or not, and has no score.
    pub fn is_pocket_room(&self) -> bool {
        self.slots == 0
    }

    /// Returns whether the player could ever stand in a cell, on some side.
    pub fn is_ground_on_any_side(&self, at: Pos) -> bool {
        self.side_indexes().any(|side| self.is_ground(self.tile(side, at)))
    }

    /// Returns the side with this index. Sides count from 0 in the code, and from 1 on the screen.
    #[inline]
    pub fn side(&self, side: u8) -> &Side {
        &self.sides[usize::from(side)]
    }

    pub fn side_indexes(&self) -> impl Iterator<Item = u8> + use<> {
        0..self.sides.len() as u8
    }

    /// Returns whether the room has more than one side.
    pub fn has_several_sides(&self) -> bool {
        self.sides.len() > 1
    }

    /// Returns how many windows a solution may use.
    pub fn max_windows(&self) -> usize {
        if self.has_several_sides() { self.sides.len() } else { MAX_WINDOWS }
    }

    /// Returns the side that a window plays, with windows counted from 0.
    ///
    /// Returns `None` if the room has several sides, and the earlier windows take them all.
    pub fn side_for_window(&self, window: usize) -> Option<u8> {
        if !self.has_several_sides() {
            return Some(0);
        }
        (window < self.sides.len()).then_some(window as u8)
    }

    /// Returns the number of windows in the score of a win, given how many windows made an act towards it.
    ///
    /// A room with several sides always scores one window for each side.
    pub fn scored_windows(&self, windows_that_acted: usize) -> u8 {
        let windows = if self.has_several_sides() { self.sides.len() } else { windows_that_acted };
        u8::try_from(windows).unwrap_or(u8::MAX)
    }

    /// Returns the tile in a cell as the rules see it. Outside the map, that is rock.
    ///
    /// This is never [`Tile::Crate`]. Crates move, so the cell in which one starts is plain floor during play.
    #[inline]
    pub fn tile(&self, side: u8, at: Pos) -> Tile {
        let tile = self.side(side).tiles.get(at);
        match tile {
            Tile::Crate(_) => Tile::Floor,
            Tile::Rock | Tile::Floor | Tile::Door | Tile::Switch(_) | Tile::Wall(_) | Tile::Paint(_) => tile,
        }
    }

    /// Iterates over the cells of every side in reading order, with their tiles as designed.
    pub fn tiles(&self) -> impl Iterator<Item = (Spot, Tile)> {
        self.side_indexes()
            .flat_map(|side| self.side(side).tiles.iter().map(move |(at, tile)| (Spot { side, at }, tile)))
    }

    /// Returns whether the player could ever stand on `tile`. Walls count, because they can be off.
    pub fn is_ground(&self, tile: Tile) -> bool {
        match tile {
            Tile::Floor | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_) => true,
            Tile::Switch(_) => self.plate_index(tile).is_some(),
            Tile::Rock | Tile::Door => false,
        }
    }

    /// Returns whether the player can use `tile` from the next cell: it is the door, or any switch but a plate.
    pub fn is_usable(&self, tile: Tile) -> bool {
        match tile {
            Tile::Door => true,
            Tile::Switch(_) => self.plate_index(tile).is_none(),
            Tile::Rock | Tile::Floor | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_) => false,
        }
    }

    /// Returns the index into [`Self::switches`] if `tile` is a plate.
    pub fn plate_index(&self, tile: Tile) -> Option<usize> {
        let Tile::Switch(index) = tile else { return None };
        let index = usize::from(index);
        match self.switches[index].kind {
            SwitchKind::Plate => Some(index),
            SwitchKind::Lever | SwitchKind::Button | SwitchKind::Timer(_) => None,
        }
    }

    /// Returns the color of the paint if `tile` is paint.
    pub fn paint_color(&self, tile: Tile) -> Option<Color> {
        let Tile::Paint(index) = tile else { return None };
        Some(self.paints[usize::from(index)].color)
    }

    /// Returns the color of `tile`, or `None` for rock, floor and the door.
    pub fn color_of(&self, tile: Tile) -> Option<Color> {
        match tile {
            Tile::Switch(index) => Some(self.switches[usize::from(index)].color),
            Tile::Wall(index) => Some(self.walls[usize::from(index)].color),
            Tile::Paint(index) => Some(self.paints[usize::from(index)].color),
            Tile::Crate(index) => Some(self.crates[usize::from(index)].color),
            Tile::Rock | Tile::Floor | Tile::Door => None,
        }
    }

    /// Returns the index of the switch that `tile` is, or that toggles it if it is a wall.
    pub fn switch_of(&self, tile: Tile) -> Option<usize> {
        match tile {
            Tile::Switch(index) => Some(index.into()),
            Tile::Wall(index) => Some(self.walls[usize::from(index)].switch),
            Tile::Rock | Tile::Floor | Tile::Door | Tile::Paint(_) | Tile::Crate(_) => None,
        }
    }

    /// Returns the kind of switch that `tile` is, or `None` if it is not a switch.
    pub fn switch_kind(&self, tile: Tile) -> Option<SwitchKind> {
        let Tile::Switch(index) = tile else { return None };
        Some(self.switches[usize::from(index)].kind)
    }

    /// Iterates over the tiles that can be on or off: one for each switch, and then one for each wall.
    pub fn switch_and_wall_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let switches = (0..self.switches.len() as u8).map(Tile::Switch);
        let walls = (0..self.walls.len() as u8).map(Tile::Wall);
        switches.chain(walls)
    }

    /// Iterates over one tile for each entry of each table: switches, walls, crates and then paints.
    pub fn keyed_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        // Every field is named, so that a new table is a compile error here. A map is read through this list, so a
        // tile that was left out would turn into floor.
        let Self {
            crates,
            paints,
            switches: _,
            walls: _,
            sides: _,
            slots: _,
            about: _,
            fog: _,
            claims: _,
            needs: _,
        } = self;
        let crates = (0..crates.len() as u8).map(Tile::Crate);
        let paints = (0..paints.len() as u8).map(Tile::Paint);
        self.switch_and_wall_tiles().chain(crates).chain(paints)
    }

    pub fn switch_keys(&self) -> impl Iterator<Item = char> + Clone {
        self.switches.iter().map(|switch| switch.key)
    }

    /// Iterates over the walls that a switch flips, each with its index into [`Self::walls`].
    pub fn walls_of(&self, switch: usize) -> impl Iterator<Item = (usize, &Wall)> {
        self.walls.iter().enumerate().filter(move |(_, wall)| wall.switch == switch)
    }
}

/// One map of a room. In a room with several, each window plays its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Side {
    pub tiles: Grid<Tile>,
    /// The cell in which the player starts.
    pub start: Pos,
}

impl Side {
    /// Iterates over the cells that hold `tile`, in reading order.
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Pos> {
        self.tiles.iter().filter(move |(_, found)| *found == tile).map(|(at, _)| at)
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.cells_of(tile).next().is_some()
    }
}

/// What a cell of a map holds. Each number is an index into the matching table of the [`SaloLevel`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Tile {
    /// Always solid. It is the default so that everything outside the map reads as rock.
    #[default]
    Rock,
    Floor,
    /// The way out. Using it while every switch is on wins the room.
    Door,
    Switch(u8),
    /// Solid while it is on, and walkable while it is off.
    Wall(u8),
    /// Floor that gives its color to the player, or to a crate, that moves onto it.
    Paint(u8),
    /// Floor on which a crate starts. During play, [`SaloLevel::tile`] reports it as floor.
    Crate(u8),
}

/// The color of a thing or of the player, which decides what a save stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Color {
    /// A save stores the state of a red thing, and the cell of a red player.
    #[default]
    Red,
    /// A save ignores a blue thing, so a load resets it. A blue player's save leaves the slot's cell alone.
    Blue,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    pub fn opposite(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
        }
    }

    /// Returns the opening and closing brackets that mark this color in plain text.
    pub fn brackets(self) -> [char; 2] {
        match self {
            Self::Red => ['[', ']'],
            Self::Blue => ['(', ')'],
        }
    }
}

/// An entry of [`SaloLevel::switches`]. Each time a switch goes on or off, its walls flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Switch {
    pub key: char,
    pub kind: SwitchKind,
    pub color: Color,
    /// Whether the switch is on when the room starts.
    pub on: bool,
}

impl Switch {
    /// Returns the name that the player reads, such as "lever A".
    pub fn name(&self) -> String {
        format!("{} {}", self.kind.name(), self.key)
    }
}

/// How a switch goes on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum SwitchKind {
    /// Stays as the player leaves it.
    Lever,
    /// Goes off on the player's next step.
    Button,
    /// Goes off after this many steps.
    Timer(u8),
    /// Is walked on and not used. It goes on when the player or a crate moves onto it, and off when the player
    /// steps off and leaves no crate there.
    Plate,
}

impl SwitchKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lever => "lever",
            Self::Button => "button",
            Self::Timer(_) => "timer",
            Self::Plate => "plate",
        }
    }

    /// Returns the count of a switch that has just gone on. See [`Things::counts`](super::things::Things::counts).
    pub fn full_count(self) -> u8 {
        match self {
            Self::Timer(steps) => steps,
            Self::Lever | Self::Button | Self::Plate => 1,
        }
    }

    /// Returns whether each step lowers the count, so that the switch goes off by itself.
    pub fn counts_steps(self) -> bool {
        match self {
            Self::Button | Self::Timer(_) => true,
            Self::Lever | Self::Plate => false,
        }
    }
}

/// An entry of [`SaloLevel::walls`]. All the cells with its key go on and off together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Wall {
    pub key: char,
    /// The switch that flips this wall, as an index into [`SaloLevel::switches`].
    pub switch: usize,
    pub color: Color,
    /// Whether the wall is on, and so solid, when the room starts.
    pub on: bool,
}

/// An entry of [`SaloLevel::crates`] or [`SaloLevel::paints`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct ColoredKey {
    pub key: char,
    pub color: Color,
}
