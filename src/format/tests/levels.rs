//! Levels survive being written as files and as share codes, and being saved or sent by other programs.

use super::{JSON, ROOM, SETTINGS, SIDES, any_level, parse_bytes};
use crate::format::{self, code, decode, original};
use crate::games::Level;
use crate::testing::check_property;

#[test]
fn a_level_survives_its_file_and_its_code() {
    check_property(500, any_level(), |level| {
        assert_eq!(format::level::parse(&format::level::write(&level)).as_ref(), Ok(&level));
        assert_eq!(code::decode(&code::encode(&level)), Ok(level));
    });
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let saved_forms = |text: &str| {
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
    let other_case = ROOM
        .replace("Salo", "SALO")
        .replace("color", "Colour")
        .replace("Timer", "timer")
        .replace("true", "TRUE");
    let spaced = ROOM.replace("A.@.a+", "A @ a+ \t").replace("Salo", "");
    let requoted = [ROOM.replace('\'', "\""), ROOM.replace('"', "'")].map(String::into_bytes);
    for bytes in saved_forms(ROOM).into_iter().chain([other_case.into(), spaced.into()]).chain(requoted) {
        assert_eq!(parse_bytes(&bytes), Ok(format::level::parse(ROOM).unwrap()));
    }
    for bytes in saved_forms(SETTINGS).into_iter().chain([SETTINGS.to_uppercase().into()]) {
        assert_eq!(
            format::settings::parse(&decode(&bytes).unwrap()),
            Ok(format::settings::parse(SETTINGS).unwrap())
        );
    }
}

#[test]
fn every_level_is_written_in_the_current_format() {
    let with_field = |field: &str| ROOM.replace("title", &format!("format: 1, {field}, title"));
    let board = r#"Windup(title: "", hint: "Blow.", map: ["@a"], pieces: {'a': (team: Bunny, kind: Mover)})"#;
    for text in [
        &ROOM.replace("title", "format: 2, crates: {}, title"),
        SIDES,
        board,
        &with_field("hint: \"Wait.\""),
        &with_field("needs: [\"A\"]"),
        &ROOM.replace("Timer(3)", "Plate"),
    ] {
        let level = format::level::parse(text).unwrap();
        assert!(format::level::write(&level).contains("format: 2"), "{text}");
        assert!(code::encode(&level).starts_with("salo2-"), "{text}");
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
fn only_what_affects_play_changes_the_fingerprint() {
    let fingerprint = |text: &str| format::fingerprint(&format::level::parse(text).unwrap());
    let changes_fingerprint =
        |text: &str, from, to| fingerprint(&text.replace(from, to)) != fingerprint(text);

    assert!(!changes_fingerprint(ROOM, r#""Room","#, r#""Other", fog: true, par: 3,"#));
    assert!(!changes_fingerprint(SIDES, r#""push", "A"]"#, r#"], hint: "x""#));
    for (from, to) in
        [("'o': Blue", "'o': Red"), ("'=': Red", "'=': Blue"), ("@a.", "@.a"), ("Plate", "Lever")]
    {
        assert!(changes_fingerprint(SIDES, from, to), "{to}");
    }
    for (from, to) in
        [("Timer(3)", "Timer(4)"), ("Blue", "Red"), ("A.@.", "A@.."), (r#""Room","#, r#""", slots: 2,"#)]
    {
        assert!(changes_fingerprint(ROOM, from, to), "{to}");
    }
}

#[test]
fn the_originals_json_is_read_with_its_stray_commas_and_relative_knobs() {
    let level = Level::Windup(original::parse_level(JSON, "One").unwrap());
    let text = format::level::write(&level);
    assert!(text.contains("facing: Left, charge: -1, knobs: [Up]"), "{text}");
    assert_eq!(level.replay_score("r").unwrap().map(|score| score.acts), Some(1));
}

#[test]
fn a_piece_that_starts_over_a_hole_falls_only_when_it_shifts_onto_one() {
    let with_cells =
        |cells| Level::Windup(original::parse_level(&JSON.replace("0, 0, 1,", cells), "").unwrap());
    assert_eq!(with_cells("0, 1, 0").replay_score("r"), Ok(None));
    let level = with_cells("0, 1, 1");
    assert_eq!(level.replay_score("r").unwrap().map(|score| score.acts), Some(1));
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
        let head = &text[..index];
        let tail = &text[index + 1..];
        let swapped = if text[index..].starts_with('a') { 'b' } else { 'a' };
        for damaged in [head.to_owned(), format!("{head}{tail}"), format!("{head}{swapped}{tail}")] {
            assert!(code::decode(&damaged).is_err(), "{damaged}");
        }
    }
    let oversized = code::wrap_payload(1, &vec![0; 4 * format::MAX_TEXT_BYTES]);
    assert!(code::decode(&oversized).unwrap_err().cause.contains("more than a level may"));
    assert!(code::decode("salo3-abc").unwrap_err().cause.contains("later salo"));
}
