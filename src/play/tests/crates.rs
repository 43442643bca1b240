//! Crates, plates and paint in play: their words, undo, parking, fog and the mouse.

use super::*;
use crate::games::salo::level::Color;
use crate::play::request::Request;
use crate::store::entry::Source;
use crate::words::salo::narrator;

fn draft(text: &str) -> Entry {
    Entry::new(crate::testing::parse_room(text).into(), Source::Draft)
}

#[test]
fn each_thing_says_what_it_did_or_why_it_did_not() {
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
        let mut play = enter(&in_memory(), case(&format!("rules/{name}.ron")));
        run(&mut play, moves);
        let said = said(&mut play);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_load_that_erases_one_crate_and_moves_another_tells_of_both() {
    let mut play = room(&in_memory(), "gridlock");
    run(&mut play, "lu s o");
    assert!(said(&mut play).contains("1 blue crate fewer (and 1 moved)"));
}

#[test]
fn pushes_and_doubled_crates_are_parked_and_undone() {
    let data = tempfile::tempdir().unwrap();
    let open = || enter(&process(data.path()), case("rules/duplicate.ron"));
    let mut play = open();
    run(&mut play, "rr s o l rr");
    let left = *play.pane().window.position();
    drop(play);
    let mut play = open();
    assert_eq!((*play.pane().window.position(), play.acts()), (left, 6));
    press(&mut play, &[Action::Undo]);
    assert!(said(&mut play).contains("Undid a push") && play.acts() == 5);
    run(&mut play, "r lluld d uurr U");
    assert_eq!(score(&play), Some((1, 9)));
}

#[test]
fn a_parked_window_comes_back_on_its_own_side() {
    let data = tempfile::tempdir().unwrap();
    let open = || enter(&process(data.path()), case("rules/sides-and-crates.ron"));
    let (mut first, mut second) = (open(), open());
    run(&mut first, "s");
    run(&mut second, "o r");
    let left = *second.pane().window.position();
    drop(second);
    assert_eq!((left.side, *open().pane().window.position()), (1, left));
}

#[test]
fn fog_remembers_a_crate_where_it_was_last_seen_even_when_parked() {
    let data = tempfile::tempdir().unwrap();
    let room = r#"(title: "", map: ["@o...", ".####", "....+"], crates: {'o': Blue}, fog: true)"#;
    let mut play = enter(&process(data.path()), draft(room));
    run(&mut play, "r lddrr s o");
    drop(play);
    let mut play = enter(&process(data.path()), draft(room));
    assert_eq!(narrator(&play).known_crates(Color::Blue), [(2, 0).into()]);
    run(&mut play, "lluu");
    assert_eq!(narrator(&play).known_crates(Color::Blue), [(1, 0).into()]);
}

#[test]
fn a_click_walks_round_paint_and_up_to_a_crate_and_then_pushes_it() {
    let room = r#"(title: "", map: ["@~.O..", "...#.+"], crates: {'O': Red}, paint: {'~': Blue})"#;
    let mut play = enter(&in_memory(), draft(room));
    for (at, acts) in [((2, 0), 0), ((3, 0), 1)] {
        play.handle(Request::Point { pane: 0, at: (3, 0).into() });
        let window = play.pane().window.position();
        assert_eq!((window.at, window.color, play.acts()), (at.into(), Color::Red, acts));
    }
}
