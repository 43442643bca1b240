//! Chooses and locks a number for a window, in either game.
//!
//! A [`WindowLock`] on a number keeps every other process from using it in the same room. The number also decides which
//! parked window is continued, and, in a room with several sides, which side the window is on.

use super::guest::is_left_alone;
use crate::games::salo::level::SaloLevel;
use crate::games::window::{WindowId, WindowNumber};
use crate::store::Store;
use crate::store::journal::Journal;
use crate::store::room_copy::RoomCopy;
use crate::store::window_locks::{WindowAddress, WindowLock};

/// Locks a number in a level whose windows are all alike: usually the lowest that is free. See [`lock_among`].
pub fn lock_lowest(store: &Store, room: RoomCopy) -> WindowLock {
    lock_among(store, room, WindowNumber::all()).unwrap_or_else(|| share_last_number(store, room))
}

/// Locks a number in a Salo room.
///
/// If the room has several sides and they are all taken, the window gets a spare number, under which it waits for one.
pub fn lock_in_room(store: &Store, room: RoomCopy, level: &SaloLevel) -> WindowLock {
    if !level.has_several_sides() {
        return lock_lowest(store, room);
    }
    let side_numbers = WindowNumber::all().take(level.sides.len());
    if let Some(lock) = lock_among(store, room, side_numbers) {
        return lock;
    }
    lock_lowest_where(store, room, |spare| level.side_for_window(spare.number.index()).is_none())
}

/// Locks the first of `numbers` that is free, or returns `None` if there is none that the player may have.
///
/// Parked windows change the order. A guest tries the numbers of their own windows first. Anyone tries those of
/// another player's windows last, and a guest may take one only while the host is there.
pub fn lock_among(
    store: &Store,
    room: RoomCopy,
    numbers: impl Iterator<Item = WindowNumber>,
) -> Option<WindowLock> {
    let owners = store.parked.owners_in(room);
    let owner =
        |number: WindowNumber| owners.iter().find(|(owned, _)| *owned == number).map(|(_, owner)| owner);

    // Lower ranks are tried first. The sort is stable, so numbers of one rank stay in order.
    let mut numbers: Vec<WindowNumber> = numbers.collect();
    numbers.sort_by_key(|number| match owner(*number) {
        Some(player) if player != store.player() => 2,
        Some(_) if store.policy.is_remote => 0,
        Some(_) | None => 1,
    });

    for number in numbers {
        let is_another_players = owner(number).is_some_and(|player| player != store.player());
        if is_another_players && is_left_alone(room, store) {
            continue;
        }
        if let Some(lock) = store.window_locks.try_lock(WindowAddress { room_copy: room, number }) {
            return Some(lock);
        }
    }
    None
}

/// Locks the lowest free number whose address `is_suitable` accepts.
fn lock_lowest_where(
    store: &Store,
    room: RoomCopy,
    is_suitable: impl Fn(WindowAddress) -> bool,
) -> WindowLock {
    let try_lock = |number| {
        let address = WindowAddress { room_copy: room, number };
        if is_suitable(address) { store.window_locks.try_lock(address) } else { None }
    };
    WindowNumber::lock_lowest(try_lock).unwrap_or_else(|| share_last_number(store, room))
}

/// Returns the last number without locking its file. When every number is taken, sharing one is better than not opening.
fn share_last_number(store: &Store, room: RoomCopy) -> WindowLock {
    store.window_locks.lock_in_process_only(WindowAddress { room_copy: room, number: WindowNumber::LAST })
}

/// Whether a window that has lost its lock may have the same number again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldNumber {
    /// It may, if the number is still free.
    IfFree,
    /// It may not, because another window has acted under that number in the meantime.
    Taken,
}

/// Returns a new journal for `window`, whose journal was lost when the data directory was deleted or replaced.
///
/// The window keeps its number if no other window has had it, and otherwise gets an unused one. Returns `None` if
/// the directory was replaced by a copy, and another process has continued this same window from the copy.
pub fn relock(store: &Store, lost: &mut Journal, window: WindowId, old: OldNumber) -> Option<Journal> {
    lost.release();
    let old_address = lost.address();
    let parked_window = store.parked.peek(old_address).map(|parked| parked.header.window);

    let may_reuse = old == OldNumber::IfFree && parked_window.is_none_or(|parked| parked == window);
    let old_lock = if may_reuse { store.window_locks.try_lock(old_address) } else { None };
    let lock = match old_lock {
        Some(lock) => lock,
        None if parked_window == Some(window) => return None,
        None => {
            let begun = store.parked.with_journals();
            let is_unused = |address| address != old_address && !begun.contains(&address);
            lock_lowest_where(store, old_address.room_copy, is_unused)
        }
    };

    let (mut journal, _) = Journal::open(&store.parked, lock);
    journal.mark_outdated();
    Some(journal)
}
