//! The player's own levels, in the levels directory. Each folder there is a pack, and each folder in a pack a world.
//!
//! [`Library`] reads them. To change them, [`Library::lock`] gives a [`LibraryWriter`]. Each change is one rename
//! or one replaced file, so a kill loses nothing.

pub mod export;
pub mod folders;
pub mod install;
mod lookup;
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

    /// Returns the files that the levels are in.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// Locks the levels directory against other instances, in order to change it.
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

    /// Lists the packs that have a level file, without reading any.
    pub fn filled_pack_names(&self) -> Vec<PackName> {
        let mut names = self.pack_names();
        names.retain(|pack| folders::has_levels(self.files(), &pack.folder, pack.subfolders()));
        names
    }

    /// Reads every pack, even an empty one.
    pub fn all_packs(&self) -> Vec<OwnPack> {
        self.pack_names().into_iter().map(|name| name.read(self.files())).collect()
    }

    /// Reads the packs that have something in them.
    pub fn packs(&self) -> Vec<OwnPack> {
        let mut packs = self.all_packs();
        packs.retain(|pack| !pack.is_empty());
        packs
    }
}
