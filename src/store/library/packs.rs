//! Reads a folder as a pack of worlds and levels.
//!
//! A pack has three forms. [`OwnPack`] knows the path of everything in it, for managing the library. It converts to
//! a [`Pack`] for playing, and to [`PackContents`] for sending.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folders::{self, Listing, Subfolders};
use super::{index, record};
use crate::error::{Error, Result};
use crate::games::Level;
use crate::games::pack::{EarlierVersions, PackContents, WorldContents, name_in_pack};
use crate::games::salo::tour;
use crate::store::donors;
use crate::store::entry::{LevelEntry, LevelSource, Pack, World};
use crate::store::files::Files;
use crate::store::lookup::read_level;
use crate::text::name_to_id;

/// The name of the pack that consists of the level files directly in the levels directory.
pub const LOOSE_LEVELS: &str = "My levels";

/// One of the player's packs, as read from its folder.
pub struct OwnPack {
    pub folder: PathBuf,
    pub name: String,
    /// The author in the pack's index, which may be empty.
    pub author: String,
    /// A world for each folder, starting with the pack's own folder. A world may have no levels.
    pub worlds: Vec<OwnWorld>,
    /// An error for each file that could not be read.
    pub skipped: Vec<Error>,
    /// The fingerprints that the levels had before updates changed them.
    pub earlier_versions: EarlierVersions,
    /// Whether this is the pack of loose levels, whose folder holds the other packs too.
    pub is_loose: bool,
}

/// A folder in one of the player's packs.
pub struct OwnWorld {
    pub folder: PathBuf,
    pub title: String,
    pub levels: Vec<OwnLevel>,
}

/// A level file in one of the player's packs.
#[derive(Clone)]
pub struct OwnLevel {
    pub path: PathBuf,
    /// The id for the command line, `PACK/LEVEL`, which is made from the pack's name and the level's title.
    pub id: String,
    pub entry: LevelEntry,
}

impl OwnLevel {
    /// Returns the level as a pack file holds it. File names are lost there, so a solution that visits one of the levels
    /// of its `world` must name it in another way.
    fn to_send(&self, world: &[Self]) -> Level {
        let new_name = |name: &str| {
            let file = donors::named_file(name, world.iter().map(|level| level.path.as_path()))?;
            let donor = world.iter().find(|level| level.path == file)?;
            Some(name_in_pack(&donor.entry.level))
        };
        let mut level = self.entry.level.clone();
        if let Some(solution) = &mut level.claims_mut().solution {
            *solution = tour::rename_rooms(solution, new_name);
        }
        level
    }
}

impl OwnPack {
    pub fn levels(&self) -> impl Iterator<Item = &OwnLevel> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }

    /// Returns whether the pack has no levels, and no unreadable files either.
    pub fn is_empty(&self) -> bool {
        self.levels().next().is_none() && self.skipped.is_empty()
    }

    /// Iterates over the worlds that have at least one level.
    pub fn non_empty_worlds(&self) -> impl Iterator<Item = &OwnWorld> {
        self.worlds.iter().filter(|world| !world.levels.is_empty())
    }

    /// Converts the pack to the form in which it is played, leaving out empty worlds.
    pub fn to_playable(&self) -> Pack {
        let worlds = self.non_empty_worlds().map(|world| World {
            title: world.title.clone(),
            entries: world.levels.iter().map(|level| level.entry.clone()).collect(),
        });
        Pack {
            title: self.name.clone(),
            worlds: worlds.collect(),
            skipped: self.skipped.clone(),
            earlier_versions: self.earlier_versions.clone(),
        }
    }

    /// Converts the pack to the form in which it is sent, with no edition.
    ///
    /// Fails if the pack is empty. Also fails if a file was skipped, since a friend would get only part of the pack.
    pub fn to_contents(&self) -> Result<PackContents> {
        if let Some(error) = self.skipped.first() {
            return Err(error.clone());
        }
        if self.is_empty() {
            return Err(folders::no_levels_error(&self.folder));
        }

        let worlds = self.non_empty_worlds().map(|world| WorldContents {
            title: world.title.clone(),
            levels: world.levels.iter().map(|level| level.to_send(&world.levels)).collect(),
        });
        Ok(PackContents {
            name: self.name.clone(),
            author: self.likely_author().to_owned(),
            worlds: worlds.collect(),
            edition: None,
        })
    }

    /// Returns the pack's author. If it names none, but all its levels name the same author, returns that one.
    pub fn likely_author(&self) -> &str {
        let mut level_authors = self.levels().map(|level| level.entry.level.about().author.as_str());
        if self.author.is_empty()
            && let Some(first) = level_authors.next()
            && level_authors.all(|author| author == first)
        {
            return first;
        }
        &self.author
    }
}

