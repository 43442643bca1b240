//! Whether the player has changed a pack since it was installed.

use std::path::Path;

use crate::format::MAX_TEXT_BYTES;
use crate::games::pack::MAX_PACK_FILES;
use crate::games::rng::fixed_hash;
use crate::store::files::{FileKind, Files};

/// It holds a hash of the pack's files as they were installed.
pub(super) const STAMP: &str = ".installed";
/// The game changes this one itself.
pub(super) const RECORD: &str = ".pack.ron";

pub(super) fn is_as_installed(files: &dyn Files, folder: &Path) -> bool {
    let Ok(stamp) = files.read_existing(&folder.join(STAMP), MAX_TEXT_BYTES) else { return false };
    stamp_of(files, folder).is_some_and(|now| now.as_bytes() == stamp)
}

/// `None` if the folder holds anything that an install would not have made.
pub(super) fn stamp_of(files: &dyn Files, folder: &Path) -> Option<String> {
    let mut sum = 0_u64;
    let mut to_visit = files.list(folder).ok()?;
    let mut visited = 0;
    while let Some(path) = to_visit.pop() {
        let metadata = files.metadata(&path)?;
        if metadata.is_link || visited > 3 * MAX_PACK_FILES {
            return None;
        }
        visited += 1;
        if metadata.kind == FileKind::Folder {
            to_visit.extend(files.list(&path).ok()?);
        } else if metadata.kind == FileKind::File && !path.ends_with(STAMP) && !path.ends_with(RECORD) {
            let bytes = files.read_existing(&path, MAX_TEXT_BYTES).ok()?;
            let name = path.strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/");
            // A sum, since files come in no order.
            sum = sum.wrapping_add(fixed_hash(&[name.as_bytes(), b"\n", &bytes].concat()));
        }
    }
    Some(format!("{sum:016x}\n"))
}
