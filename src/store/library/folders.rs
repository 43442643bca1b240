//! Folders of levels: what is in one, and in what order.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub use super::walk::Subfolders;
use super::walk::{Walk, WalkEntry};
use crate::error::{Error, Result};
use crate::format::index::FolderIndex;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, pack_too_big_message};
use crate::order::sorted_by_key;
use crate::store::entry::title_of;
use crate::store::files::{FileKind, Files, has_extension};
use crate::store::original::STRUCTURE;

const MAX_PACK_DEPTH: usize = 6;

/// Hidden, so that no release takes it for a level.
pub const INDEX: &str = ".index.ron";

/// Both lists are in playing order: a folder's own files come before its subfolders.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Of the indexes that could not be read.
    pub errors: Vec<Error>,
}

impl Listing {
    pub fn from_error(fault: Error) -> Self {
        Self { errors: vec![fault], ..Self::default() }
    }
}

/// A folder with no index has an empty one.
pub fn index(files: &dyn Files, folder: &Path) -> Result<FolderIndex> {
    let path = folder.join(INDEX);
    if files.is_file(&path) {
        files.parse_text(&path, MAX_TEXT_BYTES, format::index::parse)
    } else {
        Ok(FolderIndex::default())
    }
}

/// An index that cannot be read is left alone.
pub(super) fn change_index(
    files: &dyn Files,
    folder: &Path,
    change: impl FnOnce(&mut FolderIndex),
) -> Result<()> {
    let mut index = index(files, folder)?;
    change(&mut index);
    let file = folder.join(INDEX);
    if files.exists(&file) {
        files.edit_text(&file, |typed| format::index::rewrite(typed, &index))
    } else {
        files.write_text(&file, &format::index::write(&index))
    }
}

pub fn title(files: &dyn Files, folder: &Path) -> String {
    let given = index(files, folder).ok().map(|index| index.title).filter(|title| !title.is_empty());
    // `.` and `..` have no name of their own.
    let by_name = || {
        let named = folder.file_name().map(|_| folder.to_owned()).or_else(|| files.real_path(folder));
        format::pack::normalize_name(&title_of(&named?)).ok().filter(|title| !title.is_empty())
    };
    given.or_else(by_name).unwrap_or_else(|| "Untitled".to_owned())
}

pub(super) fn is_level(path: &Path) -> bool {
    has_extension(path, "ron") || has_extension(path, "json") && !path.ends_with(STRUCTURE)
}

pub fn no_levels_error(folder: &Path) -> Error {
    Error::at(folder, "there are no .ron or .json levels here")
}

/// It stops at the first, and reads none.
pub fn has_levels(files: &dyn Files, folder: &Path, subfolders: Subfolders) -> bool {
    let mut entries = Walk::new(files, folder, subfolders).take(MAX_PACK_FILES).flatten();
    entries.any(|entry| entry.metadata.kind == FileKind::File && is_level(&entry.path))
}

/// Those that are directly in `folder`, in order. Nothing that is wrong with its files stands in the way.
pub fn subfolders(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let inside = Walk::new(files, folder, Subfolders::Skip).take(MAX_PACK_FILES).flatten();
    let order = Order::of(files, folder, &mut Vec::new());
    let folders = inside.filter(|entry| entry.metadata.kind == FileKind::Folder).map(|entry| entry.path);
    sorted_by_key(folders, |folder| order.place(folder))
}

