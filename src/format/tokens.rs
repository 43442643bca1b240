//! Splits RON text into words, quoted texts and marks.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Blank,
    Word,
    Quoted,
    Open,
    Close,
    Colon,
    Comma,
    Other,
}

/// From `offset` on, without the blanks.
pub fn tokens(text: &str, offset: usize) -> impl Iterator<Item = (Token, Range<usize>)> {
    tokens_and_blanks(text, offset).filter(|(token, _)| *token != Token::Blank)
}

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let blanks = tokens_and_blanks(text, 0).filter(|(token, _)| *token == Token::Blank);
    blanks.map(|(_, span)| text[span].trim_end()).filter(|blank| !blank.is_empty())
}

fn tokens_and_blanks(text: &str, mut offset: usize) -> impl Iterator<Item = (Token, Range<usize>)> {
    std::iter::from_fn(move || {
        let (token, length) = next_token(text.get(offset..).filter(|rest| !rest.is_empty())?).ok()?;
        offset += length;
        Some((token, offset - length..offset))
    })
}

/// The comma or the bracket that ends the value or the field which starts at `offset`.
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

/// The token that `rest` starts with, and its length in bytes.
pub fn next_token(rest: &str) -> Result<(Token, usize), &'static str> {
    const UNCLOSED: &str = "this quote is never closed; add the closing quote";
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let first = rest.chars().next().unwrap_or(' ');
    Ok(match first {
        '/' if rest.starts_with("//") => (Token::Blank, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => {
            (Token::Blank, comment_length(rest).ok_or("this comment is never closed; add `*/`")?)
        }
        '"' | '\'' => (Token::Quoted, quoted_length(rest, first).ok_or(UNCLOSED)?),
        'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
            let opening = rest.find('"').ok_or(UNCLOSED)? + 1;
            let closing = format!("\"{}", &rest[1..opening - 1]);
            (Token::Quoted, opening + rest[opening..].find(&closing).ok_or(UNCLOSED)? + closing.len())
        }
        '(' | '[' | '{' => (Token::Open, 1),
        ')' | ']' | '}' => (Token::Close, 1),
        ':' => (Token::Colon, 1),
        ',' => (Token::Comma, 1),
        '“' | '”' | '‘' | '’' => return Err("this is a curly quote; type a straight one"),
        _ if in_word(first) => (Token::Word, rest.find(|c| !in_word(c)).unwrap_or(rest.len())),
        _ if first.is_whitespace() => (Token::Blank, first.len_utf8()),
        _ if first.is_control() => {
            return Err("this is a control character, such as a color code; remove it");
        }
        _ => (Token::Other, first.len_utf8()),
    })
}

/// No string of ours spans lines, so a missing quote is reported on its own line.
fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut chars = rest.char_indices().skip(1);
    while let Some((offset, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' => break,
            _ if c == quote => return Some(offset + 1),
            _ => {}
        }
    }
    None
}

fn comment_length(rest: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}
