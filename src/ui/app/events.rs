//! Turns each [`TerminalEvent`] from the terminal into a [`ScreenInput`] for the front screen.
//!
//! This is where a key gets its action from the keymap, and a click finds what it has landed on. The few keys
//! that work on every screen, such as the one that quits, are handled here too.

use std::path::Path;

use ratatui::layout::Position;
use web_time::Instant;

use super::App;
use crate::settings::action::{Action, Scope};
use crate::settings::keys::Key;
use crate::ui::input::bursts::FrontScreen;
use crate::ui::input::{Button, TerminalEvent};
use crate::ui::paint::ClickTarget;
use crate::ui::screens::{self, KeyPress, Nav, ScreenInput};
use crate::ui::shell::Shell;

/// What the event loop must do after an event has been handled.
pub enum Flow {
    Continue,
    /// Clear the terminal and draw it all again, in case another program has written to it.
    Redraw,
    /// Stop the process, and return to the player's command line.
    Suspend,
    Quit,
}

impl App {
    /// Handles one event from the terminal.
    pub fn handle(&mut self, event: TerminalEvent, now: Instant) -> Flow {
        self.shell.now = now;
        if let Some(text) = self.clipboard_text_for(&event) {
            return self.handle_paste(text);
        }

        match event {
            TerminalEvent::Key(key, typed) => return self.handle_key(key, typed),
            TerminalEvent::Mouse(button, at) => return self.handle_mouse(button, at),
            TerminalEvent::Paste(text) => return self.handle_paste(text),
            TerminalEvent::Scroll(dir) => return self.dispatch(ScreenInput::Scroll(dir)),
            TerminalEvent::Button(action) => return self.press_key_for(action),
            TerminalEvent::DroppedFile { name, bytes } => {
                self.open_outside_input(|shell| {
                    screens::handle_dropped_file(Path::new(&name), &bytes, shell)
                });
            }
            TerminalEvent::Link(fragment) => {
                self.open_outside_input(|shell| screens::handle_link(&fragment, shell))
            }
            // The rest are not input for a screen, so they neither dismiss a notice nor end the game.
            TerminalEvent::Hover(at) => self.handle_hover(at),
            TerminalEvent::MouseUp => self.handle_mouse_up(),
            TerminalEvent::UndoKeys(key_count) => self.undo_keys(key_count),
            TerminalEvent::CursorReport(at) => self.shell.capabilities.apply_test_glyph_width(at.x),
            // The event loop keeps these to itself.
            TerminalEvent::Receipt => {}
        }
        Flow::Continue
    }

    fn handle_key(&mut self, key: Key, typed: Option<char>) -> Flow {
        // Only text fields have a use for Alt.
        if matches!(key, Key::Alt(_)) && !self.is_typing() {
            return Flow::Continue;
        }
        self.shell.pointer = None;
        self.double_clicks.key_pressed();
        self.keyboard_layout.observe(key);

        let press = self.resolve_key(key, typed);
        self.dispatch(ScreenInput::Press(press))
    }

    /// Translates `key` from the player's keyboard layout, and looks up its action on the front screen.
    fn resolve_key(&self, key: Key, typed: Option<char>) -> KeyPress {
        let keymap = &self.shell.settings.keys;
        let scope = self.scope();
        let key = self.keyboard_layout.translate(key, keymap);

        let bound_action = key.to_bindable().and_then(|key| keymap.action(key, scope));
        let action = bound_action
            .or_else(|| conventional_action(key, scope))
            .filter(|action| self.shell.policy().allows(*action));
        KeyPress { key, action, typed }
    }

    /// Gives `input` to the front screen, unless it is a key that works on every screen.
    fn dispatch(&mut self, input: ScreenInput) -> Flow {
        self.shell.notices.clear();
        if let ScreenInput::Press(press) = input
            && let Some(flow) = self.handle_global_key(press)
        {
            return flow;
        }

        if let Some(front) = self.screens.last_mut() {
            let nav = front.handle_input(input, &mut self.shell);
            self.navigate(nav);
        }
        if self.screens.is_empty() { Flow::Quit } else { Flow::Continue }
    }

    /// Handles the keys that mean the same on every screen. Returns `None` if the front screen should get the key.
    fn handle_global_key(&mut self, press: KeyPress) -> Option<Flow> {
        let is_typing = self.is_typing();
        if is_typing && press.typed.is_some() {
            return None;
        }
        match (press.action, press.key) {
            (Some(Action::Quit), _) => Some(Flow::Quit),
            (Some(Action::Suspend), _) => Some(Flow::Suspend),
            (None, Key::Ctrl('l')) if !is_typing => Some(Flow::Redraw),
            (None, Key::Char(c)) if c.is_alphabetic() && !c.is_ascii() => {
                self.shell.warn(format!(
                    "No action has the key {c}. Try a Latin layout, or give it one in Settings."
                ));
                None
            }
            _ => None,
        }
    }

