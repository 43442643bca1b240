//! Playing both games by keys, in one terminal and in two, and the menus around them.

use std::fs;

use crate::harness::daily::{NoonZone, win_daily};
use crate::harness::keyboard::*;
use crate::harness::routes::*;
use crate::harness::{Terminal, level_row, profile_dir, read_file, temp_dir, terminal};

/// A room that takes two windows. It is one corridor, `A...@...B`, with the door above the start.
const TWO_BUTTONS: &str = "tests/cases/rules/two-buttons.ron";

/// In [`TWO_BUTTONS`], after [`SAVE_AT_LEFT_WITH_RIGHT_BUTTON`], walks to the door, turns red again and saves.
const SAVE_AT_THE_DOOR: &[Key] = &[LEFT.times(3), COLOR, SAVE];

#[test]
fn one_process_wins_the_out_of_step_room_with_caps_lock_on() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "out-of-step");
    let with_caps_lock = |keys: &[Key]| encode(keys).to_uppercase();

    game.press_keys(&[ARROW_UP, typed(&with_caps_lock(&[USE, SAVE]))]).expect("Saved");
    game.send(&with_caps_lock(&[LOAD, USE, RIGHT.times(2), ENTER])).expect("Solved in 5 acts");

    assert_eq!(game.quit(), 0);
    assert_eq!(level_row(data.path(), "out-of-step")["best"], 5);
}

#[test]
fn two_processes_win_a_room_that_one_cannot() {
    let data = temp_dir();
    let mut first = Terminal::play(data.path(), TWO_BUTTONS);
    first.press_keys(SAVE_AT_LEFT_WITH_RIGHT_BUTTON).expect_acts(3);

    // The second window loads that save, which frees the slot for the first to store the cell at the door.
    let mut second = Terminal::open(data.path(), &[]);
    second.expect("Join Two Buttons").press_keys(&[ENTER]).expect("Window 2");
    second.press_keys(&[LOAD]).expect_acts(4);
    first.press_keys(SAVE_AT_THE_DOOR).expect_acts(5);

    // The second window presses the other button, and adds both buttons to the slot with a blue save.
    second.expect("Window 1 saved").press_keys(&[USE, COLOR, SAVE]).expect_acts(7);
    first.expect("Window 2 saved").press_keys(&[LOAD, USE]).expect("Solved in 9 acts in 2 windows");
    second.expect("Solved in 9 acts in 2 windows").expect("Your other terminal opened the door");
}

#[test]
fn when_one_terminal_goes_on_from_a_win_the_other_comes_too() {
    let data = temp_dir();
    let mut first = Terminal::play(data.path(), "out-of-step");
    let mut second = Terminal::play(data.path(), "out-of-step");
    first.press_keys(WIN_OUT_OF_STEP).expect("Solved");

    second.expect("Solved").press_keys(&[ENTER]).expect("1-6 Good Impression");
    first.expect("1-6 Good Impression");
}

#[test]
fn two_panes_win_a_room_that_one_cannot() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), TWO_BUTTONS);
    let route = [
        SAVE_AT_LEFT_WITH_RIGHT_BUTTON,
        &[NEW_PANE, LOAD, NEXT_PANE],
        SAVE_AT_THE_DOOR,
        &[NEXT_PANE, USE, COLOR, SAVE],
        &[NEXT_PANE, LOAD, USE],
    ];

    game.press_keys(&route.concat()).expect("Solved in 9 acts in 2 windows");
}

#[test]
fn a_slot_survives_quitting_and_the_last_played_room_is_one_key_away() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "one-button");
    game.press_keys(SAVE_AT_RIGHT_WITH_LEFT_BUTTON).expect_acts(3);
    game.quit();

    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Continue").press_keys(&[ENTER]).expect("press X").expect("After a load");
    game.press_keys(&[LOAD, USE]).expect("Solved in 5 acts");
}

#[test]
fn undo_stops_at_a_save_that_the_other_window_has_loaded() {
    let data = temp_dir();
    let mut first = Terminal::play(data.path(), TWO_BUTTONS);
    let mut second = Terminal::play(data.path(), TWO_BUTTONS);

    first.press_keys(&[LEFT, SAVE]).expect("Saved");
    second.expect("Window 1 saved").press_keys(&[LOAD]).expect("Loaded");

    first.press_keys(&[UNDO]).expect("Undo stops at this save");
}

