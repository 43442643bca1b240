//! Reserves window numbers across processes, and shares each live window's status with the other processes.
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
use super::files::{Files, Guard, MAX_DATA_FILE_BYTES, has_extension};
use super::notice::{Notice, Notices};
use super::room_copy::RoomCopy;
use crate::error::Error;
use crate::format;
use crate::format::status::WindowStatus;
use crate::games::window::WindowNumber;

const LOCK_EXTENSION: &str = "lock";
const STATUS_EXTENSION: &str = "status";

/// A window number in a room. The window's files are named after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowAddress {
    pub room_copy: RoomCopy,
    pub number: WindowNumber,
}

/// A live window of another process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbor {
    pub address: WindowAddress,
    /// `None` until the window has published its first status.
    pub status: Option<WindowStatus>,
}

/// The lock on one window number. Dropping it frees the number.
#[derive(Clone)]
pub struct WindowLocks {
    dir: DataDir,
    notices: Notices,
    pub(super) own: OwnAddresses,
    /// Set when a window finds that its lock file is gone. `Recovery` clears it, and schedules a retry.
    any_lost: Rc<Cell<bool>>,
}

/// A window's hold on its number. Dropping it frees the number.
pub struct WindowLock {
    locks: WindowLocks,
    pub address: WindowAddress,
    hold: Hold,
    /// The status that was last written, so that an unchanged one is not written again.
    published: Option<WindowStatus>,
}

/// How a [`WindowLock`] reserves its number.
enum Hold {
    /// The window's lock file is locked, which excludes every process.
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
    ///
    /// If the lock file cannot be opened, this pushes a notice and reserves the number in this process only.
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

    /// Reserves a number in this process only. No file is written, so other processes do not see the window.
    pub fn lock_in_process_only(&self, address: WindowAddress) -> WindowLock {
        self.new_lock(address, Hold::ThisProcessOnly)
    }

    /// Returns the live windows of other processes, in order of address.
    pub fn neighbors(&self) -> Vec<Neighbor> {
        self.updated_neighbors(&[])
    }

    /// Like [`Self::neighbors`], but if a window's status cannot be read, as when it is half written, this uses its
    /// status from `before`.
    pub fn updated_neighbors(&self, before: &[Neighbor]) -> Vec<Neighbor> {
        let mut neighbors = Vec::new();
        for (address, lock_path) in self.foreign_lock_files() {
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
    pub fn remove_stale_files(&self) {
        let files = &*self.dir.files;
        let mut dead = self.foreign_lock_files();
        dead.retain(|(_, lock_path)| !files.is_locked(lock_path));
        if dead.is_empty() {
            return;
        }
        // Only one process may clean up at a time. Otherwise the slower could delete the files of a new window.
        let Ok(Some(_cleanup_lock)) =
            files.lock(&self.dir.paths.windows().with_extension("lock"), Duration::ZERO)
        else {
            return;
        };
        for (_, lock_path) in dead {
            // A shared lock stops a new window from taking the number, and `is_locked` does not report it as live.
            if let Ok(Some(lock)) = files.lock_shared(&lock_path) {
                remove_window_files(files, &lock_path, &*lock);
            }
        }
    }

    /// Returns whether any process has a window open at `address`.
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
    fn foreign_lock_files(&self) -> Vec<(WindowAddress, PathBuf)> {
        let paths = self.dir.files.list_or_empty(&self.dir.paths.windows());
        paths
            .into_iter()
            .filter(|path| has_extension(path, LOCK_EXTENSION))
            .filter_map(|path| Some((WindowAddress::from_path(&path)?, path)))
            .filter(|(address, _)| !self.own.contains(*address))
            .collect()
    }

    fn read_status(&self, lock_path: &Path) -> Option<WindowStatus> {
        let bytes = self
            .dir
            .files
            .read_existing(&lock_path.with_extension(STATUS_EXTENSION), MAX_DATA_FILE_BYTES)
            .ok()?;
        format::status::parse(&bytes)
    }
}

impl WindowLock {
    /// Returns whether the lock file has been deleted or replaced, so that another process could take the number. If
    /// so, this also sets the flag that makes `Recovery` schedule a retry.
    pub fn is_lost(&self) -> bool {
        let is_lost = matches!(&self.hold, Hold::Locked(lock) if lock.is_lost());
        if is_lost {
            self.locks.any_lost.set(true);
        }
        is_lost
    }

    /// Writes the window's status file for other processes to read. A failure is ignored, and the next call retries.
    pub fn publish(&mut self, status: WindowStatus) {
        if !self.has_file() || self.is_lost() || self.published.as_ref() == Some(&status) {
            return;
        }
        // This runs after every key press, so it uses the cheapest write. Readers detect a half-written status by its
        // checksum.
        let path = self.locks.lock_path(self.address).with_extension(STATUS_EXTENSION);
        if self.locks.dir.files.overwrite(&path, &format::status::write(status.clone())).is_ok() {
            self.published = Some(status);
        }
    }

    /// Returns whether the number is reserved by a lock file, and not only in this process.
    pub(super) fn has_file(&self) -> bool {
        matches!(self.hold, Hold::Locked(_))
    }

    /// Frees the number at once, without waiting for the drop, so that it can be locked again after the lock is lost.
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

/// Removes a window's lock and status files, while `lock` stops a new window from taking them. Does nothing if `lock`
/// is lost, since the files may then be another window's.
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
        folder.join(format!("{}-{}.{extension}", self.room_copy, self.number))
    }

    /// Returns the address that a file is named after.
    pub(super) fn from_path(path: &Path) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.split(['-', '.']);
        let room = RoomCopy::parse(parts.next()?)?;
        let number = WindowNumber(parts.next()?.parse().ok()?);
        Some(Self { room_copy: room, number })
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
