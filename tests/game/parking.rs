//! A window that is left in the middle of a level is parked. However the player left, they can go on to a win.

use std::fs;
use std::path::Path;

use nix::sys::signal::Signal;

use crate::harness::daily::daily_solution;
use crate::harness::keyboard::*;
use crate::harness::routes::*;
use crate::harness::{Terminal, level_row, play, profile_dir, read_file, salo, solution, temp_dir};

/// A way for a game to end.
#[derive(Clone, Copy)]
enum Exit {
    Quit,
    /// The terminal is closed.
    HangUp,
    Kill,
}

const EVERY_EXIT: [Exit; 3] = [Exit::Quit, Exit::HangUp, Exit::Kill];

fn leave(mut game: Terminal, exit: Exit) {
    match exit {
        Exit::Quit => assert_eq!(game.quit(), 0),
        Exit::HangUp => {
            game.signal(Signal::SIGHUP);
            game.exit_code();
        }
        Exit::Kill => {
            // Moves are written to disk after their frame is drawn, so wait for one more frame before the kill.
            game.press_keys(&[HELP]).expect("[Keys]");
            game.kill();
        }
    }
}

/// Starts the game, chooses the title screen's first row, which must begin with `first_row`, and waits until the
/// window is back as it was left.
fn come_back(data: &Path, first_row: &str) -> Terminal {
    let mut game = Terminal::open(data, &[]);
    game.expect(&format!("> {first_row}")).press_keys(&[ENTER]).expect("left.");
    game
}

/// Returns the keys for a Windup solution, which has one letter for each move.
fn keys_for(solution: &str) -> Vec<Key<'static>> {
    let key_for = |letter| match letter {
        'l' => LEFT,
        'u' => UP,
        'r' => RIGHT,
        'd' => DOWN,
        _ => panic!("{letter:?} is not a move, in {solution}"),
    };
    solution.chars().map(key_for).collect()
}

/// In `two-buttons`, after [`SAVE_AT_LEFT_WITH_RIGHT_BUTTON`], walks to the door, turns red again and saves.
const SAVE_AT_THE_DOOR: &[Key] = &[LEFT.times(3), UP, COLOR, SAVE];

#[test]
fn one_terminal_comes_back_to_its_cell_its_panes_and_its_history() {
    // This stops just before the second pane's save.
    let first_six_acts = [
        SAVE_AT_LEFT_WITH_RIGHT_BUTTON,
        &[NEW_PANE, LOAD, NEXT_PANE],
        SAVE_AT_THE_DOOR,
        &[NEXT_PANE, USE, COLOR],
    ]
    .concat();
    for exit in EVERY_EXIT {
        let data = temp_dir();
        let mut game = Terminal::play(data.path(), "two-buttons");
        game.press_keys(&first_six_acts).expect_acts(6).expect("Window 2: You are blue");
        leave(game, exit);

        let mut game = come_back(data.path(), "Continue 1-8");
        game.expect("Windows 1 and 2 are as they were left");
        game.press_keys(&[UNDO, UNDO]).expect("Undid a use").expect_acts(5);
        game.press_keys(&[REDO, REDO, SAVE, NEXT_PANE, LOAD, USE]).expect("Solved in 9 acts in 2 windows");
    }
}

#[test]
fn two_terminals_come_back_as_two_windows() {
    for exit in EVERY_EXIT {
        let data = temp_dir();
        let mut first = Terminal::play(data.path(), "two-buttons");
        first.press_keys(SAVE_AT_LEFT_WITH_RIGHT_BUTTON).expect_acts(3);
        let mut second = Terminal::play(data.path(), "two-buttons");
        second.press_keys(&[LOAD]).expect_acts(4);
        first.press_keys(SAVE_AT_THE_DOOR).expect_acts(5);
        second.press_keys(&[USE]).expect_acts(6);
        leave(second, exit);
        leave(first, exit);

        let mut first = come_back(data.path(), "Continue 1-8");
        first.expect("Parked in this room: window 2").expect_acts(6);
        let mut second = come_back(data.path(), "Join 1-8");
        second.expect("Window 2 is as it was left");

        second.press_keys(&[COLOR, SAVE]).expect_acts(7);
        first.expect("Window 2 saved").press_keys(&[LOAD, USE]).expect("Solved in 9 acts in 2 windows");
    }
}

