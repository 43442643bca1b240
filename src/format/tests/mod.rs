//! Level files, share codes and settings: round trips, tolerance and errors.

mod fuzzing;

use proptest::collection::vec;
use proptest::prelude::*;

use super::parse_error::Place;
use crate::format::{self, ParseError, code, decode, original};
use crate::games::Level;
use crate::settings::{BoardStyle, Settings};
use crate::testing::{any_board, any_room, check};

const ROOM: &str = r########"Salo(
    title: "Room",
    map: [
        "######",
        "A.@.a+",
        "######",
    ],
    switches: {
        'A': (kind: Timer(3), color: Red, on: true),
    },
    walls: {
        'a': (switch: 'A', color: Blue),
    },
)
"########;

const JSON: &str = r#"{"width": 3, "height": 1, "cells": [0, 0, 1,], "cell_contents": [false, true, false],
  "entities": [[{"kind": "player"}], [{"kind": "move", "bad": true, "rot": 2, "number": -1, "knobs": [false, true, false, false]},], []],
  "solution": [0], "config": {"drag_chain": true, "note": ",]",},}"#;

const SETTINGS: &str =
    r#"Settings(format: 1, theme: Mono, mouse: false, keys: {"save": ["v"], "load": ["c", "ctrl+l"]})"#;

fn parse(bytes: &[u8]) -> Result<Level, ParseError> {
    format::level::parse(&decode(bytes)?)
}

fn any_level() -> impl Strategy<Value = Level> {
    let board = (any_board(), vec((0..6_u8, 0..4_u8), 0..5)).prop_map(|(mut level, knobs)| {
        for at in knobs.into_iter().map(Into::into) {
            level.start.loose.set(at, level.cells.get(at) != Default::default());
        }
        Level::Windup(level)
    });
    prop_oneof![any_room((9, 7)).prop_map(Level::Salo), board].prop_map(|mut level| {
        level.about_mut().note = "say \"hi\" \\ // 日本 e\u{301} r#\"".to_owned();
        level
    })
}

#[test]
fn a_level_survives_its_file_and_its_code() {
    check(500, any_level(), |level| {
        assert_eq!(format::level::parse(&format::level::write(&level)).as_ref(), Ok(&level));
        assert_eq!(code::decode(&code::encode(&level)), Ok(level));
    });
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let forms = |text: &str| {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let commented = format!("// it's \"x\n\n/* a /* b */ ) */{}// end", text.replace("    ", "\t"));
        [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
            commented.into(),
            format!("// a comment\n{text}").replace('\n', "\r").replace(": ", ":\u{a0}").into(),
        ]
    };
    let shouted = ROOM
        .replace("Salo", "SALO")
        .replace("color", "Colour")
        .replace("Timer", "timer")
        .replace("true", "TRUE");
    let spaced = ROOM.replace("A.@.a+", "A @ a+ \t").replace("Salo", "");
    let requoted = [ROOM.replace('\'', "\""), ROOM.replace('"', "'")].map(String::into_bytes);
    for bytes in forms(ROOM).into_iter().chain([shouted.into(), spaced.into()]).chain(requoted) {
        assert_eq!(parse(&bytes), Ok(format::level::parse(ROOM).unwrap()));
    }
    for bytes in forms(SETTINGS).into_iter().chain([SETTINGS.to_uppercase().into()]) {
        assert_eq!(
            format::settings::parse(&decode(&bytes).unwrap()),
            Ok(format::settings::parse(SETTINGS).unwrap())
        );
    }
}

/// Each case has a part of `level`, what to put there instead, and the line, the column and the cause of the fault.
fn assert_first_faults(level: &str, cases: &[(&str, &str, (usize, usize), &str)]) {
    for &(good, bad, (line, column), cause) in cases {
        let fault = format::level::parse(&level.replacen(good, bad, 1)).unwrap_err();
        assert!(
            fault.place == Place::Line { line, column } && fault.cause.contains(cause),
            "{cause}: {fault:?}"
        );
    }
}

#[test]
fn each_fault_has_its_place_its_cause_and_a_fix() {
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
    assert_first_faults(ROOM, &cases);
}

