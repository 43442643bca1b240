//! Retries what has failed, with exponential backoff: writing wins, recreating a deleted data directory, and watching
//! files.
//!
//! A front end makes one [`Recovery`], which also starts the watcher. It sleeps no later than
//! [`Recovery::deadline`], and calls [`Recovery::run_if_due`] each time that it wakes.

use std::time::Duration;

use web_time::Instant;

use super::Store;
use super::notice::Notice;
use super::watch::Watcher;
use crate::error::Result;
use crate::games::progress::Progress;
use crate::job::Waker;

/// The delay before the first retry. If somebody has just moved the data directory away to restore a backup, this
/// gives them time to put the backup in place before the game recreates the directory.
const FIRST_DELAY: Duration = Duration::from_millis(250);
/// The longest delay between retries. Each retry can block play for a second on a lock, so they must become rare.
const MAX_DELAY: Duration = Duration::from_secs(8);

/// The file watcher, and the timer for retries.
pub struct Recovery {
    store: Store,
    watcher: Watcher,
    /// When the next retry is due, or `None` if none is scheduled.
    due: Option<Instant>,
    /// The delay with which the next retry is scheduled. It doubles after each retry.
    delay: Duration,
}

impl Recovery {
    /// Starts watching the store's files. `wake` is called when another process changes one.
    pub fn start(store: &Store, wake: Waker) -> Self {
        // Cache the wins at once, so that they can be restored if the file is deleted or replaced by an older one.
        let _ = store.progress.try_read_and_repair();
        Self { store: store.clone(), watcher: Watcher::start(store, wake), due: None, delay: FIRST_DELAY }
    }

    /// Schedules a retry if anything has failed. Returns when the next retry is due, or `None` if none is needed.
    pub fn deadline(&mut self, now: Instant) -> Option<Instant> {
        let has_unwritten = self.store.progress.has_unwritten_wins() || self.store.rooms.has_unwritten();
        if !has_unwritten {
            self.delay = FIRST_DELAY;
        }
        if self.store.window_locks.take_any_lost() || has_unwritten || self.watcher.is_broken() {
            self.due.get_or_insert(now + self.delay);
        }
        self.due
    }

    /// Runs the retry if it is due, and returns whether it did. If so, the caller must call `Play::restore_files`
    /// too.
    pub fn run_if_due(&mut self, now: Instant) -> bool {
        if self.due.is_none_or(|due| now < due) {
            return false;
        }
        self.due = None;
        self.delay = (self.delay * 2).min(MAX_DELAY);

        self.watcher.repair();
        if self.store.progress.has_unwritten_wins() && self.store.progress.retry().is_ok() {
            self.store.notices.push(Notice::WinWritten);
        }
        self.store.rooms.retry();
        true
    }
}

/// Retries all failed writes once more, as the game exits. Fails if a win could not be stored on disk.
pub fn finish(store: &Store) -> Result<()> {
    let written = store.progress.retry();
    store.rooms.retry();
    // Reading also restores any cached wins that the file has lost since the last read.
    let has_wins = store.progress.try_read_and_repair() != Ok(Progress::default());
    match store.why_in_memory() {
        Some(why) if has_wins && store.data_dir.is_none() => Err(why.clone()),
        _ => written,
    }
}
