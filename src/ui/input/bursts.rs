//! Distinguishes key presses from pasted text, for terminals that send a paste as ordinary keys.
//!
//! A *burst* is a run of characters that arrive faster than anyone types. It may be a paste, or real keys from a
//! script or a slow link. [`BurstQueue`] treats a burst as a paste in two cases, and delivers it as keys otherwise:
//!
//! 1. **The screen disallows one of its keys, other than the last.** A menu allows only the keys that move around in
//!    it. The last key is exempt, so that a single key press is never a paste.
//! 2. **It completes the prefix of a share code**, such as `salo2-`. The prefix may have begun in keys that were
//!    already delivered, however slowly, and the screen is then told to undo those.
//!
//! | Screen | What arrives | What the screen gets | Why |
//! | --- | --- | --- | --- |
//! | Menu | `sse` at once | Three keys | `s` moves down. `e` is disallowed, but it is last. |
//! | Menu | `hello` at once | `Paste("hello")` | `e` is disallowed, and more follows it. |
//! | Menu | `hello` slowly | Five keys | Each key is a burst of its own. |
//! | Level | `wecv` at once | Four keys | A level allows the keys that play it. |
//! | Level | `sa`, and later `lo2-x` | Two keys, `UndoKeys(2)`, `Paste("salo2-x")` | It is a share code. |

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::{MAX_PASTE_BYTES, TerminalEvent};
use crate::format::code_search::find_prefix;
use crate::settings::keys::Key;

/// Characters that arrive closer together than this are one burst.
const BURST_GAP: Duration = Duration::from_millis(15);
/// Once a burst is known to be a paste, the paste continues until there is a pause this long.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// The most keys that can be delivered before a share code is recognized: its longest prefix, without the hyphen.
pub const MAX_KEYS_TO_UNDO: usize = "salo999".len();

/// What a [`BurstQueue`] needs to know about the screen that gets the input.
pub trait FrontScreen {
    /// Whether a text field is open. The queue then leaves it to the screen to recognize a share code.
    fn is_typing(&self) -> bool;

    /// Whether `key` may be followed by more keys in a burst, without the burst counting as a paste.
    fn allows_in_burst(&self, key: Key) -> bool;
}

/// A queue of the events from the terminal, which merges the keys of a paste into one [`TerminalEvent::Paste`].
#[derive(Default)]
pub struct BurstQueue {
    queue: VecDeque<TimedEvent>,
    /// How many events at the front of `queue` have already been classified as keys.
    accepted_keys: usize,
    /// The last few characters that were accepted as keys, in case they turn out to begin a share code.
    recent_text: String,
    /// The paste that is being collected, if there is one.
    paste: Option<Paste>,
    /// When to stop waiting for more of an undecided burst or of a paste.
    held_until: Option<Instant>,
}

struct TimedEvent {
    event: TerminalEvent,
    arrival: Instant,
}

struct Paste {
    text: String,
    last_arrival: Instant,
}

/// What a burst has been classified as.
enum BurstKind {
    Keys,
    /// The burst begins a paste. `keys_to_undo` of the keys that were delivered before it are part of a share code.
    Paste {
        keys_to_undo: usize,
    },
    /// The burst could still become a paste, if more characters arrive before `until`.
    Undecided {
        until: Instant,
    },
}

impl BurstQueue {
    /// Adds events that arrived together.
    pub fn push(&mut self, events: Vec<TerminalEvent>, arrival: Instant) {
        self.queue.extend(events.into_iter().map(|event| TimedEvent { event, arrival }));
    }

    pub fn queued_count(&self) -> usize {
        self.queue.len()
    }

    /// Returns when [`Self::next`] must be called even if nothing more arrives, or `None` if nothing is pending.
    pub fn deadline(&self) -> Option<Instant> {
        self.held_until.or(self.queue.front().map(|timed| timed.arrival))
    }

    /// Returns the next event for `screen`, or `None` if there is none or it is being held until [`Self::deadline`].
    pub fn next(&mut self, now: Instant, screen: &impl FrontScreen) -> Option<TerminalEvent> {
        self.held_until = None;
        if self.paste.is_some() {
            return self.continue_paste(now);
        }
        if self.accepted_keys > 0 {
            return self.pop_accepted_key();
        }
        let Some(burst) = self.front_burst(screen) else {
            return self.pop_event();
        };

        match self.classify(&burst, now, screen) {
            BurstKind::Keys => {
                self.accept_as_keys(&burst);
                self.pop_accepted_key()
            }
            BurstKind::Paste { keys_to_undo } => self.begin_paste(&burst, keys_to_undo, now),
            BurstKind::Undecided { until } => {
                self.held_until = Some(until);
                None
            }
        }
    }

