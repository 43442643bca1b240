//! Moves data that earlier releases stored in other places. Old file *formats* are handled in `format`.

use std::sync::Arc;

use super::files::{MAX_DATA_FILE_BYTES, ReplaceMode};
use super::room_copy::RoomCopy;
use super::window_locks::WindowAddress;
use super::{DataDir, Store, built_in};
use crate::format;
use crate::games::Level;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::player::Player;
use crate::games::salo::attempt::AttemptEnd;

/// Copies a win of the final room into the host's progress.
///
/// Format 1 of the progress file has no field for that win. The only record of it is the previous attempt's end in
/// the room's own file, which the next start over replaces.
pub fn record_old_final_room_win(store: &Store) {
    if *store.player() != Player::Host {
        return;
    }
    let Some(entry) = built_in::final_room() else { return };
    let Level::Salo(level) = &entry.level else { return };
    let room = RoomCopy::for_host(format::fingerprint(&entry.level));
    let attempt = store.rooms.open(room, Arc::new(level.clone())).read();
    if matches!(attempt.previous_end, Some(AttemptEnd::Won(_))) {
        let _ = store.progress.record_final_room_won();
    }
}

/// Moves a guest's parked windows into rooms of their own, each with a copy of its slots.
///
/// Release 2 stored all of a guest's windows in the host's rooms. A window stays there if it is live, or if the guest
/// cannot open its level without the host. This runs once for each guest, when their `parked` folder does not exist
/// yet.
pub(super) fn move_guests_windows(store: &Store) {
    let DataDir { files, paths, .. } = &store.play_dir;
    if *store.player() == Player::Host || files.exists(&paths.own_parked_folder()) {
        return;
    }
    if files.create_folder(&paths.own_parked_folder()).is_err() {
        return;
    }
    for old in store.parked.own_with_journals() {
        let old_journal = store.parked.path(old);
        let bookmark = store.parked.header(&old_journal).and_then(|header| header.bookmark);
        if store.window_locks.is_live(old) || !bookmark.is_some_and(guest_can_open_alone) {
            continue;
        }
        let new = WindowAddress { room_copy: store.own_room_copy(old.room_copy.level), ..old };
        if copy_slots(&store.play_dir, old.room_copy, new.room_copy) {
            let _ = files.rename(&old_journal, &store.parked.path(new));
        }
    }
}

/// Returns whether the level is a daily puzzle or a campaign level, which a guest may open without joining the host.
fn guest_can_open_alone(bookmark: Bookmark) -> bool {
    let is_daily = matches!(bookmark.series, Some(Series::Daily(_)));
    is_daily || built_in::find(&bookmark.level).is_some_and(|entry| entry.path_kind().is_some())
}

/// Copies a room's file, if it has one. Returns `false` if that fails.
fn copy_slots(dir: &DataDir, from: RoomCopy, to: RoomCopy) -> bool {
    let path = |room: RoomCopy| dir.paths.slots_folder(room).join(format!("{room}.ron"));
    match dir.files.read_bytes(&path(from), MAX_DATA_FILE_BYTES) {
        Ok(Some(bytes)) => dir.files.replace(&path(to), &bytes, ReplaceMode::Unlocked).is_ok(),
        Ok(None) => true,
        Err(_) => false,
    }
}
