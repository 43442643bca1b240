//! What a player has been sent: a pack or one level, in any form that it travels in.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::files::{DISK, is_hidden};
use super::library::packs::PackName;
use super::library::{folders, record};
use super::{archive, lookup};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES, ParseError, code_search};
use crate::games::Level;
use crate::games::pack::{MAX_PACK_BYTES, PackContents};
use crate::text::sanitize;

pub enum Incoming {
    Pack(PackContents),
    Level(Box<Level>),
}

impl Incoming {
    /// `source` is a pack file, a folder, an archive, a level file or a share code, which may be in a file too.
    /// A folder that has changed since it was last exported counts as a version made `now`.
    pub fn read(source: &Path, now: Timestamp) -> Result<Self> {
        let name = source.to_string_lossy();
        if archive::is_archive(source) {
            let unpacked = archive::unpack(source)?;
            Self::of_path(&packed_contents(&unpacked.folder), now)
                .map_err(|error| error.relocated(&unpacked.folder, source))
        } else if !source.exists() && code_search::has_code(&name) {
            lookup::from_code(&name).map(|entry| Self::Level(Box::new(entry.level)))
        } else if matches!(source.try_exists(), Ok(false)) {
            Err(Error::new(format!("{}: no such file, folder or share code", sanitize(&name, 200))))
        } else {
            Self::of_path(source, now)
        }
    }

    /// A file is read only once, since it may be a pipe.
    fn of_path(path: &Path, now: Timestamp) -> Result<Self> {
        if path.is_dir() {
            return Self::of_folder(path, now);
        }
        let bytes = DISK.read_bytes(path, MAX_PACK_BYTES)?.ok_or_else(|| folders::no_levels_error(path))?;
        Self::parse(&bytes, path).map_err(|fault| fault.in_file(path))
    }

    fn of_folder(folder: &Path, now: Timestamp) -> Result<Self> {
        let pack = PackName::from_folder(DISK, folder).read(DISK).contents()?;
        let edition = record::read(DISK, folder)?.and_then(|record| record::edition_of(&pack, &record, now));
        Ok(Self::Pack(PackContents { edition, ..pack }))
    }

    /// A level is tried first, since its note may speak of packs.
    fn parse(bytes: &[u8], file: &Path) -> std::result::Result<Self, ParseError> {
        let level = if bytes.len() > MAX_TEXT_BYTES {
            Err(ParseError::new(format!("the file is over the limit of {} MiB", MAX_TEXT_BYTES >> 20)))
        } else {
            format::decode(bytes).and_then(|text| lookup::parse_level(&text, file))
        };
        level.map(|level| Self::Level(Box::new(level))).or_else(|not_a_level| {
            let text = format::pack::decode_if_pack(bytes).ok_or(not_a_level)?;
            format::pack::parse(&text).map(Self::Pack)
        })
    }
}

/// Returns the one file or folder that an archive held, or else the folder that holds them all.
fn packed_contents(unpacked: &Path) -> PathBuf {
    let mut inside = DISK.list_or_empty(unpacked);
    // Hidden files do not count, apart from the index that makes its folder a pack.
    inside.retain(|path| !is_hidden(path) || path.ends_with(folders::INDEX));
    match inside.as_slice() {
        [only] => packed_contents(only),
        _ => unpacked.to_owned(),
    }
}

/// Whether a `LEVEL` argument names a file, which may then hold a whole pack. A built-in id comes first.
pub fn is_a_file(name: &Path) -> bool {
    name.exists() && !name.is_dir() && super::built_in::find(&name.to_string_lossy()).is_none()
}
