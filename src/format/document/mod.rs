//! Reads and writes RON. Reading is more forgiving than the `ron` crate alone, and its errors say more.
//!
//! - `tokens` splits a text into words, quoted texts and punctuation.
//! - `outline` puts names in lower case, and notes where each field is.
//! - `quotes` corrects single quotes to double, or the reverse, where RON needs the other kind.
//! - `syntax_error` rewords an error of `ron`, and places it on the right token.
//! - `rewrite` changes the values in a text, and preserves its comments and layout.

mod outline;
mod quotes;
mod rewrite;
mod syntax_error;
mod tokens;

use std::ops::Range;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::parse_error::{Location, ParseError};
use outline::Outline;
use quotes::normalize_quotes;
pub use rewrite::rewrite;
use syntax_error::explain;

/// A RON text that has been scanned, and is ready to be deserialized.
///
/// Names reach serde in lower case. So a type that is read must rename itself and its variants to lower case.
pub struct Document {
    outline: Outline,
}

impl Document {
    /// Scans `text`, and refuses it if its `format` field is above `latest_format`.
    ///
    /// The format is checked before anything is deserialized, because a later format may have fields that would
    /// otherwise make the file look damaged.
    pub fn scan(text: &str, latest_format: u32) -> Result<Self, ParseError> {
        let outline = Outline::scan(text)?;
        match outline.format() {
            Some((offset, 0)) => Err(ParseError::at(text, offset, "there is no format 0; write `format: 1`")),
            Some((offset, format)) if format > u64::from(latest_format) => {
                let location = Location::from_offset(text, offset);
                Err(ParseError { location, ..ParseError::too_new(format, latest_format) })
            }
            _ => Ok(Self { outline }),
        }
    }

    /// Returns the number in the `format` field, if there is one.
    pub fn format(&self) -> Option<u64> {
        self.outline.format().map(|(_, format)| format)
    }

    /// Returns the name before the outermost bracket in lower case: `salo` for `Salo(...)`.
    pub fn name(&self) -> Option<&str> {
        self.outline.name()
    }

    /// Returns whether the text has at least one field and closes all its brackets.
    pub fn is_complete(&self) -> bool {
        self.outline.is_complete()
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.outline.has_field(name)
    }

    /// Returns the span of the first token of a field's value. For a string, that is the whole value.
    pub fn value_span(&self, field: &str) -> Option<Range<usize>> {
        self.outline.value_span(field)
    }

    /// Deserializes a file that only the game writes.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, ParseError> {
        let text = self.outline.text();
        ron_options().from_str(text).map_err(|error| explain(error, text, text))
    }

    /// Deserializes a file that a person writes, in either kind of quotes, and converts it with `check`.
    ///
    /// The error is either the first syntax error, or all the errors that `check` found, with lines and columns.
    pub fn deserialize_and_check<File: DeserializeOwned, T>(
        &self,
        check: impl FnOnce(File) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let original = self.outline.text();
        let text = normalize_quotes(original);
        let file = ron_options().from_str(&text).map_err(|error| explain(error, &text, original))?;
        check(file).map_err(|error| self.locate(error))
    }

    /// Turns each location in `error` that names a field, a key or a cell into a line and a column.
    pub fn locate(&self, error: ParseError) -> ParseError {
        error.map_all(|error| match self.outline.offset_of(&error.location) {
            Some(offset) => ParseError::at(self.outline.text(), offset, error.cause),
            None => error,
        })
    }
}

/// Returns the options for all our RON, which let a file write `par: 3` for `par: Some(3)`.
fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Serializes a whole file, with a line for each field and for each item of a field's list or table.
pub fn write<T: Serialize>(value: &T) -> String {
    write_to_depth(value, 2) + "\n"
}

pub fn write_on_one_line<T: Serialize>(value: &T) -> String {
    write_to_depth(value, 0)
}

/// Breaks lines only within the outermost `depth` levels of brackets.
fn write_to_depth<T: Serialize>(value: &T, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(depth);
    // Writing to a string fails only for a name that is no identifier, or nesting far deeper than ours.
    ron_options().to_string_pretty(value, style).unwrap_or_default()
}

/// Returns `text` as a RON string, in quotes. It must hold no control characters.
pub fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
