//! What is wrong with a text, and where.

use std::path::Path;

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub place: Place,
    pub cause: String,
    /// The file is not damaged, only newer than this build, and must be left alone.
    pub later_format: bool,
    /// What else is wrong with the same text.
    pub others: Vec<ParseError>,
}

/// Gathers the faults of one text, so that its author hears of them all at once.
#[derive(Default)]
pub struct ParseErrors(Vec<ParseError>);

/// More than anyone would read.
const MOST_FAULTS: usize = 100;

impl ParseErrors {
    pub fn add(&mut self, mut fault: ParseError) {
        let others = std::mem::take(&mut fault.others);
        if self.0.len() < MOST_FAULTS && !self.0.contains(&fault) {
            self.0.push(fault);
        }
        others.into_iter().for_each(|other| self.add(other));
    }

    /// The value, or else `None` with the fault noted.
    pub fn note<T>(&mut self, result: Result<T, ParseError>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    pub fn check(mut self) -> Result<(), ParseError> {
        if self.0.is_empty() {
            return Ok(());
        }
        let first = self.0.remove(0);
        Err(ParseError { others: self.0, ..first })
    }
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

    pub fn fault(self, cause: impl Into<String>) -> ParseError {
        ParseError { place: self, cause: cause.into(), later_format: false, others: Vec::new() }
    }
}

impl ParseError {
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

    /// Changes this fault and each of the others.
    pub fn each_changed(mut self, change: impl Fn(Self) -> Self) -> Self {
        let others = std::mem::take(&mut self.others).into_iter().map(&change).collect();
        Self { others, ..change(self) }
    }

    pub fn in_file(&self, path: &Path) -> Error {
        let first = match self.place {
            Place::Line { line, column } => Error::at_line(path, line, column, &self.cause),
            _ => Error::at(path, &self.cause),
        };
        first.and(self.others.iter().map(|other| other.in_file(path)).collect())
    }
}
