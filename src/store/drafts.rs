//! The editor's files: the level that is being edited, and a backup of its unsaved draft.
//!
//! A backup records its *origin*: which file the draft came from, and a hash of that file's text. The origin lets the
//! editor find the backup after the file has been moved, and detect that the file has changed since the draft began.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::files::{Files, FoundFile, Guard, has_extension, with_line_endings_of};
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
    /// A counter that goes up whenever this process may have changed the levels directory. See `Library::revision`.
    pub(super) levels_revision: Rc<Cell<u64>>,
}

/// The files of one open editor: the level's file and the draft's backup.
pub struct DraftFiles {
    drafts: Drafts,
    /// The level's file. A new level has none until it is saved.
    path: Option<PathBuf>,
    /// The `NAME` in this level's backups, which are called `NAME-1.ron`, `NAME-2.ron` and so on.
    backup_name: String,
    /// The file's bytes, as they were last read or written here.
    last_seen: Vec<u8>,
    /// The hash of the file's text that the draft is based on, or `None` if that is unknown.
    base: Option<TextHash>,
    backup: Option<Backup>,
}

/// A backup's file, and the lock that keeps a second editor from sharing it.
struct Backup {
    path: PathBuf,
    _lock: Box<dyn Guard>,
}

/// A draft that an earlier editor left unsaved.
pub enum RecoveredDraft {
    /// The draft can be opened without asking: it is not known to be older than the file.
    Current(Level),
    /// The file has changed since the draft began, from the text that has this hash. The editor must call
    /// [`DraftFiles::rebase_on`] to use the draft, or [`DraftFiles::set_aside`] to use the file.
    Outdated(Level, TextHash),
}

