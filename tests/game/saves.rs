//! Whatever an earlier release stored must open in this one, with nothing lost.
//!
//! `saves/v1` to `saves/v4` are data directories as each release wrote them. Every test works on a copy.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

#[cfg(unix)]
use crate::harness::{Terminal, keyboard::*};
use crate::harness::{
    assert_contains, assert_not_contains, assert_starts_with, level_row, path_str, play, profile_dir,
    read_file, run, run_with_input, salo, share_code, temp_dir,
};

#[test]
fn version_1_progress_slots_levels_and_settings_open() {
    let data = sample("v1");
    let profile = profile_dir(data.path());

    let unaided_win = level_row(data.path(), "out-of-step");
    assert_eq!(unaided_win["best"], 5);
    assert_eq!(unaided_win["helped"], false);
    assert_eq!(level_row(data.path(), "first-gust")["helped"], true);

    let resumed = run_with_input(data.path(), &["--plain"], "load use").stdout;
    assert_contains(&resumed, "One Button");
    assert_contains(&resumed, "Solved in 5 acts");

    let checked = run(
        data.path(),
        &["check", path_str(&data.path().join("levels")), path_str(&profile.join("settings.ron"))],
    );
    checked.assert_code(0);
    assert_eq!(checked.stderr, "");

    // The win above has rewritten the progress, which must still have the day of a daily puzzle.
    assert_contains(&read_file(profile.join("progress.ron")), "2027-01-04");
}

#[test]
fn version_1_levels_and_codes_open_whole_and_are_written_as_format_2() {
    let data = sample("v1");
    let as_format_2 = |file: &Path| read_file(file).replacen("(\n", "(\n    format: 2,\n", 1);
    for (file, old_code) in files_and_codes(data.path()) {
        assert_eq!(level_text(&old_code), as_format_2(&file));
        let new_code = share_code(path_str(&file));
        assert_starts_with(&new_code, "salo2-");
        assert_eq!(level_text(&new_code), as_format_2(&file));
    }
    let draft = profile_dir(data.path()).join("drafts/new-salo-1.ron");
    assert_eq!(level_text(path_str(&draft)), as_format_2(&draft));
}

#[test]
fn version_1_slots_bring_the_acts_of_every_run() {
    let data = sample("v1");

    // Window 1 left 3 acts in the slot, and window 2 left 2.
    let won = play(data.path(), "two-buttons", "load new window up save next window color use save load use");
    assert_contains(&won, "Solved in 11 acts in 2 windows");

    // Slot 1 holds the first act of a run whose second is in slot 2, and that act counts once.
    let loaded = play(data.path(), "spare-slot", "load 1 load 2 look");
    assert_contains(&loaded, "Window 1, 6 acts so far");
}

#[cfg(unix)]
#[test]
fn a_version_1_draft_comes_back() {
    let data = sample("v1");
    Terminal::open(data.path(), &["edit"]).expect("An unsaved draft is back").expect("par 2");
}

#[cfg(unix)]
#[test]
fn a_draft_and_a_last_played_file_from_a_later_format_are_named_and_left_alone() {
    let data = sample("v1");
    let from_later_release = "Salo(format: 99, new: [1])";
    let files = ["drafts/new-salo-1.ron", "last-room.ron"].map(|file| profile_dir(data.path()).join(file));
    for file in &files {
        fs::write(file, from_later_release).unwrap();
    }

    let played = play(data.path(), "the-door", "right");
    assert_contains(&played, "last-room.ron:1:14: format 99 is from a later salo");

    // A new draft is backed up under another name, and comes back from there.
    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor.expect("format 99").press_keys(&[NEXT_BRUSH, USE]).expect("par 2");
    editor.quit();
    Terminal::open(data.path(), &["edit"]).expect("format 99").press_keys(&[RIGHT]).expect("unsaved");

    assert_eq!(files.map(read_file), [from_later_release; 2]);
}

