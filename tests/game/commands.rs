//! The output and the exit codes of the commands that need no terminal.
//!
//! The exit code is 0 for yes, 1 for no, 2 for bad input, and 3 for a search that gave up.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{
    assert_contains, assert_not_contains, command, path_str, read_file, run, salo, temp_dir,
};

/// The folder of small rooms that each show one rule of crates, plates, paint or sides.
const RULE_CASES: &str = "tests/cases/crates-and-sides/rules";

/// Returns the file of a room that is won in 2 acts by `L R`, with `extra_fields` at its end.
fn lever_room(extra_fields: &str) -> String {
    format!(r#"Salo(title: "T", map: ["A@+"], switches: {{'A': (kind: Lever, color: Red)}}, {extra_fields})"#)
}

#[test]
fn exit_codes_are_answers() {
    let cases = [
        (&["replay", "out-of-step", "uU s o U rr R"][..], 0),
        (&["replay", "out-of-step", ""], 1),
        (&["completions", "PowerShell"], 0),
        (&["replay", "out-of-step", "uU s o U rr R s2"], 2),
        (&["replay", "first-gust", "q"], 2),
        (&["solve", "two-buttons", "--max-states", "10"], 3),
        (&["solve", "no-such-room"], 2),
        (&["solve", "salo1-abcdefgh"], 2),
        (&["paths", "--profile", "../up"], 2),
        (&["generate", "--with", "attract"], 2),
        (&["play", "the-door"], 2),
    ];
    for (args, code) in cases {
        let output = salo(args);
        assert_eq!(output.code, code, "{args:?}: {}", output.stderr);
        assert_eq!(output.stderr.is_empty(), code != 2, "{args:?}: {}", output.stderr);
    }
    assert_contains(&salo(&[]).stderr, "needs a terminal");
    assert_contains(&salo(&["show", "out-of-stpe"]).stderr, "did you mean `out-of-step`?");
}

#[test]
fn check_reports_every_error_in_a_folder() {
    let pack = temp_dir();
    let write = |name: &str, contents: &str| fs::write(pack.path().join(name), contents).unwrap();
    let check_folder = || salo(&["check", path_str(pack.path())]);

    // False claims alone give exit code 1.
    let false_claims = [
        ("par.ron", "par: 3", "`par` is 3, but the best is 2 acts"),
        ("windows.ron", "windows: 2", "`windows` is 2, but the fewest is 1"),
        ("loses.ron", r#"solution: "R""#, "`solution` does not win"),
        ("long.ron", r#"par: 2, solution: "s L R""#, "`solution` wins in 3 acts"),
    ];
    write("good.ron", &lever_room(r#"windows: 1, par: 2, solution: "L R""#));
    for (name, claims, _) in false_claims {
        write(name, &lever_room(claims));
    }
    check_folder().assert_code(1);

    // Files that cannot be read give 2, and do not hide the false claims.
    write("a-typo.ron", &lever_room("\npra: 2"));
    let one_mib = 1 << 20;
    write("big.ron", &" ".repeat(one_mib + 1));
    let output = check_folder();
    output.assert_code(2);
    for (name, _, cause) in false_claims {
        assert_contains(&output.stderr, &format!("{name}: {cause}"));
    }
    assert_contains(&output.stderr, "a-typo.ron:2:1: unknown field `pra`");
    assert_contains(&output.stderr, "limit of 1 MiB");
    assert_not_contains(&output.stderr, "good.ron");
    assert_contains(&output.stdout, "7 files checked, 6 with faults");

    // One file can have several errors.
    write("good.ron", &lever_room("walls: {'a': (switch: 'B', color: Red)}").replace("A@+", "A@za+"));
    let report = salo(&["check", path_str(&pack.path().join("good.ron")), "--json"]).json();
    assert_eq!(report[0]["faults"].as_array().unwrap().len(), 2);

    // The folder's index is checked too.
    write(".index.ron", "(order: 7)");
    assert_contains(&check_folder().stderr, ".index.ron:1:9:");
}

#[test]
fn a_code_and_a_printed_file_are_the_same_level() {
    for id in ["twice", "first-gust"] {
        let code = salo(&["show", id, "--code"]).stdout;
        assert_eq!(
            salo(&["show", &format!("`{code}`"), "--ron"]).stdout,
            salo(&["show", id, "--ron"]).stdout
        );
    }
}

#[test]
fn generate_writes_proven_levels_and_never_overwrites() {
    let target = temp_dir();
    let new_folder = target.path().join("new");
    let generate = || {
        salo(&["generate", "--count", "2", "--seed", "5", "--json", "--out", path_str(&new_folder)]).json()
    };

    let first = generate();
    assert_eq!(generate(), first);
    salo(&["check", path_str(target.path())]).assert_code(0);

    let file = first[0]["file"].as_str().unwrap();
    fs::write(file, "mine").unwrap();
    assert_ne!(generate()[0]["file"], first[0]["file"]);
    assert_eq!(read_file(file), "mine");
}

#[test]
fn generate_keeps_what_it_found_when_it_gives_up_and_says_what_to_loosen() {
    let target = temp_dir();
    let too_many = "generate --game windup --size 2x2 --pieces 2 --par 1 --count 500 --out";
    let args: Vec<&str> = too_many.split(' ').chain([path_str(target.path())]).collect();

    let output = salo(&args);
    output.assert_code(3);
    assert_contains(&output.stderr, "--size");
    let files_written = fs::read_dir(target.path()).unwrap().count();
    assert_contains(&output.stderr, &format!("finding {files_written} of 500"));
}

#[test]
fn generate_says_why_a_room_cannot_be_made() {
    let target = temp_dir();
    for (flag, value, reason) in [("--par", "1", "raise --par"), ("--windows", "3", "--sides")] {
        let output = salo(&["generate", flag, value, "--jobs", "64", "--out", path_str(target.path())]);
        output.assert_code(3);
        assert_contains(&output.stderr, reason);
    }
}

#[test]
fn import_keeps_worlds_in_order_and_stays_in_its_folder() {
    let source = temp_dir();
    let target = temp_dir();
    let level = r#"{"width": 2, "height": 1, "cells": [0, 0], "solution": [0,],
        "entities": [[{"kind": "player"}], [{"kind": "destruct", "bad": true, "number": 1}]]}"#;
    for world in ["zed", "abe"] {
        let world = source.path().join(world);
        fs::create_dir(&world).unwrap();
        fs::write(world.join("one.json"), level).unwrap();
        fs::write(world.join("structure.json"), r#"{"levels": ["one",],}"#).unwrap();
    }
    let import_worlds = |worlds: &str| {
        fs::write(source.path().join("structure.json"), format!("{{\"worlds\": [{worlds}]}}")).unwrap();
        salo(&["import", path_str(source.path()), "--out", path_str(target.path())])
    };

    import_worlds(r#""zed", "abe""#).assert_code(0);
    import_worlds(r#""../zed""#).assert_code(2);
    salo(&["replay", path_str(&target.path().join("02-abe/01-one.ron")), "r"]).assert_code(0);
}

#[test]
fn the_daily_puzzle_depends_on_the_date_alone() {
    let daily = |date: &str| salo(&["daily", "--game", "windup", "--date", date, "--json"]).json();
    let monday = "2027-01-04";
    let sunday = "2027-01-10";
    assert_eq!(daily(monday), daily(monday));
    let mondays_par = daily(monday)["par"].as_u64();
    let sundays_par = daily(sunday)["par"].as_u64();
    assert!(mondays_par < sundays_par, "Monday has par {mondays_par:?}, and Sunday {sundays_par:?}");
}

#[test]
fn reading_commands_write_nothing_and_a_closed_pipe_ends_quietly() {
    /// Shows that a command has real output, and so does write to the closed pipe.
    const MIN_OUTPUT_BYTES: usize = 50;
    let data = temp_dir();
    for args in
        [&["levels"][..], &["paths"], &["man"], &["completions", "zsh"], &["replay", "one-button", "s"]]
    {
        let printed = run(data.path(), args).stdout;
        assert!(printed.len() > MIN_OUTPUT_BYTES, "{args:?} printed only {printed:?}");

        let (reader, closed_pipe) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(data.path(), args).stdout(closed_pipe).output().unwrap();
        assert!(output.status.success(), "{args:?}: {}", output.status);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{args:?}");
    }

    // `paths` makes the folder that it tells the player to put levels in.
    let created = walkdir::WalkDir::new(data.path()).min_depth(1).into_iter().flatten();
    assert_eq!(created.map(|entry| entry.into_path()).collect::<Vec<_>>(), [data.path().join("levels")]);
}

#[test]
fn an_error_that_quotes_an_argument_is_short_and_has_no_escape_sequence() {
    const MAX_ERROR_BYTES: usize = 600;
    // U+009B starts an escape sequence, as `ESC [` does.
    let hostile = format!("\x1b[2J\u{9b}{}", "x".repeat(5000));
    for args in [
        &["show", &hostile][..],
        &["paths", "--profile", &hostile],
        &["replay", "the-door", &hostile],
        &[&hostile],
    ] {
        let output = salo(args);
        output.assert_code(2);
        assert!(output.stderr.len() < MAX_ERROR_BYTES, "too long: {:?}", output.stderr);
        assert_not_contains(&output.stderr, "\x1b");
        assert_not_contains(&output.stderr, "\u{9b}");
    }
}

/// The exit code of `salo solve --json`, with the two numbers that it printed.
#[derive(Debug, PartialEq)]
struct Answer {
    code: i32,
    windows: Value,
    par: Value,
}

const UNSOLVABLE: Answer = Answer { code: 1, windows: Value::Null, par: Value::Null };

fn solved(windows: u8, par: u32) -> Answer {
    Answer { code: 0, windows: windows.into(), par: par.into() }
}

fn solve(args: &[&str]) -> Answer {
    let output = salo(&[&["solve", "--json"], args].concat());
    let json = output.json();
    Answer { code: output.code, windows: json["windows"].clone(), par: json["par"].clone() }
}

#[test]
fn solve_takes_a_limit_on_windows_and_bans() {
    assert_eq!(solve(&["two-buttons", "--windows", "1"]), UNSOLVABLE);
    assert_eq!(solve(&["two-buttons", "--windows", "4"]), solved(2, 9));
    assert_eq!(solve(&["one-button", "--windows", "3"]), solved(1, 5));
    assert_eq!(solve(&["one-button", "--without", "blue-save"]), UNSOLVABLE);
    assert_eq!(solve(&["from-within", "--windows", "1"]).code, 0);
    assert_eq!(solve(&["from-within", "--windows", "1", "--without", "restart"]), UNSOLVABLE);
    assert_eq!(solve(&["one-button", "--without", "restart,A"]), UNSOLVABLE);
    assert_eq!(solve(&["one-button", "--without", "Restart, push"]), solved(1, 5));
    assert_eq!(solve(&[&format!("{RULE_CASES}/duplicate.ron"), "--without", "push"]), UNSOLVABLE);
    assert_eq!(solve(&[&format!("{RULE_CASES}/sides.ron"), "--windows", "1"]), UNSOLVABLE);
    assert_eq!(solve(&[&format!("{RULE_CASES}/sides.ron"), "--windows", "4"]), solved(2, 4));
}

#[test]
fn solve_refuses_a_limit_or_a_ban_that_makes_no_sense() {
    for (args, cause) in [
        (["solve", "one-button", "--without", "blue-sav"], "did you mean `blue-save`?"),
        (["solve", "one-button", "--windows", "5"], "1..=4"),
        (["solve", "first-gust", "--windows", "1"], "for Salo rooms"),
    ] {
        let output = salo(&args);
        output.assert_code(2);
        assert_contains(&output.stderr, cause);
    }
}

#[test]
fn the_ban_on_save_covers_both_kinds_of_save() {
    let status_without_saves =
        |level| salo(&["solve", level, "--without", "save", "--json"]).json()["status"].clone();
    assert_eq!(status_without_saves("out-of-step"), "unsolvable");
    assert_eq!(status_without_saves("the-door"), "solved");

    // So `needs: ["save"]` is true of the first room, and false of the second.
    let scratch = temp_dir();
    let file = scratch.path().join("room.ron");
    for (id, code) in [("out-of-step", 0), ("the-door", 1)] {
        let room = salo(&["show", id, "--ron"]).stdout;
        let without_needs: Vec<&str> = room.lines().filter(|line| !line.contains("needs:")).collect();
        fs::write(&file, without_needs.join("\n").replace("map:", "needs: [\"save\"], map:")).unwrap();
        assert_eq!(salo(&["check", path_str(&file)]).code, code, "{id}");
    }
}

#[test]
fn explain_gives_needs_idle_keys_and_ways_and_check_proves_needs() {
    const ROOM: &str = r#"Salo(
        title: "",
        map: ["A.@..+", "aB.Co"],
        switches: {
            'A': (kind: Button, color: Red),
            'B': (kind: Lever, color: Red),
            'C': (kind: Lever, color: Red),
        },
        crates: {'o': Blue},
        walls: {'a': (switch: 'A', color: Blue)},
        needs: ["blue-save", "A"],
    )"#;
    let scratch = temp_dir();
    let file = scratch.path().join("room.ron");
    fs::write(&file, ROOM).unwrap();

    let explained = salo(&["explain", path_str(&file), "--json"]).json();
    assert_eq!(explained["needs"], json!(["red-save", "blue-save", "A", "B", "C"]));
    assert_eq!(explained["idle"], json!(["a", "o", "B", "C"]));
    // B and C in either order and then A, or else C, A and B, since B is beside the button.
    let ways = explained["ways"].as_array().unwrap();
    assert_eq!(ways.len(), 3);
    for way in ways {
        let end = salo(&["replay", path_str(&file), way.as_str().unwrap(), "--json"]).json();
        assert_eq!(end["won"], true);
        assert_eq!(end["acts"], explained["par"]);
    }

    let true_needs = salo(&["check", path_str(&file)]);
    true_needs.assert_code(0);
    assert_contains(&true_needs.stdout, ", needs blue-save and A)");

    fs::write(&file, ROOM.replace(r#"["blue-save", "A"]"#, r#"["restart"]"#)).unwrap();
    let false_needs = salo(&["check", path_str(&file)]);
    false_needs.assert_code(1);
    assert_contains(&false_needs.stderr, "`needs` has \"restart\", but");
}

#[test]
fn explain_fails_for_an_unsolvable_room_and_refuses_a_windup_level() {
    salo(&["explain", &format!("{RULE_CASES}/blue-on-the-other-side.ron")]).assert_code(1);
    salo(&["explain", "first-gust"]).assert_code(2);
}

#[test]
fn no_file_gets_a_name_that_windows_reserves() {
    let data = temp_dir();
    let slots_folder = || run(data.path(), &["paths", "--json", "--profile", "CON"]).json()["slots"].clone();
    assert_contains(slots_folder().as_str().unwrap(), "+CON");
    if cfg!(unix) {
        // A folder that already has the plain name is still used.
        fs::create_dir_all(data.path().join("profiles/CON")).unwrap();
        assert_eq!(slots_folder(), path_str(&data.path().join("profiles/CON/rooms")));
    }

    let level = data.path().join("level.ron");
    fs::write(&level, r#"Salo(title: "Aux", map: ["@+"])"#).unwrap();
    run(data.path(), &["pack", "install", path_str(&level)]);
    run(data.path(), &["pack", "install", path_str(&level), "--name", "Nul"]);
    assert!(data.path().join("levels/aux-1.ron").is_file());
    assert!(data.path().join("levels/nul-1").is_dir());
}

#[cfg(unix)]
#[test]
fn a_wait_for_a_pipe_is_explained_and_the_level_is_then_read() {
    use std::io::{BufRead, BufReader};

    let data = temp_dir();
    let pipe = data.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());

    let mut solver = command(data.path(), &["solve", path_str(&pipe)]).spawn().unwrap();
    let notice = BufReader::new(solver.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    fs::write(&pipe, lever_room("")).unwrap();
    assert_contains(&notice, "pipe: this is a pipe");
    assert!(solver.wait().unwrap().success());

    // A game that is already running refuses the pipe, and does not wait.
    let played =
        crate::harness::run_with_input(data.path(), &["--plain"], &format!("play {}\n", path_str(&pipe)));
    assert_contains(&played.stdout, "and not a file");
}

#[cfg(unix)]
#[test]
fn a_time_zone_that_is_not_understood_is_named_with_the_date_that_was_used() {
    use crate::harness::run_command;

    let data = temp_dir();
    let daily_in =
        |zone: &str, flag: &str| run_command(command(data.path(), &["daily", flag]).env("TZ", zone), "");

    let output = daily_in("XXX-13YYY", "--json");
    assert_contains(&output.stderr, "`XXX-13YYY`");
    assert_contains(&output.stderr, &format!("{}, as in UTC", output.json()["date"].as_str().unwrap()));

    assert_contains(&daily_in("Mars/Olympus", "--plain").stdout, "`Mars/Olympus`");
    assert_eq!(daily_in("XXX-13", "--json").stderr, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hint_on_the_largest_board_gives_up_within_a_limit_on_memory() {
    // A piece stands on every fourth cell, in all but the last row.
    let glyph = |x: usize, y: usize| {
        if (3 * x + y).is_multiple_of(4) && y < 15 { ['a', 'b', 'A'][(x + y) % 3] } else { '.' }
    };
    let map: Vec<String> = (0..16).map(|y| (0..16).map(|x| glyph(x, y)).collect()).collect();
    let pieces = "
        'a': (team: Bunny, kind: Mover, charge: 2, knobs: [Up, Left]),
        'b': (team: Bunny, kind: Rotator, charge: 2, knobs: [Up, Left]),
        'A': (team: Wizard, kind: Attractor, charge: 2, knobs: [Up, Left]),
    ";
    let data = temp_dir();
    let level = format!(r#"Windup(title: "", map: {map:?}, wind: (1, 0), pieces: {{{pieces}}})"#);
    fs::write(data.path().join("big.ron"), level).unwrap();

    let script = r#"ulimit -v 300000; echo hint | "$0" --data-dir . play big.ron --plain"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_salo")]).current_dir(data.path());
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_contains(&String::from_utf8_lossy(&output.stdout), "gave up");
}

#[test]
fn a_solve_that_gives_up_prints_its_best_win_and_a_lower_bound_but_no_par() {
    const ROOM: &str = "tests/cases/open-rooms/slow.ron";
    const PAR: u64 = 27;
    let args = ["solve", ROOM, "--max-states", "200000"];

    let output = salo(&[&args[..], &["--json"]].concat());
    output.assert_code(3);
    let answer = output.json();
    assert_eq!(answer["status"], "gave-up");
    assert_eq!((&answer["par"], &answer["solution"]), (&Value::Null, &Value::Null));
    assert_eq!(answer["lower_bound"], json!({ "windows": 1, "acts": PAR }));

    let moves = answer["best"]["solution"].as_str().unwrap();
    let replay = salo(&["replay", ROOM, moves, "--json"]).json();
    assert_eq!((&replay["won"], &replay["acts"]), (&json!(true), &answer["best"]["acts"]));

    let text = salo(&args).stdout;
    assert_contains(&text, "there is no par");
    assert_contains(&text, "No win beats 27 acts.");
    assert_contains(&text, moves);

    let too_brief = salo(&["solve", ROOM, "--max-states", "10", "--json"]).json();
    assert_eq!(too_brief["best"], Value::Null);
}
