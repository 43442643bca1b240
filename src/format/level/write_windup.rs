//! Turns a Windup level into a `Windup(...)` level file.

use super::stored::{Dir, Flags, StoredPiece};
use super::v2::WindupFile;
use super::windup::RESERVED;
use super::writer::{LIST, STRUCT, TABLE, Writer};
use crate::format::pairs::Pairs;
use crate::games::windup::level::{Cell, Piece, Team, WindupLevel};

pub fn write(level: &WindupLevel) -> String {
    let file = WindupFile::from_level(level);
    let mut writer = Writer::new("Windup", &level.about, &file.map);
    writer.block("pieces", TABLE, file.pieces.0.iter().map(write_piece));
    writer.optional_field("wind", file.wind.as_ref().map(write_cell));
    writer.inline("loose_knobs", LIST, file.loose_knobs.iter().map(write_cell));
    writer.inline("rests", LIST, file.rests.iter().map(write_cell));
    writer.inline("holes", LIST, file.holes.iter().map(write_cell));
    writer.inline("flags", STRUCT, write_changed_flags(file.flags));
    writer.optional_field("limit", file.limit);
    writer.finish(&level.claims)
}

fn write_piece((key, piece): &(char, StoredPiece)) -> String {
    let mut fields = format!("team: {:?}, kind: {:?}, facing: {:?}", piece.team, piece.kind, piece.facing);
    if piece.charge != 0 {
        fields += &format!(", charge: {}", piece.charge);
    }
    if !piece.knobs.is_empty() {
        fields += &format!(", knobs: {:?}", piece.knobs);
    }
    if piece.support {
        fields += ", support: true";
    }
    if piece.auto {
        fields += ", auto: true";
    }
    format!("{key:?}: ({fields})")
}

fn write_cell((x, y): &(u8, u8)) -> String {
    format!("({x}, {y})")
}

/// Writes each flag that differs from its default.
fn write_changed_flags(flags: Flags) -> impl Iterator<Item = String> {
    let defaults = Flags::default().with_names();
    let changed = flags.with_names().into_iter().filter(move |flag| !defaults.contains(flag));
    changed.map(|(name, value)| format!("{name}: {value}"))
}

impl WindupFile {
    /// Converts a level to its file's fields. Share codes and pack hashes encode the result, so it must never change
    /// for a given level.
    pub fn from_level(level: &WindupLevel) -> Self {
        let start = &level.start;
        let mut map = level.cells.map(|at, cell| match cell {
            Cell::Floor if start.wind == at => '@',
            Cell::Floor if start.loose_knobs.has(at) => '*',
            _ => cell.glyph(),
        });
        let mut pieces = Pairs::default();
        for piece in start.pieces_on_board() {
            let key = unused_key(piece.team, &pieces);
            map.set(piece.at, key);
            pieces.0.push((key, piece_entry(piece)));
        }

        // A cell shows only one glyph. Whatever else is in the cell is listed in a field.
        let not_showing = |glyph| map.iter().filter(move |(_, shown)| *shown != glyph).map(|(at, _)| at);
        Self {
            format: None,
            title: level.about.title.clone(),
            note: level.about.note.clone(),
            author: level.about.author.clone(),
            hint: level.about.hint.clone(),
            map: map.rows(),
            pieces,
            wind: (map.get(start.wind) != '@').then_some(start.wind.into()),
            loose_knobs: not_showing('*').filter(|at| start.loose_knobs.has(*at)).map(Into::into).collect(),
            rests: not_showing('_').filter(|at| level.cells.get(*at) == Cell::Rest).map(Into::into).collect(),
            holes: not_showing('O').filter(|at| level.cells.get(*at) == Cell::Hole).map(Into::into).collect(),
            flags: level.flags.into(),
            limit: level.limit,
            par: level.claims.par,
            solution: level.claims.solution.clone(),
        }
    }
}

/// Chooses a key for the next piece. Wizards get capitals and bunnies get small letters, while those last.
fn unused_key(team: Team, pieces: &Pairs<char, StoredPiece>) -> char {
    let preferred = if team == Team::Wizard { 'A'..='Z' } else { 'a'..='z' };
    let mut candidates = preferred.chain('1'..='9').chain('a'..='z').chain('A'..='Z');
    candidates.find(|key| !RESERVED.contains(*key) && pieces.get(key).is_none()).unwrap_or('?')
}

fn piece_entry(piece: &Piece) -> StoredPiece {
    let Piece { at: _, team, kind, facing, charge, knobs, support, auto } = *piece;
    let knobs = knobs.sides().map(Dir::from).collect();
    StoredPiece { team: team.into(), kind: kind.into(), facing: facing.into(), charge, knobs, support, auto }
}
