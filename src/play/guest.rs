//! Where a guest may go, whose slots they use there, and how much they may have the game keep and work out.

use crate::error::{Error, Result};
use crate::format;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::player::Player;
use crate::games::{Fingerprint, Game, Level};
use crate::store::Store;
use crate::store::claims::Neighbor;
use crate::store::entry::{Entry, MAP_ID, Source};
use crate::store::room::Room;

/// The most moves that a window of theirs holds for undo.
pub const MOST_MOVES: usize = 5000;

/// The budget of each of their searches. It is ample for every built-in level.
pub const SEARCH_STATES: u64 = 2_000_000;

fn is_the_host(neighbor: &&Neighbor) -> bool {
    neighbor.status.as_ref().is_some_and(|status| status.player == Player::Host)
}

pub fn is_host_in(level: Fingerprint, store: &Store) -> bool {
    is_host_among(&store.neighbors(&[]), level)
}

pub fn is_host_among(neighbors: &[Neighbor], level: Fingerprint) -> bool {
    neighbors.iter().filter(is_the_host).any(|host| host.address.room.level == level)
}

fn has_parked(player: &Player, room: Room, store: &Store) -> bool {
    store.players_on(room).iter().any(|(_, other)| other == player)
}

/// Where this player plays a level. A guest has a room of their own, and uses the host's only to join the host,
/// or to go on with a window that they left there. Windup boards share nothing, so there is nothing to join.
pub fn room_for(level: &Level, store: &Store) -> Room {
    let hosts = Room::hosts(format::fingerprint(level));
    let joins = store.is_guest()
        && (has_parked(store.player(), hosts, store)
            || level.game() == Game::Salo && is_host_in(hosts.level, store));
    if joins { hosts } else { store.own_room(hosts.level) }
}

/// Whether this is a guest in the host's room, and the host has gone.
pub fn is_left_alone(room: Room, store: &Store) -> bool {
    store.is_guest() && room.is_the_hosts() && !is_host_in(room.level, store)
}

/// Whether this is a guest, and the host has left a window here to come back to.
pub fn must_spare_the_host(room: Room, store: &Store) -> bool {
    is_left_alone(room, store) && has_parked(&Player::Host, room, store)
}

/// The level that the host is in the middle of. The map is only on the way to one.
pub fn hosts_level(neighbors: &[Neighbor]) -> Option<&Bookmark> {
    let statuses = neighbors.iter().filter(is_the_host).filter_map(|host| host.status.as_ref());
    let playing = statuses.filter(|status| status.win.is_none() && status.bookmark.level != MAP_ID);
    playing.max_by_key(|status| status.entered).map(|status| &status.bookmark)
}

/// Where a guest who has just connected goes: to the host, or else back to the window that they left.
pub fn first_level(store: &Store) -> Option<Bookmark> {
    let left = || {
        store
            .parked_bookmarks()
            .next()
            .filter(|parked| store.last_room().is_some_and(|last| last.level == parked.level))
    };
    hosts_level(&store.neighbors(&[])).cloned().or_else(left)
}

/// Every level is opened through this. A guest has the levels that come with the game. They can also go where
/// the host is, and back to a window of their own.
pub fn admit(entry: &Entry, store: &Store) -> Result<()> {
    if !store.is_guest()
        || matches!(entry.source, Source::BuiltIn { .. } | Source::Generated(Series::Daily(_)))
    {
        return Ok(());
    }
    let level = format::fingerprint(&entry.level);
    let has_a_window = store.own_begun().iter().any(|window| window.room.level == level);
    if is_host_in(level, store) || has_a_window && entry.source != Source::Map {
        Ok(())
    } else {
        Err(Error::new("a guest can go there only while the host is there"))
    }
}
