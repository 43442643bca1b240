//! Finds the *donors* of a tour: the other rooms that its written moves name, as in `[egg-timer]`.
//!
//! A name is that of a level beside the tour's own room, or else a built-in id, or `map`. The number that orders a file
//! is no part of its name, since the library and packs change it. A pack file has no file names, so there a level goes
//! by its title.

use std::path::{Path, PathBuf};

use super::entry::{LevelEntry, LevelSource, without_number};
use super::files::{Files, has_extension};
use super::{built_in, lookup};
use crate::games::Level;
use crate::games::pack::find_in_pack;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::tour::Tour;
use crate::text::quote;

/// Parses written moves that start in `home`, which is the level of `entry`.
pub fn parse_tour(
    moves: &str,
    home: &SaloLevel,
    entry: &LevelEntry,
    files: &dyn Files,
) -> Result<Tour, String> {
    Tour::parse(moves, home, &|name| find_room(name, entry, files))
}

/// Returns the room that `name` stands for in a tour from `home`. The error is a message for the player.
pub fn find_room(name: &str, home: &LevelEntry, files: &dyn Files) -> Result<SaloLevel, String> {
    into_room(find(name, home, files)?.level, name)
}

/// Like [`find_room`], but also says where the room came from.
pub fn find(name: &str, home: &LevelEntry, files: &dyn Files) -> Result<LevelEntry, String> {
    if let Some(file) = home.file.as_deref().and_then(|file| file_beside(file, name, files)) {
        let level = lookup::read_level(files, &file).map_err(|error| error.to_string())?;
        return Ok(LevelEntry::from_file(&file, level));
    }
    if let Some(level) = find_in_pack(name, &home.donors_in_pack) {
        return Ok(LevelEntry::loose(level.clone()));
    }
    match home.source {
        LevelSource::PocketWorld { .. } if let Some(donor) = built_in::unlisted_donor(name) => Ok(donor),
        _ => find_built_in(name),
    }
}

/// Like [`find_room`], for a tour from one of the levels of a `world` in a pack file.
pub fn find_room_in_pack(name: &str, world: &[Level]) -> Result<SaloLevel, String> {
    let level = match find_in_pack(name, world) {
        Some(level) => level.clone(),
        None => find_built_in(name)?.level,
    };
    into_room(level, name)
}

/// Returns the one of `files` that `name` stands for, if any.
pub fn named_file<'a>(name: &str, files: impl Iterator<Item = &'a Path>) -> Option<&'a Path> {
    let candidates = files.filter_map(|file| {
        let stem = file.file_stem()?.to_str()?;
        (without_number(stem) == without_number(name)).then_some((stem != name, file))
    });
    // An exact match comes first.
    candidates.min().map(|(_, file)| file)
}

fn file_beside(home: &Path, name: &str, files: &dyn Files) -> Option<PathBuf> {
    let paths = files.list_or_empty(home.parent()?);
    let levels =
        paths.iter().map(PathBuf::as_path).filter(|file| has_extension(file, "ron") && files.is_file(file));
    named_file(name, levels).map(Into::into)
}

fn find_built_in(name: &str) -> Result<LevelEntry, String> {
    built_in::find(name).or_else(|| lookup::find_map(name)).ok_or_else(|| {
        format!("there is no room {}; name a level file beside this one, a built-in id or map", quote(name))
    })
}

fn into_room(level: Level, name: &str) -> Result<SaloLevel, String> {
    match level {
        Level::Salo(room) => Ok(room),
        Level::Windup(_) => Err(format!("{} is not a Salo room", quote(name))),
    }
}
