//! Reads something that a friend has sent, without knowing beforehand whether it is a pack or a single level.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::files::{DISK, is_hidden, over_limit_message};
use super::library::index::INDEX_FILE;
use super::library::packs::PackName;
use super::library::{folders, record};
use super::{archive, built_in, lookup};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES, ParseError, code_search};
use crate::games::Level;
use crate::games::pack::{MAX_PACK_BYTES, PackContents};
use crate::text::sanitize;

/// A pack or a level that has been read, but is not part of the library.
pub enum IncomingLevels {
    Pack(PackContents),
    Level(Box<Level>),
}

impl IncomingLevels {
    /// Reads a pack file, a folder, an archive, a level file, a share code, or a file with a share code in it.
    ///
    /// A folder that has been edited since it was last exported counts as a new edition, dated `now`.
    pub fn read(source: &Path, now: Timestamp) -> Result<Self> {
        let name = source.to_string_lossy();
        if archive::is_archive(source) {
            let unpacked = archive::unpack(source)?;
            // An error should name the archive, and not the temporary folder.
            Self::from_path(&skip_wrapper_folders(&unpacked.folder), now)
                .map_err(|error| error.relocated(&unpacked.folder, source))
        } else if !source.exists() && code_search::has_code(&name) {
            lookup::from_code(&name).map(|entry| Self::Level(Box::new(entry.level)))
        } else if matches!(source.try_exists(), Ok(false)) {
            Err(Error::new(format!("{}: no such file, folder or share code", sanitize(&name, 200))))
        } else {
            Self::from_path(source, now)
        }
    }

    /// Parses the bytes of a file that is not on any disk. An archive is refused, since it has nowhere to be unpacked.
    pub fn from_bytes(bytes: &[u8], name: &Path) -> Result<Self> {
        if archive::has_archive_name(name) {
            return Err(Error::at(name, "this is an archive; unpack it, and open the file that is inside"));
        }
        if bytes.len() > MAX_PACK_BYTES {
            return Err(Error::at(name, over_limit_message(MAX_PACK_BYTES)));
        }
        Self::parse(bytes, name).map_err(|error| error.in_file(name))
    }

    fn from_path(path: &Path, now: Timestamp) -> Result<Self> {
        if path.is_dir() {
            return Self::from_folder(path, now);
        }
        // The file may be a pipe, which can be read only once, so every format is tried on the same bytes.
        let bytes = DISK.read_bytes(path, MAX_PACK_BYTES)?.ok_or_else(|| folders::no_levels_error(path))?;
        Self::parse(&bytes, path).map_err(|error| error.in_file(path))
    }

    fn from_folder(folder: &Path, now: Timestamp) -> Result<Self> {
        let mut pack = PackName::from_folder(DISK, folder).read(DISK).to_contents()?;
        if let Some(record) = record::read(DISK, folder)? {
            pack.edition = record::current_edition(&pack, &record, now);
        }
        Ok(Self::Pack(pack))
    }

    fn parse(bytes: &[u8], file: &Path) -> std::result::Result<Self, ParseError> {
        // A level is tried first, because the text in a level may look like the start of a pack.
        let level_error = match parse_level(bytes, file) {
            Ok(level) => return Ok(Self::Level(Box::new(level))),
            Err(error) => error,
        };
        match format::pack::decode_if_pack(bytes) {
            Some(text) => format::pack::parse(&text).map(Self::Pack),
            None => Err(level_error),
        }
    }
}

fn parse_level(bytes: &[u8], file: &Path) -> std::result::Result<Level, ParseError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(ParseError::new(over_limit_message(MAX_TEXT_BYTES)));
    }
    lookup::parse_level(&format::decode(bytes)?, file)
}

/// Descends from `path` through folders that hold only one thing, and returns the file or folder that it ends at.
fn skip_wrapper_folders(path: &Path) -> PathBuf {
    let mut children = DISK.list_or_empty(path);
    // Hidden files do not count, apart from an index, which shows that its folder is the pack.
    children.retain(|child| !is_hidden(child) || child.ends_with(INDEX_FILE));
    match children.as_slice() {
        [only] => skip_wrapper_folders(only),
        _ => path.to_owned(),
    }
}

/// Returns whether a `LEVEL` argument names a file, which may hold a whole pack. A built-in id takes precedence.
pub fn names_a_file(name: &Path) -> bool {
    name.exists() && !name.is_dir() && built_in::find(&name.to_string_lossy()).is_none()
}
