//! [`Error`], the type for every failure that is reported to the player, and how paths appear in messages.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::text::sanitize;

pub type Result<T> = std::result::Result<T, Error>;

/// A failure: its cause in words, and the file that it is about, if there is one.
///
/// It is displayed as `levels/room.ron:3:5: cause`, without whichever parts it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    /// The line and the column in `file`, both counted from 1.
    position: Option<(usize, usize)>,
    cause: String,
    /// Further errors in the same file. `Display` leaves them out, since a screen has room for only one.
    /// [`Self::into_all`] returns them.
    others: Vec<Error>,
}

impl Error {
    /// Creates an error that is about no file.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, position: None, cause: cause.into(), others: Vec::new() }
    }

    /// Creates an error about the file or folder at `path`.
    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self { file: Some(path.to_owned()), ..Self::new(cause.to_string()) }
    }

    /// Creates an error about one place in a file. `line` and `column` count from 1.
    pub fn at_line(path: &Path, line: usize, column: usize, cause: impl Display) -> Self {
        Self { position: Some((line, column)), ..Self::at(path, cause) }
    }

    /// Attaches the other errors that were found in the same file.
    pub fn with_others(self, others: Vec<Self>) -> Self {
        Self { others, ..self }
    }

    /// Returns this error and those attached to it, sorted by their position in the file.
    pub fn into_all(mut self) -> Vec<Self> {
        let mut all = std::mem::take(&mut self.others);
        all.insert(0, self);
        all.sort_by_key(|error| error.position);
        all
    }

    /// Replaces the folder `from` with `to` at the start of the error's path, and of those attached to it.
    ///
    /// This lets an error name the archive that the player gave, and not the folder where it was unpacked.
    pub fn relocated(self, from: &Path, to: &Path) -> Self {
        let file = self.file.map(|file| match file.strip_prefix(from) {
            Ok(relative) => to.components().chain(relative.components()).collect(),
            Err(_) => file,
        });
        let others = self.others.into_iter().map(|error| error.relocated(from, to)).collect();
        Self { file, others, ..self }
    }

    /// Returns the message without the file and the position.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Returns the file's name without its folder, and the position, as in `room.ron:3:5`.
    pub fn short_location(&self) -> String {
        let file_name = self.file.as_deref().and_then(Path::file_name).unwrap_or_default();
        self.format_location(Path::new(file_name))
    }

    fn format_location(&self, file: &Path) -> String {
        match self.position {
            Some((line, column)) => format!("{}:{line}:{column}", display_path(file)),
            None => display_path(file),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", self.format_location(file), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// The most characters of a path that a message shows.
const MAX_PATH_CHARS: usize = 300;

static ARE_PATHS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// Hides every path in this process's messages from here on, so that a guest does not see the host's paths.
///
/// This is a global switch on [`display_path`], so that no message has to check for a guest itself.
pub fn hide_paths() {
    ARE_PATHS_HIDDEN.store(true, Relaxed);
}

/// Returns `path` in a form that is safe to print. Use this for every path in a message: a file's name can hold
/// terminal escape sequences, and [`hide_paths`] may be in force.
pub fn display_path(path: &Path) -> String {
    if ARE_PATHS_HIDDEN.load(Relaxed) {
        "a file of the host's".to_owned()
    } else {
        sanitize(&path.to_string_lossy(), MAX_PATH_CHARS)
    }
}
