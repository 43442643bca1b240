//! A console, which has no signals and no job control.

use std::io;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event as Raw};

use crate::ui::input::console;
use crate::ui::messages::Message;

/// The console does not paste while the game has the mouse.
pub const READ_CLIPBOARD: Option<fn() -> Option<String>> =
    Some(|| clipboard_win::get_clipboard_string().ok());

pub struct System;

impl System {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// Starts the thread that sends messages. It is never joined.
    pub fn listen(&mut self, messages: &SyncSender<Message>) {
        let messages = messages.clone();
        thread::spawn(move || {
            while let Ok(raw) = console::read_together(event::read, || event::poll(Duration::ZERO)) {
                if raw.iter().any(|raw| matches!(raw, Raw::Resize(..))) {
                    let _ = messages.send(Message::Resize);
                }
                let events = raw.into_iter().filter_map(console::translate).collect();
                let _ = messages.send(Message::Input(events, Instant::now()));
            }
            let _ = messages.send(Message::Quit);
        });
    }

    pub fn can_suspend(&self) -> bool {
        false
    }

    pub fn suspend_job(&self) {}

    pub fn stop(&self) {}

    pub fn wait_for_the_foreground(&self) -> bool {
        true
    }
}

pub fn is_in_the_foreground() -> bool {
    true
}
