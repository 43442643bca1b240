//! Limits a guest to one connection at a time.
//!
//! When an SSH link drops, its game can go on running for hours, and hold the guest's window open. So a new
//! connection replaces the old one: it writes its id to a file, the old process sees the change and exits, and the
//! new process then gets the connection lock.

use std::path::PathBuf;
use std::time::Duration;

use super::files::{DISK, FileEvent, Guard};
use super::{Paths, random_id};
use crate::error::{Error, Result};

/// How many times to try for the lock. In all, the old connection has five seconds to exit.
const MAX_LOCK_TRIES: u32 = 100;
const TIMEOUT_PER_TRY: Duration = Duration::from_millis(50);

/// A guest's current connection. It holds the connection lock until it is dropped.
pub struct Connection {
    id: ConnectionId,
    /// `None` if the folder cannot be watched. `on_replaced` is then never called.
    _watch: Option<Box<dyn Guard>>,
    _lock: Box<dyn Guard>,
}

/// This connection's id, and the file that holds the id of the newest connection.
#[derive(Clone)]
struct ConnectionId {
    file: PathBuf,
    /// Every id has the same length, so that writing one in place leaves nothing of the previous one.
    text: String,
}

impl Connection {
    /// Connects, and waits for the guest's older connection to exit if there is one.
    ///
    /// `on_replaced` is called once, on the file watcher's thread, when a newer connection asks this one to exit.
    pub fn open(paths: &Paths, on_replaced: fn()) -> Result<Self> {
        let id = ConnectionId {
            file: paths.own_folder().join("connection"),
            text: format!("{:020}\n", random_id()),
        };
        let to_error = |error| Error::at(&id.file, error);
        DISK.overwrite(&id.file, id.text.as_bytes()).map_err(to_error)?;

        let watched = id.clone();
        let mut has_called = false;
        let listener = move |_: &FileEvent| {
            if !has_called && watched.is_replaced() {
                has_called = true;
                on_replaced();
            }
        };
        let watch = DISK.watch(&[paths.own_folder()], Box::new(listener)).ok();

        for _ in 0..MAX_LOCK_TRIES {
            if id.is_replaced() {
                break;
            }
            if let Some(lock) =
                DISK.lock(&id.file.with_extension("lock"), TIMEOUT_PER_TRY).map_err(to_error)?
            {
                return Ok(Self { id, _watch: watch, _lock: lock });
            }
        }
        Err(Error::new("you are connected somewhere else; close that, and try again"))
    }

    /// Returns whether a newer connection has asked this one to exit.
    pub fn is_replaced(&self) -> bool {
        self.id.is_replaced()
    }
}

impl ConnectionId {
    /// Returns whether the file holds another connection's id. A missing or half-written file does not count.
    fn is_replaced(&self) -> bool {
        let newest = DISK.read_existing(&self.file, self.text.len()).unwrap_or_default();
        newest.ends_with(b"\n") && newest != self.text.as_bytes()
    }
}
