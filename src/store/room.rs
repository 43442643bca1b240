//! Which set of slots and windows a level is played in.

use std::fmt;

use crate::games::Fingerprint;
use crate::games::player::Player;
use crate::games::rng::fixed_hash;

/// A level as one group of players has it. Windows share slots only if they are in the same room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Room {
    pub level: Fingerprint,
    /// The hash of the name of the guest who has it to themselves. `None` is the host's room.
    guest: Option<u32>,
}

pub(super) fn hash_of_name(name: &str) -> u32 {
    fixed_hash(name.as_bytes()) as u32
}

impl Room {
    pub fn of(player: &Player, level: Fingerprint) -> Self {
        Self { level, guest: player.guest_name().map(hash_of_name) }
    }

    pub fn hosts(level: Fingerprint) -> Self {
        Self::of(&Player::Host, level)
    }

    pub fn is_the_hosts(self) -> bool {
        self.guest.is_none()
    }

    /// The reverse of how it is displayed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (level, guest) = match text.split_once('+') {
            Some((level, guest)) => (level, Some(u32::from_str_radix(guest, 16).ok()?)),
            None => (text, None),
        };
        Some(Self { level: Fingerprint(u64::from_str_radix(level, 16).ok()?), guest })
    }
}

/// As it begins the names of its files.
impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.guest {
            Some(guest) => write!(f, "{}+{guest:08x}", self.level),
            None => self.level.fmt(f),
        }
    }
}
