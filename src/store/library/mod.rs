//! The library: the player's own levels, in the levels directory.
//!
//! Each folder in the levels directory is a *pack*, and each folder in a pack is a *world*. Level files that are
//! directly in the levels directory are *loose*, and are shown as one more pack, called "My levels".
//!
//! [`Library`] reads the levels. To modify them, call [`Library::lock`] for a [`LibraryWriter`]. Each step of a
//! write renames a path or replaces a file atomically, so a process that is killed partway loses no level.
//!
//! # Hidden files
//!
//! The game's own data is in hidden files, which are never mistaken for levels. Any of them may be missing.
//!
//! ```text
//! levels/
//!   .library.lock     locked while a `LibraryWriter` exists
//!   .staging          where an install or a copy is built, before it is renamed into place
//!   .trash/           everything that has been deleted
//!   a-loose-level.ron
//!   a-pack/
//!     .index.ron      the *index*: the folder's title, its author, and the order of what it holds
//!     .pack.ron       the *record*: which pack this is, and which version
//!     .installed      the *stamp*: a hash of the pack's files as they were installed
//!     01-a-world/
//!       .index.ron
//!       01-a-level.ron
//! ```
//!
//! # Modules
//!
//! | File | Job |
//! | --- | --- |
//! | `walk.rs` | Iterates over everything in a folder. |
//! | `index.rs` | Reads and updates a folder's index. |
//! | `ordering.rs` | Sorts files and folders into playing order. |
//! | `folders.rs` | Lists a folder's level files and subfolders. |
//! | `packs.rs` | Reads a folder as a pack of worlds and levels. |
//! | `lookup.rs` | Finds a pack or a level by its name or its contents. |
//! | `writer.rs` | Adds, renames, copies, reorders and moves levels and folders. |
//! | `trash.rs` | Deletes levels and folders, and restores them. |
//! | `install.rs` | Writes a pack that the player was sent into a folder. |
//! | `update.rs` | Compares such a pack with the one that it would replace. |
//! | `export.rs` | Writes a pack as one file, to send to a friend. |
//! | `record.rs` | Reads a pack's record, and decides which edition the pack is. |
//! | `stamp.rs` | Detects whether the player has edited an installed pack. |

pub mod export;
pub mod folders;
pub(super) mod index;
pub mod install;
mod lookup;
mod ordering;
pub mod packs;
pub(super) mod record;
mod stamp;
#[cfg(test)]
mod tests;
mod trash;
pub mod update;
mod walk;
mod writer;

use std::path::PathBuf;
use std::rc::Rc;

use packs::{LOOSE_LEVELS, OwnPack, PackName};
pub use writer::LibraryWriter;

use super::drafts::Drafts;
use super::files::Files;
use super::{DataDir, no_data_dir};
use crate::error::Result;
use crate::policy::Policy;

/// Read access to the player's own packs and levels.
#[derive(Clone)]
pub struct Library {
    files: Rc<dyn Files>,
    /// The levels directory, or `None` if there is no data directory.
    root: Option<PathBuf>,
    drafts: Drafts,
    policy: Policy,
}

impl Library {
    pub(super) fn new(
        files: &Rc<dyn Files>,
        dir: Option<&DataDir>,
        drafts: &Drafts,
        policy: &Policy,
    ) -> Self {
        Self {
            files: Rc::clone(files),
            root: dir.map(|dir| dir.paths.levels()),
            drafts: drafts.clone(),
            policy: policy.clone(),
        }
    }

    /// Returns the file system that holds the levels.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// Locks the levels directory against other instances, and returns a writer that can modify it.
    pub fn lock(&self) -> Result<LibraryWriter> {
        self.policy.check_may_manage_levels()?;
        let root = self.root.clone().ok_or_else(no_data_dir)?;
        self.drafts.levels_revision.update(|revision| revision + 1);
        LibraryWriter::lock(&self.files, root, &self.drafts)
    }

    /// Returns a number that goes up whenever this process may have changed the player's levels.
    pub fn revision(&self) -> u64 {
        self.drafts.levels_revision.get()
    }

    /// Lists the packs without reading their levels: first the loose levels, then each folder. Any may be empty.
    pub fn pack_names(&self) -> Vec<PackName> {
        let Some(root) = &self.root else { return Vec::new() };
        if !self.policy.may_manage_levels || !self.files.is_folder(root) {
            return Vec::new();
        }
        let mut names =
            vec![PackName { folder: root.clone(), name: LOOSE_LEVELS.to_owned(), is_loose: true }];
        for folder in folders::subfolders(self.files(), root) {
            names.push(PackName::from_folder(self.files(), &folder));
        }
        names
    }

    /// Lists the packs that have at least one level file, without reading their levels.
    pub fn non_empty_pack_names(&self) -> Vec<PackName> {
        let mut names = self.pack_names();
        names.retain(|pack| folders::has_levels(self.files(), &pack.folder, pack.subfolders()));
        names
    }

    /// Reads every pack, even an empty one.
    pub fn all_packs(&self) -> Vec<OwnPack> {
        self.pack_names().into_iter().map(|name| name.read(self.files())).collect()
    }

    /// Reads the packs that have at least one level, or a file that could not be read.
    pub fn packs(&self) -> Vec<OwnPack> {
        let mut packs = self.all_packs();
        packs.retain(|pack| !pack.is_empty());
        packs
    }
}
