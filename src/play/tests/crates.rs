//! Crates, plates and paint in play: how they are described, and how they work with undo, parking, fog and the mouse.

use super::*;
use crate::games::salo::level::Color;
use crate::play::request::Request;
use crate::store::entry::LevelSource;
use crate::words::salo::narrator;

fn draft(text: &str) -> LevelEntry {
    LevelEntry::new(crate::testing::parse_room(text).into(), LevelSource::Draft)
}

#[test]
fn each_thing_says_what_it_did_or_why_it_did_not() {
    // Each case is a room of `tests/cases/crates-and-sides/rules`, some moves, and words that the log must then have.
    let cases = [
        ("duplicate", "r", "Pushed the crate, and the paint turns it red."),
        ("duplicate", "rr s", "Kept: your place and the red crate."),
        ("duplicate", "rr s o", "Blue, so reset: 1 blue crate more."),
        ("erase", "r s o", "Blue, so reset: 1 blue crate fewer."),
        ("push", "rr", "The crate will not move, with a blue crate behind it."),
        ("plate", "r", "Plate A is on. That turns wall a off."),
        ("plate", "R", "A plate cannot be used."),
        ("paint", "r", "The paint turns you blue"),
        ("paint", "r q", "You are on blue paint, so you stay blue."),
        ("sides", "@2 urrr s @1 o r s @2 o", "on this side, lever A stands in the saved cell"),
        ("sides", "@2 urrr s @1 o r R", "The door is shut: lever A (on side 2) is off."),
    ];
    for (name, moves, words) in cases {
        let mut play = open_entry(&in_memory(), load_case(&format!("rules/{name}.ron")));
        play_moves(&mut play, moves);
        let log = take_log(&mut play);
        assert!(log.contains(words), "{log}");
    }
}

#[test]
fn a_load_that_erases_one_crate_and_moves_another_tells_of_both() {
    let mut play = open_room(&in_memory(), "gridlock");
    play_moves(&mut play, "lu s o");
    assert!(take_log(&mut play).contains("1 blue crate fewer (and 1 moved)"));
}

#[test]
fn pushes_and_doubled_crates_are_parked_and_undone() {
    let data = tempfile::tempdir().unwrap();
    let open_case = || open_entry(&host_process(data.path()), load_case("rules/duplicate.ron"));
    let mut play = open_case();
    // Push the crate through paint, double it with a save and a load, and push again.
    play_moves(&mut play, "rr s o l rr");
    let state_on_leaving = *play.pane().window.state();
    drop(play);
    let mut play = open_case();
    assert_eq!(*play.pane().window.state(), state_on_leaving);
    assert_eq!(play.acts(), 6);
    press(&mut play, &[Action::Undo]);
    assert!(take_log(&mut play).contains("Undid a push"));
    assert_eq!(play.acts(), 5);
    // Make the undone push again, and finish the room.
    play_moves(&mut play, "r lluld d uurr U");
    assert_eq!(score(&play), Some((1, 9)));
}

#[test]
fn a_parked_window_comes_back_on_its_own_side() {
    let data = tempfile::tempdir().unwrap();
    let open_case = || open_entry(&host_process(data.path()), load_case("rules/sides-and-crates.ron"));
    let mut first = open_case();
    let mut second = open_case();
    play_moves(&mut first, "s");
    play_moves(&mut second, "o r");
    let state_on_leaving = *second.pane().window.state();
    drop(second);
    assert_eq!(state_on_leaving.side, 1);
    assert_eq!(*open_case().pane().window.state(), state_on_leaving);
}

#[test]
fn fog_remembers_a_crate_where_it_was_last_seen_even_when_parked() {
    let data = tempfile::tempdir().unwrap();
    let room = r#"(title: "", map: ["@o...", ".####", "....+"], crates: {'o': Blue}, fog: true)"#;
    let mut play = open_entry(&host_process(data.path()), draft(room));
    // Push the blue crate, and walk out of its sight. The load then puts it back where it started.
    play_moves(&mut play, "r lddrr s o");
    drop(play);
    let mut play = open_entry(&host_process(data.path()), draft(room));
    assert_eq!(narrator(&play).known_crates(Color::Blue), [(2, 0).into()]);
    // Walk back until the crate is in sight.
    play_moves(&mut play, "lluu");
    assert_eq!(narrator(&play).known_crates(Color::Blue), [(1, 0).into()]);
}

#[test]
fn a_click_walks_round_paint_and_up_to_a_crate_and_then_pushes_it() {
    let room = r#"(title: "", map: ["@~.O..", "...#.+"], crates: {'O': Red}, paint: {'~': Blue})"#;
    let mut play = open_entry(&in_memory(), draft(room));
    for (at, acts) in [((2, 0), 0), ((3, 0), 1)] {
        play.handle(Request::Click { pane: 0, at: (3, 0).into() });
        let window = play.pane().window.state();
        assert_eq!(window.at, at.into());
        assert_eq!(window.color, Color::Red);
        assert_eq!(play.acts(), acts);
    }
}
