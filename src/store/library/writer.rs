//! Adding, renaming, copying, reordering and moving the player's levels and folders.
//!
//! [`LibraryWriter`] has more methods in `install.rs` and `trash.rs`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::folders::{self, Subfolders};
use super::index::{self, INDEX_FILE};
use super::walk::is_level_file;
use crate::error::{Error, Result};
use crate::format::pack::normalize_name;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::Level;
use crate::games::about::MAX_TITLE_CHARS;
use crate::games::pack::MAX_PACK_BYTES;
use crate::store::drafts::Drafts;
use crate::store::files::{Files, Guard, has_extension};
use crate::store::lookup::read_level;
use crate::text::file_stem;

/// Write access to the levels directory. Other instances are locked out until this is dropped.
pub struct LibraryWriter {
    pub(super) files: Rc<dyn Files>,
    /// The levels directory.
    pub(super) root: PathBuf,
    /// The editor's backups, each of which remembers the path of its level.
    pub(super) drafts: Drafts,
    _lock: Box<dyn Guard>,
}

impl LibraryWriter {
    pub(super) fn lock(files: &Rc<dyn Files>, root: PathBuf, drafts: &Drafts) -> Result<Self> {
        let lock = files.lock_beside(&root.join(".library"))?;
        Ok(Self { files: Rc::clone(files), root, drafts: drafts.clone(), _lock: lock })
    }

    /// Adds `level` to the loose levels, and returns its file. Adding the same level again returns the same file.
    pub fn add_level(&self, level: &Level) -> Result<PathBuf> {
        self.files.write_once(&self.root, &file_stem(&level.about().title), &format::level::write(level))
    }

    /// Creates an empty world at the end of `pack`, or an empty pack if that is `None`. Returns the new folder.
    pub fn create_folder(&self, pack: Option<&Path>, title: &str) -> Result<PathBuf> {
        let title = parse_title(title)?;
        let parent = pack.unwrap_or(&self.root);
        let folder = self.unused_path(&parent.join(file_stem(&title)));
        index::update(&*self.files, &folder, |index| index.title = title)?;
        self.reposition(&folder, InsertAt::Last)?;
        Ok(folder)
    }

    /// Gives `level` a title and a file at the end of `folder`. Returns the file.
    pub fn create_level(&self, folder: &Path, mut level: Level, title: &str) -> Result<PathBuf> {
        level.about_mut().title = parse_title(title)?;
        let path =
            self.files.write_new(folder, &file_stem(&level.about().title), &format::level::write(&level))?;
        self.reposition(&path, InsertAt::Last)?;
        Ok(path)
    }

    /// Sets the title of a level, a world or a pack. Its path stays the same.
    pub fn rename(&self, path: &Path, title: &str) -> Result<()> {
        let title = parse_title(title)?;
        if self.files.is_folder(path) {
            index::update(&*self.files, path, |index| index.title = title)
        } else if has_extension(path, "json") {
            Err(Error::at(path, "an original level is named by its file; rename a copy of it"))
        } else {
            self.files.edit_text(path, |text| format::level::with_title(text, &title))
        }
    }

    pub fn set_author(&self, pack: &Path, author: &str) -> Result<()> {
        let author = normalize_name(author).map_err(Error::new)?;
        index::update(&*self.files, pack, |index| index.author = author)
    }

    /// Copies a level or a folder, and returns the path of the copy, which is placed right after the original.
    pub fn copy(&self, path: &Path) -> Result<PathBuf> {
        let staging = self.clear_staging()?;
        let copy = if self.files.is_folder(path) {
            self.stage_folder_copy(path, &staging)?;
            self.unused_path(path)
        } else {
            self.stage_level_copy(path, &staging)?;
            self.unused_path(&path.with_extension("ron"))
        };
        self.move_path(&staging, &copy)?;
        self.reposition(&copy, InsertAt::After(path))?;
        Ok(copy)
    }

    /// Writes a retitled copy of a level to `staging`. A JSON level is converted, and a RON level keeps its comments.
    fn stage_level_copy(&self, path: &Path, staging: &Path) -> Result<()> {
        let level = read_level(&*self.files, path)?;
        let text = if has_extension(path, "json") {
            format::level::write(&level)
        } else {
            self.files.parse_text(path, MAX_TEXT_BYTES, |text| Ok(text.to_owned()))?
        };
        let title = title_for_copy(&level.about().title);
        let text = format::level::with_title(&text, &title).map_err(|error| error.in_file(path))?;
        self.write_hidden(staging, text)
    }

    /// Writes a retitled copy of a folder to `staging`. Only its levels, subfolders and indexes are copied.
    fn stage_folder_copy(&self, original: &Path, staging: &Path) -> Result<()> {
        let listing = folders::list(&*self.files, original, Subfolders::Enter)?;
        let staged_path = |path: &Path| staging.join(path.strip_prefix(original).unwrap_or(path));

        let mut to_copy = listing.files;
        for folder in [original].into_iter().chain(listing.folders.iter().map(PathBuf::as_path)) {
            self.files.ensure_folder(&staged_path(folder))?;
            let index_file = folder.join(INDEX_FILE);
            if self.files.is_file(&index_file) {
                to_copy.push(index_file);
            }
        }
        for path in to_copy {
            let bytes = self.files.read_existing(&path, MAX_PACK_BYTES)?;
            self.write_hidden(&staged_path(&path), bytes)?;
        }

        let title = title_for_copy(&index::folder_title(&*self.files, original));
        index::update(&*self.files, staging, |index| index.title = title)
    }

