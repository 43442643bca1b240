//! Pack files: what they survive, and the errors for what they do not.

use super::*;
use crate::format::code;
use crate::format::parse_error::{Location, ParseError};
use crate::games::pack::{Edition, MAX_PACK_FILES, WorldContents};
use crate::store::built_in;
use crate::testing::{any_damage, check_property};
use crate::text::is_control;

fn sample() -> PackContents {
    let world = |title: &str, ids: &[&str]| WorldContents {
        title: title.to_owned(),
        levels: ids.iter().map(|id| built_in::find(id).unwrap().level).collect(),
    };
    PackContents {
        name: format!("> [end] \\ “Zoë's” {}", "部屋 ".repeat(20).trim()),
        author: "From a very long name that any mail program would be sure to want to wrap somewhere"
            .to_owned(),
        worlds: vec![world("Two", &["two-buttons", "the-door"]), world("One", &["first-gust"])],
        edition: Some(Edition { id: 0xa11, created: "2026-12-29T10:00:00.123Z".parse().unwrap() }),
    }
}

fn read(bytes: &[u8]) -> Result<PackContents, ParseError> {
    parse(&decode_if_pack(bytes).unwrap_or_default())
}

#[test]
fn a_pack_survives_notepad_and_mail() {
    let text = write(&sample());
    assert!(text.is_ascii(), "{text}");
    for line in text.lines() {
        assert!(line.len() <= LINE_WIDTH, "this line is too long: {line}");
    }
    let utf16 =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let quoted = format!("Hi [Ann],\n\n> > {}\n-- \n[Bo]", text.replace('\n', " \n> > "));
    let refilled = textwrap::fill(&text.replace('\n', " "), 72);
    let in_latin_1 = [&b"Voil\xe0:\r\n"[..], text.replace('\n', "\r\n\r\n").as_bytes()].concat();
    for bytes in [utf16, quoted.into(), refilled.into(), text.replace(' ', "\u{a0}").into(), in_latin_1] {
        assert_eq!(read(&bytes), Ok(sample()));
    }
}

#[test]
fn each_error_has_its_line() {
    let code = code::encode(sample().levels().next().unwrap());
    let text = format!("[salo-pack] format 1\n[name] A\n[world] B\n[level] {code}\n[end] 1 level\n");
    for (good, bad, line, cause) in [
        ("format 1", "format 3", 1, "from a later salo"),
        ("[name]", "[edition] 1 yesterday [name]", 2, "not an id and a time"),
        ("[name]", "[nmae]", 2, "did you mean `name`?"),
        ("] A", "] \\u{1b}[2J", 2, "control character"),
        ("] A", "] a\\b", 2, "backslash"),
        ("[world] B", "", 4, "add a [world]"),
        (&code[20..24], "", 4, "share code is damaged"),
        ("1 level", "2 levels", 5, "does not count the 1 level"),
        ("[end] 1 level", "", 6, "cut short"),
        ("[world] B", &"[world] B".repeat(MAX_PACK_FILES), 4, "at most 10000 files"),
    ] {
        let error = parse(&text.replacen(good, bad, 1)).unwrap_err();
        let is_on_line = matches!(error.location, Location::Line { line: found, .. } if found == line);
        assert!(is_on_line, "expected line {line} in {error:?}");
        assert!(error.cause.contains(cause), "expected {cause:?} in {error:?}");
    }
}

#[test]
fn fuzzed_packs() {
    let text = write(&sample());
    let mut accepted = 0;
    check_property(3000, any_damage(), |damage| match read(&damage.applied_to(text.as_bytes())) {
        Ok(pack) => {
            assert!(pack.levels().eq(sample().levels()));
            assert_eq!(parse(&write(&pack)), Ok(pack));
            accepted += 1;
        }
        Err(error) => {
            assert!(error.cause.len() < 300, "the message is too long: {error:?}");
            assert!(!error.cause.contains(is_control), "the message has a control character: {error:?}");
        }
    });
    assert!(accepted > 100, "only {accepted} packs were accepted");
}
