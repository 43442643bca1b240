//! Deleting levels and folders by moving them to the trash, and restoring them from it.
//!
//! Each deletion is a numbered folder in the trash, and the highest number is the latest:
//!
//! ```text
//! .trash/7/from      a file that holds the path of the folder that the items were in
//! .trash/7/items/    the deleted files and folders
//! ```

use std::path::{Component, Path, PathBuf};

use super::LibraryWriter;
use super::packs::OwnPack;
use super::writer::{file_name, parent_folder};
use crate::error::Result;
use crate::format::MAX_TEXT_BYTES;

const TRASH_FOLDER: &str = ".trash";
const ORIGIN_FILE: &str = "from";
const ITEMS_FOLDER: &str = "items";

impl LibraryWriter {
    /// Moves `paths`, which must all be in the same folder, to the trash. They are restored together.
    pub fn delete(&self, paths: &[PathBuf]) -> Result<()> {
        if let Some(first) = paths.first() {
            self.move_to_trash(parent_folder(first), paths)?;
        }
        Ok(())
    }

    /// Moves a whole pack to the trash.
    pub fn delete_pack(&self, pack: &OwnPack) -> Result<()> {
        // The folder of the loose levels holds every other pack, so it must stay.
        let paths = if pack.is_loose {
            pack.levels().map(|level| level.path.clone()).collect()
        } else {
            vec![pack.folder.clone()]
        };
        self.delete(&paths)
    }

    /// Undoes the latest deletion, and returns the restored paths. There are none if the trash is empty.
    ///
    /// Nothing is overwritten: an item whose old name is in use gets a new one.
    pub fn undelete(&self) -> Result<Vec<PathBuf>> {
        match self.latest_deletion() {
            Some((_, deletion)) => self.restore(&deletion),
            None => Ok(Vec::new()),
        }
    }

    /// Moves `paths` from the folder `origin` into a new deletion, and returns the folder that then holds them.
    pub(super) fn move_to_trash(&self, origin: &Path, paths: &[PathBuf]) -> Result<PathBuf> {
        let number = self.latest_deletion().map_or(1, |(latest, _)| u64::from(latest) + 1);
        let deletion = self.root.join(TRASH_FOLDER).join(number.to_string());
        let relative_origin = origin.strip_prefix(&self.root).unwrap_or(Path::new(""));
        self.write_hidden(&deletion.join(ORIGIN_FILE), relative_origin.to_string_lossy().as_bytes())?;

        let items = deletion.join(ITEMS_FOLDER);
        self.files.ensure_folder(&items)?;
        for path in paths {
            if let Err(error) = self.move_with_drafts(path, &items.join(path.file_name().unwrap_or_default()))
            {
                self.restore(&deletion)?;
                return Err(error);
            }
        }
        Ok(items)
    }

    /// Returns the number and the folder of the latest deletion, or `None` if the trash is empty.
    fn latest_deletion(&self) -> Option<(u32, PathBuf)> {
        self.files
            .list_or_empty(&self.root.join(TRASH_FOLDER))
            .into_iter()
            .filter_map(|folder| Some((file_name(&folder).parse().ok()?, folder)))
            .max_by_key(|(number, _)| *number)
    }

    /// Moves the items of `deletion` back to where they came from, and returns their new paths.
    fn restore(&self, deletion: &Path) -> Result<Vec<PathBuf>> {
        let origin = self.read_origin(deletion);
        self.files.ensure_folder(&origin)?;

        let items = deletion.join(ITEMS_FOLDER);
        let mut restored = Vec::new();
        for item in self.files.list_or_empty(&items) {
            let target = self.unused_path(&origin.join(item.file_name().unwrap_or_default()));
            self.move_with_drafts(&item, &target)?;
            restored.push(target);
        }

        // `remove` fails unless the folder is empty, so any item that could not be listed stays in the trash.
        let _ = self.files.remove(&items);
        if !self.files.exists(&items) {
            self.files.remove_all(deletion)?;
        }
        Ok(restored)
    }

    /// Returns the folder that the items of `deletion` came from. If that is unknown, or is outside the levels
    /// directory, returns the levels directory.
    fn read_origin(&self, deletion: &Path) -> PathBuf {
        let bytes = self.files.read_existing(&deletion.join(ORIGIN_FILE), MAX_TEXT_BYTES).unwrap_or_default();
        let relative = PathBuf::from(String::from_utf8(bytes).unwrap_or_default());
        let is_inside = relative.components().all(|part| matches!(part, Component::Normal(_)));
        if is_inside { self.root.join(relative) } else { self.root.clone() }
    }
}
