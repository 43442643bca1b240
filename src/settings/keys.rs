//! Keys with their names, and the [`Keymap`] that binds them to actions.

use std::fmt;

use super::action::{ACTIONS, Action, ActionSpec, Scope};
use crate::games::grid::Dir;
use crate::text::{capitalize, is_control};

/// A key that the player can press. Letters are always lowercase, so Shift and Caps Lock make no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Function(u8),
    Arrow(Dir),
    Enter,
    Tab,
    Esc,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    // The keys below cannot be bound. Lists and text fields handle them directly. See `to_bindable` for the rest.
    ShiftTab,
    /// Left or Right, with Ctrl or Alt held.
    WordArrow(Dir),
    Alt(char),
}

/// The function keys from F1 up to this one can be bound.
const MAX_FUNCTION_KEY: u8 = 24;

/// The keys that the settings file names by a word.
const NAMED_KEYS: [(&str, Key); 15] = [
    ("up", Key::Arrow(Dir::Up)),
    ("down", Key::Arrow(Dir::Down)),
    ("left", Key::Arrow(Dir::Left)),
    ("right", Key::Arrow(Dir::Right)),
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("tab", Key::Tab),
    ("esc", Key::Esc),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("insert", Key::Insert),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

impl Key {
    /// Parses a key's name, such as `w`, `pageup`, `ctrl+z` or `f5`. Case does not matter.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        if let Some((_, key)) = NAMED_KEYS.iter().find(|(known, _)| *known == name) {
            return Some(*key);
        }
        if let Some(c) = parse_printable_char(&name) {
            return Some(Self::Char(c));
        }
        if let Some(rest) = name.strip_prefix("ctrl+") {
            return parse_printable_char(rest).map(Self::Ctrl);
        }
        let number = name.strip_prefix('f')?.parse().ok()?;
        (1..=MAX_FUNCTION_KEY).contains(&number).then_some(Self::Function(number))
    }

    /// Returns the key to look up in a keymap, dropping a modifier that cannot be bound.
    /// Alt with a letter gives `None`, because macOS sends Option+Left as Alt+B, which must not act as B.
    pub fn to_bindable(self) -> Option<Self> {
        match self {
            Self::ShiftTab => Some(Self::Tab),
            Self::WordArrow(dir) => Some(Self::Arrow(dir)),
            Self::Alt(_) => None,
            _ => Some(self),
        }
    }

    /// Returns the key's name as the settings file writes it. The name is empty for a key that cannot be bound.
    pub fn name(self) -> String {
        if let Some((name, _)) = NAMED_KEYS.iter().find(|(_, key)| *key == self) {
            return (*name).to_owned();
        }
        match self {
            Self::Char(c) => c.to_string(),
            Self::Ctrl(c) => format!("ctrl+{c}"),
            Self::Function(number) => format!("f{number}"),
            _ => String::new(),
        }
    }
}

fn parse_printable_char(text: &str) -> Option<char> {
    text.parse().ok().filter(|c| !is_control(*c))
}

/// Writes the key as screens show it, such as `W`, `←` or `Ctrl+Z`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(dir) => write!(f, "{}", dir.arrow()),
            Self::Ctrl(c) => write!(f, "Ctrl+{}", c.to_uppercase()),
            _ => f.write_str(&capitalize(&self.name())),
        }
    }
}

/// The keys that are bound to each action, in the order of [`ACTIONS`].
///
/// An action can have no keys, if the settings file gives its only default key to another action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<Vec<Key>>);

impl ActionSpec {
    fn default_keys(&self) -> impl Iterator<Item = Key> {
        self.keys.split(' ').filter_map(Key::parse)
    }
}

impl Default for Keymap {
    fn default() -> Self {
        Self(ACTIONS.iter().map(|spec| spec.default_keys().collect()).collect())
    }
}

impl Keymap {
    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action.index()]
    }

    pub fn set(&mut self, action: Action, keys: Vec<Key>) {
        self.0[action.index()] = keys;
    }

    /// Returns the action that `key` has in `scope`. It is never `Confirm`, which applies only while a question is open.
    pub fn action(&self, key: Key, scope: Scope) -> Option<Action> {
        self.actions_bound_to(key).find(|action| *action != Action::Confirm && action.scope().overlaps(scope))
    }

    /// Returns whether `key` is bound to an action that it does not have by default.
    pub fn has_custom_binding(&self, key: Key) -> bool {
        let is_default =
            |action: Action| ACTIONS[action.index()].default_keys().any(|default| default == key);
        self.actions_bound_to(key).any(|action| !is_default(action))
    }

    fn actions_bound_to(&self, key: Key) -> impl Iterator<Item = Action> {
        ACTIONS.iter().zip(&self.0).filter(move |(_, keys)| keys.contains(&key)).map(|(spec, _)| spec.action)
    }

    /// Returns an action that already has `key`, and would conflict with `action` if both had it.
    pub fn conflicting_action(&self, action: Action, key: Key) -> Option<Action> {
        self.actions_bound_to(key).find(|other| other.conflicts_with(action))
    }

    /// Returns the action's first key, as screens show it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or_else(|| "(no key)".to_owned(), Key::to_string)
    }

    /// Returns all the action's keys as screens show them, separated by spaces.
    pub fn labels(&self, action: Action) -> String {
        self.keys(action).iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }
}
