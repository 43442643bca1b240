//! Tells keys from pasted text, where a terminal sends both alike.
//!
//! A burst is characters that come faster than anyone types. In a room it is played, since a script or a slow link
//! sends keys so. In a menu it becomes a paste, unless it could only be finding its way there. And anywhere, what
//! follows the start of a share code is a paste, however slowly it comes.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{Event, MAX_PASTE_BYTES};
use crate::format::code_search::opening_at;
use crate::settings::action::Action;
use crate::settings::keys::Key;

/// Characters that are closer than this are one burst. A key that might begin some text waits so long.
const BURST_GAP: Duration = Duration::from_millis(15);
/// Once it is known to be text, it may pause for longer.
const TEXT_GAP: Duration = Duration::from_millis(100);

/// All of a code's opening but its hyphen.
pub const MOST_TAKEN_BACK: usize = "salo999".len();
/// Fewer characters than this do not show that they are words.
const SHORTEST_TEXT: usize = 4;

/// What letters are on a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    Moves,
    /// Moves, on a screen that also leads into levels.
    MovesAndChoices,
    Choices,
    /// They are typed, whatever they are bound to.
    Text,
}

enum Verdict {
    Keys,
    KeysUnlessMoreCome,
    Text,
}

/// The events that have come, and are not played yet.
#[derive(Default)]
pub struct Bursts {
    waiting: VecDeque<(Event, Instant)>,
    /// How many at the front are known to be keys.
    cleared: usize,
    /// Text that may go on, and when the last of it came.
    text: Option<(String, Instant)>,
    /// The last characters that were taken for keys.
    played: String,
    held_until: Option<Instant>,
}

/// What a key would be in a text.
fn character(event: &Event) -> Option<char> {
    match event {
        Event::Key(Key::Enter, _) => Some('\n'),
        Event::Key(Key::Tab, _) => Some('\t'),
        Event::Key(_, typed) => *typed,
        _ => None,
    }
}

impl Bursts {
    pub fn push(&mut self, events: Vec<Event>, came: Instant) {
        self.waiting.extend(events.into_iter().map(|event| (event, came)));
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// When [`Self::next`] will have something, even if nothing more comes.
    pub fn deadline(&self) -> Option<Instant> {
        self.held_until.or(self.waiting.front().map(|(_, came)| *came))
    }

    /// The next event for a screen, unless it is too soon to tell what that is.
    pub fn next(
        &mut self,
        now: Instant,
        letters: Letters,
        action_of: impl Fn(Key) -> Option<Action>,
    ) -> Option<Event> {
        self.held_until = None;
        if self.text.is_some() {
            return self.gather_text(now);
        }
        if self.cleared == 0 && character(&self.waiting.front()?.0).is_some() {
            let length = self.burst_length();
            let burst = self.waiting.iter().take(length).map(|(event, _)| event);
            let typed = String::from_iter(burst.clone().filter_map(character));
            let so_far = if letters == Letters::Text { typed.clone() } else { self.played.clone() + &typed };
            let actions =
                burst.map(|event| if let Event::Key(key, _) = event { action_of(*key) } else { None });
            let verdict = if letters != Letters::Text && opening_at(&so_far).is_some() {
                Verdict::Text
            } else {
                judge(&typed, &Vec::from_iter(actions), letters)
            };
            let ends = self.waiting[length - 1].1 + BURST_GAP;
            match verdict {
                Verdict::Text => {
                    let misread =
                        opening_at(&so_far).and_then(|start| so_far.get(start..so_far.len() - typed.len()));
                    let misread = misread.map_or(0, str::len);
                    self.text = Some((so_far, self.waiting[length - 1].1));
                    self.waiting.drain(..length);
                    self.played.clear();
                    if misread > 0 {
                        self.held_until = Some(now);
                        return Some(Event::TakeBack(misread));
                    }
                    return self.gather_text(now);
                }
                Verdict::KeysUnlessMoreCome if length == self.waiting.len() && now < ends => {
                    self.held_until = Some(ends);
                    return None;
                }
                Verdict::Keys | Verdict::KeysUnlessMoreCome => {
                    self.cleared = length;
                    self.played =
                        so_far.chars().skip(so_far.chars().count().saturating_sub(MOST_TAKEN_BACK)).collect();
                }
            }
        }
        self.cleared = self.cleared.saturating_sub(1);
        self.waiting.pop_front().map(|(event, _)| event)
    }

    /// How many of the first events are characters that came together.
    fn burst_length(&self) -> usize {
        let pairs = self.waiting.iter().zip(self.waiting.iter().skip(1));
        1 + pairs
            .take_while(|((_, one), (event, next))| character(event).is_some() && *next < *one + BURST_GAP)
            .count()
    }

    fn gather_text(&mut self, now: Instant) -> Option<Event> {
        let (text, last) = self.text.as_mut()?;
        while let Some((event, came)) = self.waiting.front()
            && let Some(c) = character(event).filter(|_| *came < *last + TEXT_GAP)
        {
            text.extend((text.len() < MAX_PASTE_BYTES).then_some(c));
            *last = *came;
            self.waiting.pop_front();
        }
        if self.waiting.is_empty() && now < *last + TEXT_GAP {
            self.held_until = Some(*last + TEXT_GAP);
            return None;
        }
        self.text.take().map(|(text, _)| Event::Paste(text))
    }
}

/// `actions` has what each character of the burst is bound to.
fn judge(typed: &str, actions: &[Option<Action>], letters: Letters) -> Verdict {
    use Action::*;
    let is_text = match letters {
        // Its first line break would close the field, and the rest would be keys.
        Letters::Text if typed.trim_end().contains('\n') && actions.len() >= SHORTEST_TEXT => {
            return Verdict::Text;
        }
        Letters::Text => return Verdict::Keys,
        _ if actions.iter().all(|action| matches!(action, Some(Go(_) | NextWorld | PreviousWorld))) => {
            return Verdict::Keys;
        }
        // These may be the first words of a message, with a code to come.
        Letters::Moves if typed.contains(char::is_uppercase) || actions.contains(&None) => {
            return Verdict::KeysUnlessMoreCome;
        }
        Letters::Moves => return Verdict::Keys,
        Letters::MovesAndChoices => {
            let is_no_move = |action: &Option<Action>| {
                matches!(action, None | Some(Hint | Watch | Edit | Share | Follow | Library))
            };
            actions.len() >= SHORTEST_TEXT && actions.iter().any(is_no_move)
        }
        Letters::Choices => {
            let finds_the_way =
                |(c, action): (char, &Option<Action>)| c.is_control() || matches!(action, Some(Go(_)));
            let before_last = &actions[..actions.len() - 1];
            let ends_in_an_act =
                !before_last.is_empty() && matches!(actions.last(), Some(Some(Save | Load | StartOver)));
            ends_in_an_act || !typed.chars().zip(before_last).all(finds_the_way)
        }
    };
    if is_text { Verdict::Text } else { Verdict::KeysUnlessMoreCome }
}
