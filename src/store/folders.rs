//! Folders of levels: what is in one, and in what order.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::entry::title_of;
use super::files::{self, has_extension};
use super::original::STRUCTURE;
use crate::error::{Error, Result};
use crate::format::index::Index;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, over_the_limits};
use crate::order::sorted_by_key;

const MAX_PACK_DEPTH: usize = 6;

/// Hidden, so that no release takes it for a level.
pub(super) const INDEX: &str = ".index.ron";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subfolders {
    Enter,
    Skip,
}

/// Both lists are in playing order: a folder's own files come before its subfolders.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Of the indexes that could not be read.
    pub faults: Vec<Error>,
}

impl Listing {
    pub fn of_fault(fault: Error) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }
}

/// A folder with no index has an empty one.
pub fn index(folder: &Path) -> Result<Index> {
    let path = folder.join(INDEX);
    if path.is_file() {
        files::read_with(&path, MAX_TEXT_BYTES, format::index::parse)
    } else {
        Ok(Index::default())
    }
}

pub fn title(folder: &Path) -> String {
    let given = index(folder).ok().map(|index| index.title).filter(|title| !title.is_empty());
    // `.` and `..` have no name of their own.
    let by_name = || {
        let named = folder.file_name().map(|_| folder.to_owned()).or_else(|| folder.canonicalize().ok());
        format::pack::checked_name(&title_of(&named?)).ok().filter(|title| !title.is_empty())
    };
    given.or_else(by_name).unwrap_or_else(|| "Untitled".to_owned())
}

pub(super) fn is_level(path: &Path) -> bool {
    has_extension(path, "ron") || has_extension(path, "json") && !path.ends_with(STRUCTURE)
}

pub fn has_no_levels(folder: &Path) -> Error {
    Error::at(folder, "there are no .ron or .json levels here")
}

/// It stops at the first, and reads none.
pub fn has_levels(folder: &Path, subfolders: Subfolders) -> bool {
    let mut entries = visible(folder, subfolders).take(MAX_PACK_FILES).flatten();
    entries.any(|entry| entry.file_type().is_file() && is_level(entry.path()))
}

/// Those that are directly in `folder`, in order. Nothing that is wrong with its files stands in the way.
pub fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let inside = visible(folder, Subfolders::Skip).take(MAX_PACK_FILES).flatten();
    let order = Order::of(folder, &mut Vec::new());
    let folders = inside.filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path);
    sorted_by_key(folders, |folder| order.place(folder))
}

pub fn list(folder: &Path, subfolders: Subfolders) -> Result<Listing> {
    let too_deep = |path: &Path| {
        Error::at(path, format!("folders nest more than {MAX_PACK_DEPTH} deep; move the levels up"))
    };
    let (mut found, mut folders, mut bytes) = (Vec::new(), Vec::new(), 0);
    for (entry, seen) in visible(folder, subfolders).zip(1..) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() && entry.depth() > MAX_PACK_DEPTH => {
                return Err(too_deep(entry.path()));
            }
            Ok(entry) if entry.file_type().is_dir() => folders.push(entry.into_path()),
            // Only files, since reading a pipe could block for ever.
            Ok(entry) if entry.file_type().is_file() && is_level(entry.path()) => {
                bytes += entry.metadata().map_or(0, |metadata| metadata.len().min(MAX_TEXT_BYTES as u64));
                found.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                match error.io_error() {
                    None => {
                        return Err(Error::at(
                            path,
                            "this link leads back to a folder that holds it; remove it",
                        ));
                    }
                    Some(cause) if path.is_dir() => return Err(Error::at(path, cause)),
                    // A broken link is kept, so that it gets named.
                    Some(_) if is_level(path) => found.push(path.to_owned()),
                    Some(_) => {}
                }
            }
        }
        if seen > MAX_PACK_FILES || bytes > MAX_PACK_BYTES as u64 {
            return Err(Error::at(folder, over_the_limits()));
        }
    }
    let entered = folders.iter().map(PathBuf::as_path).filter(|_| subfolders == Subfolders::Enter);
    let mut faults = Vec::new();
    let orders: BTreeMap<&Path, Order> =
        entered.chain([folder]).map(|folder| (folder, Order::of(folder, &mut faults))).collect();
    let place = |path: &Path| Some(orders.get(path.parent()?)?.place(path));
    let way_to = |inner: &Path| {
        let outward = Vec::from_iter(inner.ancestors().take_while(|above| *above != folder).map(place));
        Vec::from_iter(outward.into_iter().rev())
    };
    let files = sorted_by_key(found, |path| (path.parent().map(way_to), place(path)));
    Ok(Listing { files, folders: sorted_by_key(folders.iter().cloned(), |inner| way_to(inner)), faults })
}

/// The place that a folder's index gives each name.
struct Order(BTreeMap<String, usize>);

impl Order {
    fn of(folder: &Path, faults: &mut Vec<Error>) -> Self {
        let index = index(folder).map_err(|fault| faults.push(fault)).unwrap_or_default();
        Self(index.order.into_iter().zip(0..).collect())
    }

    fn place(&self, path: &Path) -> (usize, impl Ord + use<>) {
        let name = path.file_name().unwrap_or_default();
        (self.0.get(&*name.to_string_lossy()).copied().unwrap_or(usize::MAX), playing_order(name))
    }
}

/// What is in `folder` and not hidden, in no order.
fn visible(folder: &Path, subfolders: Subfolders) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_hidden = move |path: &Path| {
        path != folder && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let depth = if subfolders == Subfolders::Enter { usize::MAX } else { 1 };
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    // A broken link is an error, and errors pass the first filter. An editor's lock file is such a link.
    walk.filter_entry(move |entry| !is_hidden(entry.path()))
        .filter(move |entry| !entry.as_ref().is_err_and(|error| error.path().is_some_and(is_hidden)))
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
        assert_eq!(list(root.path(), Subfolders::Enter).unwrap().files, expected);
        assert_eq!(list(root.path(), Subfolders::Skip).unwrap().files, expected[..3]);
        fs::write(root.path().join(INDEX), r#"(order: ["z.json", "gone.ron", "10-w"])"#).unwrap();
        let reordered = [2, 0, 1, 5, 3, 4].map(|index| expected[index].clone());
        assert_eq!(list(root.path(), Subfolders::Enter).unwrap().files, reordered);

        fs::create_dir_all(root.path().join("1/2/3/4/5/6")).unwrap();
        assert!(list(root.path(), Subfolders::Enter).is_ok());
        fs::create_dir(root.path().join("1/2/3/4/5/6/7")).unwrap();
        assert!(list(root.path(), Subfolders::Enter).unwrap_err().to_string().contains("6 deep"));
    }
}
