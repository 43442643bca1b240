//! The operating system's file locks.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::{Opened, open_in_folder};
use crate::store::files::Guard;

/// How much longer to wait if only shared locks are in the way. Each of those lasts an instant.
const PATIENCE_FOR_SHARED_LOCKS: Duration = Duration::from_millis(200);

const RETRY_PAUSE: Duration = Duration::from_millis(1);

/// Polls for the lock, since the system's own wait has no time limit, and the holder may be suspended.
pub(super) fn exclusive(path: &Path, patience: Duration) -> io::Result<Option<Box<dyn Guard>>> {
    let started = Instant::now();
    loop {
        let file =
            open_in_folder(path, OpenOptions::new().read(true).write(true).create(true).truncate(false))?;
        // The last holder may have removed the file since it was opened here. Its lock would then exclude nobody.
        if let Some(guard) = guard_if_locked(file.try_lock(), file, path)?
            && !guard.is_lost()
        {
            return Ok(Some(guard));
        }
        let waited = started.elapsed();
        if waited >= patience + PATIENCE_FOR_SHARED_LOCKS
            || (waited >= patience && matches!(shared(path), Ok(None)))
        {
            return Ok(None);
        }
        std::thread::sleep(RETRY_PAUSE);
    }
}

pub(super) fn shared(path: &Path) -> io::Result<Option<Box<dyn Guard>>> {
    let file = File::open(path)?;
    guard_if_locked(file.try_lock_shared(), file, path)
}

fn guard_if_locked(
    tried: Result<(), TryLockError>,
    file: File,
    path: &Path,
) -> io::Result<Option<Box<dyn Guard>>> {
    match tried {
        Ok(()) => Ok(Some(Box::new(Opened { path: path.to_owned(), handle: Handle::from_file(file)? }))),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
