//! Finds the level that an id, a file, a share code or a bookmark stands for.

use std::path::Path;

use super::archive;
use super::built_in::{self, listings};
use super::entry::{Entry, MAP_ID, Source};
use super::files::{DISK, Files, has_extension};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES, ParseError, code, code_search, original};
use crate::games::bookmark::Bookmark;
use crate::games::{Game, Level};
use crate::text::{closest_match, sanitize};

const FOR_PACKS: &str = "give it to `salo play`, `salo check` or `salo pack install`";

pub fn from_bookmark(bookmark: &Bookmark) -> Result<Entry> {
    let built_in = map_named(&bookmark.level).or_else(|| built_in::find(&bookmark.level));
    let entry = built_in.map_or_else(|| from_code(&bookmark.level), Ok)?;
    Ok(Entry { source: bookmark.series.map_or(entry.source, Source::Generated), ..entry })
}

/// A built-in level may have been renumbered since the bookmark was made.
pub fn name_of(bookmark: &Bookmark) -> String {
    built_in::find(&bookmark.level).map_or_else(|| bookmark.title.clone(), |entry| entry.name())
}

/// `text` may be a whole message, if it has only one code.
pub fn from_code(text: &str) -> Result<Entry> {
    let found = code_search::find_codes(text);
    let whole: Vec<_> = found.iter().filter(|code| code.is_complete).collect();
    if whole.len() > 1 {
        return Err(Error::new(format!("there are {} share codes here; give one at a time", whole.len())));
    }
    let best = whole.first().copied().or(found.first()).map_or(text, |code| &code.text);
    code::decode(best).map(Entry::loose).map_err(|fault| Error::new(fault.cause))
}

fn map_named(name: &str) -> Option<Entry> {
    name.eq_ignore_ascii_case(MAP_ID).then(built_in::map).flatten().map(|(_, entry)| entry.clone())
}

/// The map, if that is what `name` stands for. It can be played, though it has no door to solve or show.
pub fn resolve_map(name: &Path) -> Option<Entry> {
    map_named(&name.to_string_lossy()).filter(|_| !name.is_file())
}

/// Opens a `LEVEL` argument: a built-in id, a file or a share code.
pub fn resolve(name: &Path) -> Result<Entry> {
    let text = name.to_string_lossy();
    if let Some(entry) = built_in::find(&text) {
        Ok(entry)
    } else if name.is_dir() {
        Err(Error::at(
            name,
            format!("this is a folder, and not one level; name a file in it, or {FOR_PACKS}"),
        ))
    } else if archive::is_archive(name) {
        Err(Error::at(name, format!("this is an archive, and not one level; {FOR_PACKS}")))
    } else if name.exists() {
        read_level(DISK, name).map(|level| Entry::read_from(name, level))
    } else if code_search::has_code(&text) {
        from_code(&text)
    } else {
        let ids = Game::ALL.into_iter().flat_map(listings).map(|listing| listing.id);
        let fix = closest_match(&text, ids)
            .map_or("`salo levels --all` lists the ids".to_owned(), |id| format!("did you mean `{id}`?"));
        Err(Error::new(format!(
            "{}: no such file, built-in level or share code; {fix}",
            sanitize(&text, 200)
        )))
    }
}

pub fn read_level(files: &dyn Files, path: &Path) -> Result<Level> {
    files.parse_text(path, MAX_TEXT_BYTES, |text| parse_level(text, path))
}

pub(super) fn parse_level(text: &str, path: &Path) -> std::result::Result<Level, ParseError> {
    if has_extension(path, "json") || text.trim_start().starts_with('{') {
        original::parse_level(text, &path.file_stem().unwrap_or_default().to_string_lossy())
            .map(Level::Windup)
    } else {
        format::level::parse(text).or_else(|fault| in_place_of_a_level(text).unwrap_or(Err(fault)))
    }
}

/// A file that is given as a level may be a pack, or a message with a share code in it.
fn in_place_of_a_level(text: &str) -> Option<std::result::Result<Level, ParseError>> {
    if format::pack::decode_if_pack(text.as_bytes()).is_some() {
        Some(Err(ParseError::new(format!("this is a pack, and not one level; {FOR_PACKS}"))))
    } else if code_search::has_code(text) && !format::level::looks_like_level(text) {
        Some(from_code(text).map(|entry| entry.level).map_err(|error| ParseError::new(error.cause())))
    } else {
        None
    }
}
