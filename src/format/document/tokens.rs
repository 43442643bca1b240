//! Splits RON text into tokens. It knows just enough of RON to find brackets and fields, and to skip over quoted
//! texts and comments.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// One character of white space, or a whole comment.
    Blank,
    /// A name or a number: a run of ASCII letters, digits and underscores.
    Word,
    /// A string, a raw string or a character, with its quotes.
    Quoted,
    /// An opening bracket of any kind.
    Open,
    /// A closing bracket of any kind.
    Close,
    Colon,
    Comma,
    /// Any other single character.
    Other,
}

/// Returns the tokens of `text` from `offset` on, each with its span, and leaves out the blanks.
///
/// The tokens end early at anything that [`next_token`] refuses.
pub fn tokens(text: &str, offset: usize) -> impl Iterator<Item = (Token, Range<usize>)> {
    tokens_and_blanks(text, offset).filter(|(token, _)| *token != Token::Blank)
}

/// Returns the comments of `text`, each with its `//` or `/* */`.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let blanks = tokens_and_blanks(text, 0).filter(|(token, _)| *token == Token::Blank);
    blanks.map(|(_, span)| text[span].trim_end()).filter(|blank| !blank.is_empty())
}

fn tokens_and_blanks(text: &str, mut offset: usize) -> impl Iterator<Item = (Token, Range<usize>)> {
    std::iter::from_fn(move || {
        let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
        let (token, length) = next_token(rest).ok()?;
        let span = offset..offset + length;
        offset = span.end;
        Some((token, span))
    })
}

/// Finds the comma or closing bracket that ends the field or value at `offset`, and returns it with its offset.
pub fn end_of_entry(text: &str, offset: usize) -> Option<(Token, usize)> {
    let mut depth = 0;
    for (token, span) in tokens(text, offset) {
        match token {
            Token::Comma | Token::Close if depth == 0 => return Some((token, span.start)),
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Returns the token that `rest` starts with and its length in bytes, or else a message for the file's author.
pub fn next_token(rest: &str) -> Result<(Token, usize), &'static str> {
    const UNCLOSED_QUOTE: &str = "this quote is never closed; add the closing quote";
    const UNCLOSED_COMMENT: &str = "this comment is never closed; add `*/`";

    let first = rest.chars().next().unwrap_or(' ');
    Ok(match first {
        '/' if rest.starts_with("//") => (Token::Blank, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => (Token::Blank, block_comment_length(rest).ok_or(UNCLOSED_COMMENT)?),
        '"' | '\'' => (Token::Quoted, quoted_length(rest, first).ok_or(UNCLOSED_QUOTE)?),
        'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
            (Token::Quoted, raw_string_length(rest).ok_or(UNCLOSED_QUOTE)?)
        }
        '(' | '[' | '{' => (Token::Open, 1),
        ')' | ']' | '}' => (Token::Close, 1),
        ':' => (Token::Colon, 1),
        ',' => (Token::Comma, 1),
        '“' | '”' | '‘' | '’' => return Err("this is a curly quote; type a straight one"),
        _ if is_word_char(first) => (Token::Word, rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())),
        _ if first.is_whitespace() => (Token::Blank, first.len_utf8()),
        _ if first.is_control() => {
            return Err("this is a control character, such as a color code; remove it");
        }
        _ => (Token::Other, first.len_utf8()),
    })
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Returns `None` if the quote is not closed on the same line. No string of ours spans lines, and stopping there
/// reports a missing quote on the line that lacks it.
fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut chars = rest.char_indices().skip(1);
    while let Some((offset, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\n' => break,
            _ if c == quote => return Some(offset + 1),
            _ => {}
        }
    }
    None
}

/// Measures a raw string such as `r#"text"#`, which ends with as many `#` as it starts with.
fn raw_string_length(rest: &str) -> Option<usize> {
    let quote = rest.find('"')?;
    let closing = format!("\"{}", &rest[1..quote]);
    let contents_start = quote + 1;
    let contents_length = rest[contents_start..].find(&closing)?;
    Some(contents_start + contents_length + closing.len())
}

/// Measures a `/* */` comment, which may have others nested in it.
fn block_comment_length(rest: &str) -> Option<usize> {
    let mut offset = "/*".len();
    let mut depth = 1;
    while depth > 0 {
        match rest.as_bytes().get(offset..offset + 2)? {
            b"/*" => {
                depth += 1;
                offset += 2;
            }
            b"*/" => {
                depth -= 1;
                offset += 2;
            }
            _ => offset += 1,
        }
    }
    Some(offset)
}
