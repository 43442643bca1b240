//! The game's files: everything that outlasts a process or is shared between processes. No other module opens files,
//! and this one holds no rules of the games.
//!
//! The [`Files`] trait is the file system, either on disk or in memory. On top of it, one small type manages each
//! kind of file, and [`Store`] bundles those types. [`Paths`] says where each file is.
//!
//! All running instances share these files, and any of them may be killed at any moment. So a save file is replaced
//! atomically or appended to, and a read-modify-write holds a lock. A save file that does not parse is *set aside*,
//! which means renamed to `NAME.damaged-N`. One from a later release is never touched. A win that cannot be written
//! stays in memory, and [`recovery`] retries the write. [`Notices`] reports all of this to the player.
//!
//! # How instances share a room
//!
//! There is no server, and instances send each other no messages. They share five kinds of file:
//!
//! | File | Holds | Written by | Module |
//! | --- | --- | --- | --- |
//! | The room's file | The attempt, with its slots. | Anyone, under the room's lock. Synced. | [`rooms`] |
//! | The pocket's file | The slot that every room shares. | Its player, under the pocket's lock. Synced. | [`pocket`] |
//! | A window's lock | Nothing. Holding it makes the window live. | Its window. | [`window_locks`] |
//! | A window's status | Where the window is, for others to draw. | Its window, after each frame. | [`window_locks`] |
//! | A window's journal | Its whole history, for undo and for parking. | Its window, after each key. | [`journal`] |
//!
//! Each instance watches all of these but the journals, and reads them again when one changes.
//!
//! # What a crash can cost
//!
//! The room's file is the truth, and a journal is checked against it when a window is continued. The order of the
//! writes makes sure that a kill costs at most the move that was being made:
//!
//! - **A save** goes into the journal first, and then into the room's file. After a kill between the two, the
//!   journal has a save that the room lacks, and continuing the window undoes that save. A save into the pocket
//!   changes nothing in its window, so it may stay in the journal, and undo passes over it.
//! - **A win** goes into the progress file first, then into the winner's status, and last into the room's file,
//!   which ends the attempt. After a kill in between, the win counts and the room can be won again.
//! - **Any other move** goes only into the journal. The system frees a killed window's lock, so the window is then
//!   simply parked.

mod archive;
pub mod built_in;
pub mod connection;
pub mod donors;
pub mod drafts;
pub mod dropped;
pub mod entry;
pub mod files;
pub mod first_map;
mod helped;
pub mod incoming;
pub mod journal;
mod last_played;
pub mod library;
pub mod lookup;
pub mod migrations;
pub mod notice;
pub mod original;
pub mod parked;
mod paths;
pub mod pocket;
mod progress;
pub mod recovery;
pub mod room_copy;
pub mod rooms;
mod settings;
pub mod typed_path;
mod watch;
pub mod window_locks;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use drafts::Drafts;
use files::{Disk, Files, Memory};
use helped::HelpedMarks;
use last_played::LastPlayed;
use library::Library;
use notice::Notices;
use parked::ParkedWindows;
pub use paths::{PROGRESS_FILE, Paths, check_profile_name};
use pocket::PocketFile;
use progress::ProgressStore;
use room_copy::RoomCopy;
use rooms::Rooms;
use settings::SettingsStore;
use window_locks::WindowLocks;

use crate::error::{Error, Result};
use crate::games::Fingerprint;
use crate::games::player::Player;
use crate::policy::Policy;

/// One process's view of one player's files. A clone shares everything with the original.
#[derive(Clone)]
pub struct Store {
    pub policy: Policy,
    pub notices: Notices,

    /// Each room's slots.
    pub rooms: Rooms,
    /// The slot that goes with the player from room to room.
    pub pocket: PocketFile,
    /// The window numbers that are in use, here and in other processes.
    pub window_locks: WindowLocks,
    /// Each window's history, from which it is continued.
    pub parked: ParkedWindows,
    /// The levels on which the player has had help.
    pub helped: HelpedMarks,
    /// The player's wins.
    pub progress: ProgressStore,
    pub last_played: LastPlayed,

    pub settings: SettingsStore,
    /// The player's own levels and packs.
    pub library: Library,
    /// The editor's backups.
    pub drafts: Drafts,

    /// `None` if the player has no data directory.
    data_dir: Option<DataDir>,
    /// Where slots and windows live: the data directory, or memory if that cannot be written.
    play_dir: DataDir,
    /// The error that made `play_dir` fall back to memory, if it did.
    why_in_memory: Option<Error>,
}

/// A data directory: a file system, and the paths of one player's files in it.
#[derive(Clone)]
struct DataDir {
    files: Rc<dyn Files>,
    paths: Rc<Paths>,
    /// Whether this is the in-memory fallback, whose files are lost when the process ends.
    is_in_memory: bool,
}

impl Store {
    /// Opens the data directory on disk for a command other than play. Opening writes nothing, and `paths` is `None`
    /// if there is no data directory.
    pub fn for_commands(paths: Option<Paths>, policy: Policy) -> Self {
        let files: Rc<dyn Files> = Rc::new(Disk);
        let data_dir = paths.map(|paths| DataDir::new(Rc::clone(&files), &paths, &policy.player));
        Self::new(files, data_dir, None, policy)
    }

