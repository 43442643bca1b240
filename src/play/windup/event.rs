//! What happens on a Windup board. Each event has all that it takes to tell it or to animate it.

use std::rc::Rc;

use super::hint::Hint;
use crate::error::Error;
use crate::games::Score;
use crate::games::grid::Pos;
use crate::games::windup::level::State;
use crate::games::windup::moves::Replay;
use crate::games::windup::rules::{self, Arrival, IllegalMove, Stop};
use crate::play::hint::Grade;

#[derive(Debug)]
pub enum Event {
    Blew(Rc<Blow>),
    Restarted,
    Undid,
    Won(Score),
    Lost(Box<Replay>),
    /// The level's own hint was asked for.
    Nudge,
    Hint(Rc<Hint>, Grade),
    Continued,
    Illegal(IllegalMove),
    NothingToUndo,
    NothingToRedo,
    /// The key is for another game.
    NotThisGame,
    /// A guest has made the most moves that they may.
    WindowIsFull,
    WinNotWritten(Error),
}

/// One move, from the board `start`.
#[derive(Debug)]
pub struct Blow {
    pub start: State,
    pub beats: Vec<Beat>,
    /// What ended the slide. There is none if the wind was destroyed first.
    pub stop: Option<Stop>,
    /// The go that is being made for a support.
    errand: Option<Errand>,
}

/// A go that one piece makes for a support.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub support: usize,
    pub actor: usize,
}

/// One thing that happened in a move, and the board just after it.
#[derive(Debug)]
pub struct Beat {
    pub event: rules::Event,
    pub state: State,
    /// Where to look.
    pub at: Pos,
    /// The go that it was part of, if that was for a support.
    pub errand: Option<Errand>,
}

impl Blow {
    pub(super) fn from(start: State) -> Self {
        Self { start, beats: Vec::new(), stop: None, errand: None }
    }

    /// Adds an event, if there is anything of it to see.
    pub(super) fn observe(&mut self, event: rules::Event, state: &State) {
        match event {
            rules::Event::Stopped(stop) => self.stop = Some(stop),
            rules::Event::Delegated { support, actor } => self.errand = Some(Errand { support, actor }),
            rules::Event::Fired { .. } | rules::Event::SpentCharge { .. } | rules::Event::Stuck { .. } => {
                self.errand = None
            }
            _ => {}
        }
        let before = self.beats.last().map_or(&self.start, |beat| &beat.state);
        if let Some(at) = place(event, before, state) {
            self.beats.push(Beat { event, state: state.clone(), at, errand: self.errand });
        }
    }
}

/// Where an event happens, or `None` if there is nothing to see.
fn place(event: rules::Event, before: &State, after: &State) -> Option<Pos> {
    use rules::Event;

    let piece = match event {
        Event::Stopped(_) | Event::Delegated { .. } | Event::TookPart { .. } => return None,
        Event::Blew(_) | Event::PickedUpKnob | Event::WindDestroyed | Event::Charged { piece: None, .. } => {
            return Some(after.wind);
        }
        Event::Shifted { arrival: Arrival::Capture { resident } | Arrival::Merge { resident }, .. } => {
            return before.pieces[resident].map(|piece| piece.at);
        }
        Event::Shifted { piece, .. }
        | Event::Wound { piece, .. }
        | Event::AttachedKnob { piece }
        | Event::Discharged { piece, .. }
        | Event::Fired { piece }
        | Event::SpentCharge { piece }
        | Event::Stuck { piece }
        | Event::Turned { piece }
        | Event::Converted { piece }
        | Event::Exploded { piece }
        | Event::Charged { piece: Some(piece), .. } => piece,
    };
    after.pieces[piece].or(before.pieces[piece]).map(|piece| piece.at)
}
