//! OpenSSH's formats: a public key, and a line of `authorized_keys`.

use data_encoding::BASE64;

use super::parse_error::ParseError;
use crate::text::is_control;

/// Each kind of key, with how many fields its bytes have. The first is its kind.
const KINDS: [(&str, usize); 7] = [
    ("ssh-ed25519", 2),
    ("ssh-rsa", 3),
    ("ecdsa-sha2-nistp256", 3),
    ("ecdsa-sha2-nistp384", 3),
    ("ecdsa-sha2-nistp521", 3),
    ("sk-ssh-ed25519@openssh.com", 3),
    ("sk-ecdsa-sha2-nistp256@openssh.com", 4),
];

/// The bytes of a key begin with a small length, which is this in base 64.
const KEY_START: &str = "AAAA";

/// An RSA key of 16,384 bits is a third of this.
const MAX_KEY_CHARS: usize = 8192;

#[derive(Debug, PartialEq, Eq)]
pub struct PublicKey {
    kind: &'static str,
    base64: String,
}

/// Finds the one key in a `.pub` file, in PuTTY's form of one, or in a mail that has wrapped it.
/// Nothing else in the text is kept, so it can add no option and no line of its own.
pub fn parse_key(text: &str) -> Result<PublicKey, ParseError> {
    if let Some(offset) = text.find("PRIVATE KEY").or_else(|| text.find("PuTTY-User-Key-File")) {
        let cause = "this is a private key, which its owner must keep to themselves; ask for the .pub file";
        return Err(ParseError::at(text, offset, cause));
    }
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '>' | '`');
    let starts_a_word = |offset: usize| text[..offset].chars().next_back().is_none_or(is_separator);
    let (mut found, mut end): (Option<PublicKey>, usize) = (None, 0);
    for (offset, _) in text.match_indices(KEY_START).filter(|(offset, _)| starts_a_word(*offset)) {
        if offset < end {
            continue;
        }
        let damaged = || {
            ParseError::at(
                text,
                offset,
                "this key is cut short, or of a kind that is not known; copy it again",
            )
        };
        let (mut base64, mut key) = (String::new(), None);
        end = offset;
        for word in text[offset..].split_inclusive(is_separator) {
            end += word.len();
            base64 += word.trim_end_matches(is_separator);
            key = kind_of(&base64);
            if key.is_some() || end - offset > MAX_KEY_CHARS {
                break;
            }
        }
        if found.replace(PublicKey { kind: key.ok_or_else(damaged)?, base64 }).is_some() {
            return Err(ParseError::at(text, offset, "this is a second key; invite one at a time"));
        }
    }
    found.ok_or_else(|| {
        ParseError::new("there is no public key here; one is a line such as `ssh-ed25519 AAAA...`")
    })
}

/// `None` unless it is a whole key.
fn kind_of(base64: &str) -> Option<&'static str> {
    let bytes = BASE64.decode(base64.as_bytes()).ok()?;
    let (mut rest, mut fields) = (&bytes[..], Vec::new());
    while !rest.is_empty() {
        let (length, after) = rest.split_first_chunk()?;
        let (field, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        fields.push(field);
        rest = after;
    }
    let is_it = |(kind, count): &(&str, usize)| fields.len() == *count && fields[0] == kind.as_bytes();
    KINDS.into_iter().find(is_it).map(|(kind, _)| kind)
}

/// The line that lets the key's owner run `command` and nothing else. It gives a word that no line can hold instead.
pub fn authorized_line<'a>(key: &PublicKey, command: &[&'a str], comment: &str) -> Result<String, &'a str> {
    if let Some(word) = command.iter().find(|word| word.contains(is_control)) {
        return Err(word);
    }
    let words: Vec<String> = command.iter().map(|word| shell_word(word)).collect();
    // In an option, sshd takes `\"` for a quote, and leaves every other backslash as it is.
    let command = words.join(" ").replace('"', "\\\"");
    Ok(format!("restrict,pty,command=\"{command}\" {} {} {comment}", key.kind, key.base64))
}

/// As sh, fish and csh all read it. They differ on `\` and `!` between quotes, so those stand outside.
pub fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
        return word.to_owned();
    }
    let quoted = |c: char| if "'\\!".contains(c) { format!("'\\{c}'") } else { c.to_string() };
    format!("'{}'", String::from_iter(word.chars().map(quoted)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{any_damage, check};

    fn key() -> PublicKey {
        let bytes = [&[0, 0, 0, 11][..], b"ssh-ed25519", &[0, 0, 0, 32], &[7; 32]].concat();
        PublicKey { kind: "ssh-ed25519", base64: BASE64.encode(&bytes) }
    }

    #[test]
    fn a_key_is_found_however_it_was_sent_and_brings_no_option_with_it() {
        let base64 = key().base64;
        let (head, tail) = base64.split_at(20);
        for text in [
            format!("ssh-ed25519 {base64} me@there\n"),
            format!("Here it is:\n> ssh-ed25519\n> {head}\n> {tail} me\n"),
            format!(
                "---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"x\"\n{head}\n{tail}\n---- END SSH2 PUBLIC KEY ----"
            ),
            format!("command=\"sh\",port-forwarding ssh-ed25519 {base64}"),
        ] {
            assert_eq!(parse_key(&text), Ok(key()));
        }
        for (text, cause) in [
            (format!("ssh-ed25519 {head}"), "cut short"),
            (format!("ssh-ed25519 {base64}\nssh-ed25519 {base64}"), "a second key"),
            ("-----BEGIN OPENSSH PRIVATE KEY-----".to_owned(), "private key"),
            (String::new(), "no public key"),
        ] {
            assert!(parse_key(&text).unwrap_err().cause.contains(cause), "{cause}");
        }
    }

    #[test]
    fn fuzzed_keys() {
        let (text, mut sound) = (format!("ssh-ed25519 {} me@there\n", key().base64), 0);
        check(3000, any_damage(), |damage| {
            if let Ok(key) = parse_key(&String::from_utf8_lossy(&damage.done_to(text.as_bytes()))) {
                let line = authorized_line(&key, &["salo"], "c").unwrap();
                assert_eq!((line.split_whitespace().count(), parse_key(&line)), (4, Ok(key)));
                sound += 1;
            }
        });
        assert!(sound > 100, "{sound}");
    }
}
