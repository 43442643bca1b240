//! Talks to a running `salo --plain`, a line at a time.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout};

use super::command;

/// An unknown word, which is sent after each line. The game's error message quotes it, and so marks the end of the
/// reply to that line.
const END_MARKER: &str = "over";

/// A game in plain mode that stays open between the steps of a test. Dropping it kills the process.
pub struct PlainGame {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl PlainGame {
    /// Starts a game in `level`. This does not wait, so call [`Self::type_line`] to be sure that the level is open.
    pub fn play(data: &Path, level: &str) -> Self {
        Self::open(data, &["play", level, "--plain"])
    }

    /// Starts `salo ARGS`. The arguments must include `--plain`.
    pub fn open(data: &Path, args: &[&str]) -> Self {
        let mut child = command(data, args).spawn().unwrap();
        let input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, input, output }
    }

    /// Types a line, waits until the game has carried it out, and returns all that the game has printed since the
    /// last reply. If the game ends first, the reply ends there.
    pub fn type_line(&mut self, words: &str) -> String {
        // The write fails if the game has ended.
        let _ = writeln!(self.input, "{words}\n{END_MARKER}");

        let quoted_marker = format!("`{END_MARKER}`");
        let lines = self.output.by_ref().map_while(Result::ok);
        let reply: Vec<String> = lines.take_while(|line| !line.contains(&quoted_marker)).collect();
        reply.join("\n")
    }

    /// Types a line, and neither marks the end of its reply nor waits for it.
    pub fn type_line_without_waiting(&mut self, words: &str) {
        self.input.write_all(format!("{words}\n").as_bytes()).unwrap();
    }

    /// Discards output up to and including the first line that contains `text`.
    pub fn skip_past(&mut self, text: &str) {
        for line in &mut self.output {
            if line.unwrap().contains(text) {
                return;
            }
        }
    }

    /// Types `quit`, and waits for the process to end.
    pub fn quit(mut self) {
        self.type_line("quit");
        self.child.wait().unwrap();
    }
}

impl Drop for PlainGame {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
