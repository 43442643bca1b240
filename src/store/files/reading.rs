//! Methods for reading files, with limits on their size and with errors that name the file.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{FileKind, Files, is_missing, pipes};
use crate::error::{Error, Result};
use crate::format::{self, ParseError};

/// The size limit for a *save file*: one that the game writes for itself, such as progress or a room's slots.
pub const MAX_DATA_FILE_BYTES: usize = 32 << 20;

/// The outcome of reading a save file.
pub enum FoundFile<T> {
    Missing,
    Parsed(T),
    /// The file does not parse. The caller decides whether to set it aside.
    Damaged(Error),
}

impl<T> FoundFile<T> {
    /// Classifies the result of parsing the file at `path`.
    ///
    /// A file from a later release gives `Err` and not `Damaged`, so that no caller sets it aside or overwrites it.
    pub fn from_parsed(parsed: std::result::Result<T, ParseError>, path: &Path) -> Result<Self> {
        match parsed {
            Ok(value) => Ok(Self::Parsed(value)),
            Err(error) if error.is_later_format => Err(error.in_file(path)),
            Err(error) => Ok(Self::Damaged(error.in_file(path))),
        }
    }
}

impl dyn Files {
    /// Returns the file's bytes, or `None` if there is no such file. More than `limit` bytes is an error.
    pub fn read_bytes(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
        let metadata = self.metadata(path);
        let expected_length = metadata.map_or(0, |file| file.length.min(limit as u64) as usize);
        let mut bytes = Vec::with_capacity(expected_length);
        let mut read = || self.open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes);
        let length = match metadata.map(|file| file.kind) {
            Some(FileKind::Folder) => return Err(Error::at(path, "this is a folder, and not a file")),
            Some(FileKind::PipeOrDevice) => pipes::read_with_warning(path, read)?,
            _ => read(),
        };
        match length {
            Err(error) if is_missing(&error) => Ok(None),
            Err(error) => Err(Error::at(path, error)),
            Ok(length) if length > limit => Err(Error::at(path, over_limit_message(limit))),
            Ok(_) => Ok(Some(bytes)),
        }
    }

    /// Returns the bytes of a file that must exist.
    pub fn read_existing(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        self.read_bytes(path, limit)?.ok_or_else(|| Error::at(path, "there is no such file"))
    }

    /// Parses a text file that must exist.
    pub fn parse_text<T>(
        &self,
        path: &Path,
        limit: usize,
        parse: impl FnOnce(&str) -> std::result::Result<T, ParseError>,
    ) -> Result<T> {
        let bytes = self.read_existing(path, limit)?;
        format::decode(&bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
    }

    /// Parses one of the game's own text files. Fails if the file cannot be read, or is from a later release.
    pub fn parse_data_file<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&str) -> std::result::Result<T, ParseError>,
    ) -> Result<FoundFile<T>> {
        let Some(bytes) = self.read_bytes(path, MAX_DATA_FILE_BYTES)? else { return Ok(FoundFile::Missing) };
        FoundFile::from_parsed(format::decode(&bytes).and_then(|text| parse(&text)), path)
    }

    /// Returns the paths in `folder`, in no order, or none if it cannot be read.
    pub fn list_or_empty(&self, folder: &Path) -> Vec<PathBuf> {
        self.list(folder).unwrap_or_default()
    }

    /// Returns whether anything is at `path`. A broken link does not count.
    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|found| found.kind != FileKind::BrokenLink)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|found| found.kind == FileKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|found| found.kind == FileKind::Folder)
    }

    /// Returns the file's length, or `None` if there is no such file.
    pub fn length(&self, path: &Path) -> Option<u64> {
        self.metadata(path).map(|file| file.length)
    }

    /// Returns whether two paths lead to the same file or folder.
    pub fn is_same(&self, a: &Path, b: &Path) -> bool {
        self.real_path(a).is_some_and(|real| Some(real) == self.real_path(b))
    }

    /// Returns whether any process, this one included, holds the file's exclusive lock.
    pub fn is_locked(&self, path: &Path) -> bool {
        matches!(self.lock_shared(path), Ok(None))
    }
}

/// Says that a file is longer than `max_bytes`, which is a whole number of MiB.
pub fn over_limit_message(max_bytes: usize) -> String {
    format!("the file is over the limit of {} MiB", max_bytes >> 20)
}
