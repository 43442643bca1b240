//! Scans a RON text once, before serde sees it, to put its names in lower case and note where its fields are.
//!
//! The outline holds a normalized copy of the text. Normalizing changes the length of no token, so a byte offset in
//! the copy is the same offset in the file.

use std::ops::Range;

use super::tokens::{Token, end_of_entry, next_token};
use crate::format::parse_error::{Location, ParseError};

/// How deep brackets may nest. Our own files need six levels.
const MAX_DEPTH: usize = 16;

/// A normalized text, with the spans of its top-level parts.
pub struct Outline {
    text: String,
    /// The name before the outermost bracket.
    name: Option<Range<usize>>,
    fields: Vec<Field>,
    /// How many brackets are open. After the scan, these are the ones that were never closed.
    depth: usize,
}

/// The spans of one top-level field.
#[derive(Default)]
struct Field {
    name: Range<usize>,
    /// The first token of the value.
    value: Option<Range<usize>>,
    /// The quoted tokens directly inside the value: the strings of a list, or the keys of a table.
    items: Vec<Range<usize>>,
    /// The inner lists, if the value is a list of lists.
    inner_lists: Vec<InnerList>,
}

struct InnerList {
    /// The offset of the opening bracket.
    start: usize,
    strings: Vec<Range<usize>>,
}

impl Outline {
    /// Fails for an empty text, an unclosed quote or comment, a forbidden character, or brackets nested too deep.
    pub fn scan(source: &str) -> Result<Self, ParseError> {
        // `ron` refuses a line comment that has no newline after it.
        let mut outline = Self { text: format!("{source}\n"), name: None, fields: Vec::new(), depth: 0 };
        let mut previous_token = None;
        let mut offset = 0;
        while offset < source.len() {
            let (token, length) =
                next_token(&source[offset..]).map_err(|cause| ParseError::at(source, offset, cause))?;
            if token == Token::Open && outline.depth == MAX_DEPTH {
                let cause = format!("brackets nest more than {MAX_DEPTH} deep; some may not be closed");
                return Err(ParseError::at(source, offset, cause));
            }

            let span = offset..offset + length;
            offset = span.end;
            outline.normalize(token, span.clone());
            if token != Token::Blank {
                outline.add_token(token, span.clone(), previous_token);
                previous_token = Some(span);
            }
        }

        if previous_token.is_none() {
            return Err(ParseError::at(source, 0, "the file is empty; write its contents, or delete it"));
        }
        Ok(outline)
    }

    /// Changes one token to the form that `ron` expects.
    fn normalize(&mut self, token: Token, span: Range<usize>) {
        match token {
            Token::Word => {
                let word = &mut self.text[span];
                word.make_ascii_lowercase();
                // These two are RON's own, and must have their capitals.
                if matches!(&*word, "some" | "none") {
                    word[..1].make_ascii_uppercase();
                }
            }
            // `ron` knows no no-break space, and text copied from a web page is full of them.
            Token::Blank if !self.text.as_bytes()[span.start].is_ascii() => {
                self.text.replace_range(span.clone(), &" ".repeat(span.len()));
            }
            _ => {}
        }
    }

    fn add_token(&mut self, token: Token, span: Range<usize>, previous_token: Option<Range<usize>>) {
        if let Some(field) = self.fields.last_mut() {
            field.add_token(token, span.clone(), self.depth);
        }
        match token {
            Token::Word if self.depth == 0 && self.name.is_none() => self.name = Some(span),
            Token::Colon if self.depth == 1 => {
                self.fields.push(Field { name: previous_token.unwrap_or_default(), ..Field::default() });
            }
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }

    /// Returns whether the text has at least one field and closes all its brackets.
    pub fn is_complete(&self) -> bool {
        self.depth == 0 && !self.fields.is_empty()
    }

    /// Returns the normalized text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn name(&self) -> Option<&str> {
        self.name.clone().map(|span| &self.text[span])
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &self.text[field.name.clone()] == name)
    }

    /// Returns the span of the first token of a field's value.
    pub fn value_span(&self, field: &str) -> Option<Range<usize>> {
        self.field(field)?.value.clone()
    }

    /// Returns the offset of the `format` field's value, and the number that it holds.
    pub fn format(&self) -> Option<(usize, u64)> {
        let start = self.value_span("format")?.start;
        let end = end_of_entry(&self.text, start).map_or(self.text.len(), |(_, end)| end);
        Some((start, parse_format_number(&self.text[start..end])?))
    }

    /// Returns the byte offset of a location that is named by its contents, or `None` for any other location.
    ///
    /// If the text lacks the location, the offset is that of its field, or else the start of the text.
    pub fn offset_of(&self, location: &Location) -> Option<usize> {
        let field_name = match *location {
            Location::Unknown | Location::Line { .. } => return None,
            Location::Field(name) | Location::Key(name, _) => name,
            Location::Cell { .. } => "map",
            Location::OtherSide(_) | Location::OtherSideCell { .. } => "other_sides",
        };
        let Some(field) = self.field(field_name) else { return Some(0) };

        let exact = match *location {
            Location::Key(_, index) => field.items.get(index).map(|key| key.start),
            Location::Cell { x, y } => self.offset_of_cell(&field.items, x, y),
            Location::OtherSide(index) => field.inner_lists.get(index).map(|side| side.start),
            Location::OtherSideCell { index, x, y } => {
                field.inner_lists.get(index).and_then(|side| self.offset_of_cell(&side.strings, x, y))
            }
            _ => None,
        };
        Some(exact.unwrap_or(field.name.start))
    }

    fn offset_of_cell(&self, rows: &[Range<usize>], x: usize, y: usize) -> Option<usize> {
        let row = rows.get(y)?;
        Some(row.start + offset_of_glyph(&self.text[row.clone()], x))
    }
}

impl Field {
    /// Notes a token that follows this field's colon. `depth` counts the brackets around it, the file's own included.
    fn add_token(&mut self, token: Token, span: Range<usize>, depth: usize) {
        self.value.get_or_insert(span.clone());
        match (token, depth, self.inner_lists.last_mut()) {
            (Token::Quoted, 2, _) => self.items.push(span),
            (Token::Open, 2, _) => {
                self.inner_lists.push(InnerList { start: span.start, strings: Vec::new() })
            }
            (Token::Quoted, 3, Some(list)) => list.strings.push(span),
            _ => {}
        }
    }
}

/// Reads a format number, however it is written.
fn parse_format_number(value: &str) -> Option<u64> {
    if let Ok(optional) = ron::from_str::<Option<u64>>(value) {
        return optional;
    }
    if let Ok(number) = ron::from_str(value) {
        return Some(number);
    }
    // A later release might write `2.1` or `"3"`, and its files must not pass for damaged ones.
    let digits = value.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    Some(digits.parse().unwrap_or(u64::MAX))
}

/// Returns the offset within a quoted `row` of its glyph number `x`. An escape such as `\"` is one glyph.
fn offset_of_glyph(row: &str, x: usize) -> usize {
    let is_raw = row.starts_with('r');
    let mut chars = row.char_indices().skip_while(|(_, c)| !matches!(c, '"' | '\'')).skip(1);
    for _ in 0..x {
        if matches!(chars.next(), Some((_, '\\'))) && !is_raw {
            chars.next();
        }
    }
    chars.next().map_or(0, |(offset, _)| offset)
}
