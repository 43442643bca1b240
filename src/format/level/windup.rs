//! Checks the meaning of a `Windup(...)` level file, and builds the level from it.

use super::checks::{
    TableKeys, cell_location, check_keys, find_unique, first_occurrences, normalize_solution, read_about,
    read_map,
};
use super::stored::StoredPiece;
use super::v2::WindupFile;
use crate::format::parse_error::{Location, ParseError, ParseErrors};
use crate::games::about::Claims;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::windup::level::{
    Cell, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, State, WindupLevel,
};
use crate::games::windup::moves;

/// The glyphs that cannot be keys: void, floor, the wind, a hole, a rest and a loose knob.
pub const RESERVED: &str = "#.@O_*";

impl WindupFile {
    /// Builds the level, or returns all the errors in the file.
    pub fn to_level(&self) -> Result<WindupLevel, ParseError> {
        let mut errors = ParseErrors::default();
        let about = read_about(&self.title, &self.note, &self.author, &self.hint, &mut errors);
        let map = read_map(&self.map, MAX_EXTENT, &mut errors);
        let pieces = TableKeys { field: "pieces", keys: self.pieces.keys(), max_keys: MAX_PIECES };
        check_keys(&[pieces], map.as_slice(), RESERVED, &mut errors);
        self.check_charges(&mut errors);

        // With no map there is an error already, so these stand-ins never reach a level.
        let mut start = State::default();
        let mut cells = Grid::from_fn(1, 1, |_| Cell::Void);
        if let Some(map) = &map {
            start = self.read_start(map, &mut errors);
            cells = self.read_cells(map, &mut errors);
        }
        let claims = self.read_claims(&mut errors);
        errors.into_result()?;

        Ok(WindupLevel {
            limit: self.limit,
            claims,
            ..WindupLevel::new(about, cells, start, self.flags.into())
        })
    }

    fn check_charges(&self, errors: &mut ParseErrors) {
        for (index, (key, piece)) in self.pieces.0.iter().enumerate() {
            if !(-MAX_START_CHARGE..=MAX_START_CHARGE).contains(&piece.charge) {
                let key = key.escape_default();
                let cause = format!(
                    "the charge of '{key}' is too big; use -{MAX_START_CHARGE} to {MAX_START_CHARGE}"
                );
                errors.push(Location::Key("pieces", index).error(cause));
            }
        }
    }

    /// Reads the things that move: the wind, the pieces and the loose knobs.
    fn read_start(&self, map: &Grid<char>, errors: &mut ParseErrors) -> State {
        let mut start = State { wind: self.find_wind(map, errors).unwrap_or_default(), ..State::default() };

        let unknown_glyphs =
            first_occurrences(map, |glyph| !RESERVED.contains(glyph) && self.pieces.get(&glyph).is_none());
        for (at, glyph) in &unknown_glyphs {
            errors.push(cell_location(*at).error(format!("'{glyph}' is not a piece; add it to `pieces`")));
        }

        for (at, glyph) in map.iter() {
            start.loose_knobs.set(at, glyph == '*');
            if RESERVED.contains(glyph) {
                continue;
            }
            let Some(entry) = self.pieces.get(&glyph) else { continue };
            start.pieces.push(Some(read_piece(at, entry)));
            if start.pieces.len() == MAX_PIECES + 1 {
                let cause = format!("a level holds at most {MAX_PIECES} pieces; remove some");
                errors.push(cell_location(at).error(cause));
            }
        }

        // An unknown glyph may have been meant as the bunny.
        if start.bunny_count() == 0 && unknown_glyphs.is_empty() {
            let cause = "there is no bunny to get rid of; add a piece with `team: Bunny`";
            errors.push(Location::Field("map").error(cause));
        }

        for &cell in &self.loose_knobs {
            if let Some(at) = check_on_board(map, "loose_knobs", cell, errors) {
                start.loose_knobs.set(at, true);
            }
        }
        start
    }

    /// Finds the wind, which must be either an `@` on the map or the `wind` field.
    fn find_wind(&self, map: &Grid<char>, errors: &mut ParseErrors) -> Option<Pos> {
        let error = match (find_unique(map, '@', "wind", errors), self.wind) {
            (Some(at), None) => return Some(at),
            (None, Some(cell)) => return check_on_board(map, "wind", cell, errors),
            (Some(_), Some(_)) => Location::Field("wind").error("the map has a wind `@` too; keep only one"),
            (None, None) => {
                Location::Field("map").error("there is no wind; add `@`, or a field `wind: (x, y)`")
            }
        };
        errors.push(error);
        None
    }

    /// Reads the ground, from the map and from the `holes` and `rests` fields.
    fn read_cells(&self, map: &Grid<char>, errors: &mut ParseErrors) -> Grid<Cell> {
        let mut cells = map.map(|_, glyph| match glyph {
            '#' => Cell::Void,
            'O' => Cell::Hole,
            '_' => Cell::Rest,
            _ => Cell::Floor,
        });
        for &cell in &self.holes {
            let Some(at) = check_on_board(map, "holes", cell, errors) else { continue };
            cells.set(at, Cell::Hole);
        }
        for &cell in &self.rests {
            let Some(at) = check_on_board(map, "rests", cell, errors) else { continue };
            if cells.get(at) == Cell::Hole {
                let cause = format!("({}, {}) is a hole; choose floor", at.x, at.y);
                errors.push(Location::Field("rests").error(cause));
            }
            cells.set(at, Cell::Rest);
        }
        cells
    }

    /// Checks that the claims and the `limit` are well formed, but not that they are true.
    fn read_claims(&self, errors: &mut ParseErrors) -> Claims {
        if let Some(solution) = &self.solution
            && let Err(cause) = moves::parse(solution)
        {
            errors.push(Location::Field("solution").error(format!("solution: {cause}")));
        }
        for (field, moves) in [("limit", self.limit), ("par", self.par)] {
            if moves == Some(0) {
                let cause = format!("no level is won in 0 moves; raise `{field}` or remove it");
                errors.push(Location::Field(field).error(cause));
            }
        }
        let solution = self.solution.as_deref().map(normalize_solution).filter(|moves| !moves.is_empty());
        Claims { windows: None, par: self.par, solution }
    }
}

fn read_piece(at: Pos, entry: &StoredPiece) -> Piece {
    let StoredPiece { team, kind, facing, charge, ref knobs, support, auto } = *entry;
    let knobs = knobs.iter().copied().map(Dir::from).collect();
    Piece { at, team: team.into(), kind: kind.into(), facing: facing.into(), charge, knobs, support, auto }
}

/// Returns the position of a `cell` that `field` lists. If it is void or off the map, that is an error.
fn check_on_board(
    map: &Grid<char>,
    field: &'static str,
    cell: (u8, u8),
    errors: &mut ParseErrors,
) -> Option<Pos> {
    let at = Pos::from(cell);
    if map.contains(at) && map.get(at) != '#' {
        return Some(at);
    }
    let cause = format!("({}, {}) is void or off the map; count (x, y) from (0, 0)", at.x, at.y);
    errors.push(Location::Field(field).error(cause));
    None
}
