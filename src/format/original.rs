//! Reads the JSON files of the original Windup Wizards, so that its levels can be played and imported.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::parse_error::{Location, ParseError, ParseErrors};
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::windup::level::{
    Cell, Flags, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, PieceKind, State, Team, WindupLevel,
};
use crate::games::windup::moves;
use crate::text::{quote, sanitize, suggest};

const MAX_TITLE_CHARS: usize = 60;
/// A message from `serde_json` may quote any amount of the file.
const MAX_MESSAGE_CHARS: usize = 160;

/// A `structure.json` file. The one at the top lists the worlds, and the one in each world's folder lists its levels.
#[derive(Deserialize)]
pub struct Structure {
    pub name: Option<String>,
    #[serde(default)]
    pub worlds: Vec<String>,
    #[serde(default)]
    pub levels: Vec<String>,
}

/// A level's file. `cells`, `cell_contents` and `entities` each have an item for every cell, row by row.
#[derive(Deserialize)]
struct Original {
    width: u8,
    height: u8,
    /// The ground: -1 for void, 0 for floor, 1 for a hole and 2 for a rest.
    cells: Vec<i8>,
    /// Whether the cell has a loose knob.
    #[serde(default)]
    cell_contents: Vec<bool>,
    entities: Vec<Vec<Entity>>,
    /// Directions, as indexes of `Dir::ALL`.
    #[serde(default)]
    solution: Vec<u8>,
    /// The level's flags, among other values that are ignored.
    #[serde(default)]
    config: BTreeMap<String, serde_json::Value>,
}

/// A piece, or the wind.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    kind: String,
    /// Which way the piece faces, in quarter turns from the right.
    rot: i32,
    /// Whether each side has a knob, in quarter turns from the side that the piece faces.
    knobs: Vec<bool>,
    /// Whether the piece is a bunny.
    bad: bool,
    /// The piece's charge.
    number: i32,
    auto: bool,
    support: bool,
}

/// Parses a `structure.json` file.
pub fn parse_structure(text: &str) -> Result<Structure, ParseError> {
    parse_json(text)
}

/// Parses a level's file. The file has no title of its own, so the caller gives one.
pub fn parse_level(text: &str, title: &str) -> Result<WindupLevel, ParseError> {
    let original: Original = parse_json(text)?;
    let mut errors = FieldErrors { text, errors: ParseErrors::default() };

    // With wrong sizes there is an error already, so these stand-ins never reach a level.
    let mut cells = Grid::from_fn(1, 1, |_| Cell::Void);
    let mut start = State::default();
    if original.check_sizes(&mut errors) {
        (cells, start) = original.read_board(&mut errors);
        original.check_entity_counts(&mut errors);
    }
    let flags = original.read_flags(&mut errors);
    let solution = original.read_solution(&mut errors);
    errors.errors.into_result()?;

    let mut level =
        WindupLevel::new(About::with_title(&sanitize(title, MAX_TITLE_CHARS)), cells, start, flags);
    level.claims.solution = solution;
    Ok(level)
}

/// Gathers the errors of a JSON text, and places each at the name of its field.
struct FieldErrors<'a> {
    text: &'a str,
    errors: ParseErrors,
}

impl FieldErrors<'_> {
    fn push(&mut self, field: &str, cause: &str) {
        let offset = self.text.find(&format!("\"{field}\"")).unwrap_or(0);
        self.errors.push(ParseError::at(self.text, offset, format!("`{field}`: {cause}")));
    }

    fn push_for_cell(&mut self, field: &str, at: Pos, cause: &str) {
        self.push(field, &format!("cell ({}, {}) {cause}", at.x, at.y));
    }
}

impl Original {
    /// Returns whether the board's size is allowed, and each list has an item for every cell.
    fn check_sizes(&self, errors: &mut FieldErrors) -> bool {
        let Self { width, height, .. } = *self;
        let mut is_valid = true;
        for (field, extent) in [("width", width), ("height", height)] {
            if !(1..=MAX_EXTENT).contains(&extent) {
                errors.push(field, &format!("a side must be 1 to {MAX_EXTENT} cells"));
                is_valid = false;
            }
        }

        let area = usize::from(width) * usize::from(height);
        let mut lists = vec![("cells", self.cells.len()), ("entities", self.entities.len())];
        if !self.cell_contents.is_empty() {
            lists.push(("cell_contents", self.cell_contents.len()));
        }
        for (field, length) in lists {
            if length != area {
                errors.push(
                    field,
                    &format!("there are {length} entries; a {width}x{height} board needs {area}"),
                );
                is_valid = false;
            }
        }
        is_valid
    }

