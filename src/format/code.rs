//! Share codes: a whole level as one line of text.
//!
//! A code is `salo2-` (or `salo1-`, from an earlier release) and then, in base 32, the deflated postcard
//! encoding of the level's file followed by its CRC-32. Base 32 has no case, and no punctuation for a chat program
//! to treat as markup.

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

#[derive(Serialize, Deserialize)]
enum Payload<Salo, Windup> {
    Salo(Salo),
    Windup(Windup),
}

type Payload1 = Payload<v1::SaloFile, v1::WindupFile>;
type Payload2 = Payload<v2::SaloFile, v2::WindupFile>;

pub fn encode(level: &Level) -> String {
    seal(VERSION, &payload(level))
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

pub(super) fn payload(level: &Level) -> Vec<u8> {
    frame::encode(&match level {
        Level::Salo(level) => Payload::Salo(v2::SaloFile::of(level)),
        Level::Windup(level) => Payload::Windup(v2::WindupFile::of(level)),
    })
}

pub(super) fn seal(version: u32, bytes: &[u8]) -> String {
    let mut packed = miniz_oxide::deflate::compress_to_vec(bytes, 9);
    packed.extend(crc32fast::hash(&packed).to_le_bytes());
    format!("salo{version}-{}", BASE32_NOPAD.encode(&packed).to_ascii_lowercase())
}

/// What chat and mail add: spaces, line breaks, quotes and quoting marks.
pub(super) fn is_noise(c: char) -> bool {
    c.is_whitespace() || "`'\"<>*“”‘’«»\u{200b}\u{ad}\u{feff}".contains(c)
}

/// The version and the body.
pub(super) fn split(text: &str) -> Option<(String, String)> {
    let text: String = text.chars().filter(|c| !is_noise(*c)).map(|c| c.to_ascii_uppercase()).collect();
    let (version, body) = text.trim_matches(['(', ')', '.', ',']).strip_prefix("SALO")?.split_once('-')?;
    let is_number = (1..=3).contains(&version.len()) && version.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| (version.to_owned(), body.to_owned()))
}

pub fn decode(text: &str) -> Result<Level, ParseError> {
    decode_with_size(text).map(|(level, _)| level)
}

/// With the bytes that it unpacks to.
pub(super) fn decode_with_size(text: &str) -> Result<(Level, usize), ParseError> {
    let damaged =
        |why: &str| ParseError::new(format!("the share code is damaged ({why}); copy all of it again"));
    let too_big = || ParseError::new("the share code holds more than a level may; it cannot be opened");
    let (version, body) = split(text)
        .ok_or_else(|| ParseError::new("this is not a share code; one starts with `salo1-` or `salo2-`"))?;
    if !matches!(version.as_str(), "1" | "2") {
        return Err(ParseError::new(format!(
            "the share code has version {version}, from a later salo; upgrade to open it"
        )));
    }
    if body.len() > 2 * MAX_TEXT_BYTES {
        return Err(too_big());
    }
    let bytes =
        BASE32_NOPAD.decode(body.as_bytes()).map_err(|_| damaged("a character is wrong or missing"))?;
    let (packed, checksum) = bytes.split_last_chunk().ok_or_else(|| damaged("it is too short"))?;
    if crc32fast::hash(packed) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum does not match"));
    }
    let bytes = decompress_to_vec_with_limit(packed, MAX_TEXT_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { too_big() } else { damaged("it does not unpack") }
    })?;
    let level = match unpack(&version, &bytes).ok_or_else(|| damaged("it holds no level"))? {
        Payload::Salo(file) => file.level().map(Level::Salo),
        Payload::Windup(file) => file.level().map(Level::Windup),
    };
    let faulty =
        |fault: ParseError| ParseError::new(format!("the share code holds a faulty level: {}", fault.cause));
    Ok((level.map_err(faulty)?, bytes.len()))
}

fn unpack(version: &str, bytes: &[u8]) -> Option<Payload2> {
    if version == "1" {
        return Some(match exactly::<Payload1>(bytes)? {
            Payload::Salo(file) => Payload::Salo(file.into()),
            Payload::Windup(file) => Payload::Windup(file.into()),
        });
    }
    // An empty list of holes is left out.
    let with_no_holes = || exactly(&[bytes, &[0]].concat()).filter(|it| matches!(it, Payload::Windup(_)));
    exactly(bytes).or_else(with_no_holes)
}

fn exactly<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(payload, _)| payload)
}
