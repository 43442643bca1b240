//! The commands that need no terminal.

use std::fs;

use crate::{command, folder, salo, salo_with_input, text};

const ROOM: &str = r#"Salo(title: "T", map: ["A@+"], switches: {'A': (kind: Lever, color: Red)}, CLAIMS)"#;

#[test]
fn exit_codes_are_answers() {
    let codes = [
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
    for (args, code) in codes {
        let ran = salo(args);
        assert_eq!((ran.code, ran.err.is_empty()), (code, code != 2), "{args:?}: {}", ran.err);
    }
    assert!(salo(&[]).err.contains("needs a terminal"));
    assert!(salo(&["show", "out-of-stpe"]).err.contains("did you mean `out-of-step`?"));
}

#[test]
fn check_reports_every_fault_of_a_folder() {
    let pack = folder();
    let files = [
        ("good", "windows: 1, par: 2, solution: \"L R\"", ""),
        ("par", "par: 3", "par.ron: `par` is 3, but the best is 2 acts"),
        ("windows", "windows: 2", "windows.ron: `windows` is 2, but the fewest is 1"),
        ("loses", "solution: \"R\"", "loses.ron: `solution` does not win"),
        ("long", "par: 2, solution: \"s L R\"", "long.ron: `solution` wins in 3 acts"),
    ];
    for (name, claims, _) in files {
        fs::write(pack.path().join(format!("{name}.ron")), ROOM.replace("CLAIMS", claims)).unwrap();
    }
    assert_eq!(salo(&["check", text(pack.path())]).code, 1);
    fs::write(pack.path().join("a-typo.ron"), ROOM.replace("CLAIMS", "\npra: 2")).unwrap();
    fs::write(pack.path().join("big.ron"), " ".repeat((1 << 20) + 1)).unwrap();
    let ran = salo(&["check", text(pack.path())]);
    let faults = files
        .map(|(_, _, fault)| fault)
        .into_iter()
        .chain(["a-typo.ron:2:1: unknown field `pra`", "limit of 1 MiB"]);
    assert!(ran.code == 2 && faults.into_iter().all(|fault| ran.err.contains(fault)), "{}", ran.err);
    assert!(!ran.err.contains("good.ron") && ran.out.contains("7 files checked, 6 with faults"));

    let file = pack.path().join("good.ron");
    fs::write(
        &file,
        ROOM.replace("A@+", "A@za+").replace("CLAIMS", "walls: {'a': (switch: 'B', color: Red)}"),
    )
    .unwrap();
    assert_eq!(salo(&["check", text(&file), "--json"]).json()[0]["faults"].as_array().unwrap().len(), 2);
    fs::write(pack.path().join(".index.ron"), "(order: 7)").unwrap();
    assert!(salo(&["check", text(pack.path())]).err.contains(".index.ron:1:9:"));
}

#[test]
fn a_code_and_a_printed_file_are_the_same_level() {
    for id in ["twice", "first-gust"] {
        let code = salo(&["show", id, "--code"]).out;
        assert_eq!(salo(&["show", &format!("`{code}`"), "--ron"]).out, salo(&["show", id, "--ron"]).out);
    }
}

#[test]
fn generate_writes_proven_levels_and_never_overwrites() {
    let out = folder();
    let generate = || {
        salo(&["generate", "--count", "2", "--seed", "5", "--json", "--out", text(&out.path().join("new"))])
            .json()
    };
    let first = generate();
    assert_eq!((generate(), salo(&["check", text(out.path())]).code), (first.clone(), 0));
    let file = first[0]["file"].as_str().unwrap();
    fs::write(file, "mine").unwrap();
    assert_ne!(generate()[0]["file"], first[0]["file"]);
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}

#[test]
fn a_request_that_cannot_be_met_keeps_what_it_found_and_says_what_to_loosen() {
    let out = folder();
    let request = "generate --game windup --size 2x2 --pieces 2 --par 1 --count 500 --out";
    let ran = salo(&request.split(' ').chain([text(out.path())]).collect::<Vec<_>>());
    assert!(ran.code == 3 && ran.err.contains("--size"), "{}", ran.err);
    assert!(ran.err.contains(&format!("finding {} of 500", fs::read_dir(out.path()).unwrap().count())));
}

#[test]
fn a_room_that_cannot_be_made_gets_its_reason() {
    let out = folder();
    for (flag, value, reason) in [("--par", "1", "raise --par"), ("--windows", "3", "--sides")] {
        let ran = salo(&["generate", flag, value, "--jobs", "64", "--out", text(out.path())]);
        assert!(ran.code == 3 && ran.err.contains(reason), "{}", ran.err);
    }
}

#[test]
fn import_keeps_worlds_in_order_and_stays_in_its_folder() {
    let (source, out) = (folder(), folder());
    let level = r#"{"width": 2, "height": 1, "cells": [0, 0], "solution": [0,],
        "entities": [[{"kind": "player"}], [{"kind": "destruct", "bad": true, "number": 1}]]}"#;
    for world in ["zed", "abe"] {
        fs::create_dir(source.path().join(world)).unwrap();
        fs::write(source.path().join(world).join("one.json"), level).unwrap();
        fs::write(source.path().join(world).join("structure.json"), r#"{"levels": ["one",],}"#).unwrap();
    }
    let import = |worlds: &str| {
        fs::write(source.path().join("structure.json"), format!("{{\"worlds\": [{worlds}]}}")).unwrap();
        salo(&["import", text(source.path()), "--out", text(out.path())]).code
    };
    assert_eq!((import(r#""zed", "abe""#), import(r#""../zed""#)), (0, 2));
    assert_eq!(salo(&["replay", text(&out.path().join("02-abe/01-one.ron")), "r"]).code, 0);
}

#[test]
fn the_daily_puzzle_depends_on_the_date_alone() {
    let daily = |date: &str| salo(&["daily", "--game", "windup", "--date", date, "--json"]).json();
    assert_eq!(daily("2027-01-04"), daily("2027-01-04"));
    assert!(daily("2027-01-04")["par"].as_u64() < daily("2027-01-10")["par"].as_u64());
}

#[test]
fn reading_commands_write_nothing_and_a_closed_pipe_ends_quietly() {
    let data = folder();
    for args in
        [&["levels"][..], &["paths"], &["man"], &["completions", "zsh"], &["replay", "one-button", "s"]]
    {
        assert!(salo_with_input(data.path(), args, "").out.len() > 50);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(data.path(), args).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}");
    }
    // `paths` makes the folder that it tells the player to put levels in.
    let made = walkdir::WalkDir::new(data.path()).min_depth(1).into_iter().flatten();
    assert_eq!(made.map(|entry| entry.into_path()).collect::<Vec<_>>(), [data.path().join("levels")]);
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let evil = format!("\x1b[2J\u{9b}{}", "x".repeat(5000));
    for args in
        [&["show", &evil][..], &["paths", "--profile", &evil], &["replay", "the-door", &evil], &[&evil]]
    {
        let ran = salo(args);
        assert!(ran.code == 2 && ran.err.len() < 600 && !ran.err.contains(['\x1b', '\u{9b}']), "{}", ran.err);
    }
}

const MORE: &str = "tests/cases/more/rules";

fn answer(args: &[&str]) -> (i32, serde_json::Value, serde_json::Value) {
    let ran = salo(&[&["solve", "--json"], args].concat());
    (ran.code, ran.json()["windows"].clone(), ran.json()["par"].clone())
}

#[test]
fn solve_takes_a_limit_on_windows_and_bans() {
    let (solved, never) =
        (|windows: u8, par: u32| (0, windows.into(), par.into()), || (1, ().into(), ().into()));
    assert_eq!(answer(&["two-buttons", "--windows", "1"]), never());
    assert_eq!(answer(&["two-buttons", "--windows", "4"]), solved(2, 9));
    assert_eq!(answer(&["one-button", "--windows", "3"]), solved(1, 5));
    assert_eq!(answer(&["one-button", "--without", "blue-save"]), never());
    assert_eq!(answer(&["from-within", "--windows", "1"]).0, 0);
    assert_eq!(answer(&["from-within", "--windows", "1", "--without", "restart"]), never());
    assert_eq!(answer(&["one-button", "--without", "restart,A"]), never());
    assert_eq!(answer(&["one-button", "--without", "Restart, push"]), solved(1, 5));
    assert_eq!(answer(&[&format!("{MORE}/duplicate.ron"), "--without", "push"]), never());
    assert_eq!(answer(&[&format!("{MORE}/sides.ron"), "--windows", "1"]), never());
    assert_eq!(answer(&[&format!("{MORE}/sides.ron"), "--windows", "4"]), solved(2, 4));
    for (args, cause) in [
        (["one-button", "--without", "blue-sav"], "did you mean `blue-save`?"),
        (["one-button", "--windows", "5"], "1..=4"),
        (["first-gust", "--windows", "1"], "for Salo rooms"),
    ] {
        let ran = salo(&[&["solve"], &args[..]].concat());
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn explain_gives_needs_idle_keys_and_ways_and_check_proves_needs() {
    let data = folder();
    let room = |needs: &str| {
        let (file, lever) = (data.path().join("room.ron"), "(kind: Lever, color: Red)");
        let tables = format!(
            "switches: {{'A': (kind: Button, color: Red), 'B': {lever}, 'C': {lever}}}, crates: {{'o': Blue}}, \
             walls: {{'a': (switch: 'A', color: Blue)}}"
        );
        let text = format!(r#"Salo(title: "", map: ["A.@..+", "aB.Co"], {tables}, needs: [{needs}])"#);
        std::fs::write(&file, text).unwrap();
        file
    };
    let file = room(r#""blue-save", "A""#);
    let told = salo(&["explain", text(&file), "--json"]).json();
    assert_eq!(told["needs"], serde_json::json!(["red-save", "blue-save", "A", "B", "C"]));
    assert_eq!(told["idle"], serde_json::json!(["a", "o", "B", "C"]));
    // B and C in either order and then A, or else C, A and B, since B is beside the button.
    let ways = told["ways"].as_array().unwrap();
    assert_eq!(ways.len(), 3);
    for way in ways {
        let end = salo(&["replay", text(&file), way.as_str().unwrap(), "--json"]).json();
        assert_eq!((&end["won"], &end["acts"]), (&true.into(), &told["par"]));
    }
    let checked = salo(&["check", text(&file)]);
    assert!(checked.code == 0 && checked.out.contains(", needs blue-save and A)"), "{}", checked.out);
    let checked = salo(&["check", text(&room(r#""restart""#))]);
    assert!(checked.code == 1 && checked.err.contains("`needs` has \"restart\", but"), "{}", checked.err);
    assert_eq!(salo(&["explain", &format!("{MORE}/blue-on-the-other-side.ron")]).code, 1);
    assert_eq!(salo(&["explain", "first-gust"]).code, 2);
}

#[test]
fn no_file_gets_a_name_that_windows_reserves() {
    let data = folder();
    let slots =
        || salo_with_input(data.path(), &["paths", "--json", "--profile", "CON"], "").json()["slots"].clone();
    assert!(slots().as_str().unwrap().contains("+CON"));
    if cfg!(unix) {
        fs::create_dir_all(data.path().join("profiles/CON")).unwrap();
        assert_eq!(slots(), text(&data.path().join("profiles/CON/rooms")));
    }
    let level = data.path().join("level.ron");
    fs::write(&level, r#"Salo(title: "Aux", map: ["@+"])"#).unwrap();
    for more in [&[][..], &["--name", "Nul"]] {
        salo_with_input(data.path(), &[&["pack", "install", text(&level)], more].concat(), "");
    }
    assert!(data.path().join("levels/aux-1.ron").is_file() && data.path().join("levels/nul-1").is_dir());
}

#[cfg(unix)]
#[test]
fn a_wait_for_a_pipe_is_explained_and_the_level_is_then_read() {
    use std::io::{BufRead, BufReader};

    let data = folder();
    let pipe = data.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut child = command(data.path(), &["solve", text(&pipe)]).spawn().unwrap();
    let said = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    fs::write(&pipe, ROOM.replace("CLAIMS", "")).unwrap();
    assert!(said.contains("pipe: this is a pipe") && child.wait().unwrap().success(), "{said}");

    let played = salo_with_input(data.path(), &["--plain"], &format!("play {}\n", text(&pipe)));
    assert!(played.out.contains("and not a file"), "{}", played.out);
}

#[cfg(unix)]
#[test]
fn a_time_zone_that_is_not_understood_is_named_with_the_date_that_was_taken() {
    let data = folder();
    let daily = |zone: &str, flag: &str| {
        let ran = command(data.path(), &["daily", flag]).env("TZ", zone).output().unwrap();
        [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [out, err] = daily("XXX-13YYY", "--json");
    let date = serde_json::from_str::<serde_json::Value>(&out).unwrap()["date"].as_str().unwrap().to_owned();
    assert!(err.contains("`XXX-13YYY`") && err.contains(&format!("{date}, as in UTC")), "{err}");
    assert!(daily("Mars/Olympus", "--plain")[0].contains("`Mars/Olympus`"));
    assert_eq!(daily("XXX-13", "--json")[1], "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hint_on_the_largest_board_gives_up_within_a_limit_on_memory() {
    let data = folder();
    let row = |y: usize| {
        let glyph = |x: usize| {
            if (3 * x + y).is_multiple_of(4) && y < 15 { ['a', 'b', 'A'][(x + y) % 3] } else { '.' }
        };
        String::from_iter((0..16).map(glyph))
    };
    let pieces = [('a', "Bunny", "Mover"), ('b', "Bunny", "Rotator"), ('A', "Wizard", "Attractor")].map(
        |(key, team, kind)| format!("'{key}': (team: {team}, kind: {kind}, charge: 2, knobs: [Up, Left])"),
    );
    let map = Vec::from_iter((0..16).map(row));
    let level = format!(r#"Windup(title: "", map: {map:?}, wind: (1, 0), pieces: {{{}}})"#, pieces.join(","));
    fs::write(data.path().join("big.ron"), level).unwrap();
    let script = r#"ulimit -v 300000; echo hint | "$0" --data-dir . play big.ron --plain"#;
    let mut shell = std::process::Command::new("sh");
    let ran =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_salo")]).current_dir(data.path()).output().unwrap();
    assert!(ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("gave up"), "{ran:?}");
}

#[test]
fn save_stands_for_both_kinds_of_save() {
    let solved = |level| salo(&["solve", level, "--without", "save", "--json"]).json()["status"].clone();
    assert_eq!([solved("out-of-step"), solved("the-door")], ["unsolvable", "solved"]);
    let place = folder();
    let file = place.path().join("room.ron");
    for (id, code) in [("out-of-step", 0), ("the-door", 1)] {
        let ron = salo(&["show", id, "--ron"]).out;
        let without_needs: Vec<&str> = ron.lines().filter(|line| !line.contains("needs:")).collect();
        std::fs::write(&file, without_needs.join("\n").replace("map:", "needs: [\"save\"], map:")).unwrap();
        assert_eq!(salo(&["check", text(&file)]).code, code, "{id}");
    }
}
