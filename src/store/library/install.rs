//! Packs on their way in and out.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Library, free_path, remove, rename, write};
use crate::error::{Error, Result};
use crate::format::index::Index;
use crate::format::{self, MAX_TEXT_BYTES, code_search};
use crate::games::Level;
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, PackContents, over_the_limits};
use crate::games::rng::fixed_hash;
use crate::store::folders::INDEX;
use crate::store::packs::{OwnPack, PackName};
use crate::store::{Store, files, lookup};
use crate::text::{file_stem, id_of, slug, tame};

/// It holds a hash of the pack's other files as they were installed, which shows whether the player has changed any.
const STAMP: &str = ".installed";

/// What can be installed.
pub enum Incoming {
    Pack(PackContents),
    Level(Box<Level>),
}

impl Incoming {
    /// `source` is a pack file, a folder, a level file or a share code, which may be in a file too.
    pub fn read(source: &Path) -> Result<Self> {
        let name = source.to_string_lossy();
        if source.is_dir() {
            return PackName::of_folder(source).read().contents().map(Self::Pack);
        } else if !source.exists() && code_search::has_code(&name) {
            return lookup::from_code(&name).map(|entry| Self::Level(Box::new(entry.level)));
        }
        let missing = || Error::new(format!("{}: no such file, folder or share code", tame(&name, 200)));
        let bytes = files::read_bytes(source, MAX_PACK_BYTES)?.ok_or_else(missing)?;
        let read = match format::pack::text_in(&bytes) {
            Some(text) => format::pack::parse(&text).map(Self::Pack),
            None if bytes.len() > MAX_TEXT_BYTES => {
                Err(format::Fault::new("this is no pack, and too big for a level"))
            }
            None => format::decode(&bytes)
                .and_then(|text| lookup::parse_level(&text, source))
                .map(|level| Self::Level(Box::new(level))),
        };
        read.map_err(|fault| fault.in_file(source))
    }
}

/// How a pack that the player has stands to a new one with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namesake {
    Same,
    /// Another version, just as it was installed.
    Untouched,
    /// The player has made it or changed it.
    Changed,
    /// Only the name is the same.
    Unrelated,
}

impl Store {
    pub fn namesake(&self, new: &PackContents) -> Option<(OwnPack, Namesake)> {
        let has_its_name = |pack: &PackName| !pack.is_loose && id_of(&pack.name) == id_of(&new.name);
        let old = self.pack_names().into_iter().find(has_its_name)?.read();
        let titles = std::collections::BTreeSet::from_iter(new.levels().map(|level| &level.about().title));
        let shares_a_level = old.levels().any(|level| titles.contains(&level.entry.level.about().title));
        let stamp = fs::read_to_string(old.folder.join(STAMP)).ok();
        let namesake = if old.contents().is_ok_and(|old| old.worlds == new.worlds) {
            Namesake::Same
        } else if stamp.is_none() || stamp != stamp_of(&old.folder) {
            Namesake::Changed
        } else if old.author == new.author && shares_a_level {
            Namesake::Untouched
        } else {
            Namesake::Unrelated
        };
        Some((old, namesake))
    }
}

impl Library {
    /// Builds the pack in a hidden folder, and renames that into place. What it replaces goes to the trash.
    pub fn install(&self, pack: &PackContents, replaces: Option<&Path>) -> Result<PathBuf> {
        let (files, staging) = (files_of(pack)?, self.staging()?);
        let build = || {
            files.iter().try_for_each(|(name, text)| write(&staging.join(name), text))?;
            write(&staging.join(STAMP), &stamp_of(&staging).unwrap_or_default())?;
            let Some(old) = replaces else {
                let folder = free_path(&self.root.join(file_stem(&pack.name)));
                return rename(&staging, &folder).map(|()| folder);
            };
            self.delete(&[old.to_owned()])?;
            rename(&staging, old).inspect_err(|_| _ = self.undelete()).map(|()| old.to_owned())
        };
        build().inspect_err(|_| _ = remove(&staging))
    }
}

/// Each file's place in the pack's folder, and its text. The names are made here, so a pack chooses no path.
fn files_of(pack: &PackContents) -> Result<Vec<(PathBuf, String)>> {
    let index = |title: &str, author: &str| {
        format::index::write(&Index { title: title.to_owned(), author: author.to_owned(), order: Vec::new() })
    };
    let mut files = vec![(PathBuf::from(INDEX), index(&pack.name, &pack.author))];
    let mut bytes = 0;
    for (world, number) in pack.worlds.iter().zip(1..) {
        let mut folder = PathBuf::new();
        if number > 1 || world.title != pack.name {
            folder.push(format!("{number:02}-{}", slug(&world.title)));
            files.push((folder.join(INDEX), index(&world.title, "")));
        }
        for (level, number) in world.levels.iter().zip(1..) {
            let (title, text) = (&level.about().title, format::level::write(level));
            bytes += text.len();
            if text.len() > MAX_TEXT_BYTES {
                return Err(Error::new(format!("the level {} is too big for a file", tame(title, 40))));
            } else if bytes > MAX_PACK_BYTES || files.len() > MAX_PACK_FILES {
                return Err(Error::new(over_the_limits()));
            }
            files.push((folder.join(format!("{number:02}-{}.ron", slug(title))), text));
        }
    }
    Ok(files)
}

/// `None` if the folder holds anything that an install would not have made.
fn stamp_of(folder: &Path) -> Option<String> {
    let mut sum = 0_u64;
    for (entry, seen) in WalkDir::new(folder).min_depth(1).into_iter().zip(0..) {
        let entry = entry.ok().filter(|entry| !entry.path_is_symlink() && seen <= 3 * MAX_PACK_FILES)?;
        if entry.file_type().is_file() && entry.file_name() != STAMP {
            let bytes = files::read_bytes(entry.path(), MAX_TEXT_BYTES).ok()??;
            let name = entry.path().strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/");
            // A sum, since files come in no order.
            sum = sum.wrapping_add(fixed_hash(&[name.as_bytes(), b"\n", &bytes].concat()));
        }
    }
    Some(format!("{sum:016x}\n"))
}

/// Writes a pack's file. It replaces only another pack's.
pub fn export(pack: &PackContents, file: &Path) -> Result<()> {
    let text = format::pack::write(pack);
    files_of(pack)?;
    if text.len() > MAX_PACK_BYTES {
        return Err(Error::new(over_the_limits()));
    } else if file.is_dir() {
        return Err(Error::at(file, "this is a folder; name a file in it"));
    } else if file.exists() && !file.is_file() {
        // Such as standard output, which must not be renamed over.
        return fs::write(file, text).map_err(|error| Error::at(file, error));
    }
    match files::read_bytes(file, MAX_PACK_BYTES)? {
        Some(old) if !old.is_empty() && format::pack::text_in(&old).is_none() => {
            Err(Error::at(file, "this file is there already, and is not a pack; choose another name"))
        }
        _ => files::replace(file, &text),
    }
}
