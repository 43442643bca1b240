//! Small helpers for the words that players read.

use std::borrow::Cow;

/// Whether a terminal could take `c` as an instruction, or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes untrusted text safe to print on one line, and no longer than `limit` characters.
pub fn tame(text: &str, limit: usize) -> String {
    let mut tamed: String = text.chars().take(limit).map(|c| if is_control(c) { '?' } else { c }).collect();
    if text.chars().nth(limit).is_some() {
        tamed.push_str("...");
    }
    tamed
}

/// A piece of the player's input, as a message quotes it.
pub fn quote(text: &str) -> String {
    format!("`{}`", tame(text, 40))
}

/// `count(2, "act")` is "2 acts".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// "a", "a and b", "a, b and c".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, joiner: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joiner} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn capitalize(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).collect();
    candidates
        .into_iter()
        .map(|candidate| (strsim::damerau_levenshtein(&word, candidate), candidate))
        .filter(|(distance, candidate)| *distance <= 1 + candidate.len() / 4)
        .min()
        .map(|(_, candidate)| candidate)
}

/// A likely fix for an unknown `word`: its nearest spelling, or else all the choices.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    match closest(word, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.len() > 16 => format!("use one such as {}", list(&choices[..6], "or")),
        None => format!("use {}", list(choices, "or")),
    }
}

/// Lower-case ASCII words joined by hyphens. It is safe as part of a file name everywhere.
pub fn slug(text: &str) -> String {
    let text = tame(text, 40).to_ascii_lowercase();
    let words: Vec<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    if words.is_empty() { "level".to_owned() } else { words.join("-") }
}

/// A slug that is safe as a whole file name.
pub fn file_stem(text: &str) -> String {
    let slug = slug(text);
    if is_a_device(&slug) { format!("{slug}-1") } else { slug }
}

/// Whether Windows takes a file of this name for a device, in any folder and with any extension.
pub fn is_a_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt")).and_then(|digit| digit.parse().ok());
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || matches!(port, Some('0'..='9' | '¹' | '²' | '³'))
}

/// Lower-case words of any alphabet joined by hyphens, for typing on a command line.
pub fn id_of(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-") }
}

/// Breaks `text` into lines of at most `width` columns, at spaces where it can.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    // Not at hyphens, which would split "team-mates" and the start of a share code.
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Cow::into_owned).collect()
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
    fn tamed_text_is_short_and_has_no_escapes() {
        assert_eq!(tame("a\u{1b}[2Jb\u{9b}", 20), "a?[2Jb?");
        assert_eq!(tame("abcdef", 3), "abc...");
        assert_eq!(slug("../../Été 2"), "t-2");
    }

    #[test]
    fn no_file_stem_is_a_device() {
        let stems = ["Aux", "NUL!", "com1", "Com 1", "Console"].map(file_stem);
        assert_eq!(stems, ["aux-1", "nul-1", "com1-1", "com-1", "console"]);
        assert!(["CON", "con .txt", "LPT²"].into_iter().all(is_a_device));
    }
}
