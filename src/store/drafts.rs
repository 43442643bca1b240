//! The editor's files: the level being edited, and a backup of its unsaved draft.
//!
//! A backup says which file and which text of it the draft came from. So it is found again after the file has been
//! moved, and it never passes for a draft of a text that was written since.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::files::{self, Found};
use super::notice::Notice;
use super::{Paths, Store};
use crate::error::{Error, Result};
use crate::format::draft::{self, Origin};
use crate::format::{self, MAX_TEXT_BYTES, decode};
use crate::games::Level;
use crate::games::rng::fixed_hash;
use crate::text::file_stem;

/// How many backups one level can have. Each editor that has it open needs its own.
const MOST_BACKUPS: u32 = 100;

/// A level's place on disk, which it may not have yet.
pub struct DraftFiles {
    store: Store,
    path: Option<PathBuf>,
    /// What the names of this level's backups begin with.
    name: String,
    /// The file as it was last read or written here.
    known: Vec<u8>,
    /// The hash of the text that the draft came from.
    began_from: Option<u64>,
    /// The draft's backup, and the lock that keeps a second editor from sharing it.
    backup: Option<(PathBuf, File)>,
}

/// A draft that an earlier editor left unsaved.
pub enum Recovered {
    Current(Level),
    /// The file has changed since. It must be taken with [`DraftFiles::go_back_to`], or set aside.
    OfOlderText(Level, OlderText),
}

#[derive(Clone, Copy)]
pub struct OlderText(u64);

/// It is the same for any encoding and line ending. A file that does not exist is an empty text.
fn hash_of_text(bytes: &[u8]) -> u64 {
    decode(bytes).map_or_else(|_| fixed_hash(bytes), |text| fixed_hash(text.as_bytes()))
}

fn backup_name(level: &Path) -> String {
    format!("{:016x}", fixed_hash(level.as_os_str().as_encoded_bytes()))
}

fn is_named(backup: &Path, name: &str) -> bool {
    let stem = backup.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').is_some_and(|(its_name, _)| its_name == name)
}

/// Every backup in the profile, with its text if that can be read.
fn backups(paths: &Paths) -> Vec<(PathBuf, String)> {
    let mut found =
        Vec::from_iter(files::in_no_order(&paths.drafts()).filter(|path| files::has_extension(path, "ron")));
    found.sort();
    let text =
        |path: &Path| files::read_with(path, MAX_TEXT_BYTES, |text| Ok(text.to_owned())).unwrap_or_default();
    found.into_iter().map(|path| (path.clone(), text(&path))).collect()
}

/// `None` if another editor has it.
fn lock(backup: &Path) -> Result<Option<(PathBuf, File)>> {
    let lock = files::in_folder(&backup.with_extension("lock"), files::open_untruncated);
    let lock = lock.map_err(|error| Error::at(backup, error))?;
    Ok(lock.try_lock().is_ok().then(|| (backup.to_owned(), lock)))
}

/// Has unsaved drafts go with the level, or the folder of levels, that has been moved.
pub(super) fn follow(store: &Store, from: &Path, to: &Path) {
    let Some(paths) = store.paths() else { return };
    let (old_place, new_place) = (paths.portable(from), paths.portable(to));
    for (backup, text) in backups(paths) {
        let moved = match draft::origin(&text) {
            Some(origin) => {
                let rest = origin
                    .file
                    .strip_prefix(&old_place)
                    .filter(|rest| rest.is_empty() || rest.starts_with('/'));
                rest.map(|rest| Origin { file: format!("{new_place}{rest}"), text: origin.text })
            }
            // A backup from before they had origins is known only by its name.
            None => WalkDir::new(to).into_iter().flatten().find_map(|level| {
                let old = PathBuf::from_iter(from.iter().chain(level.path().strip_prefix(to).ok()?));
                is_named(&backup, &backup_name(&old))
                    .then(|| Origin { file: paths.portable(level.path()), text: None })
            }),
        };
        if let Some(origin) = moved {
            let _ = files::replace(&backup, &draft::with_origin(&text, &origin));
        }
    }
}

impl DraftFiles {
    pub fn of_file(store: &Store, path: &Path) -> Result<Self> {
        let path = std::path::absolute(path).map_err(|error| Error::at(path, error))?;
        let known = files::read_bytes(&path, MAX_TEXT_BYTES)?.unwrap_or_default();
        let without_file = Self::without_file(store, backup_name(&path));
        Ok(Self { path: Some(path), began_from: Some(hash_of_text(&known)), known, ..without_file })
    }

