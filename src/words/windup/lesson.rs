//! What teaches Windup Wizards: its rules, its words, and a legend of the things in one level.

use super::board::{explain, unusual_rules};
use crate::games::windup::level::{Cell, Kind, Level, Piece, Team};

pub const RULES: [&str; 4] = [
    "You are the wind. Get rid of every bunny before your moves run out.",
    "You slide until a piece or the edge stops you. Leaving a cell that a knob points at winds its \
     piece: +1 if it is on your right, -1 if on your left, up to 4.",
    "Entering a piece fires it, once for each charge, forward for + and backward for -. If it moves, you \
     ride along, and any other piece that ends up in your cell fires in turn.",
    "A bunny is gone when it falls into a hole or shares a cell with a wizard.",
];

pub const WORDS: &str = "Blows: left, right, up, down. Also undo, redo, restart.";

/// What a line of the legend is about.
#[derive(Clone, Copy)]
pub enum Topic {
    Kind(Kind),
    Rule,
    Support,
    Auto,
    LooseKnob,
    Hole,
    Rest,
    Knob,
    Facing,
    Team(Team),
    Wind,
    Void,
}

/// Just the things that are in this level, with the least obvious first.
pub fn legend(level: &Level) -> Vec<(Topic, String)> {
    let any = |test: &dyn Fn(&Piece) -> bool| level.start.on_board().any(test);
    let has_cell = |cell| level.cells.iter().any(|(_, other)| other == cell);
    let kinds = Kind::ALL.into_iter().rev().filter(|kind| any(&|piece| piece.kind == *kind));
    let kinds = kinds.map(|kind| (Topic::Kind(kind), format!("{}: {}", kind.name(), explain(kind))));
    let rules = unusual_rules(level).into_iter().map(|rule| (Topic::Rule, rule.to_owned()));
    let winding = if level.flags.rev_wind {
        "knob: pass it on your right for +1, on your left for -1"
    } else {
        "knob: pass it for +1"
    };
    let has_loose_knob = level.cells.positions().any(|at| level.start.loose.has(at));
    let things = [
        (any(&Piece::is_support), Topic::Support, "support: neighbors do its action"),
        (any(&|piece| piece.auto), Topic::Auto, "auto: fires after each move"),
        (has_loose_knob, Topic::LooseKnob, "loose knob: fix it to a piece"),
        (has_cell(Cell::Hole), Topic::Hole, "hole: swallows pieces"),
        (has_cell(Cell::Rest), Topic::Rest, "rest: stops the wind"),
        (true, Topic::Knob, winding),
        (true, Topic::Facing, "facing: minus fires backward"),
        (true, Topic::Team(Team::Bunny), "bunny: get rid of them all"),
        (any(&|piece| piece.team == Team::Wizard), Topic::Team(Team::Wizard), "wizard: captures bunnies"),
        (true, Topic::Wind, if level.flags.man_act { "wind: enter a piece to fire it" } else { "wind: you" }),
        (has_cell(Cell::Void), Topic::Void, "void: nothing enters it"),
    ];
    let things =
        things.into_iter().filter(|(is_here, ..)| *is_here).map(|(_, topic, text)| (topic, text.to_owned()));
    kinds.chain(rules).chain(things).collect()
}
