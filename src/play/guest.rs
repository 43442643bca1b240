//! How a guest and the host meet: where a guest may go, and whose slots they use there.
//!
//! A guest plays each level in a room of their own, unless they join the host in the host's room. The host's own
//! room *is* the host's room, so the host is never visiting, and these functions need not ask who is playing.

use crate::error::{Error, Result};
use crate::format;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::player::Player;
use crate::games::{Fingerprint, Game, Level};
use crate::store::Store;
use crate::store::entry::{LevelEntry, LevelSource, WORLD_MAP_ID};
use crate::store::room_copy::RoomCopy;
use crate::store::window_locks::Neighbor;

/// Checks that the player may open `entry`. Every level is opened through this.
///
/// A guest may open the levels that come with the game, go where the host is, and go back to a window of their own.
pub fn check_may_open(entry: &LevelEntry, store: &Store) -> Result<()> {
    let comes_with_game =
        matches!(entry.source, LevelSource::BuiltIn { .. } | LevelSource::Generated(Series::Daily(_)));
    if store.policy.may_open_any_level || comes_with_game {
        return Ok(());
    }
    let level = format::fingerprint(&entry.level);
    let has_window = store.parked.own_with_journals().iter().any(|window| window.room_copy.level == level);
    if is_host_in(level, store) || (has_window && entry.source != LevelSource::WorldMap) {
        Ok(())
    } else {
        Err(Error::new("a guest can go there only while the host is there"))
    }
}

/// Returns the room in which this player plays `level`.
///
/// A guest uses the host's room only to join the host, or to go on with a window that they left there. Windup
/// boards share nothing, so there is nothing to join.
pub fn room_for(level: &Level, store: &Store) -> RoomCopy {
    let fingerprint = format::fingerprint(level);
    let own_room = store.own_room_copy(fingerprint);
    if own_room.belongs_to_host() {
        return own_room;
    }
    let hosts_room = RoomCopy::for_host(fingerprint);
    let left_window_there = has_window_in(hosts_room, store.player(), store);
    if left_window_there || (level.game() == Game::Salo && is_host_in(fingerprint, store)) {
        hosts_room
    } else {
        own_room
    }
}

/// Whether this player is a guest, and `room` is the host's.
pub fn is_visiting(room: RoomCopy, store: &Store) -> bool {
    room != store.own_room_copy(room.level)
}

/// Whether this player is a guest in the host's room, and the host has gone.
pub fn is_left_alone(room: RoomCopy, store: &Store) -> bool {
    is_visiting(room, store) && !is_host_in(room.level, store)
}

/// Whether this player is a guest in `room`, and the host has gone and left a parked window there.
pub fn has_absent_host_parked(room: RoomCopy, store: &Store) -> bool {
    is_left_alone(room, store) && has_window_in(room, &Player::Host, store)
}

/// Returns the level that a guest who has just connected goes to: the host's, or else the one that they left.
pub fn first_level(store: &Store) -> Option<Bookmark> {
    if let Some(hosts) = hosts_level(&store.window_locks.neighbors()) {
        return Some(hosts.clone());
    }
    let parked = store.parked.bookmarks().next()?;
    let last_played = store.last_played.bookmark()?;
    (last_played.level == parked.level).then_some(parked)
}

/// Returns the level that the host entered most recently, still has open and has not won. The map is left out.
pub fn hosts_level(neighbors: &[Neighbor]) -> Option<&Bookmark> {
    neighbors
        .iter()
        .filter_map(|neighbor| neighbor.status.as_ref())
        .filter(|status| {
            status.player == Player::Host && status.win.is_none() && status.bookmark.level != WORLD_MAP_ID
        })
        .max_by_key(|status| status.entered_at_ms)
        .map(|status| &status.bookmark)
}

/// Whether one of `neighbors` is a window of the host's on `level`.
pub fn is_host_among(neighbors: &[Neighbor], level: Fingerprint) -> bool {
    neighbors.iter().any(|neighbor| {
        let is_hosts = neighbor.status.as_ref().is_some_and(|status| status.player == Player::Host);
        is_hosts && neighbor.address.room_copy.level == level
    })
}

fn is_host_in(level: Fingerprint, store: &Store) -> bool {
    is_host_among(&store.window_locks.neighbors(), level)
}

fn has_window_in(room: RoomCopy, player: &Player, store: &Store) -> bool {
    store.parked.owners_in(room).iter().any(|(_, owner)| owner == player)
}
