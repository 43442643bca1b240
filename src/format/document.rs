//! Reads RON as people really write it, and says where and why when it cannot.

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::mistakes::{Confidence, Mend, Mistake};
use super::outline::Outline;
use super::parse_error::{ParseError, ParseErrors, Place};

/// Each mend means reading the text again. These are enough to requote every key and row of the largest level.
const MOST_MENDS: usize = 400;
const MOST_BYTES_READ_AGAIN: usize = 16 << 20;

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
        parse(text).map_err(|mistake| ParseError::at(text, mistake.offset(), mistake.cause()))
    }

    /// For a file that a person writes. It takes either kind of quotes, and reads on past a misspelled name, so
    /// that the faults which `check` finds are told with it.
    pub fn read<T: DeserializeOwned, U>(
        mut self,
        check: impl FnOnce(T) -> Result<U, ParseError>,
    ) -> Result<U, ParseError> {
        let (mut faults, mut shifts) = (ParseErrors::default(), Vec::new());
        // The first fault whose mend made something up.
        let mut made_up = None;
        let checked = loop {
            let text = self.outline.text();
            let mistake = match parse(text) {
                // What `check` would find might be the mend's doing, and not the writer's.
                Ok(_) if let Some(fault) = made_up => return faults.ending_with(Err(fault)),
                Ok(file) => break check(file).map_err(|fault| self.locate(fault)),
                Err(mistake) => mistake,
            };
            let fault = ParseError::at(text, mistake.offset(), mistake.cause());
            let is_affordable = shifts.len() < MOST_MENDS.min(MOST_BYTES_READ_AGAIN / text.len());
            let Some(Mend { span, with, confidence }) = mistake.mend().filter(|_| is_affordable) else {
                break Err(fault);
            };
            let Ok(mended) = Outline::of(&[&text[..span.start], &with, &text[span.end..]].concat()) else {
                break Err(fault);
            };
            let growth = with.chars().count() as isize - text[span].chars().count() as isize;
            let place = fault.place.clone();
            let fault = as_written(fault, &shifts);
            if confidence == Confidence::None {
                made_up.get_or_insert(fault.clone());
            }
            if confidence != Confidence::Certain {
                faults.add(fault);
            }
            shifts.push((place, growth));
            self.outline = mended;
        };
        faults.ending_with(checked.map_err(|fault| fault.each_changed(|fault| as_written(fault, &shifts))))
    }

    /// Gives a line and a column to a fault that is placed by what the file holds.
    pub fn locate(&self, fault: ParseError) -> ParseError {
        fault.each_changed(|fault| match self.outline.offset_of(&fault.place) {
            Some(offset) => ParseError::at(self.outline.text(), offset, fault.cause),
            None => fault,
        })
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Mistake<'_>> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| Mistake::new(text, error))
}

/// Puts a fault of a mended text where it is in the file. Each of `shifts` is a mend, and the columns that it added.
fn as_written(mut fault: ParseError, shifts: &[(Place, isize)]) -> ParseError {
    for (mend, growth) in shifts.iter().rev() {
        if let (Place::Line { line, column }, Place::Line { line: its_line, column: its_column }) =
            (&mut fault.place, mend)
            && line == its_line
            && *column > *its_column
        {
            *column = column.saturating_add_signed(-growth).max(*its_column);
        }
    }
    fault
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
