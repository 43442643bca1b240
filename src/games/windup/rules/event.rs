//! What can happen during a move. The log, the animation, previews and hints are all built from these events.

use crate::games::grid::{Dir, Pos};

/// One thing that happened during a move. A piece is given by its index in `State::pieces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleEvent {
    /// The wind slid one cell.
    Blew(Dir),
    /// The wind's slide ended. The state is unchanged.
    Stopped(Stop),
    /// The wind passed one of the piece's knobs, which changed its charge by 1 or -1.
    Wound { piece: usize, by: i32 },
    /// The wind picked up a loose knob.
    PickedUpKnob,
    /// The wind attached a knob that it was carrying to the piece.
    AttachedKnob { piece: usize },
    /// The wind gave all of its stored charge to the piece.
    Discharged { piece: usize, charge: i32 },
    /// The piece began to fire. The state is unchanged.
    Fired { piece: usize },
    /// The piece was of use: it acted successfully, or it is a support whose neighbor did, or it is a ghost
    /// that the wind met. The state is unchanged.
    TookPart { piece: usize },
    /// A support is about to have its neighbor `actor` act in its place. The state is unchanged.
    Delegated { support: usize, actor: usize },
    /// The piece spent charge on a pulse that succeeded.
    SpentCharge { piece: usize },
    /// The piece could not act, so it stopped firing with charge left over. The state is unchanged.
    Stuck { piece: usize },
    /// The piece moved this many cells. `ridden` says whether it carried the wind along.
    Shifted { piece: usize, dir: Dir, cells: i32, ridden: bool, arrival: Arrival },
    /// The piece made a quarter turn.
    Turned { piece: usize },
    /// The piece changed team.
    Converted { piece: usize },
    /// A bomb removed the piece.
    Exploded { piece: usize },
    /// A battery charged the piece, or the wind if `piece` is `None`.
    Charged { piece: Option<usize>, by: i32 },
    /// A bomb destroyed the wind, which ends the move at once.
    WindDestroyed,
}

/// What ended the wind's slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The wind entered the piece with this index.
    Piece(usize),
    /// The wind entered a rest cell.
    Rest,
    /// The wind could not enter this cell, which is off the board, is void, or holds a solid ghost.
    Before(Pos),
}

/// What became of a piece that moved. `resident` is the piece that was already in the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The cell was empty.
    Landed,
    /// The cell was a hole, so the piece is gone.
    Fell,
    /// The two pieces were of different teams, so whichever was the bunny is gone.
    Capture { resident: usize },
    /// The two pieces were team-mates. The piece that moved is gone, and has added to the resident's charge.
    Merge { resident: usize },
}