#[test]
fn a_kill_straight_after_a_save_or_a_load_keeps_it() {
    let data = temp_dir();
    let play_then_kill = |keys: &[Key], acts: usize| {
        let mut game = Terminal::play(data.path(), "one-button");
        game.press_keys(keys).expect_acts(acts);
        game.kill();
    };

    play_then_kill(&[RIGHT.times(3), SAVE], 1);
    play_then_kill(&[LEFT.times(6), USE, COLOR, SAVE], 3);
    play_then_kill(&[LOAD], 4);

    Terminal::play(data.path(), "one-button").press_keys(&[USE]).expect("Solved in 5 acts");
}

#[test]
fn a_windup_board_comes_back() {
    for exit in EVERY_EXIT {
        let data = temp_dir();
        let mut game = Terminal::play(data.path(), "the-long-way");
        game.press_keys(&[LEFT, UP]).expect_moves(2);
        leave(game, exit);

        let mut game = come_back(data.path(), "Continue");
        game.press_keys(&[UNDO]).expect_moves(1);
        game.press_keys(&[UP, RIGHT]).expect("Solved in 3 moves");
    }
}

#[test]
fn a_daily_puzzle_comes_back_with_its_own_date() {
    const DATE: &str = "2026-12-21";
    let data = temp_dir();
    let winning_keys = keys_for(&daily_solution(DATE));
    let mut game = Terminal::open(data.path(), &["daily", "--game", "windup", "--date", DATE]);
    game.expect_moves(0).press_keys(&winning_keys[..2]).expect_moves(2);
    leave(game, Exit::Kill);

    let mut game = come_back(data.path(), "Continue Daily");
    game.press_keys(&winning_keys[2..]).expect("daily 2026-12-21").expect("won on another day");
}

/// Returns the keys that win the Windup puzzle that was played last, whose share code is in `last-room.ron`.
fn keys_for_the_last_puzzle(data: &Path) -> Vec<Key<'static>> {
    let last_room = read_file(profile_dir(data).join("last-room.ron"));
    let code = last_room.split('"').nth(1).unwrap();
    keys_for(&solution(code))
}

#[test]
fn an_endless_puzzle_comes_back_and_its_run_goes_on() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Endless").press_keys(START_ENDLESS_WINDUP).expect("Easy 1:");
    // Files are written after a frame is drawn, so wait for one more frame before reading `last-room.ron`.
    game.press_keys(&[UNDO]).expect("nothing to undo");
    let first_puzzle = keys_for_the_last_puzzle(data.path());

    // The puzzle comes back from the menu.
    game.press_keys(&first_puzzle[..1]).expect_moves(1);
    game.press_keys(&[ESC]).expect("Easy · begun");
    game.press_keys(&[ENTER]).expect_moves(1);
    game.quit();

    // It comes back after quitting too, and leads on to the second puzzle.
    let mut game = come_back(data.path(), "Continue Easy 1:");
    game.press_keys(&first_puzzle[1..]).expect("Solved in");
    game.press_keys(&[ENTER]).expect("Easy 2:");
    game.press_keys(&[UNDO]).expect("nothing to undo");
    let second_puzzle = keys_for_the_last_puzzle(data.path());
    game.press_keys(&second_puzzle[..1]).expect_moves(1);

    // Starting over on its row of the "Endless" menu begins a new run.
    game.press_keys(&[ESC]).expect("Salo rooms");
    game.press_keys(&[DOWN.times(4), ENTER, DOWN.times(3)]).expect("X new puzzle");
    game.press_keys(&[START_OVER]).expect("A new puzzle?");
    game.press_keys(&[YES]).expect("Easy 1:");
}