/// The name and the folder of a pack whose levels have not been read.
pub struct PackName {
    pub folder: PathBuf,
    pub name: String,
    /// Whether this is the pack of loose levels.
    pub is_loose: bool,
}

impl PackName {
    pub fn from_folder(files: &dyn Files, folder: &Path) -> Self {
        Self { folder: folder.to_owned(), name: index::folder_title(files, folder), is_loose: false }
    }

    /// Returns whether the pack includes its subfolders. Those of the loose levels are other packs.
    pub fn subfolders(&self) -> Subfolders {
        if self.is_loose { Subfolders::Skip } else { Subfolders::Enter }
    }

    /// Reads the pack's levels. Whatever cannot be read is reported in [`OwnPack::skipped`].
    pub fn read(self, files: &dyn Files) -> OwnPack {
        let listing =
            folders::list(files, &self.folder, self.subfolders()).unwrap_or_else(Listing::from_error);
        let mut skipped = listing.errors;

        let mut worlds = vec![OwnWorld::empty(self.folder.clone(), self.name.clone())];
        if !self.is_loose {
            for folder in listing.folders {
                let title = index::folder_title(files, &folder);
                worlds.push(OwnWorld::empty(folder, title));
            }
        }

        // The files are listed in the same order as their folders, so each world takes the next run of them.
        let mut paths = listing.files.into_iter().peekable();
        let mut ids = UniqueIds::default();
        let mut world_number = 1;
        for world in &mut worlds {
            while let Some(path) = paths.next_if(|path| path.parent() == Some(&world.folder)) {
                match read_level(files, &path) {
                    Ok(level) => {
                        let id = format!("{}/{}", name_to_id(&self.name), name_to_id(&level.about().title));
                        let source =
                            LevelSource::Pack { world: world_number, number: world.levels.len() + 1 };
                        let entry = LevelEntry { file: Some(path.clone()), ..LevelEntry::new(level, source) };
                        world.levels.push(OwnLevel { path, id: ids.allocate(id), entry });
                    }
                    Err(error) => skipped.push(error),
                }
            }
            if !world.levels.is_empty() {
                world_number += 1;
            }
        }

        let Self { folder, name, is_loose } = self;
        let author = index::read(files, &folder).unwrap_or_default().author;
        let record = record::read(files, &folder).ok().flatten().unwrap_or_default();
        OwnPack { folder, name, author, worlds, skipped, earlier_versions: record.earlier_versions, is_loose }
    }
}

impl OwnWorld {
    fn empty(folder: PathBuf, title: String) -> Self {
        Self { folder, title, levels: Vec::new() }
    }
}

/// Gives distinct ids to levels that have the same title: `a`, `a-2`, `a-3` and so on.
#[derive(Default)]
struct UniqueIds {
    /// Every id in use, with the highest suffix that has been tried for it, from which the next search starts.
    last_suffixes: BTreeMap<String, usize>,
}

impl UniqueIds {
    /// Returns `wanted` if it is unused, and otherwise adds the lowest suffix that makes it so.
    fn allocate(&mut self, wanted: String) -> String {
        let mut id = wanted.clone();
        let mut suffix = self.last_suffixes.get(&wanted).copied().unwrap_or(1);
        while self.last_suffixes.contains_key(&id) {
            suffix += 1;
            id = format!("{wanted}-{suffix}");
        }
        self.last_suffixes.insert(id.clone(), 1);
        self.last_suffixes.insert(wanted, suffix);
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_with_the_same_title_get_the_lowest_free_numbers() {
        let mut ids = UniqueIds::default();
        let allocated = ["a", "a-3", "a", "a", "a-2", "a"].map(|wanted| ids.allocate(wanted.to_owned()));
        assert_eq!(allocated, ["a", "a-3", "a-2", "a-4", "a-2-2", "a-5"]);
    }
}
