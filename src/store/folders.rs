//! Folders of levels.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Store;
use super::entry::{Entry, Pack, Source, World, title_of};
use super::files::has_extension;
use super::lookup::read_level;
use crate::error::{Error, Result};
use crate::format::MAX_TEXT_BYTES;
use crate::order::sorted_by_key;

pub const MAX_PACK_FILES: usize = 10_000;
const MAX_PACK_BYTES: u64 = 64 << 20;
const MAX_PACK_DEPTH: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subfolders {
    Enter,
    Skip,
}

impl Store {
    /// Each folder in the player's levels directory, after a pack of the files that lie loose there.
    pub fn packs(&self) -> Vec<Pack> {
        let Some(root) = self.paths().map(super::Paths::levels).filter(|root| root.is_dir()) else {
            return Vec::new();
        };
        let inside = visible(&root, Subfolders::Skip).take(MAX_PACK_FILES).flatten();
        let folders = sorted_by_key(inside.filter(|entry| entry.file_type().is_dir()), |folder| {
            playing_order(folder.file_name())
        });
        let mut packs = vec![read_pack(&root, "My levels".to_owned(), Subfolders::Skip)];
        packs.extend(
            folders.iter().map(|folder| read_pack(folder.path(), title_of(folder.path()), Subfolders::Enter)),
        );
        packs.retain(|pack| !pack.worlds.is_empty() || !pack.skipped.is_empty());
        packs
    }
}

fn read_pack(folder: &Path, title: String, subfolders: Subfolders) -> Pack {
    let mut pack = Pack { title, ..Pack::default() };
    let paths = match level_files(folder, subfolders) {
        Ok(paths) => paths,
        Err(error) => return Pack { skipped: vec![error], ..pack },
    };
    for paths in paths.chunk_by(|one, other| one.parent() == other.parent()) {
        let mut entries = Vec::new();
        for path in paths {
            let source = Source::Pack { world: pack.worlds.len() + 1, number: entries.len() + 1 };
            match read_level(path) {
                Ok(level) => entries.push(Entry { level, source }),
                Err(error) => pack.skipped.push(error),
            }
        }
        let title =
            paths[0].parent().filter(|parent| *parent != folder).map_or_else(|| pack.title.clone(), title_of);
        if !entries.is_empty() {
            pack.worlds.push(World { title, entries });
        }
    }
    pack
}

/// The level files in `folder`, in playing order: a folder's own files come before its subfolders.
pub fn level_files(folder: &Path, subfolders: Subfolders) -> Result<Vec<PathBuf>> {
    let is_level = |path: &Path| {
        has_extension(path, "ron") || has_extension(path, "json") && !path.ends_with("structure.json")
    };
    let too_deep = |path: &Path| {
        Error::at(path, format!("folders nest more than {MAX_PACK_DEPTH} deep; move the levels up"))
    };
    let (mut found, mut bytes) = (Vec::new(), 0);
    for (entry, seen) in visible(folder, subfolders).zip(1..) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() && entry.depth() > MAX_PACK_DEPTH => {
                return Err(too_deep(entry.path()));
            }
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
        if seen > MAX_PACK_FILES || bytes > MAX_PACK_BYTES {
            let limits = format!("{MAX_PACK_FILES} files and {} MiB", MAX_PACK_BYTES >> 20);
            return Err(Error::at(folder, format!("a pack holds at most {limits}; split it")));
        }
    }
    Ok(sorted_by_key(found, |path| {
        let folders = path.strip_prefix(folder).ok().and_then(Path::parent).into_iter().flatten();
        (Vec::from_iter(folders.map(playing_order)), path.file_name().map(playing_order))
    }))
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

/// Sorts `2-x` before `10-x`.
fn playing_order(name: &OsStr) -> (String, Option<u64>, OsString) {
    let text = name.to_string_lossy().to_lowercase();
    let (words, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let number = rest.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
    (words.to_owned(), number, name.to_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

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
        assert_eq!(level_files(root.path(), Subfolders::Enter).unwrap(), expected);
        assert_eq!(level_files(root.path(), Subfolders::Skip).unwrap(), expected[..3]);

        fs::create_dir_all(root.path().join("1/2/3/4/5/6")).unwrap();
        assert!(level_files(root.path(), Subfolders::Enter).is_ok());
        fs::create_dir(root.path().join("1/2/3/4/5/6/7")).unwrap();
        assert!(level_files(root.path(), Subfolders::Enter).unwrap_err().to_string().contains("6 deep"));
    }
}
