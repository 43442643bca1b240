//! The one error type: a finished message for the player.

use std::fmt::{self, Display};
use std::path::Path;

use crate::text::tame;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", shown(path)))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A path as it is printed. File names can hold escape sequences too.
pub fn shown(path: &Path) -> String {
    tame(&path.to_string_lossy(), 300)
}
