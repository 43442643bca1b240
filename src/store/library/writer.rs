//! Renaming, copying, reordering and moving the player's levels. Installing and deleting have files of their own.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::folders::{self, INDEX, Subfolders};
use crate::error::{Error, Result};
use crate::store::drafts::Drafts;
use crate::store::files::{Files, Guard, has_extension};
use crate::store::lookup::read_level;

use crate::format::pack::normalize_name;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::Level;
use crate::games::about::MAX_TITLE_CHARS;
use crate::games::pack::MAX_PACK_BYTES;
use crate::text::file_stem;

/// The levels directory, locked against other instances.
pub struct LibraryWriter {
    pub(super) files: Rc<dyn Files>,
    pub(super) root: PathBuf,
    pub(super) drafts: Drafts,
    _lock: Box<dyn Guard>,
}

impl LibraryWriter {
    pub(super) fn lock(files: &Rc<dyn Files>, root: PathBuf, drafts: &Drafts) -> Result<Self> {
        let lock = files.lock_beside(&root.join(".library"))?;
        Ok(Self { files: Rc::clone(files), root, drafts: drafts.clone(), _lock: lock })
    }

    /// Gives a level a file among the loose ones.
    pub fn add_level(&self, level: &Level) -> Result<PathBuf> {
        self.files.write_once(&self.root, &file_stem(&level.about().title), &format::level::write(level))
    }

    /// A world in `pack`, or with none a pack.
    pub fn new_folder(&self, pack: Option<&Path>, title: &str) -> Result<PathBuf> {
        let (parent, title) = (pack.unwrap_or(&self.root), checked_title(title)?);
        let folder = self.free_path(&parent.join(file_stem(&title)));
        folders::change_index(&*self.files, &folder, |index| index.title = title)?;
        self.put_after(&folder, None).map(|()| folder)
    }

    /// Gives a level, a world or a pack another title. Its file keeps its name.
    pub fn rename(&self, path: &Path, title: &str) -> Result<()> {
        let title = checked_title(title)?;
        if self.files.is_folder(path) {
            return folders::change_index(&*self.files, path, |index| index.title = title);
        } else if has_extension(path, "json") {
            return Err(Error::at(path, "an original level is named by its file; rename a copy of it"));
        }
        self.files.edit_text(path, |text| format::level::with_title(text, &title))
    }

    pub fn set_author(&self, pack: &Path, author: &str) -> Result<()> {
        let author = normalize_name(author).map_err(Error::new)?;
        folders::change_index(&*self.files, pack, |index| index.author = author)
    }

    /// The copy comes next after the original.
    pub fn copy(&self, path: &Path) -> Result<PathBuf> {
        let of = |title: &str| format!("{} copy", String::from_iter(title.chars().take(MAX_TITLE_CHARS - 5)));
        let staged = self.staging()?;
        let target = if self.files.is_folder(path) {
            self.copy_folder(path, &staged)?;
            folders::change_index(&*self.files, &staged, |index| {
                index.title = of(&folders::title(&*self.files, path))
            })?;
            self.free_path(path)
        } else {
            let level = read_level(&*self.files, path)?;
            let text = match has_extension(path, "json") {
                true => format::level::write(&level),
                false => self.files.parse_text(path, MAX_TEXT_BYTES, |text| Ok(text.to_owned()))?,
            };
            let text = format::level::with_title(&text, &of(&level.about().title))
                .map_err(|fault| fault.in_file(path))?;
            self.write_staged(&staged, &text)?;
            self.free_path(&path.with_extension("ron"))
        };
        self.move_path(&staged, &target)?;
        self.put_after(&target, Some(path)).map(|()| target)
    }

    /// Swaps it with the one before or after it in its folder, and says whether there was one.
    pub fn shift(&self, path: &Path, by: isize) -> Result<bool> {
        let folder = folder_of(path);
        let mut names = self.names_in(folder)?;
        let Some(place) = names.iter().position(|name| *name == name_of(path)) else { return Ok(false) };
        let is_of_its_kind = |other: &usize| {
            names
                .get(*other)
                .is_some_and(|name| self.files.is_folder(&folder.join(name)) == self.files.is_folder(path))
        };
        let Some(other) = place.checked_add_signed(by).filter(is_of_its_kind) else { return Ok(false) };
        names.swap(place, other);
        folders::change_index(&*self.files, folder, |index| index.order = names).map(|()| true)
    }

