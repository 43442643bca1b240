//! Changes to the levels directory. Each is one rename or one replaced file, so a kill loses nothing.

pub mod export;
pub mod install;
#[cfg(test)]
mod tests;
mod trash;
pub mod update;

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{self, Lock, has_extension};
use super::folders::{self, INDEX, Subfolders};
use super::lookup::read_level;
use super::{Store, drafts};
use crate::error::{Error, Result};
use crate::format::index::Index;
use crate::format::pack::checked_name;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::Level;
use crate::games::about::MAX_TITLE;
use crate::text::file_stem;

/// The levels directory, locked against other instances.
pub struct Library {
    store: Store,
    root: PathBuf,
    _lock: Lock,
}

impl Store {
    pub fn library(&self) -> Result<Library> {
        self.policy().check_may_manage_levels()?;
        let root = self.paths_to_write()?.levels();
        self.count_change_to_levels();
        Ok(Library { store: self.clone(), _lock: Lock::beside(&root.join(".library"))?, root })
    }
}

impl Library {
    /// Gives a level a file among the loose ones.
    pub fn keep(&self, level: &Level) -> Result<PathBuf> {
        files::write_once(&self.root, &file_stem(&level.about().title), &format::level::write(level))
    }

    /// A world in `pack`, or with none a pack.
    pub fn new_folder(&self, pack: Option<&Path>, title: &str) -> Result<PathBuf> {
        let (parent, title) = (pack.unwrap_or(&self.root), checked_title(title)?);
        let folder = free_path(&parent.join(file_stem(&title)));
        change_index(&folder, |index| index.title = title)?;
        put_after(&folder, None).map(|()| folder)
    }

    /// Gives a level, a world or a pack another title. Its file keeps its name.
    pub fn rename(&self, path: &Path, title: &str) -> Result<()> {
        let title = checked_title(title)?;
        if path.is_dir() {
            return change_index(path, |index| index.title = title);
        } else if has_extension(path, "json") {
            return Err(Error::at(path, "an original level is named by its file; rename a copy of it"));
        }
        files::change_text(path, |text| format::level::retitled(text, &title))
    }

    pub fn set_author(&self, pack: &Path, author: &str) -> Result<()> {
        let author = checked_name(author).map_err(Error::new)?;
        change_index(pack, |index| index.author = author)
    }

    /// The copy comes next after the original.
    pub fn copy(&self, path: &Path) -> Result<PathBuf> {
        let of = |title: &str| format!("{} copy", String::from_iter(title.chars().take(MAX_TITLE - 5)));
        let staged = self.staging()?;
        let target = if path.is_dir() {
            copy_folder(path, &staged)?;
            change_index(&staged, |index| index.title = of(&folders::title(path)))?;
            free_path(path)
        } else {
            let level = read_level(path)?;
            let text = match has_extension(path, "json") {
                true => format::level::write(&level),
                false => files::read_with(path, MAX_TEXT_BYTES, |text| Ok(text.to_owned()))?,
            };
            let text = format::level::retitled(&text, &of(&level.about().title))
                .map_err(|fault| fault.in_file(path))?;
            write(&staged, &text)?;
            free_path(&path.with_extension("ron"))
        };
        rename(&staged, &target)?;
        put_after(&target, Some(path)).map(|()| target)
    }

    /// Swaps it with the one before or after it in its folder, and says whether there was one.
    pub fn shift(&self, path: &Path, by: isize) -> Result<bool> {
        let folder = folder_of(path);
        let mut names = names_in(folder)?;
        let Some(place) = names.iter().position(|name| *name == name_of(path)) else { return Ok(false) };
        let is_of_its_kind =
            |other: &usize| names.get(*other).is_some_and(|name| folder.join(name).is_dir() == path.is_dir());
        let Some(other) = place.checked_add_signed(by).filter(is_of_its_kind) else { return Ok(false) };
        names.swap(place, other);
        change_index(folder, |index| index.order = names).map(|()| true)
    }

