//! Clocks, memory figures and the printed report, for every part of the benchmark.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};

use crate::terminal::Terminal;

/// Prints one line of the report.
pub fn report(name: &str, measured: String, target: &str) {
    println!("  {name:<52} {measured:<34} {target}");
}

/// Returns how long `work` takes.
pub fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Returns the most memory that any finished child process has held, in MiB. It never falls during a run.
pub fn peak_child_mib() -> i64 {
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() / 1024
}

/// Returns the memory that the game holds at this moment, in MiB.
pub fn resident_mib(game: &Terminal) -> f64 {
    sum_status_fields(&proc_dir(game), "VmRSS") as f64 / 1024.0
}

/// Returns how many context switches the game's threads have made. An idle game makes none.
pub fn context_switches(game: &Terminal) -> u64 {
    let threads = fs::read_dir(proc_dir(game).join("task")).unwrap().flatten();
    threads.map(|thread| sum_status_fields(&thread.path(), "ctxt_switches")).sum()
}

fn proc_dir(game: &Terminal) -> PathBuf {
    PathBuf::from(format!("/proc/{}", game.child.process_id().unwrap()))
}

/// Adds up the fields whose names contain `name`, in the `status` file of a process's or thread's `/proc` folder.
fn sum_status_fields(proc_dir: &Path, name: &str) -> u64 {
    let status = fs::read_to_string(proc_dir.join("status")).unwrap_or_default();
    let lines = status.lines().filter(|line| line.contains(name));
    lines.filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).sum()
}
