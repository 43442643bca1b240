//! What is wrong with a text, and where in the text.

use std::path::Path;

use crate::error::Error;

/// The most errors that are reported for one text. Nobody would read more.
const MAX_ERRORS: usize = 100;

/// One or more things that are wrong with a text or with bytes. [`Self::in_file`] adds the file that they came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub location: Location,
    /// What is wrong, usually followed by what to do about it.
    pub cause: String,
    /// Whether the file is from a later release. Such a file is not damaged, and must be left alone.
    pub is_later_format: bool,
    /// Any further errors in the same text.
    pub others: Vec<ParseError>,
}

impl ParseError {
    /// Creates an error that has no location.
    pub fn new(cause: impl Into<String>) -> Self {
        Location::Unknown.error(cause)
    }

    /// Creates an error at a byte offset of `text`.
    pub fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Location::from_offset(text, offset).error(cause)
    }

    /// Creates the error for a file whose `format` is above the `latest` that this build reads.
    pub fn too_new(format: u64, latest: u32) -> Self {
        let cause =
            format!("format {format} is from a later salo; this one reads format {latest}, so upgrade it");
        Self { is_later_format: true, ..Self::new(cause) }
    }

    /// Applies `convert` to this error and to each of its `others`.
    pub fn map_all(mut self, convert: impl Fn(Self) -> Self) -> Self {
        let others = std::mem::take(&mut self.others).into_iter().map(&convert).collect();
        Self { others, ..convert(self) }
    }

    /// Converts this error and its `others` into an [`Error`] about the file at `path`.
    pub fn in_file(&self, path: &Path) -> Error {
        let first = match self.location {
            Location::Line { line, column } => Error::at_line(path, line, column, &self.cause),
            _ => Error::at(path, &self.cause),
        };
        first.with_others(self.others.iter().map(|other| other.in_file(path)).collect())
    }
}

/// Where in a text an error is.
///
/// The code that checks a file's meaning sees only deserialized values, so it names a location by its contents, such
/// as a field or a cell of the map. `Document::locate` then turns that into a `Line`. Indexes count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Unknown,
    /// A position in the text. Both numbers count from 1.
    Line {
        line: usize,
        column: usize,
    },
    /// A top-level field.
    Field(&'static str),
    /// The nth key of a field that is a table, or the nth string of a field that is a list.
    Key(&'static str, usize),
    /// A glyph of the `map` field.
    Cell {
        x: usize,
        y: usize,
    },
    /// The nth map of the `other_sides` field.
    OtherSide(usize),
    /// A glyph of one map of the `other_sides` field.
    OtherSideCell {
        index: usize,
        x: usize,
        y: usize,
    },
}

impl Location {
    /// Returns the line and the column of a byte offset of `text`.
    pub fn from_offset(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self::Line { line: before.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }

    /// Creates an error at this location.
    pub fn error(self, cause: impl Into<String>) -> ParseError {
        ParseError { location: self, cause: cause.into(), is_later_format: false, others: Vec::new() }
    }
}

/// Gathers the errors of one text, so that its author can be told of them all at once.
#[derive(Default)]
pub struct ParseErrors(Vec<ParseError>);

impl ParseErrors {
    /// Adds `error` and its `others`, except for any that have been added already.
    pub fn push(&mut self, mut error: ParseError) {
        let others = std::mem::take(&mut error.others);
        if self.0.len() < MAX_ERRORS && !self.0.contains(&error) {
            self.0.push(error);
        }
        for other in others {
            self.push(other);
        }
    }

    /// Returns the value of `result`, or else adds its error and returns `None`.
    pub fn ok_or_push<T>(&mut self, result: Result<T, ParseError>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.push(error);
                None
            }
        }
    }

    /// Returns `Ok` if there are no errors, or else the first error with the rest as its `others`.
    pub fn into_result(self) -> Result<(), ParseError> {
        let mut errors = self.0.into_iter();
        match errors.next() {
            Some(first) => Err(ParseError { others: errors.collect(), ..first }),
            None => Ok(()),
        }
    }
}
