//! Which window numbers are live, and what their windows say of themselves.
//!
//! A live window holds the lock of the file that is named after its level and number, so no other can. Those who
//! only want to know take the lock shared, for an instant. Beside it is an unsynced file with the window's status.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use same_file::Handle;

use super::Store;
use super::files;
use super::notice::Notice;
use super::room::Room;
use crate::error::Error;
use crate::format;
use crate::format::status::Status;
use crate::games::window::WindowNumber;
use crate::order::sorted_by_key;

const STATUS: &str = "status";

/// How often to try for a number that others are only looking at, a millisecond apart.
const TRIES: usize = 200;

/// A window number in a room. It names the window's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub room: Room,
    pub number: WindowNumber,
}

impl Address {
    pub(super) fn file(self, folder: PathBuf, extension: &str) -> PathBuf {
        folder.join(format!("{}-{}.{extension}", self.room, self.number))
    }

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.split(['-', '.']);
        let room = Room::parse(parts.next()?)?;
        Some(Self { room, number: WindowNumber(parts.next()?.parse().ok()?) })
    }
}

/// A live window of another process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbor {
    pub address: Address,
    /// `None` until it has said.
    pub status: Option<Status>,
}

/// A window's hold on its number. Dropping it frees the number.
pub struct Claim {
    pub(super) store: Store,
    pub address: Address,
    /// The file and its lock. Without one, the number is held only against this process's other windows.
    lock: Option<(PathBuf, Handle)>,
    /// What the status file was last given.
    status: Option<Status>,
    is_given_up: bool,
}

impl Store {
    /// `None` if the number is live, here or in another process.
    pub fn claim(&self, address: Address) -> Option<Claim> {
        if self.0.claims.has(address) {
            return None;
        }
        let Some(path) = self.writable().map(|paths| address.file(paths.windows(), "lock")) else {
            return Some(self.claim_in_memory(address));
        };
        match lock_alone(&path) {
            Ok(handle) => {
                let handle = handle?;
                let mut claim = self.claim_in_memory(address);
                claim.lock = Some((path, handle));
                Some(claim)
            }
            Err(error) => {
                self.notice(Notice::WindowNotKept(Error::at(&path, error)));
                Some(self.claim_in_memory(address))
            }
        }
    }

    /// A claim that other processes know nothing of, and that touches no file.
    pub fn claim_in_memory(&self, address: Address) -> Claim {
        self.0.claims.set(address, true);
        Claim { store: self.clone(), address, lock: None, status: None, is_given_up: false }
    }

    pub(super) fn is_live(&self, address: Address) -> bool {
        self.0.claims.has(address)
            || self.writable().is_some_and(|paths| is_locked(&address.file(paths.windows(), "lock")))
    }

    fn lock_files(&self) -> impl Iterator<Item = (Address, PathBuf)> {
        let paths = self.writable().into_iter().flat_map(|paths| files::in_no_order(&paths.windows()));
        paths
            .filter(|path| files::has_extension(path, "lock"))
            .filter_map(|path| Some((Address::of_file(&path)?, path)))
    }

    /// The live windows of other processes. One that is caught writing keeps its status from `before`.
    pub fn neighbors(&self, before: &[Neighbor]) -> Vec<Neighbor> {
        let mut neighbors = Vec::new();
        for (address, path) in self.lock_files() {
            if self.0.claims.has(address) || !is_locked(&path) {
                continue;
            }
            let bytes = files::read_bytes(&path.with_extension(STATUS), files::MAX_SAVE_BYTES).ok().flatten();
            let status = bytes.and_then(|bytes| format::status::parse(&bytes));
            let status = status.or_else(|| before.iter().find(|old| old.address == address)?.status.clone());
            neighbors.push(Neighbor { address, status });
        }
        sorted_by_key(neighbors, |neighbor| neighbor.address)
    }

    /// Removes the lock and status files that killed windows have left.
    pub fn sweep_claims(&self) {
        let is_dead = |(address, path): &(Address, PathBuf)| !self.0.claims.has(*address) && !is_locked(path);
        let dead: Vec<_> = self.lock_files().filter(is_dead).collect();
        let Some(paths) = self.writable().filter(|_| !dead.is_empty()) else { return };
        // One sweeper at a time, or the slower could remove a file that a new window has just made.
        let turn = files::open_untruncated(&paths.windows().with_extension("lock"));
        if turn.as_ref().is_ok_and(|turn| turn.try_lock().is_ok()) {
            for (_, path) in dead {
                if let Ok(handle) = Handle::from_path(&path)
                    && handle.as_file().try_lock_shared().is_ok()
                {
                    remove_files(&path, &handle);
                }
            }
        }
    }
}

/// `None` if a window has the lock.
fn lock_alone(path: &Path) -> io::Result<Option<Handle>> {
    for _ in 0..TRIES {
        let handle = Handle::from_file(files::in_folder(path, files::open_untruncated)?)?;
        match handle.as_file().try_lock() {
            // Its last holder may have removed it since it was opened.
            Ok(()) if files::is_at(&handle, path) => return Ok(Some(handle)),
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if is_locked(path) => break,
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
        }
    }
    Ok(None)
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The caller has `lock` locked, so that no window can take it meanwhile.
fn remove_files(path: &Path, lock: &Handle) {
    if files::is_at(lock, path) {
        // The first release kept the status as RON.
        for extension in [STATUS, "ron"] {
            let _ = fs::remove_file(path.with_extension(extension));
        }
        let _ = fs::remove_file(path);
    }
}

impl Claim {
    /// Whether its file has been deleted or replaced, so that another process could take the number.
    pub fn is_lost(&self) -> bool {
        let is_lost = self.lock.as_ref().is_some_and(|(path, handle)| !files::is_at(handle, path));
        if is_lost {
            self.store.0.has_lost_claims.set(true);
        }
        is_lost
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.lock.is_some()
    }

    /// Frees the number here, so that a lost claim can be made afresh.
    pub(super) fn give_up(&mut self) {
        if let Some((path, handle)) = self.lock.take() {
            remove_files(&path, &handle);
        }
        if !std::mem::replace(&mut self.is_given_up, true) {
            self.store.0.claims.set(self.address, false);
        }
    }

    /// This is only a courtesy to other windows, so a failure is not worth the player's attention.
    pub fn publish(&mut self, status: Status) {
        let Some((path, _)) = &self.lock else { return };
        if self.status.as_ref() == Some(&status) {
            return;
        }
        // In place, since a rename would cost a key press a flush. Readers ignore what does not parse.
        // The file is closed each time, since macOS and Windows tell a watcher of a write only then.
        let file = files::open_untruncated(&path.with_extension(STATUS));
        if file.and_then(|mut file| file.write_all(&format::status::write(status.clone()))).is_ok() {
            self.status = Some(status);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.give_up();
    }
}

/// The numbers that this process holds. The watcher's thread reads them too.
#[derive(Clone, Default)]
pub(super) struct OwnClaims(Arc<Mutex<Vec<Address>>>);

impl OwnClaims {
    pub(super) fn has(&self, address: Address) -> bool {
        self.0.lock().is_ok_and(|own| own.contains(&address))
    }

    fn set(&self, address: Address, is_held: bool) {
        if let Ok(mut own) = self.0.lock() {
            own.retain(|held| *held != address);
            own.extend(is_held.then_some(address));
        }
    }
}
