//! The checks that both games' level files share. Each notes its faults and goes on, where it can.

use std::collections::BTreeSet;

use crate::format::parse_error::{ParseError, ParseErrors, Place};
use crate::games::about::{About, MAX_NOTE, MAX_TITLE};
use crate::games::grid::{Grid, Pos};
use crate::text::is_control;

pub fn checked_about(title: &str, note: &str, author: &str, hint: &str, faults: &mut ParseErrors) -> About {
    let mut checked = |field, text, limit| faults.note(checked_text(field, text, limit)).unwrap_or_default();
    About {
        title: checked("title", title, MAX_TITLE),
        note: checked("note", note, MAX_NOTE),
        author: checked("author", author, MAX_TITLE),
        hint: checked("hint", hint, MAX_NOTE),
    }
}

fn checked_text(field: &'static str, text: &str, limit: usize) -> Result<String, ParseError> {
    // Text is laid out by the screen, so line breaks and tabs are only spaces.
    let text = text.replace(['\n', '\t'], " ");
    let cause = match text.chars().find(|c| is_control(*c)) {
        Some(c) => format!("the {field} holds the control character {}; remove it", c.escape_unicode()),
        None if text.chars().count() > limit => format!("the {field} is over {limit} characters; shorten it"),
        None => return Ok(text),
    };
    Err(Place::Field(field).fault(cause))
}

/// A written solution with its white space evened out, so that it prints on one line.
pub fn tidy_solution(solution: &str) -> String {
    solution.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The glyphs of a `map` field, unless it is empty or too big. Spaces become floor, and short rows are filled with `#`.
pub fn read_map(rows: &[String], limit: u8, faults: &mut ParseErrors) -> Option<Grid<char>> {
    let limit = usize::from(limit);
    let rows: Vec<Vec<char>> =
        rows.iter().map(|row| row.trim_end_matches([' ', '\t']).chars().take(limit + 1).collect()).collect();
    let too_long = rows.iter().position(|row| row.len() > limit).map(|y| Place::Cell { x: limit, y });
    if let Some(place) = (rows.len() > limit).then_some(Place::Cell { x: 0, y: limit }).or(too_long) {
        faults.add(place.fault(format!("a map is at most {limit} by {limit} cells; make it smaller")));
        return None;
    }
    let Some(width) = rows.iter().map(Vec::len).max().filter(|width| *width > 0) else {
        faults.add(Place::Field("map").fault("the map is empty; give it a list of rows in double quotes"));
        return None;
    };
    let map = Grid::from_fn(width as u8, rows.len() as u8, |at| {
        rows[usize::from(at.y)].get(usize::from(at.x)).copied().unwrap_or('#')
    });
    for (at, glyph) in first_of_each(&map, |glyph| glyph != ' ' && !glyph.is_ascii_graphic()) {
        let cause = format!("'{}' is not printable ASCII; use `.` for floor", glyph.escape_default());
        faults.add(cell_place(at).fault(cause));
    }
    Some(map.map(|_, glyph| if glyph.is_ascii_graphic() { glyph } else { '.' }))
}

/// Where each such glyph first stands. A wall of one wrong glyph is one mistake.
pub fn first_of_each(map: &Grid<char>, is_such: impl Fn(char) -> bool) -> Vec<(Pos, char)> {
    let mut seen = BTreeSet::new();
    map.iter().filter(|(_, glyph)| is_such(*glyph) && seen.insert(*glyph)).collect()
}

pub fn cell_place(at: Pos) -> Place {
    Place::Cell { x: at.x.into(), y: at.y.into() }
}

/// The first cell that holds `glyph`. A second is a fault.
pub fn find_once(map: &Grid<char>, glyph: char, what: &str, faults: &mut ParseErrors) -> Option<Pos> {
    let mut cells = map.iter().filter(|(_, c)| *c == glyph).map(|(at, _)| at);
    let first = cells.next();
    if let Some(at) = cells.next() {
        faults.add(cell_place(at).fault(format!("a second {what} `{glyph}`; keep only one")));
    }
    first
}

/// A field whose keys stand on the map: its name, its keys, and how many it may have.
pub type Table = (&'static str, Vec<char>, usize);

/// Checks keys against each other, the `reserved` glyphs, and the maps if those could be read.
pub fn check_keys(tables: &[Table], maps: &[Grid<char>], reserved: &str, faults: &mut ParseErrors) {
    let placed = BTreeSet::from_iter(maps.iter().flat_map(Grid::iter).map(|(_, glyph)| glyph));
    let mut taken = BTreeSet::new();
    for (field, keys, limit) in tables {
        for (index, key) in keys.iter().enumerate() {
            let name = key.escape_default();
            let cause = if !key.is_ascii_graphic() || reserved.contains(*key) {
                format!("'{name}' cannot be a key; use printable ASCII other than {reserved}")
            } else if !taken.insert(key) {
                format!("the key '{name}' is given twice; remove one or rename it")
            } else if !maps.is_empty() && !placed.contains(key) {
                format!("'{name}' is not on the map; place it or remove this entry")
            } else {
                continue;
            };
            faults.add(Place::Key(field, index).fault(cause));
        }
        if keys.len() > *limit {
            faults.add(
                Place::Key(field, *limit).fault(format!("`{field}` has more than {limit} keys; remove some")),
            );
        }
    }
}
