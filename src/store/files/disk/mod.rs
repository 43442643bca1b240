//! The real file system.

mod lock;
mod replace;
mod watch;

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::{FileKind, Files, Guard, Listener, Metadata, ReplaceMode, is_missing};

pub struct Disk;

/// For paths that a person has typed, which are always on the disk. The data directory's are reached through the
/// store, which may be in memory.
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
        // A file system that cannot sync must still be written to.
        let _ = file.sync_all();
        Ok(())
    }

    // This and `append` close the file each time, since macOS and Windows tell a watcher of a write only then.
    fn overwrite(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        open_in_folder(path, OpenOptions::new().write(true).create(true).truncate(false))?.write_all(bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Not in append mode, in which Windows would refuse to shorten the file.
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
        // On Windows, a link to a folder is removed as a folder is.
        fs::remove_file(path).or_else(|error| if path.is_dir() { fs::remove_dir(path) } else { Err(error) })
    }

    fn lock(&self, path: &Path, patience: Duration) -> io::Result<Option<Box<dyn Guard>>> {
        lock::exclusive(path, patience)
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

/// An open file or folder, with the path at which it was opened.
struct Opened {
    path: PathBuf,
    handle: Handle,
}

impl Guard for Opened {
    fn is_lost(&self) -> bool {
        match Handle::from_path(&self.path) {
            Ok(found) => found != self.handle,
            // Any other error, such as too many open files, says nothing of what is there.
            Err(error) => is_missing(&error),
        }
    }
}
