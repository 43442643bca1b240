//! Which window numbers are in use, and what those windows say of themselves.
//!
//! A live window reserves its number by locking a file that is named after its room and number. The system
//! frees the lock when the process dies, so a killed window never keeps a number. Beside the lock is a small file
//! with the window's [`WindowStatus`], from which other processes draw it and count its acts.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::DataDir;
use super::files::{Files, Guard, MAX_SAVE_BYTES, has_extension};
use super::notice::{Notice, Notices};
use super::room_id::RoomId;
use crate::error::Error;
use crate::format;
use crate::format::status::WindowStatus;
use crate::games::window::WindowNumber;

const LOCK_EXTENSION: &str = "lock";
const STATUS_EXTENSION: &str = "status";

/// A window number in a room. The window's files are named after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowAddress {
    pub room: RoomId,
    pub number: WindowNumber,
}

/// A live window of another process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbor {
    pub address: WindowAddress,
    /// `None` until the window has published its first status.
    pub status: Option<WindowStatus>,
}

#[derive(Clone)]
pub struct WindowLocks {
    dir: DataDir,
    notices: Notices,
    pub(super) own: OwnAddresses,
    /// Set when a window finds its lock lost, until recovery has been scheduled.
    any_lost: Rc<Cell<bool>>,
}

/// A window's hold on its number. Dropping it frees the number.
pub struct WindowLock {
    locks: WindowLocks,
    pub address: WindowAddress,
    hold: Hold,
    /// What the status file holds.
    published: Option<WindowStatus>,
}

enum Hold {
    Locked(Box<dyn Guard>),
    /// The number is held only against this process's other windows, and the window has no files.
    ThisProcessOnly,
    Released,
}

/// The addresses that this process has locked. The file watcher's thread reads them too.
#[derive(Clone, Default)]
pub(super) struct OwnAddresses(Arc<Mutex<Vec<WindowAddress>>>);

impl WindowLocks {
    pub(super) fn new(dir: &DataDir, notices: &Notices) -> Self {
        Self {
            dir: dir.clone(),
            notices: notices.clone(),
            own: OwnAddresses::default(),
            any_lost: Rc::default(),
        }
    }

    /// Locks a window number. Returns `None` if it is in use, here or in another process.
    pub fn try_lock(&self, address: WindowAddress) -> Option<WindowLock> {
        if self.own.contains(address) {
            return None;
        }
        let path = self.lock_path(address);
        match self.dir.files.lock(&path, Duration::ZERO) {
            Ok(Some(lock)) => Some(self.new_lock(address, Hold::Locked(lock))),
            Ok(None) => None,
            Err(error) => {
                self.notices.push(Notice::WindowNotWritten(Error::at(&path, error)));
                Some(self.lock_in_process_only(address))
            }
        }
    }

    /// Makes a lock that touches no file, and that other processes know nothing of.
    pub fn lock_in_process_only(&self, address: WindowAddress) -> WindowLock {
        self.new_lock(address, Hold::ThisProcessOnly)
    }

    /// Returns the live windows of other processes, in order of address.
    pub fn neighbors(&self) -> Vec<Neighbor> {
        self.updated_neighbors(&[])
    }

    /// Does what [`Self::neighbors`] does, but a window that is caught writing keeps its status from `before`.
    pub fn updated_neighbors(&self, before: &[Neighbor]) -> Vec<Neighbor> {
        let mut neighbors = Vec::new();
        for (address, lock_path) in self.others_lock_files() {
            if !self.dir.files.is_locked(&lock_path) {
                continue;
            }
            let old_status = || before.iter().find(|old| old.address == address)?.status.clone();
            neighbors.push(Neighbor { address, status: self.read_status(&lock_path).or_else(old_status) });
        }
        neighbors.sort_unstable_by_key(|neighbor| neighbor.address);
        neighbors
    }

    /// Removes the lock and status files that killed windows have left.
    pub fn remove_dead(&self) {
        let files = &*self.dir.files;
        let mut dead = self.others_lock_files();
        dead.retain(|(_, lock_path)| !files.is_locked(lock_path));
        if dead.is_empty() {
            return;
        }
        // Only one process may do this at a time, or the slower could remove a file that a new window has just made.
        let Ok(Some(_turn)) = files.lock(&self.dir.paths.windows().with_extension("lock"), Duration::ZERO)
        else {
            return;
        };
        for (_, lock_path) in dead {
            // A shared lock keeps a new window out, without making the number look live.
            if let Ok(Some(lock)) = files.lock_shared(&lock_path) {
                remove_window_files(files, &lock_path, &*lock);
            }
        }
    }

