//! The parts of a level that both games have, and the checks that their files share.

use std::fmt::Write;

use super::grid::{Grid, Pos};
use crate::format::{Flaw, Spot, string};
use crate::text::is_control;

pub const MAX_TITLE: usize = 200;
pub const MAX_NOTE: usize = 2000;

/// Text for the player. None of it affects play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub title: String,
    pub note: String,
    pub author: String,
}

impl About {
    pub fn titled(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }

    pub fn checked(title: &str, note: &str, author: &str) -> Result<Self, Flaw> {
        Ok(Self {
            title: checked_text("title", title, MAX_TITLE)?,
            note: checked_text("note", note, MAX_NOTE)?,
            author: checked_text("author", author, MAX_TITLE)?,
        })
    }
}

fn checked_text(field: &'static str, text: &str, limit: usize) -> Result<String, Flaw> {
    // Text is laid out by the screen, so line breaks and tabs are only spaces.
    let text = text.replace(['\n', '\t'], " ");
    let cause = match text.chars().find(|c| is_control(*c)) {
        Some(c) => format!("the {field} holds the control character {}; remove it", c.escape_unicode()),
        None if text.chars().count() > limit => format!("the {field} is over {limit} characters; shorten it"),
        None => return Ok(text),
    };
    Err(Spot::Field(field).flaw(cause))
}

/// What a file says about its own answer. `salo check` proves or rejects it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    pub windows: Option<u8>,
    pub par: Option<u32>,
    pub solution: Option<String>,
}

/// A written solution with its white space evened out, so that it prints on one line.
pub fn tidy_solution(solution: &str) -> String {
    solution.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The glyphs of a `map` field. Spaces become floor, and short rows are filled with `#`.
pub fn read_map(rows: &[String], limit: u8) -> Result<Grid<char>, Flaw> {
    let limit = usize::from(limit);
    let too_big = |x, y| {
        Spot::Cell { x, y }.flaw(format!("a map is at most {limit} by {limit} cells; make it smaller"))
    };
    if rows.len() > limit {
        return Err(too_big(0, limit));
    }
    let rows: Vec<&str> = rows.iter().map(|row| row.trim_end_matches([' ', '\t'])).collect();
    for (y, row) in rows.iter().enumerate() {
        if let Some((x, glyph)) = row.chars().enumerate().find(|(_, c)| *c != ' ' && !c.is_ascii_graphic()) {
            let cause = format!("'{}' is not printable ASCII; use `.` for floor", glyph.escape_default());
            return Err(Spot::Cell { x, y }.flaw(cause));
        }
        if row.len() > limit {
            return Err(too_big(limit, y));
        }
    }
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if width == 0 {
        return Err(Spot::Field("map").flaw("the map is empty; give it a list of rows in double quotes"));
    }
    Ok(Grid::from_fn(width as u8, rows.len() as u8, |at| {
        match rows[usize::from(at.y)].as_bytes().get(usize::from(at.x)) {
            Some(b' ') => '.',
            Some(glyph) => char::from(*glyph),
            None => '#',
        }
    }))
}

pub fn cell_spot(at: Pos) -> Spot {
    Spot::Cell { x: at.x.into(), y: at.y.into() }
}

/// The one cell that holds `glyph`, if any does.
pub fn find_once(map: &Grid<char>, glyph: char, what: &str) -> Result<Option<Pos>, Flaw> {
    let mut cells = map.iter().filter(|(_, c)| *c == glyph).map(|(at, _)| at);
    match (cells.next(), cells.next()) {
        (_, Some(at)) => Err(cell_spot(at).flaw(format!("a second {what} `{glyph}`; keep only one"))),
        (first, None) => Ok(first),
    }
}

/// Checks the keys of one field against the map, the `reserved` glyphs and the keys `taken` so far.
pub fn check_keys(
    field: &'static str,
    keys: impl Iterator<Item = char>,
    limit: usize,
    map: &Grid<char>,
    reserved: &str,
    taken: &mut Vec<char>,
) -> Result<(), Flaw> {
    for (index, key) in keys.enumerate() {
        let name = key.escape_default();
        let cause = if index >= limit {
            format!("`{field}` has more than {limit} keys; remove some")
        } else if !key.is_ascii_graphic() || reserved.contains(key) {
            format!("'{name}' cannot be a key; use printable ASCII other than {reserved}")
        } else if taken.contains(&key) {
            format!("the key '{name}' is given twice; remove one or rename it")
        } else if map.iter().all(|(_, glyph)| glyph != key) {
            format!("'{name}' is not on the map; place it or remove this entry")
        } else {
            taken.push(key);
            continue;
        };
        return Err(Spot::Key(field, index).flaw(cause));
    }
    Ok(())
}

/// Lays a level file out the way a person would type it.
pub struct Writer(String);

impl Writer {
    pub fn new(name: &str, about: &About, map: &[String]) -> Self {
        let mut writer = Self(format!("{name}(\n"));
        writer.field("title", Some(string(&about.title)));
        writer.field("note", (!about.note.is_empty()).then(|| string(&about.note)));
        writer.field("author", (!about.author.is_empty()).then(|| string(&about.author)));
        writer.block("map", ['[', ']'], map.iter().map(|row| string(row)).collect());
        writer
    }

    pub fn field(&mut self, name: &str, value: Option<impl std::fmt::Display>) {
        if let Some(value) = value {
            let _ = writeln!(self.0, "    {name}: {value},");
        }
    }

    pub fn block(&mut self, name: &str, [open, close]: [char; 2], lines: Vec<String>) {
        let body: String = lines.iter().map(|line| format!("        {line},\n")).collect();
        self.field(name, (!lines.is_empty()).then(|| format!("{open}\n{body}    {close}")));
    }

    pub fn finish(mut self, claims: &Claims) -> String {
        self.field("par", claims.par);
        self.field("solution", claims.solution.as_deref().map(string));
        self.0 + ")\n"
    }
}
