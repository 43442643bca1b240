//! Playing by keys, in one terminal and in two.

use std::fs;

use nix::sys::signal::Signal;

use crate::terminal::{ESC, Terminal};
use crate::{folder, listed, text};

const TWO_BUTTONS: &str = "tests/cases/rules/two-buttons.ron";

#[test]
fn one_process_wins_the_out_of_step_room_with_caps_lock_on() {
    let data = folder();
    let mut game = Terminal::play(data.path(), "out-of-step");
    game.send("\x1b[AEC").expect("Saved.").send("VEDD\r").expect("Solved in 5 acts");
    assert_eq!((game.quit(), &listed(data.path(), "out-of-step")["best"]), (0, &5.into()));
}

#[test]
fn two_processes_win_a_room_that_one_cannot() {
    let data = folder();
    let mut first = Terminal::play(data.path(), TWO_BUTTONS);
    first.send("aaacddddddeqc").expect("acts 3");
    let mut second = Terminal::open(data.path(), &[]);
    second.expect("Join Two Buttons").send("\r").expect("Window 2").send("v").expect("acts 4");
    first.send("aaaqc").expect("acts 5");
    second.expect("Window 1 saved").send("eqc").expect("acts 7");
    first.expect("Window 2 saved").send("ve").expect("Solved in 9 acts in 2 windows");
    second.expect("Window 1 opened the door").expect("acts 0");
}

#[test]
fn two_panes_win_it_too() {
    let data = folder();
    Terminal::play(data.path(), TWO_BUTTONS)
        .send("aaacddddddeqcnv\taaaqc\teqc\tve")
        .expect("Solved in 9 acts in 2 windows");
}

#[test]
fn a_slot_survives_quitting_and_the_last_room_is_one_key_away() {
    let data = folder();
    let mut game = Terminal::play(data.path(), "one-button");
    game.send("dddcaaaaaaeqc").expect("acts 3");
    game.quit();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Continue").send("\r").expect("press X").expect("«").send("ve").expect("Solved in 5 acts");
}

#[test]
fn undo_stops_at_a_save_that_the_other_window_has_loaded() {
    let data = folder();
    let (mut first, mut second) =
        (Terminal::play(data.path(), TWO_BUTTONS), Terminal::play(data.path(), TWO_BUTTONS));
    first.send("ac").expect("Saved.");
    second.expect("On load").send("v").expect("Loaded");
    first.send("z").expect("Undo stops at this save");
}

#[test]
fn starting_over_restarts_the_other_window_and_a_killed_one_is_forgotten() {
    let data = folder();
    let (mut first, mut second) =
        (Terminal::play(data.path(), TWO_BUTTONS), Terminal::play(data.path(), TWO_BUTTONS));
    first.send("ac").expect("acts 1").expect("2 also open");
    second.send("x").expect("Start over?").send("y");
    first.expect("Window 2 started over").expect("acts 0").send("z").expect("nothing to undo");
    second.signal(Signal::SIGKILL);
    second.exit_code();
    first.send("a").expect("Window 2 left");
}

#[test]
fn one_key_follows_into_a_generated_room() {
    let data = folder();
    let mut follower = Terminal::play(data.path(), "the-door");
    let mut leader = Terminal::open(data.path(), &["daily", "--date", "2027-01-04"]);
    leader.expect("Window 1").send("c").expect("Saved.");
    follower.expect("F follow").send("f").expect("Daily").expect("saved by window 1");
}

#[test]
fn a_windup_level_is_lost_undone_and_won_by_keys_that_never_wait() {
    let data = folder();
    let mut game = Terminal::play(data.path(), "the-long-way");
    game.send("wsw")
        .expect("Lost: out of moves")
        .send("t")
        .expect("Undo 3 moves")
        .send("zzzawd")
        .expect("Solved in 3 moves");
}

#[test]
fn endless_play_goes_from_one_puzzle_to_the_next() {
    let data = folder();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Endless").send("ssss\rsss\r").expect("Easy 1:");
    for made in 1.. {
        game.send("ttt").wait_until("a hint", |game| {
            game.text().split_once("3 of 3").is_some_and(|(_, rest)| rest.ends_with('.'))
        });
        let text = game.text();
        let (_, key) = [("left.", "a"), ("upward.", "w"), ("right.", "d"), ("downward.", "s")]
            .into_iter()
            .find(|(word, _)| text.ends_with(word))
            .unwrap();
        // Undo and redo push the old hints out of the log.
        game.send(key).expect(&format!("moves {made} "));
        if game.text().contains(&format!("par {made} ")) {
            break;
        }
        game.send("zyzyzy").wait_until("the hints to go", |game| !game.text().contains("3 of 3"));
    }
    game.expect("with help").send("\r").expect("Easy 2:");
}

