//! A shortcut for a *blue room*, which has nothing red to save. A Sokoban board with blue crates and plates is one.
//!
//! There every save writes the same board, so a load can do only one thing: begin the room again, with the player in
//! a cell that was reached before. Trace any win back through its loads, and it is a chain of such jumps, each from
//! a red save. One window can play that chain alone, loading each save at once. So in a blue room:
//!
//! - The only saves that are tried are red ones that are loaded at once, and the slot is then forgotten.
//! - A restart is of use only before the first act.
//! - More windows win nothing that one cannot, and save no act.
//! - The relaxed game is no smaller than the real one, so it is not explored.

use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::moves::RoomState;
use crate::games::salo::rules::WindowState;
use crate::games::salo::things::Things;

/// Returns whether a search from `room_state` may treat `level` as a blue room.
pub fn is_blue_room(level: &SaloLevel, room_state: &RoomState, can_restart: bool) -> bool {
    if level.has_several_sides() || level.slots != 1 {
        return false;
    }
    // The pocket can bring red crates into any room.
    let has_red_crates = |things: Things| things.crates.cells(Color::Red).next().is_some();
    let has_red = level.keyed_tiles().any(|tile| level.color_of(tile) == Some(Color::Red))
        || room_state.windows.iter().any(|window| has_red_crates(window.things))
        || room_state.slots[0].is_some_and(|saved| has_red_crates(saved.things));

    // The search uses only the first window, so that one must be able to do whatever another could. It can if the
    // others are fresh, and it is fresh too or can restart.
    let fresh = WindowState::new(level, 0);
    let mut must_be_fresh = room_state.windows.iter().skip(if can_restart { 1 } else { 0 });
    !has_red && must_be_fresh.all(|window| *window == fresh)
}
