//! Plain mode (`--plain`): a front end that reads lines of words and answers in sentences. It plays both games,
//! and is meant for screen readers and scripts.
//!
//! A thread reads standard input and sends each line down a channel. Finished searches and changed files send a
//! wake-up down the same channel, so [`run`] has only one thing to wait on.
//!
//! | File | Job |
//! | --- | --- |
//! | `parser.rs` | Turns a typed line into instructions. |
//! | `interpreter.rs` | Carries out each instruction, and prints what happened. |
//! | `navigation.rs` | The part of the interpreter that goes from one level to another. |
//!
//! # Scripts
//!
//! With piped input, a parked window (one left open by an earlier game) starts as if it had been restarted, so
//! that a script plays the same on every run. The script cannot undo that restart, but the player can afterwards.
//! [`crate::play::context::Script`] tracks this.

mod interpreter;
mod navigation;
mod parser;

use std::io::{self, BufRead, IsTerminal, Read};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use interpreter::{Flow, Input, Interpreter};

use crate::error::{Error, Result};
use crate::games::Game;
use crate::job::Waker;
use crate::output::print_line;
use crate::play::context::Context;
use crate::play::guest;
use crate::play::resume::{level_to_follow, open_to_continue};
use crate::store::entry::{LevelEntry, Pack};
use crate::store::recovery::Recovery;
use crate::store::{Store, built_in, lookup};

/// The longest line that is read in one piece. It is enough for any share code that a person would paste.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Plays until the player quits or the input ends.
///
/// Play starts in `entry`, or without one in the level that [`default_level`] chooses. `pack` is the pack that
/// `entry` belongs to, if that is not one of the player's own.
pub fn run(store: &Store, entry: Option<LevelEntry>, pack: Option<Pack>) -> Result<()> {
    let (input_sender, inputs) = mpsc::channel();
    let wake_sender = input_sender.clone();
    let wake: Waker = Arc::new(move || drop(wake_sender.send(Input::Wake)));

    // A guest who runs `ssh HOST plain` has no terminal but is not a script, so their window must not restart.
    let is_script = !io::stdin().is_terminal() && !store.policy.is_remote;
    let context = Context { script: is_script.then(Rc::default), ..Context::new(store, Arc::clone(&wake)) };
    let mut recovery = Recovery::start(store, wake);

    let (ready_sender, ready) = mpsc::channel();
    std::thread::spawn(move || read_lines(io::stdin().lock(), &input_sender, &ready));

    let entry =
        entry.or_else(|| default_level(store)).ok_or_else(|| Error::new("there is no level to play"))?;
    guest::check_may_open(&entry, store)?;
    if let Some(why) = store.why_in_memory() {
        print_line(format!(
            "Warning: slots are in memory only, since the data directory cannot be used: {why}"
        ));
    }
    let mut interpreter = Interpreter::start(entry, pack, context, inputs);
    print_line("Type help for the words. Type rules or legend to learn the game.");

    loop {
        if recovery.run_if_due(Instant::now()) {
            interpreter.restore_files();
        }
        interpreter.catch_up();

        let now = Instant::now();
        let timeout = recovery.deadline(now).map(|deadline| deadline.saturating_duration_since(now));
        match interpreter.next_input(timeout) {
            Input::Line(line) => {
                if interpreter.run_line(&line) == Flow::Quit {
                    return Ok(());
                }
                let _ = ready_sender.send(());
            }
            Input::Wake => {}
            Input::End => return Ok(()),
        }
    }
}

/// Chooses where to start when no level is named. This is [`level_to_resume`] if the player may open it, and
/// otherwise the first Salo room that they may open.
fn default_level(store: &Store) -> Option<LevelEntry> {
    let may_open = |entry: &LevelEntry| guest::check_may_open(entry, store).is_ok();
    level_to_resume(store)
        .filter(may_open)
        .or_else(|| built_in::campaign(Game::Salo).entries().find(|entry| may_open(entry)).cloned())
}

/// Returns the level that another process is playing, or else the last played level.
fn level_to_resume(store: &Store) -> Option<LevelEntry> {
    match level_to_follow(&store.window_locks.neighbors(), None) {
        Some(bookmark) => lookup::from_bookmark(bookmark).ok(),
        None => open_to_continue(store, &store.last_played.bookmark()?).ok(),
    }
}

/// Sends each line of `source` to `inputs`, and then [`Input::End`].
///
/// After each line it waits for a message on `ready`, so that a flood of input stays in its pipe and not in memory.
fn read_lines(mut source: impl BufRead, inputs: &Sender<Input>, ready: &Receiver<()>) {
    loop {
        let mut line = Vec::new();
        let Ok(1..) = source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) else { break };
        let _ = inputs.send(Input::Line(String::from_utf8_lossy(&line).into_owned()));
        if ready.recv().is_err() {
            return;
        }
    }
    let _ = inputs.send(Input::End);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_read_no_faster_than_it_is_played() {
        let (input_sender, inputs) = mpsc::channel();
        let (ready_sender, ready) = mpsc::channel();
        // The game finishes one line, and ends during the second.
        ready_sender.send(()).unwrap();
        drop(ready_sender);

        read_lines("left\n".repeat(1000).as_bytes(), &input_sender, &ready);
        assert_eq!(inputs.try_iter().count(), 2);
    }
}
