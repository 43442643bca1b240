//! Rooms for the property tests. They owe nothing to the generator, and so share none of its habits.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::games::about::About;
use crate::games::grid::{Grid, Spot};
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, Colored, Kind, Level, Side, Switch, Tile, Wall};

/// What is strewn over a room. It shrinks towards fewer things.
#[derive(Clone, Copy, Debug)]
enum Strewn {
    Rock,
    Wall(Index),
    /// A switch again, on a side that does not have it yet.
    Switch(Index),
    Door,
    Crate(Color),
    Paint(Color),
}

fn any_color() -> impl Strategy<Value = Color> {
    prop_oneof![2 => Just(Color::Red), 1 => Just(Color::Blue)]
}

fn any_strewn() -> impl Strategy<Value = Strewn> {
    let color = || select(&Color::ALL[..]);
    prop_oneof![
        3 => Just(Strewn::Rock),
        5 => any::<Index>().prop_map(Strewn::Wall),
        1 => any::<Index>().prop_map(Strewn::Switch),
        1 => Just(Strewn::Door),
        4 => color().prop_map(Strewn::Crate),
        3 => color().prop_map(Strewn::Paint),
    ]
}

/// It may have anything that a room can, and may well be unsolvable. It has no border, and at least six cells.
pub fn any_room(size: (u8, u8)) -> impl Strategy<Value = Level> {
    let kinds =
        [Kind::Lever, Kind::Lever, Kind::Button, Kind::Timer(2), Kind::Timer(3), Kind::Plate, Kind::Plate];
    let switch = (select(kinds.to_vec()), any_color(), proptest::bool::weighted(0.15));
    let wall = (any::<Index>(), any_color(), any::<bool>());
    let sides = prop_oneof![6 => Just(1_usize), 3 => Just(2), 2 => Just(3)];
    let slots = prop_oneof![4 => Just(1_usize), 1 => Just(2), 1 => Just(3)];
    let strewn = vec((any_strewn(), any::<Index>()), 0..=usize::from(size.0 * size.1) / 2 + 2);
    let parts = (vec(switch, 1..=3), vec(wall, 1..=3), sides, slots, vec(any::<Index>(), 7), strewn);
    parts.prop_map(move |(switches, walls, sides, slots, mut places, strewn)| {
        let side = |place: Index| {
            let tiles = Grid::from_fn(size.0, size.1, |_| Tile::Floor);
            Side { start: *place.get(&Vec::from_iter(tiles.positions())), tiles }
        };
        let mut level =
            Level { slots, ..Level::new(About::default(), places.drain(..sides).map(side).collect()) };
        level.switches = switches
            .into_iter()
            .zip('A'..)
            .map(|((kind, color, on), key)| Switch { key, kind, color, on })
            .collect();
        let wall = |((switch, color, on), key): ((Index, _, _), _)| Wall {
            key,
            switch: switch.index(level.switches.len()),
            color,
            on,
        };
        level.walls = walls.into_iter().zip('a'..).map(wall).collect();
        let table = |keys: [char; 2]| {
            keys.into_iter().zip(Color::ALL).map(|(key, color)| Colored { key, color }).collect()
        };
        (level.crates, level.paints) = (table(['O', 'o']), table(['=', '~']));

        let needed = [Tile::Door].into_iter().chain((0..level.switches.len() as u8).map(Tile::Switch));
        needed.zip(places).for_each(|(tile, place)| strew(&mut level, tile, place));
        for (what, place) in strewn {
            let tile = match what {
                Strewn::Rock => Tile::Rock,
                Strewn::Wall(which) => Tile::Wall(which.index(level.walls.len()) as u8),
                Strewn::Switch(which) => Tile::Switch(which.index(level.switches.len()) as u8),
                Strewn::Door => Tile::Door,
                Strewn::Crate(color) => Tile::Crate(color as u8),
                Strewn::Paint(color) => Tile::Paint(color as u8),
            };
            strew(&mut level, tile, place);
        }
        level.forget_unused_keys();
        level
    })
}

/// Puts a tile on floor, if there is any where it is allowed.
fn strew(level: &mut Level, tile: Tile, place: Index) {
    let most = match tile {
        Tile::Door | Tile::Switch(_) => 1,
        _ => MAX_CRATES,
    };
    let will_do = |(spot, old): &(Spot, Tile)| {
        let side = level.side(spot.side);
        *old == Tile::Floor && spot.at != side.start && side.cells_of(tile).count() < most
    };
    let spots: Vec<Spot> = level.tiles().filter(will_do).map(|(spot, _)| spot).collect();
    if !spots.is_empty() {
        level.set(*place.get(&spots), tile);
    }
}
