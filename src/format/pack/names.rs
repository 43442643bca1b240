//! The names in a pack: its own name, its author, and the titles of its worlds.
//!
//! In the text of a pack, `\u{...}` stands for any character, and a backslash at the end of a line joins that line to
//! the next.

use super::LINE_WIDTH;
use crate::games::about::MAX_TITLE_CHARS;
use crate::text::is_control;

/// A line of a name is broken after this many bytes, which leaves room for the tag, an escape and a backslash.
const BREAK_AFTER: usize = LINE_WIDTH - 20;

/// Returns `name` with each run of white space as one space, or else why it cannot be used.
pub fn normalize_name(name: &str) -> Result<String, String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(c) = name.chars().find(|c| is_control(*c)) {
        return Err(format!("this name holds the control character {}; remove it", c.escape_unicode()));
    }
    if name.chars().count() > MAX_TITLE_CHARS {
        return Err(format!("this name is over {MAX_TITLE_CHARS} characters; shorten it"));
    }
    Ok(name)
}

/// Escapes whatever mail could change or the parser could misread, and breaks a long name into lines.
pub fn escape(name: &str) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for c in name.chars() {
        // A space at the start of a line would be lost.
        if text.len() - line_start > BREAK_AFTER && c != ' ' {
            text += "\\\n";
            line_start = text.len();
        }
        match c {
            ' '..='~' if !"\\[]>".contains(c) => text.push(c),
            _ => text.extend(c.escape_unicode()),
        }
    }
    text
}

/// Undoes [`escape`], and checks the name. The lines of `value` must already be joined by single spaces.
pub fn parse(value: &str) -> Result<String, String> {
    let mut pieces = value.split('\\');
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some(next_line) = piece.strip_prefix(' ') {
            name += next_line;
        } else if let Some((c, rest)) = parse_unicode_escape(piece) {
            name.push(c);
            name += rest;
        } else {
            return Err("a backslash must begin an escape such as \\u{e9}".to_owned());
        }
    }
    // Unescaped, this character is what lossy decoding left of a name that was typed in some other encoding.
    if value.contains(char::REPLACEMENT_CHARACTER) {
        return Err("this is not UTF-8 or UTF-16 text; save the file as UTF-8".to_owned());
    }
    normalize_name(&name)
}

/// Parses the `u{e9}` at the start of `text`, and returns its character with the rest of the text.
fn parse_unicode_escape(text: &str) -> Option<(char, &str)> {
    let (digits, rest) = text.strip_prefix("u{")?.split_once('}')?;
    let c = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    Some((c, rest))
}
