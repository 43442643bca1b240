//! Turns the bytes from a Unix terminal into keys, clicks and pastes.
//!
//! Many keys arrive as several bytes, such as `ESC [ A` for Up, and a connection may split or join them anywhere. The
//! [`Decoder`] therefore holds on to an incomplete sequence until the rest comes, and `parse.rs` says what a complete
//! one means. Crossterm's parser is not used, because it reads a split arrow key as Esc.
//!
//! The decoder has no clock. It says how long to wait for more bytes, and its caller reports when that time is up.

mod parse;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use parse::{ESC, Parsed, parse};

use super::{MAX_PASTE_BYTES, TerminalEvent};
use crate::settings::keys::Key;

/// The terminal puts these around text that is pasted.
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long to wait after an `ESC` byte, which is either the Esc key or the start of a sequence.
/// Every press of Esc is delayed by this much, so it is too short to be felt.
const ESC_TIMEOUT: Duration = Duration::from_millis(50);
const ESC_TIMEOUT_OVER_SSH: Duration = Duration::from_millis(100);
/// How long to wait for the rest of a longer sequence. This can be generous, because it normally expires only after
/// a key such as Alt+[, whose bytes look like the start of a sequence.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long to wait for more of a paste.
const PASTE_TIMEOUT: Duration = Duration::from_secs(2);

/// Decodes a terminal's input, one read at a time.
pub struct Decoder {
    esc_timeout: Duration,
    /// The bytes of a sequence that is not complete yet.
    pending: Vec<u8>,
    /// The bytes that have been pasted so far, if a paste is in progress.
    paste: Option<Vec<u8>>,
    /// Whether an `ESC` has just timed out. It was reported as the Esc key, but the rest of a sequence may yet come.
    esc_timed_out: bool,
}

impl Decoder {
    pub fn new(is_over_ssh: bool) -> Self {
        let esc_timeout = if is_over_ssh { ESC_TIMEOUT_OVER_SSH } else { ESC_TIMEOUT };
        Self { esc_timeout, pending: Vec::new(), paste: None, esc_timed_out: false }
    }

    /// Decodes the bytes of one read from the terminal, and returns the events that they complete.
    pub fn feed(&mut self, input: &[u8]) -> Vec<TerminalEvent> {
        let mut events = Vec::new();
        if self.esc_timed_out && completes_escape_sequence(input) {
            self.pending.push(ESC);
        } else if self.is_only_esc_pending() && !continues_escape_sequence(input) {
            // Alt with a key arrives in a single read, so this is Esc followed quickly by another key.
            self.pending.clear();
            events.push(TerminalEvent::Key(Key::Esc, None));
        }
        self.esc_timed_out = false;

        let mut bytes = mem::take(&mut self.pending);
        bytes.extend(input);
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let Parsed::Complete { length, event } = self.decode_next(rest) else { break };
            if let Some(event) = event {
                events.push(event);
            }
            rest = &rest[length..];
        }
        self.pending = rest.to_vec();
        events
    }

    /// Returns how long to wait for more bytes before reporting a timeout, or `None` if nothing is incomplete.
    pub fn timeout(&self) -> Option<Duration> {
        if self.paste.is_some() {
            return Some(PASTE_TIMEOUT);
        }
        match self.pending[..] {
            [] => None,
            [ESC] => Some(self.esc_timeout),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    /// Handles a timeout. A lone `ESC` becomes the Esc key, a paste ends, and any other incomplete sequence is dropped.
    pub fn handle_timeout(&mut self) -> Option<TerminalEvent> {
        self.esc_timed_out = self.is_only_esc_pending();
        self.pending.clear();
        if self.esc_timed_out { Some(TerminalEvent::Key(Key::Esc, None)) } else { self.end_paste() }
    }

    fn is_only_esc_pending(&self) -> bool {
        self.paste.is_none() && self.pending == [ESC]
    }

    /// Decodes the start of `bytes`, which must not be empty.
    fn decode_next(&mut self, bytes: &[u8]) -> Parsed {
        let Some(paste) = &mut self.paste else {
            if bytes.starts_with(PASTE_START) {
                self.paste = Some(Vec::new());
                return Parsed::ignored(PASTE_START.len());
            }
            return parse(bytes);
        };

        if bytes.starts_with(PASTE_END) {
            return Parsed::Complete { length: PASTE_END.len(), event: self.end_paste() };
        }
        if PASTE_END.starts_with(bytes) {
            return Parsed::Incomplete;
        }
        if paste.len() < MAX_PASTE_BYTES {
            paste.push(bytes[0]);
        }
        Parsed::ignored(1)
    }

    fn end_paste(&mut self) -> Option<TerminalEvent> {
        let pasted = self.paste.take()?;
        Some(TerminalEvent::Paste(String::from_utf8_lossy(&pasted).into_owned()))
    }
}

/// Returns whether `input` starts with a byte that follows `ESC` in the sequence for a key.
fn continues_escape_sequence(input: &[u8]) -> bool {
    matches!(input.first(), Some(b'[' | b'O'))
}

/// Returns whether `input` would start with a key, a click or a paste if an `ESC` came before it.
/// Nobody types `[C` within one read, so it must be the late remainder of an arrow key.
fn completes_escape_sequence(input: &[u8]) -> bool {
    if !continues_escape_sequence(input) {
        return false;
    }
    let bytes = [&[ESC], input].concat();
    bytes.starts_with(PASTE_START) || matches!(parse(&bytes), Parsed::Complete { event: Some(_), .. })
}
