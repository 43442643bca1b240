//! What teaches Salo: its rules, its words, and a legend of the things in one room.

use super::room::Narrator;
use crate::games::salo::level::{Color, Kind, Level, Tile};

pub const RULES: [&str; 9] = [
    "Open the door. It opens when every switch is on.",
    "Red things are saved. Blue things are not: a load puts them back as they began. A blue player's \
     place is not saved either, so the slot keeps the cell it had, or the start if it was empty.",
    "A wall toggles whenever its switch does. A load toggles nothing. \
     One that comes on around you does no harm, and you can step out. Walls have their switch's letter; \
     a second set is a2.",
    "Levers stay put. Buttons last one step, and timers several. Only steps count. Using a switch that \
     is on turns it off.",
    CRATES,
    PAINT,
    "Every window on a room shares its slots, in this terminal or another.",
    SIDES,
    "Uses, pushes, saves and loads are acts. Par is the fewest acts, with the fewest windows.",
];

const CRATES: &str = "Walk into a crate to push it. A plate goes on when you or a crate move onto it, and off when you \
     leave it empty. A load presses and releases nothing.";

const PAINT: &str = "Paint turns you and crates its color. A load brings back the slot's red crates and the blue ones \
     that you began with.";

const SIDES: &str = "In a room with sides, each window has its own map. A save carries a cell and the red things across, \
     crates in rock included, \
     but no load puts you in rock, a door or a switch.";

pub const WORDS: &str = "Moves: left, right, up, down, use, use left, color, save, load, save 2, load 2, slot 2, \
    undo, redo, restart, start over. Windows: new window, next window, close window.";

/// Without the rules of things that the room lacks, which would give later rooms away.
pub fn rules_of(level: &Level) -> Vec<&'static str> {
    let has_plates = level.switches.iter().any(|switch| switch.kind == Kind::Plate);
    let applies = |rule: &&str| match *rule {
        CRATES => has_plates || !level.crates.is_empty(),
        PAINT => !level.paints.is_empty(),
        SIDES => level.has_sides(),
        _ => true,
    };
    RULES.into_iter().filter(applies).collect()
}

/// Each kind of thing that the player has seen in this room.
pub fn legend(narrator: &Narrator) -> Vec<String> {
    let level = narrator.level;
    let has_switch = |is_it: fn(Kind) -> bool| {
        narrator
            .seen()
            .any(|tile| matches!(tile, Tile::Switch(index) if is_it(level.switches[usize::from(index)].kind)))
    };
    let lines = [
        (true, "Red: a save keeps it. Blue: a load puts it back as it began."),
        (true, "Door: use it when every switch is on."),
        (has_switch(|kind| kind == Kind::Lever), "Lever: a switch that stays as you leave it."),
        (has_switch(|kind| kind == Kind::Button), "Button: a switch that stays on for one step."),
        (
            has_switch(|kind| matches!(kind, Kind::Timer(_))),
            "Timer: a switch that stays on for its number of steps.",
        ),
        (
            has_switch(|kind| kind == Kind::Plate),
            "Plate: a switch that you or a crate press by moving onto it.",
        ),
        (
            narrator.seen().any(|tile| matches!(tile, Tile::Wall(_))),
            "Wall: it blocks the way while it is on, and toggles with the switch of its letter.",
        ),
        (
            Color::ALL.iter().any(|color| !narrator.known_crates(*color).is_empty()),
            "Crate: walk into it to push it.",
        ),
        (
            Color::ALL.iter().any(|color| !narrator.known_paint(*color).is_empty()),
            "Paint: it turns you and crates its color.",
        ),
        (true, "Cells are (column, row), counted from (0, 0) at the top left."),
    ];
    lines.into_iter().filter(|(is_here, _)| *is_here).map(|(_, line)| line.to_owned()).collect()
}
