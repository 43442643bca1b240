//! The editor's files: the level being edited, and a copy of its unsaved draft.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::files::{self, Found};
use super::notice::Notice;
use super::{Paths, Store};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES, decode};
use crate::games::rng::fixed_hash;
use crate::games::{Game, Level};
use crate::text::file_stem;

fn backup_name(level: &Path) -> String {
    format!("{:016x}", fixed_hash(level.as_os_str().as_encoded_bytes()))
}

/// There is one for each editor that has the level open.
fn backups(paths: &Paths, name: &str) -> impl Iterator<Item = PathBuf> {
    (1..=16).map(move |copy| paths.drafts().join(format!("{name}-{copy}.ron")))
}

/// Has a level's unsaved drafts go with it when it is moved.
pub(super) fn follow(store: &Store, from: &Path, to: &Path) {
    let Some(paths) = store.writable() else { return };
    for (old, new) in backups(paths, &backup_name(from)).zip(backups(paths, &backup_name(to))) {
        let _ = fs::rename(old, new);
    }
}

/// A level's place on disk, which it may not have yet.
pub struct DraftFiles {
    store: Store,
    path: Option<PathBuf>,
    /// The file as it was last read or written here.
    known: Option<Vec<u8>>,
    /// The draft's copy, and the lock that keeps a second editor from sharing it.
    backup: Option<(PathBuf, File)>,
}

impl DraftFiles {
    /// `name` tells this draft from others while it has no `path`.
    pub fn new(store: &Store, path: Option<&Path>, name: &str) -> Result<Self> {
        let path =
            path.map(|path| std::path::absolute(path).map_err(|error| Error::at(path, error))).transpose()?;
        let known =
            path.as_deref().map(|path| files::read_bytes(path, MAX_TEXT_BYTES)).transpose()?.flatten();
        let mut opened = Self { store: store.clone(), path, known, backup: None };
        opened.claim_backup(name);
        Ok(opened)
    }

    pub fn blank(store: &Store, game: Game) -> Result<Self> {
        Self::new(store, None, &format!("new-{}", game.id()))
    }

    fn claim_backup(&mut self, name: &str) {
        let name = self.path.as_deref().map_or_else(|| name.to_owned(), backup_name);
        self.backup = None;
        self.backup = self.store.writable().and_then(|paths| {
            backups(paths, &name).find_map(|path| {
                let lock = files::in_folder(&path.with_extension("lock"), files::open_untruncated).ok()?;
                lock.try_lock().ok()?;
                // A draft that cannot be read, or is from a later format, is left alone.
                files::read_own(&path, format::level::parse)
                    .map_err(|error| self.store.notice(Notice::LeftAlone(error)))
                    .ok()?;
                Some((path, lock))
            })
        });
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The draft that an earlier editor left unsaved. A damaged one is kept aside.
    pub fn recover(&mut self) -> Option<Level> {
        let (path, _) = self.backup.as_ref()?;
        let damage = match files::read_own(path, format::level::parse).ok()? {
            Found::Nothing => return None,
            Found::Whole(level) => return Some(level),
            Found::Damaged(damage) => damage,
        };
        let notice = files::keep_aside(path, damage).inspect_err(|_| self.backup = None);
        self.store.notice(notice.unwrap_or_else(Notice::LeftAlone));
        None
    }

    /// Keeps the draft where the next editor will find it. `None` means that nothing is unsaved.
    pub fn back_up(&self, draft: Option<&Level>) -> Result<()> {
        match (&self.backup, draft) {
            (Some((path, _)), Some(level)) => files::replace(path, &format::level::write(level)),
            (None, Some(_)) => Err(Error::new("there is no data directory to write to")),
            (backup, None) => {
                let _ = backup.as_ref().map(|(path, _)| fs::remove_file(path));
                Ok(())
            }
        }
    }

    pub fn changed_outside(&self) -> bool {
        let now = |path| files::read_bytes(path, MAX_TEXT_BYTES);
        self.path().is_some_and(|path| !now(path).is_ok_and(|bytes| bytes.is_none() || bytes == self.known))
    }

    /// A level with no file yet gets one in the player's levels directory, named after its title.
    pub fn save(&mut self, level: &Level) -> Result<PathBuf> {
        let text = self.text_of(level);
        let path = match (&self.path, self.store.writable()) {
            (Some(path), _) => files::replace(path, &text).map(|()| path.clone())?,
            (None, Some(paths)) => {
                files::clear_leftovers(&paths.levels(), None);
                files::write_new(&paths.levels(), &file_stem(&level.about().title), &text)?
            }
            (None, None) => {
                return Err(Error::new("there is no data directory; copy the share code instead"));
            }
        };
        self.store.count_change_to_levels();
        self.known = Some(text.into_bytes());
        self.back_up(None)?;
        if self.path.replace(path.clone()).is_none() {
            self.claim_backup("");
        }
        Ok(path)
    }

    /// The file as it is now, with only the fields changed that must be. If it has become something that is no
    /// level, it is the file as it was read.
    fn text_of(&self, level: &Level) -> String {
        let now = self.path().and_then(|path| files::read_bytes(path, MAX_TEXT_BYTES).ok()?);
        let rewritten = |bytes: &Vec<u8>| {
            let typed = decode(bytes).ok().filter(|typed| format::level::parse(typed).is_ok())?;
            Some(files::with_line_endings_of(bytes, format::level::rewrite(&typed, level)))
        };
        now.iter().chain(&self.known).find_map(rewritten).unwrap_or_else(|| format::level::write(level))
    }
}
