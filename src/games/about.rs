//! The parts of a level that both games have: its text, and its claims about its own solution.

/// The most characters in a title, or in an author's name.
pub const MAX_TITLE_CHARS: usize = 200;
/// The most characters in a note or a hint.
pub const MAX_NOTE_CHARS: usize = 2000;

/// A level's text for the player. None of it affects play, and any of it can be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct About {
    pub title: String,
    /// The author's introduction to the level.
    pub note: String,
    pub author: String,
    /// The author's own hint, as opposed to those that the solver works out.
    pub hint: String,
}

impl About {
    pub fn with_title(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }
}

/// What a level file says about its own best solution. A claim can be false; `salo check` proves or rejects it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Claims {
    /// The fewest windows that can win. Only Salo rooms claim this.
    pub windows: Option<u8>,
    /// The fewest acts that can win with that many windows, or the fewest moves in Windup.
    pub par: Option<u32>,
    /// Moves that win, in the game's written notation.
    pub solution: Option<String>,
}
