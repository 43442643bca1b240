//! OpenSSH's formats, for `salo invite`: a guest's public key, and the line of `authorized_keys` that lets them in.

use data_encoding::BASE64;

use super::parse_error::ParseError;
use crate::text::is_control;

/// Each kind of key, with the number of fields in it. A key's bytes are a series of fields, each after a length of
/// four bytes, and the first field is the name of its kind.
const KEY_KINDS: [(&str, usize); 7] = [
    ("ssh-ed25519", 2),
    ("ssh-rsa", 3),
    ("ecdsa-sha2-nistp256", 3),
    ("ecdsa-sha2-nistp384", 3),
    ("ecdsa-sha2-nistp521", 3),
    ("sk-ssh-ed25519@openssh.com", 3),
    ("sk-ecdsa-sha2-nistp256@openssh.com", 4),
];

/// A key's first field is short, so its bytes start with three zeros. This is those in base 64.
const KEY_START: &str = "AAAA";

/// An RSA key of 16,384 bits takes a third of this.
const MAX_KEY_CHARS: usize = 8192;

/// A public key that is complete and of a known kind.
#[derive(Debug, PartialEq, Eq)]
pub struct PublicKey {
    kind: &'static str,
    base64: String,
}

/// Finds the one public key in a `.pub` file, in PuTTY's form of that, or in a mail that has wrapped its lines.
///
/// Nothing but the key is taken from `text`, so its sender cannot add an option or a line to `authorized_keys`.
pub fn parse_key(text: &str) -> Result<PublicKey, ParseError> {
    if let Some(offset) = text.find("PRIVATE KEY").or_else(|| text.find("PuTTY-User-Key-File")) {
        let cause = "this is a private key, which its owner must keep to themselves; ask for the .pub file";
        return Err(ParseError::at(text, offset, cause));
    }

    let mut found = None;
    let mut end_of_found = 0;
    for (offset, _) in text.match_indices(KEY_START) {
        let starts_word = text[..offset].chars().next_back().is_none_or(is_separator);
        if !starts_word || offset < end_of_found {
            continue;
        }
        let Some((key, length)) = read_key(&text[offset..]) else {
            let cause = "this key is cut short, or of a kind that is not known; copy it again";
            return Err(ParseError::at(text, offset, cause));
        };
        if found.is_some() {
            return Err(ParseError::at(text, offset, "this is a second key; invite one at a time"));
        }
        found = Some(key);
        end_of_found = offset + length;
    }
    found.ok_or_else(|| {
        ParseError::new("there is no public key here; one is a line such as `ssh-ed25519 AAAA...`")
    })
}

/// Returns whether `c` is white space, or a mark with which mail and chat quote a text.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '`')
}

/// Joins the words at the start of `text` until they make a complete key. Returns the key, and the length of the
/// text that it took.
fn read_key(text: &str) -> Option<(PublicKey, usize)> {
    let mut base64 = String::new();
    let mut length = 0;
    for word in text.split_inclusive(is_separator) {
        length += word.len();
        base64 += word.trim_end_matches(is_separator);
        if let Some(kind) = key_kind(&base64) {
            return Some((PublicKey { kind, base64 }, length));
        }
        if length > MAX_KEY_CHARS {
            break;
        }
    }
    None
}

/// Returns the kind of a key, or `None` if the key is incomplete or its kind is unknown.
fn key_kind(base64: &str) -> Option<&'static str> {
    let bytes = BASE64.decode(base64.as_bytes()).ok()?;
    let mut fields = Vec::new();
    let mut rest = &bytes[..];
    while !rest.is_empty() {
        let (length, after_length) = rest.split_first_chunk()?;
        let (field, after_field) = after_length.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        fields.push(field);
        rest = after_field;
    }
    let (kind, _) = KEY_KINDS
        .into_iter()
        .find(|(kind, field_count)| fields.len() == *field_count && fields[0] == kind.as_bytes())?;
    Some(kind)
}

/// Returns the line of `authorized_keys` that lets the key's owner run `command` and nothing else.
///
/// The error is a word of `command` that holds a control character, such as a newline, which no line can hold.
pub fn authorized_keys_line<'a>(
    key: &PublicKey,
    command: &[&'a str],
    comment: &str,
) -> Result<String, &'a str> {
    if let Some(word) = command.iter().find(|word| word.contains(is_control)) {
        return Err(word);
    }
    let words: Vec<String> = command.iter().map(|word| shell_quote(word)).collect();
    // In an option, sshd reads `\"` as a quote, and leaves every other backslash as it is.
    let command = words.join(" ").replace('"', "\\\"");
    Ok(format!("restrict,pty,command=\"{command}\" {} {} {comment}", key.kind, key.base64))
}

/// Quotes `word` if it needs it, so that sh, fish and csh all read it as one literal word.
pub fn shell_quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
        return word.to_owned();
    }
    let mut quoted = String::from('\'');
    for c in word.chars() {
        match c {
            // The shells disagree about `\` and `!` between quotes, so those are escaped outside them, as `'` is.
            '\'' | '\\' | '!' => quoted += &format!("'\\{c}'"),
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{any_damage, check_property};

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
        let text = format!("ssh-ed25519 {} me@there\n", key().base64);
        let mut accepted = 0;
        check_property(3000, any_damage(), |damage| {
            if let Ok(key) = parse_key(&String::from_utf8_lossy(&damage.applied_to(text.as_bytes()))) {
                let line = authorized_keys_line(&key, &["salo"], "c").unwrap();
                assert_eq!(
                    line.split_whitespace().count(),
                    4,
                    "expected options, kind, key and comment: {line}"
                );
                assert_eq!(parse_key(&line), Ok(key));
                accepted += 1;
            }
        });
        assert!(accepted > 100, "only {accepted} keys were accepted");
    }
}
