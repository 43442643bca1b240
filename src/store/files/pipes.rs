//! Pipes and devices that are named as files. Reading one may never end.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::output::print_error;
use crate::threads::with_ticks;

/// How long a read may take before the player is told what the wait is for.
const PATIENCE: Duration = Duration::from_millis(500);

static ARE_REFUSED: AtomicBool = AtomicBool::new(false);

/// Makes every later read of a pipe fail. The game calls this before play, where a wait would hold up every key.
pub fn refuse() {
    ARE_REFUSED.store(true, Relaxed);
}

/// Calls `read` for the pipe at `path`, and says what it is waiting for if that is slow.
pub(super) fn read_with_warning<T>(path: &Path, read: impl FnOnce() -> T) -> Result<T> {
    if ARE_REFUSED.load(Relaxed) {
        return Err(Error::at(path, "this is a pipe or a device, and not a file"));
    }
    let warn = || {
        print_error(Error::at(path, "this is a pipe or a device; waiting for a program to write to it"));
        ControlFlow::Break(())
    };
    Ok(with_ticks(PATIENCE, warn, read))
}
