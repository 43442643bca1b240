//! Explains an error of the `ron` crate to the person who wrote the file.
//!
//! `ron` describes an error in terms of its grammar, and often points just before the token that caused it. This
//! module finds that token, and words the cause as advice.

use std::ops::Range;

use ron::Error::*;
use ron::error::{Position, SpannedError};

use super::tokens::{Token, tokens};
use crate::format::parse_error::ParseError;
use crate::text::{quote, sanitize, suggest};

/// Converts the `error` that `ron` found in `parsed`, and places it in `original`.
///
/// The two texts have the same tokens, but may differ in their quotes, and so in their columns.
pub fn explain(error: SpannedError, parsed: &str, original: &str) -> ParseError {
    // `ron` points at the last thing that it read, which may be the blanks before the token.
    let reported = offset_of(error.span.start, parsed);
    let token_index = tokens(parsed, 0).take_while(|(_, span)| span.end <= reported).count();

    let error = SyntaxError { text: parsed, error: error.code, token: nth_token(parsed, token_index) };
    ParseError::at(original, nth_token(original, token_index).start, error.cause())
}

/// Converts a line and a column, which both count from 1, to a byte offset.
fn offset_of(Position { line, col }: Position, text: &str) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let within_line: usize = text[line_start..].chars().take(col.saturating_sub(1)).map(char::len_utf8).sum();
    line_start + within_line
}

/// Returns the span of a token, or an empty span at the end of the text if there are too few tokens.
fn nth_token(text: &str, index: usize) -> Range<usize> {
    let end = text.trim_end().len();
    tokens(text, 0).nth(index).map_or(end..end, |(_, span)| span)
}

/// An error of `ron`, with the token of `text` that caused it.
struct SyntaxError<'a> {
    text: &'a str,
    error: ron::Error,
    token: Range<usize>,
}

impl SyntaxError<'_> {
    /// Says what is wrong and how to correct it. The first arm that fits is the most specific.
    fn cause(&self) -> String {
        let cause = match &self.error {
            _ if self.is_about_timer() => "a timer has its steps in brackets, from 1 to 20, like `Timer(3)`",
            NoSuchStructField { expected, found, .. } => {
                &format!("unknown field {}; {}", quote(found), suggest(found, expected))
            }
            NoSuchEnumVariant { expected, found, .. } => {
                &format!("unknown value {}; {}", quote(found), suggest(found, expected))
            }
            MissingStructField { field, .. } => {
                &format!("the field `{field}` is missing; add it before this bracket")
            }
            DuplicateStructField { field, .. } => &format!("the field `{field}` is given twice; remove one"),
            ExpectedDifferentStructName { expected, found } => {
                &format!("unknown name {}; did you mean `{expected}`?", quote(found))
            }
            _ if self.token_text() == "#" => "a comment starts with `//`, and a row is in double quotes",
            ExpectedChar | ExpectedString if self.is_field_name() => {
                "a closing bracket is missing before this field"
            }
            ExpectedChar => "expected a key: one character in single quotes, like 'A'",
            ExpectedString => "expected text in double quotes",
            ExpectedIdentifier => "expected a name, without quotes",
            SuggestRawIdentifier(found) => &format!("expected a name, and not {}", quote(found)),
            ExpectedBoolean => "expected `true` or `false`",
            ExpectedInteger => "expected a whole number, without quotes",
            IntegerOutOfBounds | InvalidValueForType { .. } if self.is_number() => {
                "this number is out of range"
            }
            ExpectedArray => "expected a list in square brackets, like [\"a\", \"b\"]",
            ExpectedMap => "expected a table in curly brackets, like {'A': ...}",
            ExpectedStructLike | ExpectedNamedStructLike(_) => {
                "expected round brackets, like (name: value) or (2, 3)"
            }
            ExpectedMapColon => "expected a colon after the name",
            ExpectedComma => "expected a comma; one may be missing just before this",
            TrailingCharacters => "this is after the last bracket; one may be closed too soon",
            Eof => "the file ends too soon; a closing bracket may be missing",
            other => &sanitize(&other.to_string(), 160),
        };
        cause.to_owned()
    }

    fn token_text(&self) -> &str {
        &self.text[self.token.clone()]
    }

    /// Returns whether the token is a word before a colon. One letter is more likely a key that lacks its quotes.
    fn is_field_name(&self) -> bool {
        let next_two = tokens(self.text, self.token.start).take(2).map(|(token, _)| token);
        next_two.eq([Token::Word, Token::Colon]) && self.token.len() > 1
    }

    fn is_number(&self) -> bool {
        self.token_text().starts_with(|c: char| c.is_ascii_digit() || c == '-')
    }

    /// Returns whether the error is in how a timer's steps are written, which people guess at in many ways.
    fn is_about_timer(&self) -> bool {
        if let NoSuchStructField { expected, found, .. } = &self.error {
            return found == "steps" && expected.contains(&"kind");
        }
        let up_to_error = tokens(self.text, 0).take_while(|(_, span)| span.start <= self.token.start);
        let words: Vec<&str> = up_to_error.map(|(_, span)| &self.text[span]).collect();
        matches!(
            words[..],
            [.., "kind", ":", "timer"] | [.., "kind", ":", "timer", _] | [.., "kind", ":", "timer", "(", _]
        )
    }
}
