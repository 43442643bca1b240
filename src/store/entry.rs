//! Levels as the front ends handle them: a [`LevelEntry`] is a level together with where it came from, and a [`Pack`]
//! is a sequence of entries, grouped into worlds.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::error::Error;
use crate::format::code;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::pack::{EarlierVersions, PackContents, find_in_pack};
use crate::games::path_kind::PathKind;
use crate::games::salo::tour;
use crate::games::{Game, Level};
use crate::text::{capitalize, sanitize};

/// The most characters of a folder's name that go into a title.
const MAX_FOLDER_NAME_CHARS: usize = 300;

pub const WORLD_MAP_ID: &str = "map";
pub const FINAL_ROOM_ID: &str = "one-more-door";
/// The number of the world of pocket rooms, which follows the campaign's.
pub const POCKET_WORLD: usize = 9;

/// A level, and where it came from. The source decides how the level is labeled, and what follows a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelEntry {
    pub level: Level,
    pub source: LevelSource,
    /// The file that the level was read from, if there is one that can be read again.
    pub file: Option<PathBuf>,
    /// The levels of the same pack file that this one's solution visits. They have no files in which to find them.
    pub donors_in_pack: Vec<Level>,
}

/// Where a level came from. Every `world` and `number` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelSource {
    /// A level of a game's campaign.
    BuiltIn { id: &'static str, world: usize, number: usize, path: PathKind },
    /// A level of a pack that is not built in.
    Pack { world: usize, number: usize },
    /// The map of Salo's campaign, which is itself a room.
    WorldMap,
    /// The room that follows Salo's ending. It is in no list, and has no score.
    FinalRoom,
    /// A room of the ninth world, which is in no list until the player has found it.
    PocketWorld { id: &'static str, number: usize },
    /// A daily or an endless puzzle.
    Generated(Series),
    /// The editor's draft.
    Draft,
    /// A single level, from a file or a share code.
    Loose,
}

impl LevelEntry {
    pub fn new(level: Level, source: LevelSource) -> Self {
        Self { level, source, file: None, donors_in_pack: Vec::new() }
    }

    pub fn loose(level: Level) -> Self {
        Self::new(level, LevelSource::Loose)
    }

    /// Creates the entry for a single level that was read from `file`.
    pub fn from_file(file: &Path, level: Level) -> Self {
        // A pipe cannot be read again, so it does not count as the level's file.
        let file = file.canonicalize().ok().filter(|file| file.is_file());
        Self { file, ..Self::loose(level) }
    }

    /// Returns the id that names a built-in level, the map or the final room. Other levels have none.
    pub fn id(&self) -> Option<&'static str> {
        match self.source {
            LevelSource::BuiltIn { id, .. } | LevelSource::PocketWorld { id, .. } => Some(id),
            LevelSource::WorldMap => Some(WORLD_MAP_ID),
            LevelSource::FinalRoom => Some(FINAL_ROOM_ID),
            _ => None,
        }
    }

    /// Returns whether a campaign level is a main, side or secret one, or `None` for any other level.
    pub fn path_kind(&self) -> Option<PathKind> {
        if let LevelSource::BuiltIn { path, .. } = self.source { Some(path) } else { None }
    }

    /// Returns the index of the level's world, counting from 0, if the level is in a campaign or a pack.
    pub fn world_index(&self) -> Option<usize> {
        match self.source {
            LevelSource::BuiltIn { world, .. } | LevelSource::Pack { world, .. } => world.checked_sub(1),
            LevelSource::PocketWorld { .. } => Some(POCKET_WORLD - 1),
            _ => None,
        }
    }

    /// Returns whether a doorway on the map leads to this level.
    pub fn is_on_world_map(&self) -> bool {
        self.level.game() == Game::Salo
            && matches!(
                self.source,
                LevelSource::BuiltIn { .. } | LevelSource::FinalRoom | LevelSource::PocketWorld { .. }
            )
    }

    pub fn is_in_pocket_world(&self) -> bool {
        matches!(self.source, LevelSource::PocketWorld { .. })
    }

    /// Returns which daily or endless puzzle this is, if it is one.
    pub fn series(&self) -> Option<Series> {
        if let LevelSource::Generated(series) = self.source { Some(series) } else { None }
    }

    /// Returns the level's date if it is a daily puzzle.
    pub fn daily_date(&self) -> Option<Date> {
        self.series()?.date()
    }

    /// Returns the label that is shown before the level's title, such as "2-3" or "Daily". It may be empty.
    pub fn label(&self) -> String {
        match self.source {
            LevelSource::BuiltIn { world, number, .. } | LevelSource::Pack { world, number } => {
                format!("{world}-{number}")
            }
            LevelSource::PocketWorld { number, .. } => format!("{POCKET_WORLD}-{number}"),
            LevelSource::Generated(Series::Daily(_)) => "Daily".to_owned(),
            LevelSource::Generated(Series::Endless { difficulty, number }) => {
                format!("{} {number}:", difficulty.name())
            }
            LevelSource::Draft => "Draft".to_owned(),
            LevelSource::WorldMap | LevelSource::FinalRoom | LevelSource::Loose => String::new(),
        }
    }

    /// Returns the label followed by the title.
    pub fn name(&self) -> String {
        format!("{} {}", self.label(), self.level.about().title).trim().to_owned()
    }

    /// Returns a bookmark from which the level can be opened again, by its id or else by its share code.
    pub fn bookmark(&self) -> Bookmark {
        let level = self.id().map_or_else(|| code::encode(&self.level), str::to_owned);
        Bookmark { level, title: self.name(), series: self.series() }
    }
}