#[test]
fn a_later_format_is_refused_by_name_however_it_is_written() {
    let with =
        |format: &str| format::level::parse(&ROOM.replace("title", &format!("format: {format}, title")));
    for format in ["3", "0x3", "0XA", "+3", "Some(3)", "some( /* 1 */ 0b11 )", "0_3", "3u32", "3.1", "\"3\""]
    {
        let fault = with(format).unwrap_err();
        assert!(fault.later_format && fault.cause.contains("later salo"), "{format}: {fault:?}");
    }
    assert!(with(&"9".repeat(50)).unwrap_err().later_format);
    assert!(with("0x0").unwrap_err().cause.contains("no format 0"));
    for format in ["0x2", "+1", "Some(2)", "None"] {
        assert_eq!(with(format), format::level::parse(ROOM));
    }
}

const SIDES: &str = r#"Salo(
    title: "Sides",
    map: ["@oA=+"],
    other_sides: [
        ["@a.", ".A."],
    ],
    switches: {'A': (kind: Plate, color: Red)},
    walls: {'a': (switch: 'A', color: Red)},
    crates: {'o': Blue},
    paint: {'=': Red},
    needs: ["push", "A"],
)
"#;

#[test]
fn so_does_each_fault_of_format_2() {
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
    assert_first_faults(SIDES, &cases);
}

/// Each as `LINE:COLUMN: CAUSE` must begin as `expected` has it.
fn assert_faults<T: std::fmt::Debug>(parsed: Result<T, ParseError>, expected: &[&str]) {
    let found =
        Vec::from_iter(parsed.unwrap_err().in_file("f".as_ref()).each().iter().map(|it| it.to_string()));
    let is_alike = found.iter().zip(expected).all(|(found, start)| found.starts_with(&format!("f:{start}")));
    assert!(found.len() == expected.len() && is_alike, "{found:#?}");
}

