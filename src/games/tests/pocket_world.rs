//! Proves what each room of the ninth world promises.

use std::collections::HashSet;

use crate::format;
use crate::games::Game;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::RoomState;
use crate::games::salo::pocket::Pocket;
use crate::games::salo::rules::POCKET;
use crate::games::salo::solve::{ignore_reports, solve_from};
use crate::games::salo::tour::Tour;
use crate::games::search::{Budget, BudgetMeter, Verdict};
use crate::store::built_in::{self, pocket_world};
use crate::store::donors;
use crate::store::entry::LevelEntry;
use crate::store::files::DISK;

fn as_room(entry: &LevelEntry) -> &SaloLevel {
    entry.level.as_pocket_room().unwrap()
}

fn route(entry: &LevelEntry) -> Tour {
    let room = as_room(entry);
    donors::parse_tour(room.claims.solution.as_ref().unwrap(), room, entry, DISK).unwrap()
}

/// Returns whether the solver proves that no number of windows wins the room, starting with this in the pocket.
fn is_proved_unwinnable(room: &SaloLevel, pocket: Option<&Pocket>) -> bool {
    let mut start = RoomState::default();
    start.slots[POCKET] = pocket.map(|pocket| pocket.to_snapshot(room));
    let mut meter = BudgetMeter::new(&Budget::default());
    solve_from(room, &start, 1, &[], &mut meter, &mut ignore_reports) == Verdict::Unsolvable
}

#[test]
fn every_file_is_a_room_with_its_own_id_and_map_and_a_nudge() {
    let rooms = &pocket_world().entries;
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/pocket")).unwrap();
    let is_numbered = |name: String| name.starts_with(|c: char| c.is_ascii_digit());
    let numbered =
        files.filter(|file| is_numbered(file.as_ref().unwrap().file_name().into_string().unwrap()));
    assert_eq!(rooms.len(), numbered.count());
    assert!((12..=16).contains(&rooms.len()));

    let fingerprints: HashSet<_> = rooms.iter().map(|room| format::fingerprint(&room.level)).collect();
    assert_eq!(fingerprints.len(), rooms.len());
    for room in rooms {
        assert_eq!(built_in::find(room.id().unwrap()).as_ref(), Some(room));
        assert!(!room.level.about().hint.is_empty(), "{}", room.name());
    }
}

#[test]
fn no_room_is_won_with_an_empty_pocket_and_every_route_wins_with_no_move_skipped() {
    for room in &pocket_world().entries {
        assert!(is_proved_unwinnable(as_room(room), None), "{}", room.name());

        let route = route(room);
        let replay = route.replay();
        assert!(replay.is_won(), "{}", room.name());
        assert!(route.stops.iter().map(|stop| &stop.turns).eq(replay.played.iter().map(|stop| &stop.turns)));
    }
}

#[test]
fn the_save_that_wins_a_room_wins_no_other() {
    let rooms = &pocket_world().entries;
    for room in rooms {
        let imports = route(room).replay().imports;
        assert!(imports.iter().any(|import| !is_proved_unwinnable(as_room(room), Some(&import.pocket))));
        for import in imports {
            for other in rooms.iter().filter(|other| *other != room) {
                assert!(
                    is_proved_unwinnable(as_room(other), Some(&import.pocket)),
                    "{} wins {}",
                    room.name(),
                    other.name()
                );
            }
        }
    }
}

#[test]
fn only_the_last_room_needs_a_room_that_is_not_in_the_game() {
    let (last, earlier) = pocket_world().entries.split_last().unwrap();
    for room in earlier {
        for donor in &route(room).rooms[1..] {
            assert!(donors::find(&donor.name, room, DISK).unwrap().id().is_some(), "{}", room.name());
        }
    }

    // A save has a Z, or a wall z, only if its room has.
    let others = built_in::campaign(Game::Salo).entries().chain(earlier).chain(built_in::final_room());
    for other in others.chain(built_in::world_map().map(|(_, map)| map)) {
        let crate::games::Level::Salo(room) = &other.level else { unreachable!() };
        assert!(!room.switch_keys().any(|key| key.eq_ignore_ascii_case(&'Z')), "{}", other.name());
    }
    // That leaves only a cell and crates to bring, and the room's own saves to take out and back.
    let room = as_room(last);
    for at in room.side(0).tiles.positions() {
        let cell = Pocket {
            at,
            switches: Default::default(),
            walls: Default::default(),
            crates: Default::default(),
        };
        assert!(is_proved_unwinnable(room, Some(&cell)), "{at:?}");
    }
}
