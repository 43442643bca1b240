//! What the author of a file is told about its errors: how many, where, and why.

use std::fmt::Debug;

use super::{JSON, ROOM, SIDES};
use crate::format::parse_error::Location;
use crate::format::{self, ParseError, original};

#[test]
fn each_error_has_its_location_its_cause_and_a_fix() {
    let cases = [
        ("title", "titel", (2, 5), "did you mean `title`?"),
        ("Blue", "Bleu", (12, 35), "did you mean `blue`?"),
        ("A.@.a+", "A+@.a+", (5, 15), "a second door `+`; keep only one"),
        ("A.@.a+", "A.@za+", (5, 13), "'z' is not a key"),
        ("A.@.a+", "A.@éa+", (5, 13), "not printable ASCII"),
        ("A.@.a+", "A...a+", (3, 5), "no start"),
        ("A.@.a+", "AA@.a+", (5, 11), "a second switch"),
        ("switch: 'A'", "switch: 'B'", (12, 9), "wired to 'B', which is no switch"),
        ("Blue),", "Blue), 'a': (switch: 'A', color: Red),", (12, 42), "given twice"),
        ("Timer(3)", "Timer(21)", (9, 9), "1 to 20 steps"),
        ("Timer(3)", "Timer, steps: 3", (9, 26), "like `Timer(3)`"),
        ("kind", "steps: 3, kind", (9, 15), "like `Timer(3)`"),
        ("Timer(3)", "Timer(steps: 3)", (9, 27), "like `Timer(3)`"),
        ("Timer(3)", "Timer(300)", (9, 27), "from 1 to 20"),
        ("'a':", "// walls\n\n\"ab\":", (14, 1), "one character in single quotes"),
        ("'a':", "a:", (12, 9), "one character in single quotes"),
        ("a+\",", "a+\"", (6, 9), "expected a comma"),
        ("    ],", "", (8, 5), "a closing bracket is missing"),
        ("map", "# the map\nmap", (3, 5), "a comment starts with `//`"),
        ("\"Room\"", "Room", (2, 12), "in double quotes"),
        ("\"Room\",", "\"Room\", 21,", (2, 20), "expected a name, and not `21`"),
        ("map: [", "map:\n(", (4, 1), "square brackets"),
        ("\"Room\",", "\"Room,", (2, 12), "never closed"),
        ("\"Room\",", "\"\\u{1b}[2J\",", (2, 5), "control character"),
        ("\"Room\",", "\"\", slots: 4,", (2, 16), "use 1, 2 or 3"),
        ("\"Room\",", "\"\", solution: \"s2\",", (2, 16), "no slot 2"),
        ("\"Room\",", "\"\", future: [1], format: 3,", (2, 37), "format 3 is from a later salo"),
        ("Salo", "\u{1b}[1mSalo", (1, 1), "control character"),
        (ROOM, "// nothing\n", (1, 1), "the file is empty"),
        (ROOM, &"(".repeat(100_000), (1, 17), "nest more than 16 deep"),
    ];
    assert_first_errors(ROOM, &cases);
}

