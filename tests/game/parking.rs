//! Leaving in mid-room, in every way, and carrying on to a win.

use std::fs;
use std::path::Path;

use nix::sys::signal::Signal;

use crate::terminal::{ESC, Terminal};
use crate::{folder, listed, salo, salo_with_input};

#[derive(Clone, Copy)]
enum Exit {
    Quit,
    HangUp,
    Kill,
}

const EXITS: [Exit; 3] = [Exit::Quit, Exit::HangUp, Exit::Kill];

fn leave(mut game: Terminal, exit: Exit) {
    match exit {
        Exit::Quit => assert_eq!(game.quit(), 0),
        Exit::HangUp => {
            game.signal(Signal::SIGHUP);
            game.exit_code();
        }
        Exit::Kill => {
            // Moves are written after their frame, so a later frame shows that they have been.
            game.send("?").expect("scroll");
            game.kill();
        }
    }
}

fn come_back(data: &Path, offer: &str) -> Terminal {
    let mut game = Terminal::open(data, &[]);
    game.expect(&format!("> {offer}")).send("\r").expect("left.");
    game
}

#[test]
fn one_terminal_comes_back_to_its_cell_its_panes_and_its_history() {
    for exit in EXITS {
        let data = folder();
        let mut game = Terminal::play(data.path(), "two-buttons");
        game.send("aaacddddddeqcnv\taaawqc\teq").expect("acts 6").expect("Window 2: You are blue");
        leave(game, exit);
        let mut game = come_back(data.path(), "Continue 1-8");
        game.expect("Windows 1 and 2 are as they were left")
            .send("zz")
            .expect("Undid a use")
            .expect("acts 5");
        game.send("yyc\tve").expect("Solved in 9 acts in 2 windows");
    }
}

#[test]
fn two_terminals_come_back_as_two_windows() {
    for exit in EXITS {
        let data = folder();
        let mut first = Terminal::play(data.path(), "two-buttons");
        first.send("aaacddddddeqc").expect("acts 3");
        let mut second = Terminal::play(data.path(), "two-buttons");
        second.send("v").expect("acts 4");
        first.send("aaawqc").expect("acts 5");
        second.send("e").expect("acts 6");
        leave(second, exit);
        leave(first, exit);

        let mut first = come_back(data.path(), "Continue 1-8");
        first.expect("Parked in this room: window 2").expect("acts 6");
        let mut second = come_back(data.path(), "Join 1-8");
        second.expect("Window 2 is as it was left").send("qc").expect("acts 7");
        first.expect("Window 2 saved").send("ve").expect("Solved in 9 acts in 2 windows");
    }
}

#[test]
fn a_kill_straight_after_a_save_or_a_load_keeps_it() {
    let data = folder();
    for (keys, acts) in [("dddc", 1), ("aaaaaaeqc", 3), ("v", 4)] {
        let mut game = Terminal::play(data.path(), "one-button");
        game.send(keys).expect(&format!("acts {acts} "));
        game.kill();
    }
    Terminal::play(data.path(), "one-button").send("e").expect("Solved in 5 acts");
}

#[test]
fn a_windup_board_comes_back() {
    for exit in EXITS {
        let data = folder();
        let mut game = Terminal::play(data.path(), "the-long-way");
        game.send("aw").expect("moves 2");
        leave(game, exit);
        come_back(data.path(), "Continue").send("z").expect("moves 1").send("wd").expect("Solved in 3 moves");
    }
}

/// The keys that win a Windup level.
fn winning_keys(code: &str) -> String {
    let solved = salo(&["solve", code, "--json"]).json();
    solved["solution"]
        .as_str()
        .unwrap()
        .replace('l', "a")
        .replace('u', "w")
        .replace('d', "s")
        .replace('r', "d")
}

#[test]
fn a_daily_puzzle_comes_back_as_that_days() {
    let data = folder();
    let daily = ["daily", "--game", "windup", "--date", "2026-12-21"];
    let keys = winning_keys(salo(&[&daily[..], &["--json"]].concat()).json()["code"].as_str().unwrap());
    let mut game = Terminal::open(data.path(), &daily);
    game.expect("moves 0").send(&keys[..2]).expect("moves 2");
    leave(game, Exit::Kill);
    come_back(data.path(), "Continue Daily")
        .send(&keys[2..])
        .expect("daily 2026-12-21")
        .expect("won on another day");
}

