//! Where a guest may go, and how much they may have the game keep and work out.

use crate::error::{Error, Result};
use crate::format;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::player::Player;
use crate::games::{Fingerprint, Game};
use crate::store::Store;
use crate::store::claims::Neighbor;
use crate::store::entry::{Entry, MAP_ID, Source};

/// The most moves that a window of theirs holds for undo.
pub const MOST_MOVES: usize = 5000;

/// The budget of each of their searches. It is ample for every built-in level.
pub const SEARCH_STATES: u64 = 2_000_000;

fn is_the_host(neighbor: &&Neighbor) -> bool {
    neighbor.status.as_ref().is_some_and(|status| status.player == Player::Host)
}

pub fn is_host_in(room: Fingerprint, store: &Store) -> bool {
    store.neighbors(&[]).iter().filter(is_the_host).any(|host| host.address.room == room)
}

fn has_parked(player: &Player, room: Fingerprint, store: &Store) -> bool {
    store.players_on(room).iter().any(|(_, other)| other == player)
}

/// Whether this is a guest, and the host has left a window here to come back to.
pub fn must_spare_the_host(room: Fingerprint, store: &Store) -> bool {
    store.is_guest() && has_parked(&Player::Host, room, store) && !is_host_in(room, store)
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

/// Every level is opened through this. A guest can go where the host is, and back to a window of their own.
/// Alone, they have the levels that come with the game, but for rooms that the host has left half played.
pub fn admit(entry: &Entry, store: &Store) -> Result<()> {
    if !store.is_guest() {
        return Ok(());
    }
    let room = format::fingerprint(&entry.level);
    if is_host_in(room, store) || entry.source != Source::Map && has_parked(store.player(), room, store) {
        Ok(())
    } else if !matches!(entry.source, Source::BuiltIn { .. } | Source::Generated(Series::Daily(_))) {
        Err(Error::new("a guest can go there only while the host is there"))
    } else if entry.level.game() == Game::Salo && must_spare_the_host(room, store) {
        Err(Error::new(
            "the host has left that room half played, so a guest can go in only while they are there",
        ))
    } else {
        Ok(())
    }
}
