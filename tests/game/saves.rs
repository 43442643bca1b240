//! What an earlier release stored must open, whole, in this one. `saves/` has a sample of each format version.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{folder, listed, salo, salo_with_input, text};

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target)
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

pub fn version_1() -> tempfile::TempDir {
    sample("v1")
}

pub fn sample(version: &str) -> tempfile::TempDir {
    let data = folder();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("saves").join(version), data.path());
    data
}

#[test]
fn version_1_opens() {
    let data = version_1();
    let run = |args: &[&str], input| salo_with_input(data.path(), args, input);
    let (won, helped) = (listed(data.path(), "out-of-step"), listed(data.path(), "first-gust"));
    assert_eq!((&won["best"], &won["helped"], &helped["helped"]), (&5.into(), &false.into(), &true.into()));
    let resumed = run(&["--plain"], "load use").out;
    assert!(resumed.contains("One Button") && resumed.contains("Solved in 5 acts"), "{resumed}");
    let checked = run(
        &[
            "check",
            text(&data.path().join("levels")),
            text(&data.path().join("profiles/default/settings.ron")),
        ],
        "",
    );
    assert_eq!((checked.code, checked.err.as_str()), (0, ""));
    assert!(
        fs::read_to_string(data.path().join("profiles/default/progress.ron")).unwrap().contains("2027-01-04")
    );
}

#[test]
fn version_1_levels_and_codes_open_whole_and_are_written_as_format_2() {
    let data = version_1();
    let show = |level: &str, form| salo_with_input(data.path(), &["show", level, form], "").out;
    let as_format_2 =
        |file: &Path| fs::read_to_string(file).unwrap().replacen("(\n", "(\n    format: 2,\n", 1);
    for (file, code) in files_and_codes(data.path()) {
        assert_eq!(show(&code, "--ron"), as_format_2(&file));
        let new_code = show(text(&file), "--code");
        assert!(new_code.starts_with("salo2-"), "{new_code}");
        assert_eq!(show(new_code.trim(), "--ron"), as_format_2(&file));
    }
    let draft = data.path().join("profiles/default/drafts/new-salo-1.ron");
    assert_eq!(show(text(&draft), "--ron"), as_format_2(&draft));
}

#[test]
fn version_2_levels_and_codes_are_written_byte_for_byte() {
    let data = sample("v2");
    let show = |level: &str, form| salo_with_input(data.path(), &["show", level, form], "").out;
    for (file, code) in files_and_codes(data.path()) {
        assert_eq!(show(&code, "--ron"), fs::read_to_string(&file).unwrap());
        assert_eq!(show(text(&file), "--code").trim(), code);
    }
}

/// Returns the level files of a sample, each with the share code that its release gave it.
fn files_and_codes(data: &Path) -> Vec<(PathBuf, String)> {
    let list = fs::read_to_string(data.join("codes.txt")).unwrap();
    let pairs = list.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(file, code)| (data.join(file), code.to_owned())).collect()
}

/// Returns a released pack file as it is written today: in format 2, with a `salo2-` code for every level.
fn in_current_format(pack: &str) -> String {
    let mut parts: Vec<String> =
        pack.replace("format 1", "format 2").split("[level]\n").map(String::from).collect();
    for part in parts.iter_mut().filter(|part| part.starts_with("salo1-")) {
        let old_code = part.split("\n\n").next().unwrap().trim_end();
        let new_code = salo(&["show", old_code, "--code"]).out;
        let lines: Vec<_> = new_code.trim().as_bytes().chunks(64).map(String::from_utf8_lossy).collect();
        *part = part.replace(old_code, &lines.join("\n"));
    }
    parts.join("[level]\n")
}

#[test]
fn version_1_slots_bring_the_acts_of_every_run() {
    let data = version_1();
    let play = |level, words| salo_with_input(data.path(), &["play", level, "--plain"], words).out;
    // Window 1 left 3 acts in the slot, and window 2 left 2.
    let won = play("two-buttons", "load new window up save next window color use save load use");
    assert!(won.contains("Solved in 11 acts in 2 windows"), "{won}");
    // Slot 1 holds the first act of a run whose second is in slot 2, and that act counts once.
    let loaded = play("spare-slot", "load 1 load 2 look");
    assert!(loaded.contains("Window 1, 6 acts so far"), "{loaded}");
}

#[cfg(unix)]
#[test]
fn a_version_1_draft_comes_back() {
    let data = version_1();
    crate::terminal::Terminal::open(data.path(), &["edit"])
        .expect("An unsaved draft is back")
        .expect("par 2");
}

#[cfg(unix)]
#[test]
fn a_draft_and_a_last_room_from_a_later_format_are_named_and_left_alone() {
    let data = version_1();
    let later = "Salo(format: 99, new: [1])";
    let files = ["drafts/new-salo-1.ron", "last-room.ron"]
        .map(|file| data.path().join("profiles/default").join(file));
    files.iter().for_each(|file| fs::write(file, later).unwrap());

    let played = salo_with_input(data.path(), &["play", "the-door", "--plain"], "right").out;
    assert!(played.contains("last-room.ron:1:14: format 99 is from a later salo"), "{played}");
    let mut editor = crate::terminal::Terminal::open(data.path(), &["edit"]);
    editor.expect("format 99").send("]e").expect("par 2");
    editor.quit();
    crate::terminal::Terminal::open(data.path(), &["edit"]).expect("format 99").send("d").expect("unsaved");
    assert_eq!(files.map(|file| fs::read_to_string(file).unwrap()), [later; 2]);
}

