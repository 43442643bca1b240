//! Which level a player would want to go on with.

use super::visit::Visit;
use crate::error::Result;
use crate::format::code_search;
use crate::games::bookmark::{Bookmark, Series};
use crate::store::claims::Neighbor;
use crate::store::entry::Entry;
use crate::store::{Store, lookup};

/// The level that another process's player has come to most recently, unless this player is there.
/// The host's comes before a guest's.
pub fn room_to_follow<'a>(neighbors: &'a [Neighbor], here: Option<&Visit>) -> Option<&'a Bookmark> {
    let elsewhere =
        neighbors.iter().filter(|neighbor| here.is_none_or(|here| here.is_apart_from(neighbor.address.room)));
    let statuses = elsewhere.filter_map(|neighbor| neighbor.status.as_ref());
    let latest = statuses.max_by_key(|status| (!status.player.is_guest(), status.entered_at_ms));
    latest.map(|status| &status.bookmark)
}

/// The level that was played last, leaving out the one that can be joined.
pub fn room_to_continue(store: &Store, to_join: Option<&Bookmark>) -> Option<Bookmark> {
    let is_another = |room: &Bookmark| to_join.is_none_or(|joined| joined.level != room.level);
    match store.last_played.bookmark().filter(is_another) {
        // Only a parked window knows that a level is one of an endless run.
        Some(last) if code_search::has_code(&last.level) => {
            store.parked.bookmarks().find(|parked| parked.level == last.level).or(Some(last))
        }
        Some(last) => Some(last),
        None => store.parked.bookmarks().find(is_another),
    }
}

/// Opens the level to continue with. If it was read from a file, it is as that file has it now.
pub fn open_to_continue(store: &Store, bookmark: &Bookmark) -> Result<Entry> {
    let entry = lookup::from_bookmark(bookmark)?;
    Ok(store.library.reload(Entry { file: store.last_played.file_of(bookmark), ..entry }))
}

/// The endless puzzles that have been begun and not won, the most recent first.
pub fn begun_endless(store: &Store) -> Vec<Entry> {
    let endless =
        store.parked.bookmarks().filter(|parked| matches!(parked.series, Some(Series::Endless { .. })));
    endless.filter_map(|parked| lookup::from_bookmark(&parked).ok()).collect()
}
