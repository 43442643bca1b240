//! Proves that the map's main and side doorways can always be walked to, and that its secret ones take a trick.

use std::sync::Arc;

use crate::games::Game;
use crate::games::grid::{Dir, Grid, Pos, Spot};
use crate::games::path::PathKind;
use crate::games::salo::judge::needs_a_save;
use crate::games::salo::level::{Level, Tile};
use crate::games::salo::map::{AREA_SIZE, Area, Doorway, Leads, Map};
use crate::games::salo::moves;
use crate::games::salo::solve::solve;
use crate::games::search::{Budget, Meter};
use crate::play::Play;
use crate::play::journey::Place;
use crate::play::map::{MapPlay, place_behind};
use crate::play::request::{Meaning, Request};
use crate::play::visit::Context;
use crate::settings::action::Action;
use crate::store::{Store, built_in};

fn map() -> &'static Map {
    &built_in::map().unwrap().0
}

fn is_secret(doorway: &&Doorway) -> bool {
    matches!(doorway.leads, Leads::Room(PathKind::Secret, _))
}

fn is_ground(at: Pos) -> bool {
    map().level.is_ground(map().level.tile(0, at))
}

/// Every cell that a crate could be pushed to, by a player who could stand anywhere.
fn reach_of_crates() -> Vec<Pos> {
    let tiles = map().level.side(0).tiles.iter();
    let mut cells: Vec<Pos> =
        tiles.filter(|(_, tile)| matches!(tile, Tile::Crate(_))).map(|(at, _)| at).collect();
    let mut index = 0;
    while let Some(&at) = cells.get(index) {
        for dir in Dir::ALL {
            if is_ground(at.toward(dir.opposite()))
                && is_ground(at.toward(dir))
                && !cells.contains(&at.toward(dir))
            {
                assert_eq!(Area::of(at), Area::of(at.toward(dir)), "a crate can leave its area");
                cells.push(at.toward(dir));
            }
        }
        index += 1;
    }
    cells
}

#[test]
fn every_room_has_one_doorway_and_every_doorway_a_doorstep_of_its_own() {
    assert_eq!(map().level.size(), (3 * AREA_SIZE.0, 3 * AREA_SIZE.1));
    let places: Vec<Place> = map().doorways.iter().map(|doorway| place_behind(*doorway).unwrap()).collect();
    let rooms = built_in::campaign(Game::Salo).entries().chain(built_in::last_room());
    for place in rooms.map(Place::Level).chain([Place::Ending]) {
        assert_eq!(places.iter().filter(|other| **other == place).count(), 1, "{place:?}");
    }
    let is_doorway = |at: &Pos| map().doorways.iter().any(|doorway| doorway.at == *at);
    let can_be_used = |at: &&Pos| is_doorway(at) || map().level.is_usable(map().level.tile(0, **at));
    for doorway in &map().doorways {
        let steps: Vec<Pos> = doorway.at.neighbors().into_iter().filter(|at| is_ground(*at)).collect();
        assert_eq!((steps.len(), Area::of(steps[0])), (1, Area::of(doorway.at)), "{doorway:?}");
        assert_eq!(steps[0].neighbors().iter().filter(can_be_used).count(), 1, "{doorway:?}");
    }
}

#[test]
fn bare_floor_that_no_crate_can_reach_joins_the_start_to_every_doorway_but_the_secret_ones() {
    let (side, crates) = (map().level.side(0), reach_of_crates());
    let always_open: Grid<bool> = side.tiles.map(|at, tile| tile == Tile::Floor && !crates.contains(&at));
    let road = always_open.region(side.start, |is_open| is_open);
    for doorway in map().doorways.iter().filter(|doorway| !is_secret(doorway)) {
        assert!(road.get(map().doorstep(doorway.at).unwrap()), "{doorway:?}");
    }
}

/// The whole map, with a door for `secret` and only the things of its area, so that the door needs what the doorway
/// does. The rest become floor, which can only help: no wall is wired, and no crate can go, from area to area.
fn room_of(secret: &Doorway) -> Level {
    let (mut level, area) = (map().level.clone(), Area::of(secret.at));
    for (Spot { at, .. }, tile) in map().level.tiles() {
        if let Tile::Wall(index) = tile {
            assert!(
                map()
                    .switches_in(Area::of(at))
                    .any(|switch| switch == level.walls[usize::from(index)].switch)
            );
        }
        if Area::of(at) != area && matches!(tile, Tile::Crate(_) | Tile::Paint(_) | Tile::Wall(_)) {
            level.set(Spot { side: 0, at }, Tile::Floor);
        }
    }
    level.forget_unused_keys();
    for index in
        (0..level.switches.len()).rev().filter(|index| map().switches_in(area).all(|own| own != *index))
    {
        let tile = Tile::Switch(index as u8);
        level.remove(tile, if level.is_ground(tile) { Tile::Floor } else { Tile::Rock });
    }
    level.set(Spot { side: 0, at: secret.at }, Tile::Door);
    level
}

#[test]
fn every_secret_doorway_opens_to_saves_and_loads_alone_and_one_takes_two_windows() {
    let meter = || Meter::new(&Budget::default());
    let mut windows = Vec::new();
    for secret in map().doorways.iter().filter(is_secret) {
        let room = room_of(secret);
        assert_eq!(needs_a_save(&room, &mut meter()), Ok(true), "{secret:?}");
        let solution = solve(&room, &mut meter()).solved().unwrap();
        windows.push(solution.score.windows);

        // The same moves open it on the real map.
        let context = Context::new(&Store::scratch(), Arc::new(|| {}));
        let mut play = MapPlay::open(&context, None).unwrap();
        let (door, before) = solution.turns.split_last().unwrap();
        play.room.act(Action::Restart.into());
        before.iter().for_each(|turn| play.room.act((*turn).into()));
        let meaning = play.meaning(Request::from(*door));
        assert_eq!(
            Some(meaning),
            place_behind(*secret).map(Meaning::Leads),
            "{}",
            moves::write(&solution.turns)
        );
    }
    assert!(windows.len() >= 8 && windows.contains(&2), "{windows:?}");
}
