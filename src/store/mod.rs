//! The only code that opens files. It makes plain values shared and lasting, and decides no rule.

mod archive;
pub mod attempts;
pub mod built_in;
pub mod claims;
pub mod connection;
pub mod drafts;
pub mod entry;
pub mod files;
pub mod folders;
mod help;
pub mod incoming;
pub mod journal;
mod last_room;
mod latest;
pub mod library;
pub mod lookup;
pub mod notice;
pub mod original;
mod pack_record;
mod pack_stamp;
pub mod packs;
pub mod parked;
mod paths;
pub mod pipes;
mod progress;
pub mod room;
mod settings_file;
pub mod typed_path;
pub mod watch;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use notice::Notice;
pub use paths::{Paths, check_profile_name};
use room::Room;

use crate::error::{Error, Result};
use crate::games::Fingerprint;
use crate::games::player::Player;
use crate::policy::Policy;

/// A number that no other process will come up with.
pub fn random_id() -> u64 {
    RandomState::new().hash_one(std::process::id())
}

/// Milliseconds on a clock that all processes share.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// One process's handle on a profile. Clones share everything.
#[derive(Clone)]
pub struct Store(Rc<Inner>);

struct Inner {
    policy: Policy,
    /// Where to read. There may be nowhere.
    paths: Option<Paths>,
    /// Why nothing is written, if that is so.
    in_memory: Option<Error>,
    attempts: RefCell<BTreeMap<Room, attempts::KnownAttempt>>,
    helped: RefCell<BTreeSet<Fingerprint>>,
    claims: claims::OwnClaims,
    has_lost_claims: Cell<bool>,
    changes_to_levels: Cell<u64>,
    /// Journals that could not be written, each with the length that its file had then.
    parked_in_memory: RefCell<BTreeMap<claims::Address, (parked::Contents, u64)>>,
    progress: RefCell<progress::KnownWins>,
    notices: RefCell<Vec<Notice>>,
    last_notice: RefCell<Option<Notice>>,
}

impl Store {
    /// For commands that only read.
    pub fn for_commands(paths: Option<Paths>, policy: Policy) -> Self {
        Self::new(paths, None, policy)
    }

    /// For play. If the data directory cannot be written, everything lives in memory instead.
    pub fn for_play(paths: Result<Paths>, policy: Policy) -> Self {
        let paths = paths.map(|paths| paths.of(&policy.player));
        let trouble = paths.as_ref().map_err(Error::clone).and_then(probe).err();
        let store = Self::new(paths.ok(), trouble, policy);
        store.migrate_guests_windows();
        store
    }

    /// For playing a solution without touching the player's own slots.
    pub fn scratch() -> Self {
        Self::new(None, None, Policy::host())
    }

    fn new(paths: Option<Paths>, in_memory: Option<Error>, policy: Policy) -> Self {
        Self(Rc::new(Inner {
            paths: paths.map(|paths| paths.of(&policy.player)),
            policy,
            in_memory,
            attempts: Default::default(),
            helped: Default::default(),
            claims: Default::default(),
            has_lost_claims: Default::default(),
            changes_to_levels: Default::default(),
            parked_in_memory: Default::default(),
            progress: Default::default(),
            notices: Default::default(),
            last_notice: Default::default(),
        }))
    }

    pub fn policy(&self) -> &Policy {
        &self.0.policy
    }

    pub fn paths(&self) -> Option<&Paths> {
        self.0.paths.as_ref()
    }

    pub fn player(&self) -> &Player {
        &self.policy().player
    }

    /// Where this player plays a level when they have joined nobody.
    pub fn own_room(&self, level: Fingerprint) -> Room {
        Room::of(self.player(), level)
    }

    /// Another player's progress and help marks, in the same profile.
    fn of_player(&self, player: &Player) -> Option<Self> {
        self.writable().map(|paths| Self::new(Some(paths.clone()), None, Policy::for_player(player.clone())))
    }

    fn writable(&self) -> Option<&Paths> {
        self.paths().filter(|_| self.0.in_memory.is_none())
    }

    /// For what a person has made, which is worth a try even if the disk was full at the start.
    fn paths_to_write(&self) -> Result<&Paths> {
        self.paths().ok_or_else(|| Error::new("there is no data directory to write to"))
    }

    /// Why slots and windows will not outlast this process, if they will not.
    pub fn in_memory(&self) -> Option<&Error> {
        self.0.in_memory.as_ref()
    }

    /// Whether a window has found its claim lost since the last call.
    pub fn take_lost_claims(&self) -> bool {
        self.0.has_lost_claims.take()
    }

    /// It goes up whenever this process may have changed the player's levels.
    pub fn changes_to_levels(&self) -> u64 {
        self.0.changes_to_levels.get()
    }

    fn count_change_to_levels(&self) {
        self.0.changes_to_levels.update(|changes| changes + 1);
    }

    /// For a code that is too long to select on the screen. The next one replaces it.
    pub fn write_share_code(&self, code: &str) -> Result<PathBuf> {
        self.policy().check_may_manage_levels()?;
        let paths = self.paths_to_write()?;
        files::replace(&paths.share_code(), &format!("{code}\n")).map(|()| paths.share_code())
    }

    /// Keeps it for the player, unless it only repeats the last one.
    pub fn notice(&self, notice: Notice) {
        if self.0.last_notice.replace(Some(notice.clone())).as_ref() != Some(&notice) {
            self.0.notices.borrow_mut().push(notice);
        }
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        self.0.notices.take()
    }
}

/// Writes a byte where the slots go, which fails on a full disk as well as a read-only one. It also makes the
/// folders that are looked for before anything is put in them.
fn probe(paths: &Paths) -> Result<()> {
    let file = paths.slots().join(format!("{}.probe", std::process::id()));
    let written = files::in_folder(&file, File::create).and_then(|mut file| file.write_all(b"?"));
    let _ = std::fs::remove_file(&file);
    for folder in [paths.levels(), paths.own()] {
        let _ = files::create_folder(&folder);
    }
    written.map_err(|error| Error::at(&paths.slots(), error))
}
