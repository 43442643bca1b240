//! A room's attempt, shared between processes under one lock. What a command does to it is not decided here.

use std::path::PathBuf;
use std::sync::Arc;

use super::entry::{Entry, LAST_ROOM_ID};
use super::files::{self, Found, Lock};
use super::notice::Notice;
use super::room::Room;
use super::{Store, built_in, random_id};
use crate::error::{Error, Result};
use crate::format;
use crate::games::Level as AnyLevel;
use crate::games::salo::attempt::{Attempt, AttemptId, Command, Ending};
use crate::games::salo::level::Level;

/// What this process knows of a room, apart from its file.
#[derive(Clone)]
pub(super) struct KnownAttempt {
    level: Arc<Level>,
    /// It stands in for a file that is missing or damaged.
    last_seen: Option<Attempt>,
    /// An attempt that was won while its file could not be written, and the one that must replace it.
    unwritten_end: Option<(AttemptId, Attempt)>,
    unwritten_help: bool,
    /// What was last found wrong with a file that the player edits.
    mistake: Option<Error>,
}

impl KnownAttempt {
    /// `attempt`, with what could not be written to it.
    fn completed(&self, mut attempt: Attempt) -> Attempt {
        if let Some((_, next)) = self.unwritten_end.as_ref().filter(|(won, _)| *won == attempt.id) {
            attempt = next.clone();
        }
        if self.unwritten_help {
            let _ = attempt.apply(&self.level, Command::Help);
        }
        attempt
    }

    fn is_unwritten(&self) -> bool {
        self.unwritten_end.is_some() || self.unwritten_help
    }
}

pub struct SharedAttempt {
    store: Store,
    level: Arc<Level>,
    room: Room,
    file: RoomFile,
}

/// Who writes a room's file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RoomFile {
    /// Only the game, so what cannot be read is damage, and is put aside.
    Own,
    /// The player too, so what cannot be read is a mistake, and is left to be mended.
    Edited,
}

impl SharedAttempt {
    pub fn new(store: &Store, level: Arc<Level>, room: Room) -> Self {
        let is_last =
            built_in::last_room().is_some_and(|last| format::fingerprint(&last.level) == room.level);
        let file = if is_last { RoomFile::Edited } else { RoomFile::Own };
        let shared = Self { store: store.clone(), level, room, file };
        shared.with_known(|known| {
            // A copy of a room may list its switches in another order, so what is known must be put in this one's.
            let text = known.last_seen.take().map(|attempt| format::attempt::write(&attempt, &known.level));
            known.last_seen = text.and_then(|text| format::attempt::parse(&text, &shared.level).ok());
            known.level = Arc::clone(&shared.level);
        });
        shared
    }

    /// `None` if slots are in memory only.
    pub fn path(&self) -> Option<PathBuf> {
        let name = match self.file {
            RoomFile::Own => format!("{}.ron", self.room),
            RoomFile::Edited => format!("{LAST_ROOM_ID}.ron"),
        };
        self.store.writable().map(|paths| paths.slots_of(self.room).join(name))
    }

    fn with_known<T>(&self, work: impl FnOnce(&mut KnownAttempt) -> T) -> T {
        let unknown = || KnownAttempt {
            level: Arc::clone(&self.level),
            last_seen: None,
            unwritten_end: None,
            unwritten_help: false,
            mistake: None,
        };
        work(self.store.0.attempts.borrow_mut().entry(self.room).or_insert_with(unknown))
    }

    fn find(&self) -> Result<Found<Attempt>> {
        let Some(path) = self.path() else { return Ok(Found::Nothing) };
        files::read_own(&path, |text| match self.file {
            RoomFile::Own => format::attempt::parse(text, &self.level),
            RoomFile::Edited => {
                let known = self.with_known(|known| known.last_seen.clone()).unwrap_or_default();
                format::slot_file::parse(text, &self.level, &known)
            }
        })
    }

    fn text(&self, attempt: &Attempt) -> String {
        match self.file {
            RoomFile::Own => format::attempt::write(attempt, &self.level),
            RoomFile::Edited => format::slot_file::write(attempt, &self.level),
        }
    }

    /// Makes sure that a file which the player may edit is there to be found.
    pub fn lay_out(&self) {
        if self.file == RoomFile::Own {
            return;
        }
        Self::migrate_last_room_win(&self.store);
        if self.path().is_some_and(|path| !path.exists()) {
            let _ = self.change(|_| ());
        }
    }

    /// Format 1 of the progress has no place for this win. Only the room's own file has it, until a start over.
    pub fn migrate_last_room_win(store: &Store) {
        if store.player().is_guest() {
            return;
        }
        let Some(Entry { level: level @ AnyLevel::Salo(room), .. }) = built_in::last_room() else { return };
        let attempt =
            Self::new(store, Arc::new(room.clone()), Room::hosts(format::fingerprint(level))).read();
        if matches!(attempt.after, Some(Ending::Won(_))) {
            let _ = store.record_last_room_won();
        }
    }