    /// Returns the ground, and what stands on it. The sizes must have been checked.
    fn read_board(&self, errors: &mut FieldErrors) -> (Grid<Cell>, State) {
        let mut cells = Grid::from_fn(self.width, self.height, |_| Cell::Void);
        let mut start = State::default();
        for (index, at) in cells.positions().enumerate() {
            let cell = read_cell(self.cells[index], at, errors);
            cells.set(at, cell);
            start.loose_knobs.set(at, cell != Cell::Void && self.cell_contents.get(index) == Some(&true));

            let entities = &self.entities[index];
            let pieces: Vec<&Entity> = entities.iter().filter(|entity| !entity.is_wind()).collect();
            if pieces.len() > 1 || (cell == Cell::Void && !entities.is_empty()) {
                errors.push_for_cell("entities", at, "cannot hold this: it is void, or has a piece already");
            }
            if entities.iter().any(Entity::is_wind) {
                start.wind = at;
            }
            if let Some(entity) = pieces.first() {
                match entity.to_piece(at) {
                    Ok(piece) => start.pieces.push(Some(piece)),
                    Err(cause) => errors.push_for_cell("entities", at, &cause),
                }
            }
        }
        (cells, start)
    }

    fn check_entity_counts(&self, errors: &mut FieldErrors) {
        let (winds, pieces): (Vec<_>, Vec<_>) =
            self.entities.iter().flatten().partition(|entity| entity.is_wind());
        let has_bunny = pieces.iter().any(|piece| piece.bad);
        if winds.len() != 1 || !has_bunny || pieces.len() > MAX_PIECES {
            let cause = format!("a level needs one `player`, a bunny, and at most {MAX_PIECES} pieces");
            errors.push("entities", &cause);
        }
    }

    fn read_flags(&self, errors: &mut FieldErrors) -> Flags {
        let mut flags = Flags::default();
        for (name, flag) in Flags::NAMES.into_iter().zip(flags.each_mut()) {
            let Some(value) = self.config.get(name) else { continue };
            match value.as_bool() {
                Some(value) => *flag = value,
                None => errors.push("config", &format!("`{name}` must be true or false")),
            }
        }
        flags
    }

    /// Returns the solution in our own notation, or `None` if the file has none.
    fn read_solution(&self, errors: &mut FieldErrors) -> Option<String> {
        let directions: Vec<Dir> =
            self.solution.iter().filter_map(|index| Dir::ALL.get(usize::from(*index)).copied()).collect();
        if directions.len() < self.solution.len() {
            errors.push("solution", "a direction must be 0, 1, 2 or 3");
        }
        (!directions.is_empty()).then(|| moves::write(&directions))
    }
}

fn read_cell(code: i8, at: Pos, errors: &mut FieldErrors) -> Cell {
    match code {
        -1 => Cell::Void,
        0 => Cell::Floor,
        1 => Cell::Hole,
        2 => Cell::Rest,
        _ => {
            errors.push_for_cell("cells", at, &format!("has the code {code}; use -1, 0, 1 or 2"));
            Cell::Floor
        }
    }
}

impl Entity {
    fn is_wind(&self) -> bool {
        self.kind == "player"
    }

    /// The error is the rest of a sentence that starts with the piece's cell.
    fn to_piece(&self, at: Pos) -> Result<Piece, String> {
        let Some(kind) = PieceKind::ALL.into_iter().find(|kind| kind.original_name() == self.kind) else {
            let advice = suggest(&self.kind, &PieceKind::ALL.map(PieceKind::original_name));
            return Err(format!("has the unknown kind {}; {advice}", quote(&self.kind)));
        };
        if !(-MAX_START_CHARGE..=MAX_START_CHARGE).contains(&self.number) || self.knobs.len() > 4 {
            return Err(format!("has more than 4 knobs, or a charge past {MAX_START_CHARGE}"));
        }

        let facing = Dir::Right.turned(self.rot.rem_euclid(4));
        let sides_with_knobs = self.knobs.iter().zip(0..).filter(|(has_knob, _)| **has_knob);
        let knobs = sides_with_knobs.map(|(_, turns)| facing.turned(turns)).collect();
        let team = if self.bad { Team::Bunny } else { Team::Wizard };
        Ok(Piece {
            at,
            team,
            kind,
            facing,
            charge: self.number,
            knobs,
            support: self.support,
            auto: self.auto,
        })
    }
}

fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    serde_json::from_slice(&blank_trailing_commas(text)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let location = Location::Line { line: error.line().max(1), column: error.column().max(1) };
        location.error(sanitize(cause, MAX_MESSAGE_CHARS))
    })
}

/// Replaces each comma before a closing bracket with a space. The original's files have such commas, which JSON
/// forbids. Nothing moves, so an error's line and column are still right.
fn blank_trailing_commas(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let mut in_string = false;
    let mut is_escaped = false;
    // The offset of a comma that only white space has followed so far.
    let mut pending_comma = None;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => {
                in_string = !in_string;
                pending_comma = None;
            }
            _ if in_string || byte.is_ascii_whitespace() => {}
            b',' => pending_comma = Some(offset),
            b']' | b'}' => {
                if let Some(comma) = pending_comma.take() {
                    bytes[comma] = b' ';
                }
            }
            _ => pending_comma = None,
        }
    }
    bytes
}
