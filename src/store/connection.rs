//! Holds a guest to one connection at a time.
//!
//! A link that drops can leave its game running for hours, with the guest's window held open. So a new connection
//! writes its id to a file, the old one sees that and ends, and the new one gets the lock.

use std::path::PathBuf;
use std::time::Duration;

use super::files::{DISK, FileEvent, Guard};
use super::{Paths, random_id};
use crate::error::{Error, Result};

/// The old connection has five seconds to end, in this many waits.
const WAITS: u32 = 100;
const WAIT: Duration = Duration::from_millis(50);

pub struct Connection {
    ticket: Ticket,
    /// Without a watch, a newer connection has to wait until this one ends by itself.
    _watch: Option<Box<dyn Guard>>,
    _lock: Box<dyn Guard>,
}

/// A connection's id, and the file that holds the id of the newest.
#[derive(Clone)]
struct Ticket {
    file: PathBuf,
    /// Every id has the same length, so one can be written over another.
    id: String,
}

impl Connection {
    /// Takes the place of the guest's older connection, if there is one. `on_replaced` is called once, on the file
    /// watcher's thread, if a newer connection wants this one's place.
    pub fn open(paths: &Paths, on_replaced: fn()) -> Result<Self> {
        let ticket = Ticket { file: paths.own().join("connection"), id: format!("{:020}\n", random_id()) };
        let in_file = |error| Error::at(&ticket.file, error);
        DISK.overwrite(&ticket.file, ticket.id.as_bytes()).map_err(in_file)?;

        let watched = ticket.clone();
        let mut has_called = false;
        let listener = move |_: &FileEvent| {
            if !has_called && watched.is_replaced() {
                has_called = true;
                on_replaced();
            }
        };
        let watch = DISK.watch(&[paths.own()], Box::new(listener)).ok();

        for _ in 0..WAITS {
            if ticket.is_replaced() {
                break;
            }
            if let Some(lock) = DISK.lock(&ticket.file.with_extension("lock"), WAIT).map_err(in_file)? {
                return Ok(Self { ticket, _watch: watch, _lock: lock });
            }
        }
        Err(Error::new("you are connected somewhere else; close that, and try again"))
    }

    pub fn is_replaced(&self) -> bool {
        self.ticket.is_replaced()
    }
}

impl Ticket {
    /// A file that is caught half written says nothing.
    fn is_replaced(&self) -> bool {
        let newest = DISK.read_existing(&self.file, self.id.len()).unwrap_or_default();
        newest.ends_with(b"\n") && newest != self.id.as_bytes()
    }
}
