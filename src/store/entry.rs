//! A level with where it comes from, and a pack of them.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::error::Error;
use crate::format::code;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::pack::{EarlierVersions, PackContents};
use crate::games::path_kind::PathKind;
use crate::games::{Game, Level};
use crate::text::{capitalize, sanitize};

pub const MAP_ID: &str = "map";
pub const FINAL_ROOM_ID: &str = "one-more-door";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub level: Level,
    pub source: Source,
    /// The level file that it was read from.
    pub file: Option<PathBuf>,
}

/// Worlds and numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn {
        id: &'static str,
        world: usize,
        number: usize,
        path: PathKind,
    },
    Pack {
        world: usize,
        number: usize,
    },
    /// The room on which Salo's worlds lie.
    Map,
    /// The room that follows Salo's ending. It is in no list, and has no score.
    FinalRoom,
    Generated(Series),
    /// The editor's draft.
    Draft,
    /// A file or a share code.
    Loose,
}

impl Entry {
    pub fn new(level: Level, source: Source) -> Self {
        Self { level, source, file: None }
    }

    pub fn loose(level: Level) -> Self {
        Self::new(level, Source::Loose)
    }

    /// A pipe cannot be read again, so it does not count as the level's file.
    pub fn read_from(file: &Path, level: Level) -> Self {
        Self { file: file.canonicalize().ok().filter(|file| file.is_file()), ..Self::loose(level) }
    }

    /// Only built-in levels have one.
    pub fn id(&self) -> Option<&'static str> {
        match self.source {
            Source::BuiltIn { id, .. } => Some(id),
            Source::Map => Some(MAP_ID),
            Source::FinalRoom => Some(FINAL_ROOM_ID),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<PathKind> {
        if let Source::BuiltIn { path, .. } = self.source { Some(path) } else { None }
    }

    /// The index of its world, if it is in a campaign or a pack.
    pub fn world(&self) -> Option<usize> {
        match self.source {
            Source::BuiltIn { world, .. } | Source::Pack { world, .. } => world.checked_sub(1),
            _ => None,
        }
    }

    /// Whether it has a doorway on the map.
    pub fn is_on_the_map(&self) -> bool {
        self.level.game() == Game::Salo && matches!(self.source, Source::BuiltIn { .. } | Source::FinalRoom)
    }

    pub fn series(&self) -> Option<Series> {
        if let Source::Generated(series) = self.source { Some(series) } else { None }
    }

    pub fn daily(&self) -> Option<Date> {
        self.series()?.date()
    }

    /// What stands before its title: "2-3", "Daily", or nothing.
    pub fn label(&self) -> String {
        match self.source {
            Source::BuiltIn { world, number, .. } | Source::Pack { world, number } => {
                format!("{world}-{number}")
            }
            Source::Generated(Series::Daily(_)) => "Daily".to_owned(),
            Source::Generated(Series::Endless { difficulty, number }) => {
                format!("{} {number}:", difficulty.name())
            }
            Source::Draft => "Draft".to_owned(),
            Source::Map | Source::FinalRoom | Source::Loose => String::new(),
        }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.label(), self.level.about().title).trim().to_owned()
    }

    pub fn bookmark(&self) -> Bookmark {
        let level = self.id().map_or_else(|| code::encode(&self.level), str::to_owned);
        Bookmark { level, title: self.name(), series: self.series() }
    }
}

/// A game's built-in levels, or a folder of the player's.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub title: String,
    pub worlds: Vec<World>,
    /// Why each file that was skipped could not be read.
    pub skipped: Vec<Error>,
    pub earlier: EarlierVersions,
}

#[derive(Clone, Debug)]
pub struct World {
    pub title: String,
    pub entries: Vec<Entry>,
}

impl World {
    pub fn on(&self, path: PathKind) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.path() == Some(path))
    }
}

impl From<PackContents> for Pack {
    fn from(pack: PackContents) -> Self {
        let mut worlds = Vec::new();
        for (contents, world) in pack.worlds.into_iter().zip(1..) {
            let entry = |(level, number)| Entry::new(level, Source::Pack { world, number });
            let entries = contents.levels.into_iter().zip(1..).map(entry).collect();
            worlds.push(World { title: contents.title, entries });
        }
        Self { title: pack.name, worlds, ..Self::default() }
    }
}

impl Pack {
    pub fn on(&self, path: PathKind) -> impl Iterator<Item = &Entry> {
        self.worlds.iter().flat_map(move |world| world.on(path))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.worlds.iter().flat_map(|world| &world.entries)
    }

    /// The level that follows `entry`, if it is in this pack.
    pub fn after(&self, entry: &Entry) -> Option<&Entry> {
        self.entries().nth(self.place_of(entry)? + 1)
    }

    pub fn holds(&self, entry: &Entry) -> bool {
        self.place_of(entry).is_some()
    }

    /// Its file may have been edited since the pack was read.
    fn place_of(&self, entry: &Entry) -> Option<usize> {
        (self.entries().position(|other| other.source == entry.source && other.level == entry.level))
            .or_else(|| self.entries().position(|other| other.level == entry.level))
            .or_else(|| self.entries().position(|other| other.file.is_some() && other.file == entry.file))
    }
}

/// `02-out-of-step` is "Out of step".
pub(super) fn title_of(folder: &Path) -> String {
    let name = sanitize(&folder.file_name().unwrap_or_default().to_string_lossy(), 300);
    let numbered =
        name.split_once('-').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    capitalize(&numbered.map_or(name.as_str(), |(_, rest)| rest).replace(['-', '_'], " "))
}
