//! Temporary directories, and the files in them.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

/// Makes an empty directory, which is deleted when the result is dropped.
pub fn temp_dir() -> TempDir {
    tempfile::tempdir().unwrap()
}

/// Returns a path as a string, so that it can stand among a command's arguments.
pub fn path_str(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Returns the folder of the default profile in the data directory `data`.
pub fn profile_dir(data: &Path) -> PathBuf {
    data.join("profiles/default")
}

/// Returns the text of a file that must exist.
#[track_caller]
pub fn read_file(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// Returns the path and contents of everything under `root`, in order of name and with `root` itself first.
/// A folder's contents are empty. Two snapshots are equal if nothing has changed between them.
pub fn snapshot_files(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap_or_default())).collect()
}
