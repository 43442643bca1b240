//! Describes the store's notices, which report things such as a damaged file or a failed write.

use std::path::Path;

use super::log::Tone;
use crate::error::display_path;
use crate::store::Store;
use crate::store::notice::Notice;
use crate::text::{quote, sanitize};

/// The longest error from the file watcher that a notice quotes in full.
const MAX_WATCH_ERROR_CHARS: usize = 120;

/// Drains the store's pending notices, and returns a message for each.
pub fn drain_messages(store: &Store) -> Vec<String> {
    store.notices.take().into_iter().map(describe).collect()
}

/// Returns the tone of a notice. Every notice is a warning, unless it reports a recovery.
pub fn tone(notice: &Notice) -> Tone {
    if matches!(notice, Notice::EditedSlotFixed | Notice::WinWritten) { Tone::Good } else { Tone::Warning }
}

/// Returns the message for a notice.
pub fn describe(notice: Notice) -> String {
    match notice {
        Notice::LeftAlone(error) => error.to_string(),
        Notice::Skipped(error) => format!("Skipped {}: {}.", error.short_location(), error.cause()),
        Notice::SetAside { damage, aside } => {
            let name = display_path(Path::new(aside.file_name().unwrap_or_default()));
            format!("{damage}. The damaged file is kept aside as {name}.")
        }
        Notice::EditedSlotBroken(error) => {
            format!("{}: {}. The file is left for you to mend.", error.short_location(), error.cause())
        }
        Notice::EditedSlotFixed => "The slot's file can be read again.".to_owned(),
        Notice::DefaultSettings(error) => format!("{error}. The default settings are in use."),
        Notice::WindowNotWritten(error) => format!("Your place here may not outlast a quit: {error}"),
        Notice::WinWritten => "The win has now been written.".to_owned(),
        Notice::DirectoryRecreated => {
            "The data directory was deleted or replaced. It is in use again, with the wins known here."
                .to_owned()
        }
        Notice::DirectoryNotRecreated(error) => {
            format!("The data directory was deleted, and cannot be made again: {error}")
        }
        Notice::UnknownTimeZone { zone, date } => format!(
            "TZ is {}, which is no time zone known here, so today is {date}, as in UTC. Use one like Europe/Paris.",
            quote(&zone)
        ),
        Notice::CannotWatch(error) => {
            format!(
                "Files cannot be watched ({}), so other windows' saves show a little late.",
                sanitize(&error.to_string(), MAX_WATCH_ERROR_CHARS)
            )
        }
    }
}
