//! The editor's files: the level that is being edited, and a backup of its unsaved draft.
//!
//! A backup records its *origin*: which file the draft came from, and a hash of that file's text. So it is found
//! again after the file has been moved, and it never passes for a draft of a text that was written since.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::files::{Files, Found, Guard, has_extension, with_line_endings_of};
use super::notice::{Notice, Notices};
use super::{DataDir, Paths, no_data_dir};
use crate::error::{Error, Result};
use crate::format::draft::{self, DraftOrigin};
use crate::format::{self, MAX_TEXT_BYTES, decode};
use crate::games::Level;
use crate::games::rng::fixed_hash;
use crate::text::file_stem;

/// How many backups one level can have. Each editor that has it open needs its own.
const MAX_BACKUPS: u32 = 100;

/// The profile's folder of backups.
#[derive(Clone)]
pub struct Drafts {
    files: Rc<dyn Files>,
    /// `None` if there is no data directory. A level file can then be edited, but not backed up.
    paths: Option<Rc<Paths>>,
    notices: Notices,
    /// Goes up whenever this process may have changed the levels directory. The library shares it.
    pub(super) levels_revision: Rc<Cell<u64>>,
}

/// One editor's files.
pub struct DraftFiles {
    drafts: Drafts,
    /// The level's file. A new level has none until it is saved.
    path: Option<PathBuf>,
    /// What the names of this level's backups begin with.
    backup_name: String,
    /// The file's bytes, as they were last read or written here.
    last_seen: Vec<u8>,
    /// The text that the draft came from, if that is known.
    base: Option<TextHash>,
    backup: Option<Backup>,
}

/// A backup's file, and the lock that keeps a second editor from sharing it.
struct Backup {
    path: PathBuf,
    _lock: Box<dyn Guard>,
}

/// A draft that an earlier editor left unsaved.
pub enum Recovered {
    Current(Level),
    /// The file has changed since. The editor must call [`DraftFiles::rebase_on`] or [`DraftFiles::set_aside`].
    OfOlderText(Level, TextHash),
}

/// Identifies a file's text, whatever its encoding and line endings. A missing file is an empty text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextHash(u64);

impl TextHash {
    fn new(bytes: &[u8]) -> Self {
        Self(decode(bytes).map_or_else(|_| fixed_hash(bytes), |text| fixed_hash(text.as_bytes())))
    }
}

impl Drafts {
    pub(super) fn new(files: &Rc<dyn Files>, dir: Option<&DataDir>, notices: &Notices) -> Self {
        Self {
            files: Rc::clone(files),
            paths: dir.map(|dir| Rc::clone(&dir.paths)),
            notices: notices.clone(),
            levels_revision: Rc::default(),
        }
    }

    /// Starts editing the level at `path`, which need not exist yet.
    pub fn open_file(&self, path: &Path) -> Result<DraftFiles> {
        let path = std::path::absolute(path).map_err(|error| Error::at(path, error))?;
        let bytes = self.files.read_bytes(&path, MAX_TEXT_BYTES)?.unwrap_or_default();
        let mut draft_files = self.open_unsaved(backup_name_for(&path));
        draft_files.path = Some(path);
        draft_files.base = Some(TextHash::new(&bytes));
        draft_files.last_seen = bytes;
        Ok(draft_files)
    }

    /// Starts editing a level that has no file. `name` tells its backups from those of other such levels.
    pub fn open_unsaved(&self, name: String) -> DraftFiles {
        DraftFiles {
            drafts: self.clone(),
            path: None,
            backup_name: name,
            last_seen: Vec::new(),
            base: None,
            backup: None,
        }
    }

    /// Updates the origins of backups after a level, or a folder of levels, has been moved.
    pub(super) fn update_origins(&self, from: &Path, to: &Path) {
        let Some(paths) = &self.paths else { return };
        let old_name = paths.portable_name(&*self.files, from);
        let new_name = paths.portable_name(&*self.files, to);
        for (backup, text) in self.read_backups(paths) {
            let new_origin = match draft::parse_origin(&text) {
                Some(origin) => origin
                    .file
                    .strip_prefix(&old_name)
                    .filter(|rest| rest.is_empty() || rest.starts_with('/'))
                    .map(|rest| DraftOrigin {
                        file: format!("{new_name}{rest}"),
                        text_hash: origin.text_hash,
                    }),
                None => self.find_moved_by_name(&backup, from, to).map(|level| DraftOrigin {
                    file: paths.portable_name(&*self.files, &level),
                    text_hash: None,
                }),
            };
            if let Some(origin) = new_origin {
                let _ = self.files.write_text(&backup, &draft::with_origin(&text, &origin));
            }
        }
    }

