//! Finds the share codes in a message.
//!
//! A code may be broken over lines, and the words after it are made of its own alphabet. So its end is the first
//! gap at which its checksum is right.

use std::ops::Range;

use data_encoding::BASE32_NOPAD;

use super::code::{is_noise, split};

const MOST_CODES: usize = 100;

/// No level has a shorter code, and few file names are so long.
const SHORTEST_CODE: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundCode {
    pub text: String,
    /// Its checksum is right. If not, `text` goes as far as it might.
    pub is_whole: bool,
}

/// Whether `text` is meant as a code or holds one, even a damaged one.
pub fn has_code(text: &str) -> bool {
    split(text).is_some() || find(text).iter().any(|code| code.text.len() >= SHORTEST_CODE)
}

/// Where `text` has the `salo1-` that a code begins with.
pub fn opening_at(text: &str) -> Option<usize> {
    openings(&text.to_ascii_lowercase()).next().map(|opening| opening.start)
}

/// In order, and each only once.
pub fn find(message: &str) -> Vec<FoundCode> {
    let (mut text, mut gaps) = (String::new(), Vec::new());
    for word in message.split(is_noise).filter(|word| !word.is_empty()) {
        text.push_str(&word.to_ascii_lowercase());
        gaps.push(text.len());
    }
    let openings: Vec<Range<usize>> = openings(&text).take(MOST_CODES + 1).collect();
    let mut found = Vec::new();
    for (index, opening) in openings.iter().enumerate().take(MOST_CODES) {
        let rest = &text[opening.end..openings.get(index + 1).map_or(text.len(), |next| next.start)];
        let body = rest.split(|c| !matches!(c, 'a'..='z' | '2'..='7')).next().unwrap_or_default();
        let later_gaps = &gaps[gaps.partition_point(|gap| *gap <= opening.end)..];
        let ends = later_gaps.iter().map(|gap| gap - opening.end).take_while(|end| *end < body.len());
        let end = end_with_true_checksum(body, ends.chain([body.len()]));
        let text = text[opening.start..opening.end + end.unwrap_or(body.len())].to_owned();
        let code = FoundCode { text, is_whole: end.is_some() };
        if !found.contains(&code) {
            found.push(code);
        }
    }
    found
}

fn openings(lower_case: &str) -> impl Iterator<Item = Range<usize>> {
    lower_case.match_indices("salo").filter_map(|(start, name)| {
        let rest = &lower_case.as_bytes()[start + name.len()..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        ((1..=3).contains(&digits) && rest.get(digits) == Some(&b'-'))
            .then_some(start..start + name.len() + digits + 1)
    })
}

/// `ends` rise, so one running checksum serves them all.
fn end_with_true_checksum(body: &str, ends: impl Iterator<Item = usize>) -> Option<usize> {
    let padded = body.to_ascii_uppercase() + &"A".repeat(body.len().next_multiple_of(8) - body.len());
    let bytes = BASE32_NOPAD.decode(padded.as_bytes()).ok()?;
    let (mut hasher, mut hashed) = (crc32fast::Hasher::new(), 0);
    for end in ends {
        let Some((packed, checksum)) = bytes[..end * 5 / 8].split_last_chunk() else { continue };
        hasher.update(&packed[hashed..]);
        hashed = packed.len();
        if hashed > 0 && hasher.clone().finalize() == u32::from_le_bytes(*checksum) {
            return Some(end);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::code;
    use crate::store::built_in;
    use crate::testing::{any_damage, check};

    fn code_of(id: &str) -> String {
        code::encode(&built_in::find(id).unwrap().level)
    }

    fn whole_codes(message: &str) -> Vec<String> {
        find(message).into_iter().filter(|code| code.is_whole).map(|code| code.text).collect()
    }

    #[test]
    fn a_code_is_found_among_words_however_it_was_wrapped() {
        let (one, other) = (code_of("the-door"), code_of("first-gust"));
        let (head, tail) = one.split_at(30);
        for message in [
            format!("try this: {one} have fun"),
            format!("[12:03] <Zoë> salo is good, `{}`!", one.to_uppercase()),
            format!("> {head}\r\n> {tail}\r\n\r\na b c"),
            format!("https://example.org/#{one}&x=1"),
            format!("{head} oops, all of it: {one} and again {one}"),
        ] {
            assert_eq!(whole_codes(&message), [one.as_str()], "{message}");
            assert!(has_code(&message));
        }
        for gap in ["\n", " or ", ", ", ""] {
            assert_eq!(whole_codes(&format!("{one}{gap}{other}")), [one.as_str(), &other]);
        }
        assert!(!has_code("rooms/salo2-final.ron") && !has_code("salo-0-001.ron") && has_code("salo1-abc"));
    }

    #[test]
    fn fuzzed_messages() {
        let codes = [code_of("the-door"), code_of("first-gust")];
        let (message, mut whole) = (format!("try “{}” or\n> {} é", codes[0], codes[1]), 0);
        check(2000, any_damage(), |damage| {
            for found in whole_codes(&String::from_utf8_lossy(&damage.done_to(message.as_bytes()))) {
                // Its version is outside the checksum, and so are the spare bits of its last character.
                let level = code::decode(&found);
                assert!(codes.iter().any(|code| found.contains(&code[6..code.len() - 1])), "{found}");
                whole += usize::from(level.is_ok());
            }
        });
        assert!(whole > 500, "{whole}");
    }
}
