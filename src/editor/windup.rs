//! Editing a Windup board: its brushes, and the properties of its pieces and its rules.

use super::editable::{Dial, EditResult, Editable, Refusal, cycle_choice, yes_or_no};
use super::geometry::{Reshape, Transfer, TransferMode};
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos, Spot, Symmetry};
use crate::games::salo::level::Color;
use crate::games::windup::level::{
    Cell, Flags, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, PieceKind, State, Team, WindupLevel,
};

/// What can be painted into a cell of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Floor,
    Void,
    Wizard,
    Bunny,
    Hole,
    Rest,
    /// A knob that lies loose in the cell.
    Knob,
    /// Moves the wind to the cell.
    Wind,
}

/// The label and the help text of each rule flag, in the order of [`Flags::NAMES`].
const FLAG_TEXTS: [(&str, &str); 6] = [
    (
        "knobs wind both ways",
        "Yes: a knob on the wind's right gains 1, and one on its left loses 1. No: both gain 1. (rev_wind)",
    ),
    ("wind fires pieces", "Yes: a piece fires when the wind meets it. No: only auto pieces fire. (man_act)"),
    ("charge builds up", "Yes: winding takes a charge up to 4 either way. No: it stops at 1. (act_repeat)"),
    ("wind rides", "Yes: a piece that leaves the wind's cell takes it along. No: the wind stays. (p_drag)"),
    (
        "team-mates merge",
        "Yes: a piece that shifts onto a team-mate merges into it, and adds its charge. No: it is blocked. (team_stack)",
    ),
    (
        "pieces stop the wind",
        "Yes: the wind stops on a piece or a rest. No: it slides on, and so does a mover after a capture. (stop_after_enc)",
    ),
];

/// Returns the board that a new draft starts as.
/// It can be won: the wind passes the bunny's knob, comes round, and fires the bunny into the hole.
pub fn blank() -> WindupLevel {
    let mut start = State { wind: Pos::new(3, 1), ..State::default() };
    let bunny = Piece { team: Team::Bunny, knobs: [Dir::Down].into_iter().collect(), ..Piece::default() };
    start.set_piece(Pos::new(2, 0), Some(bunny));
    let cells = Grid::from_fn(4, 4, |at| if at == Pos::new(3, 0) { Cell::Hole } else { Cell::Floor });
    WindupLevel::new(About::with_title("My Level"), cells, start, Flags::default())
}

impl Editable for WindupLevel {
    type Brush = Brush;

    const BRUSHES: &[(Brush, &str)] = &[
        (Brush::Floor, "floor"),
        (Brush::Void, "void"),
        (Brush::Wizard, "wizard"),
        (Brush::Bunny, "bunny"),
        (Brush::Hole, "hole"),
        (Brush::Rest, "rest"),
        (Brush::Knob, "knob"),
        (Brush::Wind, "wind"),
    ];
    const ERASER: Brush = Brush::Floor;
    const MAX_EXTENT: u8 = MAX_EXTENT;

    fn size(&self) -> (u8, u8) {
        (self.cells.width(), self.cells.height())
    }

    fn apply_brush(
        &mut self,
        Spot { at, .. }: Spot,
        brush: Brush,
        _: Color,
        template: Option<Spot>,
    ) -> EditResult {
        // A piece, a knob or the wind cannot be in the void, so turn a void cell into floor first.
        if self.cells.get(at) == Cell::Void {
            self.cells.set(at, Cell::Floor);
        }
        match brush {
            Brush::Floor => reset_cell(self, at, Cell::Floor),
            Brush::Void => reset_cell(self, at, Cell::Void),
            Brush::Hole => reset_cell(self, at, Cell::Hole),
            Brush::Wizard => paint_piece(self, at, Team::Wizard, template),
            Brush::Bunny => paint_piece(self, at, Team::Bunny, template),
            Brush::Rest => self.cells.set(at, Cell::Rest),
            Brush::Knob => self.start.loose_knobs.set(at, true),
            Brush::Wind => self.start.wind = at,
        }
        validate(self)
    }

    fn can_be_template(&self, spot: Spot) -> bool {
        piece_at(self, spot.at).is_some()
    }

    fn have_same_contents(&self, Spot { at: a, .. }: Spot, Spot { at: b, .. }: Spot) -> bool {
        self.cells.get(a) == self.cells.get(b)
            && self.start.loose_knobs.has(a) == self.start.loose_knobs.has(b)
            && piece_at(self, a) == piece_at(self, b)
    }

    fn transfer(&mut self, transfer: Transfer) -> EditResult {
        let original = self.clone();
        if transfer.mode == TransferMode::Move {
            for (from, to) in transfer.cell_pairs() {
                reset_cell(self, from.at, Cell::Floor);
                if from.at == original.start.wind {
                    self.start.wind = to.at;
                }
            }
        }
        for (from, to) in transfer.cell_pairs() {
            copy_cell(&original, from.at, self, to.at, transfer.symmetry);
        }
        validate(self)
    }

    fn apply_reshape(&mut self, reshape: Reshape) -> EditResult {
        let original = self.clone();
        let old_size = self.size();
        let (width, height) = reshape.size;
        let wind = reshape.new_position(original.start.wind, old_size).ok_or(Refusal::WindNeedsCell)?;

        self.cells = Grid::from_fn(width, height, |_| Cell::Floor);
        self.start = State { wind, ..State::default() };
        for from in original.cells.positions() {
            if let Some(to) = reshape.new_position(from, old_size) {
                copy_cell(&original, from, self, to, reshape.symmetry);
            }
        }
        validate(self)
    }

