//! Reads a file that the player has dropped on the game: a level, a pack, or progress from another copy.

use std::path::Path;

use jiff::Timestamp;

use super::files::{DISK, MAX_DATA_FILE_BYTES};
use super::incoming::IncomingLevels;
use super::progress::has_progress_name;
use crate::error::{Error, Result};
use crate::format;
use crate::games::progress::Progress;

pub enum DroppedFile {
    Levels(IncomingLevels),
    Progress(Progress),
}

impl DroppedFile {
    /// Reads a file that was dragged onto a terminal.
    pub fn read(file: &Path, now: Timestamp) -> Result<Self> {
        IncomingLevels::read(file, now).map(Self::Levels).or_else(|levels_error| {
            match DISK.read_existing(file, MAX_DATA_FILE_BYTES) {
                Ok(bytes) => Self::parse_progress(&bytes, file, levels_error),
                Err(_) => Err(levels_error),
            }
        })
    }

    /// Parses a file that was dropped on the page, which learns only its name and its bytes.
    pub fn parse(bytes: &[u8], name: &Path) -> Result<Self> {
        IncomingLevels::from_bytes(bytes, name)
            .map(Self::Levels)
            .or_else(|levels_error| Self::parse_progress(bytes, name, levels_error))
    }

    /// Parses a file that holds no levels. If it holds no progress either, its name decides which error is shown.
    fn parse_progress(bytes: &[u8], file: &Path, levels_error: Error) -> Result<Self> {
        if bytes.len() > MAX_DATA_FILE_BYTES {
            return Err(levels_error);
        }
        match format::decode(bytes).and_then(|text| format::progress::parse(&text)) {
            Ok(progress) => Ok(Self::Progress(progress)),
            Err(error) if has_progress_name(file) => Err(error.in_file(file)),
            Err(_) => Err(levels_error),
        }
    }
}
