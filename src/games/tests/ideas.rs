//! Proves that the rooms which end a world, and the secret rooms, need their ideas.
//!
//! Each idea is an event, such as two crates merging. With that event forbidden, a plain search through the rules finds
//! no win in the room's own number of windows.

use super::campaign::as_room;
use crate::games::Game;
use crate::games::path_kind::PathKind;
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::moves::{self, Replay, RoomState, Turn};
use crate::games::salo::rules::{Move, WindowState};
use crate::games::salo::solve::reference::{Answer, PlayedMove, fewest_acts};
use crate::store::built_in::campaign;
use crate::store::entry::LevelEntry;

const MAX_STATES: usize = 1_000_000;

type Idea = fn(&PlayedMove) -> bool;

const IDEAS: [(&str, Idea); 15] = [
    // The last rooms of the worlds, from the second on.
    ("pull", loads_into_a_shut_wall),
    ("same-address", pushes_two_crates_as_one),
    ("ample-time", saves_a_timer_that_is_partly_spent),
    ("shelf-life", merges_two_crates),
    ("red-handed", loads_the_pressed_button_on_its_own_side),
    ("hitchhiker", pushes_two_crates_as_one),
    ("understudies", loads_two_red_crates),
    // The secret rooms.
    ("car-pool", pushes_two_crates_as_one),
    ("letterbox", loads_a_crate_into_a_shut_wall),
    ("leave-of-absence", loads_away_a_red_crate),
    ("perishables", saves_a_timer_that_is_partly_spent),
    ("like-for-like", loads_away_a_red_crate),
    ("party-line", loads_a_crate_onto_a_plate_that_is_off),
    ("signed-and-sealed", pushes_a_crate_off_a_plate),
    ("stock-control", pushes_a_crate_onto_paint_to_no_effect),
];

fn is_load(played: &PlayedMove) -> bool {
    matches!(played.mv, Move::Load(_))
}

fn count_crates(window: &WindowState) -> usize {
    Color::ALL.into_iter().map(|color| window.things.crates.cells(color).count()).sum()
}

fn loads_a_red_crate_onto(played: &PlayedMove, is_wanted: impl Fn(Tile) -> bool) -> bool {
    let mut cells = played.after.things.crates.cells(Color::Red);
    is_load(played) && cells.any(|at| is_wanted(played.level.tile(played.after.side, at)))
}

fn loads_into_a_shut_wall(played: &PlayedMove) -> bool {
    is_load(played) && !played.after.things.is_open(played.level, played.after.side, played.after.at)
}

/// The room's only switch is a button on its second side.
fn loads_the_pressed_button_on_its_own_side(played: &PlayedMove) -> bool {
    is_load(played) && played.after.side == 1 && played.after.things.are_all_switches_on(played.level)
}

fn loads_a_crate_into_a_shut_wall(played: &PlayedMove) -> bool {
    loads_a_red_crate_onto(played, |tile| {
        matches!(tile, Tile::Wall(_)) && played.after.things.state_of(tile) > 0
    })
}

fn loads_a_crate_onto_a_plate_that_is_off(played: &PlayedMove) -> bool {
    loads_a_red_crate_onto(played, |tile| {
        played.level.plate_index(tile).is_some() && played.after.things.state_of(tile) == 0
    })
}

fn loads_two_red_crates(played: &PlayedMove) -> bool {
    is_load(played) && played.after.things.crates.cells(Color::Red).count() >= 2
}

fn loads_away_a_red_crate(played: &PlayedMove) -> bool {
    let count_red = |crates: Crates| crates.cells(Color::Red).count();
    is_load(played)
        && count_red(played.after.things.crates)
            < count_red(Crates::at_start(played.level, played.after.side))
}

fn saves_a_timer_that_is_partly_spent(played: &PlayedMove) -> bool {
    let mut switches = played.level.switches.iter().zip(played.after.things.counts);
    matches!(played.mv, Move::Save(_))
        && switches.any(|(switch, count)| (1..switch.kind.full_count()).contains(&count))
}

fn pushes_a_crate_off_a_plate(played: &PlayedMove) -> bool {
    let tile = played.level.tile(played.after.side, played.after.at);
    played.pushed_to().is_some() && played.level.plate_index(tile).is_some()
}

fn pushes_two_crates_as_one(played: &PlayedMove) -> bool {
    let pile = played.before.things.crates.pile(played.after.at);
    played.pushed_to().is_some() && pile.red && pile.blue
}

fn merges_two_crates(played: &PlayedMove) -> bool {
    played.pushed_to().is_some() && count_crates(&played.after) < count_crates(&played.before)
}

fn pushes_a_crate_onto_paint_to_no_effect(played: &PlayedMove) -> bool {
    played.pushed_to().is_some_and(|at| {
        let paint = played.level.paint_color(played.level.tile(played.after.side, at));
        paint.is_some_and(|color| !played.after.things.crates.has(color, at))
    })
}

/// Returns whether the room's solution has *the recipe*: a blue save that keeps a cell which an earlier save chose.
fn is_solved_by_the_recipe(entry: &LevelEntry) -> bool {
    let room = as_room(entry);
    let mut replay = Replay::from_turns(room, &[]);
    moves::parse(room.claims.solution.as_ref().unwrap(), room).unwrap().into_iter().any(|turn| {
        replay.play(room, turn);
        let Turn::Move(Move::Save(slot)) = turn else { return false };
        let window = replay.window();
        let saved_at = replay.slots[slot].unwrap().at;
        // A red save stores the player's cell, and a blue save into an empty slot stores the start.
        saved_at != window.at && saved_at != room.side(window.side).start
    })
}

#[test]
fn no_secret_room_and_no_worlds_last_room_can_be_won_without_its_idea() {
    let salo = campaign(Game::Salo);
    let last_rooms = salo.worlds[1..].iter().filter_map(|world| world.entries_on_path(PathKind::Main).last());
    let rooms: Vec<&LevelEntry> = last_rooms.chain(salo.entries_on_path(PathKind::Secret)).collect();
    assert_eq!(rooms.iter().filter_map(|room| room.id()).collect::<Vec<_>>(), IDEAS.map(|(id, _)| id));

    for (entry, (id, idea)) in rooms.into_iter().zip(IDEAS) {
        let room = as_room(entry);
        let par = entry.level.par().unwrap();
        let windows = Replay::from_turns(room, &[]).windows[..par.windows.into()].to_vec();
        let start = RoomState { windows, ..RoomState::default() };
        assert_eq!(fewest_acts(room, &start, &|_| false, MAX_STATES), Answer::Fewest(par.acts), "{id}");
        assert_eq!(fewest_acts(room, &start, &idea, MAX_STATES), Answer::NoWin, "{id}");
    }
}

#[test]
fn the_recipe_solves_few_rooms_of_the_main_path_and_few_secrets() {
    for (path, max_rooms) in [(PathKind::Main, 10), (PathKind::Secret, 2)] {
        let rooms = campaign(Game::Salo).entries_on_path(path).filter(|room| is_solved_by_the_recipe(room));
        let ids: Vec<&str> = rooms.filter_map(LevelEntry::id).collect();
        assert!((1..=max_rooms).contains(&ids.len()), "{ids:?}");
    }
}
