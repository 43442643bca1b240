//! The levels that are compiled into the binary: each game's campaign, the map, the final room and the daily puzzles.
//!
//! A campaign level is the file `levels/GAME/NN-WORLD/NN-ID.ron`. The numbers give the order, and the rest of the
//! file's name is the level's id, so reordering levels changes no id. A world's side and secret levels are in its
//! `side` and `secret` folders.
//!
//! The ninth world is apart from the campaign, in `levels/pocket/NN-ID.ron`. A file there that has no number is in no
//! list, and serves only to prove that a room can be won.
//!
//! Nothing is parsed until it is needed. Tests prove that everything here parses, so a parse error is simply `None`.

use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, File, include_dir};

use super::entry::{FINAL_ROOM_ID, LevelEntry, LevelSource, Pack, World, title_from_folder_name};
use super::files::has_extension;
use crate::format;
use crate::games::Game;
use crate::games::path_kind::PathKind;
use crate::games::salo::world_map::WorldMap;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

const POCKET_FOLDER: &str = "pocket";

/// Returns the campaign of `game`, which is parsed on the first call.
pub fn campaign(game: Game) -> &'static Pack {
    static CAMPAIGNS: [OnceLock<Pack>; Game::ALL.len()] = [const { OnceLock::new() }; _];
    CAMPAIGNS[game as usize].get_or_init(|| parse_campaign(game))
}

fn parse_campaign(game: Game) -> Pack {
    let mut worlds = Vec::new();
    for levels in unparsed_levels(game).chunk_by(|a, b| a.world_folder == b.world_folder) {
        worlds.push(World {
            title: title_from_folder_name(levels[0].world_folder),
            entries: levels.iter().filter_map(UnparsedLevel::parse).collect(),
        });
    }
    Pack { title: game.title().to_owned(), worlds, ..Pack::default() }
}

/// Returns the ninth world, whose rooms have only the pocket.
pub fn pocket_world() -> &'static World {
    static WORLD: OnceLock<World> = OnceLock::new();
    WORLD.get_or_init(|| World {
        title: "Deep pockets".to_owned(),
        entries: unparsed_pocket_rooms().iter().filter_map(UnparsedLevel::parse).collect(),
    })
}

fn unparsed_pocket_rooms() -> Vec<UnparsedLevel> {
    let Some(folder) = LEVELS.get_dir(POCKET_FOLDER) else { return Vec::new() };
    let unparsed = |(file, number): (&'static File, usize)| {
        let id = level_id(file.path())?;
        let source = LevelSource::PocketWorld { id, number };
        Some(UnparsedLevel { id, text: file.contents_utf8()?, world_folder: folder.path(), source })
    };
    level_files(folder, PathKind::Main).into_iter().zip(1..).filter_map(unparsed).collect()
}

/// Returns the unlisted level `NAME.ron` that is beside the ninth world's rooms.
pub(super) fn unlisted_donor(name: &str) -> Option<LevelEntry> {
    let text = LEVELS.get_file(format!("{POCKET_FOLDER}/{name}.ron"))?.contents_utf8()?;
    format::level::parse(text).ok().map(LevelEntry::loose)
}

/// Finds a campaign level, the final room or a room of the ninth world by its id, ignoring case.
///
/// Only that level is parsed.
pub fn find(id: &str) -> Option<LevelEntry> {
    if id.eq_ignore_ascii_case(FINAL_ROOM_ID) {
        return final_room().cloned();
    }
    let pocket_rooms = std::iter::once_with(unparsed_pocket_rooms).flatten();
    let mut levels = Game::ALL.into_iter().flat_map(unparsed_levels).chain(pocket_rooms);
    levels.find(|level| level.id.eq_ignore_ascii_case(id))?.parse()
}

/// A campaign level that has not been parsed.
pub struct UnparsedLevel {
    pub id: &'static str,
    /// The text of the level's file.
    pub text: &'static str,
    world_folder: &'static Path,
    source: LevelSource,
}

impl UnparsedLevel {
    fn parse(&self) -> Option<LevelEntry> {
        let level = format::level::parse(self.text).ok()?;
        Some(LevelEntry::new(level, self.source))
    }
}

