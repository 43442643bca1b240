//! A host and a guest, each in a terminal of their own.

use std::fs;
use std::path::Path;

use nix::sys::signal::Signal;

use crate::terminal::Terminal;
use crate::{folder, listed, salo, salo_with_input, text};

const SIDES: &str = "tests/cases/more/rules/sides.ron";

fn guest(data: &Path) -> Terminal {
    Terminal::open(data, &["--guest", "Ann"])
}

#[test]
fn a_guest_waits_for_the_host_joins_and_wins_for_both() {
    let data = folder();
    let mut ann = guest(data.path());
    ann.expect("Waiting for the host");
    let mut host = Terminal::play(data.path(), SIDES);
    ann.expect("Side 2 (Ann) · with 1 (host)").send("wdddec");
    host.expect("Side 1 (host) · with 2 (Ann)")
        .expect("Window 2 (Ann) saved")
        .send("vde")
        .expect("counts for Ann too");
    ann.expect("Solved in 4 acts")
        .expect("acts 4")
        .expect("The host opened the door")
        .send("\r")
        .expect("Waiting for the host");
    host.send("r");
    ann.expect("Side 2 (Ann)");
}

#[test]
fn a_new_connection_takes_over_the_guests_window_from_one_that_hangs() {
    let data = folder();
    let host = Terminal::play(data.path(), SIDES);
    let mut old = guest(data.path());
    old.expect("Side 2 (Ann)").send("wddde").expect("acts 1");
    host.quit();
    guest(data.path()).expect("Window 2 (Ann) is as it was left").expect("acts 1");
    old.expect("connected again");
}

#[test]
fn a_guest_has_settings_of_their_own_and_no_way_to_the_hosts_things() {
    let data = folder();
    let code = salo(&["show", SIDES, "--code"]).out;
    salo_with_input(data.path(), &["pack", "install", SIDES], "");
    let mut ann = guest(data.path());
    ann.expect("Waiting").send("\r").expect("Daily puzzle Settings Quit");
    assert!(!ann.text().contains("My levels"));
    ann.send("p\x1a").send(&format!("\x1b[200~{code}\x1b[201~")).expect("A guest cannot open share codes");
    ann.send("s\r")
        .expect("0/124 solved")
        .send("\t\t")
        .press("iyp+\r")
        .expect("The Door")
        .send("iy+?")
        .expect("scroll");
    assert!(!ann.text().contains("edit") && ann.screen().alternate_screen());
    ann.send(&"\x1b".repeat(3)).expect("Settings");
    ann.send("ssssssssw\r").expect("theme").send("\r").expect("ColorBlind");
    assert!(!String::from_utf8_lossy(&ann.raw).contains("EDITOR"));
    assert!(!data.path().join("profiles/default/settings.ron").exists());
    assert_eq!(salo_with_input(data.path(), &["pack", "list"], "").out, "My levels: 1 level, 0 solved\n");
}

#[test]
fn no_command_or_word_gives_a_guest_a_file() {
    let data = folder();
    let as_guest =
        |args: &[&str], input| salo_with_input(data.path(), &[&["--guest", "../Ann"], args].concat(), input);
    for args in [
        &["edit"][..],
        &["paths"],
        &["pack", "list"],
        &["show", SIDES],
        &["play", SIDES, "--plain"],
        &["generate"],
    ] {
        let refused = as_guest(args, "");
        assert!(
            refused.code == 2 && refused.out.is_empty() && refused.err.contains("a guest can"),
            "{}",
            refused.err
        );
    }
    let code = salo(&["show", SIDES, "--code"]).out;
    let profile = data.path().join("profiles/default");
    as_guest(&["play", "two-buttons", "--plain"], "save");
    let own = fs::read_dir(profile.join("guests")).unwrap().next().unwrap().unwrap().path();
    for file in fs::read_dir(own.join("rooms")).unwrap() {
        fs::write(file.unwrap().path(), "damaged").unwrap();
    }
    let words = format!(
        "play {SIDES}\nplay {code}play one-more-door\nplay two-buttons\nkeep edit\nplay first-gust\nleft\n"
    );
    let played = as_guest(&["--plain"], &words).out;
    for said in [
        "only a built-in level",
        "only while the host is there",
        "a file of the host's",
        "can only play",
        "Solved",
    ] {
        assert!(played.contains(said), "{said}: {played}");
    }
    assert!(
        !played.contains("Sides") && !played.contains(text(data.path())) && !played.contains(".ron"),
        "{played}"
    );
    assert_eq!(listed(data.path(), "first-gust")["solved"], false);
    assert!(as_guest(&["levels"], "").out.contains("solved in 1 move"));
    assert_eq!(fs::read_dir(profile.join("guests")).unwrap().count(), 1);
}

#[test]
fn the_first_room_with_sides_does_not_hide_them_again_when_the_guest_drops() {
    let data = folder();
    let mut host = Terminal::play(data.path(), "missing-part");
    host.expect("this room needs 2");
    let mut ann = guest(data.path());
    ann.expect("Side 2 (Ann)");
    host.expect("Side 1 (host) · with 2 (Ann)").expect("Here with you: window 2 (Ann).");
    ann.signal(Signal::SIGHUP);
    host.expect("left.").expect("Side 1 of 2 · 2 not open");
}

#[test]
fn the_host_is_not_asked_to_go_on_in_a_guests_parked_window() {
    let data = folder();
    let host = Terminal::play(data.path(), SIDES);
    let mut ann = guest(data.path());
    ann.expect("Side 2 (Ann)").send("wddde").expect("acts 1");
    ann.quit();
    host.quit();
    let mut host = Terminal::play(data.path(), SIDES);
    assert!(!host.expect("Parked in this room: window 2 (Ann).").text().contains("To go on there"));
}

#[test]
fn an_invitation_that_is_appended_starts_on_a_line_of_its_own() {
    let data = folder();
    let (key, keys) = (data.path().join("ann.pub"), data.path().join("authorized_keys"));
    fs::write(&key, "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")
        .unwrap();
    for (before, lines) in [("the host's key", 2), ("the host's key\n", 2), ("", 1)] {
        fs::write(&keys, before).unwrap();
        let mut invite = crate::command(data.path(), &["invite", text(&key), "--name", "Ann"]);
        let appended = fs::OpenOptions::new().append(true).open(&keys).unwrap();
        assert!(invite.stdout(appended).output().unwrap().status.success());
        let after = fs::read_to_string(&keys).unwrap();
        assert_eq!(after.lines().count(), lines, "{after}");
        assert!(
            after.starts_with(before) && after.lines().last().unwrap().starts_with("restrict,"),
            "{after}"
        );
    }
}
