//! Reads RON as people really write it, and says where and why when it cannot.

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outline::Outline;
use super::parse_error::{ParseError, Place};
use super::quotes::normalize_quotes;
use super::syntax_error::explain;

/// Text that has been scanned and is ready to be parsed.
pub struct Document {
    outline: Outline,
}

impl Document {
    /// `latest` is the newest version of this kind of file that this build reads.
    pub fn scan(text: &str, latest: u32) -> Result<Self, ParseError> {
        let outline = Outline::of(text)?;
        match outline.format() {
            Some((offset, 0)) => Err(ParseError::at(text, offset, "there is no format 0; write `format: 1`")),
            Some((offset, format)) if format > u64::from(latest) => {
                Err(ParseError { place: Place::of_offset(text, offset), ..ParseError::later(format, latest) })
            }
            _ => Ok(Self { outline }),
        }
    }

    pub fn format(&self) -> Option<u64> {
        self.outline.format().map(|(_, format)| format)
    }

    /// The name before the outer bracket, in lower case.
    pub fn name(&self) -> Option<&str> {
        self.outline.name()
    }

    /// Whether it has fields and closes all its brackets. If not, it is more likely damaged than mistyped.
    pub fn is_whole(&self) -> bool {
        self.outline.is_whole()
    }

    pub fn has_field(&self, field: &str) -> bool {
        self.outline.field(field).is_some()
    }

    /// For the game's own files. Names reach `T` in lower case, so it must rename itself and its variants to match.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ParseError> {
        let text = self.outline.text();
        ron_options().from_str(text).map_err(|error| explain(error, text, text))
    }

    /// For a file that a person writes. It takes either kind of quotes, and stops at the first syntax error.
    pub fn read<T: DeserializeOwned, U>(
        self,
        check: impl FnOnce(T) -> Result<U, ParseError>,
    ) -> Result<U, ParseError> {
        let original = self.outline.text();
        let text = normalize_quotes(original);
        let file = ron_options().from_str(&text).map_err(|error| explain(error, &text, original))?;
        check(file).map_err(|error| self.locate(error))
    }

    /// Gives a line and a column to a fault that is placed by what the file holds.
    pub fn locate(&self, fault: ParseError) -> ParseError {
        fault.each_changed(|fault| match self.outline.offset_of(&fault.place) {
            Some(offset) => ParseError::at(self.outline.text(), offset, fault.cause),
            None => fault,
        })
    }
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Writes one of the game's own files, with one line for each entry of a list.
pub fn write<T: Serialize>(value: &T) -> String {
    write_to_depth(value, 2) + "\n"
}

pub fn write_on_one_line<T: Serialize>(value: &T) -> String {
    write_to_depth(value, 0)
}

fn write_to_depth<T: Serialize>(value: &T, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(depth);
    // Writing to a string fails only for a name that is no identifier, or nesting far deeper than ours.
    ron_options().to_string_pretty(value, style).unwrap_or_default()
}

/// `text` as a RON string. It must hold no control characters.
pub fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
