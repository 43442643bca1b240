//! Reads RON as people really write it, and says where and why when it cannot.

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fault::{Fault, Place};
use super::outline::Outline;
use crate::text::{quote, suggest, tame};

/// Text that has been scanned and is ready to be parsed.
pub struct Document {
    outline: Outline,
}

impl Document {
    /// `latest` is the newest version of this kind of file that this build reads.
    pub fn scan(text: &str, latest: u32) -> Result<Self, Fault> {
        let outline = Outline::of(text)?;
        match outline.format() {
            Some((offset, 0)) => Err(Fault::at(text, offset, "there is no format 0; write `format: 1`")),
            Some((offset, format)) if format > u64::from(latest) => {
                Err(Fault { place: Place::of_offset(text, offset), ..Fault::later(format, latest) })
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

    /// Names reach `T` in lower case, so it must rename itself and its variants to match.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(self.outline.text()).map_err(|error| {
            Place::Line { line: error.span.start.line, column: error.span.start.col }
                .fault(explain(&error.code))
        })
    }

    /// Gives a line and a column to a fault that is placed by what the file holds.
    pub fn locate(&self, fault: Fault) -> Fault {
        fault.each_changed(|fault| match self.outline.offset_of(&fault.place) {
            Some(offset) => Fault::at(self.outline.text(), offset, fault.cause),
            None => fault,
        })
    }
}

fn explain(error: &ron::Error) -> String {
    use ron::Error::*;
    match error {
        NoSuchStructField { expected, found, .. } => {
            format!("unknown field {}; {}", quote(found), suggest(found, expected))
        }
        NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown value {}; {}", quote(found), suggest(found, expected))
        }
        MissingStructField { field, .. } => {
            format!("the field `{field}` is missing; add it before this bracket")
        }
        DuplicateStructField { field, .. } => format!("the field `{field}` is given twice; remove one"),
        ExpectedDifferentStructName { expected, found } => {
            format!("unknown name {}; did you mean `{expected}`?", quote(found))
        }
        ExpectedChar => "expected a key: one character in single quotes, like 'A'".to_owned(),
        ExpectedString => "expected text in double quotes".to_owned(),
        ExpectedIdentifier => "expected a name, without quotes".to_owned(),
        ExpectedBoolean => "expected `true` or `false`".to_owned(),
        ExpectedComma => "expected a comma; one may be missing just before this".to_owned(),
        Eof => "the file ends too soon; a closing bracket may be missing".to_owned(),
        other => tame(&other.to_string(), 160),
    }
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
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    // Writing to a string fails only for a name that is no identifier, or nesting far deeper than ours.
    options.to_string_pretty(value, style).unwrap_or_default()
}

/// `text` as a RON string. It must hold no control characters.
pub fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
