//! Helpers for text: making untrusted text safe to print, building phrases, suggesting spellings, and turning
//! titles into ids and file names.

use std::borrow::Cow;

/// The most characters of the player's input that a message quotes.
const MAX_QUOTED_CHARS: usize = 40;
/// The most characters of a title that go into a file name.
const MAX_SLUG_CHARS: usize = 40;
/// The most characters of a misspelled word that are compared, which bounds the time that comparing takes.
const MAX_COMPARED_CHARS: usize = 64;
/// A suggestion lists all the choices if there are at most this many, and otherwise only a few examples.
const MAX_LISTED_CHOICES: usize = 16;
const EXAMPLE_CHOICES: usize = 6;

/// Returns whether `c` is unsafe to print, because a terminal could treat it as an instruction.
///
/// Besides the usual control characters, this covers Unicode's line and paragraph separators, and the
/// bidirectional controls that reorder the text around them.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes untrusted text safe to print on one line.
///
/// Each control character becomes `?`, and anything after the first `max_chars` characters becomes `...`.
pub fn sanitize(text: &str, max_chars: usize) -> String {
    let mut safe: String =
        text.chars().take(max_chars).map(|c| if is_control(c) { '?' } else { c }).collect();
    if text.chars().nth(max_chars).is_some() {
        safe.push_str("...");
    }
    safe
}

/// Sanitizes a piece of the player's input and puts it in backticks, for use in a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", sanitize(text, MAX_QUOTED_CHARS))
}

/// Writes a number with its noun, such as "1 act" or "2 acts". The plural is always made by adding "s".
pub fn pluralize(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// Joins items as a sentence would. With the conjunction "and", that gives "a", "a and b" or "a, b and c".
pub fn join_list<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// Converts the first character to upper case.
pub fn capitalize(text: &str) -> String {
    let mut chars = text.chars();
    let Some(first) = chars.next() else { return String::new() };
    first.to_uppercase().chain(chars).collect()
}

/// Breaks `text` into lines of at most `width` columns, at spaces where it can.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    // Breaking at hyphens would split words such as "team-mates", and the start of a share code.
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Cow::into_owned).collect()
}

/// Returns the candidate of which `word` is most likely a misspelling, or `None` if no candidate is close.
pub fn closest_match<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(MAX_COMPARED_CHARS).collect();
    let max_typos = |candidate: &str| 1 + candidate.len() / 4;
    candidates
        .into_iter()
        .map(|candidate| (strsim::damerau_levenshtein(&word, candidate), candidate))
        .filter(|(typos, candidate)| *typos <= max_typos(candidate))
        .min()
        .map(|(_, candidate)| candidate)
}

/// Returns advice to end an error about an unknown `word`: the closest of `choices`, or else a list of them.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    if let Some(choice) = closest_match(word, choices.iter().copied()) {
        format!("did you mean `{choice}`?")
    } else if choices.len() > MAX_LISTED_CHOICES {
        format!("use one such as {}", join_list(&choices[..EXAMPLE_CHOICES], "or"))
    } else {
        format!("use {}", join_list(choices, "or"))
    }
}

/// Turns a name into an id that is easy to type on a command line: "Zoë's Pack" becomes "zoës-pack".
pub fn name_to_id(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    hyphenate(&name, char::is_alphanumeric).unwrap_or_else(|| "untitled".to_owned())
}

/// Turns text into lower-case ASCII words joined by hyphens, which are safe as part of a file name on any system.
pub fn slug(text: &str) -> String {
    let text = sanitize(text, MAX_SLUG_CHARS).to_ascii_lowercase();
    hyphenate(&text, |c| c.is_ascii_alphanumeric()).unwrap_or_else(|| "level".to_owned())
}

/// Joins the words of `text` with hyphens and drops everything else. Returns `None` if there are no words.
fn hyphenate(text: &str, is_word_char: impl Fn(char) -> bool) -> Option<String> {
    let words: Vec<&str> = text.split(|c| !is_word_char(c)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { None } else { Some(words.join("-")) }
}

/// Returns a [`slug`] that is safe as a whole file name, because it is none of the names that Windows reserves.
pub fn file_stem(text: &str) -> String {
    let slug = slug(text);
    if is_windows_device_name(&slug) { format!("{slug}-1") } else { slug }
}

/// Returns whether Windows treats a file of this name as a device, as it does in any folder and with any extension.
pub fn is_windows_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    if let Some(port) = stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        return matches!(port.parse(), Ok('0'..='9' | '¹' | '²' | '³'));
    }
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_counts_columns_and_keeps_accents_with_their_letters() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("日本語", 4), ["日本", "語"]);
        assert_eq!(wrap("e\u{301}e\u{301}e\u{301}", 2), ["e\u{301}e\u{301}", "e\u{301}"]);
    }

    #[test]
    fn sanitized_text_is_short_and_has_no_escapes() {
        assert_eq!(sanitize("a\u{1b}[2Jb\u{9b}", 20), "a?[2Jb?");
        assert_eq!(sanitize("abcdef", 3), "abc...");
        assert_eq!(slug("../../Été 2"), "t-2");
    }

    #[test]
    fn no_file_stem_is_a_windows_device_name() {
        let stems = ["Aux", "NUL!", "com1", "Com 1", "Console"].map(file_stem);
        assert_eq!(stems, ["aux-1", "nul-1", "com1-1", "com-1", "console"]);
        for name in ["CON", "con .txt", "LPT²"] {
            assert!(is_windows_device_name(name), "{name}");
        }
    }
}
