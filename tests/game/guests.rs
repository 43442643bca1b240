//! A host and a guest, each in a terminal of their own. The guest is called Ann.

use std::fs;
use std::path::Path;

use nix::sys::signal::Signal;

use crate::harness::keyboard::*;
use crate::harness::packs::pack_list;
use crate::harness::routes::PULL_THE_LEVER_ON_SIDE_2;
use crate::harness::{
    ProcessOutput, TWO_SIDED_ROOM, Terminal, assert_contains, assert_not_contains, assert_starts_with,
    command, level_row, path_str, profile_dir, read_file, run, run_with_input, salo, temp_dir,
};

fn connect_as_ann(data: &Path) -> Terminal {
    Terminal::open(data, &["--guest", "Ann"])
}

#[test]
fn a_guest_waits_for_the_host_joins_and_wins_for_both() {
    let data = temp_dir();
    let mut ann = connect_as_ann(data.path());
    ann.expect("Waiting for the host");

    let mut host = Terminal::play(data.path(), TWO_SIDED_ROOM);
    ann.expect("Side 2 (Ann) · with 1 (host)").press_keys(&[PULL_THE_LEVER_ON_SIDE_2, &[SAVE]].concat());
    host.expect("Side 1 (host) · with 2 (Ann)").expect("Window 2 (Ann) saved");

    host.press_keys(&[LOAD, RIGHT, USE]).expect("counts for Ann too");
    ann.expect("Solved in 4 acts").expect_acts(4).expect("The host opened the door");

    ann.press_keys(&[ENTER]).expect("Waiting for the host");
    host.press_keys(&[RESTART]);
    ann.expect("Side 2 (Ann)");
}

#[test]
fn a_new_connection_takes_over_the_guests_window_from_one_that_hangs() {
    let data = temp_dir();
    let host = Terminal::play(data.path(), TWO_SIDED_ROOM);
    let mut old_connection = connect_as_ann(data.path());
    old_connection.expect("Side 2 (Ann)").press_keys(PULL_THE_LEVER_ON_SIDE_2).expect_acts(1);
    host.quit();

    connect_as_ann(data.path()).expect("Window 2 (Ann) is as it was left").expect_acts(1);
    old_connection.expect("connected again");
}

#[test]
fn a_guest_has_settings_of_their_own_and_no_way_to_the_hosts_things() {
    let data = temp_dir();
    let code = salo(&["show", TWO_SIDED_ROOM, "--code"]).stdout;
    run(data.path(), &["pack", "install", TWO_SIDED_ROOM]);

    // The title screen offers none of the host's levels, and the host's keys do nothing there.
    let mut ann = connect_as_ann(data.path());
    ann.expect("Waiting").press_keys(&[ENTER]).expect("Daily puzzle Settings Quit");
    assert_not_contains(&ann.text(), "My levels");
    ann.press_keys(&[MY_LEVELS, SUSPEND]).paste(&code).expect("A guest cannot open share codes");

    // Nor do they work in the list of levels, where two tabs come round to the start, or in a level.
    ann.press_keys(&[DOWN, ENTER]).expect("1. First steps");
    ann.press_keys(&[NEXT_PACK.times(2)]);
    ann.press_one_by_one(&[EDIT, YES, MY_LEVELS, ADD_TO_LIBRARY, ENTER]).expect("The Door");
    ann.press_keys(&[EDIT, YES, ADD_TO_LIBRARY, HELP]).expect("[Keys]");
    assert_not_contains(&ann.text(), "edit");
    assert!(ann.screen().alternate_screen());

    // Back at the title, "Settings" is the row above the last. Change the theme there.
    ann.press_keys(&[BARE_ESC.times(3)]).expect("Settings");
    ann.press_keys(&[DOWN.times(8), UP, ENTER]).expect("theme");
    ann.press_keys(&[ENTER]).expect("ColorBlind");

    assert_not_contains(&ann.raw_text(), "Editing");
    assert!(!profile_dir(data.path()).join("settings.ron").exists());
    assert_eq!(pack_list(data.path()), "My levels: 1 level, 0 solved\n");
}

/// Runs a command as a guest whose name would lead out of the guests' folder if it were used as a path.
fn run_as_guest(data: &Path, args: &[&str], input: &str) -> ProcessOutput {
    run_with_input(data, &[&["--guest", "../Ann"], args].concat(), input)
}

