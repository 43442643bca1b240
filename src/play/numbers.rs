//! Getting a window its number, in either game.

use crate::games::Fingerprint;
use crate::games::window::{WindowId, WindowNumber};
use crate::store::Store;
use crate::store::claims::{Address, Claim};
use crate::store::journal::Journal;

pub fn claim_lowest(store: &Store, room: Fingerprint) -> Claim {
    claim_lowest_where(store, room, |_| true)
}

fn claim_lowest_where(store: &Store, room: Fingerprint, will_do: impl Fn(Address) -> bool) -> Claim {
    let claim = |number| {
        Some(Address { room, number })
            .filter(|address| will_do(*address))
            .and_then(|address| store.claim(address))
    };
    // With every number taken, playing on the last beats not opening.
    WindowNumber::claim_lowest(claim)
        .unwrap_or_else(|| store.claim_in_memory(Address { room, number: WindowNumber::LAST }))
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
    lost.give_up();
    let address = lost.address();
    let parked = store.peek_parked(address).map(|parked| parked.header.window);
    let is_free = old == OldNumber::IfFree && parked.is_none_or(|parked| parked == window);
    let claim = match is_free.then(|| store.claim(address)).flatten() {
        Some(claim) => claim,
        None if parked == Some(window) => return None,
        None => {
            let begun = store.begun();
            claim_lowest_where(store, address.room, |other| other != address && !begun.contains(&other))
        }
    };
    let (mut journal, _) = Journal::open(claim);
    journal.stop();
    Some(journal)
}
