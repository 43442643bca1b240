//! Level files of either game.

mod checks;
pub(super) mod entries;
mod salo;
pub(super) mod v1;
pub(super) mod v2;
mod windup;
mod writer;

use super::document::{Document, string};
use super::outline::Outline;
use super::parse_error::ParseError;
use crate::games::{self, Level};

const FORMAT: u32 = 2;

pub fn parse(text: &str) -> Result<Level, ParseError> {
    let document = Document::scan(text, FORMAT)?;
    let is_windup = match document.name() {
        Some("windup") => true,
        Some("salo") => false,
        _ => document.has_field("pieces"),
    };
    if is_windup {
        document.read(|file: v2::WindupFile| file.level().map(Level::Windup))
    } else {
        document.read(|file: v2::SaloFile| file.level().map(Level::Salo))
    }
}

/// Whether `text` is meant as a level file, whatever is wrong with it.
pub fn has_a_map(text: &str) -> bool {
    text.to_ascii_lowercase().contains("map:")
}

pub fn write(level: &Level) -> String {
    match level {
        Level::Salo(level) => salo::write(level),
        Level::Windup(level) => windup::write(level),
    }
}

/// The file `typed`, changed as little as it takes to hold `level`.
pub fn rewrite(typed: &str, level: &Level) -> String {
    let old = parse(typed).map_or_else(|_| typed.to_owned(), |old| write(&old));
    super::rewrite::rewrite(typed, &old, &write(level), |text| parse(text).as_ref() == Ok(level))
}

/// A level file with another title, and all else as it was typed.
pub fn retitled(text: &str, title: &str) -> Result<String, ParseError> {
    let mut retitled = text.to_owned();
    let old =
        Outline::of(text)?.value_of("title").ok_or_else(|| ParseError::new("the level has no `title`"))?;
    retitled.replace_range(old, &string(title));
    parse(&retitled).map(|_| retitled)
}

/// The rows of a Windup level's `map` field.
pub fn windup_map(level: &games::windup::level::Level) -> Vec<String> {
    v2::WindupFile::of(level).map
}
