//! The checks that both games' level files share.
//!
//! A check adds what it finds to a [`ParseErrors`] and carries on, with a stand-in value if it needs one, so that
//! the author sees every error at once.
//!
//! A *glyph* is one character of a map. Some glyphs are *reserved*, such as `#` for rock. Any other must be a *key*
//! of one of the file's tables, such as `switches`, which says what stands there.

use std::collections::BTreeSet;

use crate::format::parse_error::{Location, ParseError, ParseErrors};
use crate::games::about::{About, MAX_NOTE_CHARS, MAX_TITLE_CHARS};
use crate::games::grid::{Grid, Pos};
use crate::text::is_control;

/// Checks the four texts that describe a level. A text with an error is left empty.
pub fn read_about(title: &str, note: &str, author: &str, hint: &str, errors: &mut ParseErrors) -> About {
    let mut read =
        |field, text, max_chars| errors.ok_or_push(read_text(field, text, max_chars)).unwrap_or_default();
    About {
        title: read("title", title, MAX_TITLE_CHARS),
        note: read("note", note, MAX_NOTE_CHARS),
        author: read("author", author, MAX_TITLE_CHARS),
        hint: read("hint", hint, MAX_NOTE_CHARS),
    }
}

fn read_text(field: &'static str, text: &str, max_chars: usize) -> Result<String, ParseError> {
    // The screen wraps text for itself, so line breaks and tabs count as spaces.
    let text = text.replace(['\n', '\t'], " ");
    if let Some(c) = text.chars().find(|c| is_control(*c)) {
        let cause = format!("the {field} holds the control character {}; remove it", c.escape_unicode());
        return Err(Location::Field(field).error(cause));
    }
    if text.chars().count() > max_chars {
        let cause = format!("the {field} is over {max_chars} characters; shorten it");
        return Err(Location::Field(field).error(cause));
    }
    Ok(text)
}

/// Turns each run of white space in a written solution into one space, so that it prints on one line.
pub fn normalize_solution(solution: &str) -> String {
    solution.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Turns the rows of a `map` field into a grid of glyphs. Spaces become floor, and short rows are padded with `#`.
///
/// Returns `None` if the map is empty, or is wider or taller than `max_extent`.
pub fn read_map(rows: &[String], max_extent: u8, errors: &mut ParseErrors) -> Option<Grid<char>> {
    let limit = usize::from(max_extent);
    // One glyph past the limit is enough to show that a row is too long.
    let rows: Vec<Vec<char>> =
        rows.iter().map(|row| row.trim_end_matches([' ', '\t']).chars().take(limit + 1).collect()).collect();
    if let Some(location) = first_cell_past(limit, &rows) {
        errors.push(location.error(format!("a map is at most {limit} by {limit} cells; make it smaller")));
        return None;
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width == 0 {
        errors
            .push(Location::Field("map").error("the map is empty; give it a list of rows in double quotes"));
        return None;
    }

    let map = Grid::from_fn(width as u8, rows.len() as u8, |at| {
        rows[usize::from(at.y)].get(usize::from(at.x)).copied().unwrap_or('#')
    });
    for (at, glyph) in first_occurrences(&map, |glyph| glyph != ' ' && !glyph.is_ascii_graphic()) {
        let cause = format!("'{}' is not printable ASCII; use `.` for floor", glyph.escape_default());
        errors.push(cell_location(at).error(cause));
    }
    Some(map.map(|_, glyph| if glyph.is_ascii_graphic() { glyph } else { '.' }))
}

fn first_cell_past(limit: usize, rows: &[Vec<char>]) -> Option<Location> {
    if rows.len() > limit {
        return Some(Location::Cell { x: 0, y: limit });
    }
    rows.iter().position(|row| row.len() > limit).map(|y| Location::Cell { x: limit, y })
}

/// Returns the first cell of each different glyph that `is_match` accepts. A whole wall that is drawn with one wrong
/// glyph then makes only one error.
pub fn first_occurrences(map: &Grid<char>, is_match: impl Fn(char) -> bool) -> Vec<(Pos, char)> {
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    for (at, glyph) in map.iter() {
        if is_match(glyph) && seen.insert(glyph) {
            found.push((at, glyph));
        }
    }
    found
}

/// Returns the location of a cell of the `map` field.
pub fn cell_location(at: Pos) -> Location {
    Location::Cell { x: at.x.into(), y: at.y.into() }
}

/// Returns the first cell that holds `glyph`. A second such cell is an error, which calls the glyph a `noun`.
pub fn find_unique(map: &Grid<char>, glyph: char, noun: &str, errors: &mut ParseErrors) -> Option<Pos> {
    let mut cells = map.iter().filter(|(_, c)| *c == glyph).map(|(at, _)| at);
    let first = cells.next();
    if let Some(second) = cells.next() {
        errors.push(cell_location(second).error(format!("a second {noun} `{glyph}`; keep only one")));
    }
    first
}

/// The keys of one of a file's tables.
pub struct TableKeys {
    pub field: &'static str,
    pub keys: Vec<char>,
    pub max_keys: usize,
}

/// Checks that every key is printable, is not `reserved`, is given only once, and stands on one of the `maps`.
///
/// `maps` is empty if they could not be read, and then the last check is skipped.
pub fn check_keys(tables: &[TableKeys], maps: &[Grid<char>], reserved: &str, errors: &mut ParseErrors) {
    let on_maps: BTreeSet<char> = maps.iter().flat_map(Grid::iter).map(|(_, glyph)| glyph).collect();
    let mut seen = BTreeSet::new();
    for &TableKeys { field, ref keys, max_keys } in tables {
        for (index, key) in keys.iter().enumerate() {
            let name = key.escape_default();
            let cause = if !key.is_ascii_graphic() || reserved.contains(*key) {
                format!("'{name}' cannot be a key; use printable ASCII other than {reserved}")
            } else if !seen.insert(key) {
                format!("the key '{name}' is given twice; remove one or rename it")
            } else if !maps.is_empty() && !on_maps.contains(key) {
                format!("'{name}' is not on the map; place it or remove this entry")
            } else {
                continue;
            };
            errors.push(Location::Key(field, index).error(cause));
        }
        if keys.len() > max_keys {
            let cause = format!("`{field}` has more than {max_keys} keys; remove some");
            errors.push(Location::Key(field, max_keys).error(cause));
        }
    }
}
