//! Kinds of move that the solver can be told not to make.
//!
//! If a room cannot be won under a ban, the room *needs* the banned move. A level file lists such claims in `needs`.
//!
//! Banning restarts still allows opening another window.

use std::fmt;

use crate::text::{quote, suggest};

/// A kind of move that a search must not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Ban {
    Restart,
    /// Any save, whatever the player's color.
    Save,
    /// A save while the player is red.
    RedSave,
    /// A save while the player is blue.
    BlueSave,
    Push,
    /// Using the switch with this key. Plates are stepped on and not used, so banning one changes nothing.
    Use(char),
}

impl Ban {
    /// Every ban that is written as a word. The rest are written as the key of a switch.
    const NAMED: [Self; 5] = [Self::Restart, Self::Save, Self::RedSave, Self::BlueSave, Self::Push];

    /// Parses the name of a ban, or one of the room's `switch_keys`. The error is a message for the player.
    pub fn parse(text: &str, switch_keys: impl Iterator<Item = char> + Clone) -> Result<Self, String> {
        let text = text.trim();
        if let Some(key) = switch_keys.clone().find(|key| text.parse() == Ok(*key)) {
            return Ok(Self::Use(key));
        }

        let name = text.to_ascii_lowercase().replace(['_', ' '], "-");
        if let Some(ban) = Self::NAMED.into_iter().find(|ban| ban.to_string() == name) {
            return Ok(ban);
        }

        let all_bans = Self::NAMED.into_iter().chain(switch_keys.map(Self::Use));
        let names: Vec<String> = all_bans.map(|ban| ban.to_string()).collect();
        let choices: Vec<&str> = names.iter().map(String::as_str).collect();
        Err(format!("{} is neither a ban nor a switch's key; {}", quote(text), suggest(text, &choices)))
    }
}

/// Level files and the command line use these names, so they must never change.
impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Restart => f.write_str("restart"),
            Self::Save => f.write_str("save"),
            Self::RedSave => f.write_str("red-save"),
            Self::BlueSave => f.write_str("blue-save"),
            Self::Push => f.write_str("push"),
            Self::Use(key) => key.fmt(f),
        }
    }
}
