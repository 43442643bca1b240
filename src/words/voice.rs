//! Lets one sentence suit both front ends, by naming either the key to press or the word to type.

use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::settings::keys::Keymap;

/// How a sentence refers to actions and directions.
#[derive(Clone, Copy)]
pub enum Voice<'a> {
    /// By the keys that they are bound to, and by arrows. This is for the full-screen front end.
    Keys(&'a Keymap),
    /// By the words that are typed in plain mode.
    Words,
}

impl Voice<'_> {
    /// Returns the instruction for performing `action`, such as "press X" or "type start over".
    pub fn press(&self, action: Action) -> String {
        match self {
            Self::Keys(keys) => format!("press {}", keys.label(action)),
            Self::Words => format!("type {}", action.display_name()),
        }
    }

    /// Chooses between the screen's word for something and plain mode's, which is the one that is typed there.
    pub fn pick(&self, on_screen: &'static str, typed: &'static str) -> &'static str {
        match self {
            Self::Keys(_) => on_screen,
            Self::Words => typed,
        }
    }

    /// Returns a direction as an arrow or as a word.
    pub fn direction(&self, dir: Dir) -> String {
        match self {
            Self::Keys(_) => dir.arrow().to_string(),
            Self::Words => dir.name().to_owned(),
        }
    }
}
