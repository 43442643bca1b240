//! What happens on a Windup board. Each event carries all that a front end needs to describe it or to animate it.

use std::rc::Rc;

use super::hint::Hint;
use crate::error::Error;
use crate::games::Score;
use crate::games::grid::Pos;
use crate::games::windup::level::State;
use crate::games::windup::moves::Replay;
use crate::games::windup::rules::{self, Arrival, IllegalMove, Stop};
use crate::play::hint::Grade;

/// One thing for a front end to show.
#[derive(Debug)]
pub enum WindupEvent {
    /// The player has made a move, by blowing the wind.
    Blew(Rc<BlowTrace>),
    Restarted,
    Undid,
    Won(Score),
    /// The level is lost in this position, until the player undoes or restarts.
    Lost(Box<Replay>),
    /// The player has asked for the hint that the level's author wrote.
    AuthorHint,
    /// The solver's hint, and how much of it to give away.
    Hint(Rc<Hint>, Grade),
    /// The level has opened with a parked window, where the player left it.
    Continued,
    Illegal(IllegalMove),
    NothingToUndo,
    NothingToRedo,
    /// The action belongs to Salo, such as saving.
    NotThisGame,
    /// The window has as many moves as a guest may make.
    WindowIsFull,
    /// The win counts, but could not be written yet.
    WinNotWritten(Error),
}

/// A step-by-step record of one move: the wind's slide, and all that it set off.
#[derive(Debug)]
pub struct BlowTrace {
    /// The board before the move.
    pub start: State,
    pub steps: Vec<TraceStep>,
    /// What ended the slide, or `None` if the wind was destroyed first.
    pub stop: Option<Stop>,
    /// The delegation in progress, while the move is being recorded.
    current_delegation: Option<Delegation>,
}

/// One visible thing that happened during a move.
#[derive(Debug)]
pub struct TraceStep {
    pub event: rules::RuleEvent,
    /// The board just after the event.
    pub state: State,
    /// The cell in which the event happened.
    pub at: Pos,
    /// Set if the event happened while a piece was acting for a support.
    pub delegation: Option<Delegation>,
}

/// A support piece having a neighbor perform its action. Both fields are indexes of pieces.
#[derive(Clone, Copy, Debug)]
pub struct Delegation {
    pub support: usize,
    pub actor: usize,
}

impl BlowTrace {
    /// Returns an empty record of a move that begins at `start`.
    pub(super) fn new(start: State) -> Self {
        Self { start, steps: Vec::new(), stop: None, current_delegation: None }
    }

    /// Records an event from the rules, given the board just after it. Only a visible event becomes a step.
    pub(super) fn record(&mut self, event: rules::RuleEvent, state: &State) {
        match event {
            rules::RuleEvent::Stopped(stop) => self.stop = Some(stop),
            rules::RuleEvent::Delegated { support, actor } => {
                self.current_delegation = Some(Delegation { support, actor });
            }
            rules::RuleEvent::Fired { .. }
            | rules::RuleEvent::SpentCharge { .. }
            | rules::RuleEvent::Stuck { .. } => {
                self.current_delegation = None;
            }
            _ => {}
        }

        let before = self.steps.last().map_or(&self.start, |step| &step.state);
        if let Some(at) = event_cell(event, before, state) {
            self.steps.push(TraceStep {
                event,
                state: state.clone(),
                at,
                delegation: self.current_delegation,
            });
        }
    }
}

/// Returns the cell in which `event` happens, or `None` if there is nothing to see.
fn event_cell(event: rules::RuleEvent, before: &State, after: &State) -> Option<Pos> {
    use rules::RuleEvent;

    let piece = match event {
        RuleEvent::Stopped(_) | RuleEvent::Delegated { .. } | RuleEvent::TookPart { .. } => return None,
        RuleEvent::Blew(_)
        | RuleEvent::PickedUpKnob
        | RuleEvent::WindDestroyed
        | RuleEvent::Charged { piece: None, .. } => {
            return Some(after.wind);
        }
        RuleEvent::Shifted {
            arrival: Arrival::Capture { resident } | Arrival::Merge { resident }, ..
        } => {
            return before.pieces[resident].map(|piece| piece.at);
        }
        RuleEvent::Shifted { piece, .. }
        | RuleEvent::Wound { piece, .. }
        | RuleEvent::AttachedKnob { piece }
        | RuleEvent::Discharged { piece, .. }
        | RuleEvent::Fired { piece }
        | RuleEvent::SpentCharge { piece }
        | RuleEvent::Stuck { piece }
        | RuleEvent::Turned { piece }
        | RuleEvent::Converted { piece }
        | RuleEvent::Exploded { piece }
        | RuleEvent::Charged { piece: Some(piece), .. } => piece,
    };
    // If the event removed the piece, it happened where the piece had been.
    after.pieces[piece].or(before.pieces[piece]).map(|piece| piece.at)
}
