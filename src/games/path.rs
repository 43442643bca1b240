//! Where a built-in level stands in its campaign.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    /// Each of these shows something new, and solving them all ends the game.
    Main,
    /// A variation, which can be skipped.
    Side,
    /// Its doorway on the map is a puzzle itself.
    Secret,
}

impl PathKind {
    pub const ALL: [Self; 3] = [Self::Main, Self::Side, Self::Secret];

    /// `salo levels --json` has these names, so they never change.
    pub fn name(self) -> &'static str {
        ["main", "side", "secret"][self as usize]
    }
}