    /// Swaps `path` with its neighbor in playing order: the next for an `offset` of 1, or the previous for -1.
    ///
    /// Returns `false` if there is no such neighbor. A level swaps only with a level, and a folder with a folder.
    pub fn swap_with_neighbor(&self, path: &Path, offset: isize) -> Result<bool> {
        let folder = parent_folder(path);
        let mut names = self.ordered_names(folder)?;
        let Some(from) = position_of(path, &names) else { return Ok(false) };
        let Some(to) = from.checked_add_signed(offset) else { return Ok(false) };
        let Some(neighbor) = names.get(to) else { return Ok(false) };
        if self.files.is_folder(&folder.join(neighbor)) != self.files.is_folder(path) {
            return Ok(false);
        }

        names.swap(from, to);
        index::update(&*self.files, folder, |index| index.order = names)?;
        Ok(true)
    }

    /// Moves a level or a folder to the end of `folder`, and returns its new path.
    pub fn move_into(&self, path: &Path, folder: &Path) -> Result<PathBuf> {
        if folder == parent_folder(path) {
            return Ok(path.to_owned());
        }
        if self.files.is_folder(path) {
            // The title may come from the folder's name, which the move can change. Pin it in the index first.
            let title = index::folder_title(&*self.files, path);
            index::update(&*self.files, path, |index| index.title = title)?;
        }

        let target = self.unused_path(&folder.join(path.file_name().unwrap_or_default()));
        self.move_with_drafts(path, &target)?;
        self.reposition(&target, InsertAt::Last)?;
        Ok(target)
    }

    /// Puts `path` at `position` in its folder's playing order. The index is written only if that alters the order.
    fn reposition(&self, path: &Path, position: InsertAt) -> Result<()> {
        let folder = parent_folder(path);
        let name = file_name(path);
        let old_order = self.ordered_names(folder)?;

        let mut order = old_order.clone();
        order.retain(|listed| *listed != name);
        let insert_at = match position {
            InsertAt::After(sibling) => position_of(sibling, &order).map_or(order.len(), |at| at + 1),
            InsertAt::Last => order.len(),
        };
        order.insert(insert_at, name);

        if order == old_order {
            return Ok(());
        }
        index::update(&*self.files, folder, |index| index.order = order)
    }

    /// Returns the names of the levels in `folder` and then those of its subfolders, in playing order.
    fn ordered_names(&self, folder: &Path) -> Result<Vec<String>> {
        let listing = folders::list(&*self.files, folder, Subfolders::Skip)?;
        Ok(listing.files.iter().chain(&listing.folders).map(|path| file_name(path)).collect())
    }

    /// Returns the hidden path at which to build a file or a folder, after removing whatever was left there.
    pub(super) fn clear_staging(&self) -> Result<PathBuf> {
        let staging = self.root.join(".staging");
        self.files.remove_all(&staging)?;
        Ok(staging)
    }

    /// Returns `wanted` if nothing is there, and otherwise adds the lowest suffix that is free, as in `room-2.ron`.
    pub(super) fn unused_path(&self, wanted: &Path) -> PathBuf {
        let mut path = wanted.to_owned();
        let mut number = 1;
        while self.files.metadata(&path).is_some() {
            number += 1;
            path = wanted.with_file_name(numbered_name(wanted, number));
        }
        path
    }

    /// Writes a new file in the staging folder or the trash. Nobody lists those, so the write need not be atomic.
    pub(super) fn write_hidden(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.files.overwrite(path, bytes.as_ref()).map_err(|error| Error::at(path, error))
    }

    /// Moves a level or a folder, and points the editor's unsaved drafts of those levels at the new path.
    pub(super) fn move_with_drafts(&self, from: &Path, to: &Path) -> Result<()> {
        self.move_path(from, to)?;
        self.drafts.update_origins(from, to);
        Ok(())
    }

    pub(super) fn move_path(&self, from: &Path, to: &Path) -> Result<()> {
        self.files.rename(from, to).map_err(|error| Error::at(from, error))
    }
}

/// A place in a folder's playing order.
#[derive(Clone, Copy)]
enum InsertAt<'a> {
    After(&'a Path),
    Last,
}

/// Normalizes a title that the player typed. Fails if it is invalid or empty.
fn parse_title(title: &str) -> Result<String> {
    let title = normalize_name(title).map_err(Error::new)?;
    if title.is_empty() { Err(Error::new("it needs a name")) } else { Ok(title) }
}

/// Adds " copy" to a title, shortening the title if the result would be too long.
fn title_for_copy(title: &str) -> String {
    const SUFFIX: &str = " copy";
    let shortened: String = title.chars().take(MAX_TITLE_CHARS - SUFFIX.len()).collect();
    shortened + SUFFIX
}

/// Returns the name of `path` with `-NUMBER` added. In the name of a level, it goes before the extension.
fn numbered_name(path: &Path, number: u32) -> String {
    match (path.file_stem(), path.extension()) {
        (Some(stem), Some(extension)) if is_level_file(path) => {
            format!("{}-{number}.{}", stem.display(), extension.display())
        }
        _ => format!("{}-{number}", file_name(path)),
    }
}

fn position_of(path: &Path, names: &[String]) -> Option<usize> {
    let wanted = file_name(path);
    names.iter().position(|name| *name == wanted)
}

pub(super) fn parent_folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
