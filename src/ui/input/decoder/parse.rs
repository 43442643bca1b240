//! Recognizes the character, key or mouse report at the start of some bytes. It has no state.

use ratatui::layout::Position;

use crate::games::grid::Dir;
use crate::settings::keys::Key;
use crate::ui::input::{Button, TerminalEvent};

pub const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const DEL: u8 = 0x7f;
const STRING_TERMINATOR: &[u8] = b"\x1b\\";

/// The length of `ESC [` and of the other pairs of bytes that open a sequence.
const INTRODUCER_LENGTH: usize = 2;

/// An incomplete sequence that grows longer than this is dropped. No reply from a terminal is as long.
const MAX_SEQUENCE_LENGTH: usize = 4096;

/// The older mouse reports add this to a number, to make it a printable byte.
const LEGACY_MOUSE_OFFSET: u8 = 32;

/// What some bytes start with.
pub enum Parsed {
    /// The first `length` bytes are a character or a sequence. `event` is `None` if the game has no use for it.
    Complete { length: usize, event: Option<TerminalEvent> },
    /// More bytes are needed.
    Incomplete,
}

impl Parsed {
    pub fn ignored(length: usize) -> Self {
        Self::Complete { length, event: None }
    }

    fn key(length: usize, key: Key) -> Self {
        Self::Complete { length, event: Some(key_event(key)) }
    }
}

/// Parses the first character or sequence in `bytes`.
pub fn parse(bytes: &[u8]) -> Parsed {
    match *bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => Parsed::Incomplete,
        // The Linux console sends these for F1 to F5.
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => Parsed::key(4, Key::Function(letter - b'A' + 1)),
        // This is the oldest form of mouse report. Its three bytes can look like any letters.
        [ESC, b'[', b'M', button, x, y, ..] => {
            let [button, x, y] = [button, x, y].map(|byte| byte.wrapping_sub(LEGACY_MOUSE_OFFSET).into());
            Parsed::Complete { length: 6, event: mouse_event(button, x, y) }
        }
        [ESC, b'[', b'M', ..] => Parsed::Incomplete,
        [ESC, b'[' | b'O', ..] => parse_control_sequence(bytes),
        [ESC, b']' | b'P' | b'_', _, ..] => skip_terminal_reply(bytes),
        // rxvt sends Alt with an arrow this way, and it counts as Esc and then the arrow.
        [ESC, ESC, ..] => Parsed::key(1, Key::Esc),
        [ESC, ..] => parse_alt_or_esc(bytes),
        [b'\r', b'\n', ..] => Parsed::key(2, Key::Enter),
        [0, ..] => Parsed::key(1, Key::Ctrl(' ')),
        [byte @ 0x01..=0x1a, ..] => Parsed::Complete {
            length: 1,
            event: Some(TerminalEvent::from_control_letter(char::from(b'a' + byte - 0x01))),
        },
        [byte @ 0x1c..=0x1f, ..] => Parsed::key(1, Key::Ctrl(char::from(b'4' + byte - 0x1c))),
        [DEL, ..] => Parsed::key(1, Key::Backspace),
        _ => parse_utf8_char(bytes),
    }
}

fn parse_utf8_char(bytes: &[u8]) -> Parsed {
    const MAX_CHAR_LENGTH: usize = 4;

    let bytes = &bytes[..bytes.len().min(MAX_CHAR_LENGTH)];
    let first_char = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    if let Some(c) = first_char {
        let event = if c.is_control() { None } else { Some(TerminalEvent::from_char(c)) };
        return Parsed::Complete { length: c.len_utf8(), event };
    }

    let is_cut_short = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
    if is_cut_short { Parsed::Incomplete } else { Parsed::ignored(1) }
}

/// Parses an `ESC` that is followed by an ordinary key, which is how a terminal sends Alt with that key.
///
/// If more keys follow at once, or the key is one such as Ctrl+C that must not be lost, the `ESC` is the Esc key.
fn parse_alt_or_esc(bytes: &[u8]) -> Parsed {
    let Parsed::Complete { length: key_length, event } = parse(&bytes[1..]) else {
        return Parsed::Incomplete;
    };
    let length = 1 + key_length;
    let is_ctrl_key = matches!(event, Some(TerminalEvent::Key(Key::Ctrl(_), _)));
    let more_keys_follow = bytes.get(length).is_some_and(|next| *next != ESC);
    if is_ctrl_key || more_keys_follow {
        return Parsed::key(1, Key::Esc);
    }

    // Alt is used only for editing text, with the keys that it has at a shell's prompt.
    match bytes[1] {
        letter @ (b'b' | b'f') => Parsed::key(length, Key::Alt(letter.into())),
        DEL => Parsed::key(length, Key::Ctrl('w')),
        _ => Parsed::ignored(length),
    }
}

