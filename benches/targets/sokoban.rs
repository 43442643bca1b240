//! How many small Sokoban boards the solver answers.
//!
//! The boards are not ours to ship. `SALO_SOKOBAN_BOARDS` names a folder of collections in the usual `.xsb` notation.

use std::fs;
use std::path::Path;

use crate::commands::run_timed;
use crate::measure::report;

/// A plate's letter for each crate that a board may have.
const PLATES: [char; 4] = ['A', 'B', 'C', 'D'];
const MAX_STATES: &str = "500000";

/// The rows of a board, all of one length.
type Board = Vec<Vec<char>>;

pub fn measure() {
    let Some(folder) = std::env::var_os("SALO_SOKOBAN_BOARDS") else {
        report("Sokoban boards", "skipped: no SALO_SOKOBAN_BOARDS".to_owned(), "97%");
        return;
    };
    let maps: Vec<Vec<String>> = read_boards(Path::new(&folder)).into_iter().filter_map(to_map).collect();

    for (crates, plates) in [("Blue", "Blue"), ("Red", "Blue"), ("Blue", "Red"), ("Red", "Red")] {
        let answered = maps.iter().filter(|map| is_answered(map, crates, plates)).count();
        let percent = 100.0 * answered as f64 / maps.len() as f64;
        let name = format!("{crates} crates, {plates} plates").to_lowercase();
        report(&name, format!("{answered} of {}, {percent:.1}%", maps.len()), "97%");
    }
}

fn is_answered(map: &[String], crate_color: &str, plate_color: &str) -> bool {
    let keys = PLATES.iter().filter(|key| map.iter().any(|row| row.contains(**key)));
    let switches: String = keys.map(|key| format!("'{key}': (kind: Plate, color: {plate_color}),")).collect();
    let room =
        format!("Salo(title: \"\", map: {map:?}, switches: {{{switches}}}, crates: {{'o': {crate_color}}})");

    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("board.ron");
    fs::write(&file, room).unwrap();
    run_timed(&["solve", file.to_str().unwrap(), "--max-states", MAX_STATES]).json["status"] != "gave-up"
}

fn read_boards(folder: &Path) -> Vec<Board> {
    let is_row = |line: &&str| line.contains('#') && line.chars().all(|glyph| "#@+$*. ".contains(glyph));

    let mut boards = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        for rows in lines.split(|line| !is_row(line)).filter(|rows| !rows.is_empty()) {
            let width = rows.iter().map(|row| row.len()).max().unwrap();
            boards.push(rows.iter().map(|row| format!("{row:#<width$}").chars().collect()).collect());
        }
    }
    boards
}

/// Turns goals into plates, and the first wall to the left of the player into the door.
///
/// Returns `None` for a board with too many goals, or with anything that starts on a goal, which a map cannot show.
fn to_map(mut board: Board) -> Option<Vec<String>> {
    let mut plates = PLATES.into_iter();
    for glyph in board.iter_mut().flatten() {
        *glyph = match *glyph {
            '*' | '+' => return None,
            '.' => plates.next()?,
            '$' => 'o',
            ' ' => '.',
            other => other,
        };
    }

    let row = board.iter_mut().find(|row| row.contains(&'@'))?;
    let start = row.iter().position(|glyph| *glyph == '@')?;
    *row[..start].iter_mut().rfind(|glyph| **glyph == '#')? = '+';
    Some(board.into_iter().map(String::from_iter).collect())
}
