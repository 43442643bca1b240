//! The second hint of three, which says what to aim for without saying how to get there.
//!
//! An aim is a place and a state of the room, as in "get to the marked cell, beside lever A, with lever A on,
//! and save there".

use super::room::slot_name;
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::salo::rules::WindowState;
use crate::games::salo::things::Things;
use crate::play::salo::hint::{Aim, Goal};
use crate::text::{join_list, pluralize};
use crate::words::voice::Voice;

/// Describes an aim, with no capital and no final full stop.
pub fn describe_aim(aim: &Aim, level: &SaloLevel, voice: &Voice) -> String {
    let window = &aim.window;
    let place = describe_place(aim.cell, window.side, level, voice);
    let red_changes = describe_changes(&Things::new(level, window.side), window, Color::Red, level);
    let red_state = if red_changes.is_empty() {
        "the red things as they began".to_owned()
    } else {
        join_list(&red_changes, "and")
    };

    match &aim.goal {
        Goal::Save { slot } => {
            let slot = slot_name(level, *slot);
            if window.color == Color::Blue {
                format!("you want {slot} to lead to {place}, with {red_state}. A blue save can see to that")
            } else if red_changes.is_empty() {
                format!("you will want to come back to {place}. Let {slot} remember it")
            } else {
                format!("get to {place}, with {red_state}, and save there")
            }
        }
        Goal::SaveAndLoad { loaded } => {
            let mut changes = red_changes;
            changes.extend(describe_changes(&window.things, loaded, Color::Blue, level));
            let state = if changes.is_empty() {
                "everything as it began".to_owned()
            } else {
                join_list(changes, "and")
            };
            // Only a blue save leaves the slot with a cell other than the player's own.
            let save = if aim.cell == window.at { "A save" } else { "A blue save" };
            format!("you want to be at {place}, with {state}. {save} and a load can see to that")
        }
        Goal::Load { slot } => {
            format!("{} already has what you need, and will put you at {place}", slot_name(level, *slot))
        }
        Goal::Door => "no more saving is needed: reach the door with every switch on".to_owned(),
    }
}

/// Names a cell, as in "the marked cell, beside lever A". Plain mode has no board to mark, so it gets coordinates.
fn describe_place(cell: Pos, side: u8, level: &SaloLevel, voice: &Voice) -> String {
    let name = match voice {
        Voice::Keys(_) => "the marked cell".to_owned(),
        Voice::Words => format!("({}, {})", cell.x, cell.y),
    };
    match describe_landmark(cell, side, level) {
        Some(landmark) => format!("{name}, {landmark}"),
        None => name,
    }
}

/// Describes each thing of one color that is not as it was `before`: "lever A on", "wall a open".
fn describe_changes(before: &Things, after: &WindowState, color: Color, level: &SaloLevel) -> Vec<String> {
    let mut changes = Vec::new();
    for tile in level.switch_and_wall_tiles() {
        let state = after.things.state_of(tile);
        if level.color_of(tile) == Some(color) && state != before.state_of(tile) {
            changes.push(format!("{} {}", level.name_of(tile), everyday_state_name(tile, state, level)));
        }
    }
    if let Some(crate_change) = describe_crate_changes(before, after, color, level) {
        changes.push(crate_change);
    }
    changes
}

/// Names a state as a player thinks of it. A wall is "open", for example, and not "off".
fn everyday_state_name(tile: Tile, state: u8, level: &SaloLevel) -> &'static str {
    let [off, on] = match tile {
        Tile::Switch(index) => match level.switches[usize::from(index)].kind {
            SwitchKind::Lever => ["off", "on"],
            SwitchKind::Button | SwitchKind::Plate => ["up", "down"],
            SwitchKind::Timer(_) => ["run out", "running"],
        },
        _ => ["open", "shut"],
    };
    if state > 0 { on } else { off }
}

/// Describes how the crates of one color have moved or gone since `before`. Returns `None` if there is nothing to
/// report.
fn describe_crate_changes(
    before: &Things,
    after: &WindowState,
    color: Color,
    level: &SaloLevel,
) -> Option<String> {
    let name = format!("{} crate", color.name());
    let crates = &after.things.crates;
    let new_cells: Vec<Pos> = crates.cells(color).filter(|at| !before.crates.has(color, *at)).collect();

    // Blue crates are compared only across a load, which resets them. Removed ones need no mention here: a blue
    // crate that a load removes has either gone back to its start, or began red and is described with the red crates.
    if color == Color::Blue {
        return (!new_cells.is_empty()).then(|| format!("the {name} back where it began"));
    }

    if !new_cells.is_empty() {
        let moved_crates = new_cells.into_iter().map(|at| match describe_landmark(at, after.side, level) {
            Some(landmark) => format!("a {name} {landmark}"),
            None => format!("a {name} moved"),
        });
        return Some(join_list(moved_crates, "and"));
    }
    let gone_count = before.crates.cells(color).count().saturating_sub(crates.cells(color).count());
    (gone_count > 0).then(|| format!("{} gone", pluralize(gone_count, &name)))
}

/// Locates a cell relative to the nearest switch, wall, paint or door, as in "beside lever A". Returns `None` if
/// nothing is within two steps.
fn describe_landmark(at: Pos, side: u8, level: &SaloLevel) -> Option<String> {
    let tiles = level.side(side).tiles.iter();
    let landmarks = tiles.filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Rock | Tile::Crate(_)));
    // A wall can have many cells, so anything else that is as near makes a better landmark.
    let (cell, tile) =
        landmarks.min_by_key(|(cell, tile)| (cell.distance(at), matches!(tile, Tile::Wall(_))))?;
    let preposition = match cell.distance(at) {
        0 if matches!(tile, Tile::Wall(_)) => "in",
        0 => "on",
        1 => "beside",
        2 => "near",
        _ => return None,
    };
    Some(format!("{preposition} {}", level.name_of(tile)))
}