/// Skips a late reply to something that another program asked the terminal, such as what its colors are.
fn skip_terminal_reply(bytes: &[u8]) -> Parsed {
    let Some(end) = find_after_introducer(bytes, |byte| byte.is_ascii_control()) else {
        return incomplete_unless_too_long(bytes);
    };
    match bytes[end..] {
        [BEL, ..] => Parsed::ignored(end + 1),
        [ESC] => incomplete_unless_too_long(bytes),
        _ if bytes[end..].starts_with(STRING_TERMINATOR) => Parsed::ignored(end + STRING_TERMINATOR.len()),
        // The reply was cut short, and a key follows it.
        _ => Parsed::ignored(end),
    }
}

/// Parses `ESC [` or `ESC O`, then parameters such as `1;5`, and then a final byte that says what they are for.
fn parse_control_sequence(bytes: &[u8]) -> Parsed {
    let Some(end) = find_after_introducer(bytes, |byte| !(b' '..=b'?').contains(&byte)) else {
        return incomplete_unless_too_long(bytes);
    };
    let final_byte = bytes[end];
    if !final_byte.is_ascii_graphic() {
        // The sequence was cut short, and a key follows it.
        return Parsed::ignored(end);
    }
    let parameters = str::from_utf8(&bytes[INTRODUCER_LENGTH..end]).unwrap_or_default();
    Parsed::Complete { length: end + 1, event: control_sequence_event(parameters, final_byte) }
}

fn control_sequence_event(parameters: &str, final_byte: u8) -> Option<TerminalEvent> {
    let is_sgr_mouse_report = parameters.starts_with('<');
    let is_reply = parameters.starts_with(['?', '>']);
    let numbers: Vec<u16> = parameters
        .trim_start_matches('<')
        .split(';')
        .map_while(|number| number.parse::<u16>().ok())
        .collect();

    match (final_byte, &numbers[..]) {
        (b'M', &[button, x, y]) if is_sgr_mouse_report => mouse_event(button, x, y),
        (b'M', &[button, x, y]) => mouse_event(button.wrapping_sub(LEGACY_MOUSE_OFFSET.into()), x, y),
        (b'm', [_, _, _]) => Some(TerminalEvent::MouseUp),
        (b'n', [0]) => Some(TerminalEvent::Receipt),
        // A report of the cursor in row 1 would look the same as F3 with a modifier.
        (b'R', &[row @ (2..), column @ (1..)]) => {
            Some(TerminalEvent::CursorReport(Position::new(column - 1, row - 1)))
        }
        (b'~' | b'^' | b'@', &[number, ..]) => key_for_number(number).map(key_event),
        // A second number gives the modifiers: 2 is Shift alone, and higher numbers include Alt or Ctrl.
        (b'C', [1, (3..)]) => Some(key_event(Key::WordArrow(Dir::Right))),
        (b'D', [1, (3..)]) => Some(key_event(Key::WordArrow(Dir::Left))),
        (letter, [] | [_] | [1, _]) if !is_reply => key_for_letter(letter).map(key_event),
        _ => None,
    }
}

/// Returns the key for a sequence that ends in a letter, such as `ESC [ A`.
fn key_for_letter(letter: u8) -> Option<Key> {
    Some(match letter {
        // rxvt sends a lowercase letter if Shift or Ctrl is held.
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

/// Returns the key for a sequence that gives it by number, such as `ESC [ 3 ~`.
fn key_for_number(number: u16) -> Option<Key> {
    const F1_TO_F20: [u16; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];

    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => Key::Function(F1_TO_F20.iter().position(|known| *known == number)? as u8 + 1),
    })
}

/// Returns the event for a mouse report, in which `x` and `y` count from 1.
fn mouse_event(button: u16, x: u16, y: u16) -> Option<TerminalEvent> {
    const SHIFT_ALT_AND_CTRL_BITS: u16 = 4 | 8 | 16;

    let at = Position::new(x.checked_sub(1)?, y.checked_sub(1)?);
    Some(match button & !SHIFT_ALT_AND_CTRL_BITS {
        0 => TerminalEvent::Mouse(Button::Left, at),
        2 => TerminalEvent::Mouse(Button::Right, at),
        3 => TerminalEvent::MouseUp,
        32 => TerminalEvent::Mouse(Button::LeftDrag, at),
        34 => TerminalEvent::Mouse(Button::RightDrag, at),
        35 => TerminalEvent::Hover(at),
        64 => TerminalEvent::Scroll(Dir::Up),
        65 => TerminalEvent::Scroll(Dir::Down),
        _ => return None,
    })
}

fn key_event(key: Key) -> TerminalEvent {
    TerminalEvent::Key(key, None)
}

/// Returns the index in `bytes` of the first byte after the introducer for which `is_end` holds.
fn find_after_introducer(bytes: &[u8], is_end: impl Fn(u8) -> bool) -> Option<usize> {
    (INTRODUCER_LENGTH..bytes.len()).find(|&index| is_end(bytes[index]))
}

fn incomplete_unless_too_long(bytes: &[u8]) -> Parsed {
    if bytes.len() > MAX_SEQUENCE_LENGTH { Parsed::ignored(bytes.len()) } else { Parsed::Incomplete }
}
