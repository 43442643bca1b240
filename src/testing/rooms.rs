//! Random Salo rooms for the property tests.
//!
//! They are built without the game's generator, so that the tests also meet rooms that it would never make.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::games::about::About;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, ColoredKey, SaloLevel, Side, Switch, SwitchKind, Tile, Wall};

/// Generates rooms of this width and height, which must make at least six cells.
///
/// A room can have any mechanic, has no border of rock, and is often unsolvable. It shrinks towards fewer things.
pub fn any_room(size: (u8, u8)) -> impl Strategy<Value = SaloLevel> {
    let switches = vec(any_switch(), 1..=3);
    let walls = vec(any_wall(), 1..=3);
    let sides = prop_oneof![6 => Just(1_usize), 3 => Just(2), 2 => Just(3)];
    let slots = prop_oneof![4 => Just(1_usize), 1 => Just(2), 1 => Just(3)];
    // This is enough for three starts, a door and three switches.
    let places = vec(any::<Index>(), 7);
    let extras = vec((any_extra(), any::<Index>()), 0..=usize::from(size.0 * size.1) / 2 + 2);

    (switches, walls, sides, slots, places, extras).prop_map(
        move |(switches, walls, sides, slots, places, extras)| SaloLevel {
            slots,
            ..build_room(size, sides, &switches, &walls, &places, extras)
        },
    )
}

/// Generates rooms that are mostly crates and plates, with one side and one slot. A third of them have nothing red.
pub fn any_crate_room(size: (u8, u8)) -> impl Strategy<Value = SaloLevel> {
    let mostly_blue = || mostly_red().prop_map(Color::opposite);
    let plate = (mostly_blue(), proptest::bool::weighted(0.05)).prop_map(|(color, on)| SwitchPlan {
        kind: SwitchKind::Plate,
        color,
        on,
    });
    let switches = vec(prop_oneof![6 => plate, 1 => any_switch()], 1..=3);
    let crates = vec((mostly_blue().prop_map(Extra::Crate), any::<Index>()), 1..=3);
    let extra = prop_oneof![
        4 => Just(Extra::Rock),
        2 => mostly_red().prop_map(Extra::Paint),
        1 => any::<Index>().prop_map(Extra::Wall),
    ];
    let extras = vec((extra, any::<Index>()), 0..=3);
    let is_all_blue = proptest::bool::weighted(0.33);

    (switches, any_wall(), vec(any::<Index>(), 5), crates, extras, is_all_blue).prop_map(
        move |(mut switches, mut wall, places, crates, extras, is_all_blue)| {
            let mut extras = [crates, extras].concat();
            if is_all_blue {
                switches.iter_mut().for_each(|switch| switch.color = Color::Blue);
                wall.color = Color::Blue;
                for (extra, _) in &mut extras {
                    if let Extra::Crate(color) | Extra::Paint(color) = extra {
                        *color = Color::Blue;
                    }
                }
            }
            build_room(size, 1, &switches, &[wall], &places, extras)
        },
    )
}

/// Builds a room with one slot. `places` chooses the cells of its starts, then its door, and then its switches.
fn build_room(
    size: (u8, u8),
    sides: usize,
    switches: &[SwitchPlan],
    walls: &[WallPlan],
    places: &[Index],
    extras: Vec<(Extra, Index)>,
) -> SaloLevel {
    let (starts, places) = places.split_at(sides);
    let sides = starts.iter().map(|start| empty_side(size, *start)).collect();
    let mut level = SaloLevel::new(About::default(), sides);
    fill_tables(&mut level, switches, walls);

    let required = [Tile::Door].into_iter().chain((0..switches.len() as u8).map(Tile::Switch));
    for (tile, place) in required.zip(places) {
        place_on_floor(&mut level, tile, *place);
    }
    for (extra, place) in extras {
        let tile = extra.to_tile(&level);
        place_on_floor(&mut level, tile, place);
    }
    level.remove_unused_keys();
    level
}

/// A switch that has no key yet.
#[derive(Clone, Copy, Debug)]
struct SwitchPlan {
    kind: SwitchKind,
    color: Color,
    on: bool,
}

/// A wall that has no key yet.
#[derive(Clone, Copy, Debug)]
struct WallPlan {
    switch: Index,
    color: Color,
    on: bool,
}

