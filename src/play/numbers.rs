//! Getting a window its number, in either game.

use super::guest::is_left_alone;
use crate::games::salo::level::Level;
use crate::games::window::{WindowId, WindowNumber};
use crate::order::sorted_by_key;
use crate::store::Store;
use crate::store::claims::{Address, Claim};
use crate::store::journal::Journal;
use crate::store::room_id::RoomId;

/// For a level whose windows are all alike.
pub fn claim_lowest(store: &Store, room: RoomId) -> Claim {
    claim_among(store, room, WindowNumber::all()).unwrap_or_else(|| claim_last(store, room))
}

/// A side if one is to be had, and otherwise a number to wait under.
pub fn claim_in_room(store: &Store, room: RoomId, level: &Level) -> Claim {
    if !level.has_several_sides() {
        return claim_lowest(store, room);
    }
    claim_among(store, room, WindowNumber::all().take(level.sides.len())).unwrap_or_else(|| {
        claim_lowest_where(store, room, |spare| level.side_for_window(spare.number.index()).is_none())
    })
}

/// The lowest that is free. But a guest goes back to their own window first, and another player's parked window
/// is the last resort, which a guest has only while the host is there.
pub fn claim_among(
    store: &Store,
    room: RoomId,
    numbers: impl Iterator<Item = WindowNumber>,
) -> Option<Claim> {
    let players = store.parked.owners_in(room);
    let is_own = |number: WindowNumber| {
        players.iter().find(|(begun, _)| *begun == number).map(|(_, player)| player == store.player())
    };
    let numbers = sorted_by_key(numbers, |number| match is_own(*number) {
        Some(true) if store.policy.is_remote => 0,
        Some(true) | None => 1,
        Some(false) => 2,
    });
    let may_take = |number: &WindowNumber| is_own(*number) != Some(false) || !is_left_alone(room, store);
    numbers.into_iter().filter(may_take).find_map(|number| store.claims.claim(Address { room, number }))
}

fn claim_lowest_where(store: &Store, room: RoomId, will_do: impl Fn(Address) -> bool) -> Claim {
    let claim = |number| {
        Some(Address { room, number })
            .filter(|address| will_do(*address))
            .and_then(|address| store.claims.claim(address))
    };
    WindowNumber::claim_lowest(claim).unwrap_or_else(|| claim_last(store, room))
}

/// With every number taken, playing on the last beats not opening.
fn claim_last(store: &Store, room: RoomId) -> Claim {
    store.claims.claim_without_lock(Address { room, number: WindowNumber::LAST })
}

/// Whether a window that has lost its claim may have the same number again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldNumber {
    IfFree,
    /// Another window has acted under it meanwhile.
    Used,
}

/// A journal in place of one that is lost, under the same number if no other window has had it. It is `None` if
/// the directory was swapped for a copy, and another process has continued the window from there.
pub fn reclaim(store: &Store, lost: &mut Journal, window: WindowId, old: OldNumber) -> Option<Journal> {
    lost.release();
    let address = lost.address();
    let parked = store.parked.peek(address).map(|parked| parked.header.window);
    let is_free = old == OldNumber::IfFree && parked.is_none_or(|parked| parked == window);
    let claim = match is_free.then(|| store.claims.claim(address)).flatten() {
        Some(claim) => claim,
        None if parked == Some(window) => return None,
        None => {
            let begun = store.parked.begun();
            claim_lowest_where(store, address.room, |other| other != address && !begun.contains(&other))
        }
    };
    let (mut journal, _) = Journal::open(&store.parked, claim);
    journal.mark_outdated();
    Some(journal)
}
