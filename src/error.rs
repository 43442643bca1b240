//! The one error type: a cause in words, and the file that it is about.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::order::sorted_by_key;
use crate::text::sanitize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    /// Line and column, both from 1.
    position: Option<(usize, usize)>,
    cause: String,
    /// What else is wrong with the same file. They are not displayed, since a screen has room for one.
    others: Vec<Error>,
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, position: None, cause: cause.into(), others: Vec::new() }
    }

    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self { file: Some(path.to_owned()), ..Self::new(cause.to_string()) }
    }

    pub fn at_line(path: &Path, line: usize, column: usize, cause: impl Display) -> Self {
        Self { position: Some((line, column)), ..Self::at(path, cause) }
    }

    pub fn with_others(self, others: Vec<Self>) -> Self {
        Self { others, ..self }
    }

    /// This and the others, in the order of the file.
    pub fn into_all(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.others);
        sorted_by_key([self].into_iter().chain(others), |error| error.position)
    }

    /// For a file that was read in the folder `from`, but which the player knows as part of `to`.
    pub fn relocated(self, from: &Path, to: &Path) -> Self {
        let moved = |file: PathBuf| match file.strip_prefix(from) {
            Ok(inside) => to.components().chain(inside.components()).collect(),
            Err(_) => file,
        };
        let others = self.others.into_iter().map(|other| other.relocated(from, to)).collect();
        Self { file: self.file.map(moved), others, ..self }
    }

    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// "room.ron:3:5", without the file's folder.
    pub fn short_place(&self) -> String {
        self.place_in(Path::new(self.file.as_deref().and_then(Path::file_name).unwrap_or_default()))
    }

    fn place_in(&self, file: &Path) -> String {
        match self.position {
            Some((line, column)) => format!("{}:{line}:{column}", display_path(file)),
            None => display_path(file),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", self.place_in(file), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

static ARE_PATHS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// For a guest's process. Every path is printed through [`display_path`], so this holds for messages that nobody foresaw.
pub fn hide_paths() {
    ARE_PATHS_HIDDEN.store(true, Relaxed);
}

/// A path as it is printed. File names can hold escape sequences too.
pub fn display_path(path: &Path) -> String {
    if ARE_PATHS_HIDDEN.load(Relaxed) {
        "a file of the host's".to_owned()
    } else {
        sanitize(&path.to_string_lossy(), 300)
    }
}
