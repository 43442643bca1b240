//! The hidden file that says which pack a folder holds, and which version of it.

use std::path::Path;

use jiff::{SignedDuration, Timestamp};

use super::stamp::{RECORD, is_as_installed};
use crate::error::Result;
use crate::format::pack::content_hash;
use crate::format::pack_record::{self, PackRecord};
use crate::games::pack::{Edition, PackContents};
use crate::store::files::{Files, MAX_SAVE_BYTES};
use crate::store::random_id;

pub fn read(files: &dyn Files, folder: &Path) -> Result<Option<PackRecord>> {
    let path = folder.join(RECORD);
    files.is_file(&path).then(|| files.parse_text(&path, MAX_SAVE_BYTES, pack_record::parse)).transpose()
}

/// Of `pack`, which is what the record's folder holds now. Somebody else's pack that has been changed has none.
pub fn edition_of(pack: &PackContents, record: &PackRecord, now: Timestamp) -> Option<Edition> {
    let Edition { id, created: made } = record.edition?;
    if record.content_hash == content_hash(pack) {
        return record.edition;
    }
    // Later than the last version, even if the clock has been put back.
    let soonest = made.checked_add(SignedDuration::from_millis(1)).unwrap_or(made);
    (!record.is_installed).then(|| Edition { id, created: now.max(soonest) })
}

/// A pack gets its id when it is first exported, and keeps it.
pub(super) fn edition_to_export(
    files: &dyn Files,
    folder: &Path,
    pack: &PackContents,
    now: Timestamp,
) -> Result<Option<Edition>> {
    let record = match read(files, folder)? {
        // A release that kept no records installed it, so it is somebody else's and has no id.
        None if is_as_installed(files, folder) => return Ok(None),
        record => record.unwrap_or_default(),
    };
    let contents = content_hash(pack);
    if record.content_hash == contents {
        return Ok(record.edition);
    }
    let edition = edition_of(pack, &record, now).unwrap_or_else(|| Edition { id: random_id(), created: now });
    let record = PackRecord { is_installed: false, content_hash: contents, edition: Some(edition), ..record };
    // In a folder that cannot be written, an id would be forgotten, and the next version taken for another pack.
    Ok(files.write_text(&folder.join(RECORD), &pack_record::write(&record)).ok().map(|()| edition))
}
