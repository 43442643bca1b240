//! Playing with other people: when a guest may share the host's attempt, and for whom a win counts.
//!
//! A guest who joins the host uses the host's slots until that attempt ends. If the host is absent when the next
//! one begins, the guest moves to a room of their own. `play::guest` decides which room a guest enters at first.

use super::others::OtherWindows;
use super::panes::Panes;
use super::room::OpenRoom;
use crate::format::status::WinStatus;
use crate::games::player::Player;
use crate::games::salo::attempt::{Attempt, AttemptEnd};
use crate::games::window::WindowNumber;
use crate::play::guest;
use crate::play::visit::Visit;
use crate::store::window_locks::WindowAddress;

/// Whether this player may start over. A guest may not if that would discard the absent host's parked window.
pub(super) fn may_start_over(visit: &Visit) -> bool {
    !guest::has_absent_host_parked(visit.room_copy, visit.store())
}

/// Returns the players besides `winner` for whom a win by the focused window would count: those who have a live
/// window in the room, and those whose acts led to the window's position.
pub(super) fn partners(winner: &Player, panes: &Panes, others: &OtherWindows) -> Vec<Player> {
    let present = others.live().iter().map(|other| other.number);
    let contributors = panes.focused().window.tallied().saved_acts.windows();
    let mut partners: Vec<Player> = present
        .chain(contributors)
        .filter_map(|number| player_of(number, winner, panes, others))
        .filter(|player| *player != winner)
        .cloned()
        .collect();
    partners.sort();
    partners.dedup();
    partners
}

/// Returns the player who has, or last had, a window number. `own_player` is the one who has `panes`.
///
/// Returns `None` if that is unknown, or if the host is playing alone and so there is nobody to tell apart.
pub(super) fn player_of<'a>(
    number: WindowNumber,
    own_player: &'a Player,
    panes: &Panes,
    others: &'a OtherWindows,
) -> Option<&'a Player> {
    if !own_player.is_guest() && !others.roster().has_guests() {
        return None;
    }
    if panes.contains(number) { Some(own_player) } else { others.roster().owner(number) }
}

/// Returns the winner and the win, if another terminal has won the attempt that this process is playing.
///
/// `current` is the attempt that the room's file holds.
pub(super) fn find_win_elsewhere(room: &OpenRoom, current: &Attempt) -> Option<(Player, WinStatus)> {
    if current.id == room.attempt().id {
        return None;
    }
    let Some(AttemptEnd::Won(number)) = current.previous_end else { return None };

    // The score is in the winner's status, which is written before the room's file.
    let store = room.visit().store();
    let address = WindowAddress { room_copy: room.visit().room_copy, number };
    let winner = store.window_locks.neighbors().into_iter().find(|neighbor| neighbor.address == address)?;
    let status = winner.status?;
    if status.player == *store.player() && !room.visit().context.shows_wins_elsewhere {
        return None;
    }

    let summary = status.summary?.to_summary(number, room.level())?;
    if summary.attempt != room.attempt().id {
        return None;
    }
    Some((status.player, status.win?))
}
