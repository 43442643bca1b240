//! The text that teaches Salo: its rules, the words that plain mode accepts, and a legend for one room.

use super::pocket;
use super::room::Narrator;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};

/// Every rule of the game, one paragraph each.
pub const RULES: [&str; 9] = [
    "Open the door. It opens when every switch is on.",
    "Red things are saved. Blue things are not: a load puts them back as they began. A blue player's \
     place is not saved either, so the slot keeps the cell it had, or the start if it was empty.",
    "A wall toggles whenever its switch does. A load toggles nothing. \
     One that comes on around you does no harm, and you can step out. Walls have their switch's letter; \
     a second set is a2.",
    "Levers stay put. Buttons last one step, and timers several. Only steps count. Using a switch that \
     is on turns it off.",
    CRATES_RULE,
    PAINT_RULE,
    "Every window on a room shares its slots, in this terminal or another. A restart is a free move, which resets one \
     window and leaves the slots alone.",
    SIDES_RULE,
    "Uses, pushes, saves and loads are acts. Par is the fewest acts, with the fewest windows.",
];

const CRATES_RULE: &str = "Walk into a crate to push it. A plate goes on when you or a crate move onto it, and off when you \
     leave it empty. A load presses and releases nothing. It brings back the slot's red crates and the blue ones that \
     you began with. A red and a blue crate in one cell move together.";

const PAINT_RULE: &str =
    "Paint turns you and crates its color. Two crates of one color in one cell become one.";

const SIDES_RULE: &str = "In a room with sides, each window has its own map. A save carries a cell and the red things across, \
     crates in rock included, \
     but no load puts you in rock, a door or a switch.";

/// The words that plain mode accepts in a room.
pub const INPUT_WORDS: &str = "Moves: left, right, up, down, use, use left, color, save, load, save 2, load 2, slot 2, \
    undo, redo, restart, start over. Windows: new window, next window, close window.";

/// Returns the rules that apply to a room. Rules for things that it lacks would give later rooms away.
pub fn rules_for(level: &SaloLevel) -> Vec<&'static str> {
    let has_plates = level.switches.iter().any(|switch| switch.kind == SwitchKind::Plate);
    let applies = |rule: &&str| match *rule {
        CRATES_RULE => has_plates || !level.crates.is_empty(),
        PAINT_RULE => !level.paints.is_empty(),
        SIDES_RULE => level.has_several_sides(),
        _ => true,
    };
    pocket_rules(level).chain(RULES.into_iter().filter(applies)).collect()
}

/// Iterates over the rules of the pocket, if the room has no other slot. Elsewhere they are the player's to find out.
pub fn pocket_rules(level: &SaloLevel) -> impl Iterator<Item = &'static str> {
    pocket::RULES.into_iter().filter(|_| level.is_pocket_room())
}

/// Returns a line of explanation for each kind of thing that the player has seen in a room.
pub fn legend(narrator: &Narrator) -> Vec<String> {
    let mut switch_kinds = Vec::new();
    for tile in narrator.known_things() {
        if let Tile::Switch(index) = tile {
            switch_kinds.push(narrator.level.switches[usize::from(index)].kind);
        }
    }

    let mut lines = vec![
        "Red: a save keeps it. Blue: a load puts it back as it began.",
        "Door: use it when every switch is on.",
    ];
    if switch_kinds.contains(&SwitchKind::Lever) {
        lines.push("Lever: a switch that stays as you leave it.");
    }
    if switch_kinds.contains(&SwitchKind::Button) {
        lines.push("Button: a switch that stays on for one step.");
    }
    if switch_kinds.iter().any(|kind| matches!(kind, SwitchKind::Timer(_))) {
        lines.push("Timer: a switch that stays on for its number of steps.");
    }
    if switch_kinds.contains(&SwitchKind::Plate) {
        lines.push("Plate: a switch that you or a crate press by moving onto it.");
    }
    if narrator.known_things().any(|tile| matches!(tile, Tile::Wall(_))) {
        lines.push("Wall: it blocks the way while it is on, and toggles with the switch of its letter.");
    }
    if Color::ALL.into_iter().any(|color| !narrator.known_crates(color).is_empty()) {
        lines.push("Crate: walk into it to push it.");
    }
    if Color::ALL.into_iter().any(|color| !narrator.known_paint(color).is_empty()) {
        lines.push("Paint: it turns you and crates its color.");
    }
    lines.push("Cells are (column, row), counted from (0, 0) at the top left.");
    lines.into_iter().map(str::to_owned).collect()
}