#[test]
fn the_title_offers_both_join_and_continue_and_the_picker_marks_what_is_begun() {
    for exit in EVERY_EXIT {
        let data = temp_dir();
        let mut game = Terminal::play(data.path(), "out-of-step");
        game.press_keys(&[UNDO]).expect("nothing to undo");
        let mut other_game = Terminal::play(data.path(), "levers");
        other_game.press_keys(&[UNDO]).expect("nothing to undo");
        game.press_keys(&[UP, USE]).expect_acts(1);
        leave(game, exit);

        let mut game = Terminal::open(data.path(), &[]);
        game.expect("> Join 1-9 Levers Continue 1-5 Out of Step");

        // Go through "Salo rooms" to the list of levels, and down that to 1-5.
        game.press_keys(&[DOWN.times(2), ENTER, MAP]).expect("1-5 Out of Step begun");
        game.press_keys(&[DOWN.times(4)]).press_keys(&[ENTER]).expect_acts(1);
        game.press_keys(&[SAVE, LOAD, USE, RIGHT.times(2), USE]).expect("Solved in 5 acts");
    }
}

#[test]
fn two_copies_of_a_room_in_a_pack_never_give_two_windows_one_number() {
    let data = temp_dir();
    let pack_dir = data.path().join("levels/twins");
    fs::create_dir_all(&pack_dir).unwrap();
    for name in ["1.ron", "2.ron"] {
        fs::write(pack_dir.join(name), salo(&["show", "two-buttons", "--ron"]).stdout).unwrap();
    }

    let open_the_first_copy = [OPEN_THE_LEVEL_LIST, &[NEXT_PACK.times(2), ENTER]].concat();
    let win_in_two_panes = [
        SAVE_AT_LEFT_WITH_RIGHT_BUTTON,
        &[NEW_PANE, LOAD, NEXT_PANE],
        SAVE_AT_THE_DOOR,
        &[NEXT_PANE, USE, COLOR, SAVE],
        &[NEXT_PANE, LOAD, USE],
    ]
    .concat();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms");
    game.press_one_by_one(&[open_the_first_copy, win_in_two_panes].concat()).expect("Solved in 9 acts");

    // Watch the solution, and go on to the second copy.
    game.press_keys(&[WATCH]).expect("Watching");
    game.press_keys(&[ESC]).expect("watch par");
    game.press_keys(&[ENTER]).expect("1-2 Two Buttons");

    Terminal::play(data.path(), "two-buttons").expect("Window 2 · 1 also open");
    assert_eq!(level_row(data.path(), "two-buttons")["best_windows"], 2);
}

#[test]
fn piped_input_starts_as_if_restarted_and_a_terminal_continues() {
    let data = temp_dir();

    let first_output = play(data.path(), "out-of-step", "undo up use look");
    let second_output = play(data.path(), "out-of-step", "undo up use look");
    assert_eq!(first_output, second_output);

    let mut game = Terminal::open(data.path(), &["play", "out-of-step", "--plain"]);
    game.expect("as it was left").type_line("save load use right right use").expect("Solved in 5 acts");
}

#[test]
fn a_damaged_window_is_named_and_the_slot_is_still_there() {
    let data = temp_dir();
    play(data.path(), "one-button", "right right right save left left left left left left use color save");
    let mut parked_windows = fs::read_dir(profile_dir(data.path()).join("parked")).unwrap();
    fs::write(parked_windows.next().unwrap().unwrap().path(), "nonsense").unwrap();

    let mut game = Terminal::play(data.path(), "one-button");

    game.expect("-1.window.damaged-1");
    game.press_keys(&[LOAD, USE]).expect("Solved in 5 acts");
}
