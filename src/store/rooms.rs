//! Each Salo room's [`Attempt`], which holds its slots, shared between processes through one file.
//!
//! An attempt is changed only in a transaction, such as [`RoomFile::transact`]: it locks the file, reads it, calls
//! the caller's closure and writes the result. Callers need not handle recovery. A deleted file is written again, a
//! damaged one is set aside, and a win that cannot be written counts at once and is written later.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::entry::FINAL_ROOM_ID;
use super::files::FoundFile;
use super::notice::{Notice, Notices};
use super::room_copy::RoomCopy;
use super::{DataDir, built_in, random_id};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::salo::attempt::{Attempt, AttemptId};
use crate::games::salo::level::SaloLevel;

/// Opens rooms' files, and caches what this process knows of each room. A clone shares the cache.
#[derive(Clone)]
pub struct Rooms {
    dir: DataDir,
    notices: Notices,
    /// The cache. An entry remains after the player leaves its room, so that a failed write can still be retried.
    known: Rc<RefCell<BTreeMap<RoomCopy, KnownRoom>>>,
}

/// One room's file.
pub struct RoomFile {
    rooms: Rooms,
    room: RoomCopy,
    level: Arc<SaloLevel>,
    path: PathBuf,
    writer: WrittenBy,
}

/// Who writes a room's file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WrittenBy {
    /// Only the game does, so a file that does not parse is damaged, and is set aside.
    Game,
    /// The campaign's final room is solved by editing its file. A typo in that is left for the player to fix.
    GameAndPlayer,
}

/// What a transaction did.
pub struct Transaction<T> {
    /// The attempt as it was found, with whatever other processes have done to it.
    pub before: Attempt,
    pub after: Attempt,
    /// What the closure returned.
    pub result: T,
}

/// This process's cached attempt for one room, and its changes that are waiting to be written.
struct KnownRoom {
    level: Arc<SaloLevel>,
    /// The attempt as it was last read or written. It stands in for a file that is missing or damaged.
    last_seen: Option<Attempt>,
    unwritten_end: Option<UnwrittenEnd>,
    has_unwritten_help: bool,
    /// The error in the hand-edited file that the player was last told of.
    reported_typo: Option<Error>,
}

/// An attempt that was won while its file could not be written.
struct UnwrittenEnd {
    /// The id of the attempt that was won, which the file still holds.
    ended: AttemptId,
    /// The new attempt that replaces it.
    next: Attempt,
}

pub fn final_room_file_name() -> String {
    format!("{FINAL_ROOM_ID}.ron")
}

impl Rooms {
    pub(super) fn new(dir: &DataDir, notices: &Notices) -> Self {
        Self { dir: dir.clone(), notices: notices.clone(), known: Rc::default() }
    }

    /// Returns the file of `room`, without reading it.
    pub fn open(&self, room: RoomCopy, level: Arc<SaloLevel>) -> RoomFile {
        let is_final_room =
            built_in::final_room().is_some_and(|entry| format::fingerprint(&entry.level) == room.level);
        let writer = if is_final_room { WrittenBy::GameAndPlayer } else { WrittenBy::Game };
        let name = if is_final_room { final_room_file_name() } else { format!("{room}.ron") };
        let path = self.dir.paths.slots_folder(room).join(name);
        let file = RoomFile { rooms: self.clone(), room, level, path, writer };
        file.known().convert_to(&file.level);
        file
    }

    /// Returns the text of the final room's file, or `None` if there is none to read.
    pub fn final_room_text(&self) -> Option<String> {
        self.dir.files.parse_text(&self.final_room_path(), MAX_TEXT_BYTES, |text| Ok(text.to_owned())).ok()
    }

    /// Replaces the final room's file as a text editor would, whether or not `text` parses.
    pub fn write_final_room_text(&self, text: &str) -> Result<()> {
        self.dir.files.write_text(&self.final_room_path(), text)
    }

    fn final_room_path(&self) -> PathBuf {
        self.dir.paths.own_slots_folder().join(final_room_file_name())
    }

    /// Returns whether any room has a win or help that is waiting for [`Self::retry`].
    pub fn has_unwritten(&self) -> bool {
        self.known.borrow().values().any(KnownRoom::has_unwritten)
    }

    /// Tries again to write the wins and the help that could not be written.
    pub fn retry(&self) {
        let mut unwritten = Vec::new();
        for (room, known) in self.known.borrow().iter() {
            if known.has_unwritten() {
                unwritten.push((*room, Arc::clone(&known.level)));
            }
        }
        for (room, level) in unwritten {
            let _ = self.open(room, level).write_back();
        }
    }
}

