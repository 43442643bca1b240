//! An abstraction over the file system, with only the operations that the game needs.
//!
//! [`Files`] has the basic operations. [`Disk`] implements them on the real file system, and [`Memory`] in a map, so
//! the rest of the store works on either. `reading.rs` and `writing.rs` add higher-level methods to `dyn Files`, and
//! `pipes.rs` handles a path that turns out to be a pipe.

mod disk;
mod memory;
pub mod pipes;
mod reading;
#[cfg(test)]
mod tests;
mod writing;

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use disk::{DISK, Disk};
pub use memory::Memory;
#[cfg(target_family = "wasm")]
pub use memory::changes::{FileChange, NodeContents};
pub use reading::{FoundFile, MAX_DATA_FILE_BYTES, over_limit_message};
pub use writing::with_line_endings_of;

/// A tree of files that several processes share. Every method that creates a file also creates its folder.
pub trait Files: 'static {
    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Returns what is at `path`, or `None` if nothing can be found there.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// Returns the paths in `folder`, in no order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Returns `path` in a form that does not depend on the current folder. Nothing need be there.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// Returns the absolute path of something that exists, with every link followed.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    /// Replaces or creates a file atomically. A reader sees the old bytes or the new ones, never a mixture.
    fn replace(&self, path: &Path, bytes: &[u8], mode: ReplaceMode) -> io::Result<()>;

    /// Creates a file, and syncs it. Fails with [`ErrorKind::AlreadyExists`] if the name is taken.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes over the start of a file, or creates it. This is the cheapest write: it is not atomic, is not synced,
    /// and leaves the end of a longer file in place.
    fn overwrite(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Appends to an existing file, without syncing. After an error, this tries to restore the file's old length.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn create_folder(&self, folder: &Path) -> io::Result<()>;

    /// Moves a file or a folder.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes a file, a link or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Locks a file exclusively, creating it if need be. Returns `None` if the file is still locked after `timeout`.
    ///
    /// The lock is released when the guard is dropped or the process dies.
    fn lock(&self, path: &Path, timeout: Duration) -> io::Result<Option<Box<dyn Guard>>>;

    /// Takes a shared lock on an existing file. Returns `None` at once if the file is locked exclusively.
    ///
    /// Drop the guard promptly: [`Self::lock`] waits only a short time beyond its timeout for shared locks to go.
    fn lock_shared(&self, path: &Path) -> io::Result<Option<Box<dyn Guard>>>;

    /// Calls `listener`, perhaps on another thread, whenever something directly inside one of `folders` changes.
    ///
    /// The guard's [`Guard::is_lost`] refers to the first folder.
    fn watch(&self, folders: &[PathBuf], listener: Listener) -> io::Result<Box<dyn Guard>>;
}

/// Keeps a lock held or a watch running until it is dropped.
pub trait Guard {
    /// Returns whether the locked file or the watched folder has been deleted or replaced. The guard then has no
    /// effect on whatever is at that path.
    fn is_lost(&self) -> bool;
}

/// How [`Files::replace`] writes a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplaceMode {
    /// For a file that has no lock, and that a person may have made. The write is synced, and is refused if the
    /// file is read-only.
    Unlocked,
    /// For one of the game's own files, whose lock the caller holds. The write is synced.
    Locked,
    /// For one of the game's own files that is written too often to sync. A power cut can lose the write.
    Unsynced,
}

/// What is at a path. For a link that is not broken, every field but `is_link` describes the link's target.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub kind: FileKind,
    pub length: u64,
    pub modified: Option<SystemTime>,
    pub is_link: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    PipeOrDevice,
    BrokenLink,
}

/// The callback of [`Files::watch`].
pub type Listener = Box<dyn FnMut(&FileEvent) + Send>;

/// What a watcher reports.
pub struct FileEvent {
    /// The paths that changed. An empty list means that events were lost, so anything may have changed.
    pub paths: Vec<PathBuf>,
    /// Whether the paths were deleted or renamed.
    pub is_removal: bool,
}

/// Returns whether `path` has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Returns whether the file's name starts with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Adds `suffix` to the file's whole name, after any extension.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
