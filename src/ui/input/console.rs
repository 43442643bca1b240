//! The Windows console gives keys and not bytes, so there is little to decide.

use std::io;

use crossterm::event::{
    Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::{Button, Event};
use crate::games::grid::Dir;
use crate::settings::keys::Key;

/// A paste comes as keys, and is sent on in pieces of so many.
const MOST_AT_ONCE: usize = 4096;
/// Between two characters, Shift, Ctrl and Alt may each go up and down.
const MOST_SILENT_RECORDS: usize = 6;

/// Waits for an event, and gives it with those that have come along with it.
///
/// A poll that does not wait answers no when it meets a record that makes no event, such as Shift going down, though
/// more are queued behind it. So it is asked again.
pub fn read_together(
    mut read: impl FnMut() -> io::Result<Raw>,
    mut poll: impl FnMut() -> io::Result<bool>,
) -> io::Result<Vec<Raw>> {
    let (mut events, mut silent) = (vec![read()?], 0);
    while events.len() < MOST_AT_ONCE && silent <= MOST_SILENT_RECORDS {
        if poll()? {
            events.push(read()?);
            silent = 0;
        } else {
            silent += 1;
        }
    }
    Ok(events)
}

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
        KeyCode::Char(c) => Key::Alt(c),
        KeyCode::Backspace if alt => Key::Ctrl('w'),
        KeyCode::Enter | KeyCode::Tab if alt => return None,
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
        KeyCode::Insert if event.modifiers.contains(KeyModifiers::SHIFT) => Key::Ctrl('v'),
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(Event::Key(key, None))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::VecDeque;

    use super::*;

    /// The model is the console's queue as crossterm reads it. `None` is Shift going down or up.
    fn queue_of(text: &str) -> VecDeque<Option<Raw>> {
        let records = |c: char| {
            let shift = (c.is_uppercase() || c == ':').then_some(None);
            let key =
                |kind| Some(Raw::Key(KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind)));
            shift
                .clone()
                .into_iter()
                .chain([key(KeyEventKind::Press), key(KeyEventKind::Release)])
                .chain(shift)
        };
        text.chars().flat_map(records).collect()
    }

    #[test]
    fn a_paste_is_read_whole_across_its_shift_keys() {
        let text = "Check THIS: salo2-abc";
        let queue = RefCell::new(queue_of(text));
        let read = || Ok(std::iter::from_fn(|| queue.borrow_mut().pop_front()).flatten().next().unwrap());
        let poll = || {
            let mut queue = queue.borrow_mut();
            Ok(queue.pop_front_if(|record| record.is_none()).is_none() && !queue.is_empty())
        };
        let events = Vec::from_iter(read_together(read, poll).unwrap().into_iter().filter_map(translate));
        assert_eq!(events, Vec::from_iter(text.chars().map(Event::typed)));
    }

    #[test]
    fn shift_and_insert_pastes_as_ctrl_and_v_does() {
        let event = |code, modifiers| translate(Raw::Key(KeyEvent::new(code, modifiers)));
        assert_eq!(event(KeyCode::Insert, KeyModifiers::SHIFT), Some(Event::Key(Key::Ctrl('v'), None)));
        assert_eq!(event(KeyCode::Char('v'), KeyModifiers::CONTROL), Some(Event::Key(Key::Ctrl('v'), None)));
    }
}
