//! Methods for locking, writing and removing files, with errors that name the file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{FileKind, Files, Guard, ReplaceMode, with_suffix};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES, ParseError};
use crate::store::notice::Notice;

/// How long to wait for a save file's lock. This allows for several synced writes by other processes, but freezes the
/// game only briefly if the lock's holder is suspended.
const LOCK_TIMEOUT: Duration = Duration::from_millis(1000);

impl dyn Files {
    /// Keeps other processes from changing `guarded` until the guard is dropped.
    ///
    /// The lock is on a separate `.lock` file. Each write replaces `guarded` with a new file, which would not carry a
    /// lock that was taken on the old one.
    pub fn lock_beside(&self, guarded: &Path) -> Result<Box<dyn Guard>> {
        let path = guarded.with_extension("lock");
        self.lock(&path, LOCK_TIMEOUT)
            .map_err(|error| Error::at(&path, error))?
            .ok_or_else(|| Error::new("another salo holds the lock, and may be suspended; try again"))
    }

    /// Replaces one of the game's own files. The caller holds its lock, from `lock_beside`.
    pub fn write_data_file(&self, path: &Path, text: &str) -> Result<()> {
        self.replace(path, text.as_bytes(), ReplaceMode::Locked).map_err(|error| Error::at(path, error))
    }

    /// Replaces or creates a file that has no lock.
    pub fn write_text(&self, path: &Path, text: &str) -> Result<()> {
        self.replace(path, text.as_bytes(), ReplaceMode::Unlocked).map_err(|error| Error::at(path, error))
    }

    /// Reads a text file, applies `edit`, and writes the result back with the file's original line endings.
    pub fn edit_text(
        &self,
        path: &Path,
        edit: impl FnOnce(&str) -> std::result::Result<String, ParseError>,
    ) -> Result<()> {
        let bytes = self.read_existing(path, MAX_TEXT_BYTES)?;
        let edited =
            format::decode(&bytes).and_then(|text| edit(&text)).map_err(|error| error.in_file(path))?;
        self.write_text(path, &with_line_endings_of(&bytes, edited))
    }

    /// Writes `text` as `stem.ron`, or as `stem-2.ron` and so on if that name is taken. Returns the file's path.
    pub fn write_new(&self, folder: &Path, stem: &str, text: &str) -> Result<PathBuf> {
        self.write_under_free_name(folder, stem, text, |_| false)
    }

    /// Like `write_new`, but if one of those files already holds `text`, returns that file and writes nothing.
    pub fn write_once(&self, folder: &Path, stem: &str, text: &str) -> Result<PathBuf> {
        self.write_under_free_name(folder, stem, text, |path| {
            self.read_existing(path, text.len()).is_ok_and(|old| old == text.as_bytes())
        })
    }

    fn write_under_free_name(
        &self,
        folder: &Path,
        stem: &str,
        text: &str,
        is_already_written: impl Fn(&Path) -> bool,
    ) -> Result<PathBuf> {
        let mut path = folder.join(format!("{stem}.ron"));
        let mut copy = 1_u64;
        loop {
            let Err(error) = self.create(&path, text.as_bytes()) else { return Ok(path) };
            if error.kind() != ErrorKind::AlreadyExists || !self.is_folder(folder) {
                return Err(Error::at(&path, error));
            }
            if is_already_written(&path) {
                return Ok(path);
            }
            copy += 1;
            path = folder.join(format!("{stem}-{copy}.ron"));
        }
    }

    /// Creates a folder, and any that are missing above it.
    pub fn ensure_folder(&self, folder: &Path) -> Result<()> {
        self.create_folder(folder).map_err(|error| Error::at(folder, error))
    }

    /// Removes a file, or a folder with all that is in it. A link is removed, and not what it leads to.
    pub fn remove_all(&self, path: &Path) -> Result<()> {
        let Some(metadata) = self.metadata(path) else { return Ok(()) };
        if metadata.kind == FileKind::Folder && !metadata.is_link {
            for inner in self.list_or_empty(path) {
                self.remove_all(&inner)?;
            }
        }
        self.remove(path).map_err(|error| Error::at(path, error))
    }

    /// Renames a damaged file to `NAME.damaged-N`, and returns the notice that tells the player so.
    pub fn set_aside(&self, path: &Path, damage: Error) -> Result<Notice> {
        // If `path` is a link, rename its target and leave the link, so that the next write still goes through it.
        let is_link = self.metadata(path).is_some_and(|file| file.is_link);
        let target = if is_link { self.real_path(path) } else { None };
        let path = target.as_deref().unwrap_or(path);

        let mut names = (1..).map(|copy| with_suffix(path, &format!(".damaged-{copy}")));
        let aside = names.find(|name| self.metadata(name).is_none()).unwrap_or_default();
        self.rename(path, &aside)
            .map_err(|error| Error::new(format!("{damage}; it cannot be moved aside: {error}")))?;
        Ok(Notice::SetAside { damage, aside })
    }
}

/// Gives `text` Windows line endings if `old` has them.
pub fn with_line_endings_of(old: &[u8], text: String) -> String {
    if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text }
}
