//! Level files of either game.
//!
//! - `v2` has the frozen types that a file is read into, and `stored` has the small types inside those.
//! - `v1` has the older types, which only `salo1-` share codes need.
//! - `salo` and `windup` check a file's meaning and build the game's level from it. `checks` is what they share.
//! - `write_salo` and `write_windup` go the other way, and `writer` lays out the text for them.

mod checks;
mod salo;
pub(super) mod stored;
pub(super) mod v1;
pub(super) mod v2;
mod windup;
mod write_salo;
mod write_windup;
mod writer;

use super::document::{self, Document, string_literal};
use super::parse_error::ParseError;
use crate::games::{self, Level};
use v2::{SaloFile, WindupFile};

pub(super) const FORMAT: u32 = 2;

/// Parses a level of either game. If the file does not name its game, a `pieces` field makes it a Windup level.
pub fn parse(text: &str) -> Result<Level, ParseError> {
    let document = Document::scan(text, FORMAT)?;
    let is_windup = match document.name() {
        Some("windup") => true,
        Some("salo") => false,
        _ => document.has_field("pieces"),
    };
    if is_windup {
        document.deserialize_and_check(|file: WindupFile| file.to_level().map(Level::Windup))
    } else {
        document.deserialize_and_check(|file: SaloFile| file.to_level().map(Level::Salo))
    }
}

/// Returns whether `text` seems to be meant as a level file, even one that does not parse.
pub fn looks_like_level(text: &str) -> bool {
    text.to_ascii_lowercase().contains("map:")
}

/// Returns the text of a new file for `level`.
pub fn write(level: &Level) -> String {
    match level {
        Level::Salo(level) => write_salo::write(level),
        Level::Windup(level) => write_windup::write(level),
    }
}

/// Returns the existing file `typed`, changed as little as it takes to hold `level`.
pub fn rewrite(typed: &str, level: &Level) -> String {
    let old = match parse(typed) {
        Ok(old_level) => write(&old_level),
        Err(_) => typed.to_owned(),
    };
    document::rewrite(typed, &old, &write(level), |text| parse(text).as_ref() == Ok(level))
}

/// Returns the level file `text` with another title, and nothing else changed. Fails if the result does not parse.
pub fn with_title(text: &str, title: &str) -> Result<String, ParseError> {
    let Some(old_title) = Document::scan(text, FORMAT)?.value_span("title") else {
        return Err(ParseError::new("the level has no `title`"));
    };
    let mut changed = text.to_owned();
    changed.replace_range(old_title, &string_literal(title));
    parse(&changed)?;
    Ok(changed)
}

/// Returns the rows of a Windup level's `map` field, as its file would have them.
pub fn windup_map_rows(level: &games::windup::level::WindupLevel) -> Vec<String> {
    WindupFile::from_level(level).map
}
