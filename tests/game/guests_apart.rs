//! A guest has slots, windows and help marks of their own, except in an attempt that they share with the host.

use std::path::Path;

use crate::lines::Reader;
use crate::{THROUGH_THE_DOOR, folder, listed, play, run, salo_with_input};

fn ann(data: &Path, level: &str) -> Reader {
    Reader::start(data, &["--guest", "Ann", "play", level, "--plain"])
}

/// Ann comes, types `words` and leaves.
fn ann_plays(data: &Path, level: &str, words: &str) -> String {
    let mut game = ann(data, level);
    let said = game.tell(words);
    game.quit();
    said
}

fn host(data: &Path, level: &str) -> Reader {
    let mut game = Reader::open(data, level);
    game.tell("look");
    game
}

/// Whether the host's and Ann's wins of `the-door` had help.
fn helped(data: &Path) -> (Option<bool>, Option<bool>) {
    let anns = run(data, &["--guest", "Ann", "levels", "--json"]).json();
    (listed(data, "the-door")["helped"].as_bool(), anns[0]["helped"].as_bool())
}

#[test]
fn help_counts_against_whoever_had_it() {
    let data = folder();
    play(data.path(), "the-door", "watch");
    ann_plays(data.path(), "the-door", THROUGH_THE_DOOR);
    play(data.path(), "the-door", THROUGH_THE_DOOR);
    assert_eq!(helped(data.path()), (Some(true), Some(false)));
}

#[test]
fn help_in_a_shared_attempt_counts_against_both_whoever_ends_it() {
    for guest_wins_first in [true, false] {
        let data = folder();
        let mut host = host(data.path(), "the-door");
        let mut guest = ann(data.path(), "the-door");
        guest.tell("color");
        host.tell("watch");
        guest.tell("look");
        host.quit();
        guest.quit();
        if guest_wins_first {
            ann_plays(data.path(), "the-door", THROUGH_THE_DOOR);
        }
        play(data.path(), "the-door", THROUGH_THE_DOOR);
        if !guest_wins_first {
            ann_plays(data.path(), "the-door", THROUGH_THE_DOOR);
        }
        assert_eq!(helped(data.path()), (Some(true), Some(true)), "{guest_wins_first}");
    }
}

#[test]
fn a_guest_who_began_alone_never_touches_the_hosts_slot_or_window() {
    let data = folder();
    ann_plays(data.path(), "the-door", "right");
    play(data.path(), "the-door", "color save");
    let hosts_files = || {
        let folders = ["rooms", "parked"].map(|name| data.path().join("profiles/default").join(name));
        folders.map(|folder| crate::packs::files_in(&folder))
    };
    let before = hosts_files();
    let said = ann_plays(data.path(), "the-door", "look save down right right right right up use");
    assert!(said.contains("The slot is empty") && said.contains("Solved in 2 acts"), "{said}");
    assert_eq!(hosts_files(), before);
}

#[test]
fn a_guest_uses_the_hosts_slots_only_until_the_attempt_that_they_joined_ends() {
    let data = folder();
    let host = host(data.path(), "the-door");
    let mut guest = ann(data.path(), "the-door");
    guest.tell("look");
    host.quit();
    assert!(guest.tell(THROUGH_THE_DOOR).contains("Solved"));
    play(data.path(), "the-door", "right save");
    let said = guest.tell("restart look");
    assert!(said.contains("The slot is empty"), "{said}");

    let mut host = self::host(data.path(), "the-door");
    assert!(guest.tell("look").contains("To join them, type follow"));
    assert!(guest.tell("follow").contains("was saved by window 1 (host)"));
    host.tell("start over yes");
    guest.tell("color");
    host.quit();
    assert!(guest.tell("start over yes save").contains("slots of your own"));
    assert!(play(data.path(), "the-door", "look").contains("The slot is empty"));
}

#[test]
fn a_window_that_a_guest_parked_among_the_hosts_becomes_their_own() {
    let data = crate::saves::sample("v2");
    let as_host = |words| {
        salo_with_input(data.path(), &["--profile", "friends", "play", "two-buttons", "--plain"], words)
    };
    let as_ann =
        |words| salo_with_input(data.path(), &["--profile", "friends", "--guest", "Ann", "--plain"], words);
    assert!(as_ann("save").out.contains("Window 1 (Ann) is as it was left"));
    assert!(as_host("look").out.contains("The slot is empty"));
    assert!(as_ann("look").out.contains("was saved by window 1 (Ann)"));
}
