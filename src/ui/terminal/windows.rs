//! The Windows side of the terminal: reading the console's input, and the clipboard.
//!
//! Windows has no signals and no job control, so the functions that `unix.rs` has for those do nothing here.

use std::io;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event as ConsoleEvent};

use crate::ui::input::console;
use crate::ui::messages::Message;

/// Reads the text on the clipboard. The console does not paste while the game has the mouse, so the game must.
pub const READ_CLIPBOARD: Option<fn() -> Option<String>> =
    Some(|| clipboard_win::get_clipboard_string().ok());

/// The counterpart of the Unix `System`. It needs no state.
pub struct System;

impl System {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// Starts the thread that sends the console's input to the event loop. It is never joined.
    pub fn start_listening(&mut self, sender: &SyncSender<Message>) {
        let sender = sender.clone();
        thread::spawn(move || {
            while let Ok(batch) = console::read_batch(event::read, || event::poll(Duration::ZERO)) {
                if batch.iter().any(|event| matches!(event, ConsoleEvent::Resize(..))) {
                    let _ = sender.send(Message::Resize);
                }
                let events = batch.into_iter().filter_map(console::translate).collect();
                let _ = sender.send(Message::Input(events, Instant::now()));
            }
            let _ = sender.send(Message::Quit);
        });
    }

    pub fn can_suspend(&self) -> bool {
        false
    }

    pub fn suspend_job(&self) {}

    pub fn stop_process(&self) {}

    pub fn wait_for_foreground(&self) -> bool {
        true
    }
}

pub fn is_in_foreground() -> bool {
    true
}