#[test]
fn no_command_or_word_gives_a_guest_a_file() {
    let data = temp_dir();
    let data = data.path();
    let forbidden_commands: [&[&str]; _] = [
        &["edit"],
        &["paths"],
        &["pack", "list"],
        &["show", TWO_SIDED_ROOM],
        &["play", TWO_SIDED_ROOM, "--plain"],
        &["generate"],
    ];
    for args in forbidden_commands {
        let refused = run_as_guest(data, args, "");
        refused.assert_code(2);
        assert_eq!(refused.stdout, "");
        assert_contains(&refused.stderr, "a guest can");
    }

    // Damage the guest's slot file, so that the game has an error about a file to report.
    run_as_guest(data, &["play", "two-buttons", "--plain"], "save");
    let guests_dir = profile_dir(data).join("guests");
    let anns_dir = fs::read_dir(&guests_dir).unwrap().next().unwrap().unwrap().path();
    for file in fs::read_dir(anns_dir.join("rooms")).unwrap() {
        fs::write(file.unwrap().path(), "damaged").unwrap();
    }

    let code = salo(&["show", TWO_SIDED_ROOM, "--code"]).stdout;
    let script = format!(
        "play {TWO_SIDED_ROOM}\nplay {code}play one-more-door\nplay two-buttons\nkeep edit\nplay first-gust\nleft\n"
    );
    let output = run_as_guest(data, &["--plain"], &script).stdout;
    assert_contains(&output, "only a built-in level");
    assert_contains(&output, "only while the host is there");
    assert_contains(&output, "a file of the host's");
    assert_contains(&output, "can only play");
    assert_contains(&output, "Solved");
    assert_not_contains(&output, "Sides");
    assert_not_contains(&output, path_str(data));
    assert_not_contains(&output, ".ron");

    // The win is the guest's alone.
    assert_eq!(level_row(data, "first-gust")["solved"], false);
    assert_contains(&run_as_guest(data, &["levels"], "").stdout, "solved in 1 move");
    assert_eq!(fs::read_dir(guests_dir).unwrap().count(), 1);
}

#[test]
fn the_first_room_with_sides_does_not_hide_them_again_when_the_guest_drops() {
    let data = temp_dir();
    let mut host = Terminal::play(data.path(), "missing-part");
    host.expect_gone("Side 1");

    let mut ann = connect_as_ann(data.path());
    ann.expect("Side 2 (Ann)");
    host.expect("Side 1 (host) · with 2 (Ann)").expect("Here with you: window 2 (Ann).");

    ann.signal(Signal::SIGHUP);
    host.expect("left.").expect("Side 1 of 2");
}

#[test]
fn the_host_is_not_asked_to_go_on_in_a_guests_parked_window() {
    let data = temp_dir();
    let host = Terminal::play(data.path(), TWO_SIDED_ROOM);
    let mut ann = connect_as_ann(data.path());
    ann.expect("Side 2 (Ann)").press_keys(PULL_THE_LEVER_ON_SIDE_2).expect_acts(1);
    ann.quit();
    host.quit();

    let mut host = Terminal::play(data.path(), TWO_SIDED_ROOM);
    host.expect("Parked in this room: window 2 (Ann).");
    assert_not_contains(&host.text(), "To go on there");
}

#[test]
fn an_invitation_that_is_appended_starts_on_a_line_of_its_own() {
    const PUBLIC_KEY: &str =
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
    let data = temp_dir();
    let anns_key = data.path().join("ann.pub");
    let authorized_keys = data.path().join("authorized_keys");
    fs::write(&anns_key, PUBLIC_KEY).unwrap();

    for (before, expected_lines) in [("the host's key", 2), ("the host's key\n", 2), ("", 1)] {
        fs::write(&authorized_keys, before).unwrap();

        // This is `salo invite ann.pub --name Ann >> authorized_keys`.
        let mut invite = command(data.path(), &["invite", path_str(&anns_key), "--name", "Ann"]);
        invite.stdout(fs::OpenOptions::new().append(true).open(&authorized_keys).unwrap());
        assert!(invite.output().unwrap().status.success());

        let after = read_file(&authorized_keys);
        assert_eq!(after.lines().count(), expected_lines, "{after}");
        assert_starts_with(&after, before);
        assert_starts_with(after.lines().last().unwrap(), "restrict,");
    }
}
