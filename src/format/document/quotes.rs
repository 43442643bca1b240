//! Lets a person type either kind of quotes.
//!
//! RON wants single quotes around a `char` and double quotes around a string. Our files have a `char` in only two
//! places: as the key of a table, as in `{'A': ...}`, and as the `switch` of a wall. So the tokens before a quoted
//! text are enough to say which quotes it needs.

use super::tokens::{Token, tokens};

/// Returns `text` with the quotes that RON expects. Its names must already be in lower case.
///
/// The result has the same tokens in the same order, though escapes may make some of them longer.
pub fn normalize_quotes(text: &str) -> String {
    let mut normalized = String::with_capacity(text.len());
    let mut copied_to = 0;
    // For each bracket that is open, whether it starts a table with `char` keys.
    let mut has_char_keys = Vec::new();
    let mut last_two = ["", ""];

    for (token, span) in tokens(text, 0) {
        let written = &text[span.clone()];
        match token {
            // The `keys` of the settings is the one table whose keys are strings.
            Token::Open => has_char_keys.push(written == "{" && last_two != ["keys", ":"]),
            Token::Close => _ = has_char_keys.pop(),
            Token::Quoted => {
                let is_char_key = has_char_keys.last() == Some(&true) && last_two[1] != ":";
                let needs_char = is_char_key || last_two == ["switch", ":"];
                let requoted = if needs_char { to_char_literal(written) } else { to_string_literal(written) };
                if let Some(requoted) = requoted {
                    normalized += &text[copied_to..span.start];
                    normalized += &requoted;
                    copied_to = span.end;
                }
            }
            _ => {}
        }
        last_two = [last_two[1], written];
    }
    normalized + &text[copied_to..]
}

/// Turns `"A"` into `'A'`. Returns `None` unless `literal` is a string of one character.
fn to_char_literal(literal: &str) -> Option<String> {
    if literal.starts_with('\'') {
        return None;
    }
    let glyph: char = ron::from_str::<String>(literal).ok()?.parse().ok()?;
    Some(format!("{glyph:?}"))
}

/// Turns `'say "hi"'` into `"say \"hi\""`. Returns `None` unless `literal` is in single quotes.
fn to_string_literal(literal: &str) -> Option<String> {
    let contents = literal.strip_prefix('\'')?.strip_suffix('\'')?;
    let mut string = String::from('"');
    let mut is_escaped = false;
    for c in contents.chars() {
        if c == '"' && !is_escaped {
            string.push('\\');
        }
        string.push(c);
        is_escaped = c == '\\' && !is_escaped;
    }
    string.push('"');
    Some(string)
}
