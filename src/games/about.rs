//! The parts of a level that both games have.

pub const MAX_TITLE: usize = 200;
pub const MAX_NOTE: usize = 2000;

/// Text for the player. None of it affects play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub title: String,
    pub note: String,
    pub author: String,
    /// The author's nudge.
    pub hint: String,
}

impl About {
    pub fn titled(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }
}

/// What a file says about its own answer. `salo check` proves or rejects it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    pub windows: Option<u8>,
    pub par: Option<u32>,
    pub solution: Option<String>,
}
