//! Holds the shortcuts for crates and plates to the reference search.

use super::*;
use crate::games::salo::rules::{Snapshot, WindowState};
use crate::testing::any_crate_room;

#[test]
fn the_solver_agrees_with_the_reference_in_rooms_of_crates() {
    let mut coverage = Coverage::default();
    let mut blue_wins_with_a_load = 0;
    let any_moves = prop_oneof![Just(Vec::new()), vec(any_move(), 0..40)];
    let any_ban = proptest::option::weighted(0.3, any::<Index>());
    let any_windows = select(&[1, 1, 1, 2][..]);
    check_property(400, (crate_puzzle(), any_windows, any_moves, any_ban), |(level, windows, moves, ban)| {
        let mut replay = Replay::from_turns(&level, &[]);
        for mv in moves {
            replay.play(&level, Turn::Move(with_valid_slot(mv, &level)));
        }
        let room_state = RoomState { windows: replay.windows[..windows].to_vec(), slots: replay.slots };
        let bans: Vec<Ban> = ban.iter().map(|ban| *ban.get(&explain::possible_bans(&level))).collect();

        let wins_before = coverage.count("plates");
        assert_matches_reference(&level, &room_state, &bans, &mut coverage);
        if Pruning::new(&level, &room_state, &bans).is_blue_room {
            blue_wins_with_a_load += coverage.count("plates") - wins_before;
        }
    });
    assert!(
        coverage.count("paint") >= 10 && blue_wins_with_a_load >= 10,
        "{coverage:?} {blue_wins_with_a_load}"
    );
}

#[test]
fn what_loses_a_sokoban_board_need_not_lose_a_room() {
    // Each case is what it shows, a map, the color of its plates, and its par.
    let cases = [
        ("a push into a dead cell opens a cell to save in", &["A@o.+"][..], "Blue", 6),
        ("the same with a red crate, which takes a restart", &["A@O.+"], "Blue", 7),
        ("paint and a load make one crate two", &[".@...", ".o=.A", ".B...", "+...."], "Blue", 7),
        ("the player holds a red plate through a load", &["A.@.B.+"], "Red", 6),
        ("the player holds the plate beside the door", &["A.o@B+"], "Blue", 3),
    ];
    for (shows, map, color, par) in cases {
        let level = room_with_plates(map, color);
        let start = start_state(&level, 1);
        assert_eq!(
            reference::fewest_acts(&level, &start, &|_| false, 50_000),
            Answer::Fewest(par),
            "{shows}"
        );
        let limits = Limits::windows(1..=1);
        assert_eq!(acts_with_counting_heuristic(&level, &start, &limits), Some(par), "{shows}");
    }
}

#[test]
fn a_load_into_one_frozen_crate_frees_the_other() {
    let level = room_with_plates(&["@.oo.A", "+....#"], "Blue");
    assert_eq!(score_with_budget(&level, 1_000), Verdict::Unsolvable);

    let mut room_state = start_state(&level, 1);
    let things = WindowState::new(&level, 0).things.to_saved(&level);
    room_state.slots[0] = Some(Snapshot { at: Pos::new(2, 0), things });
    // With saves banned, the bound for a further load cannot hide a crate that is wrongly thought frozen.
    let answer = assert_matches_reference(&level, &room_state, &[Ban::Save], &mut Coverage::default());
    assert!(matches!(answer, Answer::Fewest(_)), "{answer:?}");
}

#[test]
fn a_sketch_that_is_walled_in_or_short_of_crates_is_unsolvable_without_a_search() {
    let open_floor = ["@.......", ".o..o...", "...o....", ".A.B..C.", "........"];
    for last_rows in [["########", "..+....."], ["+.....##", "......#D"], ["+.......", "...D...."]] {
        let level = room_with_plates(&[&open_floor[..], &last_rows].concat(), "Blue");
        assert_eq!(score_with_budget(&level, 100), Verdict::Unsolvable, "{last_rows:?}");
    }
}

/// Generates small rooms of crates, leaning toward those with a high par, as [`tiny_puzzle`] does.
fn crate_puzzle() -> impl Strategy<Value = SaloLevel> {
    let room = prop_oneof![
        any_crate_room((4, 3)),
        any_crate_room((5, 2)),
        any_crate_room((4, 4)),
        any_crate_room((5, 3))
    ];
    vec(room, 1..12).prop_map(|rooms| {
        let par = |level: &SaloLevel| {
            let score =
                score_within(level, &Limits::windows(1..=1), &mut BudgetMeter::new(&Budget::new(3_000)));
            score.unwrap_or(None)
        };
        rooms.into_iter().max_by_key(par).unwrap()
    })
}

/// Returns a room in which `A` to `D` are plates, `O` and `o` are a red and a blue crate, and `=` is red paint.
fn room_with_plates(map: &[&str], plate_color: &str) -> SaloLevel {
    let entries = |keys: &str, value: &dyn Fn(char) -> String| -> String {
        let used = keys.chars().filter(|key| map.concat().contains(*key));
        used.map(|key| format!("'{key}': {},", value(key))).collect()
    };
    let plates = entries("ABCD", &|_| format!("(kind: Plate, color: {plate_color})"));
    let crates = entries("Oo", &|key| if key == 'O' { "Red" } else { "Blue" }.to_owned());
    let paint = entries("=", &|_| "Red".to_owned());
    parse_room(&format!(
        r#"(title: "", map: {map:?}, switches: {{{plates}}}, crates: {{{crates}}}, paint: {{{paint}}})"#
    ))
}
