//! The file system, as far as the game needs one.
//!
//! [`Files`] has the basic operations. [`Disk`] carries them out on the real file system, and [`Memory`] in a map.
//! The rest of the store is written once, on top of the trait. Its shared steps are methods of `dyn Files`, in
//! `reading.rs` and `writing.rs`.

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
pub use reading::{Found, MAX_SAVE_BYTES};
pub use writing::with_line_endings_of;

/// A tree of files that several processes share. Every method that creates a file also creates its folder.
pub trait Files: 'static {
    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Returns what is at `path`, or `None` if nothing can be found there.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// Returns the paths in `folder`, in no order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Returns the absolute path of something that exists, with every link followed.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    /// Replaces or creates a file in one step. A reader sees the old bytes or the new ones, never a mixture.
    fn replace(&self, path: &Path, bytes: &[u8], mode: ReplaceMode) -> io::Result<()>;

    /// Creates a file, and syncs it. Fails with [`ErrorKind::AlreadyExists`] if the name is taken.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes over the start of a file, or creates it. This is the cheapest write: it is not atomic, is not synced,
    /// and leaves the end of a longer file in place.
    fn overwrite(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file that exists, without syncing. After an error the file has its old length.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn create_folder(&self, folder: &Path) -> io::Result<()>;

    /// Moves a file or a folder.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes a file, a link or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Takes the exclusive lock of a file, which is created if need be. Returns `None` if somebody else still has
    /// that lock after `patience`. A lock also ends when its process dies.
    fn lock(&self, path: &Path, patience: Duration) -> io::Result<Option<Box<dyn Guard>>>;

    /// Takes a shared lock of a file that exists. Returns `None` at once if somebody has its exclusive lock.
    /// It must be held only for an instant, since [`Self::lock`] waits for it whatever its patience.
    fn lock_shared(&self, path: &Path) -> io::Result<Option<Box<dyn Guard>>>;

    /// Calls `listener`, perhaps on another thread, whenever something directly inside one of `folders` changes.
    /// The guard is for the first folder.
    fn watch(&self, folders: &[PathBuf], listener: Listener) -> io::Result<Box<dyn Guard>>;
}

/// A lock or a watch. It lasts until it is dropped.
pub trait Guard {
    /// Whether its file or folder has been deleted or replaced, so that it no longer guards that path.
    fn is_lost(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplaceMode {
    /// For a file that has no lock, and that a person may have made. The write is synced, and is refused if the
    /// file is read-only.
    Unlocked,
    /// For one of the game's own files, whose lock the caller holds. The write is synced.
    Locked,
    /// For one of the game's own files that a key press must not wait for. A power cut can lose the write.
    Unsynced,
}

#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    /// For a link, this and the length are those of what it leads to.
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

pub type Listener = Box<dyn FnMut(&FileEvent) + Send>;

/// What a watcher reports.
pub struct FileEvent {
    /// This is empty if some events were dropped, so that anything may have changed.
    pub paths: Vec<PathBuf>,
    /// Whether the paths were deleted or renamed.
    pub is_removal: bool,
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Whether the file's name starts with a dot.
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
