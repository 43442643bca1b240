//! How time and memory grow with big packs and long histories. Most cases run at two sizes, to show the growth.

use std::fs;
use std::process::Command;

use crate::measure::{median, report, resident_mib, time};
use crate::terminal::keyboard::*;
use crate::terminal::{SALO, Terminal};

/// A room in which one step to the right faces a switch, so that every use after it is an act.
const ROOM: &str = "airlock";

pub fn measure() {
    measure_big_packs();
    measure_playing_and_undoing();
    measure_continuing();
    measure_restarts();
}

fn measure_big_packs() {
    let level = Command::new(SALO).args(["show", ROOM, "--ron"]).output().unwrap().stdout;
    for count in [500, 2000] {
        let data = tempfile::tempdir().unwrap();
        let pack_dir = data.path().join("levels/big");
        fs::create_dir_all(&pack_dir).unwrap();
        for index in 0..count {
            fs::write(pack_dir.join(format!("{index}.ron")), &level).unwrap();
        }
        let mut game = Terminal::open(data.path(), &[]);
        game.expect("help");

        // Open the list at "Windup Wizards", which the pack comes after.
        let opening = time(|| {
            game.press_keys(&[DOWN.times(2), ENTER, NEXT_PACK]).expect(&format!("0/{count} solved"));
        });

        let measured = format!("{opening:.0?}, {:.1} MiB", resident_mib(&game));
        report(&format!("the picker on a pack of {count}"), measured, "linear");
    }
}

fn measure_playing_and_undoing() {
    for count in [25_000, 100_000] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Terminal::play(data.path(), ROOM);
        game.press_keys(&[RIGHT]);

        let playing = time(|| {
            game.press_keys(&[USE.times(count)]).expect_acts(count);
        });
        let undoing = time(|| {
            game.press_keys(&[UNDO.times(count)]).expect_acts(0);
        });

        let measured = format!("{playing:.0?} and {undoing:.0?}, {:.1} MiB", resident_mib(&game));
        report(&format!("{count} moves played, and undone"), measured, "linear");
    }
}

/// Times opening a level whose parked window has a long history to play again.
fn measure_continuing() {
    let pacing = [[UP, DOWN].repeat(50_000), vec![SAVE]].concat();
    for (moves, level, keys, acts) in [
        ("uses", ROOM, vec![RIGHT, USE.times(100_000)], 100_000),
        ("loads", ROOM, vec![SAVE, LOAD.times(99_999)], 100_000),
        ("steps in fog", "twice", pacing, 1),
    ] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Terminal::play(data.path(), level);
        game.press_keys(&keys).expect_acts(acts);
        game.quit();

        let mut times = Vec::new();
        for _ in 0..11 {
            times.push(time(|| {
                Terminal::open(data.path(), &["play", level]).expect_acts(acts);
            }));
        }
        report(&format!("continuing after 100,000 {moves}"), format!("{:.0?}", median(times)), "at once");
    }
}

fn measure_restarts() {
    const ROUNDS_PER_WRITE: usize = 100;
    let batch = encode(&[RESTART, LOAD, SAVE]).repeat(ROUNDS_PER_WRITE);
    for count in [300, 3000] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Terminal::play(data.path(), ROOM);

        let playing = time(|| {
            for rounds in (ROUNDS_PER_WRITE..=count).step_by(ROUNDS_PER_WRITE) {
                // A round is two acts, except the first, whose load finds the slot empty.
                game.send(&batch).expect_acts(2 * rounds - 1);
            }
        });

        let measured = format!("{playing:.0?}, {:.1} MiB", resident_mib(&game));
        report(&format!("restart, load and save, {count} times"), measured, "linear");
    }
}
