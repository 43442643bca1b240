//! Installing: writing a pack that the player was sent into a folder of the levels directory.
//!
//! The pack is built in the hidden staging folder and then renamed into place, so nobody sees half of it.

use std::path::{Path, PathBuf};

use super::LibraryWriter;
use super::index::INDEX_FILE;
use super::packs::LOOSE_LEVELS;
use super::stamp::{self, RECORD_FILE, STAMP_FILE};
use super::update::ExistingPack;
use crate::error::{Error, Result};
use crate::format::index::FolderIndex;
use crate::format::pack_record::PackRecord;
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, PackContents, pack_too_big_message};
use crate::text::{file_stem, name_to_id, sanitize, slug};

/// The most characters of an author's name that go into the name of a pack.
const MAX_AUTHOR_CHARS: usize = 100;

impl LibraryWriter {
    /// Installs `pack`, and returns its folder.
    ///
    /// If it `replaces` an existing pack, it takes over that pack's folder, and the old files go to the trash.
    pub fn install(&self, pack: &PackContents, replaces: Option<&ExistingPack>) -> Result<PathBuf> {
        let pack_files = files_to_install(pack)?;
        let staging = self.clear_staging()?;
        let record = PackRecord {
            is_installed: true,
            content_hash: format::pack::content_hash(pack),
            edition: pack.edition,
            ..replaces.map(|old| old.inherited_record.clone()).unwrap_or_default()
        };

        let installed = self.stage_pack(&staging, &pack_files, &record).and_then(|()| match replaces {
            Some(old) => self.replace_pack(&old.pack.folder, &staging),
            None => self.add_pack(&pack.name, &staging),
        });
        if installed.is_err() {
            let _ = self.files.remove_all(&staging);
        }
        installed
    }

    /// Writes a pack's files, its record and its stamp into the staging folder.
    fn stage_pack(&self, staging: &Path, pack_files: &[PackFile], record: &PackRecord) -> Result<()> {
        for file in pack_files {
            self.write_hidden(&staging.join(&file.path), &file.text)?;
        }
        self.write_hidden(&staging.join(RECORD_FILE), format::pack_record::write(record))?;
        let stamp = stamp::compute(&*self.files, staging).unwrap_or_default();
        self.write_hidden(&staging.join(STAMP_FILE), stamp)
    }

    /// Moves the staged pack to a new folder that is named after it, and returns that folder.
    fn add_pack(&self, name: &str, staging: &Path) -> Result<PathBuf> {
        let folder = self.unused_path(&self.root.join(file_stem(name)));
        self.move_path(staging, &folder)?;
        Ok(folder)
    }

    /// Moves `folder` to the trash and the staged pack into its place, and returns `folder`.
    fn replace_pack(&self, folder: &Path, staging: &Path) -> Result<PathBuf> {
        let trashed_items = self.move_to_trash(&self.root, &[folder.to_owned()])?;
        if let Err(error) = self.move_path(staging, folder) {
            let _ = self.undelete();
            return Err(error);
        }
        // Unsaved drafts went to the trash with their levels. Point them back, so that the editor still offers them.
        self.drafts.update_origins(&trashed_items.join(folder.file_name().unwrap_or_default()), folder);
        Ok(folder.to_owned())
    }
}

/// Renames a pack called "My levels" after its author, since the player's own loose levels have that name.
pub fn rename_if_loose(pack: &mut PackContents) {
    if name_to_id(&pack.name) == name_to_id(LOOSE_LEVELS) {
        let author = if pack.author.is_empty() { "a friend" } else { &pack.author };
        let author: String = author.chars().take(MAX_AUTHOR_CHARS).collect();
        pack.rename(&format!("Levels by {author}"));
    }
}

/// A level or an index that an install writes.
pub(super) struct PackFile {
    /// The path relative to the pack's folder.
    path: PathBuf,
    text: String,
}

impl PackFile {
    fn index(folder: &Path, title: &str, author: &str) -> Self {
        let index = FolderIndex { title: title.to_owned(), author: author.to_owned(), order: Vec::new() };
        Self { path: folder.join(INDEX_FILE), text: format::index::write(&index) }
    }
}

/// Returns the levels and indexes that `pack` is installed as. Fails if they exceed the limits on size.
///
/// Every file name is a number and a slug, so a hostile pack cannot choose where a file goes.
pub(super) fn files_to_install(pack: &PackContents) -> Result<Vec<PackFile>> {
    let mut files = vec![PackFile::index(Path::new(""), &pack.name, &pack.author)];
    let mut total_bytes = 0;
    for (world, world_number) in pack.worlds.iter().zip(1..) {
        // A first world that has the pack's name stands for the levels that are in no world.
        let mut folder = PathBuf::new();
        if world_number > 1 || world.title != pack.name {
            folder.push(format!("{world_number:02}-{}", slug(&world.title)));
            files.push(PackFile::index(&folder, &world.title, ""));
        }

        for (level, number) in world.levels.iter().zip(1..) {
            let title = &level.about().title;
            let text = format::level::write(level);
            if text.len() > MAX_TEXT_BYTES {
                return Err(Error::new(format!("the level {} is too big for a file", sanitize(title, 40))));
            }
            total_bytes += text.len();
            if total_bytes > MAX_PACK_BYTES || files.len() > MAX_PACK_FILES {
                return Err(Error::new(pack_too_big_message()));
            }
            files.push(PackFile { path: folder.join(format!("{number:02}-{}.ron", slug(title))), text });
        }
    }
    Ok(files)
}
