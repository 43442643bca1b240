//! `--plain`: both games by lines of words, for screen readers and scripts.

mod reader;
mod typed;

use std::io::{self, BufRead, IsTerminal, Read};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use reader::{Flow, Input, Reader};

use crate::error::{Error, Result};
use crate::games::Game;
use crate::job::Waker;
use crate::output::print_line;
use crate::play::context::Context;
use crate::play::guest;
use crate::play::resume::{open_to_continue, room_to_follow};
use crate::store::entry::{Entry, Pack};
use crate::store::recovery::Recovery;
use crate::store::{Store, built_in, lookup};

/// The longest line that is read as one. It holds any share code that a person would paste.
const MAX_LINE: u64 = 1 << 20;

/// Plays `entry`, or else the room that another instance is in, the last room, or the first.
/// `pack` is the one that `entry` is in, if it is not among the player's own.
pub fn run(store: &Store, entry: Option<Entry>, pack: Option<Pack>) -> Result<()> {
    let (sender, inputs) = mpsc::channel();
    let wake_sender = sender.clone();
    let wake: Waker = Arc::new(move || drop(wake_sender.send(Input::Wake)));
    let context = Context {
        // A guest who has no terminal is a person all the same, and comes back to their window.
        script: (!io::stdin().is_terminal() && !store.policy.is_remote).then(Rc::default),
        ..Context::new(store, Arc::clone(&wake))
    };
    let mut recovery = Recovery::start(store, wake);
    let (line_done, done_lines) = mpsc::channel();
    std::thread::spawn(move || read_lines(io::stdin().lock(), &sender, &done_lines));

    let is_open = |entry: &Entry| guest::check_may_open(entry, store).is_ok();
    let remembered = || {
        let entry = match room_to_follow(&store.claims.neighbors(), None) {
            Some(bookmark) => lookup::from_bookmark(bookmark),
            None => open_to_continue(store, &store.last_played.bookmark()?),
        };
        entry.ok().filter(is_open)
    };
    let first = || built_in::campaign(Game::Salo).entries().find(|entry| is_open(entry)).cloned();
    let entry =
        entry.or_else(remembered).or_else(first).ok_or_else(|| Error::new("there is no level to play"))?;
    guest::check_may_open(&entry, store)?;
    if let Some(why) = store.why_in_memory() {
        print_line(format!(
            "Warning: slots are in memory only, since the data directory cannot be used: {why}"
        ));
    }
    let mut reader = Reader::open(entry, pack, context, inputs);
    print_line("Type help for the words. Type rules or legend to learn the game.");
    loop {
        if recovery.run_if_due(Instant::now()) {
            reader.repair();
        }
        reader.catch_up();
        let now = Instant::now();
        let timeout = recovery.deadline(now).map(|deadline| deadline.saturating_duration_since(now));
        match reader.next_input(timeout) {
            Input::Line(line) if reader.obey(&line) == Flow::Go => _ = line_done.send(()),
            Input::Wake => {}
            Input::Line(_) | Input::End => return Ok(()),
        }
    }
}

/// Reads a line only when the last is done, so that a flood waits in its pipe and not in memory.
fn read_lines(mut source: impl BufRead, inputs: &Sender<Input>, done_lines: &Receiver<()>) {
    let mut line = Vec::new();
    while source.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        let _ = inputs.send(Input::Line(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()));
        if done_lines.recv().is_err() {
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
        let ((sender, inputs), (line_done, done_lines)) = (mpsc::channel(), mpsc::channel());
        line_done.send(()).unwrap();
        drop(line_done);
        read_lines("left\n".repeat(1000).as_bytes(), &sender, &done_lines);
        assert_eq!(inputs.try_iter().count(), 2);
    }
}
