//! A *pack*: a named collection of levels that one player sends to another, grouped into *worlds*.
//!
//! These types hold only the contents. `format/` reads and writes pack files, and `store/` installs them.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::progress::Progress;
use super::{Fingerprint, Level};
use crate::text::slug;

const MIB: usize = 1 << 20;

/// The most files and folders in a pack. Each world is a folder, so it counts too.
pub const MAX_PACK_FILES: usize = 10_000;
pub const MAX_PACK_BYTES: usize = 64 * MIB;

/// Returns the error message for a pack that exceeds either limit.
pub fn pack_too_big_message() -> String {
    format!("a pack holds at most {MAX_PACK_FILES} files and {} MiB; split it", MAX_PACK_BYTES / MIB)
}

/// Returns the name by which a solution calls `level` in a pack file, and in the folder that the pack is installed as.
pub fn name_in_pack(level: &Level) -> String {
    slug(&level.about().title)
}

/// Returns the first of `levels` that has this [`name_in_pack`].
pub fn find_in_pack<'a>(name: &str, levels: &'a [Level]) -> Option<&'a Level> {
    levels.iter().find(|level| name_in_pack(level) == name)
}

/// Everything in a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct PackContents {
    pub name: String,
    pub author: String,
    /// Levels that the author put in no world come first, in a world that has the pack's name as its title.
    pub worlds: Vec<WorldContents>,
    /// `None` for a pack that has never been exported, or that was read from a file of format 1.
    pub edition: Option<Edition>,
}

impl PackContents {
    /// Creates a pack that holds only `level`, and has the same author.
    pub fn from_level(name: &str, level: Level) -> Self {
        let author = level.about().author.clone();
        Self {
            name: name.to_owned(),
            author,
            worlds: vec![WorldContents { title: name.to_owned(), levels: vec![level] }],
            edition: None,
        }
    }

    /// Renames the pack, and the first world too if it is named after the pack.
    pub fn rename(&mut self, name: &str) {
        if let Some(first) = self.worlds.first_mut()
            && first.title == self.name
        {
            first.title = name.to_owned();
        }
        self.name = name.to_owned();
    }

    /// Iterates over the levels of every world, in order.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }
}

/// One titled group of levels in a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct WorldContents {
    pub title: String,
    pub levels: Vec<Level>,
}

/// Identifies one version of one pack, so that installing it can update an older version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Edition {
    /// A random number that every version of the pack shares.
    pub id: u64,
    /// When this version was made. A later time means a newer version.
    pub created: Timestamp,
}

/// For each level that an update of its pack has changed, the fingerprints of its earlier versions.
///
/// A changed level has a new fingerprint, and so no score. This lets a list of levels still show that the player
/// solved it before the change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EarlierVersions(pub BTreeMap<Fingerprint, BTreeSet<Fingerprint>>);

impl EarlierVersions {
    /// Iterates over the earlier versions of `level`.
    pub fn for_level(&self, level: Fingerprint) -> impl Iterator<Item = Fingerprint> {
        self.0.get(&level).into_iter().flatten().copied()
    }

    /// Records `earlier` as earlier versions of `level`, leaving out `level` itself.
    pub fn add(&mut self, level: Fingerprint, earlier: impl Iterator<Item = Fingerprint>) {
        for version in earlier.filter(|version| *version != level) {
            self.0.entry(level).or_default().insert(version);
        }
    }

    /// Returns whether the player has won an earlier version of `level`, but not the current one.
    pub fn is_only_solved_earlier(&self, level: Fingerprint, progress: &Progress) -> bool {
        self.for_level(level).any(|version| progress.best(version).is_some())
            && progress.best(level).is_none()
    }
}
