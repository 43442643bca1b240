//! Records the levels on which a player has had help, such as a hint, since they last won them. The next win of such
//! a level counts as helped. Each *mark* is an empty file that is named after the level's fingerprint.
//!
//! Help that is taken in the host's Salo room is recorded in the room's attempt instead, so that it counts against
//! every window there.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::DataDir;
use crate::games::Fingerprint;
use crate::games::player::Player;

/// One player's help marks. A clone shares them.
#[derive(Clone)]
pub struct HelpedMarks {
    dir: DataDir,
    /// The marks that this process has added. They count even if their files could not be written.
    added_here: Rc<RefCell<BTreeSet<Fingerprint>>>,
}

impl HelpedMarks {
    pub(super) fn new(dir: &DataDir) -> Self {
        Self { dir: dir.clone(), added_here: Rc::default() }
    }

    /// Returns the marks of another player in this profile.
    pub fn for_player(&self, player: &Player) -> Self {
        Self::new(&self.dir.for_player(player))
    }

    /// Marks `level` as helped.
    pub fn add(&self, level: Fingerprint) {
        self.added_here.borrow_mut().insert(level);
        let _ = self.dir.files.overwrite(&self.path(level), &[]);
    }

    /// Removes the level's mark, and returns whether it had one.
    pub fn take(&self, level: Fingerprint) -> bool {
        let was_added_here = self.added_here.borrow_mut().remove(&level);
        let had_file = self.dir.files.exists(&self.path(level));
        if had_file {
            let _ = self.dir.files.remove(&self.path(level));
        }
        was_added_here || had_file
    }

    fn path(&self, level: Fingerprint) -> PathBuf {
        self.dir.paths.own_slots_folder().join(format!("{level}.helped"))
    }
}
