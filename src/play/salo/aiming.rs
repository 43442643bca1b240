//! Turns requests that leave something open into moves: the use key, which names no direction, and a click.

use super::pane::Pane;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::{self, Move};
use crate::games::salo::sight::Sight;

/// What the use key applies to.
pub(super) enum UseTarget {
    Toward(Dir),
    Nothing,
    /// Several usable things are beside the player, who faces none of them.
    Several,
}

/// What a click on a cell asks for.
pub(super) enum ClickIntent {
    /// Use or push the thing in that cell, which is beside the player.
    Move(Move),
    /// Take these steps, and then face the cell.
    Walk(Vec<Dir>),
    /// No known walk leads there.
    Unreachable,
}

/// Picks what the player faces, or else the only usable thing beside them.
pub(super) fn aim_use_key(level: &SaloLevel, pane: &Pane) -> UseTarget {
    let usable: Vec<Dir> = Dir::ALL.into_iter().filter(|dir| can_use(level, pane, *dir)).collect();
    match usable[..] {
        _ if usable.contains(&pane.facing) => UseTarget::Toward(pane.facing),
        [dir] => UseTarget::Toward(dir),
        // The rules refuse this, and the refusal explains how plates and crates are worked.
        [] if faces_plate_or_crate(level, pane) => UseTarget::Toward(pane.facing),
        [] => UseTarget::Nothing,
        _ => UseTarget::Several,
    }
}

/// Works out what a click on `target` means: to use or push a thing beside the player, and otherwise to walk there.
pub(super) fn aim_click(level: &SaloLevel, pane: &Pane, target: Pos) -> ClickIntent {
    let player = pane.window.state().at;
    let is_usable = is_usable(level, pane, target);
    let sees_crate = pane.sight.get(target).appearance().is_some_and(|look| !look.pile.is_empty());
    let is_pushable = sees_crate && target != player;
    let distance = match player.dir_to(target) {
        Some(dir) if is_usable => return ClickIntent::Move(Move::Use(dir)),
        Some(dir) if is_pushable => return ClickIntent::Move(Move::Step(dir)),
        _ if is_usable || is_pushable => 1,
        _ => 0,
    };
    find_walk(level, pane, target, distance).map_or(ClickIntent::Unreachable, ClickIntent::Walk)
}

/// Whether there is a switch or a door to use in the next cell that way.
pub(super) fn can_use(level: &SaloLevel, pane: &Pane, dir: Dir) -> bool {
    is_usable(level, pane, pane.window.state().at.toward(dir))
}

/// Returns the shortest known walk to a cell that is `distance` from `target`.
fn find_walk(level: &SaloLevel, pane: &Pane, target: Pos, distance: u32) -> Option<Vec<Dir>> {
    let window = *pane.window.state();
    let is_seen = |cell| pane.sight.get(cell) != Sight::Unseen;
    let is_goal = |cell: Pos| is_seen(target) && cell.distance(target) == distance;
    // Crossing a plate or paint changes something, so the walk goes round them if it can.
    let is_harmless = |cell| {
        let tile = level.tile(window.side, cell);
        let does_nothing = level.plate_index(tile).is_none() && level.paint_color(tile).is_none();
        is_seen(cell) && (does_nothing || cell == target)
    };
    rules::shortest_walk(level, window, is_harmless, is_goal)
        .or_else(|| rules::shortest_walk(level, window, is_seen, is_goal))
}

fn is_usable(level: &SaloLevel, pane: &Pane, at: Pos) -> bool {
    level.is_usable(level.tile(pane.window.state().side, at))
}

fn faces_plate_or_crate(level: &SaloLevel, pane: &Pane) -> bool {
    let window = pane.window.state();
    let ahead = window.at.toward(pane.facing);
    level.plate_index(level.tile(window.side, ahead)).is_some()
        || !window.things.crates.pile(ahead).is_empty()
}