    /// `name` tells this draft from others that have no file.
    pub fn without_file(store: &Store, name: String) -> Self {
        Self { store: store.clone(), path: None, name, known: Vec::new(), began_from: None, backup: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    fn is_own_backup(&self, backup: &Path, origin: Option<&Origin>, paths: &Paths) -> bool {
        let Some(origin) = origin else { return is_named(backup, &self.name) };
        let was_moved_here = || {
            !self.known.is_empty()
                && origin.text == self.began_from
                && !paths.data.join(&origin.file).exists()
        };
        self.path().is_some_and(|path| origin.file == paths.portable(path) || was_moved_here())
    }

    /// Takes over a backup that no other editor has. A damaged one is kept aside.
    pub fn recover(&mut self) -> Option<Recovered> {
        let paths = self.store.paths()?;
        for (backup, text) in backups(paths) {
            let origin = draft::origin(&text);
            if !self.is_own_backup(&backup, origin.as_ref(), paths) {
                continue;
            }
            let Ok(Some(locked)) = lock(&backup) else { continue };
            match files::read_own(&backup, format::level::parse) {
                Ok(Found::Whole(level)) => {
                    self.backup = Some(locked);
                    return Some(match origin.and_then(|origin| origin.text) {
                        Some(text) if Some(text) == self.began_from => Recovered::Current(level),
                        Some(text) if !self.known.is_empty() => {
                            Recovered::OfOlderText(level, OlderText(text))
                        }
                        // Nobody knows what it came from, so saving will ask before it replaces anything.
                        _ => {
                            self.began_from = None;
                            Recovered::Current(level)
                        }
                    });
                }
                Ok(Found::Nothing) => {}
                Ok(Found::Damaged(damage)) => {
                    self.store.notice(files::keep_aside(&backup, damage).unwrap_or_else(Notice::LeftAlone))
                }
                Err(error) => self.store.notice(Notice::LeftAlone(error)),
            }
        }
        None
    }

    pub fn go_back_to(&mut self, text: OlderText) {
        self.began_from = Some(text.0);
    }

    /// Gives the recovered draft a file of its own, where no editor takes it for a backup.
    pub fn set_aside(&mut self, level: &Level) -> Result<PathBuf> {
        // If this fails, the backup stays as it is, and this editor uses another.
        let backup = self.backup.take();
        let folder = self.store.paths_to_write()?.drafts().join("set-aside");
        let aside =
            files::write_new(&folder, &file_stem(&level.about().title), &format::level::write(level))?;
        if let Some((backup, _)) = backup {
            let _ = fs::remove_file(backup);
        }
        Ok(aside)
    }

    /// Keeps the draft where the next editor will find it.
    pub fn back_up(&mut self, level: &Level) -> Result<()> {
        let paths = self.store.paths_to_write()?;
        let (backup, _) = match &self.backup {
            Some(backup) => backup,
            None => self.backup.insert(Self::new_backup(paths, &self.name)?),
        };
        let mut text = format::level::write(level);
        if let Some(path) = &self.path {
            text = draft::with_origin(&text, &Origin { file: paths.portable(path), text: self.began_from });
        }
        files::replace(backup, &text)
    }

    fn new_backup(paths: &Paths, name: &str) -> Result<(PathBuf, File)> {
        for copy in 1..=MOST_BACKUPS {
            let backup = paths.drafts().join(format!("{name}-{copy}.ron"));
            if let Some(locked) = lock(&backup)?
                && !backup.exists()
            {
                return Ok(locked);
            }
        }
        Err(Error::at(&paths.drafts(), "this level has too many drafts; delete some"))
    }

    pub fn drop_backup(&mut self) {
        if let Some((backup, _lock)) = self.backup.take() {
            let _ = fs::remove_file(backup);
        }
    }

    /// Whether saving would replace a text that the draft did not come from.
    pub fn changed_outside(&self) -> bool {
        match self.path().map(|path| files::read_bytes(path, MAX_TEXT_BYTES)) {
            None | Some(Ok(None)) => false,
            Some(Ok(Some(bytes))) => Some(hash_of_text(&bytes)) != self.began_from,
            Some(Err(_)) => true,
        }
    }

    /// A level with no file yet gets a new one in the player's levels directory, named after its title.
    pub fn save(&mut self, level: &Level) -> Result<PathBuf> {
        let text = self.text_of(level);
        let path = match (&self.path, self.store.paths()) {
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
        self.drop_backup();
        if self.path.replace(path.clone()).is_none() {
            self.name = backup_name(&path);
            self.set_aside_drafts_of_a_deleted_namesake();
        }
        self.began_from = Some(hash_of_text(text.as_bytes()));
        self.known = text.into_bytes();
        Ok(path)
    }

    /// The file is new, so any draft under its name is of a level that was there before it.
    fn set_aside_drafts_of_a_deleted_namesake(&mut self) {
        while let Some(Recovered::Current(level) | Recovered::OfOlderText(level, _)) = self.recover() {
            if self.set_aside(&level).is_err() {
                break;
            }
        }
    }

    /// The file as it is now, with only the fields changed that must be. If it has become something that is no
    /// level, it is the file as it was read.
    fn text_of(&self, level: &Level) -> String {
        let now = self.path().and_then(|path| files::read_bytes(path, MAX_TEXT_BYTES).ok()?);
        let rewritten = |bytes: &Vec<u8>| {
            let typed = decode(bytes).ok().filter(|typed| format::level::parse(typed).is_ok())?;
            Some(files::with_line_endings_of(bytes, format::level::rewrite(&typed, level)))
        };
        now.iter().chain([&self.known]).find_map(rewritten).unwrap_or_else(|| format::level::write(level))
    }
}
