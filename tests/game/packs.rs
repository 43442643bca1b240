//! `salo pack`, and the player's levels in other commands.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use walkdir::WalkDir;

use crate::{folder, run, salo, salo_with_input, text};

/// A folder with two worlds, and the pack file of it.
fn source(place: &Path) -> (PathBuf, PathBuf) {
    let (pack, file) = (place.join("first-steps"), place.join("steps.txt"));
    for (name, id) in
        [("2-late/1.ron", "first-gust"), ("1-early/10.ron", "out-of-step"), ("1-early/2.ron", "the-door")]
    {
        fs::create_dir_all(pack.join(name).parent().unwrap()).unwrap();
        fs::write(pack.join(name), salo(&["show", id, "--ron"]).out).unwrap();
    }
    let exported =
        salo(&["pack", "export", text(&pack), "--out", text(&file), "--author", "Zoë", "--json"]).json();
    assert_eq!((&exported["file"], &exported["levels"]), (&json!(file), &json!(3)));
    (pack, file)
}

pub fn files_in(data: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = WalkDir::new(data).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap_or_default())).collect()
}

#[test]
fn a_pack_is_installed_listed_played_and_removed_and_its_progress_stays() {
    let (place, data) = (folder(), folder());
    let (data, (_, file)) = (data.path(), source(place.path()));
    let installed = run(data, &["pack", "install", text(&file), "--json"]).json();
    assert_eq!((&installed["pack"], &installed["levels"]), (&json!("First steps"), &json!(3)));
    assert!(files_in(data).iter().skip(1).all(|(path, _)| path.starts_with(data.join("levels"))));

    let all = run(data, &["levels", "--all", "--json"]).json();
    let own = all.as_array().unwrap().iter().filter(|level| level["pack"] == "First steps");
    assert_eq!(
        own.map(|level| json!([level["world"], level["id"]])).collect::<Vec<_>>(),
        [
            ["Early", "first-steps/the-door"],
            ["Early", "first-steps/out-of-step"],
            ["Late", "first-steps/first-gust"]
        ]
        .map(|row| json!(row))
    );
    assert!(!run(data, &["levels"]).out.contains("first-steps"));
    assert_eq!(run(data, &["solve", "first-steps/1-2", "--json"]).json()["par"], 5);
    assert_eq!(run(data, &["check", "first-steps/out-of-step", "--json"]).json()[0]["par"], 5);
    let words = "levels\nplay first-steps/out-of-step\nup use save load use right right use next\n";
    let played = salo_with_input(data, &["--plain"], words).out;
    for said in ["First steps: Late", "Solved in 5 acts", "Windup Wizards: 2-1 First Gust"] {
        assert!(played.contains(said), "{said}: {played}");
    }

    assert_eq!(run(data, &["pack", "remove", "First Steps"]).code, 0);
    assert_eq!(run(data, &["pack", "list", "--json"]).json(), json!([]));
    assert!(run(data, &["pack", "remove", ".."]).err.contains("there is no pack called `..`"));
    run(data, &["pack", "install", text(&file)]);
    assert_eq!(run(data, &["pack", "list"]).out, "First steps by Zoë: 3 levels, 1 solved\n");
}

#[test]
fn a_pack_with_one_fault_installs_nothing() {
    let (place, data) = (folder(), folder());
    let (pack, file) = source(place.path());
    let whole = fs::read_to_string(&file).unwrap();
    let (head, last) = whole.rsplit_once("[level]").unwrap();
    fs::write(&file, format!("{head}[level]{}", last.replacen('a', "b", 2))).unwrap();
    fs::write(pack.join("2-late/2.ron"), "Salo(title: 1)").unwrap();
    let line = head.lines().count() + 1;
    for (source, place) in [(&file, format!("steps.txt:{line}:1")), (&pack, "2.ron:1:".to_owned())] {
        let refused = run(data.path(), &["pack", "install", text(source)]);
        assert!(refused.code == 2 && refused.err.contains(&place), "{}", refused.err);
    }
    assert_eq!(files_in(data.path()).len(), 1);
}

#[test]
fn a_new_version_replaces_an_untouched_pack_but_not_the_players_changes() {
    let (place, data) = (folder(), folder());
    let (data, (pack, file)) = (data.path(), source(place.path()));
    let install = |more: &[&str]| run(data, &[&["pack", "install", text(&file)], more].concat());
    let next_version = |gone: &str| {
        fs::remove_file(pack.join(gone)).unwrap();
        salo(&["pack", "export", text(&pack), "--out", text(&file), "--author", "Zoë"]);
    };
    assert!(install(&[]).out.starts_with("Installed") && install(&[]).out.starts_with("You already have"));
    next_version("2-late/1.ron");
    assert!(install(&[]).out.starts_with("Replaced First steps by Zoë: 2 levels"));

    let changed = data.join("levels/first-steps/01-early/01-the-door.ron");
    fs::write(&changed, fs::read_to_string(&changed).unwrap().replace("The Door", "My Door")).unwrap();
    next_version("1-early/10.ron");
    let before = files_in(data);
    let refused = install(&[]);
    assert!(
        refused.code == 2 && refused.err.contains("--replace") && files_in(data) == before,
        "{}",
        refused.err
    );
    assert!(install(&["--name", "Second"]).out.starts_with("Installed Second"));
    #[cfg(unix)]
    for (answer, said) in [("\r", "nothing was installed"), ("y\r", "Replaced")] {
        assert!(fs::read_to_string(&changed).unwrap().contains("My Door"));
        let mut asked = crate::terminal::Terminal::open(data, &["pack", "install", text(&file)]);
        asked.expect("Replace it?").send(answer).expect(said);
    }
}

