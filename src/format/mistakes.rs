//! What RON's errors mean to a person, and how to read on past some of them.

use std::ops::Range;

use ron::Error::*;

use super::tokens::{Token, end_of_entry, tokens};
use crate::text::{closest, quote, suggest, tame};

/// An error of `ron`, at the token that it is about.
pub struct Mistake<'a> {
    text: &'a str,
    error: ron::Error,
    token: Range<usize>,
}

/// A change that lets the parser go on. It adds and removes no line.
pub struct Mend {
    pub span: Range<usize>,
    pub with: String,
    pub confidence: Confidence,
}

/// How likely it is that the mended text says what its writer meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confidence {
    /// Nothing need be said.
    Certain,
    /// A misspelled name has been given its nearest spelling.
    Likely,
    /// A value has been made up or dropped, only so that the rest can be parsed.
    None,
}

impl<'a> Mistake<'a> {
    pub fn new(text: &'a str, error: ron::error::SpannedError) -> Self {
        let ron::error::Position { line, col } = error.span.start;
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let within: usize = text[line_start..].chars().take(col.saturating_sub(1)).map(char::len_utf8).sum();
        // `ron` points at the last thing that it read, which may be the blanks before the token.
        let end = text.trim_end().len();
        let mut spans = tokens(text, 0).map(|(_, span)| span);
        let token = spans.find(|span| span.end > line_start + within).unwrap_or(end..end);
        Self { text, error: error.code, token }
    }

    pub fn offset(&self) -> usize {
        self.token.start
    }

    pub fn cause(&self) -> String {
        let cause = match &self.error {
            _ if self.is_about_a_timer() => {
                "a timer has its steps in brackets, from 1 to 20, like `Timer(3)`"
            }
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
            _ if self.text[self.token.clone()] == *"#" => {
                "a comment starts with `//`, and a row is in double quotes"
            }
            ExpectedChar | ExpectedString if self.is_a_field() => {
                "a closing bracket is missing before this field"
            }
            ExpectedChar => "expected a key: one character in single quotes, like 'A'",
            ExpectedString => "expected text in double quotes",
            ExpectedIdentifier => "expected a name, without quotes",
            SuggestRawIdentifier(found) => &format!("expected a name, and not {}", quote(found)),
            ExpectedBoolean => "expected `true` or `false`",
            ExpectedInteger => "expected a whole number, without quotes",
            IntegerOutOfBounds | InvalidValueForType { .. } if self.is_a_number() => {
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
            other => &tame(&other.to_string(), 160),
        };
        cause.to_owned()
    }

    /// A name of one letter is more likely a key without its quotes.
    fn is_a_field(&self) -> bool {
        let next = Vec::from_iter(tokens(self.text, self.token.start).take(2).map(|(token, _)| token));
        next == [Token::Word, Token::Colon] && self.token.len() > 1
    }

    fn is_a_number(&self) -> bool {
        self.text[self.token.clone()].starts_with(|c: char| c.is_ascii_digit() || c == '-')
    }

    fn is_about_a_timer(&self) -> bool {
        if let NoSuchStructField { expected, found, .. } = &self.error {
            return found == "steps" && expected.contains(&"kind");
        }
        let before = tokens(self.text, 0).take_while(|(_, span)| span.start <= self.token.start);
        let words = Vec::from_iter(before.map(|(_, span)| &self.text[span]));
        matches!(
            words[..],
            [.., "kind", ":", "timer"] | [.., "kind", ":", "timer", _] | [.., "kind", ":", "timer", "(", _]
        )
    }

    pub fn mend(&self) -> Option<Mend> {
        let (token, written) = (self.token.clone(), &self.text[self.token.clone()]);
        let guess =
            |span, with: &str| Some(Mend { span, with: with.to_owned(), confidence: Confidence::None });
        let requoted = |with| Some(Mend { span: token.clone(), with, confidence: Confidence::Certain });
        match &self.error {
            ExpectedChar => {
                requoted(format!("{:?}", ron::from_str::<String>(written).ok()?.parse::<char>().ok()?))
            }
            ExpectedString => {
                let inner = written.strip_prefix('\'')?.strip_suffix('\'')?;
                requoted(format!("\"{}\"", inner.replace("\\\"", "\"").replace('"', "\\\"")))
            }
            NoSuchStructField { expected, found, .. } | NoSuchEnumVariant { expected, found, .. }
                if found == written
                    && let Some(name) = closest(found, expected.iter().copied()) =>
            {
                Some(Mend { span: token, with: name.to_owned(), confidence: Confidence::Likely })
            }
            NoSuchStructField { .. } | DuplicateStructField { .. } => {
                let (last, end) = end_of_entry(self.text, token.start)?;
                let span = token.start..end + usize::from(last == Token::Comma);
                guess(span.clone(), &self.text[span].replace(|c| c != '\n', " "))
            }
            NoSuchEnumVariant { expected, .. } => {
                let span = token.start..end_of_entry(self.text, token.start)?.1;
                let span = span.start..span.start + self.text[span].trim_end().len();
                guess(span.clone(), expected.first().filter(|_| !self.text[span].contains('\n'))?)
            }
            _ => None,
        }
    }
}
