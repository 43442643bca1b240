//! Wakes the front end when another process changes a file, so that the game need not poll.
//!
//! A process that is killed changes no file, so the others notice that it has gone only at their next key press.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::files::{FileEvent, Guard};
use super::notice::Notice;
use super::window_locks::{OwnAddresses, WindowAddress};
use super::{DataDir, Paths, Store};
use crate::error::Error;
use crate::job::Waker;

/// Watches the profile's folders, and starts again if they are deleted or replaced.
pub(super) struct Watcher {
    store: Store,
    wake: Waker,
    /// `None` if the operating system refused to watch the folders.
    watch: Option<Box<dyn Guard>>,
    /// Set when a watched folder is deleted or moved, which ends its watch.
    has_lost_folder: Arc<AtomicBool>,
}

impl Watcher {
    pub fn start(store: &Store, wake: Waker) -> Self {
        let mut watcher = Self { store: store.clone(), wake, watch: None, has_lost_folder: Arc::default() };
        watcher.watch_folders();
        watcher
    }

    /// Returns whether changes may go unreported. If so, the caller must poll, and call [`Self::repair`] each time.
    pub fn is_broken(&self) -> bool {
        self.watch.is_none() || self.has_lost_folder.load(Relaxed) || self.has_lost_profile()
    }

    /// Restarts the watch if a watched folder has been deleted or replaced. If the profile's folder has, this also
    /// rewrites the progress file from the cached wins.
    pub fn repair(&mut self) {
        let has_lost_profile = self.has_lost_profile();
        if has_lost_profile {
            self.store.notices.push(match self.store.progress.write() {
                Ok(()) => Notice::DirectoryRecreated,
                Err(error) => Notice::DirectoryNotRecreated(error),
            });
        }
        if self.has_lost_folder.swap(false, Relaxed) || has_lost_profile {
            self.watch_folders();
        }
    }

    /// Returns whether the profile's folder has been deleted or replaced. This checks the file system, because no
    /// event is sent when a folder above the data directory is moved, or a link to it is changed.
    fn has_lost_profile(&self) -> bool {
        match &self.watch {
            Some(watch) => watch.is_lost(),
            None => !self.store.play_dir.files.exists(&self.store.play_dir.paths.profile),
        }
    }

    fn watch_folders(&mut self) {
        let DataDir { files, paths, .. } = &self.store.play_dir;
        let folders = watched_folders(paths);
        for folder in &folders {
            let _ = files.create_folder(folder);
        }
        let listener = Listener {
            paths: Paths::clone(paths),
            own: self.store.window_locks.own.clone(),
            has_lost_folder: Arc::clone(&self.has_lost_folder),
            wake: Arc::clone(&self.wake),
        };
        match files.watch(&folders, Box::new(move |event| listener.handle(event))) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => {
                self.watch = None;
                if !self.has_lost_profile() {
                    self.store.notices.push(Notice::CannotWatch(Error::new(error.to_string())));
                }
            }
        }
    }
}

/// Returns the folders to watch. The profile is first, because the watch's guard tracks the first folder. The last
/// two are watched only to detect a folder being moved or deleted.
fn watched_folders(paths: &Paths) -> [PathBuf; 5] {
    [paths.profile.clone(), paths.host_slots_folder(), paths.windows(), paths.profiles(), paths.data.clone()]
}

/// The part of the watcher that runs on the file watcher's thread.
struct Listener {
    paths: Paths,
    own: OwnAddresses,
    has_lost_folder: Arc<AtomicBool>,
    wake: Waker,
}

impl Listener {
    /// Wakes the front end, unless the event is only about this process's own windows, or files outside the profile.
    fn handle(&self, event: &FileEvent) {
        let mut must_wake = event.paths.is_empty();
        for path in &event.paths {
            if event.is_removal && watched_folders(&self.paths).contains(path) {
                self.has_lost_folder.store(true, Relaxed);
                must_wake = true;
                continue;
            }
            let is_own_window =
                WindowAddress::from_path(path).is_some_and(|address| self.own.contains(address));
            let is_own_write = is_own_window && !event.is_removal;
            let is_outside_profile =
                path.starts_with(&self.paths.data) && !path.starts_with(&self.paths.profile);
            must_wake |= !is_own_write && !is_outside_profile;
        }
        if must_wake {
            (self.wake)();
        }
    }
}
