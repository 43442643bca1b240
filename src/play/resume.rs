//! Picks the levels that a front end offers to go on with: one to continue, and one to join in another process.

use super::visit::Visit;
use crate::error::Result;
use crate::format::code_search;
use crate::games::bookmark::{Bookmark, Series};
use crate::store::entry::LevelEntry;
use crate::store::window_locks::Neighbor;
use crate::store::{Store, lookup};

/// Returns the level that another process entered most recently, preferring the host's to a guest's.
///
/// `current` is the level that this process has open, if any. Windows that it already plays with are ignored.
pub fn level_to_follow<'a>(neighbors: &'a [Neighbor], current: Option<&Visit>) -> Option<&'a Bookmark> {
    neighbors
        .iter()
        .filter(|neighbor| current.is_none_or(|visit| visit.can_follow_to(neighbor.address.room_copy)))
        .filter_map(|neighbor| neighbor.status.as_ref())
        .max_by_key(|status| (!status.player.is_guest(), status.entered_at_ms))
        .map(|status| &status.bookmark)
}

/// Returns the last played level, or else the most recent one that has a parked window.
///
/// The result is never `to_join`, which the front end offers separately.
pub fn level_to_continue(store: &Store, to_join: Option<&Bookmark>) -> Option<Bookmark> {
    let is_not_offered = |bookmark: &Bookmark| to_join.is_none_or(|offered| offered.level != bookmark.level);
    let Some(last_played) = store.last_played.bookmark().filter(is_not_offered) else {
        return store.parked.bookmarks().find(is_not_offered);
    };

    // A level that is named by its share code may be an endless puzzle. Only its parked window records that.
    if code_search::has_code(&last_played.level)
        && let Some(parked) = store.parked.bookmarks().find(|parked| parked.level == last_played.level)
    {
        return Some(parked);
    }
    Some(last_played)
}

/// Returns the level that `bookmark` names. If the level came from a file, that file is read again for any edits.
pub fn open_to_continue(store: &Store, bookmark: &Bookmark) -> Result<LevelEntry> {
    let entry = lookup::from_bookmark(bookmark)?;
    let file = store.last_played.level_file(bookmark);
    Ok(store.library.reload(LevelEntry { file, ..entry }))
}

/// Returns the endless puzzles that have been begun and not won, the most recent first.
pub fn unfinished_endless_puzzles(store: &Store) -> Vec<LevelEntry> {
    store
        .parked
        .bookmarks()
        .filter(|bookmark| matches!(bookmark.series, Some(Series::Endless { .. })))
        .filter_map(|bookmark| lookup::from_bookmark(&bookmark).ok())
        .collect()
}
