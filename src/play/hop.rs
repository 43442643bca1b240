//! Remembers the last two Salo rooms, so that one key can hop between them.

use crate::games::Game;
use crate::store::entry::{LevelEntry, LevelSource};

/// The rooms that this terminal has opened most recently.
#[derive(Default)]
pub struct RecentRooms {
    latest: Option<LevelEntry>,
    before: Option<LevelEntry>,
}

impl RecentRooms {
    /// Notes that `entry` has been opened. The map is usually only passed through, and a draft is reached through its
    /// editor, so a hop leads from those but never to them.
    pub fn record(&mut self, entry: &LevelEntry, is_pocket_chosen: bool) {
        let is_room = entry.level.game() == Game::Salo
            && !matches!(entry.source, LevelSource::WorldMap | LevelSource::Draft);
        if !is_room || self.latest.as_ref() == Some(entry) {
            return;
        }

        // A player who takes the pocket through several rooms wants to hop back to the pocket room that it is for.
        let is_pocket_room = |room: &LevelEntry| room.level.as_pocket_room().is_some();
        let left = self.latest.replace(entry.clone());
        let is_between_donors = is_pocket_chosen
            && self.before.as_ref().is_some_and(is_pocket_room)
            && !left.as_ref().is_some_and(is_pocket_room)
            && !is_pocket_room(entry);
        if !is_between_donors {
            self.before = left;
        }
    }

    /// Returns where a hop from `current` leads.
    pub fn hop_from(&self, current: &LevelEntry) -> Option<&LevelEntry> {
        [&self.latest, &self.before].into_iter().flatten().find(|room| *room != current)
    }
}