impl RoomFile {
    /// Returns the attempt as it is now. The file is replaced whole, so this needs no lock.
    ///
    /// If the file cannot be read, a notice says so, and the attempt is as it was last seen.
    pub fn read(&self) -> Attempt {
        if let Err(error) = self.refresh_last_seen() {
            self.rooms.notices.push(Notice::LeftAlone(error));
        }
        let known = self.known();
        known.with_unwritten(known.last_seen.clone().unwrap_or_default())
    }

    /// Reads, changes and writes the attempt as one step. After an error, the attempt is as it was.
    pub fn transact<T>(&self, change: impl FnOnce(&mut Attempt) -> T) -> Result<Transaction<T>> {
        let _lock = self.rooms.dir.files.lock_beside(&self.path)?;
        let (in_file, before) = self.read_under_lock()?;
        let transaction = Transaction::run(before, change);
        self.write(&transaction.after, in_file.as_ref())?;
        Ok(transaction)
    }

    /// Like [`Self::transact`], but never fails. Use it to record a win or help.
    ///
    /// If the file cannot be locked, read or written, the change counts in this process at once, and [`Rooms::retry`]
    /// writes it later.
    pub fn transact_or_defer<T>(&self, change: impl FnOnce(&mut Attempt) -> T) -> Transaction<T> {
        let lock = self.rooms.dir.files.lock_beside(&self.path);
        let read = lock.as_ref().ok().and_then(|_| self.read_under_lock().ok());
        let transaction = match read {
            Some((in_file, before)) => {
                let transaction = Transaction::run(before, change);
                if self.write(&transaction.after, in_file.as_ref()).is_ok() {
                    return transaction;
                }
                transaction
            }
            None => {
                drop(lock);
                Transaction::run(self.read(), change)
            }
        };
        self.known().defer(&transaction.before, &transaction.after);
        transaction
    }

    /// Returns the file's path, or `None` if slots are in memory only.
    pub fn path(&self) -> Option<&Path> {
        if self.rooms.dir.is_in_memory { None } else { Some(&self.path) }
    }

    /// Returns whether this is the final room's file, which the player edits by hand.
    pub fn is_edited_by_player(&self) -> bool {
        self.writer == WrittenBy::GameAndPlayer
    }

    /// Returns whether [`Self::read`] reflects the file. It does not if the file cannot be opened, is from a later
    /// release, or has a typo that the player has yet to fix.
    pub fn is_readable(&self) -> bool {
        match self.parse() {
            Ok(FoundFile::Damaged(_)) => self.writer == WrittenBy::Game,
            Ok(FoundFile::Parsed(_) | FoundFile::Missing) => true,
            Err(_) => false,
        }
    }

    /// Recreates a missing file from the cached attempt. The final room's file is created even if it has never
    /// existed, so that the player can find it.
    pub fn restore_if_missing(&self) {
        let should_exist = self.is_edited_by_player() || self.known().last_seen.is_some();
        if should_exist && !self.rooms.dir.files.exists(&self.path) {
            let _ = self.write_back();
        }
    }

    /// Sets the hand-edited file aside if it does not parse, so that the player can start over without fixing it.
    pub fn set_aside_if_mistyped(&self) {
        if self.is_edited_by_player()
            && let Ok(FoundFile::Damaged(typo)) = self.parse()
        {
            let set_aside = self.rooms.dir.files.set_aside(&self.path, typo);
            self.rooms.notices.push(set_aside.unwrap_or_else(Notice::LeftAlone));
        }
    }

    /// Writes the cached attempt and any deferred changes to the file, by running an empty transaction.
    fn write_back(&self) -> Result<()> {
        self.transact(|_| ()).map(drop)
    }

    fn refresh_last_seen(&self) -> Result<()> {
        match (self.parse()?, self.writer) {
            (FoundFile::Missing, _) => {}
            (FoundFile::Parsed(attempt), _) => {
                self.known().last_seen = Some(attempt);
                self.report_typo(None);
            }
            (FoundFile::Damaged(_), WrittenBy::Game) => self.write_back()?,
            (FoundFile::Damaged(typo), WrittenBy::GameAndPlayer) => {
                // An empty file is not a typo: an editor or a shell truncates a file just before writing it.
                if self.rooms.dir.files.length(&self.path) != Some(0) {
                    self.report_typo(Some(typo));
                }
            }
        }
        Ok(())
    }

    /// Pushes a notice when the file's parse error changes. `None` means that the file parses.
    fn report_typo(&self, typo: Option<Error>) {
        let mut known = self.known();
        if known.reported_typo != typo {
            known.reported_typo.clone_from(&typo);
            self.rooms.notices.push(typo.map_or(Notice::EditedSlotFixed, Notice::EditedSlotBroken));
        }
    }

