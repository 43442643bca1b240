//! Rooms with sides, in which each window has a map of its own and all share the slot.

use crate::harness::keyboard::*;
use crate::harness::routes::PULL_THE_LEVER_ON_SIDE_2;
use crate::harness::{
    PlainGame, TWO_SIDED_ROOM, Terminal, assert_contains, path_str, read_file, salo, temp_dir,
};

const THREE_SIDED_ROOM: &str = "tests/cases/crates-and-sides/rules/three-sides.ron";

#[test]
fn two_processes_see_different_rooms_and_win() {
    let data = temp_dir();
    let mut first = Terminal::play(data.path(), TWO_SIDED_ROOM);
    first.expect("Side 1 of 2").expect("Nobody has side 2 open");

    let mut second = Terminal::open(data.path(), &[]);
    second.expect("Join Sides").press_keys(&[ENTER]).expect("This is side 2 of 2");
    first.expect_gone("Nobody has side 2 open");

    // This cell is floor on side 2, and rock on side 1.
    second.press_keys(&[UP, RIGHT.times(2), SAVE]).expect_acts(1);
    first.press_keys(&[LOAD]).expect("Not loaded: on this side, rock stands in the saved cell");

    // The next cell, beside the lever, is floor on both.
    second.press_keys(&[UNDO, RIGHT, USE, SAVE]).expect_acts(2);
    first.press_keys(&[LOAD, RIGHT, USE]).expect("Solved in 4 acts in 2 windows");
}

#[test]
fn two_panes_win_and_there_is_no_third() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), TWO_SIDED_ROOM);

    game.press_keys(&[NEW_PANE, NEW_PANE])
        .expect("Every side is taken: this room has 2")
        .expect("Side 2 of 2");

    game.press_keys(&[PULL_THE_LEVER_ON_SIDE_2, &[SAVE, NEXT_PANE, LOAD, RIGHT, USE]].concat());
    game.expect("Solved in 4 acts in 2 windows");
}

#[test]
fn three_processes_win_and_a_fourth_waits_for_a_side() {
    let data = temp_dir();
    let open_expecting = |message: &str| {
        let mut game = Terminal::play(data.path(), THREE_SIDED_ROOM);
        game.expect(message);
        game
    };
    let mut first = open_expecting("Side 1 of 3");
    let mut second = open_expecting("Side 2 of 3");
    let third = open_expecting("Side 3 of 3");
    let mut fourth = open_expecting("Every side is taken");

    third.quit();
    fourth.expect("Side 3 of 3");

    second.press_keys(&[LEFT.times(2), USE, COLOR, SAVE]).expect("Saved");
    first.expect("Window 2 saved").press_keys(&[LOAD]).expect_acts(3);
    second.press_keys(&[UP, COLOR, SAVE]).expect_acts(4);
    first.press_keys(&[USE, COLOR, SAVE]).expect_acts(6);
    second.press_keys(&[LOAD, USE]).expect("Solved in 8 acts in 3 windows");
    fourth.expect("Your other terminal opened the door");
}

#[test]
fn a_hint_says_which_side_to_open() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), TWO_SIDED_ROOM);

    game.press_keys(&[HINT]).expect("It needs side 2, which nobody has open");
    game.press_keys(&[HINT, HINT]).expect("open side 2");
}

/// Asks for all three hints, of which the first must count `acts_left`. Returns the third from its window's
/// number to its full stop.
fn ask_for_advice(game: &mut Terminal, acts_left: usize) -> String {
    let first_hint = format!("1 of 3: {acts_left} act");
    let find_advice = |game: &Terminal| {
        let screen = game.text();
        let (_, third_hint) = screen.split_once("3 of 3: in window ")?;
        let (advice, _) = third_hint.split_once('.')?;
        Some(advice.to_owned())
    };
    game.press_keys(&[HINT]).expect(&first_hint);

    game.press_keys(&[HINT, HINT]).wait_until("the third hint", |game| find_advice(game).is_some());
    find_advice(game).unwrap()
}

/// Returns the key for a word of a hint, or `None` if the word is not a move.
fn key_for_hint_word(word: &str) -> Option<Key<'static>> {
    match word {
        "←" => Some(LEFT),
        "→" => Some(RIGHT),
        "↑" => Some(UP),
        "↓" => Some(DOWN),
        "use" => Some(USE),
        "save" => Some(SAVE),
        "load" => Some(LOAD),
        "turn" => Some(COLOR),
        _ => None,
    }
}

#[test]
fn hints_alone_win_in_a_terminal() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), TWO_SIDED_ROOM);
    game.press_keys(&[NEW_PANE]).expect("Side 2 of 2");

    let mut focused_window = '2';
    for acts_left in (1..=4).rev() {
        let advice = ask_for_advice(&mut game, acts_left);

        let advised_window = advice.chars().next().unwrap();
        if advised_window != focused_window {
            game.press_keys(&[NEXT_PANE]);
            focused_window = advised_window;
        }
        let keys: Vec<Key> = advice.split([' ', ',']).filter_map(key_for_hint_word).collect();
        game.press_keys(&keys);
    }

    game.expect("Solved in 4 acts in 2 windows, with help");
}

#[test]
fn plain_mode_names_the_side_and_what_stands_on_the_others() {
    let data = temp_dir();
    let mut game = PlainGame::play(data.path(), TWO_SIDED_ROOM);

    let description = game.type_line("look");
    assert_contains(&description, "Window 1, side 1 of 2");
    assert_contains(&description, "Red lever A, off, stays as it is left: on side 2");
    assert_contains(&description, "Nobody has side 2 open");

    let reply = game.type_line("new window up right right right use save next window load right use");
    assert_contains(&reply, "Solved in 4");

    let third_window = salo(&["replay", TWO_SIDED_ROOM, "@3"]);
    third_window.assert_code(2);
    assert_contains(&third_window.stderr, "this room has 2 sides");
}

#[test]
fn the_editor_shows_every_side_and_tries_the_draft_in_panes() {
    let data = temp_dir();
    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor.expect("par 1");

    // Add a side, and paint a lever on it.
    editor.press_keys(&[ADD_SIDE]).expect("Side 1").expect("Side 2");
    editor.press_keys(&[DOWN.times(2), NEXT_BRUSH, USE]).expect("2 windows, par 4");

    // Paint a crate on the first side, and make it blue.
    editor.press_keys(&[NEXT_SIDE, NEXT_BRUSH.times(7), UP, RIGHT, USE]).expect("> crate");
    editor.press_keys(&[TOGGLE_FIELDS, RIGHT]).expect("color: blue");
    editor.press_keys(&[TOGGLE_FIELDS]);

    editor.press_keys(&[TRY_DRAFT]).expect("Side 1 of 2").expect("Window 2 is open, on side 2");
    editor.press_keys(&[ESC]).expect("Editing");

    editor.expect("2 windows, par 4").press_keys(&[SAVE]).expect("Saved with its par");
    let file = data.path().join("levels/my-room.ron");
    let saved = read_file(&file);
    assert_contains(&saved, "format: 2");
    assert_contains(&saved, "other_sides");
    assert_contains(&saved, "'o': Blue");
    salo(&["check", path_str(&file)]).assert_code(0);

    // The first side has the door, so only the second can be removed.
    editor.press_keys(&[REMOVE_SIDE]).expect("A room needs its start and its door");
    editor.press_keys(&[NEXT_SIDE, REMOVE_SIDE]).expect("1 window, par 1");
}