    /// It goes last there.
    pub fn move_into(&self, path: &Path, folder: &Path) -> Result<PathBuf> {
        if folder == folder_of(path) {
            return Ok(path.to_owned());
        }
        if self.files.is_folder(path) {
            // Its folder may have to take another name there.
            let title = folders::title(&*self.files, path);
            folders::change_index(&*self.files, path, |index| index.title = title)?;
        }
        let target = self.free_path(&folder.join(path.file_name().unwrap_or_default()));
        self.move_with_drafts(path, &target)?;
        self.put_after(&target, None).map(|()| target)
    }

    pub(super) fn move_with_drafts(&self, from: &Path, to: &Path) -> Result<()> {
        self.move_path(from, to)?;
        self.drafts.update_origins(from, to);
        Ok(())
    }

    /// A hidden place to build something in. What a killed process left there goes first.
    pub(super) fn staging(&self) -> Result<PathBuf> {
        let staging = self.root.join(".staging");
        self.files.remove_all(&staging).map(|()| staging)
    }

    /// Its levels and then its folders, in playing order.
    fn names_in(&self, folder: &Path) -> Result<Vec<String>> {
        let listing = folders::list(&*self.files, folder, Subfolders::Skip)?;
        Ok(listing.files.iter().chain(&listing.folders).map(|path| name_of(path)).collect())
    }

    /// Or with no `other`, last in its folder.
    fn put_after(&self, path: &Path, other: Option<&Path>) -> Result<()> {
        let mut names = self.names_in(folder_of(path))?;
        let before = names.clone();
        names.retain(|name| *name != name_of(path));
        let place = other.and_then(|other| names.iter().position(|name| *name == name_of(other)));
        names.insert(place.map_or(names.len(), |place| place + 1), name_of(path));
        if names == before {
            Ok(())
        } else {
            folders::change_index(&*self.files, folder_of(path), |index| index.order = names)
        }
    }

    /// `wanted`, or that with the lowest number that makes it free.
    pub(super) fn free_path(&self, wanted: &Path) -> PathBuf {
        let numbered = |copy: u32| match (folders::is_level(wanted), wanted.file_stem(), wanted.extension()) {
            (true, Some(stem), Some(extension)) => {
                format!("{}-{copy}.{}", stem.display(), extension.display())
            }
            _ => format!("{}-{copy}", name_of(wanted)),
        };
        let mut paths =
            [wanted.to_owned()].into_iter().chain((2..).map(|copy| wanted.with_file_name(numbered(copy))));
        paths.find(|path| self.files.metadata(path).is_none()).unwrap_or_default()
    }

    fn copy_folder(&self, from: &Path, to: &Path) -> Result<()> {
        let listing = folders::list(&*self.files, from, Subfolders::Enter)?;
        let twin = |path: &Path| to.join(path.strip_prefix(from).unwrap_or(path));
        let mut to_copy = listing.files;
        for folder in [from].into_iter().chain(listing.folders.iter().map(PathBuf::as_path)) {
            self.files.ensure_folder(&twin(folder))?;
            if self.files.is_file(&folder.join(INDEX)) {
                to_copy.push(folder.join(INDEX));
            }
        }
        for path in to_copy {
            self.write_staged(&twin(&path), &self.files.read_existing(&path, MAX_PACK_BYTES)?)?;
        }
        Ok(())
    }

    /// Writes a new file in a hidden place, where nobody can see it half written.
    pub(super) fn write_staged(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.files.overwrite(path, bytes.as_ref()).map_err(|error| Error::at(path, error))
    }

    pub(super) fn move_path(&self, from: &Path, to: &Path) -> Result<()> {
        self.files.rename(from, to).map_err(|error| Error::at(from, error))
    }
}

fn checked_title(title: &str) -> Result<String> {
    let title = normalize_name(title).map_err(Error::new)?;
    if title.is_empty() { Err(Error::new("it needs a name")) } else { Ok(title) }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
