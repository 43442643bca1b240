//! Names and describes the pieces of a Windup level, and the board as a whole.

use crate::games::grid::Pos;
use crate::games::windup::level::{Cell, Piece, PieceKind, State, WindupLevel};
use crate::text::{join_list, pluralize};

/// Describes the whole board, one sentence or two to a line, for a player who cannot see it.
pub fn describe_board(level: &WindupLevel, state: &State) -> Vec<String> {
    let mut lines = vec![format!(
        "The board is {} wide and {} high. You are the wind, at {}.",
        level.cells.width(),
        level.cells.height(),
        format_pos(state.wind)
    )];
    if state.carried_knobs > 0 || state.stored_charge != 0 {
        let knobs = pluralize(state.carried_knobs, "knob");
        lines.push(format!(
            "You carry {knobs} and a stored charge of {}.",
            format_charge(state.stored_charge)
        ));
    }
    for (index, piece) in state.indexed_pieces() {
        lines.push(format!("At {}: {}.", format_pos(piece.at), describe_piece(level, index, piece)));
    }

    let groups = [
        ("Void", list_cells(level, |at| level.cells.get(at) == Cell::Void)),
        ("Holes", list_cells(level, |at| level.cells.get(at) == Cell::Hole)),
        ("Rests", list_cells(level, |at| level.cells.get(at) == Cell::Rest)),
        ("Loose knobs", list_cells(level, |at| state.loose_knobs.has(at))),
    ];
    for (heading, cells) in groups {
        if !cells.is_empty() {
            lines.push(format!("{heading}: {cells}."));
        }
    }

    lines.extend(unusual_rules(level).into_iter().map(str::to_owned));
    lines
}

/// Lists the cells for which `is_wanted` is true: "(0, 1) and (2, 1)". The list is empty if there are none.
fn list_cells(level: &WindupLevel, is_wanted: impl Fn(Pos) -> bool) -> String {
    join_list(level.cells.positions().filter(|at| is_wanted(*at)).map(format_pos), "and")
}

fn format_pos(at: Pos) -> String {
    format!("({}, {})", at.x, at.y)
}

/// Writes a charge with its sign: "+2", "-1" or "0".
pub fn format_charge(charge: i32) -> String {
    if charge == 0 { "0".to_owned() } else { format!("{charge:+}") }
}

/// Returns a sentence for each flag that the level has changed from its default.
pub fn unusual_rules(level: &WindupLevel) -> Vec<&'static str> {
    let flags = level.flags;
    let rules = [
        (!flags.left_knobs_unwind, "Knobs wind up from either side."),
        (!flags.fires_on_contact, "Only auto pieces fire."),
        (!flags.charges_past_one, "Winding stops at 1."),
        (!flags.wind_rides, "The wind does not ride pieces."),
        (flags.team_mates_merge, "Team-mates merge: the charge there grows away from 0."),
        (!flags.stops_on_contact, "No piece stops the wind."),
    ];
    rules.into_iter().filter(|(applies, _)| *applies).map(|(_, rule)| rule).collect()
}

/// Describes a piece in full: "bunny mover, facing left, charge +1, knobs down and up, auto".
pub fn describe_piece(level: &WindupLevel, index: usize, piece: &Piece) -> String {
    let name = piece_name(level, index, piece);
    let sides = join_list(piece.knobs.sides().map(|side| side.name()), "and");
    let knobs = if sides.is_empty() { "no knobs".to_owned() } else { format!("knobs {sides}") };

    let mut text =
        format!("{name}, facing {}, charge {}, {knobs}", piece.facing.name(), format_charge(piece.charge));
    if piece.is_support() {
        text += ", support";
    }
    if piece.auto {
        text += ", auto";
    }
    text
}

/// Returns a piece's name as a label: "bunny mover", or "bunny mover 2" if it has a [`piece_number`].
fn piece_name(level: &WindupLevel, index: usize, piece: &Piece) -> String {
    match piece_number(level, index) {
        Some(number) => format!("{} {number}", piece.name()),
        None => piece.name(),
    }
}

/// Returns a piece's name for use in a sentence: "the bunny mover", or "bunny mover 2".
pub fn definite_name(level: &WindupLevel, index: usize, piece: &Piece) -> String {
    let article = if piece_number(level, index).is_some() { "" } else { "the " };
    format!("{article}{}", piece_name(level, index, piece))
}

/// Returns the number that tells a piece apart from others of the same name, or `None` if there are no others.
///
/// Pieces are numbered from 1 in reading order at the start of the level, so a number never changes.
pub fn piece_number(level: &WindupLevel, index: usize) -> Option<usize> {
    let pieces = &level.start.pieces;
    let piece = pieces[index]?;
    // A converter changes teams, so pieces of different teams can end up with the same name.
    let teams_can_change = level.start.has_kind(PieceKind::Converter);
    let is_alike = |other: &Piece| other.kind == piece.kind && (teams_can_change || other.team == piece.team);
    let count_alike =
        |pieces: &[Option<Piece>]| pieces.iter().flatten().filter(|other| is_alike(other)).count();

    (count_alike(pieces) > 1).then(|| count_alike(&pieces[..=index]))
}
