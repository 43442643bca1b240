//! The work that follows an operation on the room, once the operation is complete.
//!
//! An attempt can end in the middle of an operation, and a guest may then have to change rooms. That replaces the
//! whole [`SaloPlay`], so it is deferred to here. Opening the room, and each `Play` method that plays in it, calls
//! [`SaloPlay::run_upkeep`] after its own work.

use super::SaloPlay;
use crate::store::window_locks::Neighbor;

/// The operation that has just been completed.
#[derive(Clone, Copy)]
pub(super) enum After<'a> {
    /// The room has been opened, or set up again after a win.
    Setup,
    /// A request has been handled.
    Request,
    /// Help has been recorded.
    Help,
    /// The room's file has been reread, and these are the windows that other processes have open.
    CatchUp(&'a [Neighbor]),
}

impl SaloPlay {
    pub(super) fn run_upkeep(&mut self, after: After<'_>) {
        // This comes first, so that the rest applies to the room in which the guest ends up.
        if self.host_presence.check_for_absence(&self.visit) {
            self.move_to_own_room();
        }

        match after {
            After::Setup => {}
            After::Request => self.update_hints(),
            After::Help => self.copy_help_to_guest(),
            After::CatchUp(neighbors) => {
                if !self.is_won() {
                    self.copy_help_to_guest();
                    self.update_neighbors(neighbors);
                    self.enter_free_side();
                }
                self.update_hints();
            }
        }
    }

    fn copy_help_to_guest(&mut self) {
        // A guest who is waiting for a side cannot see the room, and so has not seen the help.
        if !self.is_spare() {
            self.guest_help.copy_from(&self.attempt, &self.visit);
        }
    }
}
