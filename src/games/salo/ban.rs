//! Moves that a search may be forbidden, to prove that a room needs them.

use std::fmt;

use crate::text::{quote, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    Restart,
    /// As either color.
    Save,
    RedSave,
    BlueSave,
    Push,
    /// Using the switch with this key. A plate is never used, so banning one changes nothing.
    Use(char),
}

/// Level files and commands have these names, so they never change.
const NAMED: [(&str, Ban); 5] = [
    ("restart", Ban::Restart),
    ("save", Ban::Save),
    ("red-save", Ban::RedSave),
    ("blue-save", Ban::BlueSave),
    ("push", Ban::Push),
];

impl Ban {
    /// `keys` are those of the room's switches.
    pub fn parse(text: &str, keys: impl Iterator<Item = char> + Clone) -> Result<Self, String> {
        let text = text.trim();
        if let Some(key) = keys.clone().find(|key| text.parse() == Ok(*key)) {
            return Ok(Self::Use(key));
        }
        let name = text.to_ascii_lowercase().replace(['_', ' '], "-");
        if let Some((_, ban)) = NAMED.into_iter().find(|(known, _)| *known == name) {
            return Ok(ban);
        }
        let keys: Vec<String> = keys.map(String::from).collect();
        let choices: Vec<&str> =
            NAMED.iter().map(|(name, _)| *name).chain(keys.iter().map(String::as_str)).collect();
        Err(format!("{} is neither a ban nor a switch's key; {}", quote(text), suggest(text, &choices)))
    }
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Use(key) => key.fmt(f),
            _ => f.write_str(NAMED.iter().find(|(_, ban)| ban == self).map_or("", |(name, _)| name)),
        }
    }
}
