//! The editor's brushes and settings for a Windup board.

use super::area::{Carrying, Reshape, Transfer};
use super::canvas::{Canvas, Dial, Edited, Refusal, cycled, yes_or_no};
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos, Spot, Symmetry};
use crate::games::windup::level::{
    Cell, Flags, Kind, Level, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, State, Team,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Floor,
    Void,
    Wizard,
    Bunny,
    Hole,
    Rest,
    Knob,
    Wind,
}

/// For each of [`Flags::NAMES`]: its label, and what it does.
const FLAGS: [(&str, &str); 6] = [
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

/// The wind passes the bunny's knob, comes round, and fires it into the hole.
pub fn blank() -> Level {
    let mut start = State { wind: Pos::new(3, 1), ..State::default() };
    let bunny = Piece { team: Team::Bunny, knobs: [Dir::Down].into_iter().collect(), ..Piece::default() };
    start.put(Pos::new(2, 0), Some(bunny));
    let cells = Grid::from_fn(4, 4, |at| if at == Pos::new(3, 0) { Cell::Hole } else { Cell::Floor });
    Level::new(About::titled("My Level"), cells, start, Flags::default())
}

/// Puts a piece, or none, in a cell.
fn place(level: &mut Level, at: Pos, piece: Option<Piece>) -> Edited {
    level.start.put(at, piece);
    check(level)
}

/// Gives a cell all that one of `source` holds, but for the wind.
fn copy_cell(level: &mut Level, to: Pos, source: &Level, from: Pos, symmetry: Symmetry) {
    let turned = |(_, piece): (usize, Piece)| Piece {
        facing: symmetry.dir(piece.facing),
        knobs: piece.knobs.sides().map(|side| symmetry.dir(side)).collect(),
        ..piece
    };
    level.cells.set(to, source.cells.get(from));
    level.start.loose.set(to, source.start.loose.has(from));
    level.start.put(to, source.start.piece_at(from).map(turned));
}

fn check(level: &Level) -> Edited {
    match (level.start.bunnies(), level.start.pieces.len()) {
        _ if level.cells.get(level.start.wind) == Cell::Void => Err(Refusal::WindNeedsCell),
        (0, _) => Err(Refusal::NeedsBunny),
        (_, pieces) if pieces > MAX_PIECES => Err(Refusal::TooManyPieces),
        _ => Ok(()),
    }
}

impl Canvas for Level {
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

    fn paint(&mut self, Spot { at, .. }: Spot, brush: Brush, model: Option<Spot>) -> Edited {
        let old = self.cells.get(at);
        let ground = if old == Cell::Void { Cell::Floor } else { old };
        let cell = match brush {
            Brush::Void if at == self.start.wind => return Err(Refusal::WindNeedsCell),
            Brush::Void => Cell::Void,
            Brush::Hole => Cell::Hole,
            Brush::Rest => Cell::Rest,
            Brush::Wizard | Brush::Bunny if old == Cell::Hole => Cell::Floor,
            Brush::Floor => Cell::Floor,
            _ => ground,
        };
        self.cells.set(at, cell);
        match brush {
            Brush::Wind => self.start.wind = at,
            Brush::Knob => self.start.loose.set(at, true),
            Brush::Wizard | Brush::Bunny => {
                let like = [Some(at), model.map(|model| model.at)]
                    .into_iter()
                    .flatten()
                    .find_map(|at| self.start.piece_at(at));
                let team = if brush == Brush::Wizard { Team::Wizard } else { Team::Bunny };
                place(self, at, Some(Piece { team, ..like.map(|(_, piece)| piece).unwrap_or_default() }))?;
            }
            Brush::Rest => {}
            Brush::Floor | Brush::Void | Brush::Hole => {
                self.start.loose.set(at, false);
                place(self, at, None)?;
            }
        }
        Ok(())
    }

    fn holds_a_thing(&self, Spot { at, .. }: Spot) -> bool {
        self.start.piece_at(at).is_some()
    }

    fn are_alike(&self, one: Spot, other: Spot) -> bool {
        let contents =
            |Spot { at, .. }| (self.cells.get(at), self.start.loose.has(at), self.start.piece_at(at));
        contents(one) == contents(other)
    }

    fn transfer(&mut self, transfer: Transfer) -> Edited {
        let before = self.clone();
        for (from, to) in transfer.pairs().filter(|_| transfer.carrying == Carrying::Move) {
            self.cells.set(from.at, Cell::Floor);
            self.start.loose.set(from.at, false);
            self.start.put(from.at, None);
            if from.at == before.start.wind {
                self.start.wind = to.at;
            }
        }
        transfer.pairs().for_each(|(from, to)| copy_cell(self, to.at, &before, from.at, transfer.symmetry));
        check(self)
    }

    fn rebuild(&mut self, reshape: Reshape) -> Edited {
        let (before, size) = (self.clone(), self.size());
        let wind = reshape.image(before.start.wind, size).ok_or(Refusal::WindNeedsCell)?;
        self.cells = Grid::from_fn(reshape.size.0, reshape.size.1, |_| Cell::Floor);
        self.start = State { wind, ..State::default() };
        for from in before.cells.positions() {
            reshape.image(from, size).inspect(|to| copy_cell(self, *to, &before, from, reshape.symmetry));
        }
        check(self)
    }

    fn dials(&self, Spot { at, .. }: Spot) -> Vec<Dial<Self>> {
        let mut dials = self.start.piece_at(at).map_or_else(Vec::new, |(_, piece)| piece_dials(piece));
        for (index, ((label, about), value)) in FLAGS.into_iter().zip(self.flags.values()).enumerate() {
            let flip = move |level: &mut Self, _| {
                *level.flags.each_mut()[index] ^= true;
                Ok(())
            };
            dials.push(Dial::new(label, yes_or_no(value), flip).explained(about));
        }
        let limit = self.limit.map_or("par".to_owned(), |limit| limit.to_string());
        dials.push(
            Dial::new("move limit", limit, |level: &mut Self, by| {
                level.limit =
                    Some(level.limit.unwrap_or(0).saturating_add_signed(by)).filter(|limit| *limit > 0);
                Ok(())
            })
            .explained("The moves that the player is allowed. At par, it is as few as will do."),
        );
        dials
    }
}

fn piece_dials(piece: Piece) -> Vec<Dial<Level>> {
    fn dial(
        piece: Piece,
        label: &'static str,
        value: impl ToString,
        change: impl Fn(&mut Piece, i32) + 'static,
    ) -> Dial<Level> {
        Dial::new(label, value, move |level: &mut Level, by| {
            let mut piece = piece;
            change(&mut piece, by);
            place(level, piece.at, Some(piece))
        })
    }
    let mut dials = vec![
        dial(piece, "kind", piece.kind.name(), |piece, by| piece.kind = cycled(&Kind::ALL, piece.kind, by)),
        dial(piece, "facing", piece.facing.name(), |piece, by| piece.facing = piece.facing.turned(by)),
        dial(piece, "charge", piece.charge, |p, by| {
            p.charge = (p.charge + by).clamp(-MAX_START_CHARGE, MAX_START_CHARGE)
        }),
    ];
    for (label, side) in ["knob right", "knob down", "knob left", "knob up"].into_iter().zip(Dir::ALL) {
        dials.push(dial(piece, label, yes_or_no(piece.knobs.has(side)), move |piece, _| {
            piece.knobs = piece.knobs.toggled(side)
        }));
    }
    dials.push(dial(piece, "team", piece.team.name(), |piece, _| piece.team = piece.team.other()));
    dials.push(
        dial(piece, "support", yes_or_no(piece.support), |piece, _| piece.support ^= true)
            .explained("A support has the pieces beside it do its action in its place."),
    );
    dials.push(
        dial(piece, "auto", yes_or_no(piece.auto), |piece, _| piece.auto ^= true)
            .explained("An auto piece fires by itself after every move."),
    );
    dials
}