#[test]
fn every_fault_of_a_file_is_told_once() {
    let room = (ROOM.replace("A.@.a+", "Azz@éa+y").replace("switch: 'A'", "switch: 'B'"))
        .replace("(3)", "(0)")
        .replace("    },\n)", "    },\n    slots: 9, needs: [\"x\"],\n)");
    let in_the_map = ["5:11: 'z' is not a key", "5:14: '\\u{e9}' is not printable", "5:17: 'y' is not a key"];
    let in_the_fields =
        ["9:9: timer", "12:9: wall 'a' is wired", "14:5: a room cannot", "14:23: `x` is neither"];
    assert_faults(format::level::parse(&room), &[&in_the_map[..], &in_the_fields].concat());

    let board = r#"Windup(title: "", map: ["ax"], pieces: {'a': (team: Bunny, kind: Mover, charge: 10000)},
        rests: [(5, 5)], par: 0)"#;
    let expected =
        ["1:19: there is no wind", "1:27: 'x'", "1:41: the charge", "2:9: (5, 5)", "2:26: no level"];
    assert_faults(format::level::parse(board), &expected);

    let json = JSON.replace("0, 0, 1,", "0, 0, 7").replace("move", "mvoe").replace("[0]", "[9]");
    assert_faults(original::level(&json, ""), &["1:27: `cells`", "2:3: `entities`", "3:3: `solution`"]);

    let typos = ROOM.replace("title", "size: [1,\n2], titl").replace("Red", "Green").replace("walls", "wals");
    assert_faults(format::level::parse(&typos), &["2:5: unknown field `size`"]);
    assert_faults(format::level::parse(r#"(titl: "", map: ["@.+z"])"#), &["1:2: unknown field `titl`"]);

    let settings = r#"(keys: {"sav": ["v"], "undo": ["hyper"], "hint": ["q"]})"#;
    let expected = ["1:9: unknown action", "1:23: unknown key", "1:42: the key `q` is both"];
    assert_faults(format::settings::parse(settings), &expected);
}

#[test]
fn the_other_kind_of_quotes_changes_no_text_and_moves_no_error() {
    let room = r#"(title: 'a "b" \'c\'', map: ['@+"'], switches: {"\"": (kind: Lever, color: Red)})"#;
    assert_eq!(format::level::parse(room).unwrap().about().title, r#"a "b" 'c'"#);
    assert_faults(format::level::parse(&room.replace("map", "mpa")), &["1:24: unknown field `mpa`"]);
    assert_faults(format::level::parse(&room.replace("@+", "@z+")), &["1:32: 'z' is not a key"]);
    assert_faults(format::settings::parse(r#"(keys: {'x': ['v']})"#), &["1:9: unknown action `x`"]);
}

#[test]
fn an_unknown_name_brings_no_faults_of_its_own_making() {
    let board = r#"Windup(title: "", map: ["@a"], pieces: {'a': (team: Rabbit, kind: Mover)})"#;
    assert_faults(format::level::parse(board), &["1:53: unknown value `rabbit`"]);
    assert_faults(
        format::level::parse(&ROOM.replace("switches", "levers")),
        &["8:5: unknown field `levers`"],
    );
}

#[test]
fn every_level_is_written_in_the_current_format() {
    let forms = |text: &str| {
        let level = format::level::parse(text).unwrap();
        (format::level::write(&level).contains("format: 2"), code::encode(&level)[..6].to_owned())
    };
    assert_eq!(forms(&ROOM.replace("title", "format: 2, crates: {}, title")), (true, "salo2-".to_owned()));
    let board = r#"Windup(title: "", hint: "Blow.", map: ["@a"], pieces: {'a': (team: Bunny, kind: Mover)})"#;
    let with = |field: &str| ROOM.replace("title", &format!("format: 1, {field}, title"));
    for text in
        [SIDES, board, &with("hint: \"Wait.\""), &with("needs: [\"A\"]"), &ROOM.replace("Timer(3)", "Plate")]
    {
        assert_eq!(forms(text), (true, "salo2-".to_owned()), "{text}");
    }
}

#[test]
fn a_rewrite_raises_a_stated_format_only_when_it_changes_something() {
    let stated = ROOM.replace("title", "format: 1, title");
    let unchanged = format::level::parse(&stated).unwrap();
    assert_eq!(format::level::rewrite(&stated, &unchanged), stated);

    let retitled = format::level::parse(&ROOM.replace("Room", "Hall")).unwrap();
    let expected = stated.replace("format: 1", "format: 2").replace("Room", "Hall");
    assert_eq!(format::level::rewrite(&stated, &retitled), expected);
    assert_eq!(format::level::rewrite(ROOM, &retitled), ROOM.replace("Room", "Hall"));
}

#[test]
fn a_bookmark_with_a_version_1_code_equals_a_new_bookmark_of_its_level() {
    let last_played = include_str!("../../../saves/v3/profiles/packs/last-room.ron");
    let parked = include_bytes!("../../../saves/v3/profiles/packs/parked/4d3c7f37a8575074-1.window");
    let level = format::level::parse(include_str!("../../../saves/v3/levels/gift/02-two.ron")).unwrap();

    assert_eq!(format::last_room::parse(last_played).unwrap().bookmark.level, code::encode(&level));
    let header = format::parked::read_header(&mut &parked[..]).unwrap();
    assert_eq!(header.bookmark.unwrap().level, code::encode(&level));
}

#[test]
fn settings_report_a_clash_and_survive_writing() {
    let clash = format::settings::parse(r#"(keys: {"hint": ["q"]})"#).unwrap_err();
    assert!(clash.cause.contains("both `hint` and `color`"), "{clash:?}");
    let settings = format::settings::parse(SETTINGS).unwrap();
    assert_eq!(format::settings::parse(&format::settings::write(&settings)), Ok(settings));
    let keys = Settings::default().keys;
    for spec in &crate::settings::action::ACTIONS {
        assert_eq!(keys.keys(spec.action).len(), spec.keys.split(' ').count());
        assert!(
            keys.keys(spec.action).iter().all(|key| keys.rival(spec.action, *key).is_none()),
            "{}",
            spec.id
        );
    }
}

#[test]
fn only_what_affects_play_changes_the_fingerprint() {
    let fingerprint = |good: &str, other: &str| {
        format::fingerprint(&format::level::parse(&ROOM.replace(good, other)).unwrap()).to_string()
    };
    assert_eq!(fingerprint("\"Room\",", "\"Other\", fog: true, par: 3,"), fingerprint("", ""));
    let of_sides = |good: &str, other: &str| {
        format::fingerprint(&format::level::parse(&SIDES.replace(good, other)).unwrap())
    };
    assert_eq!(of_sides("\"push\", \"A\"]", "], hint: \"x\""), of_sides("", ""));
    for (good, other) in
        [("'o': Blue", "'o': Red"), ("'=': Red", "'=': Blue"), ("@a.", "@.a"), ("Plate", "Lever")]
    {
        assert_ne!(of_sides(good, other), of_sides("", ""));
    }
    for (good, other) in
        [("Timer(3)", "Timer(4)"), ("Blue", "Red"), ("A.@.", "A@.."), ("\"Room\",", "\"\", slots: 2,")]
    {
        assert_ne!(fingerprint(good, other), fingerprint("", ""));
    }
}

#[test]
fn released_levels_keep_their_hashes() {
    ["saves/v1", "saves/v2"].into_iter().for_each(keeps_its_hashes);
}

fn keeps_its_hashes(sample: &str) {
    let saves = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(sample);
    for line in std::fs::read_to_string(saves.join("hashes.txt")).unwrap().lines() {
        let (name, hash) = line.split_once(' ').unwrap();
        let name = if name.ends_with(".ron") { saves.join(name) } else { name.into() };
        assert_eq!(
            format::fingerprint(&crate::store::lookup::resolve(&name).unwrap().level).to_string(),
            hash
        );
    }
}

#[test]
fn released_files_are_written_again_byte_for_byte() {
    let progress = include_str!("../../../saves/v1/profiles/default/progress.ron");
    let rewritten = format::progress::write(&format::progress::parse(progress).unwrap());
    assert_eq!(rewritten, progress.replace("format: 1", "format: 2"));
    let progress = include_str!("../../../saves/v3/profiles/default/progress.ron");
    assert_eq!(format::progress::write(&format::progress::parse(progress).unwrap()), progress);
    let last_room = include_str!("../../../saves/v1/profiles/default/last-room.ron");
    assert_eq!(format::last_room::write(&format::last_room::parse(last_room).unwrap()), last_room);
    let settings = include_str!("../../../saves/v1/profiles/default/settings.ron");
    let rewritten = format::settings::write(&format::settings::parse(settings).unwrap());
    assert_eq!(rewritten, settings.replace("format: 1", "format: 2"));
    let settings = include_str!("../../../saves/v2/profiles/default/settings.ron");
    assert_eq!(format::settings::parse(settings).unwrap().board, BoardStyle::Brackets);
    assert_eq!(format::settings::write(&format::settings::parse(settings).unwrap()), settings);
}

#[test]
fn the_originals_json_is_read_with_its_stray_commas_and_relative_knobs() {
    let level = Level::Windup(original::level(JSON, "One").unwrap());
    assert!(
        format::level::write(&level).contains("facing: Left, charge: -1, knobs: [Up]"),
        "{}",
        format::level::write(&level)
    );
    assert_eq!(level.score_of("r").unwrap().map(|score| score.acts), Some(1));
}

#[test]
fn a_piece_that_starts_over_a_hole_falls_only_when_it_shifts_onto_one() {
    let over = |cells| Level::Windup(original::level(&JSON.replace("0, 0, 1,", cells), "").unwrap());
    assert_eq!(over("0, 1, 0").score_of("r"), Ok(None));
    let level = over("0, 1, 1");
    assert_eq!(level.score_of("r").unwrap().map(|score| score.acts), Some(1));
    assert!(format::level::write(&level).contains("holes: [(1, 0)]"));
    assert_eq!(format::level::parse(&format::level::write(&level)).as_ref(), Ok(&level));
    assert_eq!(code::decode(&code::encode(&level)), Ok(level));
}

#[test]
fn a_code_survives_chat_and_mail_but_not_damage() {
    let level = format::level::parse(ROOM).unwrap();
    let text = code::encode(&level);
    let (head, tail) = text.split_at(30);
    for sent in [format!("```\n{head}\r\n> {tail}\n```"), format!(" “{head} {tail}”. "), text.to_uppercase()]
    {
        assert_eq!(code::decode(&sent).as_ref(), Ok(&level));
    }
    for index in 0..text.len() {
        let (head, tail) = (&text[..index], &text[index + 1..]);
        let swapped = if text[index..].starts_with('a') { 'b' } else { 'a' };
        for damaged in [head.to_owned(), format!("{head}{tail}"), format!("{head}{swapped}{tail}")] {
            assert!(code::decode(&damaged).is_err(), "{damaged}");
        }
    }
    assert!(
        code::decode(&code::seal(1, &vec![0; 4 << 20])).unwrap_err().cause.contains("more than a level may")
    );
    assert!(code::decode("salo3-abc").unwrap_err().cause.contains("later salo"));
}
