//! The Windows console gives keys and not bytes, so there is little to decide.

use crossterm::event::{
    Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::{Button, Event};
use crate::games::grid::Dir;
use crate::settings::keys::Key;

pub fn translate(raw: Raw) -> Option<Event> {
    match raw {
        Raw::Key(key) if key.kind != KeyEventKind::Release => key_event(key),
        Raw::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Event::Mouse(Button::Left, at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Event::Mouse(Button::Drag, at)),
                MouseEventKind::Down(MouseButton::Right) => Some(Event::Mouse(Button::Right, at)),
                MouseEventKind::Drag(MouseButton::Right) => Some(Event::Mouse(Button::RightDrag, at)),
                MouseEventKind::Up(_) => Some(Event::MouseUp),
                MouseEventKind::Moved => Some(Event::Hover(at)),
                MouseEventKind::ScrollUp => Some(Event::Scroll(Dir::Up)),
                MouseEventKind::ScrollDown => Some(Event::Scroll(Dir::Down)),
                _ => None,
            }
        }
        Raw::Paste(text) => Some(Event::Paste(text)),
        _ => None,
    }
}

fn key_event(event: KeyEvent) -> Option<Event> {
    let (control, alt) =
        (event.modifiers.contains(KeyModifiers::CONTROL), event.modifiers.contains(KeyModifiers::ALT));
    let key = match event.code {
        // Both at once are AltGr, typing a character.
        KeyCode::Char(c) if control == alt => return Some(Event::typed(c)),
        KeyCode::Char(c) if control => return Some(Event::control(c)),
        KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab | KeyCode::Backspace if alt => return None,
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Up => Key::Arrow(Dir::Up),
        KeyCode::Down => Key::Arrow(Dir::Down),
        KeyCode::Left if control || alt => Key::WordArrow(Dir::Left),
        KeyCode::Right if control || alt => Key::WordArrow(Dir::Right),
        KeyCode::Left => Key::Arrow(Dir::Left),
        KeyCode::Right => Key::Arrow(Dir::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::ShiftTab,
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
