//! Detects whether the player has edited a pack since it was installed, so that an update never discards their work.
//!
//! An install writes a *stamp*: a hash of the names and bytes of all the pack's files. Adding, removing, renaming or
//! editing any file makes the stamp stop matching.

use std::path::Path;

use crate::format::MAX_TEXT_BYTES;
use crate::games::pack::MAX_PACK_FILES;
use crate::games::rng::fixed_hash;
use crate::store::files::{FileKind, Files};

pub(super) const STAMP_FILE: &str = ".installed";
/// The name of a pack's record. The stamp leaves it out, since the game itself rewrites it.
pub(super) const RECORD_FILE: &str = ".pack.ron";

/// More files and folders than any install creates.
const MAX_VISITED_PATHS: usize = 3 * MAX_PACK_FILES;

/// Returns whether `folder` holds an installed pack that nobody has edited.
pub(super) fn is_as_installed(files: &dyn Files, folder: &Path) -> bool {
    let Ok(stored) = files.read_existing(&folder.join(STAMP_FILE), MAX_TEXT_BYTES) else { return false };
    compute(files, folder).is_some_and(|current| current.as_bytes() == stored)
}

/// Computes the stamp of `folder` from its files.
///
/// Returns `None` if something cannot be read, or if there is a link or there are too many files for an install.
pub(super) fn compute(files: &dyn Files, folder: &Path) -> Option<String> {
    let mut sum = 0_u64;
    let mut to_visit = files.list(folder).ok()?;
    let mut visited = 0;
    while let Some(path) = to_visit.pop() {
        let metadata = files.metadata(&path)?;
        if metadata.is_link || visited > MAX_VISITED_PATHS {
            return None;
        }
        visited += 1;

        let is_bookkeeping = path.ends_with(STAMP_FILE) || path.ends_with(RECORD_FILE);
        if metadata.kind == FileKind::Folder {
            to_visit.extend(files.list(&path).ok()?);
        } else if metadata.kind == FileKind::File && !is_bookkeeping {
            let bytes = files.read_existing(&path, MAX_TEXT_BYTES).ok()?;
            let name = path.strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/");
            // Adding the hashes makes the stamp independent of the order in which files are listed.
            sum = sum.wrapping_add(fixed_hash(&[name.as_bytes(), b"\n", &bytes].concat()));
        }
    }
    Some(format!("{sum:016x}\n"))
}