    /// Whether any process has a window open at `address`.
    pub(super) fn is_live(&self, address: WindowAddress) -> bool {
        self.own.contains(address) || self.dir.files.is_locked(&self.lock_path(address))
    }

    /// Returns whether a window has found its lock lost since the last call.
    pub(super) fn take_any_lost(&self) -> bool {
        self.any_lost.take()
    }

    fn new_lock(&self, address: WindowAddress, hold: Hold) -> WindowLock {
        self.own.insert(address);
        WindowLock { locks: self.clone(), address, hold, published: None }
    }

    fn lock_path(&self, address: WindowAddress) -> PathBuf {
        address.path_in(&self.dir.paths.windows(), LOCK_EXTENSION)
    }

    /// Returns the lock files that are not this process's, whether or not their windows are alive.
    fn others_lock_files(&self) -> Vec<(WindowAddress, PathBuf)> {
        let paths = self.dir.files.list_or_empty(&self.dir.paths.windows());
        paths
            .into_iter()
            .filter(|path| has_extension(path, LOCK_EXTENSION))
            .filter_map(|path| Some((WindowAddress::from_path(&path)?, path)))
            .filter(|(address, _)| !self.own.contains(*address))
            .collect()
    }

    fn read_status(&self, lock_path: &Path) -> Option<WindowStatus> {
        let bytes =
            self.dir.files.read_existing(&lock_path.with_extension(STATUS_EXTENSION), MAX_SAVE_BYTES).ok()?;
        format::status::parse(&bytes)
    }
}

impl WindowLock {
    /// Whether the lock file has been deleted or replaced, so that another process could take the number.
    pub fn is_lost(&self) -> bool {
        let is_lost = matches!(&self.hold, Hold::Locked(lock) if lock.is_lost());
        if is_lost {
            self.locks.any_lost.set(true);
        }
        is_lost
    }

    /// Tells other processes where the window is. This is only a courtesy, so a failure is ignored.
    pub fn publish(&mut self, status: WindowStatus) {
        if !self.has_file() || self.is_lost() || self.published.as_ref() == Some(&status) {
            return;
        }
        // This happens after every key, so it writes in place. Readers ignore a status that is half written.
        let path = self.locks.lock_path(self.address).with_extension(STATUS_EXTENSION);
        if self.locks.dir.files.overwrite(&path, &format::status::write(status.clone())).is_ok() {
            self.published = Some(status);
        }
    }

    pub(super) fn has_file(&self) -> bool {
        matches!(self.hold, Hold::Locked(_))
    }

    /// Frees the number before the lock is dropped, so that a lost lock can be made afresh.
    pub(super) fn release(&mut self) {
        match std::mem::replace(&mut self.hold, Hold::Released) {
            Hold::Released => return,
            Hold::ThisProcessOnly => {}
            Hold::Locked(lock) => {
                remove_window_files(&*self.locks.dir.files, &self.locks.lock_path(self.address), &*lock);
            }
        }
        self.locks.own.remove(self.address);
    }
}

impl Drop for WindowLock {
    fn drop(&mut self) {
        self.release();
    }
}

/// Removes a window's lock and status files. Holding `lock` keeps any new window from taking them meanwhile.
fn remove_window_files(files: &dyn Files, lock_path: &Path, lock: &dyn Guard) {
    if lock.is_lost() {
        return;
    }
    // The first release kept the status as RON.
    for extension in [STATUS_EXTENSION, "ron"] {
        let _ = files.remove(&lock_path.with_extension(extension));
    }
    let _ = files.remove(lock_path);
}

impl WindowAddress {
    pub(super) fn path_in(self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(format!("{}-{}.{extension}", self.room, self.number))
    }

    /// Returns the address that a file is named after.
    pub(super) fn from_path(path: &Path) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.split(['-', '.']);
        let room = RoomId::parse(parts.next()?)?;
        let number = WindowNumber(parts.next()?.parse().ok()?);
        Some(Self { room, number })
    }
}

impl OwnAddresses {
    pub(super) fn contains(&self, address: WindowAddress) -> bool {
        self.0.lock().is_ok_and(|own| own.contains(&address))
    }

    fn insert(&self, address: WindowAddress) {
        if let Ok(mut own) = self.0.lock() {
            own.push(address);
        }
    }

    fn remove(&self, address: WindowAddress) {
        if let Ok(mut own) = self.0.lock() {
            own.retain(|held| *held != address);
        }
    }
}