    /// Puts an edited file aside if it has a mistake, for a player who would sooner start over than mend it.
    pub fn give_up_on_mistake(&self) {
        if let (RoomFile::Edited, Some(path), Ok(Found::Damaged(mistake))) =
            (self.file, self.path(), self.find())
        {
            self.store.notice(files::keep_aside(&path, mistake).unwrap_or_else(Notice::LeftAlone));
        }
    }

    /// Not if its file cannot be opened, is from a later format, or is waiting to be mended.
    pub fn is_readable(&self) -> bool {
        self.find().is_ok_and(|found| self.file == RoomFile::Own || !matches!(found, Found::Damaged(_)))
    }

    /// Writes the file again if it has been deleted.
    pub fn restore(&self) {
        let is_known = self.with_known(|known| known.last_seen.is_some());
        if is_known && self.path().is_some_and(|path| !path.exists()) {
            let _ = self.change(|_| ());
        }
    }

    /// The attempt as it is now. Files are replaced whole, so this needs no lock.
    pub fn read(&self) -> Attempt {
        let read = self.find().and_then(|found| {
            match found {
                Found::Whole(attempt) => {
                    self.with_known(|known| known.last_seen = Some(attempt));
                    self.tell_of_mistake(None);
                }
                // An editor or a shell empties a file just before it writes it.
                Found::Damaged(_)
                    if self.file == RoomFile::Edited
                        && self.path().is_some_and(|path| files::is_empty(&path)) => {}
                Found::Damaged(mistake) if self.file == RoomFile::Edited => {
                    self.tell_of_mistake(Some(mistake))
                }
                Found::Damaged(_) => self.change(|_| ())?,
                Found::Nothing => {}
            }
            Ok(())
        });
        if let Err(error) = read {
            self.store.notice(Notice::LeftAlone(error));
        }
        self.with_known(|known| known.completed(known.last_seen.clone().unwrap_or_default()))
    }

    /// Tells of each new mistake once, and then of its being mended.
    fn tell_of_mistake(&self, mistake: Option<Error>) {
        if self.with_known(|known| std::mem::replace(&mut known.mistake, mistake.clone())) != mistake {
            self.store.notice(mistake.map_or(Notice::Mended, Notice::Mistake));
        }
    }

    /// Reads, changes and writes the attempt as one step. After an error, the change has not been made.
    pub fn change<T>(&self, change: impl FnOnce(&mut Attempt) -> T) -> Result<T> {
        let path = self.path();
        let _lock = path.as_deref().map(Lock::beside).transpose()?;
        let last_seen = || self.with_known(|known| known.last_seen.clone());
        let (stored, found) = match self.find()? {
            Found::Whole(attempt) => (Some(attempt.clone()), attempt),
            Found::Nothing => {
                ((self.file == RoomFile::Own).then(Attempt::default), last_seen().unwrap_or_default())
            }
            Found::Damaged(mistake) if self.file == RoomFile::Edited => return Err(mistake),
            Found::Damaged(damage) => {
                self.store.notice(files::keep_aside(&path.clone().unwrap_or_default(), damage)?);
                (None, last_seen().unwrap_or_else(|| Attempt::after_damage(AttemptId(random_id()))))
            }
        };
        let mut attempt = self.with_known(|known| known.completed(found));
        let outcome = change(&mut attempt);
        if let Some(path) = path.filter(|_| stored.as_ref() != Some(&attempt)) {
            files::write_own(&path, &self.text(&attempt))?;
        }
        self.with_known(|known| {
            (known.last_seen, known.unwritten_end, known.unwritten_help) = (Some(attempt), None, false)
        });
        Ok(outcome)
    }

    /// Puts `next` in place of the attempt that was `won`: here at once, and in the file as soon as it can be written.
    pub fn end_later(&self, won: AttemptId, next: Attempt) {
        self.with_known(|known| {
            let in_file = match &known.unwritten_end {
                Some((in_file, ended)) if ended.id == won => *in_file,
                _ => won,
            };
            (known.unwritten_end, known.unwritten_help) = (Some((in_file, next)), false);
        });
    }

    /// Help counts here at once, even if the file cannot be written yet.
    pub fn add_help(&self) {
        self.with_known(|known| known.unwritten_help = true);
        let _ = self.change(|_| ());
    }
}

impl Store {
    pub fn has_unwritten_attempts(&self) -> bool {
        self.0.attempts.borrow().values().any(KnownAttempt::is_unwritten)
    }

    /// Tries again to write what could not be. If it fails again, it is still owed.
    pub fn write_attempts(&self) {
        let attempts = self.0.attempts.borrow().clone();
        for (room, known) in attempts.into_iter().filter(|(_, known)| known.is_unwritten()) {
            let _ = SharedAttempt::new(self, known.level, room).change(|_| ());
        }
    }
}
