//! Which levels a player has had help with since they last won them. A mark is an empty file.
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

#[derive(Clone)]
pub struct HelpMarks {
    dir: DataDir,
    /// The marks that this process has made. They count even if their files could not be written.
    made_here: Rc<RefCell<BTreeSet<Fingerprint>>>,
}

impl HelpMarks {
    pub(super) fn new(dir: &DataDir) -> Self {
        Self { dir: dir.clone(), made_here: Rc::default() }
    }

    /// Returns the marks of another player in this profile.
    pub fn for_player(&self, player: &Player) -> Self {
        Self::new(&self.dir.for_player(player))
    }

    pub fn add(&self, level: Fingerprint) {
        self.made_here.borrow_mut().insert(level);
        let _ = self.dir.files.overwrite(&self.path(level), &[]);
    }

    /// Removes the level's mark, and returns whether it had one.
    pub fn take(&self, level: Fingerprint) -> bool {
        let was_made_here = self.made_here.borrow_mut().remove(&level);
        let had_file = self.dir.files.exists(&self.path(level));
        if had_file {
            let _ = self.dir.files.remove(&self.path(level));
        }
        was_made_here || had_file
    }

    fn path(&self, level: Fingerprint) -> PathBuf {
        self.dir.paths.own_slots().join(format!("{level}.helped"))
    }
}
