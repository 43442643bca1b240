//! The only code that opens files. It makes plain values shared and lasting.

pub mod built_in;
pub mod drafts;
pub mod entry;
pub mod files;
mod last_room;
pub mod lookup;
pub mod original;
pub mod packs;
pub mod presence;
pub mod progress;
pub mod room;
mod room_file;
mod settings_file;
pub mod watch;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::games::Fingerprint;
use crate::text::quote;

/// Names a process, a window, a run, a save or an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u64);

impl Id {
    pub fn random() -> Self {
        Self(RandomState::new().hash_one(std::process::id()))
    }
}

impl From<Id> for u64 {
    fn from(id: Id) -> Self {
        id.0
    }
}

/// Where everything lives. Nothing is created until it is written.
#[derive(Clone, Debug)]
pub struct Paths {
    pub data: PathBuf,
    pub profile: PathBuf,
}

impl Paths {
    pub fn find(data_dir: Option<&Path>, profile: &str) -> Result<Self> {
        let data = match data_dir {
            Some(folder) => std::path::absolute(folder).map_err(|error| Error::at(folder, error))?,
            None => directories::ProjectDirs::from("", "", "salo")
                .map(|folders| folders.data_local_dir().to_owned())
                .filter(|folder| folder.is_absolute())
                .ok_or_else(|| {
                    Error::new("there is no home directory; name a folder with --data-dir or SALO_DATA_DIR")
                })?,
        };
        Ok(Self { profile: data.join("profiles").join(profile), data })
    }

    pub fn slots(&self) -> PathBuf {
        self.profile.join("rooms")
    }

    pub fn progress(&self) -> PathBuf {
        self.profile.join("progress.ron")
    }

    pub fn settings(&self) -> PathBuf {
        self.profile.join("settings.ron")
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn drafts(&self) -> PathBuf {
        self.profile.join("drafts")
    }

    fn last_room(&self) -> PathBuf {
        self.profile.join("last-room.ron")
    }

    fn windows(&self) -> PathBuf {
        self.profile.join("windows")
    }
}

/// Accepts only a name that is one plain folder name on every system.
pub fn check_profile_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ' | '.');
    let is_padded = name.starts_with([' ', '.']) || name.ends_with([' ', '.']);
    if (1..=40).contains(&name.chars().count()) && name.chars().all(is_plain) && !is_padded {
        return Ok(());
    }
    Err(Error::new(format!("--profile: {} is not a name; use 1 to 40 letters, digits, - or _", quote(name))))
}

/// One process's handle on a profile. Clones share everything.
#[derive(Clone)]
pub struct Store(Rc<Inner>);

struct Inner {
    /// Where to read. There may be nowhere.
    paths: Option<Paths>,
    /// Why nothing is written, if that is so.
    in_memory: Option<Error>,
    process: Id,
    /// The last that was seen of each room. It stands in for a file that is missing or damaged.
    rooms: RefCell<HashMap<Fingerprint, room::Record>>,
    progress: RefCell<progress::Ledger>,
    notices: RefCell<Vec<String>>,
    last_notice: RefCell<String>,
}

impl Store {
    /// For commands that only read.
    pub fn at(paths: Paths) -> Self {
        Self::new(Some(paths), None)
    }

    /// For play. If the data directory cannot be written, everything lives in memory instead.
    pub fn for_play(paths: Result<Paths>) -> Self {
        let trouble = paths.as_ref().map_err(Error::clone).and_then(probe).err();
        Self::new(paths.ok(), trouble)
    }

    /// For playing a solution without touching the player's own slots.
    pub fn scratch() -> Self {
        Self::new(None, None)
    }

    fn new(paths: Option<Paths>, in_memory: Option<Error>) -> Self {
        let (rooms, progress, notices, last_notice) = Default::default();
        Self(Rc::new(Inner {
            paths,
            in_memory,
            process: Id::random(),
            rooms,
            progress,
            notices,
            last_notice,
        }))
    }

    pub fn paths(&self) -> Option<&Paths> {
        self.0.paths.as_ref()
    }

    fn writable(&self) -> Option<&Paths> {
        self.paths().filter(|_| self.0.in_memory.is_none())
    }

    /// Why slots and wins will not outlast this process, if they will not.
    pub fn in_memory(&self) -> Option<&Error> {
        self.0.in_memory.as_ref()
    }

    /// Keeps a message for the player, unless it only repeats the last one.
    pub fn notice(&self, message: String) {
        if self.0.last_notice.replace(message.clone()) != message {
            self.0.notices.borrow_mut().push(message);
        }
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.0.notices.take()
    }
}

/// Writes a byte where the slots go, which fails on a full disk as well as a read-only one.
fn probe(paths: &Paths) -> Result<()> {
    let file = paths.slots().join(format!("{}.probe", std::process::id()));
    let written = files::in_folder(&file, File::create).and_then(|mut file| file.write_all(b"?"));
    let _ = std::fs::remove_file(&file);
    written.map_err(|error| Error::at(&paths.slots(), error))
}
