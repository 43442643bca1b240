//! Reads RON as people really write it, and says where and why when it cannot.

mod outline;
mod pairs;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::text::{quote, suggest, tame};
use outline::Outline;
pub use outline::Spot;
pub use pairs::Pairs;

/// The version of every file that this build writes, and the latest that it reads.
pub const FORMAT: u32 = 1;

/// What is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Line and column, both from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
    /// The file is not damaged, only newer than this build, and must be left alone.
    pub later_format: bool,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), later_format: false }
    }

    pub fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.rsplit('\n').next().unwrap_or_default();
        let place = (before.matches('\n').count() + 1, line.chars().count() + 1);
        Self { place: Some(place), ..Self::new(cause) }
    }
}

/// A fault in what a well-formed file means. [`Document::locate`] gives it a line and a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub spot: Spot,
    pub cause: String,
}

/// Text that has been scanned and is ready to be parsed.
pub struct Document {
    outline: Outline,
}

impl Document {
    pub fn scan(text: &str) -> Result<Self, Fault> {
        let outline = Outline::of(text)?;
        if let Some((offset, format)) = outline.format() {
            if format == 0 {
                return Err(Fault::at(text, offset, "there is no format 0; write `format: 1`"));
            }
            if format > u64::from(FORMAT) {
                let cause = format!(
                    "format {format} is from a later salo; this one reads format {FORMAT}, so upgrade it"
                );
                return Err(Fault { later_format: true, ..Fault::at(text, offset, cause) });
            }
        }
        Ok(Self { outline })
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
        options.from_str(self.outline.text()).map_err(|error| Fault {
            place: Some((error.span.start.line, error.span.start.col)),
            ..Fault::new(explain(&error.code))
        })
    }

    pub fn locate(&self, flaw: Flaw) -> Fault {
        Fault::at(self.outline.text(), self.outline.offset_of(&flaw.spot), flaw.cause)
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
pub fn write<T: Serialize>(value: &T) -> Result<String, Fault> {
    let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(2);
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options
        .to_string_pretty(value, style)
        .map(|text| text + "\n")
        .map_err(|error| Fault::new(error.to_string()))
}

/// `text` as a RON string. It must hold no control characters.
pub fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and with any line ending.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            Fault::at(&good, good.len(), "this is not UTF-8 or UTF-16 text; save the file as UTF-8")
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Fault> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().map(|pair| unit(*pair))).collect();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| Fault::new("this UTF-16 text is damaged; save the file as UTF-8"))
}
