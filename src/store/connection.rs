//! A guest has one connection at a time.
//!
//! A link that drops can leave its game running for hours, with the guest's window held open. So a new connection
//! writes its id to a file, the old one hears of that and ends, and the new one gets the lock.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Paths, files, random_id};
use crate::error::{Error, Result};

/// How long the old connection has to end.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Connection {
    newest: PathBuf,
    id: u64,
    /// Without one, a new connection has to wait until this ends by itself.
    _watcher: Option<RecommendedWatcher>,
    _lock: File,
}

/// A file that is caught being written says nothing.
fn has_another(newest: &Path, id: u64) -> bool {
    let text = fs::read_to_string(newest).unwrap_or_default();
    text.strip_suffix('\n').is_some_and(|other| other != id.to_string())
}

impl Connection {
    /// `end` is called, on a thread of its own, if a newer connection wants this one's place.
    pub fn open(paths: &Paths, end: fn()) -> Result<Self> {
        let (newest, id) = (paths.own().join("connection"), random_id());
        let failed = |error| Error::at(&newest, error);
        let lock =
            files::in_folder(&newest.with_extension("lock"), files::open_untruncated).map_err(failed)?;

        let (heard, mut has_ended) = (newest.clone(), false);
        let hear = move |_| {
            if has_another(&heard, id) && !std::mem::replace(&mut has_ended, true) {
                std::thread::spawn(end);
            }
        };
        fs::write(&newest, format!("{id}\n")).map_err(failed)?;
        let watcher = RecommendedWatcher::new(hear, Config::default().with_event_kinds(EventKindMask::CORE))
            .and_then(|mut watcher| {
                watcher.watch(&paths.own(), RecursiveMode::NonRecursive).map(|()| watcher)
            });

        let started = Instant::now();
        while !has_another(&newest, id) && started.elapsed() < PATIENCE {
            if lock.try_lock().is_ok() {
                return Ok(Self { newest, id, _watcher: watcher.ok(), _lock: lock });
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Err(Error::new("you are connected somewhere else; close that, and try again"))
    }

    pub fn is_replaced(&self) -> bool {
        has_another(&self.newest, self.id)
    }
}
