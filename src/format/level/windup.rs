//! The `Windup(...)` level file.

use super::checks::{
    cell_place, check_keys, checked_about, find_once, first_of_each, read_map, tidy_solution,
};
use super::entries::{Dir, Flags, PieceEntry};
use super::v2::WindupFile;
use super::writer::Writer;
use crate::format::pairs::Pairs;
use crate::format::parse_error::{ParseError, ParseErrors, Place};
use crate::games::about::Claims;
use crate::games::grid::{self, Grid, Pos};
use crate::games::windup::level::{
    Cell, Level, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, State, Team,
};
use crate::games::windup::moves;

const RESERVED: &str = "#.@O_*";

impl WindupFile {
    pub fn level(&self) -> Result<Level, ParseError> {
        let mut faults = ParseErrors::default();
        let about = checked_about(&self.title, &self.note, &self.author, &self.hint, &mut faults);
        let map = read_map(&self.map, MAX_EXTENT, &mut faults);
        check_keys(&[("pieces", self.pieces.keys(), MAX_PIECES)], map.as_slice(), RESERVED, &mut faults);
        self.check_charges(&mut faults);
        let (start, cells) = match &map {
            Some(map) => (self.start(map, &mut faults), self.cells(map, &mut faults)),
            None => (State::default(), Grid::from_fn(1, 1, |_| Cell::Void)),
        };
        let claims = self.claims(&mut faults);
        faults.check()?;
        Ok(Level { limit: self.limit, claims, ..Level::new(about, cells, start, self.flags.into()) })
    }

    fn check_charges(&self, faults: &mut ParseErrors) {
        for (index, (key, piece)) in self.pieces.0.iter().enumerate() {
            if !(-MAX_START_CHARGE..=MAX_START_CHARGE).contains(&piece.charge) {
                let key = key.escape_default();
                let cause = format!(
                    "the charge of '{key}' is too big; use -{MAX_START_CHARGE} to {MAX_START_CHARGE}"
                );
                faults.add(Place::Key("pieces", index).fault(cause));
            }
        }
    }

    fn start(&self, map: &Grid<char>, faults: &mut ParseErrors) -> State {
        let wind = self.wind(map, faults);
        let mut start = State { wind: faults.note(wind).unwrap_or_default(), ..State::default() };
        let unknown =
            first_of_each(map, |glyph| !RESERVED.contains(glyph) && self.pieces.get(&glyph).is_none());
        for (at, glyph) in &unknown {
            faults.add(cell_place(*at).fault(format!("'{glyph}' is not a piece; add it to `pieces`")));
        }
        for (at, glyph) in map.iter() {
            start.loose.set(at, glyph == '*');
            let Some(entry) = self.pieces.get(&glyph).filter(|_| !RESERVED.contains(glyph)) else { continue };
            start.pieces.push(Some(piece(at, entry)));
            if start.pieces.len() == MAX_PIECES + 1 {
                faults.add(
                    cell_place(at).fault(format!("a level holds at most {MAX_PIECES} pieces; remove some")),
                );
            }
        }
        // An unknown glyph may have been meant as one.
        if start.bunnies() == 0 && unknown.is_empty() {
            faults.add(
                Place::Field("map").fault("there is no bunny to get rid of; add a piece with `team: Bunny`"),
            );
        }
        for at in self.loose_knobs.iter().filter_map(|at| faults.note(on_board(map, "loose_knobs", *at))) {
            start.loose.set(at, true);
        }
        start
    }

    fn wind(&self, map: &Grid<char>, faults: &mut ParseErrors) -> Result<Pos, ParseError> {
        match (find_once(map, '@', "wind", faults), self.wind) {
            (Some(at), None) => Ok(at),
            (None, Some(at)) => on_board(map, "wind", at),
            (Some(_), Some(_)) => {
                Err(Place::Field("wind").fault("the map has a wind `@` too; keep only one"))
            }
            (None, None) => {
                Err(Place::Field("map").fault("there is no wind; add `@`, or a field `wind: (x, y)`"))
            }
        }
    }

    fn cells(&self, map: &Grid<char>, faults: &mut ParseErrors) -> Grid<Cell> {
        let mut cells = map.map(|_, glyph| match glyph {
            '#' => Cell::Void,
            'O' => Cell::Hole,
            '_' => Cell::Rest,
            _ => Cell::Floor,
        });
        for at in self.holes.iter().filter_map(|at| faults.note(on_board(map, "holes", *at))) {
            cells.set(at, Cell::Hole);
        }
        for cell in &self.rests {
            let Some(at) = faults.note(on_board(map, "rests", *cell)) else { continue };
            if cells.get(at) == Cell::Hole {
                faults.add(
                    Place::Field("rests").fault(format!("({}, {}) is a hole; choose floor", at.x, at.y)),
                );
            }
            cells.set(at, Cell::Rest);
        }
        cells
    }

