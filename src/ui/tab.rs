//! The interface in one tab of the web page, where the terminal is xterm.js.
//!
//! This takes the place of `event_loop.rs` and `terminal/`. A browser cannot be made to wait, so a [`Tab`] has no loop.
//! Its owner calls it when something has happened, and passes each [`Frame`] on.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use web_time::Instant;

use super::StartScreen;
use super::app::App;
use super::art::ColorDepth;
use super::capabilities::Capabilities;
use super::escapes;
use super::input::TerminalEvent;
use super::input::bursts::FrontScreen;
use super::input::decoder::Decoder;
use super::page_request::PageRequest;
use super::paint::KeyButton;
use crate::error::Result;
use crate::job::Waker;
use crate::play::context::Context;
use crate::play::resume::{level_to_continue, open_to_continue};
use crate::settings::action::Action;
use crate::store::Store;
use crate::store::recovery::Recovery;

/// Sets up the terminal: clears it, hides its cursor, and has it mark pasted text.
const RESET_SCREEN: &str = "\x1b[0m\x1b[2J\x1b[?25l\x1b[?2004h";
/// Has the terminal report every click and movement of the mouse.
const CAPTURE_MOUSE: &str = "\x1b[?1003h\x1b[?1006h";
/// Leaves the mouse to the terminal, for selecting text.
const RELEASE_MOUSE: &str = "\x1b[?1003l";

/// How a tab begins.
pub struct TabOptions {
    pub columns: u16,
    pub rows: u16,
    /// Whether the device has a touch screen and no mouse. If so, the page shows key hints as buttons.
    pub has_buttons: bool,
    /// Whether to go straight back to the last level, as after a reload.
    pub resumes: bool,
}

/// One running game.
pub struct Tab {
    app: App,
    decoder: Decoder,
    /// The frame that is on the screen.
    shown: Buffer,
    /// Whether the terminal must be cleared before the next frame, because it is new or has changed size.
    needs_reset: bool,
    is_mouse_captured: bool,
    has_new_input: bool,
    /// Set when a file has changed or a search has answered.
    is_woken: Arc<AtomicBool>,
    /// Watches the files. Memory never fails, so its retries are not run.
    _recovery: Recovery,
}

/// All that the page needs to show the game's latest state.
pub struct Frame {
    /// The escape sequences that turn the last frame into this one.
    pub escapes: String,
    /// The color for the margin around the terminal's cells, or `None` for the terminal's own background.
    pub margin: Option<(u8, u8, u8)>,
    pub buttons: Vec<KeyButton>,
    /// Whether a text field is open, for which a phone must show its keyboard.
    pub is_typing: bool,
    /// Whether a reload should set [`TabOptions::resumes`].
    pub is_in_level: bool,
    pub clipboard: Option<String>,
    pub request: Option<PageRequest>,
}

impl Tab {
    /// Opens the game in the context that `make_context` returns, given the function that wakes this tab.
    pub fn open(
        make_context: impl FnOnce(Waker) -> Context,
        options: &TabOptions,
        now: Instant,
    ) -> Result<Self> {
        let is_woken = Arc::new(AtomicBool::new(true));
        let flag = Arc::clone(&is_woken);
        let wake: Waker = Arc::new(move || flag.store(true, Relaxed));
        let context = make_context(Arc::clone(&wake));
        let store = context.store.clone();

        let capabilities = Capabilities {
            depth: Some(ColorDepth::TrueColor),
            has_buttons: options.has_buttons,
            ..Capabilities::default()
        };
        let start = if options.resumes { last_level(&store) } else { None };
        Ok(Self {
            app: App::new(context, capabilities, start.unwrap_or(StartScreen::Title), now)?,
            decoder: Decoder::new(false),
            shown: Buffer::empty(Rect::new(0, 0, options.columns, options.rows)),
            needs_reset: true,
            is_mouse_captured: false,
            has_new_input: false,
            is_woken,
            _recovery: Recovery::start(&store, wake),
        })
    }

