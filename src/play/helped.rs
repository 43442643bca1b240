//! Decides whose win counts as helped.
//!
//! A player has had *help* with a level if they have asked the solver for a hint, watched the solution, or opened
//! the level in the editor. The rule is that help counts against the next win of everyone who may have seen it, and
//! that this win uses it up. Quitting and starting over do not clear it.
//!
//! # Where help is recorded
//!
//! | Record | Counts against | Cleared by |
//! | --- | --- | --- |
//! | The attempt's flag, [`Attempt::helped`] | Everyone who shares the attempt's win. | That win. |
//! | A player's mark, in `store.helped` | That player, in any copy of the room. | Their next win. |
//!
//! Help in the host's Salo room sets the flag, because every window there shares one attempt. Help in Windup, or in
//! a guest's own room, marks the player. A win is helped if the flag was set or the player had a mark. The result
//! is stored with the win, in the player's progress.
//!
//! # When players part
//!
//! The flag stays with the attempt, so it is turned into a mark for a player who may win somewhere else:
//!
//! - A guest may leave and win in their own room, so they are marked as soon as they see the flag. See [`GuestHelp`].
//! - A guest may win without the host, which clears the flag, so the host is marked then. See [`carry_over_to_host`].

use std::sync::Arc;

use super::visit::Visit;
use crate::format;
use crate::format::status::WinStatus;
use crate::games::Level;
use crate::games::player::Player;
use crate::games::salo::attempt::Attempt;
use crate::store::Store;
use crate::store::rooms::RoomFile;

/// Makes the next win of `level` count as helped. For a level that is open, use [`super::Play::mark_helped`].
pub fn mark_helped(level: &Level, store: &Store) {
    let fingerprint = format::fingerprint(level);
    match level {
        Level::Salo(level) if level.is_pocket_room() => {}
        Level::Salo(level) => {
            let room_file = store.rooms.open(store.own_room_copy(fingerprint), Arc::new(level.clone()));
            flag_attempt(&room_file);
        }
        Level::Windup(_) => store.helped.add(fingerprint),
    }
}

/// Records help that this player has had in an open Salo room.
pub(super) fn mark_in_room(visit: &Visit, room_file: &RoomFile) {
    if !visit.has_score() {
        return;
    }
    let is_in_guests_room = !visit.room_copy.belongs_to_host();
    // After a win, the room's file holds the host's next attempt, which the guest has not joined.
    let is_guest_after_win = visit.is_visiting() && visit.victory.is_some();
    if is_in_guests_room || is_guest_after_win {
        mark_player(visit);
    } else if !room_file.read().helped {
        flag_attempt(room_file);
    }
}

/// Gives this player a help mark for the visited level.
pub(super) fn mark_player(visit: &Visit) {
    visit.store().helped.add(visit.fingerprint);
}

fn flag_attempt(room_file: &RoomFile) {
    room_file.transact_or_defer(|attempt| attempt.helped = true);
}

/// Copies the flag of the host's attempt to a guest's mark, at most once for each attempt.
#[derive(Default)]
pub(super) struct GuestHelp {
    is_copied: bool,
}

impl GuestHelp {
    /// Marks this player if they are a guest in the host's room and `attempt` has had help.
    pub(super) fn copy_from(&mut self, attempt: &Attempt, visit: &Visit) {
        if visit.is_visiting() && attempt.helped && !self.is_copied {
            self.is_copied = true;
            mark_player(visit);
        }
    }
}

/// Marks the host if a guest has won the host's helped attempt, and the host is not among the win's `partners`.
pub(super) fn carry_over_to_host(visit: &Visit, win: WinStatus, partners: &[Player]) {
    if win.helped && visit.is_visiting() && !partners.contains(&Player::Host) {
        visit.store().helped.for_player(&Player::Host).add(visit.fingerprint);
    }
}

/// Clears this player's mark, and returns `win` as it counts for them. On entry, `win.helped` is the attempt's flag.
pub(super) fn apply_to_own_win(visit: &Visit, win: WinStatus) -> WinStatus {
    let had_mark = visit.store().helped.take(visit.fingerprint);
    WinStatus { helped: win.helped || had_mark, ..win }
}

/// Clears the mark of `partner`, who shared the attempt, and returns `win` as it counts for them.
pub(super) fn apply_to_partners_win(visit: &Visit, win: WinStatus, partner: &Player) -> WinStatus {
    let had_mark = visit.store().helped.for_player(partner).take(visit.fingerprint);
    WinStatus { helped: win.helped || had_mark, ..win }
}

/// Clears this player's mark, and returns another player's `win` as it counts for this one.
pub(super) fn apply_to_shared_win(visit: &Visit, win: WinStatus) -> WinStatus {
    // The winner's process may have cleared the mark already, in `apply_to_partners_win`. The help then shows only
    // in the win that it wrote to this player's progress.
    let progress = visit.store().progress.read_and_repair();
    let is_stored_as_helped =
        progress.best(visit.fingerprint).is_some_and(|best| best.score == win.score && best.helped);
    apply_to_own_win(visit, WinStatus { helped: win.helped || is_stored_as_helped, ..win })
}
