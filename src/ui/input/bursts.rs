//! Tells keys from pasted text, for terminals that send both alike.
//!
//! A *burst* is a run of characters that come faster than anyone types. It may be a paste, or keys from a script or
//! a slow link. There is one rule: **a burst is played if the screen allows every key in it but the last, and is
//! otherwise a paste.** See `Screen::allows_in_burst`.
//!
//! Apart from that, the start of a share code always begins a paste, however slowly it comes.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{MAX_PASTE_BYTES, TerminalEvent};
use crate::format::code_search::find_prefix;
use crate::settings::keys::Key;

/// Characters that come closer together than this are one burst. A key that might begin a paste is held this long.
const BURST_GAP: Duration = Duration::from_millis(15);
/// Once a burst is known to be a paste, it may pause for this long.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// The most keys that are played before a share code is recognized: all of its prefix but the hyphen.
pub const MAX_TAKEN_BACK: usize = "salo999".len();

/// What [`Bursts`] asks about the screen in front.
pub trait FrontScreen {
    /// Whether the screen takes letters as text. It then looks for a share code itself, if it wants one.
    fn is_typing(&self) -> bool;

    fn allows_in_burst(&self, key: Key) -> bool;
}

/// The queue of events that have come from the terminal, and have not been played yet.
#[derive(Default)]
pub struct Bursts {
    waiting: VecDeque<Arrival>,
    /// How many at the front of `waiting` are known to be keys.
    known_keys: usize,
    /// A paste that may still go on.
    paste: Option<Paste>,
    /// The last few characters that were played as keys, in case they turn out to begin a share code.
    played: String,
    /// When to decide about what is being held, if nothing more comes.
    held_until: Option<Instant>,
}

struct Arrival {
    event: TerminalEvent,
    time: Instant,
}

struct Paste {
    text: String,
    last_arrival: Instant,
}

/// The burst at the front of the queue.
struct Burst {
    keys: Vec<Key>,
    text: String,
    last_arrival: Instant,
}

impl Bursts {
    pub fn push(&mut self, events: Vec<TerminalEvent>, time: Instant) {
        self.waiting.extend(events.into_iter().map(|event| Arrival { event, time }));
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Returns when [`Self::next`] will have an event, even if nothing more comes.
    pub fn deadline(&self) -> Option<Instant> {
        self.held_until.or(self.waiting.front().map(|arrival| arrival.time))
    }

    /// Returns the next event to play, or `None` if there is none or it is too soon to tell what it is.
    pub fn next(&mut self, now: Instant, screen: &impl FrontScreen) -> Option<TerminalEvent> {
        self.held_until = None;
        if self.paste.is_some() {
            return self.continue_paste(now);
        }
        if self.known_keys == 0
            && let Some(burst) = self.front_burst()
        {
            let recent =
                if screen.is_typing() { burst.text.clone() } else { self.played.clone() + &burst.text };
            let code_start = if screen.is_typing() { None } else { find_prefix(&recent) };
            let first_refused = burst.keys.iter().position(|key| !screen.allows_in_burst(*key));
            if code_start.is_some() || first_refused.is_some_and(|index| index + 1 < burst.keys.len()) {
                return self.begin_paste(&burst, recent, code_start, now);
            }

            // One more key would make this a paste, or it looks like the words that come before a code.
            let may_become_paste = first_refused.is_some()
                || burst.text.contains(|c: char| c.is_uppercase() || c.is_ascii_punctuation());
            let burst_end = burst.last_arrival + BURST_GAP;
            if may_become_paste && burst.keys.len() == self.waiting.len() && now < burst_end {
                self.held_until = Some(burst_end);
                return None;
            }
            self.known_keys = burst.keys.len();
            self.played =
                recent.chars().skip(recent.chars().count().saturating_sub(MAX_TAKEN_BACK)).collect();
        }
        self.known_keys = self.known_keys.saturating_sub(1);
        self.waiting.pop_front().map(|arrival| arrival.event)
    }

    /// Returns `None` if the queue is empty, or starts with something that is no character.
    fn front_burst(&self) -> Option<Burst> {
        let mut burst =
            Burst { keys: Vec::new(), text: String::new(), last_arrival: self.waiting.front()?.time };
        for Arrival { event, time } in &self.waiting {
            let (TerminalEvent::Key(key, _), Some(c)) = (event, character(event)) else { break };
            if *time >= burst.last_arrival + BURST_GAP {
                break;
            }
            burst.keys.push(*key);
            burst.text.push(c);
            burst.last_arrival = *time;
        }
        (!burst.keys.is_empty()).then_some(burst)
    }

    /// Starts a paste with `text`, which is the burst and the characters that were played just before it. If a
    /// share code starts among those characters, the screen is first told to take them back.
    fn begin_paste(
        &mut self,
        burst: &Burst,
        text: String,
        code_start: Option<usize>,
        now: Instant,
    ) -> Option<TerminalEvent> {
        let played_length = text.len() - burst.text.len();
        let played_by_mistake = code_start.map_or(0, |start| played_length.saturating_sub(start));
        self.paste = Some(Paste { text, last_arrival: burst.last_arrival });
        self.waiting.drain(..burst.keys.len());
        self.played.clear();
        if played_by_mistake == 0 {
            return self.continue_paste(now);
        }
        self.held_until = Some(now);
        Some(TerminalEvent::TakeBack(played_by_mistake))
    }

    /// Adds waiting characters to the paste, and returns it once it has ended.
    fn continue_paste(&mut self, now: Instant) -> Option<TerminalEvent> {
        let paste = self.paste.as_mut()?;
        while let Some(Arrival { event, time }) = self.waiting.front()
            && *time < paste.last_arrival + PASTE_GAP
            && let Some(c) = character(event)
        {
            if paste.text.len() < MAX_PASTE_BYTES {
                paste.text.push(c);
            }
            paste.last_arrival = *time;
            self.waiting.pop_front();
        }
        let paste_end = paste.last_arrival + PASTE_GAP;
        if self.waiting.is_empty() && now < paste_end {
            self.held_until = Some(paste_end);
            return None;
        }
        self.paste.take().map(|paste| TerminalEvent::Paste(paste.text))
    }
}

/// Returns the character that an event would be in a pasted text.
fn character(event: &TerminalEvent) -> Option<char> {
    match event {
        TerminalEvent::Key(Key::Enter, _) => Some('\n'),
        TerminalEvent::Key(Key::Tab, _) => Some('\t'),
        TerminalEvent::Key(_, typed) => *typed,
        _ => None,
    }
}
