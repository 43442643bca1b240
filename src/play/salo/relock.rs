//! Recovers when the data directory is deleted or replaced during play, for example by restoring a backup.
//!
//! A window holds its number by locking a file. If that file disappears, the number is *lost*: another process
//! could lock it. Each window that has lost its number gets the same one back if it can, and otherwise another.

use super::event::{Events, SaloEvent};
use super::pane::Pane;
use super::room::OpenRoom;
use crate::games::salo::attempt::Attempt;
use crate::play::window_numbers::{self, OldNumber};

/// Locks a number for a pane's window, which has lost its own. Returns `false` if the window must be replaced.
///
/// `current` is the attempt that the room's file holds.
pub(super) fn relock_pane(pane: &mut Pane, room: &OpenRoom, current: &Attempt, events: &mut Events) -> bool {
    let old_number = pane.number();

    let another_window_has_saved = current.id == room.attempt().id
        && current.last_saves.get(&old_number).is_some_and(|last| {
            last.writer != pane.window.id && Some(last) != room.attempt().last_saves.get(&old_number)
        });
    let reuse = if another_window_has_saved { OldNumber::Taken } else { OldNumber::IfFree };
    let Some(journal) =
        window_numbers::relock(room.visit().store(), &mut pane.journal, pane.window.id, reuse)
    else {
        return false;
    };

    let new_number = journal.number();
    if new_number != old_number {
        // In a room with sides, another number would mean another side.
        if room.level().has_several_sides() {
            return false;
        }
        events.push(SaloEvent::NumberTaken { was: old_number, now: new_number });
    }
    pane.window.number = new_number;
    pane.journal = journal;
    true
}
