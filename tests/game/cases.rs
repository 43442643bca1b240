//! Solves and replays levels whose answers are known.
//!
//! A folder of cases has an `expected.json`, which maps the path of each level file to any of these:
//!
//! - `solve`: fields that `salo solve --json` must print.
//! - `a_solution`: moves that must win at par.
//! - `replays`: for each, its `moves`, the rule that it `shows`, and the fields that it should `expect` from
//!   `salo replay --json`.

use std::io::Write;
use std::path::Path;

use serde_json::{Map, Value};

use crate::harness::{assert_contains, path_str, read_file, salo, temp_dir};

/// The number of levels in the original Windup Wizards.
const ORIGINAL_LEVEL_COUNT: usize = 129;

#[test]
fn every_basic_case_solves_and_replays_as_stated() {
    check_cases("tests/cases");
}

#[test]
fn every_case_with_crates_plates_paint_or_sides_solves_and_replays_as_stated() {
    check_cases("tests/cases/crates-and-sides");
}

#[test]
fn every_open_room_solves_as_stated() {
    check_cases("tests/cases/open-rooms");
}

#[test]
fn every_pocket_case_is_unsolvable_alone_and_replays_as_stated() {
    check_cases("tests/cases/pocket");
}

#[test]
fn the_original_windup_levels_win_solve_and_import() {
    let Some(cases) = std::env::var_os("SALO_ORIGINAL_LEVELS") else {
        // Write straight to the stream, because the test harness hides what `eprintln!` says.
        let message = "skipped the original Windup Wizards levels: SALO_ORIGINAL_LEVELS is not set";
        writeln!(std::io::stderr(), "{message}").unwrap();
        return;
    };
    let cases = Path::new(&cases);
    let all_lengths = read_expected(cases);
    assert_eq!(all_lengths.len(), ORIGINAL_LEVEL_COUNT);

    for (name, lengths) in &all_lengths {
        let file = cases.join(format!("original/{name}.json"));
        let imported = salo(&["import", path_str(&file)]).stdout;
        let recorded_moves = imported.split("solution: \"").nth(1).unwrap().split('"').next().unwrap();
        let end = replay_to_win(&file, recorded_moves);
        assert_eq!(end["moves"], lengths["recorded"], "{name}");
        assert_eq!(solve(&file)["par"], lengths["shortest"], "{name}");
    }

    let pack = temp_dir();
    salo(&["import", path_str(&cases.join("original")), "--out", path_str(pack.path())]).assert_code(0);
    let checked = salo(&["check", path_str(pack.path()), "--json"]);
    checked.assert_code(0);
    assert_eq!(checked.json().as_array().unwrap().len(), ORIGINAL_LEVEL_COUNT);
    assert_contains(checked.json()[0]["file"].as_str().unwrap(), "01-first-turns");
}

/// Checks every case in a folder of the repository.
fn check_cases(folder: &str) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for (name, case) in read_expected(&cases) {
        let file = cases.join(&name);

        for replay in case["replays"].as_array().into_iter().flatten() {
            let output = salo(&["replay", path_str(&file), replay["moves"].as_str().unwrap(), "--json"]);
            assert_has_fields(&output.json(), &replay["expect"], &format!("{name}, {}", replay["shows"]));
            let should_win = replay["expect"]["won"] == true;
            assert_eq!(output.code == 0, should_win, "{name}: exit code {}", output.code);
        }

        if let Some(moves) = case["a_solution"].as_str() {
            assert_eq!(replay_to_win(&file, moves)["acts"], case["solve"]["par"], "{name}");
        }

        if let Some(expected) = case.get("solve") {
            let answer = solve(&file);
            assert_has_fields(&answer, expected, &name);
            if let Some(moves) = answer["solution"].as_str() {
                let end = replay_to_win(&file, moves);
                assert_eq!(end["acts"], answer["par"], "{name}");
                assert_eq!(end["windows"], answer["windows"], "{name}");
            }
        }
    }
}

fn read_expected(cases: &Path) -> Map<String, Value> {
    serde_json::from_str(&read_file(cases.join("expected.json"))).unwrap()
}

fn solve(level: &Path) -> Value {
    salo(&["solve", path_str(level), "--json"]).json()
}

/// Replays `moves`, asserts that they win, and returns the final position.
fn replay_to_win(level: &Path, moves: &str) -> Value {
    let end = salo(&["replay", path_str(level), moves, "--json"]).json();
    assert_eq!(end["won"], true, "{}", level.display());
    end
}

/// Asserts that `found` has every field of `expected`. It may have others too.
fn assert_has_fields(found: &Value, expected: &Value, case_name: &str) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found[key], value, "{case_name}: {key}");
    }
}
