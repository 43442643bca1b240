//! The game goes on when its data directory is deleted, moved or replaced under it, or cannot be used at all.

use std::fs;
use std::path::Path;
use std::time::Duration;

use nix::sys::signal::Signal;

use crate::harness::keyboard::*;
use crate::harness::routes::WIN_OUT_OF_STEP;
use crate::harness::{Terminal, assert_not_contains, level_row, profile_dir, temp_dir};

/// Deletes the data directory of a running game. The game may add a file at that very moment, which makes the
/// removal fail, so it is tried again.
fn delete_with_retries(data: &Path) {
    const MAX_TRIES: usize = 100;
    for _ in 0..MAX_TRIES {
        if fs::remove_dir_all(data).is_ok() {
            return;
        }
    }
    panic!("could not delete {data:?}");
}

/// Waits until `dir` exists and has a file in it.
fn wait_for_a_file_in(dir: &Path) {
    const TIMEOUT_MS: u64 = 30_000;
    const POLL_INTERVAL_MS: u64 = 10;

    for _ in 0..TIMEOUT_MS / POLL_INTERVAL_MS {
        std::thread::sleep(Duration::from_millis(POLL_INTERVAL_MS));
        if dir.read_dir().is_ok_and(|mut files| files.next().is_some()) {
            return;
        }
    }
    panic!("never saw a file in {dir:?}");
}

#[test]
fn a_deleted_data_directory_is_made_again_and_sharing_goes_on() {
    let parent = temp_dir();
    let data = parent.path().join("data");
    let mut first = Terminal::play(&data, "out-of-step");
    first.press_keys(WIN_OUT_OF_STEP).expect("Solved");
    first.press_keys(&[RESTART, LEFT, SAVE]).expect("Saved");
    first.press_keys(&[RIGHT]).expect_in_log("you go");

    delete_with_retries(&data);
    first.expect("data directory was deleted");

    // The game has written its win and its slot again.
    assert_eq!(level_row(&data, "out-of-step")["solved"], true);
    Terminal::play(&data, "out-of-step")
        .expect_in_log("saved by window 1")
        .press_keys(&[SAVE])
        .expect("Saved");
    first.expect("Window 2 saved");
}

#[test]
fn the_warning_about_an_unusable_data_directory_stays_after_a_win() {
    let not_a_directory = tempfile::NamedTempFile::new().unwrap();
    let mut game = Terminal::play(not_a_directory.path(), "out-of-step");

    game.press_keys(WIN_OUT_OF_STEP).expect("Solved").expect("in memory only");
}

#[test]
fn a_data_directory_that_is_moved_or_swapped_for_a_copy_is_noticed() {
    for is_swapped in [false, true] {
        let parent = temp_dir();
        let data = parent.path().join("data");
        let moved = parent.path().join("data.old");
        let mut first = Terminal::play(&data, "two-buttons");
        first.press_keys(&[LEFT, SAVE]).expect("Saved");
        first.press_keys(&[LEFT]).expect_in_log("you go");

        fs::rename(&data, &moved).unwrap();
        if is_swapped {
            crate::saves::copy_dir(&moved, &data);
        }
        first.expect("deleted or replaced");

        Terminal::play(&data, "two-buttons").expect("Window 2").press_keys(&[SAVE]).expect("Saved");
        first.expect("Window 2 saved").expect("Window 1");
    }
}

#[test]
fn a_stopped_game_whose_directory_is_deleted_takes_a_free_number() {
    let parent = temp_dir();
    let data = parent.path().join("data");
    let mut first = Terminal::play(&data, "two-buttons");
    first.press_keys(&[LEFT.times(3), COLOR]).expect("You are blue");

    // The game must have gone to sleep, which no text shows. Stopped while reading its files, it would find the other
    // game's before it knew that the directory had changed.
    std::thread::sleep(Duration::from_millis(200));

    // While the first game is stopped, a second one takes its number in a new directory.
    first.signal(Signal::SIGSTOP);
    delete_with_retries(&data);
    let mut second = Terminal::play(&data, "two-buttons");

    first.signal(Signal::SIGCONT);
    first
        .expect("Window 2 · 1 also open")
        .expect_in_log("this is window 2")
        .press_keys(&[USE])
        .expect("Button A is on");
    second.expect("2 also open").press_keys(&[SAVE]).expect("Saved");
    first.expect("Window 1 saved");
}

#[test]
fn removing_a_folder_that_holds_no_slot_raises_no_warning() {
    let data = temp_dir();
    let drafts_dir = profile_dir(data.path()).join("drafts");
    let windows_dir = profile_dir(data.path()).join("windows");
    fs::create_dir_all(&drafts_dir).unwrap();
    let mut game = Terminal::play(data.path(), "out-of-step");
    game.press_keys(&[UNDO]).expect("nothing to undo");

    // The game learns of removals in order. So once it has restored the second folder, it knows of both.
    fs::remove_dir(drafts_dir).unwrap();
    fs::remove_dir_all(&windows_dir).unwrap();
    wait_for_a_file_in(&windows_dir);

    game.press_keys(&[SAVE]).expect("Saved");
    assert_not_contains(&game.text(), "directory");
}