#[test]
fn starting_over_restarts_the_other_window_and_a_killed_one_is_forgotten() {
    let data = temp_dir();
    let mut first = Terminal::play(data.path(), TWO_BUTTONS);
    let mut second = Terminal::play(data.path(), TWO_BUTTONS);
    first.press_keys(&[LEFT, SAVE]).expect_acts(1).expect("2 also open");

    second.press_keys(&[START_OVER]).expect("Wipe the saves?").press_keys(&[YES]);
    first.expect("Window 2 wiped").expect_acts(0);
    first.press_keys(&[UNDO]).expect("nothing to undo");

    second.kill();
    first.press_keys(&[LEFT]).expect("Window 2 left");
}

#[test]
fn one_key_follows_into_a_generated_room() {
    let data = temp_dir();
    let mut follower = Terminal::play(data.path(), "the-door");
    let mut leader = Terminal::open(data.path(), &["daily", "--date", "2027-01-04"]);
    leader.wait_for_level().press_keys(&[SAVE]).expect("Saved");

    follower.expect("F follow").press_keys(&[FOLLOW]).expect("Daily").expect_in_log("saved by window 1");
}

#[test]
fn a_windup_level_is_lost_undone_and_won_without_waiting_for_animations() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-long-way");

    game.press_keys(&[UP, DOWN, UP]).expect("Lost: out of moves");
    game.press_keys(&[HINT]).expect("Undo 3 moves");
    game.press_keys(&[UNDO.times(3), LEFT, UP, RIGHT]).expect("Solved in 3 moves");
}

/// Asks for all three hints in a Windup level, and returns the key for the move that the last one gives.
fn ask_for_the_next_move(game: &mut Terminal) -> Key<'static> {
    game.press_keys(&[HINT.times(3)]);
    game.wait_until("a hint", |game| {
        game.text().split_once("3 of 3").is_some_and(|(_, rest)| rest.contains('.'))
    });

    let screen = game.text();
    let keys = [("left.", LEFT), ("upward.", UP), ("right.", RIGHT), ("downward.", DOWN)];
    let (_, key) = keys.into_iter().find(|(last_word, _)| screen.contains(last_word)).unwrap();
    key
}

#[test]
fn endless_play_goes_from_one_puzzle_to_the_next() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Endless").press_keys(START_ENDLESS_WINDUP).expect("Easy 1:");

    // The puzzle is random, so follow the hints until the moves reach the par.
    for moves in 1.. {
        let key = ask_for_the_next_move(&mut game);
        game.press_keys(&[key]).expect_moves(moves);
        if game.text().contains(&format!("par {moves} ")) {
            break;
        }
        game.expect_gone("3 of 3");
    }

    game.expect("with help").press_keys(&[ENTER]).expect("Easy 2:");
}

#[test]
fn moves_can_be_watched_in_panes() {
    let data = temp_dir();
    let moves = "lll s rrrrrr R q s @2 o @1 lll q s @2 L q s @1 o U";
    let mut game = Terminal::open(data.path(), &["replay", TWO_BUTTONS, moves, "--watch"]);
    game.expect("Watching");

    // Each press shows one more move, and 40 is more than there are.
    game.press_keys(&[RIGHT.times(40)]).expect("Window 2").expect("Solved in 9 acts");
    game.press_keys(&[ESC]).expect("Won in 9 acts");
}

#[test]
fn three_thousand_keys_at_once_are_all_played() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "out-of-step");

    // One step up faces the lever, where every use is an act.
    game.press_keys(&[UP]).press_keys(&[USE.times(3000)]).expect_acts(3000);
}

#[test]
fn a_pack_is_in_the_picker_and_its_broken_file_is_named() {
    let data = crate::saves::sample("v1");
    fs::write(data.path().join("levels/sample-pack/broken.ron"), "Salo(").unwrap();
    let mut game = Terminal::open(data.path(), &[]);

    game.expect("Salo rooms").press_keys(OPEN_THE_LEVEL_LIST).expect("broken.ron:");
    game.press_keys(&[NEXT_PACK.times(2)]).expect("[Sample pack]").expect("0/2 solved");

    // The level opens, with the key for saving that the sample's settings give.
    game.press_keys(&[ENTER]).expect("F2 save");
}

