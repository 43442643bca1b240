//! Hears other processes' writes, without polling.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use notify::event::RemoveKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{Store, files};
use crate::job::Waker;
use crate::text::tame;

pub struct Watcher {
    store: Store,
    wake: Waker,
    inner: Option<RecommendedWatcher>,
    /// A watched folder was deleted, and its watch with it.
    lost: Arc<AtomicBool>,
}

impl Watcher {
    pub fn start(store: &Store, wake: Waker) -> Self {
        let mut watcher = Self { store: store.clone(), wake, inner: None, lost: Arc::default() };
        watcher.watch();
        watcher
    }

    /// Changes may go unheard, so the caller must look for itself now and then, and call [`Self::repair`].
    pub fn is_deaf(&self) -> bool {
        self.store.writable().is_some() && (self.inner.is_none() || self.has_lost_folders())
    }

    /// A folder that was moved away takes its watch along, and sends no word.
    fn has_lost_folders(&self) -> bool {
        self.lost.load(Relaxed) || self.store.writable().is_some_and(|paths| !paths.windows().exists())
    }

    pub fn repair(&mut self) {
        if self.has_lost_folders() {
            self.lost.store(false, Relaxed);
            let restored = self.store.write_progress();
            self.store.notice(match restored {
                Ok(()) => "The data directory was deleted. It has been made again, with the wins known here."
                    .to_owned(),
                Err(error) => format!("The data directory was deleted, and cannot be made again: {error}"),
            });
            self.watch();
        }
    }

    fn watch(&mut self) {
        let Some(paths) = self.store.writable() else { return };
        let (wake, lost, own) = (Arc::clone(&self.wake), Arc::clone(&self.lost), self.store.tag());
        let hear = move |event: notify::Result<Event>| {
            let event = event.unwrap_or_default();
            if event.kind == EventKind::Remove(RemoveKind::Folder) {
                lost.store(true, Relaxed);
            }
            // An event with no path means that some were dropped.
            if event.paths.is_empty() || event.paths.iter().any(|path| !path.to_string_lossy().contains(&own))
            {
                wake();
            }
        };
        // The default mask reports reads too, and each of ours would set off another.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watched = RecommendedWatcher::new(hear, config).and_then(|mut watcher| {
            for folder in [paths.slots(), paths.windows(), paths.profile.clone()] {
                let _ = files::create_folder(&folder);
                watcher.watch(&folder, RecursiveMode::NonRecursive)?;
            }
            Ok(watcher)
        });
        if let Some(error) = watched.as_ref().err().filter(|_| !self.has_lost_folders()) {
            let error = tame(&error.to_string(), 120);
            self.store.notice(format!(
                "Files cannot be watched ({error}), so other windows' saves show a little late."
            ));
        }
        self.inner = watched.ok();
    }
}
