//! Reads input from the Windows console, and translates crossterm's events into the game's.
//!
//! The console delivers whole keys and not bytes, so nothing has to be parsed. Only Windows uses this file, but it is
//! compiled for the tests on every system.

use std::io;

use crossterm::event::{
    Event as RawEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::{Button, TerminalEvent};
use crate::games::grid::Dir;
use crate::settings::keys::Key;

/// The console delivers a paste as keys. A long one is passed on in batches of this many events.
const MAX_BATCH_SIZE: usize = 4096;

/// The most console records without an event that can come between two characters. Shift, Ctrl and Alt may each go
/// up and down.
const MAX_MODIFIER_RECORDS: usize = 6;

/// Waits for an event, and returns it together with the events that are queued behind it.
///
/// `read` blocks until there is an event, and `poll` says at once whether there is one. However, `poll` also returns
/// `false` when it meets a console record that yields no event, such as Shift going down, even if more are queued.
/// So the queue counts as empty only after several such answers in a row.
pub fn read_batch(
    mut read: impl FnMut() -> io::Result<RawEvent>,
    mut poll: impl FnMut() -> io::Result<bool>,
) -> io::Result<Vec<RawEvent>> {
    let mut events = vec![read()?];
    let mut empty_polls = 0;
    while events.len() < MAX_BATCH_SIZE && empty_polls <= MAX_MODIFIER_RECORDS {
        if poll()? {
            events.push(read()?);
            empty_polls = 0;
        } else {
            empty_polls += 1;
        }
    }
    Ok(events)
}

/// Translates one of crossterm's events, or returns `None` if the game has no use for it.
pub fn translate(raw: RawEvent) -> Option<TerminalEvent> {
    match raw {
        RawEvent::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        RawEvent::Mouse(mouse) => translate_mouse(mouse),
        RawEvent::Paste(text) => Some(TerminalEvent::Paste(text)),
        _ => None,
    }
}

fn translate_mouse(mouse: MouseEvent) -> Option<TerminalEvent> {
    let at = Position::new(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(TerminalEvent::Mouse(Button::Left, at)),
        MouseEventKind::Drag(MouseButton::Left) => Some(TerminalEvent::Mouse(Button::LeftDrag, at)),
        MouseEventKind::Down(MouseButton::Right) => Some(TerminalEvent::Mouse(Button::Right, at)),
        MouseEventKind::Drag(MouseButton::Right) => Some(TerminalEvent::Mouse(Button::RightDrag, at)),
        MouseEventKind::Up(_) => Some(TerminalEvent::MouseUp),
        MouseEventKind::Moved => Some(TerminalEvent::Hover(at)),
        MouseEventKind::ScrollUp => Some(TerminalEvent::Scroll(Dir::Up)),
        MouseEventKind::ScrollDown => Some(TerminalEvent::Scroll(Dir::Down)),
        _ => None,
    }
}

fn translate_key(event: KeyEvent) -> Option<TerminalEvent> {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    let key = match event.code {
        // A character is typed with neither modifier, or with AltGr, which the console reports as both.
        KeyCode::Char(c) if control == alt => return Some(TerminalEvent::from_char(c)),
        KeyCode::Char(c) if control => return Some(TerminalEvent::from_control_letter(c)),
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
    Some(TerminalEvent::Key(key, None))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::VecDeque;

    use super::*;

    /// Returns the records that the console queues when `text` is pasted. `None` is Shift going down or up.
    fn console_records(text: &str) -> VecDeque<Option<RawEvent>> {
        let mut records = VecDeque::new();
        for c in text.chars() {
            let [press, release] = [KeyEventKind::Press, KeyEventKind::Release].map(|kind| {
                Some(RawEvent::Key(KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind)))
            });
            let needs_shift = c.is_uppercase() || c == ':';
            if needs_shift {
                records.extend([None, press, release, None]);
            } else {
                records.extend([press, release]);
            }
        }
        records
    }

    #[test]
    fn a_paste_is_read_whole_across_its_shift_keys() {
        let text = "Check THIS: salo2-abc";
        let queue = RefCell::new(console_records(text));

        // As in crossterm, `read` skips any number of Shift records, but `poll` consumes one and returns `false`.
        let read = || loop {
            if let Some(event) = queue.borrow_mut().pop_front().unwrap() {
                return Ok(event);
            }
        };
        let poll = || {
            let mut queue = queue.borrow_mut();
            let met_shift = queue.pop_front_if(|record| record.is_none()).is_some();
            Ok(!met_shift && !queue.is_empty())
        };

        let events: Vec<TerminalEvent> =
            read_batch(read, poll).unwrap().into_iter().filter_map(translate).collect();
        let expected: Vec<TerminalEvent> = text.chars().map(TerminalEvent::from_char).collect();
        assert_eq!(events, expected);
    }

    #[test]
    fn shift_and_insert_pastes_as_ctrl_and_v_does() {
        let event = |code, modifiers| translate(RawEvent::Key(KeyEvent::new(code, modifiers)));
        assert_eq!(
            event(KeyCode::Insert, KeyModifiers::SHIFT),
            Some(TerminalEvent::Key(Key::Ctrl('v'), None))
        );
        assert_eq!(
            event(KeyCode::Char('v'), KeyModifiers::CONTROL),
            Some(TerminalEvent::Key(Key::Ctrl('v'), None))
        );
    }
}
