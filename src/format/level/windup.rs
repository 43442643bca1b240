//! The `Windup(...)` level file.

use super::checks::{cell_place, check_keys, checked_about, find_once, read_map, tidy_solution};
use super::v1::{Dir, Flags, PieceEntry};
use super::v2::WindupFile;
use super::writer::Writer;
use crate::format::fault::{Fault, Place};
use crate::format::pairs::Pairs;
use crate::games::about::Claims;
use crate::games::grid::{self, Grid, Pos};
use crate::games::windup::level::{
    Cell, Level, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, State, Team,
};
use crate::games::windup::moves;

const RESERVED: &str = "#.@O_*";

impl WindupFile {
    pub fn level(&self) -> Result<Level, Fault> {
        let about = checked_about(&self.title, &self.note, &self.author, &self.hint)?;
        let map = read_map(&self.map, MAX_EXTENT)?;
        let keys = self.pieces.0.iter().map(|(key, _)| *key);
        check_keys("pieces", keys, MAX_PIECES, std::slice::from_ref(&map), RESERVED, &mut Vec::new())?;
        let mut cells = map.map(|_, glyph| match glyph {
            '#' => Cell::Void,
            'O' => Cell::Hole,
            '_' => Cell::Rest,
            _ => Cell::Floor,
        });
        let mut start = State { wind: self.wind(&map)?, ..State::default() };
        for (at, glyph) in map.iter() {
            start.loose.set(at, glyph == '*');
            if !RESERVED.contains(glyph) {
                start.pieces.push(Some(self.piece(at, glyph)?));
            }
            if start.pieces.len() > MAX_PIECES {
                return Err(
                    cell_place(at).fault(format!("a level holds at most {MAX_PIECES} pieces; remove some"))
                );
            }
        }
        if start.bunnies() == 0 {
            return Err(
                Place::Field("map").fault("there is no bunny to get rid of; add a piece with `team: Bunny`")
            );
        }
        for at in &self.loose_knobs {
            start.loose.set(on_board(&map, "loose_knobs", *at)?, true);
        }
        for at in &self.holes {
            cells.set(on_board(&map, "holes", *at)?, Cell::Hole);
        }
        for cell in &self.rests {
            let at = on_board(&map, "rests", *cell)?;
            if cells.get(at) == Cell::Hole {
                return Err(
                    Place::Field("rests").fault(format!("({}, {}) is a hole; choose floor", at.x, at.y))
                );
            }
            cells.set(at, Cell::Rest);
        }
        if let Some(solution) = &self.solution {
            moves::parse(solution)
                .map_err(|error| Place::Field("solution").fault(format!("solution: {error}")))?;
        }
        let solution = self.solution.as_deref().map(tidy_solution).filter(|moves| !moves.is_empty());
        if let Some((field, _)) =
            [("limit", self.limit), ("par", self.par)].into_iter().find(|f| f.1 == Some(0))
        {
            return Err(Place::Field(field)
                .fault(format!("no level is won in 0 moves; raise `{field}` or remove it")));
        }
        let claims = Claims { windows: None, par: self.par, solution };
        Ok(Level { limit: self.limit, claims, ..Level::new(about, cells, start, self.flags.into()) })
    }

    fn wind(&self, map: &Grid<char>) -> Result<Pos, Fault> {
        match (find_once(map, '@', "wind")?, self.wind) {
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

    fn piece(&self, at: Pos, glyph: char) -> Result<Piece, Fault> {
        let index = (self.pieces.0.iter().position(|(key, _)| *key == glyph))
            .ok_or_else(|| cell_place(at).fault(format!("'{glyph}' is not a piece; add it to `pieces`")))?;
        let PieceEntry { team, kind, facing, charge, ref knobs, support, auto } = self.pieces.0[index].1;
        if !(-MAX_START_CHARGE..=MAX_START_CHARGE).contains(&charge) {
            let cause =
                format!("the charge of '{glyph}' is too big; use -{MAX_START_CHARGE} to {MAX_START_CHARGE}");
            return Err(Place::Key("pieces", index).fault(cause));
        }
        let knobs = knobs.iter().copied().map(grid::Dir::from).collect();
        Ok(Piece {
            at,
            team: team.into(),
            kind: kind.into(),
            facing: facing.into(),
            charge,
            knobs,
            support,
            auto,
        })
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

fn on_board(map: &Grid<char>, field: &'static str, cell: (u8, u8)) -> Result<Pos, Fault> {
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

    let format = WindupFile::of(level).into_v1().is_none().then_some(2);
    let mut writer = Writer::new("Windup", format, &level.about, &file.map);
    writer.block("pieces", ['{', '}'], file.pieces.0.iter().map(piece).collect());
    writer.field("wind", file.wind.as_ref().map(cell));
    writer.field("loose_knobs", enclosed('[', file.loose_knobs.iter().map(cell).collect(), ']'));
    writer.field("rests", enclosed('[', file.rests.iter().map(cell).collect(), ']'));
    writer.field("holes", enclosed('[', file.holes.iter().map(cell).collect(), ']'));
    writer.field("flags", enclosed('(', flags.collect(), ')'));
    writer.field("limit", file.limit);
    writer.finish(&level.claims)
}
