//! Checks the campaign's map: the player can always walk to its main and side doorways, and can open its secret
//! doorways only by saving and loading.

use std::sync::Arc;

use super::campaign::as_room;
use crate::games::Game;
use crate::games::grid::{Dir, Grid, Pos, Spot};
use crate::games::path_kind::PathKind;
use crate::games::salo::judge::needs_a_save;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::moves::{self, Turn};
use crate::games::salo::plot;
use crate::games::salo::solve::solve;
use crate::games::salo::world_map::{AREA_SIZE, Doorway, DoorwayTarget, WorldMap, WorldMapArea};
use crate::games::search::{Budget, BudgetMeter};
use crate::play::Play;
use crate::play::context::Context;
use crate::play::journey::{Ending, Journey, Place};
use crate::play::request::{Request, RequestKind};
use crate::play::world_map::{WorldMapPlay, place_behind};
use crate::settings::action::Action;
use crate::store::{Store, built_in};

fn map() -> &'static WorldMap {
    &built_in::world_map().unwrap().0
}

fn is_secret(doorway: &Doorway) -> bool {
    matches!(doorway.target, DoorwayTarget::Room(PathKind::Secret, _))
}

fn is_ground(at: Pos) -> bool {
    map().level.is_ground(map().level.tile(0, at))
}

/// Returns whether the use key would act on this cell: it is a doorway, or a switch that is worked by hand.
fn is_usable(at: Pos) -> bool {
    map().doorways.iter().any(|doorway| doorway.at == at) || map().level.is_usable(map().level.tile(0, at))
}

/// Returns every cell to which a crate could be pushed, if the player could stand anywhere.
///
/// Panics if a crate could be pushed out of its area.
fn cells_that_crates_can_reach() -> Vec<Pos> {
    let tiles = map().level.side(0).tiles.iter();
    let mut cells: Vec<Pos> =
        tiles.filter(|(_, tile)| matches!(tile, Tile::Crate(_))).map(|(at, _)| at).collect();
    let mut index = 0;
    while let Some(&at) = cells.get(index) {
        for dir in Dir::ALL {
            let behind = at.toward(dir.opposite());
            let ahead = at.toward(dir);
            if is_ground(behind) && is_ground(ahead) && !cells.contains(&ahead) {
                assert_eq!(
                    WorldMapArea::containing(at),
                    WorldMapArea::containing(ahead),
                    "a crate can leave its area"
                );
                cells.push(ahead);
            }
        }
        index += 1;
    }
    cells
}

#[test]
fn the_map_is_three_areas_wide_and_three_high() {
    assert_eq!(map().level.size(), (3 * AREA_SIZE.0, 3 * AREA_SIZE.1));
}

#[test]
fn every_room_and_the_ending_has_exactly_one_doorway() {
    let journey = Journey::read(&Store::scratch());
    let places_behind_doorways: Vec<Place> =
        map().doorways.iter().map(|doorway| place_behind(*doorway, &journey).unwrap()).collect();
    let rooms = built_in::campaign(Game::Salo).entries().chain(built_in::final_room());
    let rooms = rooms.chain(built_in::pocket_world().entries.first());
    for place in rooms.map(Place::Level).chain([Place::Ending(Ending::Main)]) {
        let doorways = places_behind_doorways.iter().filter(|behind| **behind == place).count();
        assert_eq!(doorways, 1, "{place:?}");
    }
}

#[test]
fn every_doorway_has_one_doorstep_from_which_nothing_else_can_be_used() {
    for doorway in &map().doorways {
        let doorsteps: Vec<Pos> = doorway.at.neighbors().into_iter().filter(|at| is_ground(*at)).collect();
        assert_eq!(doorsteps.len(), 1, "{doorway:?}");

        let doorstep = doorsteps[0];
        assert_eq!(WorldMapArea::containing(doorstep), WorldMapArea::containing(doorway.at), "{doorway:?}");
        assert_eq!(doorstep.neighbors().into_iter().filter(|at| is_usable(*at)).count(), 1, "{doorway:?}");
    }
}

#[test]
fn no_wall_or_crate_can_block_the_way_to_a_doorway_that_is_not_secret() {
    let side = map().level.side(0);
    let crate_cells = cells_that_crates_can_reach();
    let always_open: Grid<bool> =
        side.tiles.map(|at, tile| tile == Tile::Floor && !crate_cells.contains(&at));
    let always_reachable = always_open.flood_fill(side.start, |is_open| is_open);
    let is_hidden = |doorway: &Doorway| is_secret(doorway) || doorway.target == DoorwayTarget::PocketWorld;
    for doorway in map().doorways.iter().filter(|doorway| !is_hidden(doorway)) {
        assert!(always_reachable.get(map().doorstep(doorway.at).unwrap()), "{doorway:?}");
    }
}

