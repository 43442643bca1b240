//! Notices, on a guest's behalf, when the host has left a level or has opened it.

use crate::play::guest;
use crate::play::visit::Visit;
use crate::store::window_locks::Neighbor;

/// What a guest's process remembers about the host. In the host's own process, it never reports anything.
#[derive(Default)]
pub(super) struct HostPresence {
    /// Whether an attempt has begun since [`Self::check_for_absence`] last looked for the host.
    is_check_due: bool,
    /// Whether the guest could join the host when [`Self::check_for_arrival`] last looked.
    could_join: bool,
}

impl HostPresence {
    /// Makes the next [`Self::check_for_absence`] look for the host. Call this when an attempt begins.
    pub(super) fn schedule_check(&mut self) {
        self.is_check_due = true;
    }

    pub(super) fn cancel_check(&mut self) {
        self.is_check_due = false;
    }

    /// Runs the scheduled check, if any. Returns `true` if it finds a guest in the host's room without the host.
    pub(super) fn check_for_absence(&mut self, visit: &Visit) -> bool {
        if !self.is_check_due {
            return false;
        }
        self.is_check_due = false;
        guest::is_left_alone(visit.room_copy, visit.store())
    }

    /// Returns `true` if the guest is in their own room, and the host has opened the level since the last call.
    pub(super) fn check_for_arrival(&mut self, visit: &Visit, neighbors: &[Neighbor]) -> bool {
        let can_join =
            !visit.room_copy.belongs_to_host() && guest::is_host_among(neighbors, visit.fingerprint);
        let has_just_arrived = can_join && !self.could_join;
        self.could_join = can_join;
        has_just_arrived
    }
}
