//! A window's *journal*: the file in which a live window records its history as it is played.
//!
//! A journal is a header followed by entries, which `format::parked` encodes. Entries are appended after each key
//! press without syncing, which is fast and survives the process being killed. When the window closes, its journal
//! remains as a *parked* window, and replaying the entries restores the window with its whole undo history.
//!
//! A power cut can lose a journal's unsynced data. Slots and wins are in other files, which are synced.

use std::io;
use std::path::{Path, PathBuf};

use super::files::{Files, FoundFile, ReplaceMode};
use super::notice::Notice;
use super::parked::{JournalContents, ParkedWindows};
use super::window_locks::{WindowAddress, WindowLock};
use crate::error::Error;
use crate::format::ParseError;
use crate::format::parked::{JournalHeader, write_frame, write_header};
use crate::format::status::WindowStatus;
use crate::games::window::WindowNumber;

/// The open journal of one live window. It holds the lock on the window's number.
pub struct Journal {
    parked: ParkedWindows,
    lock: WindowLock,
    /// The journal's file, or `None` if the file must not be touched. The journal then exists only in memory.
    path: Option<PathBuf>,
    state: State,
    /// Whether the last write failed. The player is told only of the first failure in a row.
    is_failing: bool,
}

/// How the journal's file compares with the window.
enum State {
    /// There is no file.
    Empty,
    /// There may be a file, but it does not describe the window as it is.
    Outdated,
    /// The next flush replaces the file with these contents.
    Replacing(JournalContents),
    /// The file is up to date, except for the entries in `unwritten`, which the next flush appends.
    Appending {
        unwritten: Vec<u8>,
        /// The length that the file should have. Any other length means that something else has changed the file.
        length: u64,
        /// How long the file was when it was opened or last replaced.
        base_length: u64,
    },
}

impl Journal {
    /// Opens the journal of a locked number. Also returns the window that is parked there, if there is one.
    ///
    /// A damaged file is set aside, and the entries before the damage are still returned.
    pub fn open(parked: &ParkedWindows, lock: WindowLock) -> (Self, Option<JournalContents>) {
        let address = lock.address;
        let path = lock.has_file().then(|| parked.path(address));
        let mut journal = Self { parked: parked.clone(), lock, path, state: State::Empty, is_failing: false };
        let mut contents = journal.read_file();

        // If this process parked the window but failed to write it, the copy in memory is newer than the file.
        if let Some(unwritten) = parked.take_unwritten(address, journal.file_length()) {
            journal.mark_outdated();
            contents = Some(unwritten);
        }
        (journal, contents.filter(|contents| !contents.entries.is_empty()))
    }

    /// Reads the journal's file, and sets `state` to match what was found.
    fn read_file(&mut self) -> Option<JournalContents> {
        let path = self.path.clone()?;
        match self.parked.read(self.address()) {
            Ok(FoundFile::Missing) => None,
            Ok(FoundFile::Parsed(file)) => {
                if let Some(damage) = &file.damaged_end {
                    self.set_aside(damage);
                } else if self.files().append(&path, &[]).is_ok() {
                    self.state = State::Appending {
                        unwritten: Vec::new(),
                        length: file.length,
                        base_length: file.length,
                    };
                } else {
                    // A read-only file cannot be appended to, but it can be replaced.
                    self.state = State::Outdated;
                }
                Some(file.contents)
            }
            Ok(FoundFile::Damaged(damage)) => {
                self.move_file_aside(damage);
                None
            }
            Err(error) => {
                self.parked.notices.push(Notice::LeftAlone(error));
                self.path = None;
                None
            }
        }
    }

    pub fn address(&self) -> WindowAddress {
        self.lock.address
    }

    pub fn number(&self) -> WindowNumber {
        self.lock.address.number
    }

    /// Returns whether the window's lock file has been deleted or replaced, as happens with the data directory.
    pub fn is_lost(&self) -> bool {
        self.lock.is_lost()
    }

    /// Writes the window's status file, which other processes read.
    pub fn publish(&mut self, status: WindowStatus) {
        self.lock.publish(status);
    }

    /// Returns whether [`Self::rewrite`] must be called before anything is added: because the file is missing or out
    /// of date, something else has changed it, or it has grown past the policy's limit.
    pub fn needs_rewrite(&self) -> bool {
        match &self.state {
            State::Empty | State::Outdated => true,
            State::Replacing(_) => false,
            State::Appending { length, base_length, .. } => {
                let was_changed_outside = self.file_length() != *length;
                let is_bloated =
                    self.parked.policy.journal_slack.is_some_and(|slack| *length > 2 * base_length + slack);
                was_changed_outside || is_bloated
            }
        }
    }

