//! A guest has slots, windows and help marks of their own, except in an attempt that they share with the host.
//!
//! The guest is called Ann.

use std::path::Path;

use crate::harness::{
    PlainGame, THROUGH_THE_DOOR, assert_contains, level_row, play, profile_dir, run, run_with_input,
    snapshot_files, temp_dir,
};

/// The room that these tests are played in.
const ROOM: &str = "the-door";

fn enter_as_ann(data: &Path) -> PlainGame {
    PlainGame::open(data, &["--guest", "Ann", "play", ROOM, "--plain"])
}

/// Starts the host's game, and waits until the host is in the room.
fn enter_as_host(data: &Path) -> PlainGame {
    let mut game = PlainGame::play(data, ROOM);
    game.type_line("look");
    game
}

/// Has Ann enter the room, type `words` and quit. Returns the game's reply.
fn play_as_ann(data: &Path, words: &str) -> String {
    let mut game = enter_as_ann(data);
    let reply = game.type_line(words);
    game.quit();
    reply
}

/// Returns whether the host's win of the room is marked as helped.
fn host_had_help(data: &Path) -> bool {
    level_row(data, ROOM)["helped"].as_bool().unwrap()
}

/// Returns whether Ann's win of the room, which is the first in her list, is marked as helped.
fn ann_had_help(data: &Path) -> bool {
    let levels = run(data, &["--guest", "Ann", "levels", "--json"]).json();
    levels[0]["helped"].as_bool().unwrap()
}

#[test]
fn help_counts_against_whoever_had_it() {
    let data = temp_dir();
    play(data.path(), ROOM, "watch");

    play_as_ann(data.path(), THROUGH_THE_DOOR);
    play(data.path(), ROOM, THROUGH_THE_DOOR);

    assert!(host_had_help(data.path()));
    assert!(!ann_had_help(data.path()));
}

#[test]
fn help_in_a_shared_attempt_counts_against_both_whoever_ends_it() {
    for ann_wins_first in [true, false] {
        let data = temp_dir();
        let mut host = enter_as_host(data.path());
        let mut ann = enter_as_ann(data.path());
        ann.type_line("color");
        host.type_line("watch");
        ann.type_line("look");
        host.quit();
        ann.quit();

        if ann_wins_first {
            play_as_ann(data.path(), THROUGH_THE_DOOR);
            play(data.path(), ROOM, THROUGH_THE_DOOR);
        } else {
            play(data.path(), ROOM, THROUGH_THE_DOOR);
            play_as_ann(data.path(), THROUGH_THE_DOOR);
        }

        assert!(host_had_help(data.path()), "Ann wins first: {ann_wins_first}");
        assert!(ann_had_help(data.path()), "Ann wins first: {ann_wins_first}");
    }
}

#[test]
fn a_guest_who_began_alone_never_touches_the_hosts_slot_or_window() {
    let data = temp_dir();
    play_as_ann(data.path(), "right");
    play(data.path(), ROOM, "color save");
    let hosts_slots = profile_dir(data.path()).join("rooms");
    let hosts_windows = profile_dir(data.path()).join("parked");
    let slots_before = snapshot_files(&hosts_slots);
    let windows_before = snapshot_files(&hosts_windows);

    let reply = play_as_ann(data.path(), "look save down right right right right up use");

    assert_contains(&reply, "The slot is empty");
    assert_contains(&reply, "Solved in 2 acts");
    assert_eq!(snapshot_files(&hosts_slots), slots_before);
    assert_eq!(snapshot_files(&hosts_windows), windows_before);
}

#[test]
fn a_guest_uses_the_hosts_slots_only_until_the_attempt_that_they_joined_ends() {
    let data = temp_dir();
    let host = enter_as_host(data.path());
    let mut ann = enter_as_ann(data.path());
    ann.type_line("look");
    host.quit();

    // A win ends the shared attempt, so Ann does not see the host's next save.
    assert_contains(&ann.type_line(THROUGH_THE_DOOR), "Solved");
    play(data.path(), ROOM, "right save");
    assert_contains(&ann.type_line("restart look"), "The slot is empty");

    // She sees it once she has joined the host again.
    let mut host = enter_as_host(data.path());
    assert_contains(&ann.type_line("look"), "To join them, type follow");
    assert_contains(&ann.type_line("follow"), "was saved by window 1 (host)");

    // Starting over with the host gone ends the shared attempt too, so the host does not see her next save.
    host.type_line("start over yes");
    ann.type_line("color");
    host.quit();
    assert_contains(&ann.type_line("start over yes save"), "slots of your own");
    assert_contains(&play(data.path(), ROOM, "look"), "The slot is empty");
}

#[test]
fn a_window_that_a_guest_parked_among_the_hosts_becomes_their_own() {
    const AS_HOST: &[&str] = &["--profile", "friends", "play", "two-buttons", "--plain"];
    const AS_ANN: &[&str] = &["--profile", "friends", "--guest", "Ann", "--plain"];
    let data = crate::saves::sample("v2");
    let play_as = |player, words| run_with_input(data.path(), player, words).stdout;

    assert_contains(&play_as(AS_ANN, "save"), "Window 1 (Ann) is as it was left");

    assert_contains(&play_as(AS_HOST, "look"), "The slot is empty");
    assert_contains(&play_as(AS_ANN, "look"), "was saved by window 1 (Ann)");
}
