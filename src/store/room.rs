//! A room's slots and its attempt, shared between processes under one lock.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::{self, Found, Lock};
use super::room_file::{FORMAT, RoomFile};
use super::{Id, Store};
use crate::error::Result;
use crate::format::{self, Document};
use crate::games::salo::level::{Level, MAX_SLOTS};
use crate::games::salo::rules::{Slots, Snapshot};
use crate::games::{Fingerprint, Score};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub attempt: Id,
    /// What ended the attempt before this one.
    pub after: Option<Ending>,
    pub slots: [Option<Saved>; MAX_SLOTS],
}

impl Record {
    pub fn new_attempt(after: Ending) -> Self {
        Self { attempt: Id::random(), after: Some(after), slots: Default::default() }
    }

    pub fn snapshots(&self) -> Slots {
        self.slots.each_ref().map(|slot| slot.as_ref().map(|saved| saved.snapshot))
    }
}

/// Each has the number of the window that did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won(u8),
    StartedOver(u8),
    Damaged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub snapshot: Snapshot,
    pub tally: Tally,
    /// Tells this save from every other, even one of the same state.
    pub stamp: Id,
    pub writer: Id,
    pub window: u8,
    /// Another window has loaded this or written over it, so its writer can no longer undo it.
    pub touched: bool,
}

/// The acts behind a position: for each run, its window's number and its count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub(super) Rc<BTreeMap<Id, (u8, u32)>>);

impl Tally {
    pub fn add_act(&mut self, run: Id, window: u8) {
        let (_, acts) = Rc::make_mut(&mut self.0).entry(run).or_insert((window, 0));
        *acts = acts.saturating_add(1);
    }

    pub fn merge(&mut self, other: &Self) {
        for (run, counted) in other.0.iter() {
            let (_, acts) = Rc::make_mut(&mut self.0).entry(*run).or_insert(*counted);
            *acts = counted.1.max(*acts);
        }
    }

    pub fn score(&self) -> Score {
        let mut windows: Vec<u8> = self.0.values().map(|(window, _)| *window).collect();
        windows.sort_unstable();
        windows.dedup();
        let acts = self.0.values().fold(0_u32, |sum, (_, acts)| sum.saturating_add(*acts));
        Score { windows: windows.len().min(255) as u8, acts }
    }
}

#[derive(Clone)]
pub struct SharedRoom {
    store: Store,
    level: Arc<Level>,
    fingerprint: Fingerprint,
    /// An attempt that was won while its file could not be written, and the record that must replace it.
    owed: Option<(Id, Record)>,
}

impl SharedRoom {
    pub fn new(store: &Store, level: Arc<Level>, fingerprint: Fingerprint) -> Self {
        Self { store: store.clone(), level, fingerprint, owed: None }
    }

    fn path(&self) -> Option<PathBuf> {
        self.store.writable().map(|paths| paths.slots().join(format!("{}.ron", self.fingerprint)))
    }

    fn last_seen(&self) -> Option<Record> {
        self.store.0.rooms.borrow().get(&self.fingerprint).cloned()
    }

    fn remember(&self, record: Record) -> Record {
        self.store.0.rooms.borrow_mut().insert(self.fingerprint, record.clone());
        record
    }

    fn find(&self) -> Result<Found<Record>> {
        let Some(path) = self.path() else { return Ok(Found::Nothing) };
        files::read_own(&path, |text| Document::scan(text, FORMAT)?.parse::<RoomFile>()?.record(&self.level))
    }

    fn settled(&self, record: Record) -> Record {
        self.owed.clone().filter(|(won, _)| *won == record.attempt).map_or(record, |(_, next)| next)
    }

    /// The room as it is now. Files are replaced whole, so this needs no lock.
    pub fn read(&mut self) -> Record {
        let read = match self.find() {
            Ok(Found::Whole(record)) => Ok(self.remember(record)),
            Ok(Found::Nothing) => Ok(self.last_seen().unwrap_or_default()),
            Ok(Found::Damaged(_)) => self.change(|record| record.clone()),
            Err(error) => Err(error),
        };
        self.settled(read.unwrap_or_else(|error| {
            self.store.notice(error.to_string());
            self.last_seen().unwrap_or_default()
        }))
    }

    /// Reads, changes and writes the room as one step. After an error, the change has not been made.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> Result<T> {
        let path = self.path();
        let _lock = path.as_deref().map(Lock::beside).transpose()?;
        let (stored, mut record) = match self.find()? {
            Found::Whole(record) => (Some(record.clone()), record),
            Found::Nothing => (Some(Record::default()), self.last_seen().unwrap_or_default()),
            Found::Damaged(damage) => {
                self.store.notice(files::keep_aside(&path.clone().unwrap_or_default(), &damage)?);
                // Emptied slots in the same attempt would be a way to cheat.
                (None, self.last_seen().unwrap_or_else(|| Record::new_attempt(Ending::Damaged)))
            }
        };
        record = self.settled(record);
        let outcome = change(&mut record);
        if let Some(path) = path.filter(|_| stored.as_ref() != Some(&record)) {
            files::write_own(&path, &format::write(&RoomFile::of(&record, &self.level)))?;
        }
        self.owed = None;
        self.remember(record);
        Ok(outcome)
    }

    /// Ends `attempt` for this process now, and for the others as soon as the file can be written.
    pub fn owe_ending(&mut self, attempt: Id, ending: Ending) {
        self.owed = Some((attempt, Record::new_attempt(ending)));
    }

    pub fn is_owing(&self) -> bool {
        self.owed.is_some()
    }
}