#[test]
fn no_step_or_save_on_the_map_reaches_the_ninth_worlds_doorway() {
    let doorway = map().doorways.iter().find(|doorway| doorway.target == DoorwayTarget::PocketWorld).unwrap();
    let doorstep = map().doorstep(doorway.at).unwrap();

    // Every load and restart puts a blue crate back, and this one can be pushed in no direction.
    let crate_tile = map().level.designed_tile(Spot { side: 0, at: doorstep });
    assert!(matches!(crate_tile, Tile::Crate(_)) && map().level.color_of(crate_tile) == Some(Color::Blue));
    assert!(
        Dir::ALL
            .iter()
            .all(|dir| !is_ground(doorstep.toward(*dir)) || !is_ground(doorstep.toward(dir.opposite())))
    );
}

#[test]
fn every_wall_is_in_the_same_area_as_its_switch() {
    let level = &map().level;
    for (Spot { at, .. }, tile) in level.tiles() {
        if let Tile::Wall(index) = tile {
            let wall = level.walls[usize::from(index)];
            assert!(
                map().switches_in(WorldMapArea::containing(at)).any(|switch| switch == wall.switch),
                "{at:?}"
            );
        }
    }
}

/// Turns the map into a room that the solver can take, with a door in place of the doorway `secret`.
///
/// The things of all other areas are removed, so the door needs the same switches as the doorway. That can only
/// make the room easier, because no wall is wired to another area, and no crate can leave its own.
fn room_with_door_at(secret: &Doorway) -> SaloLevel {
    let area = WorldMapArea::containing(secret.at);
    let mut level = map().level.clone();

    for (spot, tile) in map().level.tiles() {
        if WorldMapArea::containing(spot.at) != area
            && matches!(tile, Tile::Crate(_) | Tile::Paint(_) | Tile::Wall(_))
        {
            level.set_tile(spot, Tile::Floor);
        }
    }
    level.remove_unused_keys();

    // Go backwards, because removing a switch renumbers those after it.
    for index in (0..level.switches.len()).rev() {
        if !map().switches_in(area).any(|switch| switch == index) {
            let tile = Tile::Switch(index as u8);
            level.remove_key(tile, if level.is_ground(tile) { Tile::Floor } else { Tile::Rock });
        }
    }

    level.set_tile(Spot { side: 0, at: secret.at }, Tile::Door);
    level
}

/// Plays `turns` on the real map, and asserts that the last of them would go through `doorway`.
fn assert_turns_enter(doorway: &Doorway, turns: &[Turn]) {
    let context = Context::new(&Store::scratch(), Arc::new(|| {}));
    let mut play = WorldMapPlay::open(&context, None).unwrap();
    let (last_turn, earlier_turns) = turns.split_last().unwrap();

    play.salo.handle(Action::Restart.into());
    for &turn in earlier_turns {
        play.salo.handle(turn.into());
    }

    let request_kind = play.classify(Request::from(*last_turn));
    assert_eq!(
        Some(request_kind),
        play.place_behind(*doorway).map(RequestKind::GoTo),
        "{}",
        moves::write(turns)
    );
}

#[test]
fn every_secret_doorway_can_be_opened_needs_a_save_and_copies_no_room() {
    let meter = || BudgetMeter::new(&Budget::default());
    // A room's things, and the kinds of act that win it.
    let summary = |room: &SaloLevel, plot| {
        (room.features().collect::<Vec<_>>(), room.switches.len(), room.walls.len(), plot)
    };
    let mut known = Vec::new();
    for entry in built_in::campaign(Game::Salo).entries() {
        known.push((summary(as_room(entry), entry.level.plot().unwrap()), entry.name()));
    }

    let secrets: Vec<&Doorway> = map().doorways.iter().filter(|doorway| is_secret(doorway)).collect();
    assert_eq!(secrets.len(), 8);
    for secret in secrets {
        let room = room_with_door_at(secret);
        assert_eq!(needs_a_save(&room, &mut meter()), Ok(true), "{secret:?}");

        let solution = solve(&room, &mut meter()).solved().unwrap();
        assert_turns_enter(secret, &solution.turns);

        let puzzle = summary(&room, plot::from_turns(&room, &solution.turns));
        let original = known.iter().find(|(other, _)| *other == puzzle);
        assert_eq!(original, None, "{secret:?} is a copy");
        known.push((puzzle, format!("{secret:?}")));
    }
}
