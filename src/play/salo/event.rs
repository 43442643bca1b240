//! What happens in a room, for a front end to put into words or to animate.
//!
//! An event may be shown after further moves have been made, so it carries a copy of the positions that it is about.

use std::rc::Rc;

use super::hint::Hint;
use crate::error::Error;
use crate::games::Score;
use crate::games::grid::Grid;
use crate::games::player::Player;
use crate::games::salo::attempt::{AttemptEnd, Command, PlayedWindow};
use crate::games::salo::rules::{Move, POCKET, Slots, WindowState};
use crate::games::salo::sight::Sight;
use crate::games::window::WindowNumber;
use crate::play::hint::Grade;

/// Something that the player should be told. Slots are given by index, unless a variant says otherwise.
#[derive(Debug)]
pub enum SaloEvent {
    // What the player did.
    /// A move was made or redone.
    Moved(Rc<Moved>),
    /// A move was undone. `was_act` is whether it counted toward the score, as a push does and a step does not.
    Undid {
        mv: Move,
        was_act: bool,
    },
    StartedOver,
    Won(Score),
    /// The move before this event has loaded the pocket, or a save that came of it, so a win would record nothing.
    Smuggled,
    ChoseSlot(usize),
    OpenedPane(WindowNumber),
    ClosedPane(WindowNumber),
    /// The player asked for a hint, and gets the one that the room's author wrote.
    AuthorHint,
    /// The player asked for a hint, and gets the solver's, in as much detail as the grade allows.
    Hint(Rc<Hint>, Grade),

    // Why a request did nothing.
    /// The rules do not allow `mv`. A front end works out the reason from the other fields.
    Impossible {
        mv: Move,
        window: WindowState,
        slots: Box<Slots>,
        sight: Rc<Grid<Sight>>,
    },
    NothingToUse,
    /// Several usable things are beside the player, who faces none of them.
    SeveralToUse,
    /// No known walk leads to the cell that was clicked.
    NoWayThere,
    NothingToUndo,
    NothingToRedo,
    /// Undo has reached a save that another window has loaded or overwritten.
    SaveIsTouched {
        slot: usize,
    },
    /// The player tried to select a slot that this room does not have.
    TooFewSlots,
    /// A save or a load named a slot that this room does not have. The number is as the player gave it.
    NoSuchSlot(usize),
    TooManyPanes,
    EverySideTaken,
    NoOtherPane,
    /// The only pane cannot be closed.
    CannotCloseLastPane,
    /// The window has made as many moves as a guest may.
    WindowIsFull,
    /// A guest may not start over, because the host has left a parked window in the room.
    HostIsAway,
    /// Another process had already ended the attempt, or taken over the window.
    TooLate(SharedCommand),
    /// The room's file could not be locked, read or written.
    Failed(SharedCommand, Error),
    /// The win counts, but has not been written to the player's progress yet.
    WinNotWritten(Error),

    // What the player finds on entering the room.
    /// These windows were parked, and are open again as they were left.
    Continued(Vec<WindowNumber>),
    /// These windows are parked in the room, and were not opened.
    AlsoParked(Vec<WindowNumber>),
    Fog,
    /// The room cannot be won with fewer windows than this.
    NeedsWindows(u8),
    /// The room has several sides. This window plays `own`, and nobody has the `unopened` ones open.
    Sides {
        own: WindowNumber,
        unopened: Vec<WindowNumber>,
    },
    /// A slot already holds a save. This is also reported after a restart.
    SlotsInUse,

    // What other processes did.
    Joined(Vec<WindowNumber>),
    Left(Vec<WindowNumber>),
    /// A guest has come, and found every side taken.
    GuestWaits(Player),
    /// The host has opened the level that this guest is playing alone.
    HostArrived,
    /// A new attempt began without the host, so this guest has been moved to a room of their own.
    BackInOwnRoom,
    Saved {
        slot: usize,
        by: WindowNumber,
    },
    /// Another process has saved into the pocket or undone a save, in whatever room.
    PocketChanged,
    /// A slot has changed although no window has saved, so someone has edited the room's file.
    Edited {
        slot: usize,
    },
    SaveUndone {
        slot: usize,
    },
    /// The attempt has ended, and every window has been reset. `None` means that the cause is unknown.
    Ended(Option<AttemptEnd>),
    /// The room's file disagrees with this window about its last save, so the window cannot be played on.
    OutOfStep(WindowNumber),
    /// Another process has taken this window's number, so the pane has a different one.
    NumberTaken {
        was: WindowNumber,
        now: WindowNumber,
    },
}

/// The events that the front end has yet to collect, and the one that the board should animate.
#[derive(Default)]
pub(super) struct Events {
    queue: Vec<SaloEvent>,
    latest: Option<LatestEvent>,
}

impl Events {
    pub(super) fn push(&mut self, event: SaloEvent) {
        self.queue.push(event);
    }

    /// Queues a move, and has the board animate it.
    pub(super) fn push_move(&mut self, moved: Moved) {
        let moved = Rc::new(moved);
        self.latest = Some(LatestEvent::Move(Rc::clone(&moved)));
        self.queue.push(SaloEvent::Moved(moved));
    }

    pub(super) fn count(&self) -> usize {
        self.queue.len()
    }

    /// Removes and returns the queued events.
    pub(super) fn take(&mut self) -> Vec<SaloEvent> {
        std::mem::take(&mut self.queue)
    }

    pub(super) fn latest(&self) -> Option<&LatestEvent> {
        self.latest.as_ref()
    }

    pub(super) fn clear_latest(&mut self) {
        self.latest = None;
    }

    /// Has the board animate the first save from elsewhere at or after index `start`. Returns whether there is one.
    pub(super) fn animate_save_since(&mut self, start: usize) -> bool {
        for event in &self.queue[start..] {
            let slot = match *event {
                SaloEvent::Saved { slot, .. } | SaloEvent::Edited { slot } => slot,
                SaloEvent::PocketChanged => POCKET,
                _ => continue,
            };
            self.latest = Some(LatestEvent::SaveElsewhere { slot });
            return true;
        }
        false
    }
}

/// The most recent event that the board can animate.
#[derive(Debug)]
pub enum LatestEvent {
    /// The move that the last request ended with.
    Move(Rc<Moved>),
    /// Another process has written to this slot.
    SaveElsewhere { slot: usize },
}

/// A move that one of this process's windows has made.
#[derive(Debug)]
pub struct Moved {
    pub mv: Move,
    pub number: WindowNumber,
    pub before: WindowState,
    pub after: WindowState,
    /// The slots after the move.
    pub slots: Slots,
    /// What the window can see after the move.
    pub sight: Rc<Grid<Sight>>,
    /// Whether this terminal has other panes, so that a message must say which window moved.
    pub has_other_panes: bool,
}

/// A kind of command that needs the room's lock, and so can fail or come too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedCommand {
    Save,
    Load,
    /// Undoing a save.
    Undo,
    /// Opening the door.
    Door,
    StartOver,
}

impl SharedCommand {
    /// Classifies a command for which [`Command::is_shared`] holds.
    pub(super) fn new(command: Command, window: &PlayedWindow) -> Self {
        match (command, command.mv(window)) {
            (Command::StartOver, _) => Self::StartOver,
            (Command::Undo, _) => Self::Undo,
            (_, Some(Move::Save(_))) => Self::Save,
            (_, Some(Move::Load(_))) => Self::Load,
            _ => Self::Door,
        }
    }
}
