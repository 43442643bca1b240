//! Tries again what has failed: unwritten wins, a data directory that has gone, and a broken file watcher.
//!
//! A front end makes one [`Recovery`], which also starts the watcher. It sleeps no later than
//! [`Recovery::deadline`], and calls [`Recovery::run_if_due`] each time that it wakes.

use std::time::{Duration, Instant};

use super::Store;
use super::notice::Notice;
use super::watch::Watcher;
use crate::error::Result;
use crate::games::progress::Progress;
use crate::job::Waker;

/// The pause before the first retry. It also leaves time for a backup to be moved into the place of a directory
/// that has just been moved away.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// The pause doubles up to this. A retry may wait a second for a lock, so failing ones must leave time for play.
const MAX_PAUSE: Duration = Duration::from_secs(8);

pub struct Recovery {
    store: Store,
    watcher: Watcher,
    due: Option<Instant>,
    pause: Duration,
}

impl Recovery {
    /// Starts watching the store's files. `wake` is called when another process changes one.
    pub fn start(store: &Store, wake: Waker) -> Self {
        // Wins that are known from the start can be put back, should the file be replaced by an older one.
        let _ = store.progress.try_read();
        Self { store: store.clone(), watcher: Watcher::start(store, wake), due: None, pause: FIRST_PAUSE }
    }

    /// Schedules a retry if anything has failed, and returns when the next one is due. While all is well there is none.
    pub fn deadline(&mut self, now: Instant) -> Option<Instant> {
        let has_unwritten = self.store.progress.has_unwritten_wins() || self.store.rooms.has_unwritten();
        if !has_unwritten {
            self.pause = FIRST_PAUSE;
        }
        if self.store.window_locks.take_any_lost() || has_unwritten || self.watcher.is_broken() {
            self.due.get_or_insert(now + self.pause);
        }
        self.due
    }

    /// Retries if it is time to, and returns whether it did. If so, the caller must repair the level in play too.
    pub fn run_if_due(&mut self, now: Instant) -> bool {
        if self.due.is_none_or(|due| now < due) {
            return false;
        }
        self.due = None;
        self.pause = (self.pause * 2).min(MAX_PAUSE);

        self.watcher.repair();
        if self.store.progress.has_unwritten_wins() && self.store.progress.retry().is_ok() {
            self.store.notices.push(Notice::WinWritten);
        }
        self.store.rooms.retry();
        true
    }
}

/// Makes the last try, as the game ends. Fails if a win will not outlast the process.
pub fn finish(store: &Store) -> Result<()> {
    let written = store.progress.retry();
    store.rooms.retry();
    // The file may have been replaced since it was last read, and reading it puts back what it lacks.
    let has_wins = store.progress.try_read() != Ok(Progress::default());
    match store.why_in_memory() {
        Some(why) if has_wins && store.data_dir.is_none() => Err(why.clone()),
        _ => written,
    }
}