    fn dials(&self, spot: Spot) -> Vec<Dial<Self>> {
        let mut dials = piece_at(self, spot.at).map(piece_dials).unwrap_or_default();
        dials.extend(flag_dials(self));
        dials.push(move_limit_dial(self));
        dials
    }
}

/// Refuses a board whose wind is in the void, that has no bunny, or that has too many pieces.
fn validate(level: &WindupLevel) -> EditResult {
    if level.cells.get(level.start.wind) == Cell::Void {
        Err(Refusal::WindNeedsCell)
    } else if level.start.bunny_count() == 0 {
        Err(Refusal::NeedsBunny)
    } else if level.start.pieces.len() > MAX_PIECES {
        Err(Refusal::TooManyPieces)
    } else {
        Ok(())
    }
}

fn piece_at(level: &WindupLevel, at: Pos) -> Option<Piece> {
    level.start.piece_at(at).map(|(_, piece)| piece)
}

/// Makes the cell at `at` a bare `cell`, with no piece and no loose knob.
fn reset_cell(level: &mut WindupLevel, at: Pos, cell: Cell) {
    level.cells.set(at, cell);
    level.start.loose_knobs.set(at, false);
    level.start.set_piece(at, None);
}

/// Puts a piece of `team` in a cell. Its other properties come from the piece that it replaces, or else from the
/// piece in `template`.
fn paint_piece(level: &mut WindupLevel, at: Pos, team: Team, template: Option<Spot>) {
    if level.cells.get(at) == Cell::Hole {
        level.cells.set(at, Cell::Floor);
    }
    let template_piece = template.and_then(|spot| piece_at(level, spot.at));
    let piece = piece_at(level, at).or(template_piece).unwrap_or_default();
    level.start.set_piece(at, Some(Piece { team, ..piece }));
}

/// Copies a cell with everything in it except the wind. A piece is turned or mirrored by `symmetry`.
fn copy_cell(source: &WindupLevel, from: Pos, target: &mut WindupLevel, to: Pos, symmetry: Symmetry) {
    let piece = piece_at(source, from).map(|piece| Piece {
        facing: symmetry.transform_dir(piece.facing),
        knobs: piece.knobs.sides().map(|side| symmetry.transform_dir(side)).collect(),
        ..piece
    });
    target.cells.set(to, source.cells.get(from));
    target.start.loose_knobs.set(to, source.start.loose_knobs.has(from));
    target.start.set_piece(to, piece);
}

fn piece_dials(piece: Piece) -> Vec<Dial<WindupLevel>> {
    let mut dials = vec![
        piece_dial(piece, "kind", piece.kind.name(), |piece, step| {
            piece.kind = cycle_choice(&PieceKind::ALL, piece.kind, step);
        }),
        piece_dial(piece, "facing", piece.facing.name(), |piece, step| {
            piece.facing = piece.facing.turned(step);
        }),
        piece_dial(piece, "charge", piece.charge, |piece, step| {
            piece.charge = (piece.charge + step).clamp(-MAX_START_CHARGE, MAX_START_CHARGE);
        }),
    ];
    for (label, side) in ["knob right", "knob down", "knob left", "knob up"].into_iter().zip(Dir::ALL) {
        dials.push(piece_dial(piece, label, yes_or_no(piece.knobs.has(side)), move |piece, _| {
            piece.knobs = piece.knobs.toggled(side);
        }));
    }
    dials.extend([
        piece_dial(piece, "team", piece.team.name(), |piece, _| piece.team = piece.team.opposite()),
        piece_dial(piece, "support", yes_or_no(piece.support), |piece, _| piece.support = !piece.support)
            .with_help("A support has the pieces beside it do its action in its place."),
        piece_dial(piece, "auto", yes_or_no(piece.auto), |piece, _| piece.auto = !piece.auto)
            .with_help("An auto piece fires by itself after every move."),
    ]);
    dials
}

/// Returns a dial that applies `edit` to `piece`, and puts the result back on the board.
fn piece_dial(
    piece: Piece,
    label: &'static str,
    value: impl ToString,
    edit: impl Fn(&mut Piece, i32) + 'static,
) -> Dial<WindupLevel> {
    Dial::new(label, value, move |level: &mut WindupLevel, step| {
        let mut edited = piece;
        edit(&mut edited, step);
        level.start.set_piece(piece.at, Some(edited));
        validate(level)
    })
}

/// Returns a yes or no dial for each of the level's rule flags.
fn flag_dials(level: &WindupLevel) -> Vec<Dial<WindupLevel>> {
    let mut dials = Vec::new();
    for (index, is_on) in level.flags.values().into_iter().enumerate() {
        let (label, help) = FLAG_TEXTS[index];
        let dial = Dial::new(label, yes_or_no(is_on), move |level: &mut WindupLevel, _| {
            *level.flags.each_mut()[index] = !is_on;
            Ok(())
        });
        dials.push(dial.with_help(help));
    }
    dials
}

/// Returns the dial for the move limit. Turning it down from 1 removes the explicit limit, and shows "par".
fn move_limit_dial(level: &WindupLevel) -> Dial<WindupLevel> {
    let value = level.limit.map_or("par".to_owned(), |limit| limit.to_string());
    Dial::new("move limit", value, |level: &mut WindupLevel, step| {
        let limit = level.limit.unwrap_or(0).saturating_add_signed(step);
        level.limit = (limit > 0).then_some(limit);
        Ok(())
    })
    .with_help("The moves that the player is allowed. At par, it is as few as will do.")
}
