//! The file in which a live window keeps all that happens to it. Once the number is free, that is a parked window.
//!
//! It is added to and not synced, which costs a key nothing and loses nothing to a kill.

use std::fs::{self, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::claims::{Address, Claim};
use super::files::{self, Found};
use super::notice::Notice;
use super::parked::{self, Contents};
use crate::error::Error;
use crate::format::ParseError;
use crate::format::parked::{Header, write_frame, write_header};
use crate::format::status::Status;
use crate::games::window::WindowNumber;

pub struct Journal {
    claim: Claim,
    /// `None` if it must stay in memory.
    path: Option<PathBuf>,
    /// `None` until it has been started.
    header: Option<Header>,
    /// The file, and how much of it is whole.
    file: Option<(Handle, u64)>,
    /// How long the file was when it was opened or last replaced.
    first_length: u64,
    /// The entries that are not in the file.
    unwritten: Vec<u8>,
    /// The player has been told that writing fails.
    is_failing: bool,
}

impl Journal {
    /// With the window that is parked under the claim's number, if there is one. Damage costs what follows it.
    pub fn open(claim: Claim) -> (Self, Option<Contents>) {
        let (store, address) = (claim.store.clone(), claim.address);
        let path = store.parked_file(address).filter(|_| claim.is_on_disk());
        let mut journal = Self {
            claim,
            path,
            header: None,
            file: None,
            first_length: 0,
            unwritten: Vec::new(),
            is_failing: false,
        };
        let mut stored = None;
        match journal.path.as_deref().map_or(Ok(Found::Nothing), |path| parked::read(path, address)) {
            Ok(Found::Nothing) => {}
            Ok(Found::Whole((contents, Ok(length)))) => {
                let file =
                    journal.path.as_ref().and_then(|path| OpenOptions::new().write(true).open(path).ok());
                journal.file = file.and_then(|file| Handle::from_file(file).ok()).map(|file| (file, length));
                journal.header = journal.file.is_some().then(|| contents.header.clone());
                stored = Some(contents);
            }
            Ok(Found::Whole((contents, Err(damage)))) => {
                journal.keep_aside(&damage);
                stored = Some(contents);
            }
            Ok(Found::Damaged(damage)) => journal.keep_aside_for(damage),
            Err(error) => {
                store.notice(Notice::LeftAlone(error));
                journal.path = None;
            }
        }
        // What this process could not write is newer, unless someone else has written since.
        let length = journal.length_on_disk();
        journal.first_length = length;
        if let Some((contents, _)) =
            store.0.parked_in_memory.borrow_mut().remove(&address).filter(|(_, then)| *then == length)
        {
            journal.header = None;
            stored = Some(contents);
        }
        (journal, stored.filter(|contents| !contents.entries.is_empty()))
    }

    fn length_on_disk(&self) -> u64 {
        self.path.as_ref().and_then(|path| fs::metadata(path).ok()).map_or(0, |file| file.len())
    }

    pub fn number(&self) -> WindowNumber {
        self.claim.address.number
    }

    pub fn address(&self) -> Address {
        self.claim.address
    }

    pub fn is_lost(&self) -> bool {
        self.claim.is_lost()
    }

    /// Frees the number of a journal that [`Self::is_lost`], and leaves whatever is now in its place alone.
    pub fn give_up(&mut self) {
        self.leave_alone();
        self.claim.give_up();
    }

    /// From now on it is only in memory, and its file stays as it is.
    pub fn leave_alone(&mut self) {
        (self.path, self.header, self.file) = (None, None, None);
    }

    pub fn publish(&mut self, status: Status) {
        if !self.is_lost() {
            self.claim.publish(status);
        }
    }

    /// Names the file and moves it out of the way, for a fault in what its entries mean.
    pub fn keep_aside(&mut self, fault: &ParseError) {
        let path = self.path.clone().unwrap_or_default();
        self.keep_aside_for(fault.in_file(&path));
    }

    fn keep_aside_for(&mut self, damage: Error) {
        (self.header, self.file) = (None, None);
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return };
        let notice = files::keep_aside(path, damage).unwrap_or_else(|error| {
            self.path = None;
            Notice::LeftAlone(error)
        });
        self.claim.store.notice(notice);
    }

    /// Whether it can be added to. If not, it must be started with all that the window has.
    pub fn is_started(&self) -> bool {
        let is_gone = |(file, path): (&(Handle, u64), &PathBuf)| !files::is_at(&file.0, path);
        if let (Some(slack), Some((_, length))) = (self.claim.store.policy().journal_slack, &self.file)
            && *length > 2 * self.first_length + slack
        {
            return false;
        }
        self.header.is_some() && !self.file.as_ref().zip(self.path.as_ref()).is_some_and(is_gone)
    }

    /// The next write replaces the file, in one step.
    pub fn start(&mut self, header: Header, entries: Vec<u8>) {
        (self.header, self.file, self.unwritten) = (Some(header), None, entries);
    }

    /// Has it started again, for a window that is no longer as its entries say.
    pub fn stop(&mut self) {
        self.header = None;
    }

    pub fn add(&mut self, entry: &[u8]) {
        if self.header.is_some() {
            self.unwritten.extend(entry);
        }
    }

    /// What cannot be written is kept for the next try.
    pub fn write(&mut self) {
        if self.header.is_none() || self.unwritten.is_empty() || self.is_lost() {
            return;
        }
        let Some(path) = self.path.clone() else { return };
        match self.write_to(&path) {
            Ok(()) => (self.unwritten, self.is_failing) = (Vec::new(), false),
            Err(_) if self.is_failing => {}
            Err(error) => {
                self.is_failing = true;
                self.claim.store.notice(Notice::WindowNotKept(Error::at(&path, error)));
            }
        }
    }

    fn write_to(&mut self, path: &Path) -> io::Result<()> {
        let frame = write_frame(&self.unwritten);
        if let Some((handle, length)) = &mut self.file {
            let file = handle.as_file_mut();
            let added = file.seek(SeekFrom::Start(*length)).and_then(|_| file.write_all(&frame));
            added.inspect_err(|_| _ = file.set_len(*length))?;
            *length += frame.len() as u64;
        } else if let Some(header) = &self.header {
            let path = &files::behind_links(path);
            let (temporary, bytes) = (path.with_extension("tmp"), [write_header(header), frame].concat());
            let mut file = files::in_folder(&temporary, fs::File::create)?;
            let replaced = file.write_all(&bytes).and_then(|()| fs::rename(&temporary, path));
            replaced.inspect_err(|_| _ = fs::remove_file(&temporary))?;
            self.first_length = bytes.len() as u64;
            self.file = Some((Handle::from_file(file)?, self.first_length));
        }
        Ok(())
    }

    /// Nothing is parked under its number now.
    pub fn discard(&mut self) {
        let may_have_a_file = self.header.take().is_some() | self.file.take().is_some();
        if let Some(path) = self.path.as_ref().filter(|_| may_have_a_file && !self.is_lost()) {
            let _ = fs::remove_file(path);
        }
    }
}

/// What could not be written lasts as long as the process.
impl Drop for Journal {
    fn drop(&mut self) {
        let Some(header) = self.header.take().filter(|_| !self.unwritten.is_empty()) else { return };
        let (store, address) = (&self.claim.store, self.claim.address);
        let mut entries = Vec::new();
        if self.file.is_some() {
            let Some(stored) = store.peek_parked(address) else { return };
            entries = stored.entries;
        }
        entries.append(&mut self.unwritten);
        let length = self.length_on_disk();
        store.0.parked_in_memory.borrow_mut().insert(address, (Contents { header, entries }, length));
    }
}
