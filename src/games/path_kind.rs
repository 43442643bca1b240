//! The paths through a campaign. Each built-in level is on one of them.

/// The path that a built-in level is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    /// Each of these levels shows something new, and solving them all finishes the game.
    Main,
    /// These levels are variations, which the player can skip.
    Side,
    /// Reaching one of these levels on the map is a puzzle in itself.
    Secret,
}

impl PathKind {
    pub const ALL: [Self; 3] = [Self::Main, Self::Side, Self::Secret];

    /// Returns the path's name. `salo levels --json` prints these names, so they must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Side => "side",
            Self::Secret => "secret",
        }
    }
}
