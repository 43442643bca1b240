//! Turns the bytes that a text editor saved into a string.

use encoding_rs::{Encoding, UTF_8};

use super::parse_error::ParseError;

/// Decodes UTF-8, or UTF-16 that starts with a byte order mark. Every line ending becomes `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    // An ASCII character in UTF-16 is also valid UTF-8, with a NUL beside it. Without this check, the parser would
    // complain of a control character that no editor shows.
    if matches!(bytes, [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..]) {
        let cause = "this looks like UTF-16 with no byte order mark; save the file as UTF-8";
        return Err(ParseError::new(cause));
    }

    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    if !is_malformed {
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else if encoding == UTF_8 {
        let valid = String::from_utf8_lossy(&bytes[..Encoding::utf8_valid_up_to(bytes)]);
        Err(ParseError::at(&valid, valid.len(), "this is not UTF-8 or UTF-16 text; save the file as UTF-8"))
    } else {
        Err(ParseError::new("this UTF-16 text is damaged; save the file as UTF-8"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::parse_error::Location;

    #[test]
    fn bytes_that_are_not_text_get_their_cause() {
        for (bytes, location, cause) in [
            (&b"(\n  Zo\xeb)"[..], Location::Line { line: 2, column: 5 }, "not UTF-8 or UTF-16"),
            (b"\xff\xfe(\0)", Location::Unknown, "UTF-16 text is damaged"),
            (b"(\0)\0", Location::Unknown, "UTF-16 with no byte order mark"),
            (b"\0(\0)", Location::Unknown, "UTF-16 with no byte order mark"),
        ] {
            let error = decode(bytes).unwrap_err();
            assert_eq!(error.location, location, "{error:?}");
            assert!(error.cause.contains(cause), "expected {cause:?} in {error:?}");
        }
    }
}
