//! A folder's index: the hidden file that holds its title, its author and the order of its contents.

use std::path::Path;

use crate::error::Result;
use crate::format::index::FolderIndex;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::store::entry::title_from_folder_name;
use crate::store::files::Files;

/// The name of the index. It is hidden, so that no release of the game reads it as a level.
pub const INDEX_FILE: &str = ".index.ron";

/// Reads the index of `folder`. Returns an empty index if the folder has none.
pub(super) fn read(files: &dyn Files, folder: &Path) -> Result<FolderIndex> {
    let path = folder.join(INDEX_FILE);
    if !files.is_file(&path) {
        return Ok(FolderIndex::default());
    }
    files.parse_text(&path, MAX_TEXT_BYTES, format::index::parse)
}

/// Applies `edit` to the index of `folder`, creating the file if need be, and preserving any comments in it.
///
/// Fails without writing if there is an index that cannot be read.
pub(super) fn update(files: &dyn Files, folder: &Path, edit: impl FnOnce(&mut FolderIndex)) -> Result<()> {
    let mut index = read(files, folder)?;
    edit(&mut index);

    let path = folder.join(INDEX_FILE);
    if files.exists(&path) {
        files.edit_text(&path, |old_text| format::index::rewrite(old_text, &index))
    } else {
        files.write_text(&path, &format::index::write(&index))
    }
}

/// Returns the title of a pack or a world: the one in its index, or else one made from the folder's name.
pub(super) fn folder_title(files: &dyn Files, folder: &Path) -> String {
    match read(files, folder) {
        Ok(index) if !index.title.is_empty() => index.title,
        _ => default_title(files, folder).unwrap_or_else(|| "Untitled".to_owned()),
    }
}

/// Makes a title from the name of `folder`. Returns `None` if the name gives no valid title.
fn default_title(files: &dyn Files, folder: &Path) -> Option<String> {
    // `.` and `..` have no name until they are resolved.
    let folder = if folder.file_name().is_some() { folder.to_owned() } else { files.real_path(folder)? };
    let title = format::pack::normalize_name(&title_from_folder_name(&folder)).ok()?;
    if title.is_empty() { None } else { Some(title) }
}
