//! Lists the levels in a data folder of the original Windup Wizards, so that they can be imported.
//!
//! The data folder has a `structure.json` that names its worlds. Each world is a subfolder, with a `structure.json`
//! of its own that names its levels.

use std::path::{Path, PathBuf};

use super::entry::title_from_folder_name;
use super::files::DISK;
use crate::error::{Error, Result};
use crate::format::MAX_TEXT_BYTES;
use crate::format::original::{self, Structure};
use crate::games::pack::MAX_PACK_FILES;
use crate::text::quote;

/// A world of the original game.
pub struct OriginalWorld {
    pub name: String,
    /// The files of its levels, in playing order.
    pub levels: Vec<PathBuf>,
}

pub(super) const STRUCTURE_FILE: &str = "structure.json";

/// Returns whether `folder` is the original game's data folder, or one of the worlds in it.
pub fn is_data_folder(folder: &Path) -> bool {
    folder.join(STRUCTURE_FILE).exists()
}

/// Lists the worlds of the original game's data folder. Given the folder of one world, lists only that world.
pub fn list_worlds(folder: &Path) -> Result<Vec<OriginalWorld>> {
    let world_names = read_structure(folder)?.worlds;
    let world_folders = if world_names.is_empty() {
        vec![folder.to_owned()]
    } else {
        world_names.iter().map(|name| folder.join(name)).collect()
    };

    let mut worlds = Vec::new();
    let mut file_count = 0;
    for folder in world_folders {
        let structure = read_structure(&folder)?;
        // The world's folder counts as a file too.
        file_count += structure.levels.len() + 1;
        if file_count > MAX_PACK_FILES {
            return Err(Error::at(&folder, format!("a pack holds at most {MAX_PACK_FILES} files")));
        }
        let levels = structure.levels.iter().map(|name| folder.join(format!("{name}.json"))).collect();
        let name = structure.name.unwrap_or_else(|| title_from_folder_name(&folder));
        worlds.push(OriginalWorld { name, levels });
    }
    Ok(worlds)
}

/// Reads the `structure.json` of `folder`. Fails if a name in it could lead outside the folder.
fn read_structure(folder: &Path) -> Result<Structure> {
    let path = folder.join(STRUCTURE_FILE);
    let structure = DISK.parse_text(&path, MAX_TEXT_BYTES, original::parse_structure)?;
    for name in structure.worlds.iter().chain(&structure.levels) {
        if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', ':']) {
            return Err(Error::at(&path, format!("{} is not a plain file name", quote(name))));
        }
    }
    Ok(structure)
}