#[test]
fn a_level_file_or_a_code_joins_the_loose_levels_once() {
    let data = folder();
    let levels = run(data.path(), &["paths", "--json"]).json()["levels"].as_str().map(PathBuf::from).unwrap();
    assert!(levels.is_dir());
    let code = salo(&["show", "the-door", "--code"]).out;
    for source in [code.trim(), code.trim(), "tests/cases/more/rules/sides.ron"] {
        let added = run(data.path(), &["pack", "install", source, "--json"]).json();
        assert_eq!((&added["pack"], &added["levels"]), (&json!("My levels"), &json!(1)));
    }
    let other = salo(&["show", "first-gust", "--code"]).out;
    assert!(
        salo_with_input(data.path(), &["play", other.trim(), "--plain"], "keep")
            .out
            .contains("Kept in My levels")
    );
    assert_eq!(run(data.path(), &["pack", "list"]).out, "My levels: 3 levels, 0 solved\n");
}

#[test]
fn a_folder_is_played_in_order_and_other_commands_say_what_to_do_with_it() {
    let (data, pack) = (folder(), folder());
    for (name, title, map) in
        [("1-10", "Ten", "@..+"), ("1-2", "Two", "@+"), ("1-3", "Copy", "@+"), ("1-4", "Bad", "@")]
    {
        fs::write(pack.path().join(format!("{name}.ron")), format!(r#"(title: "{title}", map: ["{map}"])"#))
            .unwrap();
    }
    let play = |words| salo_with_input(data.path(), &["play", text(pack.path()), "--plain"], words).out;
    let said = play("right use next");
    assert!(["1-1 Two", "Skipped 1-4.ron:1:", "1-3 Ten"].iter().all(|part| said.contains(part)), "{said}");
    assert!(play("").starts_with("Salo: 1-3 Ten"));
    #[cfg(unix)]
    crate::terminal::Terminal::play(folder().path(), text(pack.path()))
        .expect("1-1 Two")
        .send("de")
        .expect("E next");
    for command in ["show", "solve", "explain", "edit", "import"] {
        let ran = salo(&[command, text(pack.path())]);
        assert!(ran.code == 2 && ran.err.contains("`salo play`"), "{command}: {}", ran.err);
    }
    assert!(salo(&["play", text(folder().path())]).err.contains("no .ron or .json levels"));
}

#[test]
fn a_friends_own_levels_name_their_author_once() {
    let (place, data) = (folder(), folder());
    let (pack, file) = source(place.path());
    salo(&["pack", "export", text(&pack), "--out", text(&file), "--name", "My levels", "--author", "Ann"]);
    let said = run(data.path(), &["pack", "install", text(&file)]).out;
    assert!(said.starts_with("Installed Levels by Ann: 3 levels"), "{said}");
}

#[cfg(unix)]
#[test]
fn json_holds_no_control_character_as_it_is() {
    let data = folder();
    let pack = data.path().join("levels/a\u{9b}2J\u{7f}\u{202e}");
    fs::create_dir_all(&pack).unwrap();
    fs::write(pack.join("1.ron"), r#"(title: "One", map: ["@+"])"#).unwrap();
    for args in [&["pack", "list"][..], &["levels", "--all"], &["check", text(&pack)]] {
        let ran = run(data.path(), &[args, &["--json"]].concat());
        assert!(ran.out.contains(r"a\u009b2J\u007f\u202e") && !ran.out.contains('\u{9b}'), "{args:?}");
    }
    assert_eq!(run(data.path(), &["pack", "list", "--json"]).json()[0]["folder"], json!(pack));
}

#[test]
fn a_pack_with_a_false_claim_or_a_room_that_cannot_be_won_is_not_exported() {
    for (fields, fault) in [
        (r#"map: ["@#+"]"#, "the level cannot be won"),
        (r#"map: ["@.+"], windows: 1, par: 7"#, "`par` is 7"),
        (r#"map: ["@.+"], needs: ["save"]"#, "`needs` has"),
        (r#"map: ["@.+"], solution: "l""#, "`solution` does not win"),
    ] {
        let data = folder();
        let (levels, file) = (data.path().join("levels"), data.path().join("out.txt"));
        fs::create_dir(&levels).unwrap();
        fs::write(levels.join("1.ron"), r#"(title: "Sound", map: ["@+"])"#).unwrap();
        fs::write(levels.join("2.ron"), format!(r#"(title: "Shaky", {fields})"#)).unwrap();
        let refused = run(data.path(), &["pack", "export", "My levels", "--out", text(&file)]);
        assert!(refused.code == 1 && refused.err.contains(&format!("Shaky: {fault}")), "{}", refused.err);
        #[cfg(unix)]
        crate::terminal::Terminal::open(data.path(), &[])
            .expect("Settings")
            .press("pee")
            .expect(&format!("Not exported. Shaky: {fault}"));
        assert!(!file.exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_part_of_a_pack_is_refused_within_a_limit_on_memory() {
    let data = folder();
    let (file, words) = (data.path().join("huge.txt"), "a ".repeat(25_000_000));
    for part in ["", "[name]", "[world]", "[world] W [level]", "[end]", "["] {
        fs::write(&file, format!("[salo-pack] format 1\n{part} {words}]\n[end] 1 level\n")).unwrap();
        let script = r#"ulimit -v 500000; exec "$0" --data-dir "$1" pack install "$2""#;
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_salo"), text(data.path()), text(&file)];
        let refused = std::process::Command::new("sh").args(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&refused.stderr);
        assert!(refused.status.code() == Some(2) && said.contains("huge.txt:"), "{part}: {said}");
    }
}
