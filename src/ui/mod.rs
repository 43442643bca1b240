//! The only code that knows ratatui: the event loop, the screens and the boards.

mod animation;
mod app;
mod art;
mod banner;
mod board;
mod capabilities;
mod escapes;
mod event_loop;
mod framed;
mod games;
mod input;
mod layout;
mod medals;
mod messages;
mod paint;
mod panel;
mod screens;
mod shell;
mod shown;
mod terminal;
#[cfg(test)]
mod tests;
mod text_field;
mod theme;

use std::io::{self, IsTerminal};
use std::time::Instant;

use crate::editor::Subject;
use crate::error::{Error, Result};
use crate::output::print_error;
use crate::play::context::Context;
use crate::store::Store;
use crate::store::entry::{Entry, Pack};
use app::App;
use messages::Inbox;
pub use terminal::require as require_terminal;

/// Where the game opens.
pub enum Start {
    Title,
    Play(Entry),
    /// With the level to begin at.
    Pack(Pack, Entry),
    Edit(Subject),
    Watch(Entry, String),
}

pub fn run(store: &Store, start: Start) -> Result<()> {
    let inbox = Inbox::new();
    let context = Context::new(store, inbox.waker());
    let mut app = App::new(context, capabilities::Capabilities::detect(), start, Instant::now())?;
    let played = event_loop::run(&mut app, &inbox);
    app.close().into_iter().for_each(print_error);
    // A terminal that has closed is an ordinary way to end.
    played.or_else(|error| {
        if io::stdout().is_terminal() {
            Err(Error::new(format!("the terminal failed: {error}")))
        } else {
            Ok(())
        }
    })
}
