//! What happens in a room. Each event has all that it takes to tell it or to animate it.

use std::rc::Rc;

use super::hint::Hint;
use crate::error::Error;
use crate::games::Score;
use crate::games::grid::Grid;
use crate::games::player::Player;
use crate::games::salo::attempt::{Command, Ending, PlayedWindow};
use crate::games::salo::rules::{Move, Slots, Window};
use crate::games::salo::sight::Sight;
use crate::games::window::WindowNumber;
use crate::play::hint::Grade;

#[derive(Debug)]
pub enum Event {
    // What the player did.
    Moved(Rc<Moved>),
    Undid {
        mv: Move,
        was_act: bool,
    },
    StartedOver,
    Won(Score),
    ChoseSlot(usize),
    OpenedPane(WindowNumber),
    ClosedPane(WindowNumber),
    /// The room's own hint was asked for.
    Nudge,
    Hint(Rc<Hint>, Grade),

    // Why nothing happened.
    Impossible {
        mv: Move,
        window: Window,
        slots: Box<Slots>,
        sight: Rc<Grid<Sight>>,
    },
    NothingToUse,
    SeveralToUse,
    NoWayThere,
    NothingToUndo,
    NothingToRedo,
    SaveIsTouched {
        slot: usize,
    },
    TooFewSlots,
    /// With the number that the player gave.
    NoSuchSlot(usize),
    TooManyPanes,
    EverySideTaken,
    NoOtherPane,
    LastPaneStays,
    /// These two are for a guest, who has made the most moves that they may, or would start over.
    WindowIsFull,
    HostIsAway,
    TooLate(SharedStep),
    Failed(SharedStep, Error),
    WinNotWritten(Error),

    // How the room is found.
    Continued(Vec<WindowNumber>),
    AlsoParked(Vec<WindowNumber>),
    Fog,
    NeedsWindows(u8),
    /// This window's side, and those that nobody has open.
    Sides {
        own: WindowNumber,
        unopened: Vec<WindowNumber>,
    },
    SlotsInUse,

    // What others did.
    Joined(Vec<WindowNumber>),
    Left(Vec<WindowNumber>),
    GuestWaits(Player),
    /// These two are for a guest: the host has opened the level that they are playing alone, or has left them in
    /// an attempt that is now over.
    HostCame,
    BackInOwnRoom,
    Saved {
        slot: usize,
        by: WindowNumber,
    },
    /// The slot has changed, and no window has saved.
    Edited {
        slot: usize,
    },
    SaveUndone {
        slot: usize,
    },
    Ended(Option<Ending>),
    /// The room's file has gone back to before this window's last save.
    OutOfStep(WindowNumber),
    NumberTaken {
        was: WindowNumber,
        now: WindowNumber,
    },
}

/// The last thing to have happened that the board can show.
#[derive(Debug)]
pub enum Latest {
    /// The move that the last request ended with.
    Move(Rc<Moved>),
    SaveElsewhere {
        slot: usize,
    },
}

#[derive(Debug)]
pub struct Moved {
    pub mv: Move,
    pub number: WindowNumber,
    pub was: Window,
    pub now: Window,
    /// These two are as the move left them.
    pub slots: Slots,
    pub sight: Rc<Grid<Sight>>,
    pub is_among_panes: bool,
}

/// What needs the room's lock, and so can fail or come too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedStep {
    Save,
    Load,
    Undo,
    Door,
    StartOver,
}

impl SharedStep {
    /// Names a command for which [`Command::is_shared`] holds.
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
