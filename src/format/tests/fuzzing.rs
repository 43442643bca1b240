//! Feeds randomly damaged texts to each parser, which must neither panic nor accept something that it cannot write.
//!
//! Each test also counts what was accepted, to show that the damage is mild enough to reach past the first check.
//! Packs, messages and SSH keys are fuzzed beside their own parsers.

use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{JSON, SETTINGS, any_level, parse_bytes};
use crate::format::{self, ParseError, code, decode, original};
use crate::games::salo::moves::{self, Turn};
use crate::games::search::{Budget, BudgetMeter};
use crate::games::{Level, windup};
use crate::store::built_in;
use crate::testing::{any_damage, any_move, check_property};
use crate::text::is_control;

/// Checks that a parsed level can be written and searched, or that an error is fit to print. Returns whether the
/// parser accepted its input.
fn check_outcome(parsed: Result<Level, ParseError>) -> bool {
    match &parsed {
        Ok(level) => {
            assert_eq!(format::level::parse(&format::level::write(level)).as_ref(), Ok(level));
            level.solve(&mut BudgetMeter::new(&Budget::new(300)));
        }
        Err(error) => assert_short_and_printable(error),
    }
    parsed.is_ok()
}

fn assert_short_and_printable(error: &ParseError) {
    for ParseError { cause, .. } in error.others.iter().chain([error]) {
        assert!(cause.chars().count() < 300, "a message is too long: {error:?}");
        assert!(!cause.contains(is_control), "a message has a control character: {error:?}");
    }
}

#[test]
fn fuzzed_level_files() {
    let mut accepted = 0;
    check_property(400, (any_level(), vec(any_damage(), 1..40)), |(level, damages)| {
        let text = format::level::write(&level);
        accepted += damages
            .iter()
            .filter(|damage| check_outcome(parse_bytes(&damage.applied_to(text.as_bytes()))))
            .count();
    });
    assert!(accepted > 400, "only {accepted} inputs were accepted");
}

#[test]
fn fuzzed_pocket_files_are_refused_or_hold_the_same_save() {
    let text = include_str!("../../../saves/v4/profiles/default/pocket.ron");
    let clean = format::pocket::parse(text).unwrap();
    assert_eq!(format::pocket::write(&clean), text);
    check_property(2000, any_damage(), |damage| {
        match decode(&damage.applied_to(text.as_bytes())).and_then(|text| format::pocket::parse(&text)) {
            Ok(pocket) => assert_eq!(pocket, clean),
            Err(error) => assert_short_and_printable(&error),
        }
    });
}

#[test]
fn fuzzed_json() {
    let import = |bytes: &[u8]| original::parse_level(&decode(bytes)?, "x").map(Level::Windup);
    let mut accepted = 0;
    check_property(8000, any_damage(), |damage| {
        accepted += usize::from(check_outcome(import(&damage.applied_to(JSON.as_bytes()))))
    });
    assert!(accepted > 400, "only {accepted} inputs were accepted");
}

#[test]
fn fuzzed_codes_with_true_checksums() {
    let mut accepted = 0;
    check_property(200, (any_level(), vec(any_damage(), 1..40)), |(level, damages)| {
        let payload = code::encode_payload(&level);
        let codes =
            damages.iter().map(|damage| code::wrap_payload(code::VERSION, &damage.applied_to(&payload)));
        accepted += codes.filter(|text| check_outcome(code::decode(text))).count();
    });
    assert!(accepted > 100, "only {accepted} inputs were accepted");
}

/// Damages `sample` in many ways, and checks that whatever `parse` accepts survives being written and read again.
fn fuzz<T: PartialEq + Debug>(
    sample: &str,
    parse: impl Fn(&str) -> Result<T, ParseError>,
    write: impl Fn(&T) -> String,
) {
    let mut accepted = 0;
    let mut refused = 0;
    check_property(3000, any_damage(), |damage| {
        match decode(&damage.applied_to(sample.as_bytes())).and_then(|text| parse(&text)) {
            Ok(value) => {
                assert_eq!(parse(&write(&value)), Ok(value));
                accepted += 1;
            }
            Err(error) => {
                assert_short_and_printable(&error);
                refused += 1;
            }
        }
    });
    assert!(accepted > 100, "only {accepted} inputs were accepted");
    assert!(refused > 100, "only {refused} inputs were refused");
}

#[test]
fn fuzzed_settings() {
    fuzz(SETTINGS, format::settings::parse, format::settings::write);
}

#[test]
fn fuzzed_indexes() {
    let sample = r#"(format: 1, title: "First steps", author: "Zo\u{eb}", order: ["airlock.ron", "later"])"#;
    fuzz(sample, format::index::parse, format::index::write);
}

#[test]
fn fuzzed_progress_and_bookmarks() {
    let progress = include_str!("../../../saves/v1/profiles/default/progress.ron");
    fuzz(progress, format::progress::parse, format::progress::write);
    let last_played = include_str!("../../../saves/v1/profiles/default/last-room.ron");
    fuzz(last_played, format::last_played::parse, format::last_played::write);
}

#[test]
fn fuzzed_room_files_of_both_formats() {
    let Level::Salo(level) = built_in::find("two-buttons").unwrap().level else { panic!() };
    let samples = [
        include_str!("../../../saves/v1/profiles/default/rooms/d204b36176683d87.ron"),
        include_str!("../../../saves/v2/profiles/default/rooms/d204b36176683d87.ron"),
    ];
    let parse = |text: &str| format::attempt::parse(text, &level);
    assert_eq!(format::attempt::write(&parse(samples[1]).unwrap(), &level), samples[1]);
    for sample in samples {
        fuzz(sample, parse, |attempt| format::attempt::write(attempt, &level));
    }
}

#[test]
fn fuzzed_files_of_the_final_room() {
    let Level::Salo(level) = &built_in::final_room().unwrap().level else { panic!() };
    fuzz(
        include_str!("../../../saves/v2/profiles/default/rooms/one-more-door.ron"),
        |text| format::final_room::parse(text, level, &Default::default()),
        |attempt| format::final_room::write(attempt, level),
    );
}

#[test]
fn fuzzed_moves() {
    let turn = prop_oneof![9 => any_move().prop_map(Turn::Move), 1 => (0..4_usize).prop_map(Turn::Window)];
    let level = crate::testing::parse_room(r#"(title: "", map: ["@+"], slots: 3)"#);
    check_property(4000, (vec(turn, 0..40), any_damage()), |(turns, damage)| {
        assert_eq!(moves::parse(&moves::write(&turns), &level).as_ref(), Ok(&turns));
        let text = String::from_utf8_lossy(&damage.applied_to(moves::write(&turns).as_bytes())).into_owned();
        let causes = [moves::parse(&text, &level).err(), windup::moves::parse(&text).err()];
        for cause in causes.into_iter().flatten() {
            assert!(cause.starts_with("character "));
            assert_short_and_printable(&ParseError::new(cause));
        }
    });
}
