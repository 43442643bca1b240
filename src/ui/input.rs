//! Turns the terminal's events into ours.

use crossterm::event::{
    Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::games::grid::Dir;
use crate::settings::keys::Key;

/// Everything that can wake the event loop.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// With the character that it would type, in its own case.
    Key(Key, Option<char>),
    Mouse(Button, Position),
    MouseUp,
    /// The mouse has moved with no button down.
    Hover(Position),
    Scroll(Dir),
    Paste(String),
    Resize,
    /// A file has changed, or a search has finished.
    Wake,
    /// The process has been continued after a stop, and the screen is no longer ours.
    #[cfg_attr(not(unix), allow(dead_code))]
    Resume,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Drag,
    Right,
    RightDrag,
}

pub fn translate(raw: Raw) -> Vec<Event> {
    match raw {
        Raw::Key(key) if key.kind != KeyEventKind::Release => {
            // Esc and a quick next key arrive as one Alt chord. With Ctrl too, it is AltGr typing a character.
            let is_two_keys = cfg!(unix) && key.modifiers.contains(KeyModifiers::ALT);
            is_two_keys.then_some(Event::Key(Key::Esc, None)).into_iter().chain(key_event(key)).collect()
        }
        Raw::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            Vec::from_iter(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Event::Mouse(Button::Left, at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Event::Mouse(Button::Drag, at)),
                MouseEventKind::Down(MouseButton::Right) => Some(Event::Mouse(Button::Right, at)),
                MouseEventKind::Drag(MouseButton::Right) => Some(Event::Mouse(Button::RightDrag, at)),
                MouseEventKind::Up(_) => Some(Event::MouseUp),
                MouseEventKind::Moved => Some(Event::Hover(at)),
                MouseEventKind::ScrollUp => Some(Event::Scroll(Dir::Up)),
                MouseEventKind::ScrollDown => Some(Event::Scroll(Dir::Down)),
                _ => None,
            })
        }
        Raw::Paste(text) => vec![Event::Paste(text)],
        Raw::Resize(..) => vec![Event::Resize],
        _ => Vec::new(),
    }
}

fn key_event(event: KeyEvent) -> Option<Event> {
    let is_altgr = cfg!(windows) && event.modifiers.contains(KeyModifiers::ALT);
    let control = event.modifiers.contains(KeyModifiers::CONTROL) && !is_altgr;
    let key = match event.code {
        // These are the bytes that some terminals send for Enter and Backspace.
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(c) if control => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char(c) => return Some(Event::Key(Key::Char(c.to_lowercase().next()?), Some(c))),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Up => Key::Arrow(Dir::Up),
        KeyCode::Down => Key::Arrow(Dir::Down),
        KeyCode::Left => Key::Arrow(Dir::Left),
        KeyCode::Right => Key::Arrow(Dir::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(Event::Key(key, None))
}
