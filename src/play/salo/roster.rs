//! Which player has which of a room's windows, and which guests are waiting for a side.

use std::collections::BTreeMap;

use crate::games::player::Player;
use crate::games::window::WindowNumber;

/// What this process has learned about the players in a room, from other windows' statuses and journals.
#[derive(Default)]
pub(super) struct Roster {
    /// The player who last had each number. An entry stays after its window has gone.
    owners: BTreeMap<WindowNumber, Player>,
    /// The guests who have found every side taken.
    waiting: Vec<Player>,
}

impl Roster {
    pub(super) fn owner(&self, number: WindowNumber) -> Option<&Player> {
        self.owners.get(&number)
    }

    pub(super) fn set_owner(&mut self, number: WindowNumber, player: Player) {
        self.owners.insert(number, player);
    }

    /// Whether a guest was the last to have any number.
    pub(super) fn has_guests(&self) -> bool {
        self.owners.values().any(Player::is_guest)
    }

    /// Whether any window but number 1 has been seen in the room.
    pub(super) fn has_seen_second_window(&self) -> bool {
        self.owners.keys().any(|number| number.index() > 0)
    }

    /// Replaces the list of waiting guests, and returns those who were not on it before.
    pub(super) fn update_waiting(&mut self, waiting: Vec<Player>) -> Vec<Player> {
        let newcomers = waiting.iter().filter(|guest| !self.waiting.contains(guest)).cloned().collect();
        self.waiting = waiting;
        newcomers
    }
}
