//! Turns a terminal's bytes into keys, clicks and pastes, wherever a link has split or joined them.
//!
//! It has no clock. Its reader waits for as long as [`Decoder::patience`] says, and tells it if nothing has come.

#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::layout::Position;

use super::{Button, Event, MAX_PASTE_BYTES};
use crate::games::grid::Dir;
use crate::settings::keys::Key;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// Esc is a key, and also begins every other key's bytes. This is too short a wait to be felt.
const ESC_PATIENCE: Duration = Duration::from_millis(50);
const ESC_PATIENCE_OVER_SSH: Duration = Duration::from_millis(100);
/// For the rest of anything else, which is sure to come unless it was an Alt chord.
const SEQUENCE_PATIENCE: Duration = Duration::from_millis(500);
const PASTE_PATIENCE: Duration = Duration::from_secs(2);

/// Longer than any reply that a terminal gives unasked. Past this, a sequence is cut off.
const MAX_SEQUENCE: usize = 4096;

pub struct Decoder {
    esc_patience: Duration,
    /// The start of something whose end has not come.
    pending: Vec<u8>,
    paste: Option<Vec<u8>>,
    /// The last thing was an Esc whose wait ran out, so the rest of a key may still come.
    follows_lone_esc: bool,
}

/// What some bytes begin with.
enum Start {
    /// So many bytes, and what they mean, if anything.
    Whole(usize, Option<Event>),
    Unfinished,
}

fn key(key: Key) -> Option<Event> {
    Some(Event::Key(key, None))
}

impl Decoder {
    pub fn new(is_over_ssh: bool) -> Self {
        let esc_patience = if is_over_ssh { ESC_PATIENCE_OVER_SSH } else { ESC_PATIENCE };
        Self { esc_patience, pending: Vec::new(), paste: None, follows_lone_esc: false }
    }

    /// How long to wait for more bytes before calling [`Self::give_up`]. With nothing unfinished, for ever.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.paste.is_some() => Some(PASTE_PATIENCE),
            [] => None,
            [ESC] => Some(self.esc_patience),
            _ => Some(SEQUENCE_PATIENCE),
        }
    }

    /// No more bytes have come. An Esc was the key, a paste is over, and anything else is dropped.
    pub fn give_up(&mut self) -> Option<Event> {
        let pending = std::mem::take(&mut self.pending);
        self.follows_lone_esc = self.paste.is_none() && pending == [ESC];
        if self.follows_lone_esc { key(Key::Esc) } else { self.end_paste() }
    }

    /// `read` came all at once.
    pub fn feed(&mut self, read: &[u8]) -> Vec<Event> {
        let (mut events, mut bytes) = (Vec::new(), std::mem::take(&mut self.pending));
        if std::mem::take(&mut self.follows_lone_esc) && is_rest_of_a_key(read) {
            bytes.push(ESC);
        } else if bytes == [ESC] && self.paste.is_none() && !matches!(read.first(), Some(b'[' | b'O')) {
            // A chord is sent in one piece, so this is a quick second key.
            bytes.clear();
            events.extend(key(Key::Esc));
        }
        bytes.extend(read);
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let start = if self.paste.is_some() { self.pasted(rest) } else { start_of(rest) };
            let Start::Whole(length, event) = start else { break };
            if self.paste.is_none() && rest.starts_with(PASTE_START) {
                self.paste = Some(Vec::new());
            }
            events.extend(event);
            rest = &rest[length..];
        }
        self.pending = rest.to_vec();
        events
    }

    fn pasted(&mut self, bytes: &[u8]) -> Start {
        if bytes.starts_with(PASTE_END) {
            return Start::Whole(PASTE_END.len(), self.end_paste());
        } else if PASTE_END.starts_with(bytes) {
            return Start::Unfinished;
        }
        if let Some(paste) = self.paste.as_mut().filter(|paste| paste.len() < MAX_PASTE_BYTES) {
            paste.push(bytes[0]);
        }
        Start::Whole(1, None)
    }

    fn end_paste(&mut self) -> Option<Event> {
        self.paste.take().map(|paste| Event::Paste(String::from_utf8_lossy(&paste).into_owned()))
    }
}

/// Whether these bytes would be a key or a click if an Esc came before them. Nobody types `[C` in one instant.
fn is_rest_of_a_key(read: &[u8]) -> bool {
    let bytes = [&[ESC], read].concat();
    bytes.starts_with(PASTE_START)
        || matches!(read.first(), Some(b'[' | b'O')) && matches!(start_of(&bytes), Start::Whole(_, Some(_)))
}

fn start_of(bytes: &[u8]) -> Start {
    match *bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => Start::Unfinished,
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => Start::Whole(4, key(Key::Function(letter - b'A' + 1))),
        // A click, as terminals without SGR mouse reports send it. Its three bytes may be any letters.
        [ESC, b'[', b'M', button, x, y, ..] => {
            let [button, x, y] = [button, x, y].map(|byte| byte.wrapping_sub(32).into());
            Start::Whole(6, mouse(button, x, y))
        }
        [ESC, b'[', b'M', ..] => Start::Unfinished,
        [ESC, b'[' | b'O', ..] => sequence(bytes),
        [ESC, b']' | b'P' | b'_', _, ..] => reply(bytes),
        [ESC, ..] => chord(bytes),
        [0, ..] => Start::Whole(1, key(Key::Ctrl(' '))),
        [b'\r', b'\n', ..] => Start::Whole(2, key(Key::Enter)),
        [byte @ 1..=0x1a, ..] => Start::Whole(1, Some(Event::control(char::from(b'a' + byte - 1)))),
        [byte @ 0x1c..=0x1f, ..] => Start::Whole(1, key(Key::Ctrl(char::from(b'4' + byte - 0x1c)))),
        [0x7f, ..] => Start::Whole(1, key(Key::Backspace)),
        _ => character(bytes),
    }
}

