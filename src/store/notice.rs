//! Notices: warnings and news about files, for the player. They report what does not fail an operation, such as a
//! damaged file that has been set aside.
//!
//! Any part of the store can push a notice. The front end takes them before each frame, and `words::notices` turns
//! them into sentences.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use jiff::civil::Date;

use crate::error::Error;

/// Something that has happened to a file, and that the player should know about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A file cannot be read, or is from a later release, and has not been touched.
    LeftAlone(Error),
    /// A file of the pack that is being played is not a level.
    Skipped(Error),
    /// A damaged file has been renamed to `aside`.
    SetAside { damage: Error, aside: PathBuf },
    /// The final room's slot file, which the player edits by hand, does not parse.
    EditedSlotBroken(Error),
    /// The final room's slot file parses again.
    EditedSlotFixed,
    /// The settings file cannot be used, so the defaults apply.
    DefaultSettings(Error),
    /// A window's journal cannot be written, so the window may not outlast the process.
    WindowNotWritten(Error),
    /// A win that could not be written at first has been written.
    WinWritten,
    /// The data directory was deleted or replaced, and the player's wins have been written to it again.
    DirectoryRecreated,
    /// The data directory was deleted or replaced, and writing to it again failed.
    DirectoryNotRecreated(Error),
    /// The system will not report changed files, so the game polls for them.
    CannotWatch(Error),
    /// `TZ` names no known zone, so today is taken to be `date`, as in UTC.
    UnknownTimeZone { zone: String, date: Date },
}

/// The queue of notices that the player has not seen yet. A clone shares the queue.
#[derive(Clone, Default)]
pub struct Notices(Rc<RefCell<Queue>>);

#[derive(Default)]
struct Queue {
    waiting: Vec<Notice>,
    last_pushed: Option<Notice>,
}

impl Notices {
    /// Adds a notice, unless it only repeats the last one.
    pub fn push(&self, notice: Notice) {
        let mut queue = self.0.borrow_mut();
        if queue.last_pushed.as_ref() != Some(&notice) {
            queue.last_pushed = Some(notice.clone());
            queue.waiting.push(notice);
        }
    }

    /// Removes and returns the waiting notices, oldest first.
    pub fn take(&self) -> Vec<Notice> {
        std::mem::take(&mut self.0.borrow_mut().waiting)
    }
}
