//! The solvers and the generators, each timed as a whole process.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use serde_json::Value;

use crate::terminal::SALO;
use crate::{median, report};

fn run(args: &[&str]) -> (Value, Duration) {
    let data = tempfile::tempdir().unwrap();
    let started = Instant::now();
    let output =
        Command::new(SALO).args(args).arg("--json").env("SALO_DATA_DIR", data.path()).output().unwrap();
    let time = started.elapsed();
    (serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}")), time)
}

/// The most memory that any process run so far has held.
fn peak_mib() -> i64 {
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() / 1024
}

fn solve(level: &Path) -> Duration {
    let (answer, time) = run(&["solve", level.to_str().unwrap()]);
    assert_eq!(answer["status"], "solved");
    time
}

fn cases(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

fn rooms(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(cases(folder)).unwrap().flatten().map(|file| file.path()).collect()
}

/// A whole game in plain mode, which wanders, saves, wanders again and asks for a hint.
fn hint(room: &Path) -> Duration {
    let data = tempfile::tempdir().unwrap();
    let script = data.path().join("script");
    fs::write(&script, "left left up up right save right right down down left down hint").unwrap();
    let mut game = Command::new(SALO);
    game.arg("play")
        .arg(room)
        .arg("--plain")
        .env("SALO_DATA_DIR", data.path())
        .stdin(fs::File::open(script).unwrap());
    let started = Instant::now();
    let said = game.output().unwrap().stdout;
    let time = started.elapsed();
    assert!(String::from_utf8_lossy(&said).contains("Hint 1 of 3"));
    time
}

fn report_spread(what: &str, times: Vec<Duration>, target: &str) {
    let worst = *times.iter().max().unwrap();
    report(what, format!("median {:.0?}, worst {worst:.0?}", median(times)), target);
}

pub fn solvers() {
    for (folder, target) in [("hard", "70 ms, 200 MiB"), ("more/hard", "200 ms, 200 MiB")] {
        let rooms = rooms(folder);
        let total = median((0..9).map(|_| rooms.iter().map(|room| solve(room)).sum()).collect());
        report(
            &format!("the {} rooms of {folder}", rooms.len()),
            format!("{total:.0?}, {} MiB", peak_mib()),
            target,
        );
    }
    for folder in ["large/crates", "large/sides"] {
        let rooms = rooms(folder);
        report_spread(
            &format!("solving {folder}"),
            rooms.iter().map(|room| solve(room)).collect(),
            "median 100 ms",
        );
        report_spread(
            &format!("a hint in {folder}"),
            rooms.iter().map(|room| hint(room)).collect(),
            "median 100 ms",
        );
    }
    let levels = run(&["levels"]).0;
    let ids = levels.as_array().unwrap().iter().map(|level| level["id"].as_str().unwrap());
    let (time, id) = ids.map(|id| (solve(Path::new(id)), id)).max().unwrap();
    report("the slowest built-in level", format!("{time:.0?} ({id})"), "100 ms");
    let dates = (1..=12).flat_map(|month| (1..=28).map(move |day| format!("2027-{month:02}-{day:02}")));
    let daily =
        |date: String| ["salo", "windup"].map(|game| run(&["daily", "--game", game, "--date", &date]).1);
    report("the slowest daily puzzle", format!("{:.0?}", dates.flat_map(daily).max().unwrap()), "300 ms");
    for name in ["open/open-1.ron", "open/open-2.ron"] {
        report(name, format!("{:.0?}", solve(&cases(name))), "30 s");
    }
    let Some(originals) = std::env::var_os("SALO_ORIGINAL_LEVELS") else {
        return report("the original Windup levels", "skipped: no SALO_ORIGINAL_LEVELS".to_owned(), "50 ms");
    };
    let folder = Path::new(&originals).join("original");
    let times = (0..9).map(|_| run(&["check", folder.to_str().unwrap()]));
    let times = times.map(|(reports, time)| {
        (reports.as_array().unwrap().iter().filter(|report| report["ok"] == true).count(), time)
    });
    let (solved, times): (Vec<usize>, Vec<Duration>) = times.unzip();
    report(
        &format!("{} original Windup levels, in one process", solved[0]),
        format!("{:.0?}", median(times)),
        "50 ms",
    );
}

pub fn generators() {
    let generate = |request: &str| {
        let out = tempfile::tempdir().unwrap();
        let args: Vec<&str> =
            request.split(' ').chain(["--jobs", "1", "--out", out.path().to_str().unwrap()]).collect();
        let (files, time) = run(&args);
        (files.as_array().unwrap().len(), time)
    };
    let windup = [
        (
            "Windup 4x4 with attract",
            "--size 4x4 --pieces 4..5 --par 6..10 --with attract --count 100",
            "1,500 a minute",
        ),
        (
            "Windup 5x5, everything allowed, no stopping",
            "--size 5x5 --pieces 4..5 --par 8..12 --allow all --with no_stop --count 20",
            "70 a minute",
        ),
    ];
    for (what, request, target) in windup {
        let runs: Vec<_> =
            (0..6).map(|seed| generate(&format!("generate --game windup {request} --seed {seed}"))).collect();
        let (count, time): (usize, Duration) =
            (runs.iter().map(|run| run.0).sum(), runs.iter().map(|run| run.1).sum());
        report(what, format!("{:.0} a minute", count as f64 * 60.0 / time.as_secs_f64()), target);
    }
    let salo = [
        "--windows 2 --par 9..14",
        "--with crate --par 6..10",
        "--with paint --par 6..10",
        "--sides 2 --par 6..10",
    ];
    for request in salo {
        let times = (0..41).map(|seed| generate(&format!("generate {request} --seed {seed}")).1);
        report_spread(request, times.collect(), "median 1 s");
    }
}

/// Searches that use up the whole default budget.
pub fn limits() {
    let keys = "ABCDEFGHIJKLMNOP";
    let mut rows = vec![".".repeat(64); 64];
    keys.chars()
        .enumerate()
        .for_each(|(index, key)| rows[index * 4].replace_range(index * 3..=index * 3, &key.to_string()));
    rows[63].replace_range(..2, "@+");
    let folder = tempfile::tempdir().unwrap();
    let mut levels = vec![cases("open/three-windows.ron")];
    for (name, kind, slots) in [("timers", "Timer(20)", 3), ("buttons", "Button", 1)] {
        let switches: String =
            keys.chars().map(|key| format!("'{key}': (kind: {kind}, color: Red),")).collect();
        let file = folder.path().join(format!("64x64-16-{name}.ron"));
        fs::write(
            &file,
            format!("Salo(title: \"\", map: {rows:?}, switches: {{{switches}}}, slots: {slots})"),
        )
        .unwrap();
        levels.push(file);
    }
    for level in levels {
        let (answer, time) = run(&["solve", level.to_str().unwrap()]);
        let measured =
            format!("{} in {time:.0?}, peak {} MiB", answer["status"].as_str().unwrap(), peak_mib());
        report(&level.file_name().unwrap().to_string_lossy(), measured, "2048 MiB");
    }
}
