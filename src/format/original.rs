//! The JSON files of the original Windup Wizards.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::parse_error::{ParseError, ParseErrors, Place};
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::windup::level::{
    Cell, Flags, Kind, Level, MAX_EXTENT, MAX_PIECES, MAX_START_CHARGE, Piece, State, Team,
};
use crate::games::windup::moves;
use crate::text::{quote, suggest, tame};

/// A `structure.json`: the game's lists its worlds, and each world's lists its levels.
#[derive(Deserialize)]
pub struct Structure {
    pub name: Option<String>,
    #[serde(default)]
    pub worlds: Vec<String>,
    #[serde(default)]
    pub levels: Vec<String>,
}

#[derive(Deserialize)]
struct Original {
    width: u8,
    height: u8,
    cells: Vec<i8>,
    #[serde(default)]
    cell_contents: Vec<bool>,
    entities: Vec<Vec<Entity>>,
    #[serde(default)]
    solution: Vec<u8>,
    #[serde(default)]
    config: BTreeMap<String, serde_json::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    kind: String,
    rot: i32,
    knobs: Vec<bool>,
    bad: bool,
    number: i32,
    auto: bool,
    support: bool,
}

pub fn structure(text: &str) -> Result<Structure, ParseError> {
    parse_json(text)
}

pub fn level(text: &str, title: &str) -> Result<Level, ParseError> {
    let original: Original = parse_json(text)?;
    let mut faults = ParseErrors::default();
    let mut refuse = |field: &str, cause: String| {
        let offset = text.find(&format!("\"{field}\"")).unwrap_or(0);
        faults.add(ParseError::at(text, offset, format!("`{field}`: {cause}")));
    };
    let (cells, start) = if original.check_sizes(&mut refuse) {
        original.board(&mut refuse)
    } else {
        (Grid::from_fn(1, 1, |_| Cell::Void), State::default())
    };
    let flags = original.flags(&mut refuse);
    let solution: Vec<Dir> =
        original.solution.iter().filter_map(|dir| Dir::ALL.get(usize::from(*dir)).copied()).collect();
    if solution.len() < original.solution.len() {
        refuse("solution", "a direction must be 0, 1, 2 or 3".to_owned());
    }
    faults.check()?;
    let mut level = Level::new(About::titled(&tame(title, 60)), cells, start, flags);
    level.claims.solution = (!solution.is_empty()).then(|| moves::write(&solution));
    Ok(level)
}

/// Takes the field at fault, and the cause.
type Refuse<'a> = &'a mut dyn FnMut(&str, String);

impl Original {
    /// Whether each list has an entry for each cell.
    fn check_sizes(&self, refuse: Refuse) -> bool {
        let Self { width, height, .. } = *self;
        let area = usize::from(width) * usize::from(height);
        let contents = if self.cell_contents.is_empty() { area } else { self.cell_contents.len() };
        let mut is_sound = true;
        for (field, side) in [("width", width), ("height", height)] {
            if !(1..=MAX_EXTENT).contains(&side) {
                refuse(field, format!("a side must be 1 to {MAX_EXTENT} cells"));
                is_sound = false;
            }
        }
        let lists =
            [("cells", self.cells.len()), ("entities", self.entities.len()), ("cell_contents", contents)];
        for (field, length) in lists.into_iter().filter(|(_, length)| *length != area) {
            refuse(field, format!("there are {length} entries; a {width}x{height} board needs {area}"));
            is_sound = false;
        }
        is_sound
    }

    fn board(&self, refuse: Refuse) -> (Grid<Cell>, State) {
        let mut cells = Grid::from_fn(self.width, self.height, |_| Cell::Void);
        let mut start = State::default();
        for (index, at) in cells.positions().enumerate() {
            let in_cell = |cause: &str| format!("cell ({}, {}) {cause}", at.x, at.y);
            let cell = match self.cells[index] {
                -1 => Cell::Void,
                0 => Cell::Floor,
                1 => Cell::Hole,
                2 => Cell::Rest,
                code => {
                    refuse("cells", in_cell(&format!("has the code {code}; use -1, 0, 1 or 2")));
                    Cell::Floor
                }
            };
            cells.set(at, cell);
            start.loose.set(at, cell != Cell::Void && self.cell_contents.get(index) == Some(&true));
            let (winds, pieces): (Vec<_>, Vec<_>) = self.entities[index].iter().partition(|it| it.is_wind());
            if pieces.len() > 1 || cell == Cell::Void && !self.entities[index].is_empty() {
                refuse("entities", in_cell("cannot hold this: it is void, or has a piece already"));
            }
            if !winds.is_empty() {
                start.wind = at;
            }
            match pieces.first().map(|entity| piece(entity, at)) {
                Some(Ok(piece)) => start.pieces.push(Some(piece)),
                Some(Err(cause)) => refuse("entities", in_cell(&cause)),
                None => {}
            }
        }
        let (winds, pieces): (Vec<_>, Vec<_>) = self.entities.iter().flatten().partition(|it| it.is_wind());
        if winds.len() != 1 || !pieces.iter().any(|piece| piece.bad) || pieces.len() > MAX_PIECES {
            refuse(
                "entities",
                format!("a level needs one `player`, a bunny, and at most {MAX_PIECES} pieces"),
            );
        }
        (cells, start)
    }

    fn flags(&self, refuse: Refuse) -> Flags {
        let mut flags = Flags::default();
        for (name, flag) in Flags::NAMES.into_iter().zip(flags.each_mut()) {
            match self.config.get(name).map(serde_json::Value::as_bool) {
                Some(Some(value)) => *flag = value,
                Some(None) => refuse("config", format!("`{name}` must be true or false")),
                None => {}
            }
        }
        flags
    }
}

impl Entity {
    fn is_wind(&self) -> bool {
        self.kind == "player"
    }
}

fn piece(entity: &Entity, at: Pos) -> Result<Piece, String> {
    let kind = Kind::ALL.into_iter().find(|kind| kind.original_name() == entity.kind).ok_or_else(|| {
        let fix = suggest(&entity.kind, &Kind::ALL.map(Kind::original_name));
        format!("has the unknown kind {}; {fix}", quote(&entity.kind))
    })?;
    if !(-MAX_START_CHARGE..=MAX_START_CHARGE).contains(&entity.number) || entity.knobs.len() > 4 {
        return Err(format!("has more than 4 knobs, or a charge past {MAX_START_CHARGE}"));
    }
    let facing = Dir::Right.turned(entity.rot & 3);
    let knobs =
        entity.knobs.iter().zip(0..).filter(|(present, _)| **present).map(|(_, slot)| facing.turned(slot));
    let team = if entity.bad { Team::Bunny } else { Team::Wizard };
    let Entity { number: charge, support, auto, .. } = *entity;
    Ok(Piece { at, team, kind, facing, charge, knobs: knobs.collect(), support, auto })
}

fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    serde_json::from_slice(&without_stray_commas(text)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        Place::Line { line: error.line().max(1), column: error.column().max(1) }.fault(tame(cause, 160))
    })
}

/// Blanks each comma that stands just before a closing bracket, which keeps every position as it is.
fn without_stray_commas(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let (mut in_string, mut escaped, mut comma) = (false, false, None::<usize>);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => (in_string, comma) = (!in_string, None),
            _ if in_string || byte.is_ascii_whitespace() => {}
            b']' | b'}' => {
                if let Some(comma) = comma.take() {
                    bytes[comma] = b' ';
                }
            }
            _ => comma = (byte == b',').then_some(index),
        }
    }
    bytes
}
