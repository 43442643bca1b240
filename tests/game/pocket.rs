//! The pocket from a shell: plain mode, `check`, packs, and processes that are killed.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::harness::packs::install;
use crate::harness::{
    PlainGame, assert_contains, assert_not_contains, level_row, path_str, play, run, salo, temp_dir,
};

/// Writes a pocket room and, beside it, the only room that has its cell. Returns the pocket room's file.
fn write_room_and_donor(folder: &Path, solution: &str) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("donor.ron"), r#"(title: "Long Hall", map: ["@...........+"])"#).unwrap();
    let room = folder.join("room.ron");
    let text = format!(r#"(title: "Far", map: ["@##########.+"], slots: 0, solution: "{solution}")"#);
    fs::write(&room, text).unwrap();
    room
}

const ROUTE: &str = "[donor] rrrrrrrrrrr s0 [] o R";

#[test]
fn plain_mode_wins_every_room_of_the_ninth_world_by_typing_back_its_solution() {
    let data = temp_dir();
    let is_listed = || run(data.path(), &["levels"]).stdout.contains("Deep pockets");
    assert!(!is_listed());

    let mut files: Vec<_> =
        fs::read_dir("levels/pocket").unwrap().map(|file| file.unwrap().file_name()).collect();
    files.sort();
    let names = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".ron")?.split_once('-'));
    let mut last_output = String::new();
    for (_, id) in names {
        let introduction = play(data.path(), id, "");
        let solution = play(data.path(), id, "watch").replacen(&introduction, "", 1);
        last_output = play(data.path(), id, &format!("{solution}next"));
        assert_contains(&last_output, "The door opens.");
        let row = level_row(data.path(), id);
        assert_eq!((&row["solved"], &row["best"]), (&true.into(), &serde_json::Value::Null), "{id}");
    }
    assert!(is_listed());
    assert_contains(&last_output, "The true end");
}

#[test]
fn plain_mode_finds_a_donor_and_hops_back() {
    let data = temp_dir();
    let words = "find timer 9\nplay egg-timer\nright right use down save hop look";
    let output = play(data.path(), "hard-boiled", words);
    assert_contains(&output, "4-1 Egg Timer, id egg-timer. Red: timer A (10), wall a, wall a2.");
    assert_contains(&output, "The pocket has a save from 4-1 Egg Timer");
    assert_contains(&output, "button A on for 10 steps");
}

#[test]
fn check_proves_that_a_pocket_room_needs_the_pocket_and_that_its_route_wins() {
    let folder = temp_dir();
    let check = |solution| salo(&["check", path_str(&write_room_and_donor(folder.path(), solution))]);
    check(ROUTE).assert_code(0);
    for (solution, code, message) in [
        ("[donor] s0 [] o R", 1, "`solution` does not win"),
        ("r [nowhere] s0", 1, "character 3: there is no room"),
        ("[first-gust] s0", 1, "is not a Salo room"),
        ("[donor", 2, "has no closing ]"),
    ] {
        let checked = check(solution);
        checked.assert_code(code);
        assert_contains(&checked.stderr, message);
    }

    let file = folder.path().join("other.ron");
    for (fields, code, message) in [
        (r#"map: ["@+"], slots: 0, solution: "R""#, 1, "won with an empty pocket, by R"),
        (r#"map: ["@#+"], slots: 0"#, 1, "has no `solution`"),
        (r#"map: ["@#+"], slots: 0, par: 3"#, 2, "no `par`"),
        (r#"map: ["@+"], solution: "s0 o0 R""#, 1, "`solution` does not win"),
    ] {
        fs::write(&file, format!(r#"(title: "Other", {fields})"#)).unwrap();
        let checked = salo(&["check", path_str(&file)]);
        checked.assert_code(code);
        assert_contains(&checked.stderr, message);
    }
}

#[test]
fn a_route_still_finds_its_donor_after_their_pack_is_exported_and_installed() {
    let (author, friend) = (temp_dir(), temp_dir());
    let folder = author.path().join("gift");
    write_room_and_donor(&folder, ROUTE);
    let pack = author.path().join("gift.txt");
    run(author.path(), &["pack", "export", path_str(&folder), "--out", path_str(&pack)]).assert_code(0);
    salo(&["check", path_str(&pack)]).assert_code(0);

    install(friend.path(), &pack).assert_code(0);
    run(friend.path(), &["check", "gift"]).assert_code(0);
    for (level, words) in [("gift/far", "hint hint hint"), (path_str(&pack), "next hint hint hint")] {
        let hints = play(friend.path(), level, words);
        assert_contains(&hints, "bring a save with you at (11, 0)");
        assert_contains(&hints, "Long Hall.");
    }
}

#[test]
fn kills_in_the_middle_of_saves_leave_a_whole_pocket() {
    let data = temp_dir();
    thread::scope(|scope| {
        for (room, delay_ms) in [("egg-timer", 3), ("walls", 7), ("hard-boiled", 11)] {
            let data = data.path();
            scope.spawn(move || {
                for round in 0..4 {
                    let mut game = PlainGame::play(data, room);
                    assert_not_contains(&game.type_line("save 0"), "damaged");
                    game.type_line_without_waiting(&"save 0 load 0 save 0 undo ".repeat(50));
                    thread::sleep(Duration::from_millis(delay_ms * round));
                }
            });
        }
    });
    let output = play(data.path(), "the-door", "look");
    assert_contains(&output, "The pocket has a save from");
    assert_not_contains(&output, "damaged");
}