pub fn list(files: &dyn Files, folder: &Path, subfolders: Subfolders) -> Result<Listing> {
    let too_deep = |path: &Path| {
        Error::at(path, format!("folders nest more than {MAX_PACK_DEPTH} deep; move the levels up"))
    };
    let (mut found, mut folders, mut bytes) = (Vec::new(), Vec::new(), 0);
    for (entry, seen) in Walk::new(files, folder, subfolders).zip(1..) {
        let WalkEntry { path, metadata, depth } = entry?;
        match metadata.kind {
            FileKind::Folder if depth > MAX_PACK_DEPTH => return Err(too_deep(&path)),
            FileKind::Folder => folders.push(path),
            // A broken link is kept, so that it gets named.
            FileKind::File | FileKind::BrokenLink if is_level(&path) => {
                bytes += metadata.length.min(MAX_TEXT_BYTES as u64);
                found.push(path);
            }
            // Reading a pipe could block for ever.
            FileKind::File | FileKind::BrokenLink | FileKind::PipeOrDevice => {}
        }
        if seen > MAX_PACK_FILES || bytes > MAX_PACK_BYTES as u64 {
            return Err(Error::at(folder, pack_too_big_message()));
        }
    }
    let entered = folders.iter().map(PathBuf::as_path).filter(|_| subfolders == Subfolders::Enter);
    let mut faults = Vec::new();
    let orders: BTreeMap<&Path, Order> =
        entered.chain([folder]).map(|folder| (folder, Order::of(files, folder, &mut faults))).collect();
    let place = |path: &Path| Some(orders.get(path.parent()?)?.place(path));
    let way_to = |inner: &Path| {
        let outward = Vec::from_iter(inner.ancestors().take_while(|above| *above != folder).map(place));
        Vec::from_iter(outward.into_iter().rev())
    };
    let files = sorted_by_key(found, |path| (path.parent().map(way_to), place(path)));
    Ok(Listing {
        files,
        folders: sorted_by_key(folders.iter().cloned(), |inner| way_to(inner)),
        errors: faults,
    })
}

/// The place that a folder's index gives each name.
struct Order(BTreeMap<String, usize>);

impl Order {
    fn of(files: &dyn Files, folder: &Path, faults: &mut Vec<Error>) -> Self {
        let index = index(files, folder).map_err(|fault| faults.push(fault)).unwrap_or_default();
        Self(index.order.into_iter().zip(0..).collect())
    }

    fn place(&self, path: &Path) -> (usize, impl Ord + use<>) {
        let name = path.file_name().unwrap_or_default();
        (self.0.get(&*name.to_string_lossy()).copied().unwrap_or(usize::MAX), playing_order(name))
    }
}

/// Sorts `2-x` before `10-x`, and `1-2` before `1-10`. Each part is some words, and the number that follows them.
fn playing_order(name: &OsStr) -> (Vec<(String, usize, String)>, OsString) {
    let path = Path::new(name);
    let stem = path.file_stem().filter(|_| is_level(path)).unwrap_or(name).to_string_lossy().to_lowercase();
    let (mut parts, mut rest) = (Vec::new(), stem.as_str());
    while !rest.is_empty() {
        let (words, after) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let (digits, after) =
            after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        // By length and then as text, so that no number is too big.
        let number = digits.trim_start_matches('0');
        parts.push((words.to_owned(), number.len(), number.to_owned()));
        rest = after;
    }
    (parts, name.to_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::files::DISK;

    #[test]
    fn every_number_in_a_name_counts() {
        let names = "1.ron 1-2.ron 01-3.ron 1-10.ron 1-10b.ron 1.9.ron 1.10.ron 9.ron 100000000000000000000.ron \
                     room.ron room-2.ron Room-10.ron w1r2 w1r10 w2r1";
        let names = Vec::from_iter(names.split(' '));
        assert_eq!(sorted_by_key(names.iter().rev().copied(), |name| playing_order(name.as_ref())), names);
    }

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
        fs::write(root.path().join(INDEX), r#"(order: ["z.json", "gone.ron", "10-w"])"#).unwrap();
        let reordered = [2, 0, 1, 5, 3, 4].map(|index| expected[index].clone());
        assert_eq!(list(DISK, root.path(), Subfolders::Enter).unwrap().files, reordered);

        fs::create_dir_all(root.path().join("1/2/3/4/5/6")).unwrap();
        assert!(list(DISK, root.path(), Subfolders::Enter).is_ok());
        fs::create_dir(root.path().join("1/2/3/4/5/6/7")).unwrap();
        assert!(list(DISK, root.path(), Subfolders::Enter).unwrap_err().to_string().contains("6 deep"));
    }
}