    /// Reads the file for a transaction. The caller holds the lock.
    ///
    /// Returns what the file holds, or `None` if it must be written even if nothing changes. Also returns the attempt
    /// to change, which includes any deferred changes.
    fn read_under_lock(&self) -> Result<(Option<Attempt>, Attempt)> {
        let found = self.parse()?;
        let mut known = self.known();
        let last_seen = known.last_seen.clone();
        let (in_file, attempt) = match (found, self.writer) {
            (FoundFile::Parsed(attempt), _) => {
                known.last_seen = Some(attempt.clone());
                (Some(attempt.clone()), attempt)
            }
            // A room in which nothing has happened needs no file.
            (FoundFile::Missing, WrittenBy::Game) => {
                (Some(Attempt::default()), last_seen.unwrap_or_default())
            }
            (FoundFile::Missing, WrittenBy::GameAndPlayer) => (None, last_seen.unwrap_or_default()),
            (FoundFile::Damaged(damage), WrittenBy::Game) => {
                self.rooms.notices.push(self.rooms.dir.files.set_aside(&self.path, damage)?);
                (None, last_seen.unwrap_or_else(|| Attempt::after_damage(AttemptId(random_id()))))
            }
            (FoundFile::Damaged(typo), WrittenBy::GameAndPlayer) => return Err(typo),
        };
        Ok((in_file, known.with_unwritten(attempt)))
    }

    /// Writes `attempt`, unless the file has it already. The caller holds the lock.
    fn write(&self, attempt: &Attempt, in_file: Option<&Attempt>) -> Result<()> {
        if in_file != Some(attempt) {
            let text = match self.writer {
                WrittenBy::Game => format::attempt::write(attempt, &self.level),
                WrittenBy::GameAndPlayer => format::final_room::write(attempt, &self.level),
            };
            self.rooms.dir.files.write_data_file(&self.path, &text)?;
        }
        let mut known = self.known();
        known.last_seen = Some(attempt.clone());
        known.unwritten_end = None;
        known.has_unwritten_help = false;
        Ok(())
    }

    fn parse(&self) -> Result<FoundFile<Attempt>> {
        self.rooms.dir.files.parse_data_file(&self.path, |text| match self.writer {
            WrittenBy::Game => format::attempt::parse(text, &self.level),
            WrittenBy::GameAndPlayer => {
                let last_seen = self.known().last_seen.clone().unwrap_or_default();
                format::final_room::parse(text, &self.level, &last_seen)
            }
        })
    }

    fn known(&self) -> RefMut<'_, KnownRoom> {
        RefMut::map(self.rooms.known.borrow_mut(), |rooms| {
            rooms.entry(self.room).or_insert_with(|| KnownRoom::new(Arc::clone(&self.level)))
        })
    }
}

impl<T> Transaction<T> {
    fn run(before: Attempt, change: impl FnOnce(&mut Attempt) -> T) -> Self {
        let mut after = before.clone();
        let result = change(&mut after);
        Self { before, after, result }
    }
}

impl KnownRoom {
    fn new(level: Arc<SaloLevel>) -> Self {
        Self { level, last_seen: None, unwritten_end: None, has_unwritten_help: false, reported_typo: None }
    }

    /// Reorders the cached attempt's switches and walls to match `level`.
    ///
    /// Levels with the same fingerprint share a file, but may list their switches in different orders. The file
    /// stores them by key, so writing the attempt as text and parsing it again does the conversion.
    fn convert_to(&mut self, level: &Arc<SaloLevel>) {
        let text = self.last_seen.take().map(|attempt| format::attempt::write(&attempt, &self.level));
        self.last_seen = text.and_then(|text| format::attempt::parse(&text, level).ok());
        self.level = Arc::clone(level);
    }

    fn has_unwritten(&self) -> bool {
        self.unwritten_end.is_some() || self.has_unwritten_help
    }

    /// Returns `attempt` as it would be if every write had succeeded.
    fn with_unwritten(&self, mut attempt: Attempt) -> Attempt {
        if let Some(end) = &self.unwritten_end
            && end.ended == attempt.id
        {
            attempt = end.next.clone();
        }
        attempt.helped |= self.has_unwritten_help;
        attempt
    }

    /// Remembers the win or the help that turned `before` into `after`.
    fn defer(&mut self, before: &Attempt, after: &Attempt) {
        if after.id == before.id {
            self.has_unwritten_help |= after.helped && !before.helped;
            return;
        }
        // After two unwritten wins in a row, the file still holds the attempt from before the first.
        let ended = match &self.unwritten_end {
            Some(earlier) if earlier.next.id == before.id => earlier.ended,
            _ => before.id,
        };
        self.unwritten_end = Some(UnwrittenEnd { ended, next: after.clone() });
        self.has_unwritten_help = false;
    }
}