#[test]
fn an_endless_puzzle_comes_back_and_its_run_goes_on() {
    let data = folder();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Endless").send("ssss\rsss\r").expect("Easy 1:").send("z").expect("nothing to undo");
    let keys_to_win = || {
        let last_room = fs::read_to_string(data.path().join("profiles/default/last-room.ron")).unwrap();
        winning_keys(last_room.split('"').nth(1).unwrap())
    };
    let keys = keys_to_win();
    game.send(&keys[..1]).expect("moves 1").send(ESC).expect("Easy · begun").send("\r").expect("moves 1");
    game.quit();

    let mut game = come_back(data.path(), "Continue Easy 1:");
    game.send(&keys[1..])
        .expect("Solved in")
        .send("\r")
        .expect("Easy 2:")
        .send("z")
        .expect("nothing to undo");
    game.send(&keys_to_win()[..1]).expect("moves 1");
    game.send(ESC)
        .expect("Salo rooms")
        .send("ssss\rsss")
        .expect("X new puzzle")
        .send("x")
        .expect("A new puzzle?")
        .send("y")
        .expect("Easy 1:");
}

#[test]
fn the_title_offers_both_join_and_continue_and_the_picker_marks_what_is_begun() {
    for exit in EXITS {
        let data = folder();
        let mut game = Terminal::play(data.path(), "out-of-step");
        game.send("z").expect("nothing to undo");
        let mut idle = Terminal::play(data.path(), "levers");
        idle.send("z").expect("nothing to undo");
        game.send("we").expect("acts 1");
        leave(game, exit);

        let mut game = Terminal::open(data.path(), &[]);
        game.expect("> Join 1-9 Levers Continue 1-5 Out of Step")
            .send("ss\rm")
            .expect("1-5 Out of Step begun")
            .send("ssss");
        game.send("\r").expect("acts 1").send("cvedde").expect("Solved in 5 acts");
    }
}

#[test]
fn two_copies_of_a_room_in_a_pack_never_give_two_windows_one_number() {
    let data = folder();
    let pack = data.path().join("levels/twins");
    fs::create_dir_all(&pack).unwrap();
    for name in ["1.ron", "2.ron"] {
        fs::write(pack.join(name), salo(&["show", "two-buttons", "--ron"]).out).unwrap();
    }
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").press("s\rm\t\t\raaacddddddeqcnv\taaawqc\teqc\tve").expect("Solved in 9 acts");
    game.send("o")
        .expect("WATCHING")
        .send(ESC)
        .expect("watch par")
        .send("\r")
        .expect("1-2 Two Buttons")
        .expect("Window 1");
    Terminal::play(data.path(), "two-buttons").expect("Window 2 · 1 also open");
    assert_eq!(listed(data.path(), "two-buttons")["best_windows"], 2);
}

#[test]
fn piped_input_starts_as_if_restarted_and_a_terminal_continues() {
    let data = folder();
    let plain = ["play", "out-of-step", "--plain"];
    let script = || salo_with_input(data.path(), &plain, "undo up use look").out;
    assert_eq!(script(), script());
    Terminal::open(data.path(), &plain)
        .expect("as it was left")
        .send("save load use right right use\r")
        .expect("Solved in 5 acts");
}

#[test]
fn a_damaged_window_is_named_and_the_slot_is_still_there() {
    let data = folder();
    salo_with_input(
        data.path(),
        &["play", "one-button", "--plain"],
        "right right right save left left left left left left use color save",
    );
    let parked = fs::read_dir(data.path().join("profiles/default/parked")).unwrap().next().unwrap().unwrap();
    fs::write(parked.path(), "nonsense").unwrap();
    let mut game = Terminal::play(data.path(), "one-button");
    game.expect("-1.window.damaged-1").send("ve").expect("Solved in 5 acts");
}
