//! Tests of the real binary, each in a data directory of its own.

mod cases;
mod commands;
mod guests_apart;
mod lines;
mod pack_files;
mod pack_updates;
mod packs;
mod progress;
mod saves;
mod stress;

// Pseudo-terminals and signals are driven the Unix way.
#[cfg(unix)]
mod drafts;
#[cfg(unix)]
mod editing;
#[cfg(unix)]
mod guests;
#[cfg(unix)]
mod journey;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod library;
#[cfg(unix)]
mod locales;
#[cfg(unix)]
mod parking;
#[cfg(unix)]
mod pasted_packs;
#[cfg(unix)]
mod paths;
#[cfg(unix)]
mod playing;
#[cfg(unix)]
mod settings;
#[cfg(unix)]
mod sides;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod surviving;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }
}

pub fn folder() -> TempDir {
    tempfile::tempdir().unwrap()
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

pub fn command(data: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_salo"));
    command.args(args).env("SALO_DATA_DIR", data).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn salo_with_input(data: &Path, args: &[&str], input: &str) -> Ran {
    feed(&mut command(data, args), input)
}

pub fn feed(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // It may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let (out, err) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

pub fn run(data: &Path, args: &[&str]) -> Ran {
    salo_with_input(data, args, "")
}

/// Types `words` at a level in plain mode, and gives what is said.
pub fn play(data: &Path, level: &str, words: &str) -> String {
    salo_with_input(data, &["play", level, "--plain"], words).out
}

/// The words that win `the-door` at par.
pub const THROUGH_THE_DOOR: &str = "right down right right right right up use";

pub fn salo(args: &[&str]) -> Ran {
    salo_with_input(folder().path(), args, "")
}

/// A built-in level's row of `salo levels --json`.
pub fn listed(data: &Path, id: &str) -> Value {
    let levels = salo_with_input(data, &["levels", "--json"], "").json();
    levels.as_array().unwrap().iter().find(|level| level["id"] == id).unwrap().clone()
}