    /// Handles a click or a drag.
    fn handle_mouse(&mut self, button: Button, at: Position) -> Flow {
        let target = self.click_target_at(at);
        if !self.double_clicks.accept(button, at, target.filter(is_repeatable), self.shell.now) {
            return Flow::Continue;
        }

        let is_drag = matches!(button, Button::LeftDrag | Button::RightDrag);
        let is_on_board = matches!(target, Some(ClickTarget::Cell { .. }));
        if is_drag && !is_on_board {
            for screen in &mut self.screens {
                screen.on_drag_off_board();
            }
            return Flow::Continue;
        }

        match target {
            Some(ClickTarget::Action(action)) if button == Button::Left => self.press_key_for(action),
            Some(target) => self.dispatch(ScreenInput::Click(target, button)),
            None => Flow::Continue,
        }
    }

    /// Acts as if the first key that is bound to `action` had been pressed.
    fn press_key_for(&mut self, action: Action) -> Flow {
        let Some(&key) = self.shell.settings.keys.keys(action).first() else {
            return Flow::Continue;
        };
        let press = self.resolve_key(key, None);
        self.dispatch(ScreenInput::Press(press))
    }

    fn handle_hover(&mut self, at: Position) {
        self.shell.pointer = match self.click_target_at(at) {
            Some(ClickTarget::Cell { pane, at }) => Some((pane, at)),
            _ => None,
        };
    }

    fn handle_mouse_up(&mut self) {
        for screen in &mut self.screens {
            screen.on_mouse_up();
        }
    }

    /// Types `text` into the open text field. If there is none, opens the share code or the pack in `text`.
    fn handle_paste(&mut self, text: String) -> Flow {
        if self.is_typing() {
            return self.dispatch(ScreenInput::Paste(text));
        }
        self.open_outside_input(|shell| screens::handle_paste(&text, shell));
        Flow::Continue
    }

    /// Opens a paste, a file or a link. These work alike on every screen, so the front screen does not see them.
    fn open_outside_input(&mut self, open: impl FnOnce(&mut Shell) -> Nav) {
        self.shell.notices.clear();
        let nav = open(&mut self.shell);
        self.navigate(nav);
    }

    /// Returns the text on the clipboard, if `event` asks to paste and the terminal leaves pasting to the game.
    fn clipboard_text_for(&self, event: &TerminalEvent) -> Option<String> {
        let read_clipboard = self.shell.capabilities.read_clipboard?;
        let asks_to_paste = match event {
            TerminalEvent::Key(key @ Key::Ctrl('v'), _) => self.resolve_key(*key, None).action.is_none(),
            // The editor erases with the right button.
            TerminalEvent::Mouse(Button::Right, _) => self.scope() != Scope::Editor || self.is_typing(),
            _ => false,
        };
        if asks_to_paste { read_clipboard() } else { None }
    }

    fn undo_keys(&mut self, key_count: usize) {
        if let Some(front) = self.screens.last_mut() {
            front.undo_keys(key_count, &self.shell);
        }
    }

    /// Returns which set of key bindings the front screen uses.
    fn scope(&self) -> Scope {
        self.screens.last().map_or(Scope::Play, |front| front.scope())
    }
}

impl FrontScreen for App {
    fn is_typing(&self) -> bool {
        self.screens.last().is_some_and(|front| front.is_typing())
    }

    fn allows_in_burst(&self, key: Key) -> bool {
        match self.screens.last() {
            // Enter closes a text field, so the rest of a pasted text would reach the screen as key presses.
            Some(front) if front.is_typing() => key != Key::Enter,
            Some(front) => front.allows_in_burst(self.resolve_key(key, None)),
            None => false,
        }
    }
}

/// Returns the action that `key` has in most other programs. It applies if the keymap does not bind the key.
fn conventional_action(key: Key, scope: Scope) -> Option<Action> {
    match key {
        Key::Ctrl('s') if scope == Scope::Editor => Some(Action::Save),
        Key::Ctrl('y') => Some(Action::Redo),
        _ => None,
    }
}

/// Whether a double click on `target` counts as two clicks. On a switch's cell, for example, the first click walks
/// to the switch and the second uses it.
fn is_repeatable(target: &ClickTarget) -> bool {
    matches!(target, ClickTarget::Cell { .. } | ClickTarget::Action(Action::Undo | Action::Redo))
}