#[test]
fn each_error_in_the_fields_of_format_2_has_its_location_and_its_cause() {
    let cases = [
        ("@a.", ".a.", (5, 9), "side 2: the map has no start"),
        (".A.", "AA.", (5, 19), "side 2: a second switch"),
        (".A.", "+A+", (5, 20), "side 2: a second door"),
        (".A.", ".Az", (5, 20), "side 2: 'z' is not a key"),
        (r#"["@a.", ".A."]"#, "[]", (5, 9), "side 2: the map is empty"),
        (r#"".A."],"#, r#"".A."], ["@"], ["@"], ["@"],"#, (5, 39), "at most 4 sides"),
        ("=+", "=.", (3, 5), "no side has a door"),
        ("@o", "@ooooooooo", (3, 21), "at most 8 blue crates"),
        ("'=': Red", "'o': Red", (10, 13), "'o' is given twice"),
        ("'o': Blue", "'o': Blue, 'p': Red", (9, 25), "'p' is not on the map"),
        ("\"A\"]", "\"restrat\"]", (11, 21), "did you mean `restart`?"),
        ("needs", "solution: \"@3\", needs", (11, 5), "this room has 2 sides"),
        ("needs", "hint: \"\\u{7}\", needs", (11, 5), "control character"),
    ];
    assert_first_errors(SIDES, &cases);
}

#[test]
fn a_later_format_is_refused_by_name_however_it_is_written() {
    let with =
        |format: &str| format::level::parse(&ROOM.replace("title", &format!("format: {format}, title")));
    for format in ["3", "0x3", "0XA", "+3", "Some(3)", "some( /* 1 */ 0b11 )", "0_3", "3u32", "3.1", "\"3\""]
    {
        let error = with(format).unwrap_err();
        assert!(error.is_later_format, "{format}: {error:?}");
        assert!(error.cause.contains("later salo"), "{format}: {error:?}");
    }
    assert!(with(&"9".repeat(50)).unwrap_err().is_later_format);
    assert!(with("0x0").unwrap_err().cause.contains("no format 0"));
    for format in ["0x2", "+1", "Some(2)", "None"] {
        assert_eq!(with(format), format::level::parse(ROOM));
    }
}

#[test]
fn all_errors_of_meaning_are_reported_together_and_once_each() {
    let room = (ROOM.replace("A.@.a+", "Azz@éa+y").replace("switch: 'A'", "switch: 'B'"))
        .replace("(3)", "(0)")
        .replace("    },\n)", "    },\n    slots: 9, needs: [\"x\"],\n)");
    let in_the_map = ["5:11: 'z' is not a key", "5:14: '\\u{e9}' is not printable", "5:17: 'y' is not a key"];
    let in_the_fields =
        ["9:9: timer", "12:9: wall 'a' is wired", "14:5: a room cannot", "14:23: `x` is neither"];
    assert_errors(format::level::parse(&room), &[&in_the_map[..], &in_the_fields].concat());

    let board = r#"Windup(title: "", map: ["ax"], pieces: {'a': (team: Bunny, kind: Mover, charge: 10000)},
        rests: [(5, 5)], par: 0)"#;
    let expected =
        ["1:19: there is no wind", "1:27: 'x'", "1:41: the charge", "2:9: (5, 5)", "2:26: no level"];
    assert_errors(format::level::parse(board), &expected);

    let json = JSON.replace("0, 0, 1,", "0, 0, 7").replace("move", "mvoe").replace("[0]", "[9]");
    assert_errors(original::parse_level(&json, ""), &["1:27: `cells`", "2:3: `entities`", "3:3: `solution`"]);

    let settings = r#"(keys: {"sav": ["v"], "undo": ["hyper"], "hint": ["q"]})"#;
    let expected = ["1:9: unknown action", "1:23: unknown key", "1:42: the key `q` is both"];
    assert_errors(format::settings::parse(settings), &expected);
}

#[test]
fn reading_stops_at_the_first_misspelled_name() {
    let typos = ROOM.replace("title", "size: [1,\n2], titl").replace("Red", "Green").replace("walls", "wals");
    assert_errors(format::level::parse(&typos), &["2:5: unknown field `size`"]);
    assert_errors(format::level::parse(r#"(titl: "", map: ["@.+z"])"#), &["1:2: unknown field `titl`"]);
}

#[test]
fn an_unknown_name_is_the_only_error_that_is_reported() {
    let board = r#"Windup(title: "", map: ["@a"], pieces: {'a': (team: Rabbit, kind: Mover)})"#;
    assert_errors(format::level::parse(board), &["1:53: unknown value `rabbit`"]);
    assert_errors(
        format::level::parse(&ROOM.replace("switches", "levers")),
        &["8:5: unknown field `levers`"],
    );
}

#[test]
fn the_other_kind_of_quotes_changes_no_text_and_moves_no_error() {
    let room = r#"(title: 'a "b" \'c\'', map: ['@+"'], switches: {"\"": (kind: Lever, color: Red)})"#;
    assert_eq!(format::level::parse(room).unwrap().about().title, r#"a "b" 'c'"#);
    assert_errors(format::level::parse(&room.replace("map", "mpa")), &["1:24: unknown field `mpa`"]);
    assert_errors(format::level::parse(&room.replace("@+", "@z+")), &["1:32: 'z' is not a key"]);
    assert_errors(format::settings::parse(r#"(keys: {'x': ['v']})"#), &["1:9: unknown action `x`"]);
}

/// Checks one error for each case. A case has a part of `level`, what to replace it with, the line and the column of
/// the first error that results, and a part of that error's cause.
fn assert_first_errors(level: &str, cases: &[(&str, &str, (usize, usize), &str)]) {
    for &(good, bad, (line, column), cause) in cases {
        let error = format::level::parse(&level.replacen(good, bad, 1)).unwrap_err();
        assert_eq!(error.location, Location::Line { line, column }, "{cause}: {error:?}");
        assert!(error.cause.contains(cause), "expected {cause:?} in {error:?}");
    }
}

/// Checks that there are exactly as many errors as `expected`, and that each, written as `LINE:COLUMN: CAUSE`, starts
/// with its expected text.
fn assert_errors<T: Debug>(parsed: Result<T, ParseError>, expected: &[&str]) {
    let error = parsed.unwrap_err().in_file("f".as_ref());
    let found: Vec<String> = error.into_all().iter().map(ToString::to_string).collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (message, start) in found.iter().zip(expected) {
        assert!(message.starts_with(&format!("f:{start}")), "expected {start:?}, but found {message:?}");
    }
}