#[test]
fn version_2_levels_and_codes_are_written_byte_for_byte() {
    let data = sample("v2");
    for (file, code) in files_and_codes(data.path()) {
        assert_eq!(level_text(&code), read_file(&file));
        assert_eq!(share_code(path_str(&file)), code);
    }
}

#[cfg(unix)]
#[test]
fn version_2_rooms_and_their_parked_windows_open() {
    let data = sample("v2");
    let levels = data.path().join("levels");

    let mut room = Terminal::play(data.path(), "two-buttons");
    room.expect("Windows 1 and 2 are as they were left").expect_acts(5);
    room.press_keys(&[REDO, UNDO, NEXT_PANE, USE, COLOR, SAVE, NEXT_PANE, LOAD, USE]);
    room.expect("Solved in 9 acts in 2 windows, with help");

    Terminal::play(data.path(), "twice")
        .expect("as it was left")
        .press_keys(&[UNDO.times(2)])
        .expect("Undid a step");

    let mut sides = Terminal::play(data.path(), path_str(&levels.join("samples-of-format-2/1-room.ron")));
    sides.expect("Windows 1 and 2 are as they were left").expect_acts(5);
    sides.press_keys(&[UNDO]).expect("Undid a load");

    let mut daily = Terminal::play(data.path(), path_str(&levels.join("daily.ron")));
    daily.expect("as it was left").press_keys(&[REDO]).expect("Restarted").expect_moves(0);
}

#[test]
fn version_2_packs_open_in_their_order_and_are_not_taken_for_edited() {
    let data = sample("v2");
    let all_levels = run(data.path(), &["levels", "--all", "--json"]).json();
    let in_packs = all_levels.as_array().unwrap().iter().filter(|level| !level["pack"].is_null());
    assert_eq!(
        in_packs.skip(1).map(|level| level["id"].as_str().unwrap()).collect::<Vec<_>>(),
        [
            "sample-gift/every-field",
            "sample-gift/every-kind",
            "sample-gift/every-flag",
            "samples-of-format-2/every-flag",
            "samples-of-format-2/every-kind"
        ]
    );

    let pack_file = data.path().join("pack.txt");
    let install = || run(data.path(), &["pack", "install", path_str(&pack_file)]).stdout;
    assert_starts_with(&install(), "You already have Sample gift by Zoë");

    let exported = data.path().join("again.txt");
    run(data.path(), &["pack", "export", "Sample gift", "--out", path_str(&exported)]);
    assert_eq!(read_file(exported), in_current_format(&read_file(&pack_file)));

    // The pack does not count as edited, so a new version replaces it without confirmation.
    fs::write(&pack_file, read_file(&pack_file).replace("Wind", "Gusts")).unwrap();
    assert_starts_with(&install(), "Replaced");
}

#[cfg(unix)]
#[test]
fn a_version_2_deleted_level_and_a_guests_score_and_window_come_back() {
    let data = sample("v2");
    Terminal::open(data.path(), &[])
        .expect("Settings")
        .press_one_by_one(&[MY_LEVELS, UNDO])
        .expect("It is back");
    assert!(data.path().join("levels/every-flag.ron").exists());

    let as_ann = ["--profile", "friends", "--guest", "Ann"];
    let levels = run(data.path(), &[&as_ann[..], &["levels"]].concat()).stdout;
    assert_contains(&levels, "solved in 1 move");
    Terminal::open(data.path(), &as_ann).expect("Window 1 (Ann) is as it was left").expect("go red");
}

#[test]
fn version_3_progress_opens() {
    let data = sample("v3");
    // The best win of this room had help, and a worse one had none.
    let won_twice = level_row(data.path(), "out-of-step");
    assert_eq!(won_twice["helped"], true);
    assert_eq!(won_twice["unaided"], true);
    assert_eq!(level_row(data.path(), "two-buttons")["best"], 10);
}