    /// Returns the new path of the moved level that `backup` is named after. A backup from release 2 or earlier has
    /// no origin, so its name is all there is to go by.
    fn find_moved_by_name(&self, backup: &Path, from: &Path, to: &Path) -> Option<PathBuf> {
        if has_name(backup, &backup_name_for(from)) {
            return Some(to.to_owned());
        }
        if self.files.metadata(to)?.is_link {
            return None;
        }
        let inside = self.files.list_or_empty(to);
        inside.iter().find_map(|inner| self.find_moved_by_name(backup, &from.join(inner.file_name()?), inner))
    }

    /// Returns every backup in the profile, with its text. The text is empty if it cannot be read.
    fn read_backups(&self, paths: &Paths) -> Vec<(PathBuf, String)> {
        let mut found = self.files.list_or_empty(&paths.drafts());
        found.retain(|path| has_extension(path, "ron"));
        found.sort();
        let read = |path: &Path| self.files.parse_text(path, MAX_TEXT_BYTES, |text| Ok(text.to_owned()));
        found.iter().map(|path| (path.clone(), read(path).unwrap_or_default())).collect()
    }

    /// Returns `None` if another editor has this backup.
    fn lock_backup(&self, path: &Path) -> Result<Option<Backup>> {
        let lock = self
            .files
            .lock(&path.with_extension("lock"), Duration::ZERO)
            .map_err(|error| Error::at(path, error))?;
        Ok(lock.map(|lock| Backup { path: path.to_owned(), _lock: lock }))
    }

    fn new_backup(&self, paths: &Paths, name: &str) -> Result<Backup> {
        for copy in 1..=MAX_BACKUPS {
            let path = paths.drafts().join(format!("{name}-{copy}.ron"));
            if let Some(backup) = self.lock_backup(&path)?
                && !self.files.exists(&path)
            {
                return Ok(backup);
            }
        }
        Err(Error::at(&paths.drafts(), "this level has too many drafts; delete some"))
    }
}

impl DraftFiles {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Takes over a backup of this level that no other editor has. A damaged backup is set aside.
    pub fn recover(&mut self) -> Option<Recovered> {
        let drafts = self.drafts.clone();
        let paths = drafts.paths.as_ref()?;
        for (path, text) in drafts.read_backups(paths) {
            let origin = draft::parse_origin(&text);
            if !self.is_own_backup(&path, origin.as_ref(), paths) {
                continue;
            }
            let Ok(Some(backup)) = drafts.lock_backup(&path) else { continue };
            match drafts.files.parse_save(&path, format::level::parse) {
                Ok(Found::Whole(level)) => {
                    self.backup = Some(backup);
                    return Some(
                        self.classify(level, origin.and_then(|origin| origin.text_hash).map(TextHash)),
                    );
                }
                Ok(Found::Nothing) => {}
                Ok(Found::Damaged(damage)) => {
                    drafts
                        .notices
                        .push(drafts.files.set_aside(&path, damage).unwrap_or_else(Notice::LeftAlone));
                }
                Err(error) => drafts.notices.push(Notice::LeftAlone(error)),
            }
        }
        None
    }

    fn is_own_backup(&self, backup: &Path, origin: Option<&DraftOrigin>, paths: &Paths) -> bool {
        let Some(origin) = origin else { return has_name(backup, &self.backup_name) };
        let Some(path) = &self.path else { return false };
        if origin.file == paths.portable_name(self.files(), path) {
            return true;
        }
        // The file may have been moved here outside the game: it has the same text, and the old one is gone.
        let has_same_text = !self.last_seen.is_empty() && origin.text_hash.map(TextHash) == self.base;
        has_same_text && !self.files().exists(&paths.data.join(&origin.file))
    }

    /// Says whether a recovered draft came from the file as it is now. `its_base` is the text that it came from.
    fn classify(&mut self, level: Level, its_base: Option<TextHash>) -> Recovered {
        match its_base {
            Some(text) if Some(text) == self.base => Recovered::Current(level),
            Some(text) if !self.last_seen.is_empty() => Recovered::OfOlderText(level, text),
            // Nobody knows what it came from, so saving will ask before it replaces anything.
            _ => {
                self.base = None;
                Recovered::Current(level)
            }
        }
    }

    /// Notes that the draft comes from an older text of the file, so that saving will ask first.
    pub fn rebase_on(&mut self, older_text: TextHash) {
        self.base = Some(older_text);
    }