    /// Handles the keys, clicks and pastes that the terminal has sent as `text`.
    pub fn receive(&mut self, text: &str, now: Instant) {
        let mut events = self.decoder.feed(text.as_bytes());
        // xterm.js never splits a sequence, so a lone `ESC` is the Esc key at once.
        events.extend(self.decoder.handle_timeout());
        for event in events {
            self.handle(event, now);
        }
    }

    pub fn press_button(&mut self, action: Action, now: Instant) {
        self.handle(TerminalEvent::Button(action), now);
    }

    pub fn open_file(&mut self, name: String, bytes: Vec<u8>, now: Instant) {
        self.handle(TerminalEvent::DroppedFile { name, bytes }, now);
    }

    /// Opens the level in a link. `fragment` is the part of the address after `#`.
    pub fn open_link(&mut self, fragment: String, now: Instant) {
        self.handle(TerminalEvent::Link(fragment), now);
    }

    /// Replaces the final room's slot file with the player's edit of it.
    pub fn write_slot_file(&mut self, text: &str) {
        if let Err(error) = self.app.shell.context.store.rooms.write_final_room_text(text) {
            self.app.shell.report_error(&error);
        }
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.shown = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.needs_reset = true;
    }

    /// Makes the game look at its files again.
    pub fn wake(&self) {
        self.is_woken.store(true, Relaxed);
    }

    /// Returns when the next frame is due if nothing happens, as during an animation.
    pub fn deadline(&self) -> Option<Instant> {
        self.app.deadline()
    }

    /// Returns whether the screen may be out of date.
    pub fn needs_frame(&self, now: Instant) -> bool {
        let is_due = self.deadline().is_some_and(|deadline| deadline <= now);
        is_due || self.has_new_input || self.needs_reset || self.is_woken.load(Relaxed)
    }

    /// Draws a frame. Call [`Self::after_frame`] once it has been sent.
    pub fn draw(&mut self, now: Instant) -> Frame {
        self.has_new_input = false;
        if self.is_woken.swap(false, Relaxed) {
            self.app.wake();
        }
        self.app.advance(now);
        let mut next = Buffer::empty(self.shown.area);
        self.app.draw(&mut next);

        let escapes = self.take_mode_changes() + &escapes::encode_diff(&self.shown, &next);
        self.shown = next;
        Frame {
            escapes,
            margin: self.margin_color(),
            buttons: self.app.buttons(),
            is_typing: self.app.is_typing(),
            is_in_level: self.app.is_in_level(),
            clipboard: self.app.shell.clipboard.take(),
            request: self.app.shell.page_request.take(),
        }
    }

    /// Does the writes that were put off until after the frame.
    pub fn after_frame(&mut self) {
        if self.app.after_frame() {
            self.wake();
        }
    }

    /// Ends the game, and parks its windows.
    pub fn close(self) {
        self.app.close();
    }

    fn handle(&mut self, event: TerminalEvent, now: Instant) {
        // The returned `Flow` is ignored. On the page no key quits or suspends, and no other program writes to the
        // screen, so there is never a need to redraw it all.
        self.app.handle(event, now);
        self.has_new_input = true;
    }

    /// Returns the escape sequences that bring the terminal's modes up to date.
    fn take_mode_changes(&mut self) -> String {
        let mut changes = String::new();
        if mem::take(&mut self.needs_reset) {
            changes += RESET_SCREEN;
        }
        if self.is_mouse_captured != self.app.wants_mouse() {
            self.is_mouse_captured = !self.is_mouse_captured;
            changes += if self.is_mouse_captured { CAPTURE_MOUSE } else { RELEASE_MOUSE };
        }
        changes
    }

    /// Returns the background of the bottom right cell. The margin is below the cells and to their right.
    fn margin_color(&self) -> Option<(u8, u8, u8)> {
        match self.shown.content.last()?.bg {
            Color::Rgb(red, green, blue) => Some((red, green, blue)),
            _ => None,
        }
    }
}

fn last_level(store: &Store) -> Option<StartScreen> {
    let bookmark = level_to_continue(store, None)?;
    open_to_continue(store, &bookmark).ok().map(StartScreen::Play)
}
