//! Drawing, trying, saving and sharing a level in the editor, by keys and by mouse.

use std::fs;

use crate::harness::keyboard::*;
use crate::harness::routes::{OPEN_THE_LEVEL_LIST, PAINT_A_LEVER, WIN_OUT_OF_STEP};
use crate::harness::terminal::Position;
use crate::harness::{
    Terminal, assert_contains, assert_not_contains, assert_starts_with, level_row, path_str, read_file, salo,
    temp_dir,
};

/// Waits until the game asks the terminal to copy something, and returns that text.
fn wait_for_clipboard(game: &mut Terminal) -> String {
    // The request is an OSC 52 sequence: this prefix, the text in base 64, and a bell.
    const PREFIX: &str = "\x1b]52;c;";
    const BELL: u8 = 7;
    game.wait_until("a copy", |game| game.raw.contains(&BELL));

    let output = game.raw_text();
    let last_request = output.rsplit(PREFIX).next().unwrap();
    let encoded = last_request.split(char::from(BELL)).next().unwrap();
    String::from_utf8(data_encoding::BASE64.decode(encoded.as_bytes()).unwrap()).unwrap()
}

#[test]
fn a_room_is_drawn_saved_and_won_from_its_code_in_another_data_directory() {
    let data = temp_dir();
    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor.expect("par 1");

    // Paint a lever, and change its kind to a button.
    editor
        .press_keys(&[DOWN.times(2), NEXT_BRUSH, USE])
        .expect("par 2")
        .expect("Makes no difference: lever A");
    editor.press_keys(&[TOGGLE_FIELDS, DOWN.times(2), RIGHT]).expect("kind: button").expect("par 5");

    editor.press_keys(&[TOGGLE_FIELDS, SAVE]).expect("Saved with its par");
    let file = data.path().join("levels/my-room.ron");
    assert_contains(&read_file(&file), "par: 5");
    salo(&["check", path_str(&file)]).assert_code(0);

    editor.press_keys(&[SHARE]).expect("salo2-");
    let code = wait_for_clipboard(&mut editor);

    // A friend pastes the code as a chat might show it: between backticks, and broken over two lines.
    let friend = temp_dir();
    let mut game = Terminal::open(friend.path(), &[]);
    game.expect("Salo rooms").press_keys(OPEN_THE_LEVEL_LIST).expect("solved");
    let (first_line, second_line) = code.split_at(20);
    game.paste(&format!("`{first_line}\r{second_line}`")).expect("My Room");

    game.press_keys(&[RIGHT.times(5), SAVE, LEFT.times(5), USE, COLOR, SAVE, LOAD, USE]);
    game.expect("Solved in 5 acts");
}

#[test]
fn a_board_is_drawn_with_the_mouse_played_as_a_draft_and_won_from_its_code() {
    const WIN: &[Key] = &[LEFT, UP, RIGHT];
    const A_CELL_OF_THE_BOARD: Position = Position { row: 12, column: 22 };
    let data = temp_dir();
    let mut editor = Terminal::open(data.path(), &["edit", "--game", "windup"]);
    editor.expect("Solvable: par 3").expect("> void");

    let rest_brush = editor.positions_of("rest")[0];
    editor.click(rest_brush).expect("> rest");
    editor.click(A_CELL_OF_THE_BOARD).expect("Makes no difference: rest at");

    editor.press_keys(&[TRY_DRAFT]).expect("Draft");
    editor.press_keys(WIN).expect("Solved in 3 moves").expect("Record this route");

    // The first save records the route, and the second writes the file.
    editor.press_keys(&[SAVE]).expect("now the level's solution");
    editor.press_keys(&[SAVE]).expect("and your solution");
    editor.press_keys(&[SHARE]).expect("salo2-");
    let code = wait_for_clipboard(&mut editor);

    let friend = temp_dir();
    Terminal::play(friend.path(), &code).press_keys(WIN).expect("Solved in 3 moves");
}

