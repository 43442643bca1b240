//! The *playing order* of the files and folders in a pack.
//!
//! Within one folder, the names that its index lists come first, in the index's order. The rest follow in natural
//! order, which ignores case and compares numbers by value, so that `2-x` comes before `10-x`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::walk::is_level_file;
use crate::format::index::FolderIndex;

/// The playing order of everything below one root folder.
pub(super) struct PlayingOrder {
    root: PathBuf,
    /// For each folder, the position of each name in its index.
    positions: BTreeMap<PathBuf, BTreeMap<String, usize>>,
}

impl PlayingOrder {
    /// Creates an order that knows of no index yet, and so is the natural order.
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), positions: BTreeMap::new() }
    }

    /// Makes the contents of `folder` sort as its index lists them.
    pub fn add_index(&mut self, folder: &Path, index: FolderIndex) {
        self.positions.insert(folder.to_owned(), index.order.into_iter().zip(0..).collect());
    }

    /// Sorts folders so that each comes just before the folders inside it.
    pub fn sort_folders(&self, folders: &mut [PathBuf]) {
        folders.sort_by_cached_key(|folder| self.keys_down_to(folder));
    }

    /// Sorts files by their folders, and then within each folder. A folder's own files come before its subfolders'.
    pub fn sort_files(&self, files: &mut [PathBuf]) {
        files.sort_by_cached_key(|file| {
            (file.parent().map(|folder| self.keys_down_to(folder)), self.key(file))
        });
    }

    /// Returns the key of each folder on the way from the root down to `folder`, leaving out the root.
    fn keys_down_to(&self, folder: &Path) -> Vec<SortKey> {
        let below_root = folder.ancestors().take_while(|ancestor| *ancestor != self.root);
        let mut keys: Vec<SortKey> = below_root.map(|ancestor| self.key(ancestor)).collect();
        keys.reverse();
        keys
    }

    fn key(&self, path: &Path) -> SortKey {
        let name = path.file_name().unwrap_or_default();
        let positions = path.parent().and_then(|folder| self.positions.get(folder));
        let position = positions.and_then(|positions| positions.get(&*name.to_string_lossy()));
        SortKey { index_position: position.copied().unwrap_or(usize::MAX), natural: natural_key(name) }
    }
}

/// Orders the paths within one folder.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    /// This is `usize::MAX` for a name that the index does not list.
    index_position: usize,
    natural: NaturalKey,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NaturalKey {
    parts: Vec<NamePart>,
    /// The exact name, which breaks ties such as `1.ron` and `01.ron`.
    name: OsString,
}

/// A run of text and the number that follows it. The name `w1r10` has two parts, `w1` and `r10`.
///
/// Numbers are compared by their length and then as text, so that no number is too big to compare.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NamePart {
    text: String,
    digit_count: usize,
    /// The number, without leading zeros.
    digits: String,
}

fn natural_key(name: &OsStr) -> NaturalKey {
    // A dot in a folder's name starts no extension, so only a level's name is shortened.
    let path = Path::new(name);
    let stem = if is_level_file(path) { path.file_stem().unwrap_or(name) } else { name };
    let stem = stem.to_string_lossy().to_lowercase();

    let mut parts = Vec::new();
    let mut rest = stem.as_str();
    while !rest.is_empty() {
        let (text, after_text) = split_before(rest, |c| c.is_ascii_digit());
        let (digits, after_digits) = split_before(after_text, |c| !c.is_ascii_digit());
        let digits = digits.trim_start_matches('0');
        parts.push(NamePart { text: text.to_owned(), digit_count: digits.len(), digits: digits.to_owned() });
        rest = after_digits;
    }
    NaturalKey { parts, name: name.to_owned() }
}

/// Splits `text` before the first character that matches, or at its end if none does.
fn split_before(text: &str, matches: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(matches).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_in_a_name_counts() {
        let names = "1.ron 1-2.ron 01-3.ron 1-10.ron 1-10b.ron 1.9.ron 1.10.ron 9.ron 100000000000000000000.ron \
                     room.ron room-2.ron Room-10.ron w1r2 w1r10 w2r1";
        let names: Vec<&str> = names.split(' ').collect();
        let mut sorted = names.clone();
        sorted.reverse();
        sorted.sort_by_key(|name| natural_key(name.as_ref()));
        assert_eq!(sorted, names);
    }
}
