//! How quickly and how cheaply the game answers, in a pseudo-terminal of 80x24.
//!
//! The game is painted in true color, which takes the most bytes.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;

use crate::measure::{context_switches, median, report, resident_mib, time};
use crate::terminal::keyboard::*;
use crate::terminal::{SALO, Terminal, command};

/// An open room, with tiles of 8x4 as most rooms have.
const ROOM: &str = "two-buttons";

/// The game ends each frame by resetting the style.
const END_OF_FRAME: &[u8] = b"\x1b[0m";

/// A pause after which the program is idle.
const IDLE_PAUSE: Duration = Duration::from_millis(15);
/// A pause after which the animation of a move has ended.
const EFFECT_PAUSE: Duration = Duration::from_millis(400);

pub fn measure() {
    let data = tempfile::tempdir().unwrap();
    let data = data.path();
    measure_startup(data);

    // Each game stays open until the end, so the later ones are measured with neighbors.
    let mut game = play_in_true_color(data, ROOM);
    report("key to frame", format!("median {:.2?}", median_step_latency(&mut game)), "1 ms");
    measure_bytes_per_move(&mut game);
    measure_idling(&game);

    let mut neighbor = play_in_true_color(data, ROOM);
    measure_sharing_a_save(&mut game, &mut neighbor);

    let mut map = play_in_true_color(data, "map");
    report("key to frame, on the map", format!("median {:.2?}", median_step_latency(&mut map)), "1 ms");
    measure_bytes_on_the_map(&mut map);
    let walks = (0..27).map(|_| latency(&mut map, NEXT_WORLD, END_OF_FRAME)).collect();
    report("a walk to the next world", format!("median {:.1?}", median(walks)), "20 ms");

    let mut airlock = play_in_true_color(data, "airlock");
    let burst = time(|| {
        airlock.press_keys(&[RIGHT]).press_keys(&[USE.times(3000)]).expect_acts(3000);
    });
    report("3,000 keys at once", format!("all played in {burst:.0?}"), "none dropped");
}

/// Times a program from its start until it prints "help", which is among the keys of the game's first frame.
fn measure_startup(data: &Path) {
    let programs = [
        ("start to first frame, title", format!("'{SALO}'"), "4 ms"),
        ("start to first frame, in a room", format!("'{SALO}' play {ROOM}"), "4 ms"),
        ("the same for /bin/echo", "/bin/echo help".to_owned(), "(the method's floor)"),
    ];
    for (name, program, target) in programs {
        // A shell waits for Enter and then becomes the program, so that setting up the terminal is not timed.
        let mut shell = command(data, &["-c", &format!("echo ready; read line; exec {program}")]);
        shell.env("COLORTERM", "truecolor");
        shell.get_argv_mut()[0] = "/bin/sh".into();

        let mut times = Vec::new();
        for _ in 0..101 {
            let mut terminal = Terminal::start(shell.clone());
            terminal.expect("ready");
            times.push(latency(&mut terminal, ENTER, b"help"));
            terminal.signal(Signal::SIGTERM);
            terminal.child.wait().unwrap();
        }
        report(name, format!("median {:.2?}", median(times)), target);
    }
}

fn measure_bytes_per_move(game: &mut Terminal) {
    for (name, key) in [("a step", RIGHT), ("a save", SAVE), ("a load", LOAD)] {
        let kib = kib_sent_for(game, key);
        report(&format!("bytes for {name}, effects included"), format!("{kib:.1} KiB"), "8 KiB a step");
    }
}

/// Walks back along the first world's main path, far enough for the map to scroll.
fn measure_bytes_on_the_map(map: &mut Terminal) {
    let mut sizes: Vec<f64> = (0..16).map(|_| kib_sent_for(map, LEFT)).collect();
    sizes.sort_by(f64::total_cmp);
    let measured =
        format!("median {:.1} KiB, most {:.1} KiB", sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    report("bytes for a step on the map", measured, "8 KiB a step");
}

/// Returns all that the game sends for a key, until its animation has ended.
fn kib_sent_for(game: &mut Terminal, key: Key) -> f64 {
    let bytes_before = game.drain().raw.len();
    game.press_keys(&[key]);
    sleep(EFFECT_PAUSE);
    (game.drain().raw.len() - bytes_before) as f64 / 1024.0
}

fn measure_idling(game: &Terminal) {
    let switches_before = context_switches(game);
    sleep(Duration::from_secs(3));
    let wake_ups = context_switches(game) - switches_before;

    report("wake-ups in 3 s, once the effects have ended", wake_ups.to_string(), "0");
    report("resident memory in play", format!("{:.1} MiB", resident_mib(game)), "8 MiB");
}

/// Times a save in `game` until `neighbor` shows the new count of acts.
fn measure_sharing_a_save(game: &mut Terminal, neighbor: &mut Terminal) {
    let mut times = Vec::new();
    // The save and the load of `measure_bytes_per_move` were acts 1 and 2.
    for acts in 3..=53 {
        sleep(IDLE_PAUSE);
        times.push(time(|| {
            game.press_keys(&[SAVE]);
            neighbor.expect_acts(acts);
        }));
    }

    let worst = *times.iter().max().unwrap();
    let measured = format!("median {:.1?}, worst {worst:.1?}", median(times));
    report("a save, until another process shows it", measured, "20 ms");
}

pub fn play_in_true_color(data: &Path, level: &str) -> Terminal {
    let mut command = command(data, &["play", level]);
    command.env("COLORTERM", "truecolor");
    let mut game = Terminal::start(command);
    game.wait_for_level();
    game
}

/// Steps right and left by turns, and returns the median time from a key to the end of its frame.
fn median_step_latency(game: &mut Terminal) -> Duration {
    let steps = [RIGHT, LEFT].into_iter().cycle().take(201);
    median(steps.map(|key| latency(game, key, END_OF_FRAME)).collect())
}

/// Returns the time from sending `key` to an idle program until `answer` is read from it.
fn latency(terminal: &mut Terminal, key: Key, answer: &[u8]) -> Duration {
    let key_bytes = encode(&[key]);
    sleep(IDLE_PAUSE);
    let bytes_before = terminal.raw.len();
    let has_answered =
        |terminal: &Terminal| terminal.raw[bytes_before..].windows(answer.len()).any(|bytes| bytes == answer);

    let sent_at = Instant::now();
    terminal.send(&key_bytes).wait_until("a frame", has_answered);
    terminal.read_at - sent_at
}
