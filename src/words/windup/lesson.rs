//! The text that teaches Windup Wizards: a summary of the rules, and a legend of the things in one level.

use super::board::unusual_rules;
use crate::games::windup::level::{Cell, Piece, PieceKind, Team, WindupLevel};

pub const GOAL: &str = "You are the wind. Get rid of every bunny before your moves run out.";

/// The rules in brief, one paragraph to an entry.
pub const RULES: [&str; 4] = [
    GOAL,
    "You slide until a piece or the edge stops you. Leaving a cell that a knob points at winds its \
     piece: +1 if it is on your right, -1 if on your left, up to 4.",
    "Entering a piece fires it, once for each charge, forward for + and backward for -. If it moves, you \
     ride along, and any other piece that ends up in your cell fires in turn.",
    "A bunny is gone when it falls into a hole or shares a cell with a wizard.",
];

/// What the player can type in plain mode.
pub const INPUT_WORDS: &str = "Blows: left, right, up, down. Also undo, redo, restart.";

/// What a line of the legend is about. The screen draws a matching symbol beside the line.
#[derive(Clone, Copy)]
pub enum Topic {
    Kind(PieceKind),
    /// A rule that the level has changed from the default.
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

/// Returns a line for each thing that is in the level. The least obvious come first, in case not all fit.
pub fn legend(level: &WindupLevel) -> Vec<(Topic, String)> {
    let mut lines = Vec::new();
    for kind in PieceKind::ALL.into_iter().rev() {
        if level.start.has_kind(kind) {
            lines.push((Topic::Kind(kind), format!("{}: {}", kind.name(), explain_kind(kind))));
        }
    }
    for rule in unusual_rules(level) {
        lines.push((Topic::Rule, rule.to_owned()));
    }

    let has_piece = |is_wanted: fn(&Piece) -> bool| level.start.pieces_on_board().any(is_wanted);
    let has_cell = |wanted: Cell| level.cells.iter().any(|(_, cell)| cell == wanted);
    let has_loose_knob = level.cells.positions().any(|at| level.start.loose_knobs.has(at));
    let knob_text = if level.flags.left_knobs_unwind {
        "knob: pass it on your right for +1, on your left for -1"
    } else {
        "knob: pass it for +1"
    };
    let wind_text = if level.flags.fires_on_contact { "wind: enter a piece to fire it" } else { "wind: you" };

    let mut add_if = |is_in_level: bool, topic: Topic, text: &str| {
        if is_in_level {
            lines.push((topic, text.to_owned()));
        }
    };
    add_if(has_piece(Piece::is_support), Topic::Support, "support: neighbors do its action");
    add_if(has_piece(|piece| piece.auto), Topic::Auto, "auto: fires after each move");
    add_if(has_loose_knob, Topic::LooseKnob, "loose knob: fix it to a piece");
    add_if(has_cell(Cell::Hole), Topic::Hole, "hole: swallows pieces");
    add_if(has_cell(Cell::Rest), Topic::Rest, "rest: stops the wind");
    add_if(true, Topic::Knob, knob_text);
    add_if(true, Topic::Facing, "facing: minus fires backward");
    add_if(true, Topic::Team(Team::Bunny), "bunny: get rid of them all");
    add_if(
        has_piece(|piece| piece.team == Team::Wizard),
        Topic::Team(Team::Wizard),
        "wizard: captures bunnies",
    );
    add_if(true, Topic::Wind, wind_text);
    add_if(has_cell(Cell::Void), Topic::Void, "void: nothing enters it");
    lines
}

/// Says what a kind of piece does.
fn explain_kind(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Mover => "steps once per charge",
        PieceKind::Attractor => "pulls the nearest piece ahead",
        PieceKind::Repeller => "pushes the nearest piece ahead",
        PieceKind::Jumper => "leaps its whole charge, if 2 or more",
        PieceKind::Rotator => "plus turns clockwise, minus the other way",
        PieceKind::Converter => "changes team once per charge",
        PieceKind::Bomb => "plus removes it; minus destroys you, if you are on it",
        PieceKind::Battery => "gives you charge for the next piece",
        PieceKind::Ghost => "plus lets you through, 0 stops you, minus is solid",
    }
}
