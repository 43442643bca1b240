//! A pack's record: the hidden file that says which pack a folder holds, and which edition (version) of it.
//!
//! A pack gets a random id when it is first exported. Later exports have the same id and a later time, which is how
//! a friend's game recognizes them as updates.

use std::path::Path;

use jiff::{SignedDuration, Timestamp};

use super::stamp::{self, RECORD_FILE};
use crate::error::Result;
use crate::format::pack::content_hash;
use crate::format::pack_record::{self, PackRecord};
use crate::games::pack::{Edition, PackContents};
use crate::store::files::{Files, MAX_DATA_FILE_BYTES};
use crate::store::random_id;

/// Reads the record of the pack in `folder`. Returns `None` if it has no record.
pub fn read(files: &dyn Files, folder: &Path) -> Result<Option<PackRecord>> {
    let path = folder.join(RECORD_FILE);
    if !files.is_file(&path) {
        return Ok(None);
    }
    files.parse_text(&path, MAX_DATA_FILE_BYTES, pack_record::parse).map(Some)
}

/// Returns the edition of `pack`, given the record in the folder that it was read from.
///
/// An unedited pack has the recorded edition. Editing the player's own pack makes a new edition, dated `now`.
/// Returns `None` if no edition is recorded, or if the player has edited somebody else's pack.
pub fn current_edition(pack: &PackContents, record: &PackRecord, now: Timestamp) -> Option<Edition> {
    let recorded = record.edition?;
    if record.content_hash == content_hash(pack) {
        return Some(recorded);
    }
    if record.is_installed {
        return None;
    }
    // The new edition must be later than the recorded one, even if the clock has been put back.
    let earliest = recorded.created.checked_add(SignedDuration::from_millis(1)).unwrap_or(recorded.created);
    Some(Edition { id: recorded.id, created: now.max(earliest) })
}

/// Returns the edition under which to export `pack`, which was read from `folder`. A new edition is recorded there.
///
/// Returns `None` if the pack is to be exported without an id.
pub(super) fn edition_to_export(
    files: &dyn Files,
    folder: &Path,
    pack: &PackContents,
    now: Timestamp,
) -> Result<Option<Edition>> {
    let record = match read(files, folder)? {
        Some(record) => record,
        // A release that wrote no records installed this pack, so it is somebody else's and has no id.
        None if stamp::is_as_installed(files, folder) => return Ok(None),
        None => PackRecord::default(),
    };
    let hash = content_hash(pack);
    if record.content_hash == hash {
        return Ok(record.edition);
    }

    let edition =
        current_edition(pack, &record, now).unwrap_or_else(|| Edition { id: random_id(), created: now });
    let record = PackRecord { is_installed: false, content_hash: hash, edition: Some(edition), ..record };
    match files.write_text(&folder.join(RECORD_FILE), &pack_record::write(&record)) {
        Ok(()) => Ok(Some(edition)),
        // Export without an id. An id that is not recorded would change at the next export, and the friend's game
        // would take that version for a different pack.
        Err(_) => Ok(None),
    }
}