#[test]
fn the_picker_returns_to_the_level_last_played_but_help_does_not_move_it() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms");

    // Open 1-1 from the list, win it, and go on to 1-2.
    let win_with_the_space_bar = &[RIGHT, DOWN, RIGHT.times(4), UP, SPACE];
    game.press_one_by_one(&[OPEN_THE_LEVEL_LIST, &[ENTER], win_with_the_space_bar, &[ENTER]].concat());
    game.expect("1-2 Walls 0 acts");
    game.press_keys(&[ESC]).expect("> 1-2 Walls");

    game.press_keys(&[DOWN.times(2), HELP]).expect("Keys");
    game.press_keys(&[ESC]).expect_gone("Keys").expect("> 1-4");
}

#[test]
fn a_key_is_remapped_on_the_screen_and_a_clash_is_refused() {
    const TO_THE_ROW_OF_THE_SAVE_KEY: Key = DOWN.times(12);
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings").press_keys(OPEN_THE_SETTINGS).press_keys(&[TO_THE_ROW_OF_THE_SAVE_KEY]);

    game.press_keys(&[ENTER, COLOR]).expect("already the key for `color`");
    game.press_keys(&[ENTER, typed("9")]).expect("9 C F5");
    game.quit();
    Terminal::play(data.path(), "out-of-step").expect("9 save").press_keys(&[typed("9")]).expect("Saved");

    // A misspelled setting stops the game from starting.
    let settings_file = profile_dir(data.path()).join("settings.ron");
    fs::write(&settings_file, "Settings(mose: false)").unwrap();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("did you mean `mouse`?");
    assert_eq!(game.exit_code(), 2);

    // A file that was cut short is set aside, and the game starts.
    fs::write(&settings_file, "Settings(mouse: fa").unwrap();
    Terminal::open(data.path(), &[]).expect("aside").expect("Salo rooms");
    assert_eq!(read_file(settings_file.with_file_name("settings.ron.damaged-1")), "Settings(mouse: fa");
}

/// Returns the column of the screen in which window 2's player has their number.
fn column_of_window_2(game: &Terminal) -> Option<u16> {
    const BOARD_ROWS: std::ops::Range<u16> = 1..21;
    let number = game.positions_of("2").into_iter().find(|at| BOARD_ROWS.contains(&at.row))?;
    Some(number.column)
}

#[test]
fn another_terminals_player_is_seen_to_walk() {
    let data = temp_dir();
    let mut first = Terminal::play(data.path(), "two-buttons");
    let mut second = Terminal::play(data.path(), "two-buttons");

    let start_column = 40;
    let cell_width = 8;
    for steps in 1..4 {
        second.press_keys(&[RIGHT]);
        let column = start_column + steps * cell_width;
        first.wait_until("window 2's figure", |first| column_of_window_2(first) == Some(column));
    }
}

#[test]
fn the_bracket_style_is_used_with_16_colors_or_when_it_is_chosen() {
    const PLAYER_IN_BRACKETS: &str = "[@^]";
    let data = temp_dir();
    let mut with_16_colors = terminal::command(data.path(), &["play", "out-of-step"]);
    with_16_colors.env("TERM", "xterm-color");
    let mut game = Terminal::start(with_16_colors);
    game.expect(PLAYER_IN_BRACKETS).wait_for_level();
    assert!(!game.has_used_256_colors());
    game.quit();

    // The board's style is the second row of the settings.
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings").press_keys(&[OPEN_THE_SETTINGS, &[DOWN, LEFT]].concat()).expect("board Brackets");
    game.quit();
    Terminal::play(data.path(), "out-of-step").expect(PLAYER_IN_BRACKETS);
}

#[test]
fn the_daily_menu_gives_the_date_and_says_which_puzzle_is_won() {
    let data = temp_dir();
    let zone = NoonZone::now();
    win_daily(data.path(), &zone, zone.today);
    let mut command = terminal::command(data.path(), &[]);
    command.env("TZ", &zone.tz);
    let mut game = Terminal::start(command);

    game.expect("Daily puzzle").press_keys(&[DOWN.times(3), ENTER]);

    game.expect(&zone.today.to_string());
    game.expect("Salo · not won").expect("Windup Wizards · won · streak 1");
}
