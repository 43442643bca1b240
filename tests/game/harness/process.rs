//! Runs `salo` to its end, with pipes for its input and output.
//!
//! Here and in all the tests, `data` is the data directory that the game is given.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::temp_dir;

/// The exit code of a finished process, and what it printed.
pub struct ProcessOutput {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl ProcessOutput {
    /// Parses the standard output as JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }

    /// Asserts the exit code, and prints the process's output if it is another.
    #[track_caller]
    pub fn assert_code(&self, expected: i32) {
        assert_eq!(self.code, expected, "{}{}", self.stdout, self.stderr);
    }
}

/// Runs `salo ARGS` in a throwaway data directory, for a command whose result depends on no stored data.
pub fn salo(args: &[&str]) -> ProcessOutput {
    run(temp_dir().path(), args)
}

/// Runs `salo ARGS` with no input.
pub fn run(data: &Path, args: &[&str]) -> ProcessOutput {
    run_with_input(data, args, "")
}

/// Runs `salo ARGS` with `input` on its standard input.
pub fn run_with_input(data: &Path, args: &[&str], input: &str) -> ProcessOutput {
    run_command(&mut command(data, args), input)
}

/// Opens `level` in plain mode, types `words`, and returns all that the game prints.
pub fn play(data: &Path, level: &str, words: &str) -> String {
    run_with_input(data, &["play", level, "--plain"], words).stdout
}

/// Builds the command `salo ARGS` with piped streams, for a test that must adjust it before it runs.
/// Relative paths start at the root of the repository.
pub fn command(data: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_salo"));
    command.args(args).env("SALO_DATA_DIR", data).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs a command that has piped streams, with `input` on its standard input.
pub fn run_command(command: &mut Command, input: &str) -> ProcessOutput {
    let mut child = command.spawn().unwrap();
    // The write fails if the process ends without reading its input, which it is free to do.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());

    let output = child.wait_with_output().unwrap();
    ProcessOutput {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Returns the row of `salo levels --json` for the built-in level `id`, which has the player's progress in it.
pub fn level_row(data: &Path, id: &str) -> Value {
    let levels = run(data, &["levels", "--json"]).json();
    levels.as_array().unwrap().iter().find(|level| level["id"] == id).unwrap().clone()
}

/// Returns the share code of `level`, with no line break after it.
pub fn share_code(level: &str) -> String {
    salo(&["show", level, "--code"]).stdout.trim().to_owned()
}

/// Returns the solver's solution of `level`, in the notation that `salo replay` reads.
pub fn solution(level: &str) -> String {
    salo(&["solve", level, "--json"]).json()["solution"].as_str().unwrap().to_owned()
}

/// Returns plain mode's word for a direction that a solution writes as `l`, `u`, `r` or `d`.
pub fn direction_word(letter: char) -> Option<&'static str> {
    ["left", "up", "right", "down"].into_iter().find(|word| word.starts_with(letter))
}
