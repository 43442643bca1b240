//! How messages tell the player to do something.

use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::settings::keys::Keymap;

#[derive(Clone, Copy)]
pub enum Voice<'a> {
    Keys(&'a Keymap),
    Words,
}

impl Voice<'_> {
    /// "press X", or "type start over".
    pub fn press(&self, action: Action) -> String {
        match self {
            Self::Keys(keys) => format!("press {}", keys.label(action)),
            Self::Words => format!("type {}", action.word()),
        }
    }

    pub fn dir(&self, dir: Dir) -> String {
        match self {
            Self::Keys(_) => dir.arrow().to_string(),
            Self::Words => dir.name().to_owned(),
        }
    }
}