/// Lists the campaign levels of `game` in playing order. In each world, side and secret levels follow the main ones.
pub fn unparsed_levels(game: Game) -> Vec<UnparsedLevel> {
    let folders = LEVELS.get_dir(game.id()).into_iter().flat_map(Dir::dirs);
    let mut worlds: Vec<&Dir> = folders.filter(|folder| is_numbered(folder.path())).collect();
    worlds.sort_by_key(|world| world.path());

    let mut levels = Vec::new();
    for (world, world_number) in worlds.into_iter().zip(1..) {
        let mut number = 0;
        for path in PathKind::ALL {
            for file in level_files(world, path) {
                number += 1;
                let Some(id) = level_id(file.path()) else { continue };
                let Some(text) = file.contents_utf8() else { continue };
                let source = LevelSource::BuiltIn { id, world: world_number, number, path };
                levels.push(UnparsedLevel { id, text, world_folder: world.path(), source });
            }
        }
    }
    levels
}

/// Returns the files of a world's main, side or secret levels, in order.
fn level_files(world: &'static Dir, path: PathKind) -> Vec<&'static File<'static>> {
    let folder = match path {
        PathKind::Main => Some(world),
        _ => world.dirs().find(|folder| folder.path().ends_with(path.name())),
    };
    let Some(folder) = folder else { return Vec::new() };

    let mut files: Vec<&File> =
        folder.files().filter(|file| is_numbered(file.path()) && has_extension(file.path(), "ron")).collect();
    files.sort_by_key(|file| file.path());
    files
}

/// Returns the `ID` of a file named `NN-ID.ron`.
fn level_id(file: &Path) -> Option<&str> {
    let (_number, id) = file.file_stem()?.to_str()?.split_once('-')?;
    Some(id)
}

/// Returns whether a name starts with a digit. This rules out stray files such as `._01-x.ron`.
fn is_numbered(path: &Path) -> bool {
    path.file_name().and_then(|name| name.as_encoded_bytes().first()).is_some_and(u8::is_ascii_digit)
}

/// Iterates over the rooms of the longer main path that releases 2 and 3 had. Solving them all earned the ending.
pub fn first_main_path() -> impl Iterator<Item = &'static LevelEntry> {
    let ids = include_str!("../../assets/first-main-path.txt").lines();
    ids.filter_map(|id| campaign(Game::Salo).entries().find(|room| room.id() == Some(id)))
}

/// Returns the share codes of the daily puzzles, one for each day of a whole number of weeks.
///
/// `scripts/dailies.py` generates them ahead of time, so that it can compare each puzzle with all the earlier ones.
pub fn daily_codes(game: Game) -> Vec<&'static str> {
    let codes = match game {
        Game::Salo => include_str!("../../assets/daily-salo.txt"),
        Game::Windup => include_str!("../../assets/daily-windup.txt"),
    };
    codes.lines().collect()
}

/// Returns the map of Salo's campaign, and the entry with which it is played as a room.
pub fn world_map() -> Option<&'static (WorldMap, LevelEntry)> {
    static MAP: OnceLock<Option<(WorldMap, LevelEntry)>> = OnceLock::new();
    let parse = || {
        let map = format::world_map::parse(include_str!("../../assets/map.ron")).ok()?;
        let entry = LevelEntry::new(map.level.clone().into(), LevelSource::WorldMap);
        Some((map, entry))
    };
    MAP.get_or_init(parse).as_ref()
}

/// Returns the room that follows Salo's ending.
pub fn final_room() -> Option<&'static LevelEntry> {
    static ROOM: OnceLock<Option<LevelEntry>> = OnceLock::new();
    let parse = || {
        let level = format::level::parse(include_str!("../../assets/last-room.ron")).ok()?;
        Some(LevelEntry::new(level, LevelSource::FinalRoom))
    };
    ROOM.get_or_init(parse).as_ref()
}

#[cfg(test)]
mod tests {
    use include_dir::DirEntry;

    use super::*;

    #[test]
    fn stray_files_are_not_listed_as_levels() {
        const fn file(name: &'static str) -> DirEntry<'static> {
            DirEntry::File(File::new(name, b""))
        }
        static FILES: [DirEntry; 5] = [
            file("01-x.ron~"),
            file("._01-x.ron"),
            file("#01-x.ron#"),
            file("01-x.ron"),
            file("01-x.ron.orig"),
        ];
        static WORLD: Dir = Dir::new("", &FILES);
        let paths: Vec<&Path> = level_files(&WORLD, PathKind::Main).into_iter().map(File::path).collect();
        assert_eq!(paths, [Path::new("01-x.ron")]);
    }
}