#[test]
fn moves_can_be_watched_in_panes() {
    let data = folder();
    let mut game = Terminal::open(
        data.path(),
        &["replay", TWO_BUTTONS, "lll s rrrrrr R q s @2 o @1 lll q s @2 L q s @1 o U", "--watch"],
    );
    game.expect("WATCHING")
        .send(&"d".repeat(40))
        .expect("Window 2")
        .expect("Solved in 9 acts")
        .send(ESC)
        .expect("Won in 9 acts");
}

#[test]
fn three_thousand_keys_at_once_are_all_played() {
    let data = folder();
    Terminal::play(data.path(), "out-of-step").send("w").send(&"e".repeat(3000)).expect("acts 3000 ");
}

#[test]
fn a_pack_is_in_the_picker_and_its_broken_file_is_named() {
    let data = crate::saves::version_1();
    fs::write(data.path().join("levels/sample-pack/broken.ron"), "Salo(").unwrap();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms")
        .send("s\rm")
        .expect("broken.ron:")
        .send("\t\t")
        .expect("[Sample pack]")
        .expect("0/2 solved");
    game.send("\r").expect("F2 save");
}

#[test]
fn the_picker_returns_to_the_level_last_played_but_help_does_not_move_it() {
    let data = folder();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").press("s\rm\rdsddddw \r").expect("1-2 Walls acts 0");
    game.send(ESC).expect("> 1-2 Walls").send("ss?").expect("Keys");
    game.send(ESC).wait_until("help to close", |game| !game.text().contains("Keys")).expect("> 1-4");
}

#[test]
fn a_key_is_remapped_on_the_screen_and_a_clash_is_refused() {
    let data = folder();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings")
        .send("ssssss\r")
        .send(&"s".repeat(12))
        .send("\rq")
        .expect("already the key for `color`");
    game.send("\r0").expect("0 C F5");
    game.quit();
    Terminal::play(data.path(), "out-of-step").expect("0 save").send("0").expect("Saved.");

    let settings = data.path().join("profiles/default/settings.ron");
    fs::write(&settings, "Settings(mose: false)").unwrap();
    let mut game = Terminal::open(data.path(), &[]);
    assert_eq!(game.expect("did you mean `mouse`?").exit_code(), 2);
    fs::write(&settings, "Settings(mouse: fa").unwrap();
    Terminal::open(data.path(), &[]).expect("aside").expect("Salo rooms");
    assert_eq!(fs::read_to_string(format!("{}.damaged-1", text(&settings))).unwrap(), "Settings(mouse: fa");
}

#[test]
fn another_terminals_player_is_seen_to_walk() {
    let data = folder();
    let (mut first, mut second) =
        (Terminal::play(data.path(), "two-buttons"), Terminal::play(data.path(), "two-buttons"));
    let column_of_figure = |game: &Terminal| {
        let mut rows = game.screen().rows(0, 54);
        rows.find_map(|row| Some(row[..row.find("@2")?].chars().count()))
    };
    for column in [24, 30, 36] {
        first.wait_until("window 2's figure", |first| column_of_figure(first) == Some(column));
        second.send("d");
    }
}

#[test]
fn brackets_are_for_16_colors_and_a_setting() {
    let data = folder();
    let mut sixteen = crate::terminal::command(data.path(), &["play", "out-of-step"]);
    sixteen.env("TERM", "xterm-color");
    let mut game = Terminal::start(sixteen);
    game.expect("[@^]").expect("back");
    assert!(!String::from_utf8_lossy(&game.raw).contains("8;5;"));
    game.quit();

    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings").send("ssssss\rsa").expect("board Brackets");
    game.quit();
    Terminal::play(data.path(), "out-of-step").expect("[@^]");
}

#[test]
fn the_daily_menu_gives_the_date_and_says_which_puzzle_is_won() {
    let data = folder();
    let (zone, today) = crate::progress::zone_at_noon();
    crate::progress::win_daily(data.path(), &zone, today);
    let mut salo = crate::terminal::command(data.path(), &[]);
    salo.env("TZ", zone);
    let mut game = Terminal::start(salo);
    game.expect("Daily puzzle").send("sss\r").expect(&today.to_string());
    game.expect("Salo · not won").expect("Windup Wizards · won · streak 1");
}
