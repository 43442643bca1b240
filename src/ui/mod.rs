//! The only code that knows ratatui: the event loop, the screens and the boards.

mod animation;
mod app;
mod art;
mod banner;
mod board;
mod escapes;
mod framed;
mod games;
mod input;
mod layout;
mod medals;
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
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use crate::editor::Subject;
use crate::error::{Error, Result};
use crate::play::upkeep::Upkeep;
use crate::store::Store;
use crate::store::entry::Entry;
use app::App;
use input::Event;
use terminal::Terminal;
pub use terminal::require as require_terminal;

/// Where the game opens.
pub enum Start {
    Title,
    Play(Entry),
    Edit(Subject),
    Watch(Entry, String),
}

pub fn run(store: &Store, start: Start) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let wake = Arc::new(move || drop(waker.send(Event::Wake)));
    let mut app = App::new(store, wake.clone(), theme::Abilities::detect(), start)?;
    let played = terminal::catch_signals().and_then(|forward_signals| {
        let mut terminal = Terminal::take()?;
        terminal.draw(|buffer| app.draw(buffer))?;
        // Only now, so that the first frame waits for no thread.
        forward_signals(sender.clone());
        terminal::listen(sender);
        event_loop(&mut app, &mut terminal, &events, Upkeep::start(store, wake))
    });
    app.settle();
    // A terminal that has closed is an ordinary way to end.
    played.or_else(|error| {
        if io::stdout().is_terminal() {
            Err(Error::new(format!("the terminal failed: {error}")))
        } else {
            Ok(())
        }
    })
}

/// Sleeps until something happens. With nothing moving and nothing owed, there is no deadline at all.
fn event_loop(
    app: &mut App,
    terminal: &mut Terminal,
    events: &Receiver<Event>,
    mut upkeep: Upkeep,
) -> io::Result<()> {
    // Whatever was saved before the watcher began has been missed.
    app.handle(Event::Wake);
    loop {
        terminal.set_mouse(app.shell.settings.mouse)?;
        if upkeep.is_due() {
            upkeep.run();
            app.repair();
            app.handle(Event::Wake);
        }
        app.advance(Instant::now());
        terminal.draw(|buffer| app.draw(buffer))?;
        if let Some(text) = app.shell.clipboard.take() {
            terminal.copy(&text)?;
        }
        // Files are touched after drawing, so that a key never waits for them.
        if terminal.refit()? || app.settle() {
            continue;
        }
        let deadline = [app.deadline(), upkeep.deadline()].into_iter().flatten().min();
        let first = match deadline {
            Some(deadline) => events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => Some(events.recv().unwrap_or(Event::Quit)),
        };
        for event in first.into_iter().chain(events.try_iter().take(256)) {
            match event {
                Event::Resume => terminal.resume()?,
                Event::Resize => _ = terminal.refit()?,
                _ => {}
            }
            match app.handle(event) {
                app::Flow::Go => {}
                app::Flow::Suspend => terminal.suspend()?,
                app::Flow::Quit => return Ok(()),
            }
        }
    }
}
