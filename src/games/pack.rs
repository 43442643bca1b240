//! A pack as it travels: all that is in it, and nothing of where it is kept.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::progress::Progress;
use super::{Fingerprint, Level};

/// Files and folders, so a world counts as one.
pub const MAX_PACK_FILES: usize = 10_000;
pub const MAX_PACK_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackContents {
    pub name: String,
    pub author: String,
    pub worlds: Vec<WorldContents>,
    /// A pack that has never been exported has none, and nor has a file of format 1.
    pub edition: Option<Edition>,
}

/// Which pack it is, and which version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    /// The same in every version, and in no other pack.
    pub id: u64,
    pub made: Timestamp,
}

/// For each level that an update has changed, the levels that it has been.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EarlierVersions(pub BTreeMap<Fingerprint, BTreeSet<Fingerprint>>);

impl EarlierVersions {
    pub fn of(&self, level: Fingerprint) -> impl Iterator<Item = Fingerprint> {
        self.0.get(&level).into_iter().flatten().copied()
    }

    pub fn add(&mut self, level: Fingerprint, earlier: impl Iterator<Item = Fingerprint>) {
        for version in earlier.filter(|version| *version != level) {
            self.0.entry(level).or_default().insert(version);
        }
    }

    pub fn is_only_solved_earlier(&self, level: Fingerprint, progress: &Progress) -> bool {
        self.of(level).any(|version| progress.best(version).is_some()) && progress.best(level).is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldContents {
    pub title: String,
    pub levels: Vec<Level>,
}

impl PackContents {
    pub fn of_one(name: &str, level: Level) -> Self {
        let author = level.about().author.clone();
        Self {
            name: name.to_owned(),
            author,
            worlds: vec![WorldContents { title: name.to_owned(), levels: vec![level] }],
            edition: None,
        }
    }

    /// Levels that are in no world have the pack's name for their world's, so that changes too.
    pub fn rename(&mut self, name: &str) {
        if let Some(first) = self.worlds.first_mut().filter(|first| first.title == self.name) {
            first.title = name.to_owned();
        }
        self.name = name.to_owned();
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }
}

pub fn over_the_limits() -> String {
    format!("a pack holds at most {MAX_PACK_FILES} files and {} MiB; split it", MAX_PACK_BYTES >> 20)
}
