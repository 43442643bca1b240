//! Lists the level files and subfolders of a folder, in playing order, without reading any level.

use std::path::{Path, PathBuf};

use super::index;
use super::ordering::PlayingOrder;
pub use super::walk::Subfolders;
use super::walk::{Walk, WalkEntry, is_level_file};
use crate::error::{Error, Result};
use crate::format::MAX_TEXT_BYTES;
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, pack_too_big_message};
use crate::store::files::{FileKind, Files};

/// How deep folders may nest inside a pack.
const MAX_PACK_DEPTH: usize = 6;

/// The contents of a folder of levels.
#[derive(Debug, Default)]
pub struct Listing {
    /// The level files, in playing order. A folder's own files come before those of its subfolders.
    pub files: Vec<PathBuf>,
    /// The subfolders, in playing order.
    pub folders: Vec<PathBuf>,
    /// An error for each index that could not be read.
    pub errors: Vec<Error>,
}

impl Listing {
    /// Creates an empty listing, for a folder that could not be listed.
    pub fn from_error(error: Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }
}

/// Lists `folder`. Fails if a folder in it cannot be listed, or if it exceeds the limits of a pack.
pub fn list(files: &dyn Files, folder: &Path, subfolders: Subfolders) -> Result<Listing> {
    let mut listing = list_unsorted(files, folder, subfolders)?;

    let entered = match subfolders {
        Subfolders::Enter => listing.folders.as_slice(),
        Subfolders::Skip => &[],
    };
    let mut order = PlayingOrder::new(folder);
    for folder in entered.iter().map(PathBuf::as_path).chain([folder]) {
        match index::read(files, folder) {
            Ok(index) => order.add_index(folder, index),
            Err(error) => listing.errors.push(error),
        }
    }

    order.sort_files(&mut listing.files);
    order.sort_folders(&mut listing.folders);
    Ok(listing)
}

fn list_unsorted(files: &dyn Files, folder: &Path, subfolders: Subfolders) -> Result<Listing> {
    let mut listing = Listing::default();
    let mut total_bytes = 0;
    for (entry, entry_count) in Walk::new(files, folder, subfolders).zip(1..) {
        let WalkEntry { path, metadata, depth } = entry?;
        match metadata.kind {
            FileKind::Folder if depth > MAX_PACK_DEPTH => {
                let cause = format!("folders nest more than {MAX_PACK_DEPTH} deep; move the levels up");
                return Err(Error::at(&path, cause));
            }
            FileKind::Folder => listing.folders.push(path),
            // A broken link is listed, so that reading it fails with an error that names it.
            FileKind::File | FileKind::BrokenLink if is_level_file(&path) => {
                total_bytes += metadata.length.min(MAX_TEXT_BYTES as u64);
                listing.files.push(path);
            }
            FileKind::File | FileKind::BrokenLink => {}
            // Reading a pipe could block for ever.
            FileKind::PipeOrDevice => {}
        }
        if entry_count > MAX_PACK_FILES || total_bytes > MAX_PACK_BYTES as u64 {
            return Err(Error::at(folder, pack_too_big_message()));
        }
    }
    Ok(listing)
}

/// Lists the folders that are directly in `folder`, in playing order. Unlike [`list`], this ignores every error.
pub(super) fn subfolders(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let entries = Walk::new(files, folder, Subfolders::Skip).take(MAX_PACK_FILES).flatten();
    let mut folders: Vec<PathBuf> =
        entries.filter(|entry| entry.metadata.kind == FileKind::Folder).map(|entry| entry.path).collect();

    let mut order = PlayingOrder::new(folder);
    order.add_index(folder, index::read(files, folder).unwrap_or_default());
    order.sort_folders(&mut folders);
    folders
}

/// Returns whether `folder` has a level file. This is cheaper than [`list`], since it stops at the first one.
pub(super) fn has_levels(files: &dyn Files, folder: &Path, subfolders: Subfolders) -> bool {
    let mut entries = Walk::new(files, folder, subfolders).take(MAX_PACK_FILES).flatten();
    entries.any(|entry| entry.metadata.kind == FileKind::File && is_level_file(&entry.path))
}

pub fn no_levels_error(folder: &Path) -> Error {
    Error::at(folder, "there are no .ron or .json levels here")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::files::DISK;

    #[test]
    fn files_come_in_playing_order_and_before_subfolders() {
        let root = tempfile::tempdir().unwrap();
        let expected = ["2-b.ron", "10-a.RON", "z.json", "9-w/1.ron", "9-w/a/1.ron", "10-w/1.ron"];
        for name in expected.iter().chain(&[".hidden.ron", ".git/x.ron", "notes.txt", "structure.json"]) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("nowhere", root.path().join(".#2-b.ron")).unwrap();
        let expected = expected.map(|name| root.path().join(name));
        assert_eq!(list(DISK, root.path(), Subfolders::Enter).unwrap().files, expected);
        assert_eq!(list(DISK, root.path(), Subfolders::Skip).unwrap().files, expected[..3]);
        // An index overrides the natural order, and may list a file that is gone.
        fs::write(root.path().join(index::INDEX_FILE), r#"(order: ["z.json", "gone.ron", "10-w"])"#).unwrap();
        let reordered = ["z.json", "2-b.ron", "10-a.RON", "10-w/1.ron", "9-w/1.ron", "9-w/a/1.ron"]
            .map(|name| root.path().join(name));
        assert_eq!(list(DISK, root.path(), Subfolders::Enter).unwrap().files, reordered);
    }

    #[test]
    fn folders_may_nest_only_six_deep() {
        let root = tempfile::tempdir().unwrap();

        fs::create_dir_all(root.path().join("1/2/3/4/5/6")).unwrap();
        assert!(list(DISK, root.path(), Subfolders::Enter).is_ok());
        fs::create_dir(root.path().join("1/2/3/4/5/6/7")).unwrap();
        assert!(list(DISK, root.path(), Subfolders::Enter).unwrap_err().to_string().contains("6 deep"));
    }
}
