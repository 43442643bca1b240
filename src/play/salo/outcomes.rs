//! Describes what a command came to: the move that was made, why it was refused, or the route of a win.

use std::rc::Rc;

use super::event::{Moved, SaloEvent};
use super::pane::Pane;
use super::panes::Panes;
use crate::games::salo::attempt::{PlayedWindow, Refusal};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves;
use crate::games::salo::retrace::retrace;
use crate::games::salo::rules::{Move, Slots, WindowState};

/// Describes a move that the focused window has just made from the state `before`.
pub(super) fn describe_move(mv: Move, before: WindowState, panes: &Panes, slots: Slots) -> Moved {
    let pane = panes.focused();
    Moved {
        mv,
        number: pane.number(),
        before,
        after: *pane.window.state(),
        slots,
        sight: Rc::clone(&pane.sight),
        has_other_panes: panes.count() > 1,
    }
}

/// Returns the event that says why a command from `pane` was refused.
///
/// Returns `None` for a restart at the start. That adds nothing to undo, but to the player it is a restart like any
/// other.
pub(super) fn describe_refusal(refusal: Refusal, pane: &Pane, slots: Slots) -> Option<SaloEvent> {
    let event = match refusal {
        Refusal::AlreadyAtStart => return None,
        Refusal::Impossible(mv) => SaloEvent::Impossible {
            mv,
            window: *pane.window.state(),
            slots: Box::new(slots),
            sight: Rc::clone(&pane.sight),
        },
        Refusal::EverySideTaken => SaloEvent::EverySideTaken,
        Refusal::NothingToUndo => SaloEvent::NothingToUndo,
        Refusal::NothingToRedo => SaloEvent::NothingToRedo,
        Refusal::SaveIsTouched { slot } => SaloEvent::SaveIsTouched { slot },
        Refusal::Ended => SaloEvent::OutOfStep(pane.number()),
    };
    Some(event)
}

/// Returns the written moves of the win that the focused window has just made, if they can be worked out.
pub(super) fn winning_route(
    level: &SaloLevel,
    panes: &Panes,
    windows_elsewhere: &[PlayedWindow],
) -> Option<String> {
    let winner = &panes.focused().window;
    let others: Vec<&PlayedWindow> = panes
        .all()
        .iter()
        .map(|pane| &pane.window)
        .chain(windows_elsewhere)
        .filter(|window| window.attempt == winner.attempt && window.id != winner.id)
        .collect();
    retrace(level, winner, &others).map(|turns| moves::write(&turns))
}
