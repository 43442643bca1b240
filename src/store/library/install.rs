//! Packs on their way in.

use std::path::{Path, PathBuf};

use super::LibraryWriter;
use super::folders::INDEX;
use super::packs::LOOSE_LEVELS;
use super::stamp::{RECORD, STAMP, stamp_of};
use super::update::Namesake;
use crate::error::{Error, Result};
use crate::format::index::FolderIndex;
use crate::format::pack_record::PackRecord;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, PackContents, pack_too_big_message};
use crate::text::{file_stem, name_to_id, sanitize, slug};

/// A friend's loose levels come under the name that the player's own have.
pub fn rename_if_loose(pack: &mut PackContents) {
    if name_to_id(&pack.name) == name_to_id(LOOSE_LEVELS) {
        let owner = if pack.author.is_empty() { "a friend" } else { &pack.author };
        pack.rename(&format!("Levels by {}", String::from_iter(owner.chars().take(100))));
    }
}

impl LibraryWriter {
    /// Builds the pack in a hidden folder, and renames that into place. What it replaces goes to the trash.
    pub fn install(&self, pack: &PackContents, replaces: Option<&Namesake>) -> Result<PathBuf> {
        let (files, staging) = (files_of(pack)?, self.staging()?);
        let record = PackRecord {
            is_installed: true,
            content_hash: format::pack::content_hash(pack),
            edition: pack.edition,
            ..replaces.map(|old| old.inherited.clone()).unwrap_or_default()
        };
        let build = || {
            files.iter().try_for_each(|(name, text)| self.write_staged(&staging.join(name), text))?;
            self.write_staged(&staging.join(RECORD), format::pack_record::write(&record))?;
            self.write_staged(&staging.join(STAMP), stamp_of(&*self.files, &staging).unwrap_or_default())?;
            match replaces {
                Some(old) => self.swap(&old.pack.folder, &staging).map(|()| old.pack.folder.clone()),
                None => {
                    let folder = self.free_path(&self.root.join(file_stem(&pack.name)));
                    self.move_path(&staging, &folder).map(|()| folder)
                }
            }
        };
        build().inspect_err(|_| _ = self.files.remove_all(&staging))
    }

    /// Unsaved drafts stay where they were, so that the editor offers them.
    fn swap(&self, old: &Path, new: &Path) -> Result<()> {
        let trash = self.put_in_the_trash(&self.root, &[old.to_owned()])?;
        self.move_path(new, old).inspect_err(|_| _ = self.undelete())?;
        self.drafts.update_origins(&trash.join(old.file_name().unwrap_or_default()), old);
        Ok(())
    }
}

/// Each file's place in the pack's folder, and its text. The names are made here, so a pack chooses no path.
pub(super) fn files_of(pack: &PackContents) -> Result<Vec<(PathBuf, String)>> {
    let index = |title: &str, author: &str| {
        format::index::write(&FolderIndex {
            title: title.to_owned(),
            author: author.to_owned(),
            order: Vec::new(),
        })
    };
    let mut files = vec![(PathBuf::from(INDEX), index(&pack.name, &pack.author))];
    let mut bytes = 0;
    for (world, number) in pack.worlds.iter().zip(1..) {
        let mut folder = PathBuf::new();
        if number > 1 || world.title != pack.name {
            folder.push(format!("{number:02}-{}", slug(&world.title)));
            files.push((folder.join(INDEX), index(&world.title, "")));
        }
        for (level, number) in world.levels.iter().zip(1..) {
            let (title, text) = (&level.about().title, format::level::write(level));
            bytes += text.len();
            if text.len() > MAX_TEXT_BYTES {
                return Err(Error::new(format!("the level {} is too big for a file", sanitize(title, 40))));
            } else if bytes > MAX_PACK_BYTES || files.len() > MAX_PACK_FILES {
                return Err(Error::new(pack_too_big_message()));
            }
            files.push((folder.join(format!("{number:02}-{}.ron", slug(title))), text));
        }
    }
    Ok(files)
}
