//! Share codes: a whole level as one line of text.
//!
//! ```text
//! code    = "salo" version "-" base32(packed + crc32(packed))
//! packed  = deflate(payload)
//! payload = postcard(the level's file)
//! ```
//!
//! Base 32 has no letter case, and no punctuation for a chat program to treat as markup. Versions 1 and 2 are read,
//! and differ only in the types of the payload.
//!
//! Postcard stores fields by position. So a change to a level file's fields needs a new version of the code.
//! (Windup's `holes` did without one by coming last and being left out when empty, but that works only once.)

use data_encoding::BASE32_NOPAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::MAX_TEXT_BYTES;
use super::frame;
use super::level::{v1, v2};
use super::parse_error::ParseError;
use crate::games::Level;

/// The version of the codes that are written.
pub(super) const VERSION: u32 = 2;

/// A longer number after `salo` is taken for something other than a code.
pub(super) const MAX_VERSION_DIGITS: usize = 3;

const COMPRESSION_LEVEL: u8 = 9;

#[derive(Serialize, Deserialize)]
enum Payload<Salo, Windup> {
    Salo(Salo),
    Windup(Windup),
}

type PayloadV1 = Payload<v1::SaloFile, v1::WindupFile>;
type PayloadV2 = Payload<v2::SaloFile, v2::WindupFile>;

/// Returns the share code of `level`.
pub fn encode(level: &Level) -> String {
    wrap_payload(VERSION, &encode_payload(level))
}

pub(super) fn encode_payload(level: &Level) -> Vec<u8> {
    frame::encode(&match level {
        Level::Salo(level) => Payload::Salo(v2::SaloFile::from_level(level)),
        Level::Windup(level) => Payload::Windup(v2::WindupFile::from_level(level)),
    })
}

/// Compresses `payload`, adds its checksum, and returns the result as a code.
pub(super) fn wrap_payload(version: u32, payload: &[u8]) -> String {
    let mut packed = miniz_oxide::deflate::compress_to_vec(payload, COMPRESSION_LEVEL);
    packed.extend(crc32fast::hash(&packed).to_le_bytes());
    format!("salo{version}-{}", BASE32_NOPAD.encode(&packed).to_ascii_lowercase())
}

/// Replaces a `salo1-` code with the current code of the same level. Any other text is returned as it is.
///
/// Bookmarks are compared by their codes, so a stored one must have the code that its level would be given today.
pub(super) fn upgrade(text: String) -> String {
    if !text.starts_with("salo1-") {
        return text;
    }
    decode(&text).map_or(text, |level| encode(&level))
}

/// Returns the level in a code. Letter case, white space and quotes are ignored, but `text` must hold nothing else.
pub fn decode(text: &str) -> Result<Level, ParseError> {
    decode_with_size(text).map(|(level, _)| level)
}

/// Like [`decode`], but also returns the size of the payload in bytes, so that a pack can limit its total.
pub(super) fn decode_with_size(text: &str) -> Result<(Level, usize), ParseError> {
    let Some((version, body)) = split_version(text) else {
        return Err(ParseError::new("this is not a share code; one starts with `salo1-` or `salo2-`"));
    };
    let decode_payload = match version.as_str() {
        "1" => decode_payload_v1,
        "2" => decode_payload_v2,
        _ => {
            let cause =
                format!("the share code has version {version}, from a later salo; upgrade to open it");
            return Err(ParseError::new(cause));
        }
    };

    let payload = unwrap_payload(&body)?;
    let checked = match decode_payload(&payload).ok_or_else(|| damaged("it holds no level"))? {
        Payload::Salo(file) => file.to_level().map(Level::Salo),
        Payload::Windup(file) => file.to_level().map(Level::Windup),
    };
    match checked {
        Ok(level) => Ok((level, payload.len())),
        Err(error) => Err(ParseError::new(format!("the share code holds a faulty level: {}", error.cause))),
    }
}

/// Returns whether `c` is something that chat and mail add to a code: white space, a quote or a quoting mark.
pub(super) fn is_noise(c: char) -> bool {
    c.is_whitespace() || "`'\"<>*“”‘’«»\u{200b}\u{ad}\u{feff}".contains(c)
}

/// Splits a code into its version and its body, which is in upper case and free of noise. Returns `None` if `text`
/// does not start as a code does.
pub(super) fn split_version(text: &str) -> Option<(String, String)> {
    let text: String = text.chars().filter(|c| !is_noise(*c)).map(|c| c.to_ascii_uppercase()).collect();
    let (version, body) = text.trim_matches(['(', ')', '.', ',']).strip_prefix("SALO")?.split_once('-')?;
    let is_number = (1..=MAX_VERSION_DIGITS).contains(&version.len())
        && version.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| (version.to_owned(), body.to_owned()))
}

/// Verifies the checksum of a code's body, and decompresses it.
fn unwrap_payload(body: &str) -> Result<Vec<u8>, ParseError> {
    if body.len() > 2 * MAX_TEXT_BYTES {
        return Err(too_big());
    }
    let bytes =
        BASE32_NOPAD.decode(body.as_bytes()).map_err(|_| damaged("a character is wrong or missing"))?;
    let (packed, checksum) = bytes.split_last_chunk().ok_or_else(|| damaged("it is too short"))?;
    if crc32fast::hash(packed) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum does not match"));
    }
    decompress_to_vec_with_limit(packed, MAX_TEXT_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => too_big(),
        _ => damaged("it does not unpack"),
    })
}

fn decode_payload_v1(bytes: &[u8]) -> Option<PayloadV2> {
    Some(match decode_all::<PayloadV1>(bytes)? {
        Payload::Salo(file) => Payload::Salo(file.into()),
        Payload::Windup(file) => Payload::Windup(file.into()),
    })
}

fn decode_payload_v2(bytes: &[u8]) -> Option<PayloadV2> {
    if let Some(payload) = decode_all(bytes) {
        return Some(payload);
    }
    // A Windup level leaves out its last field, `holes`, if that is empty. Postcard needs to see the length of 0.
    let with_empty_holes = [bytes, &[0]].concat();
    decode_all(&with_empty_holes).filter(|payload| matches!(payload, Payload::Windup(_)))
}

/// Decodes a value that must use up all of `bytes`.
fn decode_all<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}

fn damaged(reason: &str) -> ParseError {
    ParseError::new(format!("the share code is damaged ({reason}); copy all of it again"))
}

fn too_big() -> ParseError {
    ParseError::new("the share code holds more than a level may; it cannot be opened")
}
