//! [`RoomCopy`], which identifies a set of slots and the windows that share them.

use std::fmt;

use crate::games::Fingerprint;
use crate::games::player::Player;
use crate::games::rng::fixed_hash;

/// Identifies one player's copy of a room. The host and each guest have their own, and a guest may also join the
/// host's. Windows share slots only if they have the same `RoomCopy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomCopy {
    pub level: Fingerprint,
    /// The hash of the name of the guest whose room this is, or `None` for the host's.
    guest: Option<u32>,
}

impl RoomCopy {
    pub fn new(owner: &Player, level: Fingerprint) -> Self {
        Self { level, guest: owner.guest_name().map(hash_of_name) }
    }

    /// Returns the host's room for `level`.
    pub fn for_host(level: Fingerprint) -> Self {
        Self::new(&Player::Host, level)
    }

    /// Returns whether this room belongs to the host.
    pub fn belongs_to_host(self) -> bool {
        self.guest.is_none()
    }

    /// Parses what [`fmt::Display`] writes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (level, guest) = match text.split_once('+') {
            Some((level, guest)) => (level, Some(u32::from_str_radix(guest, 16).ok()?)),
            None => (text, None),
        };
        Some(Self { level: Fingerprint(u64::from_str_radix(level, 16).ok()?), guest })
    }
}

/// Writes `LEVEL` or `LEVEL+GUEST` in hexadecimal. The names of the room's files begin with this text.
impl fmt::Display for RoomCopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.guest {
            Some(guest) => write!(f, "{}+{guest:08x}", self.level),
            None => self.level.fmt(f),
        }
    }
}

pub(super) fn hash_of_name(name: &str) -> u32 {
    fixed_hash(name.as_bytes()) as u32
}
