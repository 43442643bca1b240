//! The data folder of the original Windup Wizards.

use std::path::{Path, PathBuf};

use super::entry::title_of;
use super::files::DISK;
use crate::error::{Error, Result};
use crate::format::{MAX_TEXT_BYTES, original};
use crate::games::pack::MAX_PACK_FILES;
use crate::text::quote;

/// A world of the original game: its name, and its levels in order.
pub type OriginalWorld = (String, Vec<PathBuf>);

/// The data folder lists its worlds in this, and each of those its levels.
pub(super) const STRUCTURE: &str = "structure.json";

pub fn is_data_folder(folder: &Path) -> bool {
    folder.join(STRUCTURE).exists()
}

/// The worlds of the original game's data folder, or of one world's folder.
pub fn worlds(folder: &Path) -> Result<Vec<OriginalWorld>> {
    let read = |folder: &Path| {
        let path = folder.join(STRUCTURE);
        let structure = DISK.parse_text(&path, MAX_TEXT_BYTES, original::parse_structure)?;
        let is_plain =
            |name: &&String| !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        match structure.worlds.iter().chain(&structure.levels).find(|name| !is_plain(name)) {
            Some(name) => Err(Error::at(&path, format!("{} is not a plain file name", quote(name)))),
            None => Ok(structure),
        }
    };
    let top = read(folder)?;
    let folders = if top.worlds.is_empty() {
        vec![folder.to_owned()]
    } else {
        top.worlds.iter().map(|w| folder.join(w)).collect()
    };
    let (mut worlds, mut total) = (Vec::new(), 0);
    for folder in folders {
        let structure = read(&folder)?;
        total += structure.levels.len() + 1;
        if total > MAX_PACK_FILES {
            return Err(Error::at(&folder, format!("a pack holds at most {MAX_PACK_FILES} files")));
        }
        let levels = structure.levels.iter().map(|name| folder.join(format!("{name}.json"))).collect();
        worlds.push((structure.name.unwrap_or_else(|| title_of(&folder)), levels));
    }
    Ok(worlds)
}
