//! Tries again what has failed: unwritten wins, a data directory that has gone, a watcher that cannot hear.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::games::progress::Progress;
use crate::job::Waker;
use crate::store::Store;
use crate::store::notice::Notice;
use crate::store::watch::Watcher;

/// It also leaves time for a backup to be moved into the place of a directory that has just been moved away.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// A retry may wait a second for a lock, so retries that keep failing must leave time for play.
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

pub struct Upkeep {
    store: Store,
    watcher: Watcher,
    due: Option<Instant>,
    pause: Duration,
}

impl Upkeep {
    pub fn start(store: &Store, wake: Waker) -> Self {
        // What is known from the start can be put back, if the file is replaced by an older one.
        let _ = store.read_progress();
        Self { store: store.clone(), watcher: Watcher::start(store, wake), due: None, pause: FIRST_PAUSE }
    }

    /// When to call [`Self::run`]. While all is well, that is never.
    pub fn deadline(&mut self) -> Option<Instant> {
        let owes = self.store.has_unwritten_wins() || self.store.has_unwritten_attempts();
        if !owes {
            self.pause = FIRST_PAUSE;
        }
        if self.store.take_lost_claims() || owes || self.watcher.is_deaf() {
            self.due.get_or_insert_with(|| Instant::now() + self.pause);
        }
        self.due
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    /// The level in play must then be repaired too.
    pub fn run(&mut self) {
        (self.due, self.pause) = (None, (self.pause * 2).min(LONGEST_PAUSE));
        self.watcher.repair();
        if self.store.has_unwritten_wins() && self.store.write_wins().is_ok() {
            self.store.notice(Notice::WinWritten);
        }
        self.store.write_attempts();
    }
}

/// The last try, as the game ends. An error is that of a win which could not be written.
pub fn finish(store: &Store) -> Result<()> {
    let written = store.write_wins();
    store.write_attempts();
    // The file may have been replaced since it was last read, and reading it puts back what it lacks.
    let progress = store.read_progress();
    match (store.paths(), store.in_memory()) {
        (None, Some(why)) if progress != Ok(Progress::default()) => Err(why.clone()),
        _ => written,
    }
}
