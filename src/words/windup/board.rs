//! A Windup board in words.

use crate::games::grid::Pos;
use crate::games::windup::level::{Cell, Kind, Level, Piece, State};
use crate::text::{count, list};

/// "+2", "-1", "0".
pub fn signed(charge: i32) -> String {
    if charge == 0 { "0".to_owned() } else { format!("{charge:+}") }
}

/// What a kind does when it fires.
pub fn explain(kind: Kind) -> &'static str {
    match kind {
        Kind::Mover => "steps once per charge",
        Kind::Attractor => "pulls the nearest piece ahead",
        Kind::Repeller => "pushes the nearest piece ahead",
        Kind::Jumper => "leaps its whole charge, if 2 or more",
        Kind::Rotator => "plus turns clockwise, minus the other way",
        Kind::Converter => "changes team once per charge",
        Kind::Bomb => "plus removes it; minus destroys you, if you are on it",
        Kind::Battery => "gives you charge for the next piece",
        Kind::Ghost => "plus lets you through, 0 stops you, minus is solid",
    }
}

/// Each rule of this level that is not the usual one.
pub fn unusual_rules(level: &Level) -> Vec<&'static str> {
    let flags = level.flags;
    let rules = [
        (!flags.rev_wind, "Knobs wind up from either side."),
        (!flags.man_act, "Only auto pieces fire."),
        (!flags.act_repeat, "Winding stops at 1."),
        (!flags.p_drag, "The wind does not ride pieces."),
        (flags.team_stack, "Team-mates merge: the charge there grows away from 0."),
        (!flags.stop_after_enc, "No piece stops the wind."),
    ];
    rules.into_iter().filter(|(applies, _)| *applies).map(|(_, rule)| rule).collect()
}

/// What tells a piece from others that have or could come to have its name. It is its place among them at the start,
/// so it never changes.
pub fn number(level: &Level, index: usize) -> Option<usize> {
    let piece = level.start.pieces[index]?;
    let teams_change = level.start.on_board().any(|other| other.kind == Kind::Converter);
    let is_alike = |other: &&Piece| other.kind == piece.kind && (teams_change || other.team == piece.team);
    let alike = |pieces: &[Option<Piece>]| pieces.iter().flatten().filter(is_alike).count();
    (alike(&level.start.pieces) > 1).then(|| alike(&level.start.pieces[..=index]))
}

/// "bunny mover", or "bunny mover 2". The board, the log, hints and plain mode all use it.
pub fn name(level: &Level, index: usize, piece: &Piece) -> String {
    number(level, index).map_or_else(|| piece.name(), |number| format!("{} {number}", piece.name()))
}

/// The same, as a sentence has it.
pub fn the_name(level: &Level, index: usize, piece: &Piece) -> String {
    format!("{}{}", if number(level, index).is_none() { "the " } else { "" }, name(level, index, piece))
}

pub fn describe(level: &Level, index: usize, piece: &Piece) -> String {
    let knobs =
        Some(list(piece.knobs.sides().map(|side| side.name()), "and")).filter(|sides| !sides.is_empty());
    let marks = [(piece.is_support(), ", support"), (piece.auto, ", auto")];
    format!(
        "{}, facing {}, charge {}, {}{}",
        name(level, index, piece),
        piece.facing.name(),
        signed(piece.charge),
        knobs.map_or("no knobs".to_owned(), |sides| format!("knobs {sides}")),
        marks.into_iter().filter(|(has, _)| *has).map(|(_, mark)| mark).collect::<String>(),
    )
}

/// The whole board, for a player who cannot see it.
pub fn survey(level: &Level, state: &State) -> Vec<String> {
    let place = |at: Pos| format!("({}, {})", at.x, at.y);
    let (width, height) = (level.cells.width(), level.cells.height());
    let mut lines = vec![format!(
        "The board is {width} wide and {height} high. You are the wind, at {}.",
        place(state.wind)
    )];
    if state.carried > 0 || state.stored != 0 {
        lines.push(format!(
            "You carry {} and a stored charge of {}.",
            count(state.carried, "knob"),
            signed(state.stored)
        ));
    }
    lines.extend(
        state
            .indexed()
            .map(|(index, piece)| format!("At {}: {}.", place(piece.at), describe(level, index, piece))),
    );
    let cells_where =
        |test: &dyn Fn(Pos) -> bool| list(level.cells.positions().filter(|at| test(*at)).map(place), "and");
    let of_type = |cell| cells_where(&|at| level.cells.get(at) == cell);
    let loose = cells_where(&|at| state.loose.has(at));
    let groups = [
        ("Void", of_type(Cell::Void)),
        ("Holes", of_type(Cell::Hole)),
        ("Rests", of_type(Cell::Rest)),
        ("Loose knobs", loose),
    ];
    lines.extend(
        groups
            .into_iter()
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(what, cells)| format!("{what}: {cells}.")),
    );
    lines.extend(unusual_rules(level).into_iter().map(str::to_owned));
    lines
}