#[test]
fn version_3_packs_know_their_editions_and_earlier_rooms() {
    let data = sample("v3");
    let in_profile = |args: &[&str]| run(data.path(), &[&["--profile", "packs"], args].concat());
    let install = |file| in_profile(&["pack", "install", path_str(&data.path().join(file))]);

    assert_eq!(in_profile(&["pack", "list", "--json"]).json()[1]["solved_earlier"], 1);
    assert_starts_with(&install("pack.txt").stdout, "You already have Gift by Ann");
    assert_contains(&install("older-pack.txt").stderr, "you have a newer version");

    let exported = in_profile(&["pack", "export", "gift", "--out", "-"]).stdout;
    assert_eq!(exported, in_current_format(&read_file(data.path().join("pack.txt"))));

    // The level that was played last is changed past recognition, so only its stored path can lead to it.
    fs::write(data.path().join("levels/gift/02-two.ron"), r#"(title: "Renamed", map: ["@....+"])"#).unwrap();
    assert_contains(&in_profile(&["--plain"]).stdout, "Renamed");
}

#[cfg(unix)]
#[test]
fn a_version_3_draft_and_a_guests_own_room_come_back() {
    let data = sample("v3");
    Terminal::open(data.path(), &["edit", path_str(&data.path().join("levels/mine.ron"))])
        .expect("An unsaved draft is back")
        .expect("Unsolvable");
    Terminal::open(data.path(), &["--guest", "Ann"]).expect("as it was left").expect_in_log("saved by you");
}

#[test]
fn version_3_slots_and_windows_on_the_map_open() {
    let data = sample("v3");
    let on_the_map =
        |words| run_with_input(data.path(), &["--profile", "map", "play", "map", "--plain"], words).stdout;
    let output = on_the_map("undo look load");
    assert_contains(&output, "The slot was saved by window 1");
    assert_contains(&output, "Undid a step.");
    assert_contains(&output, "you are red at (4, 2)");
    assert_not_contains(&output, "damaged");

    // The files are moved once, so they cannot come back after the saves have been wiped.
    on_the_map("start over yes");
    assert_contains(&on_the_map("load"), "is empty");
}

#[cfg(unix)]
#[test]
fn version_4_pocket_and_windows_that_have_used_it_open() {
    let data = sample("v4");
    let mut game = Terminal::play(data.path(), "one-button");
    game.expect("Pocket, from 1-7 One Button: you (4, 1), A on 9 steps");
    game.expect("no score");
    game.press_keys(&[UNDO]).expect("Pocket, from 4-1 Egg Timer: you (3, 1), A on 10 steps, a off, a2 on");
}

/// Returns a temporary copy of the data directory `saves/VERSION`.
pub fn sample(version: &str) -> TempDir {
    let data = temp_dir();
    copy_dir(&Path::new(env!("CARGO_MANIFEST_DIR")).join("saves").join(version), data.path());
    data
}

/// Copies a directory and everything in it.
pub fn copy_dir(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_dir(&entry.path(), &target)
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// Returns the level file that the game writes for `level`.
fn level_text(level: &str) -> String {
    salo(&["show", level, "--ron"]).stdout
}

/// Returns the level files of a sample, each with the share code that its release gave it.
fn files_and_codes(data: &Path) -> Vec<(PathBuf, String)> {
    let list = read_file(data.join("codes.txt"));
    let pairs = list.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(file, code)| (data.join(file), code.to_owned())).collect()
}

/// Returns a released pack file as it is written today: in format 2, with a `salo2-` code for every level.
fn in_current_format(pack: &str) -> String {
    const LINE_WIDTH: usize = 64;
    let mut parts: Vec<String> =
        pack.replace("format 1", "format 2").split("[level]\n").map(String::from).collect();
    for part in parts.iter_mut().filter(|part| part.starts_with("salo1-")) {
        let old_code = part.split("\n\n").next().unwrap().trim_end();
        let new_code = share_code(old_code);
        let lines: Vec<_> = new_code.as_bytes().chunks(LINE_WIDTH).map(String::from_utf8_lossy).collect();
        *part = part.replace(old_code, &lines.join("\n"));
    }
    parts.join("[level]\n")
}
