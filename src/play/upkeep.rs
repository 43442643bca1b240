//! Tries again what has failed: unwritten wins, a deleted data directory, a watcher that cannot hear.

use std::time::{Duration, Instant};

use super::Play;
use crate::error::{Error, Result};
use crate::job::Waker;
use crate::store::Store;
use crate::store::watch::Watcher;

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
        Self { store: store.clone(), watcher: Watcher::start(store, wake), due: None, pause: FIRST_PAUSE }
    }

    /// When to call [`Self::run`]. While all is well, that is never.
    pub fn deadline<'a>(&mut self, mut plays: impl Iterator<Item = &'a mut Play>) -> Option<Instant> {
        let owes = self.store.has_unwritten_wins() || plays.any(|play| play.is_owing());
        if !owes {
            self.pause = FIRST_PAUSE;
        }
        self.due =
            (owes || self.watcher.is_deaf()).then(|| self.due.unwrap_or_else(|| Instant::now() + self.pause));
        self.due
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    pub fn run<'a>(&mut self, plays: impl Iterator<Item = &'a mut Play>) {
        (self.due, self.pause) = (None, (self.pause * 2).min(LONGEST_PAUSE));
        self.watcher.repair();
        if self.store.has_unwritten_wins() && self.store.write_progress().is_ok() {
            self.store.notice("The win has now been written.".to_owned());
        }
        plays.for_each(Play::repair);
    }
}

/// The last try, as the game ends.
pub fn finish<'a>(store: &Store, plays: impl Iterator<Item = &'a mut Play>) -> Result<()> {
    let written = if store.has_unwritten_wins() { store.write_progress() } else { Ok(()) };
    plays.filter(|play| play.is_owing()).for_each(Play::repair);
    written.map_err(|error| Error::new(format!("a win could not be written: {error}")))
}
