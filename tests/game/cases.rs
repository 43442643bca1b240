//! Levels with known answers.

use std::io::Write;
use std::path::Path;

use serde_json::{Map, Value};

use crate::{folder, salo, text};

fn expected(folder: &Path) -> Map<String, Value> {
    serde_json::from_str(&std::fs::read_to_string(folder.join("expected.json")).unwrap()).unwrap()
}

fn assert_includes(found: &Value, expected: &Value, case: &str) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found[key], value, "{case}: {key}");
    }
}

#[test]
fn every_salo_case_solves_and_replays_as_stated() {
    solve_and_replay("tests/cases");
}

#[test]
fn so_does_every_case_with_crates_plates_paint_or_sides() {
    solve_and_replay("tests/cases/more");
}

fn solve_and_replay(folder: &str) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for (name, case) in expected(&cases) {
        let file = cases.join(&name);
        for replay in case["replays"].as_array().into_iter().flatten() {
            let ran = salo(&["replay", text(&file), replay["moves"].as_str().unwrap(), "--json"]);
            assert_includes(&ran.json(), &replay["expect"], &format!("{name}, {}", replay["shows"]));
            assert_eq!(ran.code == 0, replay["expect"]["won"] == true);
        }
        if let Some(solution) = case["a_solution"].as_str() {
            let end = salo(&["replay", text(&file), solution, "--json"]).json();
            assert_eq!((&end["won"], &end["acts"]), (&true.into(), &case["solve"]["par"]), "{name}");
        }
        if let Some(answer) = case.get("solve") {
            let found = salo(&["solve", text(&file), "--json"]).json();
            assert_includes(&found, answer, &name);
            if let Some(solution) = found["solution"].as_str() {
                let end = salo(&["replay", text(&file), solution, "--json"]).json();
                assert_eq!(
                    (&end["won"], &end["acts"], &end["windows"]),
                    (&true.into(), &found["par"], &found["windows"])
                );
            }
        }
    }
}

#[test]
fn the_original_windup_levels_win_solve_and_import() {
    let Some(cases) = std::env::var_os("SALO_ORIGINAL_LEVELS") else {
        // Straight to the stream, because the test harness hides what `eprintln!` says.
        return writeln!(
            std::io::stderr(),
            "skipped the original Windup Wizards levels: SALO_ORIGINAL_LEVELS is not set"
        )
        .unwrap();
    };
    let (cases, pack) = (Path::new(&cases), folder());
    let lengths = expected(cases);
    assert_eq!(lengths.len(), 129);
    for (name, length) in &lengths {
        let file = cases.join(format!("original/{name}.json"));
        let ron = salo(&["import", text(&file)]).out;
        let recorded = ron.split("solution: \"").nth(1).unwrap().split('"').next().unwrap();
        let end = salo(&["replay", text(&file), recorded, "--json"]).json();
        assert_eq!((&end["won"], &end["moves"]), (&true.into(), &length["recorded"]), "{name}");
        assert_eq!(salo(&["solve", text(&file), "--json"]).json()["par"], length["shortest"], "{name}");
    }
    assert_eq!(salo(&["import", text(&cases.join("original")), "--out", text(pack.path())]).code, 0);
    let checked = salo(&["check", text(pack.path()), "--json"]);
    assert_eq!((checked.code, checked.json().as_array().unwrap().len()), (0, 129));
    assert!(checked.json()[0]["file"].as_str().unwrap().contains("01-first-turns"));
}
