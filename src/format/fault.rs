//! What is wrong with a text, and where.

use std::path::Path;

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub place: Place,
    pub cause: String,
    /// The file is not damaged, only newer than this build, and must be left alone.
    pub later_format: bool,
}

/// Those after `Line` name a place by what it holds. `Document::locate` turns them into a `Line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Unknown,
    /// Both count from 1.
    Line {
        line: usize,
        column: usize,
    },
    Field(&'static str),
    /// The nth key of a field that is a map, or the nth text of a list.
    Key(&'static str, usize),
    /// A glyph of the `map` field.
    Cell {
        x: usize,
        y: usize,
    },
    /// The nth map of the `other_sides` field, and one of its glyphs.
    OtherSide(usize),
    OtherSideCell {
        index: usize,
        x: usize,
        y: usize,
    },
}

impl Place {
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self::Line { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 }
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { place: self, cause: cause.into(), later_format: false }
    }
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Place::Unknown.fault(cause)
    }

    pub fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Place::of_offset(text, offset).fault(cause)
    }

    pub fn later(format: u64, latest: u32) -> Self {
        let cause =
            format!("format {format} is from a later salo; this one reads format {latest}, so upgrade it");
        Self { later_format: true, ..Self::new(cause) }
    }

    pub fn in_file(&self, path: &Path) -> Error {
        match self.place {
            Place::Line { line, column } => Error::at_line(path, line, column, &self.cause),
            _ => Error::at(path, &self.cause),
        }
    }
}