/// A tile to add once the room has its door and its switches.
#[derive(Clone, Copy, Debug)]
enum Extra {
    Rock,
    Wall(Index),
    /// Another cell for one of the switches, on a side that does not have that switch yet.
    Switch(Index),
    /// Another door, on a side that has none yet.
    Door,
    Crate(Color),
    Paint(Color),
}

impl Extra {
    fn to_tile(self, level: &SaloLevel) -> Tile {
        match self {
            Self::Rock => Tile::Rock,
            Self::Wall(choice) => Tile::Wall(choice.index(level.walls.len()) as u8),
            Self::Switch(choice) => Tile::Switch(choice.index(level.switches.len()) as u8),
            Self::Door => Tile::Door,
            Self::Crate(color) => Tile::Crate(color as u8),
            Self::Paint(color) => Tile::Paint(color as u8),
        }
    }
}

fn mostly_red() -> impl Strategy<Value = Color> {
    prop_oneof![2 => Just(Color::Red), 1 => Just(Color::Blue)]
}

fn any_switch() -> impl Strategy<Value = SwitchPlan> {
    let kinds = vec![
        SwitchKind::Lever,
        SwitchKind::Lever,
        SwitchKind::Button,
        SwitchKind::Timer(2),
        SwitchKind::Timer(3),
        SwitchKind::Plate,
        SwitchKind::Plate,
    ];
    (select(kinds), mostly_red(), proptest::bool::weighted(0.15)).prop_map(|(kind, color, on)| SwitchPlan {
        kind,
        color,
        on,
    })
}

fn any_wall() -> impl Strategy<Value = WallPlan> {
    (any::<Index>(), mostly_red(), any::<bool>()).prop_map(|(switch, color, on)| WallPlan {
        switch,
        color,
        on,
    })
}

fn any_extra() -> impl Strategy<Value = Extra> {
    let any_color = || select(&Color::ALL[..]);
    prop_oneof![
        3 => Just(Extra::Rock),
        5 => any::<Index>().prop_map(Extra::Wall),
        1 => any::<Index>().prop_map(Extra::Switch),
        1 => Just(Extra::Door),
        4 => any_color().prop_map(Extra::Crate),
        3 => any_color().prop_map(Extra::Paint),
    ]
}

/// Returns a side that is all floor, with the player's start in the cell that `start` chooses.
fn empty_side((width, height): (u8, u8), start: Index) -> Side {
    let tiles = Grid::from_fn(width, height, |_| Tile::Floor);
    let cells: Vec<Pos> = tiles.positions().collect();
    Side { start: *start.get(&cells), tiles }
}

/// Gives the room its switches and walls, and a crate key and a paint key for each color.
fn fill_tables(level: &mut SaloLevel, switches: &[SwitchPlan], walls: &[WallPlan]) {
    for (&SwitchPlan { kind, color, on }, key) in switches.iter().zip('A'..) {
        level.switches.push(Switch { key, kind, color, on });
    }
    for (&WallPlan { switch, color, on }, key) in walls.iter().zip('a'..) {
        level.walls.push(Wall { key, switch: switch.index(switches.len()), color, on });
    }
    // Red comes first, because `Extra::to_tile` uses a color as an index.
    level.crates =
        vec![ColoredKey { key: 'O', color: Color::Red }, ColoredKey { key: 'o', color: Color::Blue }];
    level.paints =
        vec![ColoredKey { key: '=', color: Color::Red }, ColoredKey { key: '~', color: Color::Blue }];
}

/// Puts `tile` in the floor cell that `place` chooses. Does nothing if no cell can take it.
fn place_on_floor(level: &mut SaloLevel, tile: Tile, place: Index) {
    let max_per_side = match tile {
        Tile::Door | Tile::Switch(_) => 1,
        // Only crates have such a limit in the rules, but it also keeps the rest from filling the room.
        Tile::Rock | Tile::Floor | Tile::Wall(_) | Tile::Paint(_) | Tile::Crate(_) => MAX_CRATES,
    };
    let mut candidates: Vec<Spot> = Vec::new();
    for (spot, old) in level.tiles() {
        let side = level.side(spot.side);
        if old == Tile::Floor && spot.at != side.start && side.cells_of(tile).count() < max_per_side {
            candidates.push(spot);
        }
    }
    if !candidates.is_empty() {
        level.set_tile(*place.get(&candidates), tile);
    }
}