#[cfg(unix)]
#[test]
fn version_2_rooms_and_their_parked_windows_open() {
    use crate::terminal::Terminal;

    let data = sample("v2");
    let mut room = Terminal::play(data.path(), "two-buttons");
    room.expect("Windows 1 and 2 are as they were left").expect("acts 5");
    room.send("yz\teqc\tve").expect("Solved in 9 acts in 2 windows, with help");
    Terminal::play(data.path(), "twice").expect("as it was left").send("zz").expect("Undid a step");
    let mut sides =
        Terminal::play(data.path(), text(&data.path().join("levels/samples-of-format-2/1-room.ron")));
    sides.expect("Windows 1 and 2 are as they were left").expect("2 red crates").expect("acts 5");
    sides.send("z").expect("Undid a load");
    let mut daily = Terminal::play(data.path(), text(&data.path().join("levels/daily.ron")));
    daily.expect("as it was left").send("y").expect("Restarted").expect("moves 0");
}

#[test]
fn a_pack_file_and_what_was_installed_and_arranged_open() {
    let data = sample("v2");
    let run = |args: &[&str]| salo_with_input(data.path(), args, "");
    let all = run(&["levels", "--all", "--json"]).json();
    let own = all.as_array().unwrap().iter().filter(|level| !level["pack"].is_null());
    assert_eq!(
        own.skip(1).map(|level| level["id"].as_str().unwrap()).collect::<Vec<_>>(),
        [
            "sample-gift/every-field",
            "sample-gift/every-kind",
            "sample-gift/every-flag",
            "samples-of-format-2/every-flag",
            "samples-of-format-2/every-kind"
        ]
    );
    let (file, again) = (data.path().join("pack.txt"), data.path().join("again.txt"));
    assert!(run(&["pack", "install", text(&file)]).out.starts_with("You already have Sample gift by Zoë"));
    run(&["pack", "export", "Sample gift", "--out", text(&again)]);
    assert_eq!(fs::read_to_string(&again).unwrap(), in_current_format(&fs::read_to_string(&file).unwrap()));

    // It is still known to be as it was installed, so a new version needs no question.
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Wind", "Gusts")).unwrap();
    assert!(run(&["pack", "install", text(&file)]).out.starts_with("Replaced"));
}

#[cfg(unix)]
#[test]
fn a_deleted_level_and_a_guests_score_and_window_come_back() {
    use crate::terminal::Terminal;

    let data = sample("v2");
    Terminal::open(data.path(), &[]).expect("Settings").press("pz").expect("It is back");
    assert!(data.path().join("levels/every-flag.ron").exists());

    let as_ann = ["--profile", "friends", "--guest", "Ann"];
    let levels = salo_with_input(data.path(), &[&as_ann[..], &["levels"]].concat(), "").out;
    assert!(levels.contains("solved in 1 move"), "{levels}");
    Terminal::open(data.path(), &as_ann).expect("Window 1 (Ann) is as it was left").expect("you: blue");
}

#[test]
fn version_3_progress_opens() {
    let data = sample("v3");
    let helped_at_best = listed(data.path(), "out-of-step");
    assert_eq!((&helped_at_best["helped"], &helped_at_best["unaided"]), (&true.into(), &true.into()));
    assert_eq!(listed(data.path(), "two-buttons")["best"], 10);
}

#[test]
fn version_3_packs_know_their_editions_and_earlier_rooms() {
    let data = sample("v3");
    let run = |args: &[&str]| salo_with_input(data.path(), &[&["--profile", "packs"], args].concat(), "");
    let install = |file| run(&["pack", "install", text(&data.path().join(file))]);
    assert_eq!(run(&["pack", "list", "--json"]).json()[1]["solved_earlier"], 1);
    assert!(install("pack.txt").out.starts_with("You already have Gift by Ann"));
    assert!(install("older-pack.txt").err.contains("you have a newer version"));
    let exported = run(&["pack", "export", "gift", "--out", "-"]).out;
    assert_eq!(exported, in_current_format(&fs::read_to_string(data.path().join("pack.txt")).unwrap()));

    // Only the file that the last room names can lead to its new title.
    fs::write(data.path().join("levels/gift/02-two.ron"), r#"(title: "Renamed", map: ["@....+"])"#).unwrap();
    assert!(run(&["--plain"]).out.contains("Renamed"));
}

#[cfg(unix)]
#[test]
fn a_version_3_draft_and_a_guests_own_room_come_back() {
    use crate::terminal::Terminal;

    let data = sample("v3");
    Terminal::open(data.path(), &["edit", text(&data.path().join("levels/mine.ron"))])
        .expect("An unsaved draft is back")
        .expect("Unsolvable");
    Terminal::open(data.path(), &["--guest", "Ann"]).expect("as it was left").expect("saved by you");
}
