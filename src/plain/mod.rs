//! `--plain`: both games by lines of words, for screen readers and scripts.

mod reader;
mod typed;

use std::io::{self, BufRead, IsTerminal, Read};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use reader::{Flow, Input, Reader};

use crate::error::{Error, Result};
use crate::games::Game;
use crate::output::say;
use crate::play::guest;
use crate::play::resume::room_to_follow;
use crate::play::upkeep::Upkeep;
use crate::play::visit::Context;
use crate::store::entry::Entry;
use crate::store::{Store, built_in, lookup};

/// The longest line that is read as one. It holds any share code that a person would paste.
const MAX_LINE: u64 = 1 << 20;

/// Plays `entry`, or else the room that another instance is in, the last room, or the first.
pub fn run(store: &Store, entry: Option<Entry>) -> Result<()> {
    let (sender, inputs) = mpsc::channel();
    let waker = sender.clone();
    let context = Context {
        // A guest who has no terminal is a person all the same, and comes back to their window.
        script: (!io::stdin().is_terminal() && !store.is_guest()).then(Rc::default),
        ..Context::new(store, Arc::new(move || drop(waker.send(Input::Wake))))
    };
    let mut upkeep = Upkeep::start(store, context.wake.clone());
    std::thread::spawn(move || read_lines(&sender));

    let is_open = |entry: &Entry| guest::admit(entry, store).is_ok();
    let remembered = || {
        let bookmark = room_to_follow(&store.neighbors(&[]), None).cloned().or_else(|| store.last_room())?;
        lookup::from_bookmark(&bookmark).ok().filter(is_open)
    };
    let first = || built_in::campaign(Game::Salo).entries().find(|entry| is_open(entry)).cloned();
    let entry =
        entry.or_else(remembered).or_else(first).ok_or_else(|| Error::new("there is no level to play"))?;
    guest::admit(&entry, store)?;
    if let Some(why) = store.in_memory() {
        say(format!(
            "Warning: slots and wins are in memory only, since the data directory cannot be used: {why}"
        ));
    }
    let mut reader = Reader::open(entry, context, inputs);
    say("Type help for the words. Type rules or legend to learn the game.");
    loop {
        if upkeep.is_due() {
            upkeep.run();
            reader.repair();
        }
        reader.catch_up();
        match reader.next_input(upkeep.deadline()) {
            Input::Line(line) if reader.obey(&line) == Flow::Go => {}
            Input::Wake => {}
            Input::Line(_) | Input::End => return Ok(()),
        }
    }
}

fn read_lines(inputs: &Sender<Input>) {
    let mut line = Vec::new();
    while io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        let _ = inputs.send(Input::Line(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()));
    }
    let _ = inputs.send(Input::End);
}
