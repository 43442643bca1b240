//! Whether the player has changed a pack since it was installed.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::files;
use crate::format::MAX_TEXT_BYTES;
use crate::games::pack::MAX_PACK_FILES;
use crate::games::rng::fixed_hash;

/// It holds a hash of the pack's files as they were installed.
pub(super) const STAMP: &str = ".installed";
/// The game changes this one itself.
pub(super) const RECORD: &str = ".pack.ron";

pub(super) fn is_as_installed(folder: &Path) -> bool {
    fs::read_to_string(folder.join(STAMP)).is_ok_and(|stamp| Some(stamp) == stamp_of(folder))
}

/// `None` if the folder holds anything that an install would not have made.
pub(super) fn stamp_of(folder: &Path) -> Option<String> {
    let mut sum = 0_u64;
    for (entry, seen) in WalkDir::new(folder).min_depth(1).into_iter().zip(0..) {
        let entry = entry.ok().filter(|entry| !entry.path_is_symlink() && seen <= 3 * MAX_PACK_FILES)?;
        if entry.file_type().is_file() && entry.file_name() != STAMP && entry.file_name() != RECORD {
            let bytes = files::read_bytes(entry.path(), MAX_TEXT_BYTES).ok()??;
            let name = entry.path().strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/");
            // A sum, since files come in no order.
            sum = sum.wrapping_add(fixed_hash(&[name.as_bytes(), b"\n", &bytes].concat()));
        }
    }
    Some(format!("{sum:016x}\n"))
}
