//! The two ways to identify a window, in either game.
//!
//! A window is one copy of a level being played. It is *live* while a process has it open, and *parked* once the
//! player has left it to come back to later.

use std::fmt;

/// The number by which the player knows a window, counted from 1.
///
/// On one level, only one window at a time has a given number, whether it is live or parked. Otherwise two windows
/// could win with a score of one. Numbers are reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct WindowNumber(pub u8);

impl WindowNumber {
    pub const LAST: Self = Self(u8::MAX);

    /// Iterates over every number, lowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::LAST.0).map(Self)
    }

    /// Returns the number counted from 0.
    pub fn index(self) -> usize {
        self.0.saturating_sub(1).into()
    }

    /// Finds a number for a new window: calls `try_lock` on each, lowest first, and returns its first success.
    pub fn lock_lowest<T>(try_lock: impl FnMut(Self) -> Option<T>) -> Option<T> {
        Self::all().find_map(try_lock)
    }
}

impl fmt::Display for WindowNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Tells a window apart from earlier windows that had the same number. A window keeps its id while it is parked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowId(pub u64);
