//! Finds the share codes in a message, such as a pasted mail or line of chat.
//!
//! The start of a code is easy to find by its *prefix*, such as `salo2-`. The end is not: a code may be broken over
//! several lines, and the words after it are made of the same letters. So every end of a word is tried in turn, and
//! the code ends at the first one where its checksum is right.

use std::ops::Range;

use data_encoding::BASE32_NOPAD;

use super::code::{MAX_VERSION_DIGITS, is_noise, split_version};

/// The most prefixes that are examined in one message.
const MAX_CODES: usize = 100;

/// No level has a shorter code, and few file names are this long.
const MIN_CODE_LENGTH: usize = 40;

/// A code that was found in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundCode {
    /// The code in lower case, without white space or quotes.
    pub text: String,
    /// Whether the checksum is right. If not, `text` runs on for as long as the characters could belong to a code.
    pub is_complete: bool,
}

/// Returns the codes in `message` in order, without repeats. Damaged codes are included.
pub fn find_codes(message: &str) -> Vec<FoundCode> {
    // Join the words, and remember where each one ended.
    let mut text = String::new();
    let mut word_ends = Vec::new();
    for word in message.split(is_noise).filter(|word| !word.is_empty()) {
        text.push_str(&word.to_ascii_lowercase());
        word_ends.push(text.len());
    }

    // One extra prefix is needed, to mark where the last code must stop.
    let prefixes: Vec<Range<usize>> = prefix_spans(&text).take(MAX_CODES + 1).collect();
    let mut found = Vec::new();
    for (index, prefix) in prefixes.iter().enumerate().take(MAX_CODES) {
        let limit = prefixes.get(index + 1).map_or(text.len(), |next| next.start);
        let code = read_code(&text[..limit], prefix, &word_ends);
        if !found.contains(&code) {
            found.push(code);
        }
    }
    found
}

/// Returns whether `text` is a code or holds one, even a damaged one. This tells a code from a file name.
pub fn has_code(text: &str) -> bool {
    split_version(text).is_some() || find_codes(text).iter().any(|code| code.text.len() >= MIN_CODE_LENGTH)
}

/// Returns the offset of the first prefix in `text`, in any letter case.
pub fn find_prefix(text: &str) -> Option<usize> {
    prefix_spans(&text.to_ascii_lowercase()).next().map(|prefix| prefix.start)
}

fn prefix_spans(lower_case: &str) -> impl Iterator<Item = Range<usize>> {
    lower_case.match_indices("salo").filter_map(|(start, name)| {
        let rest = &lower_case.as_bytes()[start + name.len()..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_prefix = (1..=MAX_VERSION_DIGITS).contains(&digits) && rest.get(digits) == Some(&b'-');
        is_prefix.then_some(start..start + name.len() + digits + 1)
    })
}

/// Reads the code that starts with `prefix`. `word_ends` are offsets of `text`, in ascending order.
fn read_code(text: &str, prefix: &Range<usize>, word_ends: &[usize]) -> FoundCode {
    let is_base_32 = |c| matches!(c, 'a'..='z' | '2'..='7');
    let longest_body = text[prefix.end..].split(|c| !is_base_32(c)).next().unwrap_or_default();

    let later_ends = &word_ends[word_ends.partition_point(|end| *end <= prefix.end)..];
    let lengths =
        later_ends.iter().map(|end| end - prefix.end).take_while(|length| *length < longest_body.len());
    let length = first_length_with_valid_checksum(longest_body, lengths.chain([longest_body.len()]));

    let end = prefix.end + length.unwrap_or(longest_body.len());
    FoundCode { text: text[prefix.start..end].to_owned(), is_complete: length.is_some() }
}

/// Returns the first of `lengths` at which `body` ends with a valid checksum. The lengths must ascend, so that one
/// running checksum can serve them all.
fn first_length_with_valid_checksum(body: &str, lengths: impl Iterator<Item = usize>) -> Option<usize> {
    // Eight characters hold five bytes. Padding with zeros lets a body of any length be decoded.
    let padding = "A".repeat(body.len().next_multiple_of(8) - body.len());
    let bytes = BASE32_NOPAD.decode((body.to_ascii_uppercase() + &padding).as_bytes()).ok()?;

    let mut hasher = crc32fast::Hasher::new();
    let mut hashed_to = 0;
    for length in lengths {
        let Some((packed, checksum)) = bytes[..length * 5 / 8].split_last_chunk() else { continue };
        hasher.update(&packed[hashed_to..]);
        hashed_to = packed.len();
        if !packed.is_empty() && hasher.clone().finalize() == u32::from_le_bytes(*checksum) {
            return Some(length);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::code;
    use crate::store::built_in;
    use crate::testing::{any_damage, check_property};

    fn code_of(id: &str) -> String {
        code::encode(&built_in::find(id).unwrap().level)
    }

    fn complete_codes(message: &str) -> Vec<String> {
        find_codes(message).into_iter().filter(|code| code.is_complete).map(|code| code.text).collect()
    }

    #[test]
    fn a_code_is_found_among_words_however_it_was_wrapped() {
        let room = code_of("the-door");
        let board = code_of("first-gust");
        let (head, tail) = room.split_at(30);
        for message in [
            format!("try this: {room} have fun"),
            format!("[12:03] <Zoë> salo is good, `{}`!", room.to_uppercase()),
            format!("> {head}\r\n> {tail}\r\n\r\na b c"),
            format!("https://example.org/#{room}&x=1"),
            format!("{head} oops, all of it: {room} and again {room}"),
        ] {
            assert_eq!(complete_codes(&message), [room.as_str()], "{message}");
            assert!(has_code(&message));
        }
        for gap in ["\n", " or ", ", ", ""] {
            assert_eq!(complete_codes(&format!("{room}{gap}{board}")), [room.as_str(), &board]);
        }
    }

    #[test]
    fn a_file_name_is_not_taken_for_a_code_but_a_damaged_code_is() {
        assert!(!has_code("rooms/salo2-final.ron"));
        assert!(!has_code("salo-0-001.ron"));
        assert!(has_code("salo1-abc"));
    }

    #[test]
    fn fuzzed_messages() {
        let codes = [code_of("the-door"), code_of("first-gust")];
        let message = format!("try “{}” or\n> {} é", codes[0], codes[1]);
        let mut decoded = 0;
        check_property(2000, any_damage(), |damage| {
            for found in complete_codes(&String::from_utf8_lossy(&damage.applied_to(message.as_bytes()))) {
                // A code's version is outside the checksum, and so are the spare bits of its last character.
                let level = code::decode(&found);
                let has_body_of = |code: &String| found.contains(&code["salo2-".len()..code.len() - 1]);
                assert!(codes.iter().any(has_body_of), "{found}");
                decoded += usize::from(level.is_ok());
            }
        });
        assert!(decoded > 500, "only {decoded} codes were decoded");
    }
}
