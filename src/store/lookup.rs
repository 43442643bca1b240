//! Finds the level that an id, a file, a share code or a bookmark stands for.
//!
//! The ids here are those of built-in levels. `library/lookup.rs` adds the ids of the player's own levels.

use std::path::Path;

use super::archive;
use super::built_in;
use super::entry::{LevelEntry, LevelSource, WORLD_MAP_ID};
use super::files::{DISK, Files, has_extension};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES, ParseError, code, code_search, original};
use crate::games::bookmark::Bookmark;
use crate::games::{Game, Level};
use crate::text::{closest_match, sanitize};

/// The advice for a player who gives a whole pack where one level is expected.
const PACK_ADVICE: &str = "give it to `salo play`, `salo check` or `salo pack install`";

/// Opens a `LEVEL` argument, which is tried as a built-in id, then as a file, and then as a share code.
pub fn resolve(name: &Path) -> Result<LevelEntry> {
    let text = name.to_string_lossy();
    if let Some(entry) = built_in::find(&text) {
        Ok(entry)
    } else if name.is_dir() {
        Err(Error::at(
            name,
            format!("this is a folder, and not one level; name a file in it, or {PACK_ADVICE}"),
        ))
    } else if archive::is_archive(name) {
        Err(Error::at(name, format!("this is an archive, and not one level; {PACK_ADVICE}")))
    } else if name.exists() {
        read_level(DISK, name).map(|level| LevelEntry::from_file(name, level))
    } else if code_search::has_code(&text) {
        from_code(&text)
    } else {
        Err(unknown_level_error(&text))
    }
}

fn unknown_level_error(name: &str) -> Error {
    let ids = Game::ALL.into_iter().flat_map(built_in::unparsed_levels).map(|level| level.id);
    let advice = match closest_match(name, ids) {
        Some(id) => format!("did you mean `{id}`?"),
        None => "`salo levels --all` lists the ids".to_owned(),
    };
    Error::new(format!("{}: no such file, built-in level or share code; {advice}", sanitize(name, 200)))
}

/// Returns the map if `name` is its id, and no file has that name.
///
/// [`resolve`] leaves the map out, because it has no door: it can be played, but not solved or shown.
pub fn resolve_world_map(name: &Path) -> Option<LevelEntry> {
    if name.is_file() { None } else { find_map(&name.to_string_lossy()) }
}

/// Returns the map if `id` is its id.
pub(super) fn find_map(id: &str) -> Option<LevelEntry> {
    if !id.eq_ignore_ascii_case(WORLD_MAP_ID) {
        return None;
    }
    let (_, entry) = built_in::world_map()?;
    Some(entry.clone())
}

/// Opens the level that `bookmark` refers to.
pub fn from_bookmark(bookmark: &Bookmark) -> Result<LevelEntry> {
    let mut entry = match find_map(&bookmark.level).or_else(|| built_in::find(&bookmark.level)) {
        Some(built_in) => built_in,
        None => from_code(&bookmark.level)?,
    };
    if let Some(series) = bookmark.series {
        entry.source = LevelSource::Generated(series);
    }
    Ok(entry)
}

/// Returns the name to show for a bookmarked level.
///
/// A built-in level is looked up afresh, since it may have been renumbered after the bookmark was made.
pub fn bookmark_name(bookmark: &Bookmark) -> String {
    built_in::find(&bookmark.level).map_or_else(|| bookmark.title.clone(), |entry| entry.name())
}

/// Decodes the share code in `text`, which may be a whole message. Fails if there are several complete codes.
pub fn from_code(text: &str) -> Result<LevelEntry> {
    let found = code_search::find_codes(text);
    let complete: Vec<_> = found.iter().filter(|code| code.is_complete).collect();
    let code_text = match complete.as_slice() {
        [only] => only.text.as_str(),
        // Decoding an incomplete code, or else the whole text, gives the error that says what is wrong with it.
        [] => found.first().map_or(text, |code| &code.text),
        several => {
            let count = several.len();
            return Err(Error::new(format!("there are {count} share codes here; give one at a time")));
        }
    };
    code::decode(code_text).map(LevelEntry::loose).map_err(|error| Error::new(error.cause))
}

/// Reads a file that holds one level: as RON, as the original game's JSON, or as a share code.
pub fn read_level(files: &dyn Files, path: &Path) -> Result<Level> {
    files.parse_text(path, MAX_TEXT_BYTES, |text| parse_level(text, path))
}

/// Parses the text of a level file. `path` helps to choose the format, and gives a JSON level its title.
pub(super) fn parse_level(text: &str, path: &Path) -> std::result::Result<Level, ParseError> {
    if has_extension(path, "json") || text.trim_start().starts_with('{') {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        return original::parse_level(text, &stem).map(Level::Windup);
    }

    let ron_error = match format::level::parse(text) {
        Ok(level) => return Ok(level),
        Err(error) => error,
    };
    if format::pack::decode_if_pack(text.as_bytes()).is_some() {
        Err(ParseError::new(format!("this is a pack, and not one level; {PACK_ADVICE}")))
    } else if code_search::has_code(text) && !format::level::looks_like_level(text) {
        from_code(text).map(|entry| entry.level).map_err(|error| ParseError::new(error.cause()))
    } else {
        Err(ron_error)
    }
}