fn character(bytes: &[u8]) -> Start {
    let bytes = &bytes[..bytes.len().min(4)];
    match bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(c) => Start::Whole(c.len_utf8(), (!c.is_control()).then(|| Event::typed(c))),
        None if str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none()) => Start::Unfinished,
        None => Start::Whole(1, None),
    }
}

/// Esc and one key are Alt with that key, which means something only in a text. If other
/// keys follow at once, or the key is one like Ctrl+C, the Esc was a key of its own.
fn chord(bytes: &[u8]) -> Start {
    if bytes[1] == ESC {
        return Start::Whole(1, key(Key::Esc));
    }
    match start_of(&bytes[1..]) {
        Start::Unfinished => Start::Unfinished,
        Start::Whole(_, Some(Event::Key(Key::Ctrl(_), _))) => Start::Whole(1, key(Key::Esc)),
        Start::Whole(length, _) if matches!(bytes.get(1 + length), None | Some(&ESC)) => {
            Start::Whole(1 + length, alt_key(bytes[1]).and_then(key))
        }
        Start::Whole(..) => Start::Whole(1, key(Key::Esc)),
    }
}

/// As a shell's prompt has them.
fn alt_key(byte: u8) -> Option<Key> {
    match byte {
        b'b' | b'f' => Some(Key::Alt(byte.into())),
        0x7f => Some(Key::Ctrl('w')),
        _ => None,
    }
}

/// A terminal's late answer to some other program, such as its colors. It ends with BEL or `ESC \`.
fn reply(bytes: &[u8]) -> Start {
    match bytes.iter().skip(2).position(|byte| byte.is_ascii_control()).map(|index| index + 2) {
        Some(end) if bytes[end] == 0x07 => Start::Whole(end + 1, None),
        Some(end) if bytes[end..].starts_with(b"\x1b\\") => Start::Whole(end + 2, None),
        Some(end) if bytes[end..] != [ESC] => Start::Whole(end, None),
        _ if bytes.len() > MAX_SEQUENCE => Start::Whole(bytes.len(), None),
        _ => Start::Unfinished,
    }
}

/// `ESC [` or `ESC O`, some numbers, and a last byte that says what they are.
fn sequence(bytes: &[u8]) -> Start {
    let is_inner = |byte: &u8| (b' '..=b'?').contains(byte);
    let Some(end) = bytes.iter().skip(2).position(|byte| !is_inner(byte)).map(|index| index + 2) else {
        return if bytes.len() > MAX_SEQUENCE { Start::Whole(bytes.len(), None) } else { Start::Unfinished };
    };
    if !bytes[end].is_ascii_graphic() {
        // It was cut short, and another key follows.
        return Start::Whole(end, None);
    }
    let inner = str::from_utf8(&bytes[2..end]).unwrap_or_default();
    let numbers: Vec<u16> = inner.trim_start_matches('<').split(';').map_while(|n| n.parse().ok()).collect();
    // Shift, Alt and Ctrl come as a second number, which is 2 for Shift alone.
    let event = match (bytes[end], &numbers[..]) {
        (b'M', &[button, x, y]) if inner.starts_with('<') => mouse(button, x, y),
        (b'M', &[button, x, y]) => mouse(button.wrapping_sub(32), x, y),
        (b'm', [_, _, _]) => Some(Event::MouseUp),
        (b'R', &[row @ (2..), column @ (1..)]) => Some(Event::Cursor(Position::new(column - 1, row - 1))),
        (b'~' | b'^' | b'@', &[number, ..]) => numbered_key(number).and_then(key),
        (b'C', [1, (3..)]) => key(Key::WordArrow(Dir::Right)),
        (b'D', [1, (3..)]) => key(Key::WordArrow(Dir::Left)),
        (letter, [] | [_] | [1, _]) if !inner.starts_with(['?', '>']) => lettered_key(letter).and_then(key),
        _ => None,
    };
    Start::Whole(end + 1, event)
}

fn lettered_key(letter: u8) -> Option<Key> {
    Some(match letter {
        // rxvt sends small letters with Shift or Ctrl.
        b'A' | b'a' => Key::Arrow(Dir::Up),
        b'B' | b'b' => Key::Arrow(Dir::Down),
        b'C' | b'c' => Key::Arrow(Dir::Right),
        b'D' | b'd' => Key::Arrow(Dir::Left),
        b'F' => Key::End,
        b'H' => Key::Home,
        b'M' => Key::Enter,
        b'P'..=b'S' => Key::Function(letter - b'P' + 1),
        b'Z' => Key::ShiftTab,
        _ => return None,
    })
}

fn numbered_key(number: u16) -> Option<Key> {
    const FUNCTION_KEYS: [u16; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => Key::Function(FUNCTION_KEYS.iter().position(|known| *known == number)? as u8 + 1),
    })
}

/// The place counts from 1.
fn mouse(button: u16, x: u16, y: u16) -> Option<Event> {
    const MODIFIERS: u16 = 4 | 8 | 16;
    let at = Position::new(x.checked_sub(1)?, y.checked_sub(1)?);
    Some(match button & !MODIFIERS {
        0 => Event::Mouse(Button::Left, at),
        2 => Event::Mouse(Button::Right, at),
        3 => Event::MouseUp,
        32 => Event::Mouse(Button::Drag, at),
        34 => Event::Mouse(Button::RightDrag, at),
        35 => Event::Hover(at),
        64 => Event::Scroll(Dir::Up),
        65 => Event::Scroll(Dir::Down),
        _ => return None,
    })
}
