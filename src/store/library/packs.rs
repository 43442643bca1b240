//! The player's own packs, as they lie in the levels directory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folders::{self, Listing, Subfolders};
use super::record;
use crate::error::{Error, Result};
use crate::games::pack::{EarlierVersions, PackContents, WorldContents};
use crate::store::entry::{Entry, Pack, Source, World};
use crate::store::files::Files;
use crate::store::lookup::read_level;
use crate::text::name_to_id;

/// The pack of the files that lie loose in the levels directory.
pub const LOOSE_LEVELS: &str = "My levels";

pub struct OwnPack {
    pub folder: PathBuf,
    pub name: String,
    pub author: String,
    /// The first is the pack's own folder. Any may be empty.
    pub worlds: Vec<OwnWorld>,
    /// Why each file that was skipped could not be read.
    pub skipped: Vec<Error>,
    pub earlier: EarlierVersions,
    /// Whether it is [`LOOSE_LEVELS`], whose folder holds the other packs too.
    pub is_loose: bool,
}

pub struct OwnWorld {
    pub folder: PathBuf,
    pub title: String,
    pub levels: Vec<OwnLevel>,
}

#[derive(Clone)]
pub struct OwnLevel {
    pub path: PathBuf,
    /// `PACK/LEVEL`, from their names.
    pub id: String,
    pub entry: Entry,
}

/// A pack whose levels have not been read.
pub struct PackName {
    pub folder: PathBuf,
    pub name: String,
    pub is_loose: bool,
}

impl PackName {
    pub fn from_folder(files: &dyn Files, folder: &Path) -> Self {
        Self { folder: folder.to_owned(), name: folders::title(files, folder), is_loose: false }
    }

    pub fn subfolders(&self) -> Subfolders {
        if self.is_loose { Subfolders::Skip } else { Subfolders::Enter }
    }

    pub fn read(self, files: &dyn Files) -> OwnPack {
        let listing = folders::list(files, &self.folder, self.subfolders());
        let Self { folder, name, is_loose } = self;
        let author = folders::index(files, &folder).unwrap_or_default().author;
        let earlier = record::read(files, &folder).ok().flatten().unwrap_or_default().earlier_versions;
        let mut pack =
            OwnPack { folder, name, author, worlds: Vec::new(), skipped: Vec::new(), earlier, is_loose };
        let Listing { files: paths, folders, errors: faults } = listing.unwrap_or_else(Listing::from_error);
        pack.skipped = faults;
        let (mut paths, mut ids, mut worlds) = (paths.into_iter().peekable(), Ids::default(), 0);
        for folder in [pack.folder.clone()].into_iter().chain(folders.into_iter().filter(|_| !is_loose)) {
            let mut levels = Vec::new();
            while let Some(path) = paths.next_if(|path| path.parent() == Some(&folder)) {
                match read_level(files, &path) {
                    Ok(level) => {
                        let id = ids.take(format!(
                            "{}/{}",
                            name_to_id(&pack.name),
                            name_to_id(&level.about().title)
                        ));
                        let source = Source::Pack { world: worlds + 1, number: levels.len() + 1 };
                        let entry = Entry { level, source, file: Some(path.clone()) };
                        levels.push(OwnLevel { path, id, entry });
                    }
                    Err(error) => pack.skipped.push(error),
                }
            }
            worlds += usize::from(!levels.is_empty());
            let title =
                if folder == pack.folder { pack.name.clone() } else { folders::title(files, &folder) };
            pack.worlds.push(OwnWorld { folder, title, levels });
        }
        pack
    }
}

/// The ids that are taken, each with the last number that was tried after it.
#[derive(Default)]
struct Ids(BTreeMap<String, usize>);

impl Ids {
    /// `wanted`, or that with the lowest number that makes it free.
    fn take(&mut self, wanted: String) -> String {
        let (mut free, mut copy) = (wanted.clone(), self.0.get(&wanted).copied().unwrap_or(1));
        while self.0.contains_key(&free) {
            copy += 1;
            free = format!("{wanted}-{copy}");
        }
        self.0.insert(free.clone(), 1);
        self.0.insert(wanted, copy);
        free
    }
}

impl OwnPack {
    pub fn levels(&self) -> impl Iterator<Item = &OwnLevel> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }

    pub fn is_empty(&self) -> bool {
        self.levels().next().is_none() && self.skipped.is_empty()
    }

    pub fn filled_worlds(&self) -> impl Iterator<Item = &OwnWorld> {
        self.worlds.iter().filter(|world| !world.levels.is_empty())
    }

    pub fn to_play(&self) -> Pack {
        let world = |world: &OwnWorld| World {
            title: world.title.clone(),
            entries: world.levels.iter().map(|level| level.entry.clone()).collect(),
        };
        Pack {
            title: self.name.clone(),
            worlds: self.filled_worlds().map(world).collect(),
            skipped: self.skipped.clone(),
            earlier: self.earlier.clone(),
        }
    }

    /// Its own, or else the one that all its levels name.
    pub fn likely_author(&self) -> &str {
        let mut authors = self.levels().map(|level| level.entry.level.about().author.as_str());
        let first =
            authors.next().filter(|first| self.author.is_empty() && authors.all(|other| other == *first));
        first.unwrap_or(&self.author)
    }

    /// A pack with a broken file has none, since a friend would get less than its author meant.
    pub fn contents(&self) -> Result<PackContents> {
        if let Some(fault) = self.skipped.first() {
            return Err(fault.clone());
        } else if self.is_empty() {
            return Err(folders::no_levels_error(&self.folder));
        }
        let world = |world: &OwnWorld| WorldContents {
            title: world.title.clone(),
            levels: world.levels.iter().map(|level| level.entry.level.clone()).collect(),
        };
        let (name, author) = (self.name.clone(), self.likely_author().to_owned());
        Ok(PackContents { name, author, worlds: self.filled_worlds().map(world).collect(), edition: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_of_one_title_take_the_lowest_free_numbers() {
        let mut ids = Ids::default();
        let taken = ["a", "a-3", "a", "a", "a-2", "a"].map(|wanted| ids.take(wanted.to_owned()));
        assert_eq!(taken, ["a", "a-3", "a-2", "a-4", "a-2-2", "a-5"]);
    }
}
