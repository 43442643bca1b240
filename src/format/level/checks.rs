//! The checks that both games' level files share.

use crate::format::fault::{Fault, Place};
use crate::games::about::{About, MAX_NOTE, MAX_TITLE};
use crate::games::grid::{Grid, Pos};
use crate::text::is_control;

pub fn checked_about(title: &str, note: &str, author: &str, hint: &str) -> Result<About, Fault> {
    Ok(About {
        title: checked_text("title", title, MAX_TITLE)?,
        note: checked_text("note", note, MAX_NOTE)?,
        author: checked_text("author", author, MAX_TITLE)?,
        hint: checked_text("hint", hint, MAX_NOTE)?,
    })
}

fn checked_text(field: &'static str, text: &str, limit: usize) -> Result<String, Fault> {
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

/// The glyphs of a `map` field. Spaces become floor, and short rows are filled with `#`.
pub fn read_map(rows: &[String], limit: u8) -> Result<Grid<char>, Fault> {
    let limit = usize::from(limit);
    let too_big = |x, y| {
        Place::Cell { x, y }.fault(format!("a map is at most {limit} by {limit} cells; make it smaller"))
    };
    if rows.len() > limit {
        return Err(too_big(0, limit));
    }
    let rows: Vec<&str> = rows.iter().map(|row| row.trim_end_matches([' ', '\t'])).collect();
    for (y, row) in rows.iter().enumerate() {
        if let Some((x, glyph)) = row.chars().enumerate().find(|(_, c)| *c != ' ' && !c.is_ascii_graphic()) {
            let cause = format!("'{}' is not printable ASCII; use `.` for floor", glyph.escape_default());
            return Err(Place::Cell { x, y }.fault(cause));
        }
        if row.len() > limit {
            return Err(too_big(limit, y));
        }
    }
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if width == 0 {
        return Err(Place::Field("map").fault("the map is empty; give it a list of rows in double quotes"));
    }
    Ok(Grid::from_fn(width as u8, rows.len() as u8, |at| {
        match rows[usize::from(at.y)].as_bytes().get(usize::from(at.x)) {
            Some(b' ') => '.',
            Some(glyph) => char::from(*glyph),
            None => '#',
        }
    }))
}

pub fn cell_place(at: Pos) -> Place {
    Place::Cell { x: at.x.into(), y: at.y.into() }
}

/// The one cell that holds `glyph`, if any does.
pub fn find_once(map: &Grid<char>, glyph: char, what: &str) -> Result<Option<Pos>, Fault> {
    let mut cells = map.iter().filter(|(_, c)| *c == glyph).map(|(at, _)| at);
    match (cells.next(), cells.next()) {
        (_, Some(at)) => Err(cell_place(at).fault(format!("a second {what} `{glyph}`; keep only one"))),
        (first, None) => Ok(first),
    }
}

/// Checks the keys of one field against the maps, the `reserved` glyphs and the keys `taken` so far.
pub fn check_keys(
    field: &'static str,
    keys: impl Iterator<Item = char>,
    limit: usize,
    maps: &[Grid<char>],
    reserved: &str,
    taken: &mut Vec<char>,
) -> Result<(), Fault> {
    for (index, key) in keys.enumerate() {
        let name = key.escape_default();
        let cause = if index >= limit {
            format!("`{field}` has more than {limit} keys; remove some")
        } else if !key.is_ascii_graphic() || reserved.contains(key) {
            format!("'{name}' cannot be a key; use printable ASCII other than {reserved}")
        } else if taken.contains(&key) {
            format!("the key '{name}' is given twice; remove one or rename it")
        } else if maps.iter().flat_map(Grid::iter).all(|(_, glyph)| glyph != key) {
            format!("'{name}' is not on the map; place it or remove this entry")
        } else {
            taken.push(key);
            continue;
        };
        return Err(Place::Key(field, index).fault(cause));
    }
    Ok(())
}
