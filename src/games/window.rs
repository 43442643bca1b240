//! What tells one window from another, in either game.

use std::fmt;

/// A number has one window on its level, live or parked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WindowNumber(pub u8);

impl WindowNumber {
    pub const LAST: Self = Self(u8::MAX);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::LAST.0).map(Self)
    }

    /// Counted from 0.
    pub fn index(self) -> usize {
        self.0.saturating_sub(1).into()
    }

    /// A window that opens takes the lowest number that is free. `claim` tries to take one.
    pub fn claim_lowest<T>(claim: impl FnMut(Self) -> Option<T>) -> Option<T> {
        Self::all().find_map(claim)
    }
}

impl fmt::Display for WindowNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Tells a window from those that had its number before it. Parking keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowId(pub u64);
