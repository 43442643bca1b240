//! Pipes and devices that are named as files. Reading one may never end.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::output::{complain, while_slow};

/// How long one may take before the player is told what the wait is for.
const PATIENCE: Duration = Duration::from_millis(500);

static ARE_REFUSED: AtomicBool = AtomicBool::new(false);

/// For a process that is playing, where a wait would hold up every key.
pub fn refuse() {
    ARE_REFUSED.store(true, Relaxed);
}

/// Calls `read`, and says what it is waiting for if `path` is a slow pipe.
pub(super) fn with_warning<T>(path: &Path, read: impl FnOnce() -> T) -> Result<T> {
    if !path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(read());
    } else if ARE_REFUSED.load(Relaxed) {
        return Err(Error::at(path, "this is a pipe or a device, and not a file"));
    }
    let warn = || {
        complain(Error::at(path, "this is a pipe or a device; waiting for a program to write to it"));
        ControlFlow::Break(())
    };
    Ok(while_slow(PATIENCE, warn, read))
}
