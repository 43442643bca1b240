//! Handles a path that is a pipe or a device and not a regular file. Reading one can block for ever.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::output::print_error;
use crate::threads::with_ticks;

/// How long a read may block before a warning is printed.
const WARNING_DELAY: Duration = Duration::from_millis(500);

static ARE_REFUSED: AtomicBool = AtomicBool::new(false);

/// Makes every later read of a pipe fail. The game calls this before play, when a blocked read would freeze the input
/// loop.
pub fn forbid_reads() {
    ARE_REFUSED.store(true, Relaxed);
}

/// Calls `read` for the pipe at `path`, and prints a warning if it blocks. Fails if [`forbid_reads`] has been called.
pub(super) fn read_with_warning<T>(path: &Path, read: impl FnOnce() -> T) -> Result<T> {
    if ARE_REFUSED.load(Relaxed) {
        return Err(Error::at(path, "this is a pipe or a device, and not a file"));
    }
    let warn = || {
        print_error(Error::at(path, "this is a pipe or a device; waiting for a program to write to it"));
        ControlFlow::Break(())
    };
    Ok(with_ticks(WARNING_DELAY, warn, read))
}
