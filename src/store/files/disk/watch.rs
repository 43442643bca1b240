//! The operating system's file watcher, which runs on a thread of its own.

use std::io;
use std::path::PathBuf;

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;

use super::OpenPath;
use crate::store::files::{FileEvent, Guard, Listener};

struct Watch {
    _watcher: RecommendedWatcher,
    /// The first folder, if it could be opened.
    folder: Option<OpenPath>,
}

impl Guard for Watch {
    fn is_lost(&self) -> bool {
        self.folder.as_ref().is_some_and(OpenPath::is_lost)
    }
}

pub(super) fn start(folders: &[PathBuf], mut listener: Listener) -> io::Result<Box<dyn Guard>> {
    let folder = folders.first().and_then(|path| {
        let handle = Handle::from_path(path).ok()?;
        Some(OpenPath { path: path.clone(), handle })
    });
    let handler = move |event: notify::Result<Event>| {
        let Event { kind, paths, .. } = event.unwrap_or_default();
        let is_removal = matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        listener(&FileEvent { paths, is_removal });
    };
    // The default mask reports reads too. The game reads files after each event, so it would wake itself for ever.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(handler, config).map_err(without_paths)?;
    for folder in folders {
        watcher.watch(folder, RecursiveMode::NonRecursive).map_err(without_paths)?;
    }
    Ok(Box::new(Watch { _watcher: watcher, folder }))
}

/// Converts a watcher's error, and drops the paths from its message, since a guest must not see them.
fn without_paths(mut error: notify::Error) -> io::Error {
    error.paths.clear();
    io::Error::other(error.to_string())
}