/// A sequence of levels to play: a game's campaign, one of the player's packs, or a pack file.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub title: String,
    pub worlds: Vec<World>,
    /// An error for each file that could not be read.
    pub skipped: Vec<Error>,
    /// The fingerprints that the levels had before updates changed them.
    pub earlier_versions: EarlierVersions,
}

impl Pack {
    /// Iterates over the levels of every world, in playing order.
    pub fn entries(&self) -> impl Iterator<Item = &LevelEntry> {
        self.worlds.iter().flat_map(|world| &world.entries)
    }

    /// Iterates over the main, side or secret levels of a campaign.
    pub fn entries_on_path(&self, path: PathKind) -> impl Iterator<Item = &LevelEntry> {
        self.worlds.iter().flat_map(move |world| world.entries_on_path(path))
    }

    /// Returns the level that follows `entry`, or `None` if `entry` is the last level or is not in this pack.
    pub fn entry_after(&self, entry: &LevelEntry) -> Option<&LevelEntry> {
        self.entries().nth(self.position(entry)? + 1)
    }

    pub fn contains(&self, entry: &LevelEntry) -> bool {
        self.position(entry).is_some()
    }

    /// Returns the position of `wanted` among the pack's levels.
    ///
    /// The level may have been moved or edited since the pack was read. So if there is no exact match, this looks
    /// for the same level anywhere in the pack, and then for the same file.
    fn position(&self, wanted: &LevelEntry) -> Option<usize> {
        self.entries()
            .position(|entry| entry.source == wanted.source && entry.level == wanted.level)
            .or_else(|| self.entries().position(|entry| entry.level == wanted.level))
            .or_else(|| self.entries().position(|entry| entry.file.is_some() && entry.file == wanted.file))
    }
}

impl From<PackContents> for Pack {
    fn from(pack: PackContents) -> Self {
        let mut worlds = Vec::new();
        for (contents, world) in pack.worlds.into_iter().zip(1..) {
            let to_entry = |(level, number): (&Level, usize)| {
                let names = tour::room_names(level.claims().solution.as_deref().unwrap_or_default());
                let donors = names.into_iter().filter_map(|name| find_in_pack(name, &contents.levels));
                let entry = LevelEntry::new(level.clone(), LevelSource::Pack { world, number });
                LevelEntry { donors_in_pack: donors.cloned().collect(), ..entry }
            };
            let entries = contents.levels.iter().zip(1..).map(to_entry).collect();
            worlds.push(World { title: contents.title, entries });
        }
        Self { title: pack.name, worlds, ..Self::default() }
    }
}

/// A titled group of levels in a [`Pack`].
#[derive(Clone, Debug)]
pub struct World {
    pub title: String,
    pub entries: Vec<LevelEntry>,
}

impl World {
    /// Iterates over the main, side or secret levels of a campaign's world.
    pub fn entries_on_path(&self, path: PathKind) -> impl Iterator<Item = &LevelEntry> {
        self.entries.iter().filter(move |entry| entry.path_kind() == Some(path))
    }
}

/// Makes a title from a folder's name: `02-out-of-step` becomes "Out of step".
pub(super) fn title_from_folder_name(folder: &Path) -> String {
    let name = sanitize(&folder.file_name().unwrap_or_default().to_string_lossy(), MAX_FOLDER_NAME_CHARS);
    capitalize(&without_number(&name).replace(['-', '_'], " "))
}

/// Returns a file's or a folder's name without the number that orders it: `02-walls` becomes `walls`.
pub(super) fn without_number(name: &str) -> &str {
    match name.split_once('-') {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => rest,
        _ => name,
    }
}
