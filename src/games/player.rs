//! Who is playing: the host, or one of their guests.

use std::fmt;

use crate::text::is_control;

const MAX_NAME_CHARS: usize = 40;
/// What the game calls the host. No guest may have this name.
const HOST_NAME: &str = "host";

/// A person who plays with this data directory.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    /// The owner of the data directory. Somebody who plays alone is the host.
    #[default]
    Host,
    /// A friend whom the host has invited under this name.
    Guest(String),
}

impl Player {
    /// Creates a guest, or returns a message that tells the host why `name` is not allowed.
    pub fn guest(name: &str) -> Result<Self, String> {
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_control) {
            Err(format!("a name is 1 to {MAX_NAME_CHARS} characters on one line"))
        } else if name.trim() != name || name.starts_with('-') {
            Err("a name cannot begin with a space or a hyphen, or end with a space".to_owned())
        } else if name.eq_ignore_ascii_case(HOST_NAME) {
            Err("the game calls you that; choose another name".to_owned())
        } else {
            Ok(Self::Guest(name.to_owned()))
        }
    }

    /// Returns a guest's name, or `None` for the host.
    pub fn guest_name(&self) -> Option<&str> {
        match self {
            Self::Host => None,
            Self::Guest(name) => Some(name),
        }
    }

    pub fn is_guest(&self) -> bool {
        *self != Self::Host
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.guest_name().unwrap_or(HOST_NAME))
    }
}
