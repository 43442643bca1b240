//! The file in which a live window records all that happens to it.
//!
//! A journal is a header and then entries, which the game encodes. It is appended to after each key and never
//! synced, so it costs a key nothing and loses nothing to a kill. Once its window's number is free, the journal is
//! a *parked* window, and replaying it brings the window back with its whole undo history. A power cut can cost a
//! parked window, but never a slot or a win, which are synced.

use std::io;
use std::path::{Path, PathBuf};

use super::files::{Files, Found, ReplaceMode};
use super::notice::Notice;
use super::parked::{JournalContents, ParkedWindows};
use super::window_locks::{WindowAddress, WindowLock};
use crate::error::Error;
use crate::format::ParseError;
use crate::format::parked::{Header, write_frame, write_header};
use crate::format::status::WindowStatus;
use crate::games::window::WindowNumber;

pub struct Journal {
    parked: ParkedWindows,
    lock: WindowLock,
    /// `None` if the journal must not touch its file, and so lasts only as long as the process.
    path: Option<PathBuf>,
    state: State,
    /// Whether the last write failed. The player is told only of the first failure in a row.
    is_failing: bool,
}

enum State {
    /// There is no file.
    Empty,
    /// There may be a file, but it does not describe the window as it is.
    Outdated,
    /// The next write replaces the file with these.
    Replacing(JournalContents),
    /// The file describes the window, apart from `unwritten`.
    Appending {
        unwritten: Vec<u8>,
        length: u64,
        /// How long the file was when it was opened or last replaced.
        first_length: u64,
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

        // What this process could not write is newer than the file, unless another process has written since.
        if let Some(unwritten) = parked.take_unwritten(address, journal.file_length()) {
            journal.mark_outdated();
            contents = Some(unwritten);
        }
        (journal, contents.filter(|contents| !contents.entries.is_empty()))
    }

    fn read_file(&mut self) -> Option<JournalContents> {
        let path = self.path.clone()?;
        match self.parked.read(self.address()) {
            Ok(Found::Nothing) => None,
            Ok(Found::Whole(file)) => {
                if let Some(damage) = &file.damaged_end {
                    self.set_aside(damage);
                } else if self.files().append(&path, &[]).is_ok() {
                    self.state = State::Appending {
                        unwritten: Vec::new(),
                        length: file.length,
                        first_length: file.length,
                    };
                } else {
                    // A read-only file cannot be appended to, but it can be replaced.
                    self.state = State::Outdated;
                }
                Some(file.contents)
            }
            Ok(Found::Damaged(damage)) => {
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

    /// Whether the window has lost its number, because the data directory was deleted or replaced.
    pub fn is_lost(&self) -> bool {
        self.lock.is_lost()
    }

    pub fn publish(&mut self, status: WindowStatus) {
        self.lock.publish(status);
    }

    /// Whether [`Self::rewrite`] must be called before anything is added.
    pub fn needs_rewrite(&self) -> bool {
        match &self.state {
            State::Empty | State::Outdated => true,
            State::Replacing(_) => false,
            State::Appending { length, first_length, .. } => {
                let was_changed_outside = self.file_length() != *length;
                let is_bloated =
                    self.parked.policy.journal_slack.is_some_and(|slack| *length > 2 * first_length + slack);
                was_changed_outside || is_bloated
            }
        }
    }

    /// Starts the journal afresh with the window's whole history. The next flush replaces the file in one step.
    pub fn rewrite(&mut self, header: Header, entries: Vec<u8>) {
        self.state = State::Replacing(JournalContents { header, entries });
    }

    /// Adds an entry. It is dropped if the journal needs a rewrite, which will include it.
    pub fn add(&mut self, entry: &[u8]) {
        match &mut self.state {
            State::Empty | State::Outdated => {}
            State::Replacing(contents) => contents.entries.extend(entry),
            State::Appending { unwritten, .. } => unwritten.extend(entry),
        }
    }

    /// Writes what has been added. What cannot be written is kept for the next try.
    pub fn flush(&mut self) {
        let has_news = match &self.state {
            State::Empty | State::Outdated => false,
            State::Replacing(contents) => !contents.entries.is_empty(),
            State::Appending { unwritten, .. } => !unwritten.is_empty(),
        };
        if !has_news || self.is_lost() {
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
                self.state = State::Appending { unwritten: Vec::new(), length, first_length: length };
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

    /// Notes that the window is no longer as the entries say, so that the journal needs a rewrite.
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

    /// Leaves the file as it is from now on. The window goes on in memory.
    pub fn detach(&mut self) {
        self.path = None;
        self.state = State::Empty;
    }

    /// Frees the number of a journal that [`Self::is_lost`], and leaves whatever file is now in its place alone.
    pub fn release(&mut self) {
        self.detach();
        self.lock.release();
    }

    /// Moves the file out of the way because its entries make no sense, and tells the player.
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

    /// Returns 0 if there is no file.
    fn file_length(&self) -> u64 {
        self.path.as_ref().and_then(|path| self.files().length(path)).unwrap_or(0)
    }
}

/// Hands what could not be written to [`ParkedWindows`], so that it lasts as long as the process.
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
