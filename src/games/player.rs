//! Who is playing: the owner of the data directory, or a friend of theirs.

use std::fmt;

use crate::text::is_control;

const MAX_NAME: usize = 40;
const HOST: &str = "host";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    #[default]
    Host,
    Guest(String),
}

impl Player {
    pub fn guest(name: &str) -> Result<Self, String> {
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(is_control) {
            Err(format!("a name is 1 to {MAX_NAME} characters on one line"))
        } else if name.trim() != name || name.starts_with('-') {
            Err("a name cannot begin with a space or a hyphen, or end with a space".to_owned())
        } else if name.eq_ignore_ascii_case(HOST) {
            Err("the game calls you that; choose another name".to_owned())
        } else {
            Ok(Self::Guest(name.to_owned()))
        }
    }

    pub fn guest_name(&self) -> Option<&str> {
        if let Self::Guest(name) = self { Some(name) } else { None }
    }

    pub fn is_guest(&self) -> bool {
        *self != Self::Host
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.guest_name().unwrap_or(HOST))
    }
}