    /// Copies the burst at the front of the queue. Returns `None` if the queue does not start with a character.
    fn front_burst(&self, screen: &impl FrontScreen) -> Option<Burst> {
        let mut keys = Vec::new();
        let mut text = String::new();
        let mut last_arrival = self.queue.front()?.arrival;
        for TimedEvent { event, arrival } in &self.queue {
            let TerminalEvent::Key(key, _) = event else { break };
            let Some(c) = pasted_char(event) else { break };
            if *arrival >= last_arrival + BURST_GAP {
                break;
            }
            keys.push(*key);
            text.push(c);
            last_arrival = *arrival;
        }
        if keys.is_empty() {
            return None;
        }

        // A text field already holds the earlier characters, so a paste must not repeat them.
        let text_before = if screen.is_typing() { String::new() } else { self.recent_text.clone() };
        Some(Burst { keys, text, text_before, last_arrival })
    }

    /// Applies the rules in the module comment to the burst at the front of the queue.
    fn classify(&self, burst: &Burst, now: Instant, screen: &impl FrontScreen) -> BurstKind {
        if !screen.is_typing()
            && let Some(code_start) = find_prefix(&burst.full_text())
        {
            return BurstKind::Paste { keys_to_undo: burst.text_before.len().saturating_sub(code_start) };
        }

        let first_disallowed = burst.keys.iter().position(|key| !screen.allows_in_burst(*key));
        if first_disallowed.is_some_and(|index| index + 1 < burst.keys.len()) {
            return BurstKind::Paste { keys_to_undo: 0 };
        }

        // Waiting delays a key, so wait only if the last key is disallowed or a share code may follow.
        let may_become_paste = first_disallowed.is_some() || burst.looks_like_prose();
        let burst_end = burst.last_arrival + BURST_GAP;
        let may_grow = burst.keys.len() == self.queue.len() && now < burst_end;
        if may_become_paste && may_grow { BurstKind::Undecided { until: burst_end } } else { BurstKind::Keys }
    }

    /// Marks the burst's keys to be delivered one by one, and remembers the end of its text.
    fn accept_as_keys(&mut self, burst: &Burst) {
        self.accepted_keys = burst.keys.len();
        let text = burst.full_text();
        let excess = text.chars().count().saturating_sub(MAX_KEYS_TO_UNDO);
        self.recent_text = text.chars().skip(excess).collect();
    }

    fn pop_accepted_key(&mut self) -> Option<TerminalEvent> {
        self.accepted_keys -= 1;
        self.pop_event()
    }

    fn pop_event(&mut self) -> Option<TerminalEvent> {
        self.queue.pop_front().map(|timed| timed.event)
    }

    /// Moves the burst from the queue into a new paste. If there are keys to undo, that event is returned first.
    fn begin_paste(&mut self, burst: &Burst, keys_to_undo: usize, now: Instant) -> Option<TerminalEvent> {
        self.paste = Some(Paste { text: burst.full_text(), last_arrival: burst.last_arrival });
        self.queue.drain(..burst.keys.len());
        self.recent_text.clear();
        if keys_to_undo == 0 {
            return self.continue_paste(now);
        }
        // The queue may be empty, so only a deadline makes the caller come back for the paste.
        self.held_until = Some(now);
        Some(TerminalEvent::UndoKeys(keys_to_undo))
    }

    /// Moves queued characters into the paste. Returns the paste if it has ended, or `None` if more may arrive.
    fn continue_paste(&mut self, now: Instant) -> Option<TerminalEvent> {
        let paste = self.paste.as_mut()?;
        while let Some(TimedEvent { event, arrival }) = self.queue.front()
            && *arrival < paste.last_arrival + PASTE_GAP
            && let Some(c) = pasted_char(event)
        {
            if paste.text.len() < MAX_PASTE_BYTES {
                paste.text.push(c);
            }
            paste.last_arrival = *arrival;
            self.queue.pop_front();
        }

        let paste_end = paste.last_arrival + PASTE_GAP;
        if self.queue.is_empty() && now < paste_end {
            self.held_until = Some(paste_end);
            return None;
        }
        self.paste.take().map(|paste| TerminalEvent::Paste(paste.text))
    }
}

/// A run of characters that arrived with less than [`BURST_GAP`] between them.
struct Burst {
    /// The key for each character. There is at least one.
    keys: Vec<Key>,
    text: String,
    /// The last few characters that were delivered as keys before the burst.
    text_before: String,
    last_arrival: Instant,
}

impl Burst {
    /// Returns the burst's text, preceded by the characters that were delivered just before it.
    fn full_text(&self) -> String {
        format!("{}{}", self.text_before, self.text)
    }

    /// Whether the burst has a capital, as the start of "Try this: salo2-..." does.
    fn looks_like_prose(&self) -> bool {
        self.text.contains(char::is_uppercase)
    }
}

/// Returns the character that `event` stands for in pasted text, or `None` if it cannot be part of a paste.
fn pasted_char(event: &TerminalEvent) -> Option<char> {
    match event {
        TerminalEvent::Key(Key::Enter, _) => Some('\n'),
        TerminalEvent::Key(Key::Tab, _) => Some('\t'),
        TerminalEvent::Key(_, typed) => *typed,
        _ => None,
    }
}
