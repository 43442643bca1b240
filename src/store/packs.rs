//! The player's own packs, as they lie in the levels directory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entry::{Entry, Pack, Source, World};
use super::folders::{self, Listing, Subfolders};
use super::lookup::{self, read_level};
use super::{Paths, Store, built_in, files, pack_record};
use crate::error::{Error, Result, shown};
use crate::games::pack::{EarlierVersions, PackContents, WorldContents};
use crate::text::{closest, id_of, list, quote};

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
    pub fn of_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), name: folders::title(folder), is_loose: false }
    }

    pub fn subfolders(&self) -> Subfolders {
        if self.is_loose { Subfolders::Skip } else { Subfolders::Enter }
    }

    pub fn has_levels(&self) -> bool {
        folders::has_levels(&self.folder, self.subfolders())
    }

    pub fn read(self) -> OwnPack {
        let listing = folders::list(&self.folder, self.subfolders());
        let Self { folder, name, is_loose } = self;
        let author = folders::index(&folder).unwrap_or_default().author;
        let earlier = pack_record::read(&folder).ok().flatten().unwrap_or_default().earlier;
        let mut pack =
            OwnPack { folder, name, author, worlds: Vec::new(), skipped: Vec::new(), earlier, is_loose };
        let Listing { files, folders, faults } = listing.unwrap_or_else(Listing::of_fault);
        pack.skipped = faults;
        let (mut files, mut ids, mut worlds) = (files.into_iter().peekable(), Ids::default(), 0);
        for folder in [pack.folder.clone()].into_iter().chain(folders.into_iter().filter(|_| !is_loose)) {
            let mut levels = Vec::new();
            while let Some(path) = files.next_if(|path| path.parent() == Some(&folder)) {
                match read_level(&path) {
                    Ok(level) => {
                        let id = ids.take(format!("{}/{}", id_of(&pack.name), id_of(&level.about().title)));
                        let source = Source::Pack { world: worlds + 1, number: levels.len() + 1 };
                        let entry = Entry { level, source, file: Some(path.clone()) };
                        levels.push(OwnLevel { path, id, entry });
                    }
                    Err(error) => pack.skipped.push(error),
                }
            }
            worlds += usize::from(!levels.is_empty());
            let title = if folder == pack.folder { pack.name.clone() } else { folders::title(&folder) };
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
            return Err(folders::has_no_levels(&self.folder));
        }
        let world = |world: &OwnWorld| WorldContents {
            title: world.title.clone(),
            levels: world.levels.iter().map(|level| level.entry.level.clone()).collect(),
        };
        let (name, author) = (self.name.clone(), self.likely_author().to_owned());
        Ok(PackContents { name, author, worlds: self.filled_worlds().map(world).collect(), edition: None })
    }
}

impl Store {
    /// The loose levels, and then each folder in the levels directory. Any may be empty. A guest has none.
    pub fn pack_names(&self) -> Vec<PackName> {
        let Some(root) =
            self.paths().map(Paths::levels).filter(|root| self.policy().may_manage_levels && root.is_dir())
        else {
            return Vec::new();
        };
        let packs = folders::subfolders(&root).into_iter().map(|folder| PackName::of_folder(&folder));
        [PackName { folder: root, name: LOOSE_LEVELS.to_owned(), is_loose: true }]
            .into_iter()
            .chain(packs)
            .collect()
    }

    /// Those that have something in them.
    pub fn packs(&self) -> Vec<OwnPack> {
        self.pack_names().into_iter().map(PackName::read).filter(|pack| !pack.is_empty()).collect()
    }

    /// The pack with this name, or whose folder this is or is called.
    pub fn pack_named(&self, name: &Path) -> Result<PackName> {
        // Without the slash that a shell puts after a folder's name.
        let name = name.components().as_path();
        let (text, mut all) = (name.to_string_lossy(), self.pack_names());
        let is_its_folder = |pack: &PackName| {
            !pack.is_loose
                && (pack.folder.file_name() == Some(name.as_os_str()) || files::is_same(&pack.folder, name))
        };
        if let Some(index) = all.iter().position(is_its_folder) {
            return Ok(all.swap_remove(index));
        }
        let has_the_name = |pack: &PackName| id_of(&pack.name) == id_of(&text) && !text.contains(['/', '\\']);
        let (mut named, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|pack| pack.name == text || has_the_name(pack));
        if named.len() > 1 {
            let folders = list(named.iter().map(|pack| shown(&pack.folder)), "or");
            return Err(Error::new(format!(
                "several packs are called {}; give a folder: {folders}",
                quote(&text)
            )));
        }
        named.pop().ok_or_else(|| {
            let fix = closest(&text, others.iter().map(|pack| pack.name.as_str()))
                .map_or("`salo pack list` lists them".to_owned(), |name| {
                    format!("did you mean {}?", quote(name))
                });
            Error::new(format!("there is no pack called {}; {fix}", quote(&text)))
        })
    }

    /// Opens a `LEVEL` argument, which may also name one of the player's own.
    pub fn resolve(&self, name: &Path) -> Result<Entry> {
        if !self.policy().may_open_any_level {
            let refusal = || Error::new("a guest can name only a built-in level; `levels` lists them");
            return built_in::find(&name.to_string_lossy()).ok_or_else(refusal);
        }
        let own = || self.own_level(name.to_str().filter(|_| !name.is_file())?);
        lookup::resolve(name).or_else(|error| own().map(|own| own.entry).ok_or(error))
    }

    /// The file of the level whose id is `name`, unless a file has that name.
    pub fn own_file(&self, name: &Path) -> Option<PathBuf> {
        let id =
            name.to_str().filter(|id| id.contains('/') && !name.exists() && name.extension().is_none())?;
        self.own_level(id).map(|own| own.path)
    }

    pub fn resolve_to_play(&self, name: &Path) -> Result<Entry> {
        lookup::resolve_map(name).map_or_else(|| self.resolve(name), Ok)
    }

    /// A level by its id, or by `PACK/1-2`. A pack's name alone stands for its first.
    fn own_level(&self, name: &str) -> Option<OwnLevel> {
        let name = name.trim_end_matches('/');
        let (pack, level) = name.split_once('/').unwrap_or((name, "1-1"));
        let packs = self.pack_names().into_iter().filter(|named| id_of(&named.name) == id_of(pack));
        packs.map(PackName::read).find_map(|pack| {
            let id = format!("{}/{}", id_of(&pack.name), id_of(level));
            let found = pack.levels().find(|own| own.id == id);
            found.or_else(|| pack.levels().find(|own| own.entry.label() == level)).cloned()
        })
    }

    /// The pack that holds this level.
    pub fn pack_with(&self, entry: &Entry) -> Option<Pack> {
        let is_it = |own: &OwnLevel| match entry.source {
            Source::Pack { .. } => own.entry == *entry,
            _ => own.entry.level == entry.level,
        };
        let names = matches!(entry.source, Source::Pack { .. } | Source::Loose).then(|| self.pack_names())?;
        names.into_iter().map(PackName::read).find(|pack| pack.levels().any(is_it)).map(|pack| pack.to_play())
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
