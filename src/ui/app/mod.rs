//! The [`App`], which owns the stack of screens and the state that they share.
//!
//! The app touches neither the terminal nor the clock, so tests can drive it directly. Each turn of the event
//! loop calls these methods, in this order:
//!
//! 1. [`App::advance`] catches up with the time, changed files and finished searches.
//! 2. [`App::draw`], in `drawing.rs`, draws a frame.
//! 3. [`App::after_frame`] does the file writes that were deferred so as not to delay the frame.
//! 4. [`App::handle`], in `events.rs`, handles each key, click or paste that has arrived.

mod drawing;
mod events;

use ratatui::layout::{Position, Rect};
use web_time::Instant;

use super::StartScreen;
use super::capabilities::Capabilities;
use super::input::clicks::DoubleClickFilter;
use super::paint::{ClickTarget, KeyHint};
use super::screens::{self, Nav, Screen};
use super::shell::Shell;
use crate::error::Result;
use crate::play::context::Context;
use crate::settings::layouts::KeyboardLayout;
use crate::words::notices;
pub use events::Flow;

/// The whole interface, apart from the terminal.
pub struct App {
    pub shell: Shell,
    /// The stack of screens. The last is the *front* screen, which gets the input.
    screens: Vec<Box<dyn Screen>>,
    /// What can be clicked in the latest frame. Where areas overlap, the later one is on top.
    click_targets: Vec<(Rect, ClickTarget)>,
    /// The key hints of the latest frame, if they are shown as buttons.
    button_hints: Option<Vec<KeyHint>>,
    double_clicks: DoubleClickFilter<ClickTarget>,
    keyboard_layout: KeyboardLayout,
    /// Whether files may have changed, or a search finished, since the screens were last refreshed.
    needs_refresh: bool,
}

impl App {
    /// Opens the screens for `start`. Fails if the settings cannot be read or a screen cannot be opened.
    pub fn new(
        context: Context,
        capabilities: Capabilities,
        start: StartScreen,
        now: Instant,
    ) -> Result<Self> {
        let mut shell = Shell::new(context, capabilities, now)?;
        let screens = screens::initial_stack(start, &mut shell)?;
        let mut app = Self {
            shell,
            screens,
            click_targets: Vec::new(),
            button_hints: None,
            double_clicks: DoubleClickFilter::default(),
            keyboard_layout: capabilities.keyboard_layout,
            needs_refresh: false,
        };
        app.deliver_notices();
        Ok(app)
    }

    /// Records that files may have changed or a search finished. The next [`Self::advance`] refreshes the screens.
    pub fn wake(&mut self) {
        self.needs_refresh = true;
    }

    /// Brings the screens up to date with the time, changed files and finished searches.
    pub fn advance(&mut self, now: Instant) {
        self.shell.now = now;
        if self.needs_refresh {
            self.needs_refresh = false;
            self.shell.update_neighbors();
            for screen in &mut self.screens {
                screen.refresh(&mut self.shell);
            }
        }
        if let Some(front) = self.screens.last_mut() {
            let nav = front.advance(&mut self.shell);
            self.navigate(nav);
        }
        self.deliver_notices();
    }

    /// Does the writes that were put off until after the frame. Returns `true` if that frame is out of date.
    pub fn after_frame(&mut self) -> bool {
        for screen in &mut self.screens {
            screen.after_frame();
        }
        // A process that is killed changes no file, so the watcher cannot report it. Check after every frame.
        if !self.shell.neighbors.is_empty() {
            self.needs_refresh |= self.shell.update_neighbors();
        }
        let had_notices = self.deliver_notices();
        had_notices || self.needs_refresh
    }

    /// Returns when [`Self::advance`] must next be called even if nothing happens, as for an animation.
    pub fn deadline(&self) -> Option<Instant> {
        self.screens.last()?.deadline()
    }

    /// Whether the terminal should report the mouse to the game, instead of using it to select text.
    pub fn wants_mouse(&self) -> bool {
        let has_text_to_select = self.screens.last().is_some_and(|front| front.has_text_to_select());
        self.shell.settings.mouse && !has_text_to_select
    }

    /// Whether a level or the map is open, perhaps behind its help.
    pub fn is_in_level(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_level())
    }

    /// Has every screen recover from files that may have been deleted or replaced.
    pub fn restore_files(&mut self) {
        // Deliver notices about the data directory first, so that they come before the screens' own messages.
        self.deliver_notices();
        for screen in &mut self.screens {
            screen.restore_files();
        }
        self.wake();
    }

    /// Closes every screen, and returns the messages to print once the terminal has been restored.
    pub fn close(mut self) -> Vec<String> {
        self.after_frame();
        self.close_screens_above(0);
        self.shell.exit_messages
    }

    /// Changes the stack of screens as `nav` asks.
    fn navigate(&mut self, nav: Nav) {
        let all_but_front = self.screens.len().saturating_sub(1);
        let new_screen = match nav {
            Nav::Stay => return,
            Nav::Open(screen) => Some(screen),
            Nav::Back => {
                self.close_screens_above(all_but_front);
                None
            }
            Nav::BackWithSolution(moves) => {
                self.close_screens_above(all_but_front);
                if let Some(editor) = self.screens.last_mut() {
                    editor.receive_solution(&moves);
                }
                None
            }
            Nav::Replace(destination) => {
                self.close_screens_above(all_but_front);
                destination.open(&mut self.shell)
            }
            Nav::Jump(destination) => {
                self.close_screens_above(1);
                destination.open(&mut self.shell)
            }
        };

        self.double_clicks.screen_changed();
        if let Some(screen) = new_screen {
            self.screens.push(screen);
        } else if let Some(front) = self.screens.last_mut() {
            front.on_uncovered(&mut self.shell);
        }
    }

    /// Closes screens, from the front, until no more than `remaining` are left.
    fn close_screens_above(&mut self, remaining: usize) {
        while self.screens.len() > remaining
            && let Some(screen) = self.screens.pop()
        {
            screen.close(&mut self.shell);
            self.click_targets.clear();
        }
    }

    /// Adds the store's new notices to the shell's, and offers them all to the front screen.
    /// Returns `true` if the store had any.
    fn deliver_notices(&mut self) -> bool {
        let new_notices = self.shell.context.store.notices.take();
        let has_new_notices = !new_notices.is_empty();
        for notice in new_notices {
            self.shell.notices.push((notices::tone(&notice), notices::describe(notice)));
        }
        if let Some(front) = self.screens.last_mut() {
            front.show_notices(&mut self.shell.notices);
        }
        has_new_notices
    }

    /// Returns the topmost thing that can be clicked at a position in the latest frame.
    fn click_target_at(&self, at: Position) -> Option<ClickTarget> {
        self.click_targets.iter().rfind(|(area, _)| area.contains(at)).map(|(_, target)| *target)
    }
}

/// Accessors with which tests inspect the latest frame.
#[cfg(test)]
impl App {
    pub fn is_on_a_board(&self, at: Position) -> bool {
        matches!(self.click_target_at(at), Some(ClickTarget::Cell { .. }))
    }

    /// Returns where a cell of a pane's board was drawn, or `None` if it was not.
    pub fn cell_area(&self, pane: usize, at: crate::games::grid::Pos) -> Option<Rect> {
        let cell = ClickTarget::Cell { pane, at };
        self.click_targets.iter().find(|(_, target)| *target == cell).map(|(area, _)| *area)
    }
}
