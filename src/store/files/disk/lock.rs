//! The operating system's file locks.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::{OpenPath, open_in_folder};
use crate::store::files::Guard;

/// How long to wait past the timeout if only shared locks are in the way. Other processes take those very briefly, to
/// test whether a file is locked.
const SHARED_LOCK_GRACE: Duration = Duration::from_millis(200);

const RETRY_PAUSE: Duration = Duration::from_millis(1);

/// Implements `Files::lock`. It polls, because a blocking lock has no timeout, and the holder may be suspended.
pub(super) fn exclusive(path: &Path, timeout: Duration) -> io::Result<Option<Box<dyn Guard>>> {
    let started = Instant::now();
    loop {
        let file =
            open_in_folder(path, OpenOptions::new().read(true).write(true).create(true).truncate(false))?;
        // The previous holder may have deleted the file after it was opened here. A lock on a deleted file excludes
        // nobody, so retry in that case.
        if let Some(guard) = guard_if_locked(file.try_lock(), file, path)?
            && !guard.is_lost()
        {
            return Ok(Some(guard));
        }
        let waited = started.elapsed();
        let is_held_exclusively = || matches!(shared(path), Ok(None));
        if waited >= timeout + SHARED_LOCK_GRACE || (waited >= timeout && is_held_exclusively()) {
            return Ok(None);
        }
        std::thread::sleep(RETRY_PAUSE);
    }
}

/// Implements `Files::lock_shared`.
pub(super) fn shared(path: &Path) -> io::Result<Option<Box<dyn Guard>>> {
    let file = File::open(path)?;
    guard_if_locked(file.try_lock_shared(), file, path)
}

/// Converts the result of trying to lock `file` into a guard, or into `None` if somebody else holds the lock.
fn guard_if_locked(
    tried: Result<(), TryLockError>,
    file: File,
    path: &Path,
) -> io::Result<Option<Box<dyn Guard>>> {
    match tried {
        Ok(()) => Ok(Some(Box::new(OpenPath { path: path.to_owned(), handle: Handle::from_file(file)? }))),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