    fn claims(&self, faults: &mut ParseErrors) -> Claims {
        if let Some(Err(error)) = self.solution.as_deref().map(moves::parse) {
            faults.add(Place::Field("solution").fault(format!("solution: {error}")));
        }
        for (field, _) in [("limit", self.limit), ("par", self.par)].into_iter().filter(|it| it.1 == Some(0))
        {
            faults.add(
                Place::Field(field)
                    .fault(format!("no level is won in 0 moves; raise `{field}` or remove it")),
            );
        }
        let solution = self.solution.as_deref().map(tidy_solution).filter(|moves| !moves.is_empty());
        Claims { windows: None, par: self.par, solution }
    }

    pub fn of(level: &Level) -> Self {
        let start = &level.start;
        let mut map = level.cells.map(|at, cell| match cell {
            Cell::Floor if start.wind == at => '@',
            Cell::Floor if start.loose.has(at) => '*',
            _ => cell.glyph(),
        });
        let mut pieces: Vec<(char, PieceEntry)> = Vec::new();
        for piece in start.on_board() {
            // Wizards get capitals and bunnies small letters, for as long as those last.
            let first = if piece.team == Team::Wizard { 'A'..='Z' } else { 'a'..='z' };
            let keys = first.chain('1'..='9').chain('a'..='z').chain('A'..='Z');
            let mut free =
                keys.filter(|key| !RESERVED.contains(*key) && pieces.iter().all(|(used, _)| used != key));
            let key = free.next().unwrap_or('?');
            let Piece { at, team, kind, facing, charge, knobs, support, auto } = *piece;
            map.set(at, key);
            let (team, kind, facing) = (team.into(), kind.into(), facing.into());
            let knobs = knobs.sides().map(Dir::from).collect();
            pieces.push((key, PieceEntry { team, kind, facing, charge, knobs, support, auto }));
        }
        let hidden = |glyph| map.iter().filter(move |(_, shown)| *shown != glyph).map(|(at, _)| at);
        Self {
            format: None,
            title: level.about.title.clone(),
            note: level.about.note.clone(),
            author: level.about.author.clone(),
            hint: level.about.hint.clone(),
            map: map.rows(),
            pieces: Pairs(pieces),
            wind: (map.get(start.wind) != '@').then_some(start.wind.into()),
            loose_knobs: hidden('*').filter(|at| start.loose.has(*at)).map(Into::into).collect(),
            rests: hidden('_').filter(|at| level.cells.get(*at) == Cell::Rest).map(Into::into).collect(),
            holes: hidden('O').filter(|at| level.cells.get(*at) == Cell::Hole).map(Into::into).collect(),
            flags: level.flags.into(),
            limit: level.limit,
            par: level.claims.par,
            solution: level.claims.solution.clone(),
        }
    }
}

fn piece(at: Pos, entry: &PieceEntry) -> Piece {
    let PieceEntry { team, kind, facing, charge, ref knobs, support, auto } = *entry;
    let knobs = knobs.iter().copied().map(grid::Dir::from).collect();
    Piece { at, team: team.into(), kind: kind.into(), facing: facing.into(), charge, knobs, support, auto }
}

fn on_board(map: &Grid<char>, field: &'static str, cell: (u8, u8)) -> Result<Pos, ParseError> {
    let at = Pos::from(cell);
    if map.contains(at) && map.get(at) != '#' {
        return Ok(at);
    }
    Err(Place::Field(field)
        .fault(format!("({}, {}) is void or off the map; count (x, y) from (0, 0)", at.x, at.y)))
}

pub fn write(level: &Level) -> String {
    let file = WindupFile::of(level);
    let piece = |(key, piece): &(char, PieceEntry)| {
        let mut fields =
            format!("team: {:?}, kind: {:?}, facing: {:?}", piece.team, piece.kind, piece.facing);
        let optional = [
            (piece.charge != 0, format!(", charge: {}", piece.charge)),
            (!piece.knobs.is_empty(), format!(", knobs: {:?}", piece.knobs)),
            (piece.support, ", support: true".to_owned()),
            (piece.auto, ", auto: true".to_owned()),
        ];
        fields.extend(optional.into_iter().filter(|(present, _)| *present).map(|(_, field)| field));
        format!("{key:?}: ({fields})")
    };
    let cell = |(x, y): &(u8, u8)| format!("({x}, {y})");
    let enclosed = |open, items: Vec<String>, close| {
        (!items.is_empty()).then(|| format!("{open}{}{close}", items.join(", ")))
    };
    let flags = file.flags.named().into_iter().zip(Flags::default().named());
    let flags =
        flags.filter(|(flag, usual)| flag != usual).map(|((name, value), _)| format!("{name}: {value}"));

    let mut writer = Writer::new("Windup", &level.about, &file.map);
    writer.block("pieces", ['{', '}'], file.pieces.0.iter().map(piece).collect());
    writer.field("wind", file.wind.as_ref().map(cell));
    writer.field("loose_knobs", enclosed('[', file.loose_knobs.iter().map(cell).collect(), ']'));
    writer.field("rests", enclosed('[', file.rests.iter().map(cell).collect(), ']'));
    writer.field("holes", enclosed('[', file.holes.iter().map(cell).collect(), ']'));
    writer.field("flags", enclosed('(', flags.collect(), ')'));
    writer.field("limit", file.limit);
    writer.finish(&level.claims)
}
