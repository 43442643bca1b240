//! What has been deleted. Each delete is a numbered folder, with what went in `items` and where it was in `from`.

use std::path::{Component, Path, PathBuf};

use super::LibraryWriter;
use super::packs::OwnPack;
use super::writer::{folder_of, name_of};
use crate::error::Result;
use crate::format::MAX_TEXT_BYTES;
use crate::order::sorted_by_key;

impl LibraryWriter {
    fn trash(&self) -> PathBuf {
        self.root.join(".trash")
    }

    /// The oldest first.
    fn deletes(&self) -> Vec<(u32, PathBuf)> {
        let numbered = self
            .files
            .list_or_empty(&self.trash())
            .into_iter()
            .filter_map(|path| Some((name_of(&path).parse().ok()?, path)));
        sorted_by_key(numbered, |(number, _)| *number)
    }

    /// They are all in one folder, and come back together.
    pub fn delete(&self, paths: &[PathBuf]) -> Result<()> {
        let Some(folder) = paths.first().map(|path| folder_of(path)) else { return Ok(()) };
        self.put_in_the_trash(folder, paths).map(drop)
    }

    /// Gives the folder that they are in now.
    pub(super) fn put_in_the_trash(&self, folder: &Path, paths: &[PathBuf]) -> Result<PathBuf> {
        let earlier = self.deletes();
        let place =
            self.trash().join(earlier.last().map_or(1, |(number, _)| u64::from(*number) + 1).to_string());
        self.write_staged(
            &place.join("from"),
            folder.strip_prefix(&self.root).unwrap_or(Path::new("")).to_string_lossy().as_bytes(),
        )?;
        self.files.ensure_folder(&place.join("items"))?;
        for path in paths {
            if let Err(error) =
                self.move_with_drafts(path, &place.join("items").join(path.file_name().unwrap_or_default()))
            {
                return self.restore(&place).and(Err(error));
            }
        }
        Ok(place.join("items"))
    }

    pub fn delete_pack(&self, pack: &OwnPack) -> Result<()> {
        if pack.is_loose {
            self.delete(&Vec::from_iter(pack.levels().map(|level| level.path.clone())))
        } else {
            self.delete(std::slice::from_ref(&pack.folder))
        }
    }

    /// Takes back the latest delete, and gives what has come back. It replaces nothing.
    pub fn undelete(&self) -> Result<Vec<PathBuf>> {
        self.deletes().last().map_or(Ok(Vec::new()), |(_, place)| self.restore(place))
    }

    fn restore(&self, place: &Path) -> Result<Vec<PathBuf>> {
        let from = self.files.read_existing(&place.join("from"), MAX_TEXT_BYTES).unwrap_or_default();
        let from = PathBuf::from(String::from_utf8(from).unwrap_or_default());
        let is_inside = from.components().all(|part| matches!(part, Component::Normal(_)));
        let folder = if is_inside { self.root.join(from) } else { self.root.clone() };
        self.files.ensure_folder(&folder)?;
        let mut restored = Vec::new();
        for item in self.files.list_or_empty(&place.join("items")) {
            let target = self.free_path(&folder.join(item.file_name().unwrap_or_default()));
            self.move_with_drafts(&item, &target)?;
            restored.push(target);
        }
        // Not with all that is in it, in case something could not be listed.
        let _ = self.files.remove(&place.join("items"));
        if !self.files.exists(&place.join("items")) {
            self.files.remove_all(place)?;
        }
        Ok(restored)
    }
}