    /// It goes last there.
    pub fn move_into(&self, path: &Path, folder: &Path) -> Result<PathBuf> {
        if folder == folder_of(path) {
            return Ok(path.to_owned());
        }
        if path.is_dir() {
            // Its folder may have to take another name there.
            let title = folders::title(path);
            change_index(path, |index| index.title = title)?;
        }
        let target = free_path(&folder.join(path.file_name().unwrap_or_default()));
        self.move_with_drafts(path, &target)?;
        put_after(&target, None).map(|()| target)
    }

    fn move_with_drafts(&self, from: &Path, to: &Path) -> Result<()> {
        rename(from, to)?;
        drafts::follow(&self.store, from, to);
        Ok(())
    }

    /// A hidden place to build something in. What a killed process left there goes first.
    fn staging(&self) -> Result<PathBuf> {
        let staging = self.root.join(".staging");
        remove(&staging).map(|()| staging)
    }
}

fn checked_title(title: &str) -> Result<String> {
    let title = checked_name(title).map_err(Error::new)?;
    if title.is_empty() { Err(Error::new("it needs a name")) } else { Ok(title) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Its levels and then its folders, in playing order.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    let listing = folders::list(folder, Subfolders::Skip)?;
    Ok(listing.files.iter().chain(&listing.folders).map(|path| name_of(path)).collect())
}

/// Or with no `other`, last in its folder.
fn put_after(path: &Path, other: Option<&Path>) -> Result<()> {
    let mut names = names_in(folder_of(path))?;
    let before = names.clone();
    names.retain(|name| *name != name_of(path));
    let place = other.and_then(|other| names.iter().position(|name| *name == name_of(other)));
    names.insert(place.map_or(names.len(), |place| place + 1), name_of(path));
    if names == before { Ok(()) } else { change_index(folder_of(path), |index| index.order = names) }
}

/// One that cannot be read is left alone.
fn change_index(folder: &Path, change: impl FnOnce(&mut Index)) -> Result<()> {
    let mut index = folders::index(folder)?;
    change(&mut index);
    let file = folder.join(INDEX);
    if file.exists() {
        files::change_text(&file, |typed| format::index::rewrite(typed, &index))
    } else {
        files::replace(&file, &format::index::write(&index))
    }
}

/// `wanted`, or that with the lowest number that makes it free.
fn free_path(wanted: &Path) -> PathBuf {
    let numbered = |copy: u32| match (folders::is_level(wanted), wanted.file_stem(), wanted.extension()) {
        (true, Some(stem), Some(extension)) => format!("{}-{copy}.{}", stem.display(), extension.display()),
        _ => format!("{}-{copy}", name_of(wanted)),
    };
    let mut paths =
        [wanted.to_owned()].into_iter().chain((2..).map(|copy| wanted.with_file_name(numbered(copy))));
    paths.find(|path| fs::symlink_metadata(path).is_err()).unwrap_or_default()
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let listing = folders::list(from, Subfolders::Enter)?;
    let folders = Vec::from_iter([from].into_iter().chain(listing.folders.iter().map(PathBuf::as_path)));
    let twin = |path: &Path| to.join(path.strip_prefix(from).unwrap_or(path));
    folders.iter().try_for_each(|folder| files::create_folder(&twin(folder)))?;
    let indexes = folders.iter().map(|folder| folder.join(INDEX)).filter(|index| index.is_file());
    indexes
        .chain(listing.files)
        .try_for_each(|path| fs::copy(&path, twin(&path)).map(drop).map_err(|error| Error::at(&path, error)))
}

fn write(path: &Path, text: &str) -> Result<()> {
    files::create_folder(folder_of(path))?;
    fs::write(path, text).map_err(|error| Error::at(path, error))
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|error| Error::at(from, error))
}

/// A link is removed, and not what it leads to.
fn remove(path: &Path) -> Result<()> {
    let removed = match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    };
    removed.map_err(|error| Error::at(path, error))
}
