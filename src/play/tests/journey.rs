//! Where wins lead, and walking the map.

use super::*;
use crate::games::grid::{Dir, Pos};
use crate::games::path_kind::PathKind;
use crate::games::salo::world_map::WorldMapArea;
use crate::play::journey::{self, Ending, Journey, LevelStatus, Place};
use crate::play::request::RequestKind;
use crate::play::world_map::WorldMapPlay;
use crate::store::entry::{FINAL_ROOM_ID, WORLD_MAP_ID};

/// Wins a room at par, and returns the name of the place that the win leads to.
fn win(context: &Context, entry: &LevelEntry) -> &'static str {
    let mut play = open_entry(context, entry.clone());
    let moves = solution(&play);
    play_moves(&mut play, &moves);
    assert!(play.visit().victory.is_some(), "{}", entry.name());
    place_name(Journey::read(&context.store).next_place(play.visit()).unwrap())
}

/// Returns the level's id, or "the ending".
fn place_name(place: Place) -> &'static str {
    match place {
        Place::Level(entry) => entry.id().unwrap(),
        Place::Ending(_) => "the ending",
    }
}

fn main_path() -> Vec<&'static LevelEntry> {
    journey::salo_campaign().entries_on_path(PathKind::Main).collect()
}

/// Returns the name of the place behind the doorway that the player stands beside.
fn adjacent_place(map: &WorldMapPlay) -> &'static str {
    place_name(map.place_behind(map.adjacent_doorway().unwrap()).unwrap())
}

#[test]
fn the_ending_comes_when_the_main_path_is_solved_and_not_when_its_last_room_is() {
    let context = in_memory();
    let main = main_path();
    let skipped = main[2];
    let last = main[main.len() - 1];
    assert_eq!(win(&context, last), main[0].id().unwrap());
    for pair in main[..main.len() - 1].windows(2).filter(|pair| pair[0] != skipped) {
        assert_eq!(win(&context, pair[0]), pair[1].id().unwrap());
    }
    assert_eq!(win(&context, main[main.len() - 2]), skipped.id().unwrap());

    let mut map = WorldMapPlay::open(&context, None).unwrap();
    assert_eq!(adjacent_place(&map), skipped.id().unwrap());
    press(&mut map, &[Action::PreviousWorld, Action::Use]);
    assert_eq!(take_log(&mut map), "It is shut: 1 room of the main path is unsolved.");

    assert_eq!(win(&context, skipped), "the ending");
    map.catch_up(&[]);
    assert_eq!(map.classify(Action::Use.into()), RequestKind::GoTo(Place::Ending(Ending::Main)));
    // Playing a room again leads on through the rooms, and not to the credits each time.
    assert_eq!(win(&context, skipped), main[3].id().unwrap());
}

#[test]
fn side_rooms_lead_to_each_other_and_then_to_the_map_as_secret_ones_do() {
    let context = in_memory();
    let world = &journey::salo_campaign().worlds[0];
    let sides: Vec<&LevelEntry> = world.entries_on_path(PathKind::Side).collect();
    assert_eq!(win(&context, sides[0]), sides[1].id().unwrap());
    assert_eq!(win(&context, sides[sides.len() - 1]), WORLD_MAP_ID);
    assert_eq!(win(&context, world.entries_on_path(PathKind::Secret).next().unwrap()), WORLD_MAP_ID);
}

#[test]
fn a_player_comes_out_by_the_doorway_of_the_room_that_they_left() {
    let context = in_memory();
    for room in journey::salo_campaign().entries().chain(built_in::final_room()) {
        let map = WorldMapPlay::open(&context, Some(room)).unwrap();
        match room.path_kind() {
            // Reaching a secret doorway is a puzzle, so the player is placed only in its area.
            Some(PathKind::Secret) => assert_eq!(Some(map.area().0), room.world_index()),
            _ => assert_eq!(Some(adjacent_place(&map)), room.id()),
        }
    }
    assert_eq!(adjacent_place(&WorldMapPlay::open(&context, None).unwrap()), FINAL_ROOM_ID);
}

#[test]
fn a_doorway_knows_whether_its_room_is_begun_solved_or_at_par() {
    let context = in_memory();
    let main = main_path();
    win(&context, main[0]);
    // A needless save makes this win worse than par.
    play_moves(&mut open_entry(&context, main[1].clone()), "s rrr D rrr R");
    let data = tempfile::tempdir().unwrap();
    play_moves(&mut open_entry(&host_process(data.path()), main[2].clone()), "r");
    let journey = Journey::read(&context.store);
    let on_disk = Journey::read(&host_process(data.path()).store);
    assert_eq!(journey.level_status(main[0]), LevelStatus::AtPar);
    assert_eq!(journey.level_status(main[1]), LevelStatus::Solved);
    assert_eq!(on_disk.level_status(main[2]), LevelStatus::Begun);
    assert_eq!(journey.level_status(main[3]), LevelStatus::New);
}

#[test]
fn a_restart_a_new_pane_and_a_second_terminal_all_keep_to_the_players_world() {
    let data = tempfile::tempdir().unwrap();
    let mut map = WorldMapPlay::open(&host_process(data.path()), None).unwrap();
    press(&mut map, &[Action::NextWorld, Action::NextWorld, Action::Go(Dir::Down)]);
    map.write_files();
    assert_eq!(WorldMapPlay::open(&host_process(data.path()), None).unwrap().area(), WorldMapArea(2));
    for action in [Action::Restart, Action::NewPane, Action::StartOver] {
        press(&mut map, &[action]);
        assert_eq!(map.area(), WorldMapArea(2), "{action:?}");
    }
}

#[test]
fn the_map_speaks_only_of_the_players_own_world() {
    let mut map = WorldMapPlay::open(&in_memory(), None).unwrap();
    press(&mut map, &[Action::Go(Dir::Up), Action::Save]);
    assert_eq!(
        take_log(&mut map),
        "To go in, type use.\nSaved. Kept: your place and lever A off. Blue, so not kept: wall a and the blue crates."
    );
    assert_eq!(map.window().at, Pos::new(2, 1));
}

#[test]
fn the_maps_first_hint_keeps_its_secret_and_the_second_is_the_worlds_own() {
    let mut map = WorldMapPlay::open(&in_memory(), None).unwrap();
    let mut secret_hints = Vec::new();
    for _ in &journey::salo_campaign().worlds {
        let first = ask_for_hints(&mut map, 1);
        assert!(first.contains("goes on with 1-1"), "{first}");
        assert!(!first.contains("save"), "{first}");
        let second = ask_for_hints(&mut map, 1);
        assert_ne!(second, first);
        assert!(!secret_hints.contains(&second), "{second}");
        secret_hints.push(second);
        press(&mut map, &[Action::NextWorld]);
    }
    assert!(!ask_for_hints(&mut map, 2).contains("secret"), "the ending's area has no secret doorway");
}

#[test]
fn the_first_room_with_sides_says_nothing_of_them_until_a_second_window_opens() {
    let mut play = open_room(&in_memory(), "missing-part");
    play_moves(&mut play, "u U s o");
    let log = [take_log(&mut play), play.describe_level().join(" ")].concat();
    assert!(log.contains("needs 2 windows"), "{log}");
    assert!(!log.contains("side"), "{log}");
    assert!(!log.contains("ever A"), "{log}");
    press(&mut play, &[Action::NewPane]);
    assert!(take_log(&mut play).contains("on side 2"));
}
