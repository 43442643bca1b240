//! Runs and times the commands that need no terminal.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::terminal::SALO;

/// What a command printed, and how long it took.
pub struct TimedRun {
    pub json: Value,
    pub time: Duration,
}

/// Runs `salo ARGS --json` in an empty data directory.
pub fn run_timed(args: &[&str]) -> TimedRun {
    run_build_timed(SALO.as_ref(), args)
}

/// Like [`run_timed`], for any build of `salo`.
pub fn run_build_timed(program: &OsStr, args: &[&str]) -> TimedRun {
    let data = tempfile::tempdir().unwrap();

    let started = Instant::now();
    let output =
        Command::new(program).args(args).arg("--json").env("SALO_DATA_DIR", data.path()).output().unwrap();
    let time = started.elapsed();

    let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    TimedRun { json, time }
}

/// Returns the path of a file or folder in `tests/cases`.
pub fn case_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}
