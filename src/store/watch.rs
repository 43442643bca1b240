//! Hears other processes' writes, without polling.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use same_file::Handle;

use super::claims::{Address, OwnClaims};
use super::notice::Notice;
use super::{Paths, Store, files};
use crate::error::Error;
use crate::job::Waker;

pub struct Watcher {
    store: Store,
    wake: Waker,
    inner: Option<RecommendedWatcher>,
    /// The profile's folder as it was when the watch began.
    profile: Option<Handle>,
    /// A watched folder was deleted or moved, and its watch with it.
    lost: Arc<AtomicBool>,
}

impl Watcher {
    pub fn start(store: &Store, wake: Waker) -> Self {
        let mut watcher =
            Self { store: store.clone(), wake, inner: None, profile: None, lost: Arc::default() };
        watcher.watch();
        watcher
    }

    /// Changes may go unheard, so the caller must look for itself now and then, and call [`Self::repair`].
    pub fn is_deaf(&self) -> bool {
        self.store.writable().is_some()
            && (self.inner.is_none() || self.lost.load(Relaxed) || self.has_lost_profile())
    }

    /// No word comes when a folder above the data directory is moved, or a link to it is changed.
    fn has_lost_profile(&self) -> bool {
        self.store.writable().is_some_and(|paths| match &self.profile {
            Some(profile) => !files::is_at(profile, &paths.profile),
            None => !paths.profile.exists(),
        })
    }

    pub fn repair(&mut self) {
        let has_lost_profile = self.has_lost_profile();
        if has_lost_profile {
            self.store.notice(match self.store.write_progress() {
                Ok(()) => Notice::DirectoryRemade,
                Err(error) => Notice::DirectoryNotRemade(error),
            });
        }
        if self.lost.swap(false, Relaxed) || has_lost_profile {
            self.watch();
        }
    }

    fn watch(&mut self) {
        let Some(paths) = self.store.writable() else { return };
        let (wake, lost, own) = (Arc::clone(&self.wake), Arc::clone(&self.lost), self.store.0.claims.clone());
        let (folders, watched_paths) = (folders(paths), paths.clone());
        let hear = move |event: notify::Result<Event>| match heard_in(
            &event.unwrap_or_default(),
            &watched_paths,
            &own,
        ) {
            Heard::Nothing => {}
            Heard::Change => wake(),
            Heard::FolderLost => {
                lost.store(true, Relaxed);
                wake();
            }
        };
        for folder in &folders {
            let _ = files::create_folder(folder);
        }
        self.profile = Handle::from_path(&paths.profile).ok();
        // The default mask reports reads too, and each of ours would set off another.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watched = RecommendedWatcher::new(hear, config).and_then(|mut watcher| {
            folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
            Ok(watcher)
        });
        if let Some(error) = watched.as_ref().err().filter(|_| !self.has_lost_profile()) {
            // What follows this in the watcher's words is a list of paths.
            let cause = error.to_string().split(" about [").next().unwrap_or_default().to_owned();
            self.store.notice(Notice::CannotWatch(Error::new(cause)));
        }
        self.inner = watched.ok();
    }
}

/// The last two are watched only to hear of a folder being moved.
fn folders(paths: &Paths) -> [PathBuf; 5] {
    [paths.slots(), paths.windows(), paths.profile.clone(), paths.profiles(), paths.data.clone()]
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Heard {
    Nothing,
    Change,
    FolderLost,
}

fn heard_in(event: &Event, paths: &Paths, own: &OwnClaims) -> Heard {
    let is_gone = matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
    let is_own = |path: &Path| Address::of_file(path).is_some_and(|at| own.has(at));
    let of_path = |path: &PathBuf| {
        if is_gone && folders(paths).contains(path) {
            Heard::FolderLost
        } else if !is_gone && is_own(path)
            || path.starts_with(&paths.data) && !path.starts_with(&paths.profile)
        {
            Heard::Nothing
        } else {
            Heard::Change
        }
    };
    // An event with no path means that some were dropped.
    event.paths.iter().map(of_path).max().unwrap_or(Heard::Change)
}