    /// Moves a recovered draft to a file of its own, where no editor takes it for a backup. Returns that file's path.
    pub fn set_aside(&mut self, level: &Level) -> Result<PathBuf> {
        // If the write fails, the backup stays as it is, and this editor uses another.
        let backup = self.backup.take();
        let folder = self.drafts.paths.as_ref().ok_or_else(no_data_dir)?.drafts().join("set-aside");
        let aside = self.files().write_new(
            &folder,
            &file_stem(&level.about().title),
            &format::level::write(level),
        )?;
        if let Some(backup) = backup {
            let _ = self.files().remove(&backup.path);
        }
        Ok(aside)
    }

    /// Writes the draft where the next editor will find it.
    pub fn write_backup(&mut self, level: &Level) -> Result<()> {
        let Drafts { files, paths, .. } = &self.drafts;
        let paths = paths.as_ref().ok_or_else(no_data_dir)?;
        let backup = match &self.backup {
            Some(backup) => backup,
            None => self.backup.insert(self.drafts.new_backup(paths, &self.backup_name)?),
        };
        let mut text = format::level::write(level);
        if let Some(path) = &self.path {
            let origin = DraftOrigin {
                file: paths.portable_name(&**files, path),
                text_hash: self.base.map(|hash| hash.0),
            };
            text = draft::with_origin(&text, &origin);
        }
        files.write_text(&backup.path, &text)
    }

    pub fn remove_backup(&mut self) {
        if let Some(backup) = self.backup.take() {
            let _ = self.files().remove(&backup.path);
        }
    }

    /// Whether saving would replace a text that the draft did not come from.
    pub fn was_changed_outside(&self) -> bool {
        let Some(path) = &self.path else { return false };
        match self.files().read_bytes(path, MAX_TEXT_BYTES) {
            Ok(None) => false,
            Ok(Some(bytes)) => Some(TextHash::new(&bytes)) != self.base,
            Err(_) => true,
        }
    }

    /// Writes the level to its file, and returns that file's path. A level that has no file yet gets one in the
    /// levels directory, named after its title.
    pub fn save(&mut self, level: &Level) -> Result<PathBuf> {
        let text = self.text_to_save(level);
        let path = match self.path.clone() {
            Some(path) => {
                self.files().write_text(&path, &text)?;
                self.remove_backup();
                path
            }
            None => self.save_as_new(level, &text)?,
        };
        self.drafts.levels_revision.update(|revision| revision + 1);
        self.base = Some(TextHash::new(text.as_bytes()));
        self.last_seen = text.into_bytes();
        Ok(path)
    }

    fn save_as_new(&mut self, level: &Level, text: &str) -> Result<PathBuf> {
        let Some(paths) = &self.drafts.paths else {
            return Err(Error::new("there is no data directory; copy the share code instead"));
        };
        let path = self.files().write_new(&paths.levels(), &file_stem(&level.about().title), text)?;
        self.remove_backup();
        self.backup_name = backup_name_for(&path);
        self.path = Some(path.clone());

        // The file is new, so any backup under its name is of a deleted level that had the name before.
        while let Some(Recovered::Current(old) | Recovered::OfOlderText(old, _)) = self.recover() {
            if self.set_aside(&old).is_err() {
                break;
            }
        }
        Ok(path)
    }

    /// Returns the file's present text with only the fields changed that must be, so that its comments stay. If the
    /// file has become something that is no level, its text as it was last seen is used.
    fn text_to_save(&self, level: &Level) -> String {
        let rewrite = |bytes: &[u8]| {
            let old_text = decode(bytes).ok().filter(|text| format::level::parse(text).is_ok())?;
            Some(with_line_endings_of(bytes, format::level::rewrite(&old_text, level)))
        };
        let present = self.path().and_then(|path| self.files().read_existing(path, MAX_TEXT_BYTES).ok());
        present
            .and_then(|bytes| rewrite(&bytes))
            .or_else(|| rewrite(&self.last_seen))
            .unwrap_or_else(|| format::level::write(level))
    }

    fn files(&self) -> &dyn Files {
        &*self.drafts.files
    }
}

fn backup_name_for(level_path: &Path) -> String {
    format!("{:016x}", fixed_hash(level_path.as_os_str().as_encoded_bytes()))
}

/// Whether the backup's file is called `NAME-N.ron`.
fn has_name(backup: &Path, name: &str) -> bool {
    let stem = backup.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').is_some_and(|(its_name, _)| its_name == name)
}
