//! What the store has to tell the player, apart from the answer to what they asked for.

use std::path::PathBuf;

use jiff::civil::Date;

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The file cannot be read, or is from a later format.
    LeftAlone(Error),
    /// A file of the pack that is being played.
    Skipped(Error),
    KeptAside {
        damage: Error,
        aside: PathBuf,
    },
    /// In the file that the player edits.
    Mistake(Error),
    Mended,
    DefaultSettings(Error),
    WindowNotKept(Error),
    WinWritten,
    DirectoryRemade,
    DirectoryNotRemade(Error),
    CannotWatch(Error),
    /// With the date that was taken for today.
    UnknownTimeZone {
        zone: String,
        date: Date,
    },
}