/// A hash of a file's text that ignores its encoding and line endings. A missing file hashes as an empty text.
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
        let path = self.files.absolute(path).map_err(|error| Error::at(path, error))?;
        let bytes = self.files.read_bytes(&path, MAX_TEXT_BYTES)?.unwrap_or_default();
        let mut draft_files = self.open_unsaved(backup_name_for(&path));
        draft_files.path = Some(path);
        draft_files.base = Some(TextHash::new(&bytes));
        draft_files.last_seen = bytes;
        Ok(draft_files)
    }

    /// Starts editing a level that has no file. Its backups are named after `name`.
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
                Some(origin) => moved_origin(&origin, &old_name, &new_name),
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

    /// Returns the new path of the level that `backup` belongs to, if that level was moved from under `from` to `to`.
    ///
    /// This is for backups from release 2 or earlier. They record no origin, but are named after a hash of the
    /// level's path.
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

    /// Locks the backup at `path`. Returns `None` if another editor has it locked.
    fn lock_backup(&self, path: &Path) -> Result<Option<Backup>> {
        let lock = self
            .files
            .lock(&path.with_extension("lock"), Duration::ZERO)
            .map_err(|error| Error::at(path, error))?;
        Ok(lock.map(|lock| Backup { path: path.to_owned(), _lock: lock }))
    }

    /// Locks the first `NAME-N.ron` that neither exists nor is locked.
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
    /// Returns the file system that the level's file is in.
    pub fn file_system(&self) -> &dyn Files {
        &*self.drafts.files
    }

    /// Returns the level's file, or `None` if a new level has not been saved yet.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Finds a backup of this level that no other editor has locked, locks it, and returns its draft.
    ///
    /// A damaged backup is set aside, and the search goes on.
    pub fn recover(&mut self) -> Option<RecoveredDraft> {
        let drafts = self.drafts.clone();
        let paths = drafts.paths.as_ref()?;
        for (path, text) in drafts.read_backups(paths) {
            let origin = draft::parse_origin(&text);
            if !self.is_own_backup(&path, origin.as_ref(), paths) {
                continue;
            }
            let Ok(Some(backup)) = drafts.lock_backup(&path) else { continue };
            match drafts.files.parse_data_file(&path, format::level::parse) {
                Ok(FoundFile::Parsed(level)) => {
                    self.backup = Some(backup);
                    let draft_base = origin.and_then(|origin| origin.text_hash).map(TextHash);
                    return Some(self.classify(level, draft_base));
                }
                Ok(FoundFile::Missing) => {}
                Ok(FoundFile::Damaged(damage)) => {
                    let notice = drafts.files.set_aside(&path, damage).unwrap_or_else(Notice::LeftAlone);
                    drafts.notices.push(notice);
                }
                Err(error) => drafts.notices.push(Notice::LeftAlone(error)),
            }
        }
        None
    }

    /// Returns whether `backup` holds a draft of the level that is being edited.
    fn is_own_backup(&self, backup: &Path, origin: Option<&DraftOrigin>, paths: &Paths) -> bool {
        let Some(origin) = origin else { return has_name(backup, &self.backup_name) };
        let Some(path) = &self.path else { return false };
        if origin.file == paths.portable_name(self.files(), path) {
            return true;
        }
        // Detect a file that was moved outside the game: the text is the same, and nothing is at the old path.
        let has_same_text = !self.last_seen.is_empty() && origin.text_hash.map(TextHash) == self.base;
        has_same_text && !self.files().exists(&paths.data.join(&origin.file))
    }

    /// Decides whether a recovered draft is based on the file's current text. `draft_base` is the hash in its origin.
    fn classify(&mut self, level: Level, draft_base: Option<TextHash>) -> RecoveredDraft {
        match draft_base {
            Some(text) if Some(text) == self.base => RecoveredDraft::Current(level),
            Some(text) if !self.last_seen.is_empty() => RecoveredDraft::Outdated(level, text),
            // The draft's base is unknown, or the file is missing or empty. With no base, `was_changed_outside` is
            // true for any file that exists, so the editor asks before it overwrites one.
            _ => {
                self.base = None;
                RecoveredDraft::Current(level)
            }
        }
    }

    /// Records that the draft is based on an older text of the file, so that the editor asks before saving over it.
    pub fn rebase_on(&mut self, older_text: TextHash) {
        self.base = Some(older_text);
    }

    /// Moves a recovered draft to the `set-aside` folder, so that it is not offered again. Returns its new path.
    pub fn set_aside(&mut self, level: &Level) -> Result<PathBuf> {
        // Give the backup up first. If the write fails, the file stays intact, and later backups go to a new file.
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

    /// Backs up the draft, so that [`Self::recover`] finds it if the editor ends without saving.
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

    /// Returns whether saving would overwrite a text that the draft is not based on, or a file that cannot be read.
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

        // The file is new, so any backup that matches it belongs to a deleted level that had the same path.
        while let Some(RecoveredDraft::Current(old) | RecoveredDraft::Outdated(old, _)) = self.recover() {
            if self.set_aside(&old).is_err() {
                break;
            }
        }
        Ok(path)
    }

    /// Returns the text to write for `level`. To preserve comments, this edits the file's current text, or else its
    /// last seen text. If neither parses as a level, the text is written from scratch.
    fn text_to_save(&self, level: &Level) -> String {
        let rewrite = |bytes: &[u8]| {
            let old_text = decode(bytes).ok().filter(|text| format::level::parse(text).is_ok())?;
            Some(with_line_endings_of(bytes, format::level::rewrite(&old_text, level)))
        };
        let current_bytes =
            self.path().and_then(|path| self.files().read_existing(path, MAX_TEXT_BYTES).ok());
        current_bytes
            .and_then(|bytes| rewrite(&bytes))
            .or_else(|| rewrite(&self.last_seen))
            .unwrap_or_else(|| format::level::write(level))
    }

    fn files(&self) -> &dyn Files {
        &*self.drafts.files
    }
}

/// Returns `origin` as it is after the file or folder `from` has moved to `to`, or `None` if the move does not affect
/// it. Both are names from `Paths::portable_name`.
fn moved_origin(origin: &DraftOrigin, from: &str, to: &str) -> Option<DraftOrigin> {
    let rest = origin.file.strip_prefix(from)?;
    if !rest.is_empty() && !rest.starts_with('/') {
        return None;
    }
    Some(DraftOrigin { file: format!("{to}{rest}"), text_hash: origin.text_hash })
}

/// Returns the `NAME` of a level file's backups, which is a hash of its path.
fn backup_name_for(level_path: &Path) -> String {
    format!("{:016x}", fixed_hash(level_path.as_os_str().as_encoded_bytes()))
}

/// Returns whether the backup's file is called `NAME-N.ron`.
fn has_name(backup: &Path, name: &str) -> bool {
    let stem = backup.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').is_some_and(|(prefix, _)| prefix == name)
}