    /// Opens the data directory on the disk for play.
    pub fn for_play(paths: Result<Paths>, policy: Policy) -> Self {
        Self::for_play_on(Rc::new(Disk), paths, policy)
    }

    /// Opens a data directory in `files` for play. If it cannot be written, slots and windows live in memory.
    pub fn for_play_on(files: Rc<dyn Files>, paths: Result<Paths>, policy: Policy) -> Self {
        let (data_dir, why_in_memory) = match paths {
            Ok(paths) => {
                let data_dir = DataDir::new(Rc::clone(&files), &paths, &policy.player);
                let failure = data_dir.prepare_for_play().err();
                (Some(data_dir), failure)
            }
            Err(error) => (None, Some(error)),
        };
        let store = Self::new(files, data_dir, why_in_memory, policy);
        migrations::move_guests_windows(&store);
        store
    }

    /// Returns a store with no data directory, in which a solution can be played without touching the player's slots.
    pub fn scratch() -> Self {
        Self::for_commands(None, Policy::host())
    }

    fn new(
        files: Rc<dyn Files>,
        data_dir: Option<DataDir>,
        why_in_memory: Option<Error>,
        policy: Policy,
    ) -> Self {
        let memory_dir = DataDir::in_memory(&policy.player);
        // Progress uses the real directory, if there is one, even when it is not writable: a failed write of a win is
        // retried later. Slots, windows and help marks fall back to memory instead.
        let progress_dir = data_dir.clone().unwrap_or_else(|| memory_dir.clone());
        let is_writable = why_in_memory.is_none();
        let play_dir = if is_writable { progress_dir.clone() } else { memory_dir };

        let notices = Notices::default();
        let locks = WindowLocks::new(&play_dir, &notices);
        let drafts = Drafts::new(&files, data_dir.as_ref(), &notices);
        Self {
            rooms: Rooms::new(&play_dir, &notices),
            pocket: PocketFile::new(&play_dir, &notices),
            parked: ParkedWindows::new(&play_dir, &locks, &policy, &notices),
            window_locks: locks,
            helped: HelpedMarks::new(&play_dir),
            progress: ProgressStore::new(&progress_dir, is_writable, &notices),
            last_played: LastPlayed::new(data_dir.as_ref(), &notices),
            settings: SettingsStore::new(data_dir.as_ref(), &notices),
            library: Library::new(&files, data_dir.as_ref(), &drafts, &policy),
            drafts,
            policy,
            notices,
            data_dir,
            play_dir,
            why_in_memory,
        }
    }

    pub fn player(&self) -> &Player {
        &self.policy.player
    }

    /// Returns the room in which this player plays `level` when they have joined nobody.
    pub fn own_room_copy(&self, level: Fingerprint) -> RoomCopy {
        RoomCopy::new(self.player(), level)
    }

    /// Returns the error that prevents slots and windows from being stored on disk, or `None` if they are stored
    /// there.
    pub fn why_in_memory(&self) -> Option<&Error> {
        self.why_in_memory.as_ref()
    }

    /// Writes `code` to `share-code.txt`, replacing any earlier code, and returns the file's path. This is for a code
    /// that is too long to select on the screen.
    pub fn write_share_code(&self, code: &str) -> Result<PathBuf> {
        self.policy.check_may_manage_levels()?;
        let DataDir { files, paths, .. } = self.data_dir.as_ref().ok_or_else(no_data_dir)?;
        files.write_text(&paths.share_code(), &format!("{code}\n"))?;
        Ok(paths.share_code())
    }
}

impl DataDir {
    fn new(files: Rc<dyn Files>, paths: &Paths, player: &Player) -> Self {
        Self { files, paths: Rc::new(paths.for_player(player)), is_in_memory: false }
    }

    fn in_memory(player: &Player) -> Self {
        let paths = Paths::new(Path::new("memory"), Path::new("memory/profile"));
        Self { is_in_memory: true, ..Self::new(Rc::new(Memory::default()), &paths, player) }
    }

    /// Returns the same directory as another player of this profile sees it.
    fn for_player(&self, player: &Player) -> Self {
        Self { paths: Rc::new(self.paths.for_player(player)), ..self.clone() }
    }

    /// Creates the levels folder and the player's own folder, and checks that slots can be saved by writing a
    /// one-byte probe file. Fails if the disk is full or read-only.
    fn prepare_for_play(&self) -> Result<()> {
        let Self { files, paths, .. } = self;
        let probe = paths.host_slots_folder().join(format!("{}.probe", random_id()));
        let written = files.overwrite(&probe, b"?");
        let _ = files.remove(&probe);
        let _ = files.create_folder(&paths.levels());
        let _ = files.create_folder(&paths.own_folder());
        written.map_err(|error| Error::at(&paths.host_slots_folder(), error))
    }
}

fn no_data_dir() -> Error {
    Error::new("there is no data directory to write to")
}

/// Returns a random 64-bit id, which is very unlikely to equal one from any other call or process.
#[cfg(not(target_family = "wasm"))]
pub fn random_id() -> u64 {
    RandomState::new().hash_one(std::process::id())
}

/// In a browser there is no process id, and `RandomState` begins alike on every load.
#[cfg(target_family = "wasm")]
pub fn random_id() -> u64 {
    RandomState::new().hash_one(js_sys::Math::random().to_bits())
}
