//! [`Disk`], the real file system. `lock.rs` has its file locks, `replace.rs` its atomic writes, and `watch.rs` its
//! change notifications.

mod lock;
mod replace;
mod watch;

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::{FileKind, Files, Guard, Listener, Metadata, ReplaceMode, is_missing};

/// The implementation of [`Files`] that calls the operating system.
pub struct Disk;

/// The disk, for paths that are always on it, such as those that the player types. For a file in the data directory,
/// use the store's own `Files`, which may be in memory.
pub const DISK: &dyn Files = &Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let mut metadata = fs::symlink_metadata(path).ok()?;
        let is_link = metadata.is_symlink();
        if is_link && let Ok(target) = fs::metadata(path) {
            metadata = target;
        }
        let kind = if metadata.is_file() {
            FileKind::File
        } else if metadata.is_dir() {
            FileKind::Folder
        } else if metadata.is_symlink() {
            FileKind::BrokenLink
        } else {
            FileKind::PipeOrDevice
        };
        Some(Metadata { kind, length: metadata.len(), modified: metadata.modified().ok(), is_link })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        // The folder of a bare file name is the empty path.
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn replace(&self, path: &Path, bytes: &[u8], mode: ReplaceMode) -> io::Result<()> {
        replace::replace(path, bytes, mode)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = open_in_folder(path, OpenOptions::new().write(true).create_new(true))?;
        if let Err(error) = file.write_all(bytes) {
            let _ = fs::remove_file(path);
            return Err(error);
        }
        // Ignore a failure, since some file systems do not support syncing.
        let _ = file.sync_all();
        Ok(())
    }

    // This and `append` reopen the file each time, because macOS and Windows report a write to watchers only on
    // close.
    fn overwrite(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        open_in_folder(path, OpenOptions::new().write(true).create(true).truncate(false))?.write_all(bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Seek and write, because Windows cannot truncate a file that was opened in append mode.
        let mut file = OpenOptions::new().write(true).open(path)?;
        let old_length = file.seek(SeekFrom::End(0))?;
        let written = file.write_all(bytes);
        if written.is_err() {
            let _ = file.set_len(old_length);
        }
        written
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        // Windows needs `remove_dir` for a link to a folder too.
        fs::remove_file(path).or_else(|error| if path.is_dir() { fs::remove_dir(path) } else { Err(error) })
    }

    fn lock(&self, path: &Path, timeout: Duration) -> io::Result<Option<Box<dyn Guard>>> {
        lock::exclusive(path, timeout)
    }

    fn lock_shared(&self, path: &Path) -> io::Result<Option<Box<dyn Guard>>> {
        lock::shared(path)
    }

    fn watch(&self, folders: &[PathBuf], listener: Listener) -> io::Result<Box<dyn Guard>> {
        watch::start(folders, listener)
    }
}

/// Opens `path`, first creating its folder if that is missing.
fn open_in_folder(path: &Path, options: &OpenOptions) -> io::Result<File> {
    match (options.open(path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            options.open(path)
        }
        (opened, _) => opened,
    }
}

/// An open file or folder, with its path. Comparing the two shows whether the path has been deleted or replaced.
struct OpenPath {
    path: PathBuf,
    handle: Handle,
}

impl Guard for OpenPath {
    fn is_lost(&self) -> bool {
        match Handle::from_path(&self.path) {
            Ok(found) => found != self.handle,
            // Another error, such as too many open files, does not show that the file is gone.
            Err(error) => is_missing(&error),
        }
    }
}
