//! What a player has been sent: a pack or one level, in any form that it travels in.

use std::path::Path;

use super::packs::PackName;
use super::{files, lookup, pack_record};
use crate::error::{Error, Result};
use crate::format::{self, Fault, MAX_TEXT_BYTES, code_search};
use crate::games::Level;
use crate::games::pack::{MAX_PACK_BYTES, PackContents};
use crate::text::tame;

pub enum Incoming {
    Pack(PackContents),
    Level(Box<Level>),
}

impl Incoming {
    /// `source` is a pack file, a folder, a level file or a share code, which may be in a file too.
    /// A file is read only once, since it may be a pipe.
    pub fn read(source: &Path) -> Result<Self> {
        let name = source.to_string_lossy();
        if source.is_dir() {
            return Self::of_folder(source);
        } else if !source.exists() && code_search::has_code(&name) {
            return lookup::from_code(&name).map(|entry| Self::Level(Box::new(entry.level)));
        }
        let missing = || Error::new(format!("{}: no such file, folder or share code", tame(&name, 200)));
        let bytes = files::read_bytes(source, MAX_PACK_BYTES)?.ok_or_else(missing)?;
        Self::parse(&bytes, source).map_err(|fault| fault.in_file(source))
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let pack = PackName::of_folder(folder).read().contents()?;
        let edition = pack_record::read(folder)?.and_then(|record| pack_record::edition_of(&pack, &record));
        Ok(Self::Pack(PackContents { edition, ..pack }))
    }

    /// A level is tried first, since its note may speak of packs.
    fn parse(bytes: &[u8], file: &Path) -> std::result::Result<Self, Fault> {
        let level = if bytes.len() > MAX_TEXT_BYTES {
            Err(Fault::new(format!("the file is over the limit of {} MiB", MAX_TEXT_BYTES >> 20)))
        } else {
            format::decode(bytes).and_then(|text| lookup::parse_level(&text, file))
        };
        level.map(|level| Self::Level(Box::new(level))).or_else(|not_a_level| {
            let text = format::pack::text_in(bytes).ok_or(not_a_level)?;
            format::pack::parse(&text).map(Self::Pack)
        })
    }
}

/// Whether a `LEVEL` argument names a file, which may then hold a whole pack. A built-in id comes first.
pub fn is_a_file(name: &Path) -> bool {
    name.exists() && !name.is_dir() && super::built_in::find(&name.to_string_lossy()).is_none()
}