#[test]
fn a_draft_survives_a_kill_and_a_file_changed_outside_is_not_replaced_unasked() {
    let data = temp_dir();
    let file = data.path().join("mine.ron");
    fs::write(&file, "// Why.\nSalo(title: \"Mine\", map: [\"....\", \"@..+\"])").unwrap();

    let mut editor = Terminal::open(data.path(), &["edit", path_str(&file)]);
    editor.expect("par 1").press_keys(PAINT_A_LEVER).expect("par 2");
    // The backup is written after a frame is drawn, so wait for one more frame before the kill.
    editor.press_keys(&[RIGHT]).expect("(2, 1)");
    editor.kill();

    let mut editor = Terminal::open(data.path(), &["edit", path_str(&file)]);
    editor.expect("An unsaved draft is back").expect("par 2");

    fs::write(&file, "theirs").unwrap();
    editor.press_keys(&[SAVE]).expect("Replace it?");
    editor.press_keys(&[NO]).expect("Not saved");
    assert_eq!(read_file(&file), "theirs");

    editor.press_keys(&[SAVE, YES]).expect("Saved with");
    assert_starts_with(&read_file(&file), "// Why.\nSalo(");
    salo(&["check", path_str(&file)]).assert_code(0);
}

#[test]
fn a_level_whose_solution_the_editor_has_shown_is_won_with_help() {
    for (id, winning_keys) in [("out-of-step", WIN_OUT_OF_STEP), ("first-gust", &[LEFT])] {
        let data = temp_dir();
        let mut editor = Terminal::open(data.path(), &["edit", id]);
        editor.expect("Solvable").press_keys(&[WATCH]).expect("Watching");
        editor.press_keys(&[ESC]).expect("Editing");

        editor.press_keys(&[TRY_DRAFT]).press_keys(winning_keys).expect("with help");
        assert_eq!(level_row(data.path(), id)["helped"], true);
    }
}

#[test]
fn a_save_changes_only_what_has_changed_and_keeps_every_comment() {
    const HAND_WRITTEN: &str = r#"
// Why.
Salo(
  title:'Mine', /* for now */
  // The plan.
  map: [
    "....", // top
    "@..+", // the way
  ],
  fog: false,
  windows: 1, par: 1, // easy
  solution: "rr R",
)
"#;
    let data = temp_dir();
    let file = data.path().join("mine.ron");
    let original = HAND_WRITTEN.replace('\n', "\r\n");
    fs::write(&file, &original).unwrap();
    let mut editor = Terminal::open(data.path(), &["edit", path_str(&file)]);

    // Paint one rock in the top row.
    editor.expect("par 1").press_keys(&[UP, USE]).expect("unsaved").expect("par 1");
    editor.press_keys(&[SAVE]).expect("Saved with");
    assert_eq!(read_file(&file), original.replace("....", ".#.."));

    // With another row, the comments on the old rows have no place in the map, so they move above it.
    editor.press_keys(&[ADD_EDGE, UP]).press_keys(&[ESC]).expect("unsaved");
    editor.press_keys(&[SAVE]).expect_gone("unsaved");
    assert_contains(&read_file(&file), "// The plan.\r\n  // top\r\n  // the way\r\n  map: [");
    salo(&["check", path_str(&file)]).assert_code(0);
}

#[test]
fn claims_stay_until_a_change_affects_play_even_if_the_solver_has_no_answer() {
    // The first press waits for the solver, and the second saves without its answer.
    const SAVE_AT_ONCE: Key = SAVE.times(2);
    let data = temp_dir();
    let file = data.path().join("open.ron");
    let claims = ["needs: [\"push\"]", "windows: 1", "par: 33"];
    // This room takes the solver far longer than the test lasts.
    let room = include_str!("../cases/open-rooms/slower.ron");
    let original = room.replace("windows: 1", "needs: [\"push\"],\n    windows: 1");
    fs::write(&file, &original).unwrap();
    let mut editor = Terminal::open(data.path(), &["edit", path_str(&file)]);

    editor.expect("Solving").press_keys(&[SAVE_AT_ONCE]).expect("Saved with");
    assert_eq!(read_file(&file), original);

    // Painting a cell changes how the room plays.
    editor.press_keys(&[USE, SAVE_AT_ONCE]).expect("no par or solution");
    assert_not_contains(&read_file(&file), "par:");

    editor.press_keys(&[UNDO, SAVE_AT_ONCE]).expect("the par that it had");
    let restored = read_file(&file);
    for claim in claims {
        assert_contains(&restored, claim);
    }
}
