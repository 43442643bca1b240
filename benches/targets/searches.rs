//! The solvers and the generators. Each time is for a whole process, from its start to its exit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::commands::{TimedRun, case_path, run_timed};
use crate::measure::{median, peak_child_mib, report};
use crate::terminal::SALO;

/// How many times a short measurement is repeated, for its median.
const REPEATS: usize = 9;

pub fn measure_solvers() {
    measure_hard_rooms();
    measure_large_rooms();
    measure_built_in_levels();
    measure_daily_puzzles();
    for name in ["open/open-1.ron", "open/open-2.ron"] {
        report(name, format!("{:.0?}", time_solving(&case_path(name))), "30 s");
    }
    measure_original_windup_levels();
}

fn measure_hard_rooms() {
    for (folder, target) in [("hard", "70 ms, 200 MiB"), ("crates-and-sides/hard", "200 ms, 200 MiB")] {
        let rooms = cases_in(folder);
        let totals = (0..REPEATS).map(|_| rooms.iter().map(|room| time_solving(room)).sum()).collect();

        let measured = format!("{:.0?}, {} MiB", median(totals), peak_child_mib());
        report(&format!("the {} rooms of {folder}", rooms.len()), measured, target);
    }
}

/// Each folder has the first 15 random 12x8 rooms of its kind that can be won, and have a par of six or more.
fn measure_large_rooms() {
    for folder in ["large/crates", "large/sides"] {
        let rooms = cases_in(folder);

        let solving = rooms.iter().map(|room| time_solving(room)).collect();
        report_median_and_worst(&format!("solving {folder}"), solving, "median 100 ms");

        let hinting = rooms.iter().map(|room| time_hinting(room)).collect();
        report_median_and_worst(&format!("a hint in {folder}"), hinting, "median 100 ms");
    }
}

fn measure_built_in_levels() {
    let levels = run_timed(&["levels"]).json;
    let ids = levels.as_array().unwrap().iter().map(|level| level["id"].as_str().unwrap());
    let (time, id) = ids.map(|id| (time_solving(Path::new(id)), id)).max().unwrap();
    report("the slowest built-in level", format!("{time:.0?} ({id})"), "100 ms");
}

fn measure_daily_puzzles() {
    let mut slowest = Duration::ZERO;
    for month in 1..=12 {
        for day in 1..=28 {
            let date = format!("2027-{month:02}-{day:02}");
            for game in ["salo", "windup"] {
                slowest = slowest.max(run_timed(&["daily", "--game", game, "--date", &date]).time);
            }
        }
    }
    report("the slowest daily puzzle", format!("{slowest:.0?}"), "300 ms");
}

fn measure_original_windup_levels() {
    let Some(originals) = std::env::var_os("SALO_ORIGINAL_LEVELS") else {
        report("the original Windup levels", "skipped: no SALO_ORIGINAL_LEVELS".to_owned(), "50 ms");
        return;
    };
    let folder = Path::new(&originals).join("original");
    let runs: Vec<TimedRun> = (0..REPEATS).map(|_| run_timed(&["check", folder.to_str().unwrap()])).collect();

    let solved = runs[0].json.as_array().unwrap().iter().filter(|level| level["ok"] == true).count();
    let time = median(runs.iter().map(|run| run.time).collect());
    report(&format!("{solved} original Windup levels, in one process"), format!("{time:.0?}"), "50 ms");
}

pub fn measure_generators() {
    let windup_cases = [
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
    for (name, options, target) in windup_cases {
        let mut levels = 0;
        let mut time = Duration::ZERO;
        for seed in 0..6 {
            let run = generate(&format!("--game windup {options} --seed {seed}"));
            levels += run.json.as_array().unwrap().len();
            time += run.time;
        }
        report(name, format!("{:.0} a minute", levels as f64 * 60.0 / time.as_secs_f64()), target);
    }

    let salo_cases = [
        "--windows 2 --par 9..14",
        "--with crate --par 6..10",
        "--with paint --par 6..10",
        "--sides 2 --par 6..10",
    ];
    for options in salo_cases {
        let times = (0..41).map(|seed| generate(&format!("{options} --seed {seed}")).time).collect();
        report_median_and_worst(options, times, "median 1 s");
    }
}

/// Measures searches that use up the whole default budget.
pub fn measure_limits() {
    let dir = tempfile::tempdir().unwrap();
    let timers = dir.path().join("64x64-16-timers.ron");
    let buttons = dir.path().join("64x64-16-buttons.ron");
    fs::write(&timers, huge_room("Timer(20)", 3)).unwrap();
    fs::write(&buttons, huge_room("Button", 1)).unwrap();

    for level in [case_path("open/three-windows.ron"), timers, buttons] {
        let run = run_timed(&["solve", level.to_str().unwrap()]);
        let status = run.json["status"].as_str().unwrap();
        let measured = format!("{status} in {:.0?}, peak {} MiB", run.time, peak_child_mib());
        report(&level.file_name().unwrap().to_string_lossy(), measured, "2048 MiB");
    }
}

/// Returns the text of an open room of 64x64 cells, with 16 switches of one kind on a slanting line across it.
fn huge_room(switch_kind: &str, slots: usize) -> String {
    let mut rows = vec![".".repeat(64); 64];
    let mut switches = String::new();
    for (index, letter) in ('A'..='P').enumerate() {
        let column = index * 3;
        rows[index * 4].replace_range(column..=column, &letter.to_string());
        switches += &format!("'{letter}': (kind: {switch_kind}, color: Red),");
    }
    rows[63].replace_range(..2, "@+");
    format!("Salo(title: \"\", map: {rows:?}, switches: {{{switches}}}, slots: {slots})")
}

/// Runs `salo generate OPTIONS` on one core. Its JSON has an item for each level that it wrote.
fn generate(options: &str) -> TimedRun {
    let out_dir = tempfile::tempdir().unwrap();
    let mut args = vec!["generate"];
    args.extend(options.split(' '));
    args.extend(["--jobs", "1", "--out", out_dir.path().to_str().unwrap()]);
    run_timed(&args)
}

/// Times `salo solve` on a level that must be solvable, given by its file or its id.
fn time_solving(level: &Path) -> Duration {
    let run = run_timed(&["solve", level.to_str().unwrap()]);
    assert_eq!(run.json["status"], "solved");
    run.time
}

/// Times a whole game in plain mode, which wanders, saves, wanders again and asks for a hint.
fn time_hinting(room: &Path) -> Duration {
    let data = tempfile::tempdir().unwrap();
    let script = data.path().join("script");
    fs::write(&script, "left left up up right save right right down down left down hint").unwrap();
    let mut game = Command::new(SALO);
    game.arg("play").arg(room).arg("--plain");
    game.env("SALO_DATA_DIR", data.path()).stdin(fs::File::open(script).unwrap());

    let started = Instant::now();
    let output = game.output().unwrap().stdout;
    let time = started.elapsed();

    assert!(String::from_utf8_lossy(&output).contains("Hint 1 of 3"));
    time
}

/// Returns the files in a folder of `tests/cases`.
fn cases_in(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(case_path(folder)).unwrap().flatten().map(|file| file.path()).collect()
}

fn report_median_and_worst(name: &str, times: Vec<Duration>, target: &str) {
    let worst = *times.iter().max().unwrap();
    report(name, format!("median {:.0?}, worst {worst:.0?}", median(times)), target);
}
