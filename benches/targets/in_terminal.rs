//! The game in a pseudo-terminal of 80x24, painted in true color, which takes the most bytes.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;

use crate::terminal::{SALO, Terminal, command};
use crate::{median, report};

/// It is open and has the largest tiles that 80x24 allows, so a step relights as much as any does.
const ROOM: &str = "two-buttons";
const END_OF_FRAME: &[u8] = b"\x1b[0m";

fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// The sum of the numbers on the lines of a `/proc` status file that name `field`.
fn status(path: &str, field: &str) -> u64 {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.lines()
        .filter(|line| line.contains(field))
        .filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok())
        .sum()
}

fn resident_mib(game: &Terminal) -> f64 {
    status(&format!("/proc/{}/status", game.child.process_id().unwrap()), "VmRSS") as f64 / 1024.0
}

fn wake_ups(game: &Terminal) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", game.child.process_id().unwrap())).unwrap().flatten();
    threads.map(|thread| status(&format!("{}/status", thread.path().display()), "ctxt_switches")).sum()
}

fn rest() {
    std::thread::sleep(Duration::from_millis(15));
}

/// From sending `keys` to an idle program until `answer` is read from it.
fn latency(game: &mut Terminal, keys: &str, answer: &[u8]) -> Duration {
    rest();
    let (before, sent) = (game.raw.len(), Instant::now());
    let has_answered =
        |game: &Terminal| game.raw[before..].windows(answer.len()).any(|bytes| bytes == answer);
    game.send(keys).wait_until("a frame", has_answered).read_at - sent
}

fn play(data: &Path, level: &str) -> Terminal {
    let mut command = command(data, &["play", level]);
    command.env("COLORTERM", "truecolor");
    let mut game = Terminal::start(command);
    game.expect("back");
    game
}

/// All that is sent for `key`, until its effect is over.
fn kib_for(game: &mut Terminal, key: &str) -> f64 {
    let before = game.drain().raw.len();
    game.send(key);
    std::thread::sleep(Duration::from_millis(400));
    (game.drain().raw.len() - before) as f64 / 1024.0
}

pub fn responsiveness() {
    let data = tempfile::tempdir().unwrap();
    let data = data.path();
    let starts = [
        ("start to first frame, title", format!("'{SALO}'"), "4 ms"),
        ("start to first frame, in a room", format!("'{SALO}' play {ROOM}"), "4 ms"),
        ("the same for /bin/echo", "/bin/echo help".to_owned(), "(the method's floor)"),
    ];
    for (what, program, target) in starts {
        // A shell waits and then becomes the program, so that setting up the terminal is not timed.
        let mut shell = command(data, &["-c", &format!("echo ready; read line; exec {program}")]);
        shell.env("COLORTERM", "truecolor");
        shell.get_argv_mut()[0] = "/bin/sh".into();
        let start = |_| {
            let mut game = Terminal::start(shell.clone());
            let time = latency(game.expect("ready"), "\r", b"help");
            game.signal(Signal::SIGTERM);
            game.child.wait().unwrap();
            time
        };
        report(what, format!("median {:.2?}", median((0..101).map(start).collect())), target);
    }

    let mut game = play(data, ROOM);
    let presses = (0..201).map(|index| latency(&mut game, ["d", "a"][index % 2], END_OF_FRAME));
    report("key to frame", format!("median {:.2?}", median(presses.collect())), "1 ms");
    let bytes = [("a step", "d"), ("a save", "c"), ("a load", "v")];
    for (what, key) in bytes {
        report(
            &format!("bytes for {what}, effects included"),
            format!("{:.1} KiB", kib_for(&mut game, key)),
            "8 KiB a step",
        );
    }
    let before = wake_ups(&game);
    std::thread::sleep(Duration::from_secs(3));
    report("wake-ups in 3 s, once the effects have ended", (wake_ups(&game) - before).to_string(), "0");
    report("resident memory in play", format!("{:.1} MiB", resident_mib(&game)), "8 MiB");

    let mut other = play(data, ROOM);
    let save = |count: u32| {
        rest();
        time(|| {
            game.send("c");
            other.expect(&format!("acts {count} "));
        })
    };
    let times: Vec<Duration> = (3..=53).map(save).collect();
    let worst = *times.iter().max().unwrap();
    report(
        "a save, until another process shows it",
        format!("median {:.1?}, worst {worst:.1?}", median(times)),
        "20 ms",
    );

    let mut map = play(data, "map");
    let presses = (0..201).map(|index| latency(&mut map, ["d", "a"][index % 2], END_OF_FRAME));
    report("key to frame, on the map", format!("median {:.2?}", median(presses.collect())), "1 ms");
    let walks = (0..27).map(|_| latency(&mut map, ".", END_OF_FRAME));
    report("a walk to the next world", format!("median {:.1?}", median(walks.collect())), "20 ms");

    let mut game = play(data, "airlock");
    let burst = time(|| _ = game.send("d").send(&"e".repeat(3000)).expect("acts 3000 "));
    report("3,000 keys at once", format!("all played in {burst:.0?}"), "none dropped");
}

pub fn scale() {
    let level = String::from_utf8(
        std::process::Command::new(SALO).args(["show", "airlock", "--ron"]).output().unwrap().stdout,
    )
    .unwrap();
    for count in [500, 2000] {
        let data = tempfile::tempdir().unwrap();
        let pack = data.path().join("levels/big");
        fs::create_dir_all(&pack).unwrap();
        (0..count).for_each(|index| fs::write(pack.join(format!("{index}.ron")), &level).unwrap());
        let mut game = Terminal::open(data.path(), &[]);
        game.expect("help");
        let opening = time(|| _ = game.send("ss\r\t").expect(&format!("0/{count} solved")));
        report(
            &format!("the picker on a pack of {count}"),
            format!("{opening:.0?}, {:.1} MiB", resident_mib(&game)),
            "linear",
        );
    }
    for count in [25_000, 100_000] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Terminal::play(data.path(), "airlock");
        game.send("d");
        let mut repeat = |key: &str, acts: usize| {
            time(|| _ = game.send(&key.repeat(count)).expect(&format!("acts {acts} ")))
        };

        let (playing, undoing) = (repeat("e", count), repeat("z", 0));
        let measured = format!("{playing:.0?} and {undoing:.0?}, {:.1} MiB", resident_mib(&game));
        report(&format!("{count} moves played, and undone"), measured, "linear");
    }
    for (what, level, keys, acts) in [
        ("uses", "airlock", format!("d{}", "e".repeat(100_000)), 100_000),
        ("loads", "airlock", format!("c{}", "v".repeat(99_999)), 100_000),
        ("steps in fog", "twice", format!("{}c", "ws".repeat(50_000)), 1),
    ] {
        let (data, shown) = (tempfile::tempdir().unwrap(), format!("acts {acts} "));
        let mut game = Terminal::play(data.path(), level);
        game.send(&keys).expect(&shown);
        game.quit();
        let open = |_| time(|| _ = Terminal::open(data.path(), &["play", level]).expect(&shown));
        report(
            &format!("continuing after 100,000 {what}"),
            format!("{:.0?}", median((0..11).map(open).collect())),
            "at once",
        );
    }
    for count in [300, 3000] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Terminal::play(data.path(), "airlock");
        let playing = time(|| {
            for round in (100..=count).step_by(100) {
                game.send(&"rvc".repeat(100)).expect(&format!("acts {} ", 2 * round - 1));
            }
        });
        let measured = format!("{playing:.0?}, {:.1} MiB", resident_mib(&game));
        report(&format!("restart, load and save, {count} times"), measured, "linear");
    }
}
