//! Each Salo room's [`Attempt`], which holds its slots, shared between processes through one file.
//!
//! [`RoomFile::transact`] is the only way to change an attempt: it locks the file, reads it, calls the caller's
//! closure and writes the result. Recovery stays in here. A deleted file is written again, a damaged one is set
//! aside, and a win that cannot be written counts at once and is written later.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::entry::FINAL_ROOM_ID;
use super::files::Found;
use super::notice::{Notice, Notices};
use super::room_id::RoomId;
use super::{DataDir, built_in, random_id};
use crate::error::{Error, Result};
use crate::format;
use crate::games::salo::attempt::{Attempt, AttemptId};
use crate::games::salo::level::Level;

#[derive(Clone)]
pub struct Rooms {
    dir: DataDir,
    notices: Notices,
    /// It outlasts a visit, so that a write which failed can be tried again after the player has left the room.
    known: Rc<RefCell<BTreeMap<RoomId, KnownRoom>>>,
}

/// One room's file.
pub struct RoomFile {
    rooms: Rooms,
    room: RoomId,
    level: Arc<Level>,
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

/// What this process knows of a room, apart from its file.
struct KnownRoom {
    level: Arc<Level>,
    /// The attempt as it was last read or written. It stands in for a file that is missing or damaged.
    last_seen: Option<Attempt>,
    unwritten_end: Option<UnwrittenEnd>,
    has_unwritten_help: bool,
    /// The error in the hand-edited file that the player was last told of.
    reported_typo: Option<Error>,
}

/// An attempt that was won while its file could not be written.
struct UnwrittenEnd {
    ended: AttemptId,
    next: Attempt,
}

impl Rooms {
    pub(super) fn new(dir: &DataDir, notices: &Notices) -> Self {
        Self { dir: dir.clone(), notices: notices.clone(), known: Rc::default() }
    }

    pub fn open(&self, room: RoomId, level: Arc<Level>) -> RoomFile {
        let is_final_room =
            built_in::final_room().is_some_and(|last| format::fingerprint(&last.level) == room.level);
        let writer = if is_final_room { WrittenBy::GameAndPlayer } else { WrittenBy::Game };
        let name = if is_final_room { format!("{FINAL_ROOM_ID}.ron") } else { format!("{room}.ron") };
        let path = self.dir.paths.slots_of(room).join(name);
        let file = RoomFile { rooms: self.clone(), room, level, path, writer };
        file.known().convert_to(&file.level);
        file
    }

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

    /// Does what [`Self::transact`] does, for a win or for help, which a stuck lock or a full disk must not undo.
    /// If the file cannot be written, the change counts in this process at once, and is written later.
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
        if self.rooms.dir.is_stand_in { None } else { Some(&self.path) }
    }

    pub fn is_edited_by_player(&self) -> bool {
        self.writer == WrittenBy::GameAndPlayer
    }

    /// Whether the file says what the attempt is. It does not if it cannot be opened, is from a later release, or
    /// has a typo that is waiting to be fixed.
    pub fn is_readable(&self) -> bool {
        match self.parse() {
            Ok(Found::Damaged(_)) => self.writer == WrittenBy::Game,
            Ok(Found::Whole(_) | Found::Nothing) => true,
            Err(_) => false,
        }
    }

    /// Writes the file if it is missing, and if the player may look for it or it has been deleted.
    pub fn restore_if_missing(&self) {
        let should_exist = self.is_edited_by_player() || self.known().last_seen.is_some();
        if should_exist && !self.rooms.dir.files.exists(&self.path) {
            let _ = self.write_back();
        }
    }

    /// Sets a hand-edited file aside if it has a typo, for a player who would sooner start over than fix it.
    pub fn set_aside_if_mistyped(&self) {
        if self.is_edited_by_player()
            && let Ok(Found::Damaged(typo)) = self.parse()
        {
            let set_aside = self.rooms.dir.files.set_aside(&self.path, typo);
            self.rooms.notices.push(set_aside.unwrap_or_else(Notice::LeftAlone));
        }
    }

    /// Brings the file up to date with what this process knows.
    fn write_back(&self) -> Result<()> {
        self.transact(|_| ()).map(drop)
    }

    fn refresh_last_seen(&self) -> Result<()> {
        match (self.parse()?, self.writer) {
            (Found::Nothing, _) => {}
            (Found::Whole(attempt), _) => {
                self.known().last_seen = Some(attempt);
                self.report_typo(None);
            }
            (Found::Damaged(_), WrittenBy::Game) => self.write_back()?,
            (Found::Damaged(typo), WrittenBy::GameAndPlayer) => {
                // An editor or a shell empties a file just before it writes it.
                if self.rooms.dir.files.length(&self.path) != Some(0) {
                    self.report_typo(Some(typo));
                }
            }
        }
        Ok(())
    }

    /// Tells the player of each new typo once, and then of its being fixed.
    fn report_typo(&self, typo: Option<Error>) {
        let mut known = self.known();
        if known.reported_typo != typo {
            known.reported_typo.clone_from(&typo);
            self.rooms.notices.push(typo.map_or(Notice::EditedSlotFixed, Notice::EditedSlotBroken));
        }
    }

    /// Returns two attempts: the one that the file stands for, or `None` if the file must be written whatever
    /// happens, and the one to go on from.
    fn read_under_lock(&self) -> Result<(Option<Attempt>, Attempt)> {
        let found = self.parse()?;
        let mut known = self.known();
        let last_seen = known.last_seen.clone();
        let (in_file, attempt) = match (found, self.writer) {
            (Found::Whole(attempt), _) => {
                known.last_seen = Some(attempt.clone());
                (Some(attempt.clone()), attempt)
            }
            // A room in which nothing has happened needs no file.
            (Found::Nothing, WrittenBy::Game) => (Some(Attempt::default()), last_seen.unwrap_or_default()),
            (Found::Nothing, WrittenBy::GameAndPlayer) => (None, last_seen.unwrap_or_default()),
            (Found::Damaged(damage), WrittenBy::Game) => {
                self.rooms.notices.push(self.rooms.dir.files.set_aside(&self.path, damage)?);
                (None, last_seen.unwrap_or_else(|| Attempt::after_damage(AttemptId(random_id()))))
            }
            (Found::Damaged(typo), WrittenBy::GameAndPlayer) => return Err(typo),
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
            self.rooms.dir.files.write_save(&self.path, &text)?;
        }
        let mut known = self.known();
        known.last_seen = Some(attempt.clone());
        known.unwritten_end = None;
        known.has_unwritten_help = false;
        Ok(())
    }

    fn parse(&self) -> Result<Found<Attempt>> {
        self.rooms.dir.files.parse_save(&self.path, |text| match self.writer {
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
    fn new(level: Arc<Level>) -> Self {
        Self { level, last_seen: None, unwritten_end: None, has_unwritten_help: false, reported_typo: None }
    }

    /// Two copies of a room share a file, but may list their switches in different orders. The file's text is the
    /// same for both, so a trip through it puts the last seen attempt in the order of `level`.
    fn convert_to(&mut self, level: &Arc<Level>) {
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
