//! Which windows are open, and where.
//!
//! Each window holds a lock on a file of its own for as long as it lives, so a lock that can be taken means a
//! window that was killed. Beside it is an unsynced file that says where the window is.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::files::{self, Found, Lock};
pub use super::room_file::StateFile;
use super::{Id, Store};
use crate::format::bookmark::BookmarkEntry;
use crate::format::{self, Document};
use crate::games::Fingerprint;
use crate::games::bookmark::Bookmark;

const FORMAT: u32 = 2;

/// What a window tells the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    #[serde(serialize_with = "write_bookmark", deserialize_with = "read_bookmark")]
    pub bookmark: Bookmark,
    /// When the player came to this room, or `None` while they are away from it.
    pub entered: Option<u64>,
    pub helped: bool,
    pub pose: Option<Pose>,
}

fn write_bookmark<S: serde::Serializer>(bookmark: &Bookmark, serializer: S) -> Result<S::Ok, S::Error> {
    BookmarkEntry::from(bookmark.clone()).serialize(serializer)
}

fn read_bookmark<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Bookmark, D::Error> {
    BookmarkEntry::deserialize(deserializer).map(Into::into)
}

/// Where a Salo window stands, once it has moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub attempt: Id,
    pub state: StateFile,
    pub blue: bool,
}

#[derive(Serialize, Deserialize)]
struct StatusFile {
    format: u32,
    status: Status,
}

/// A window of another process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbor {
    name: String,
    pub number: u8,
    /// `None` until it has said.
    pub status: Option<Status>,
}

impl Neighbor {
    pub fn is_on(&self, room: Fingerprint) -> bool {
        self.name.starts_with(&room.to_string())
    }

    /// Its status, unless its player has gone back to a menu.
    pub fn present(&self) -> Option<&Status> {
        self.status.as_ref().filter(|status| status.entered.is_some())
    }
}

/// A window's claim to its number. Dropping it closes the window.
pub struct Seat {
    pub id: Id,
    pub number: u8,
    lock_path: Option<PathBuf>,
    lock: Option<File>,
    told: Option<Status>,
}

impl Seat {
    fn hold(&mut self) {
        let open = |path: &PathBuf| files::in_folder(path, files::open_untruncated).ok();
        // Waiting is safe: others only test this lock, and let go at once.
        self.lock = self.lock_path.as_ref().and_then(open).filter(|file| file.lock().is_ok());
        self.told = None;
    }

    /// Takes the seat again if its file has been deleted, and says whether it had been.
    pub fn repair(&mut self) -> bool {
        let lost = self.lock_path.as_ref().is_some_and(|path| !path.exists());
        if lost {
            self.hold();
        }
        lost
    }

    /// This is only a courtesy to other windows, so a failure is not worth the player's attention.
    pub fn tell(&mut self, status: Status) {
        let Some(path) = self.lock_path.as_ref().filter(|_| self.told.as_ref() != Some(&status)) else {
            return;
        };
        let file = StatusFile { format: FORMAT, status };
        // In place, since a rename would cost a key press a flush. Readers ignore what does not parse.
        if let Ok(mut out) = files::open_untruncated(&path.with_extension("ron")) {
            let text = format::write(&file);
            let _ = out.write_all(text.as_bytes()).and_then(|()| out.set_len(text.len() as u64));
        }
        self.told = Some(file.status);
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.lock = None;
        if let Some(path) = &self.lock_path {
            remove_seat(path);
        }
    }
}

fn remove_seat(lock_path: &Path) {
    let _ = fs::remove_file(lock_path.with_extension("ron"));
    let _ = fs::remove_file(lock_path);
}

impl Store {
    /// Opens a window with the lowest number that neither another process nor one of `own` has.
    pub fn take_seat(&self, room: Fingerprint, own: &[u8]) -> Seat {
        let folder = self.writable().map(super::Paths::windows);
        // Without the lock, two windows opened in the same instant might share a number. That beats not opening.
        let lock = folder.as_deref().and_then(|folder| Lock::beside(folder).ok());
        let others = self.scan(&[], lock.is_some());
        let is_free = |number: &u8| {
            !own.contains(number) && !others.iter().any(|n| n.number == *number && n.is_on(room))
        };
        let (id, number) = (Id::random(), (1..=u8::MAX).find(is_free).unwrap_or(u8::MAX));
        let lock_path =
            folder.map(|folder| folder.join(format!("{room}-{number}-{}-{:x}.lock", self.tag(), id.0)));
        let mut seat = Seat { id, number, lock_path, lock: None, told: None };
        seat.hold();
        seat
    }

    /// The part of a file name that marks a window as this process's.
    pub(super) fn tag(&self) -> String {
        format!("p{:x}", self.0.process.0)
    }

    /// The live windows of other processes. One that is caught writing keeps its status from `before`.
    pub fn neighbors(&self, before: &[Neighbor]) -> Vec<Neighbor> {
        self.scan(before, false)
    }

    /// It may `sweep` up after killed windows only under the lock: a window that is opening looks just like one.
    fn scan(&self, before: &[Neighbor], sweep: bool) -> Vec<Neighbor> {
        let Some(Ok(entries)) = self.writable().map(|paths| fs::read_dir(paths.windows())) else {
            return Vec::new();
        };
        let own = self.tag();
        let neighbor = |path: PathBuf| {
            let name =
                path.file_name()?.to_str()?.strip_suffix(".lock").filter(|name| !name.contains(&own))?;
            if !matches!(File::open(&path).ok()?.try_lock_shared(), Err(TryLockError::WouldBlock)) {
                if sweep {
                    remove_seat(&path);
                }
                return None;
            }
            let status = match files::read_own(&path.with_extension("ron"), |text| {
                Ok(Document::scan(text, FORMAT)?.parse::<StatusFile>()?.status)
            }) {
                Ok(Found::Whole(status)) => Some(status),
                _ => before.iter().find(|old| old.name == name).and_then(|old| old.status.clone()),
            };
            Some(Neighbor { name: name.to_owned(), number: name.split('-').nth(1)?.parse().ok()?, status })
        };
        let mut neighbors: Vec<Neighbor> =
            entries.flatten().filter_map(|entry| neighbor(entry.path())).collect();
        neighbors.sort_by(|one, other| (one.number, &one.name).cmp(&(other.number, &other.name)));
        neighbors
    }
}

/// Milliseconds on a clock that all processes share.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
