//! Keys, and which action each one stands for.

use std::fmt;

use super::action::{ACTIONS, Action, Scope, Spec};
use crate::games::grid::Dir;
use crate::text::{capitalize, is_control};

/// Letters are always in lower case, so Shift and Caps Lock change nothing.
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
    /// These three cannot be bound. They are for lists and texts, and elsewhere are their [`Key::plain`] forms.
    ShiftTab,
    /// Left or right, with Ctrl or Alt.
    WordArrow(Dir),
    Alt(char),
}

const NAMED: [(&str, Key); 15] = [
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
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let single = |text: &str| text.parse().ok().filter(|c| !is_control(*c));
        (NAMED.iter().find(|(known, _)| *known == name).map(|(_, key)| *key))
            .or_else(|| single(&name).map(Self::Char))
            .or_else(|| single(name.strip_prefix("ctrl+")?).map(Self::Ctrl))
            .or_else(|| {
                name.strip_prefix('f')?.parse().ok().filter(|n| (1..=24).contains(n)).map(Self::Function)
            })
    }

    /// Without its modifier. Alt with a letter is no key at all, since macOS sends Option+Left as Alt+B.
    pub fn plain(self) -> Option<Self> {
        match self {
            Self::ShiftTab => Some(Self::Tab),
            Self::WordArrow(dir) => Some(Self::Arrow(dir)),
            Self::Alt(_) => None,
            _ => Some(self),
        }
    }

    /// As the settings file writes it.
    pub fn name(self) -> String {
        match (NAMED.iter().find(|(_, key)| *key == self), self) {
            (Some((name, _)), _) => (*name).to_owned(),
            (_, Self::Ctrl(c)) => format!("ctrl+{c}"),
            (_, Self::Function(number)) => format!("f{number}"),
            (_, Self::Char(c)) => c.to_string(),
            _ => String::new(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(dir) => write!(f, "{}", dir.arrow()),
            Self::Ctrl(c) => write!(f, "Ctrl+{}", c.to_uppercase()),
            _ => f.write_str(&capitalize(&self.name())),
        }
    }
}

/// The keys of each row of [`ACTIONS`]. An action has none if its only default has yielded to the settings file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<Vec<Key>>);

impl Spec {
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

    /// What `key` does when no question is up.
    pub fn action(&self, key: Key, scope: Scope) -> Option<Action> {
        self.actions_of(key).find(|action| *action != Action::Confirm && action.scope().overlaps(scope))
    }

    /// Whether `key` has an action that it does not have by default.
    pub fn is_bound_by_the_player(&self, key: Key) -> bool {
        self.actions_of(key)
            .any(|action| !ACTIONS[action.index()].default_keys().any(|default| default == key))
    }

    fn actions_of(&self, key: Key) -> impl Iterator<Item = Action> {
        ACTIONS.iter().zip(&self.0).filter(move |(_, keys)| keys.contains(&key)).map(|(spec, _)| spec.action)
    }

    /// The other action that `key` is needed for, if `action` had it.
    pub fn rival(&self, action: Action, key: Key) -> Option<Action> {
        self.actions_of(key).find(|other| other.competes_with(action))
    }

    /// The action's first key, as the screen names it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or_else(|| "(no key)".to_owned(), Key::to_string)
    }

    pub fn labels(&self, action: Action) -> String {
        self.keys(action).iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }
}