    /// Starts the journal afresh with the window's whole history. The next flush replaces the file in one step.
    pub fn rewrite(&mut self, header: JournalHeader, entries: Vec<u8>) {
        self.state = State::Replacing(JournalContents { header, entries });
    }

    /// Buffers an entry for the next flush. An empty or outdated journal drops the entry, because the
    /// [`Self::rewrite`] that must follow includes it.
    pub fn add(&mut self, entry: &[u8]) {
        match &mut self.state {
            State::Empty | State::Outdated => {}
            State::Replacing(contents) => contents.entries.extend(entry),
            State::Appending { unwritten, .. } => unwritten.extend(entry),
        }
    }

    /// Writes the buffered entries. If that fails, they stay buffered, and the next flush retries.
    pub fn flush(&mut self) {
        let has_unwritten = match &self.state {
            State::Empty | State::Outdated => false,
            State::Replacing(contents) => !contents.entries.is_empty(),
            State::Appending { unwritten, .. } => !unwritten.is_empty(),
        };
        if !has_unwritten || self.is_lost() {
            return;
        }
        let Some(path) = self.path.clone() else { return };
        let written = self.write_to(&path);
        if let Err(error) = &written
            && !self.is_failing
        {
            self.parked.notices.push(Notice::WindowNotWritten(Error::at(&path, error)));
        }
        self.is_failing = written.is_err();
    }

    fn write_to(&mut self, path: &Path) -> io::Result<()> {
        let files = &self.parked.dir.files;
        match &mut self.state {
            State::Empty | State::Outdated => {}
            State::Replacing(JournalContents { header, entries }) => {
                let bytes = [write_header(header), write_frame(entries)].concat();
                files.replace(path, &bytes, ReplaceMode::Unsynced)?;
                let length = bytes.len() as u64;
                self.state = State::Appending { unwritten: Vec::new(), length, base_length: length };
            }
            State::Appending { unwritten, length, .. } => {
                let frame = write_frame(unwritten);
                files.append(path, &frame)?;
                *length += frame.len() as u64;
                unwritten.clear();
            }
        }
        Ok(())
    }

    /// Records that replaying the entries would not give the window's current state, so a rewrite is needed.
    pub fn mark_outdated(&mut self) {
        self.state = State::Outdated;
    }

    /// Deletes the file, so that nothing is parked under this number.
    pub fn discard(&mut self) {
        if matches!(self.state, State::Empty) {
            return;
        }
        self.state = State::Empty;
        if let Some(path) = &self.path
            && !self.is_lost()
        {
            let _ = self.files().remove(path);
        }
    }

    /// Stops writing to the file, and leaves it as it is. The journal goes on in memory only.
    pub fn detach(&mut self) {
        self.path = None;
        self.state = State::Empty;
    }

    /// Detaches the journal and frees its number. Call this when [`Self::is_lost`], since any file at the journal's
    /// path may then be another window's.
    pub fn release(&mut self) {
        self.detach();
        self.lock.release();
    }

    /// Renames the file as damaged because of `error`, and pushes a notice for the player.
    pub fn set_aside(&mut self, error: &ParseError) {
        let path = self.path.clone().unwrap_or_default();
        self.move_file_aside(error.in_file(&path));
    }

    fn move_file_aside(&mut self, damage: Error) {
        self.state = State::Empty;
        let Some(path) = self.path.clone().filter(|path| self.files().exists(path)) else { return };
        match self.files().set_aside(&path, damage) {
            Ok(notice) => self.parked.notices.push(notice),
            Err(error) => {
                self.parked.notices.push(Notice::LeftAlone(error));
                self.detach();
            }
        }
    }

    fn files(&self) -> &dyn Files {
        &*self.parked.dir.files
    }

    /// Returns the file's current length, or 0 if there is no file.
    fn file_length(&self) -> u64 {
        self.path.as_ref().and_then(|path| self.files().length(path)).unwrap_or(0)
    }
}

/// Passes any unwritten entries to [`ParkedWindows`], so that this process can still reopen the window.
impl Drop for Journal {
    fn drop(&mut self) {
        let contents = match std::mem::replace(&mut self.state, State::Empty) {
            State::Replacing(contents) if !contents.entries.is_empty() => contents,
            State::Appending { unwritten, .. } if !unwritten.is_empty() => {
                let Some(mut contents) = self.parked.peek(self.address()) else { return };
                contents.entries.extend(unwritten);
                contents
            }
            _ => return,
        };
        self.parked.remember_unwritten(self.address(), contents, self.file_length());
    }
}
