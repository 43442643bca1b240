//! One pass over RON text that folds the case of its names and notes where its parts are.
//!
//! Folding changes no length, so positions in the folded text are positions in the file.

use std::ops::Range;

use super::parse_error::{ParseError, Place};
use super::tokens::{Token, end_of_entry, next_token};

/// How deep brackets may nest. Our own files need six levels.
const MAX_DEPTH: usize = 16;

pub struct Outline {
    text: String,
    name: Option<Range<usize>>,
    fields: Vec<Field>,
    unclosed: usize,
}

pub struct Field {
    name: Range<usize>,
    /// The first token of the value.
    value: Option<Range<usize>>,
    /// The rows of a list of strings, or the keys of a map.
    items: Vec<Range<usize>>,
    /// In a list of lists of strings: where each inner list opens, and its rows.
    lists: Vec<(usize, Vec<Range<usize>>)>,
}

impl Outline {
    pub fn of(source: &str) -> Result<Self, ParseError> {
        // `ron` refuses a line comment that the end of the file cuts short.
        let mut outline = Self { text: format!("{source}\n"), name: None, fields: Vec::new(), unclosed: 0 };
        let (mut at, mut depth, mut empty) = (0, 0, true);
        let mut previous = 0..0;
        while let Some(rest) = source.get(at..).filter(|rest| !rest.is_empty()) {
            let (token, length) = next_token(rest).map_err(|cause| ParseError::at(source, at, cause))?;
            let span = at..at + length;
            at = span.end;
            if token == Token::Blank {
                // `ron` knows no no-break space, and text copied from a web page is full of them.
                if rest.starts_with(|c: char| !c.is_ascii()) {
                    outline.text.replace_range(span, &" ".repeat(length));
                }
                continue;
            }
            empty = false;
            if let Some(field) = outline.fields.last_mut() {
                field.value.get_or_insert(span.clone());
                match (token, depth, field.lists.last_mut()) {
                    (Token::Quoted, 2, _) => field.items.push(span.clone()),
                    (Token::Quoted, 3, Some((_, rows))) => rows.push(span.clone()),
                    (Token::Open, 2, _) => field.lists.push((span.start, Vec::new())),
                    _ => {}
                }
            }
            match token {
                Token::Word => {
                    outline.fold(span.clone());
                    if depth == 0 {
                        outline.name.get_or_insert(span.clone());
                    }
                }
                Token::Colon if depth == 1 => {
                    outline.fields.push(Field {
                        name: previous,
                        value: None,
                        items: Vec::new(),
                        lists: Vec::new(),
                    });
                }
                Token::Open if depth == MAX_DEPTH => {
                    let cause = format!("brackets nest more than {MAX_DEPTH} deep; some may not be closed");
                    return Err(ParseError::at(source, span.start, cause));
                }
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            previous = span;
        }
        if empty {
            return Err(ParseError::at(source, 0, "the file is empty; write its contents, or delete it"));
        }
        Ok(Self { unclosed: depth, ..outline })
    }

    fn fold(&mut self, span: Range<usize>) {
        let word = &mut self.text[span];
        word.make_ascii_lowercase();
        if matches!(&*word, "some" | "none") {
            word[..1].make_ascii_uppercase();
        }
    }

    pub fn is_whole(&self) -> bool {
        self.unclosed == 0 && !self.fields.is_empty()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn name(&self) -> Option<&str> {
        self.name.clone().map(|span| &self.text[span])
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &self.text[field.name.clone()] == name)
    }

    /// Where the `format` field's value is, and what it says, however the number is written.
    pub fn format(&self) -> Option<(usize, u64)> {
        let start = self.value_of("format")?.start;
        let value =
            &self.text[start..end_of_entry(&self.text, start).map_or(self.text.len(), |(_, end)| end)];
        // A later release might write `2.1` or `"3"`, and its files must not pass for damaged ones.
        let first_number = || {
            let digits = value.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
            Some(digits.parse().unwrap_or(u64::MAX))
        };
        let as_ron = ron::from_str(value).or_else(|_| ron::from_str(value).map(Some));
        Some((start, as_ron.unwrap_or_else(|_| first_number())?))
    }

    /// The first token of a field's value, which for a text is all of it.
    pub fn value_of(&self, field: &str) -> Option<Range<usize>> {
        self.field(field)?.value.clone()
    }

    pub fn offset_of(&self, place: &Place) -> Option<usize> {
        let name = match *place {
            Place::Unknown | Place::Line { .. } => return None,
            Place::Field(name) | Place::Key(name, _) => name,
            Place::Cell { .. } => "map",
            Place::OtherSide(_) | Place::OtherSideCell { .. } => "other_sides",
        };
        let Some(field) = self.field(name) else { return Some(0) };
        let glyph = |rows: &[Range<usize>], x, y: usize| {
            rows.get(y).map(|row| row.start + glyph_offset(&self.text[row.clone()], x))
        };
        let within = match *place {
            Place::Key(_, index) => field.items.get(index).map(|key| key.start),
            Place::Cell { x, y } => glyph(&field.items, x, y),
            Place::OtherSide(index) => field.lists.get(index).map(|(opening, _)| *opening),
            Place::OtherSideCell { index, x, y } => {
                field.lists.get(index).and_then(|(_, rows)| glyph(rows, x, y))
            }
            _ => None,
        };
        Some(within.unwrap_or(field.name.start))
    }
}

/// Where the glyph at `x` starts in a quoted row.
fn glyph_offset(row: &str, x: usize) -> usize {
    let mut chars = row.char_indices().skip_while(|(_, c)| !matches!(c, '"' | '\'')).skip(1);
    for _ in 0..x {
        if chars.next().is_some_and(|(_, c)| c == '\\' && !row.starts_with('r')) {
            chars.next();
        }
    }
    chars.next().map_or(0, |(offset, _)| offset)
}
