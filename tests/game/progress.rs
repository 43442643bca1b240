//! What a player has earned is never lost, and nothing is recorded that they have not earned.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::daily::{NoonZone, win_daily};
use crate::harness::{
    PlainGame, THROUGH_THE_DOOR, assert_contains, assert_not_contains, level_row, play, profile_dir,
    read_file, run, run_with_input, temp_dir,
};

/// The words that win `out-of-step` at its par of 5 acts.
const OUT_OF_STEP_AT_PAR: &str = "up use save load use right right use";

/// Returns the path of the progress file, and makes the folder that it goes in.
fn progress_file(data: &Path) -> PathBuf {
    let profile = profile_dir(data);
    fs::create_dir_all(&profile).unwrap();
    profile.join("progress.ron")
}

/// Returns the text of the progress file of another computer, on which `words` have been typed in `level`.
fn progress_from_elsewhere(level: &str, words: &str) -> String {
    let elsewhere = temp_dir();
    play(elsewhere.path(), level, words);
    read_file(progress_file(elsewhere.path()))
}

#[cfg(unix)]
#[test]
fn files_are_written_through_their_links() {
    use std::os::unix::fs::symlink;

    let data = temp_dir();
    let synced = temp_dir();

    // Each link's target does not exist until the game writes it.
    let progress_link = progress_file(data.path());
    let progress_target = synced.path().join("wins.ron");
    symlink(&progress_target, &progress_link).unwrap();
    play(data.path(), "the-door", THROUGH_THE_DOOR);
    play(data.path(), "first-gust", "left");

    let progress = read_file(progress_target);
    assert!(progress_link.is_symlink());
    assert_contains(&progress, "The Door");
    assert_contains(&progress, "First Gust");
    assert_eq!(level_row(data.path(), "the-door")["solved"], true);

    let slot_link = profile_dir(data.path()).join(crate::harness::TWO_BUTTONS_SLOT_FILE);
    let slot_target = synced.path().join("slot.ron");
    symlink(&slot_target, &slot_link).unwrap();
    play(data.path(), "two-buttons", "save");

    assert!(slot_link.is_symlink());
    assert_contains(&read_file(slot_target), "Two Buttons");
}

#[test]
fn a_better_win_with_help_leaves_the_unaided_medal() {
    let data = temp_dir();

    let unaided = play(data.path(), "out-of-step", &format!("save {OUT_OF_STEP_AT_PAR}"));
    assert_contains(&unaided, "Solved in 6 acts");
    let helped = play(data.path(), "out-of-step", &format!("hint hint {OUT_OF_STEP_AT_PAR}"));
    assert_contains(&helped, "Solved in 5 acts");

    let progress = level_row(data.path(), "out-of-step");
    assert_eq!(progress["best"], 5);
    assert_eq!(progress["helped"], true);
    assert_eq!(progress["unaided"], true);
}

#[test]
fn progress_that_is_renamed_over_a_running_games_is_merged_with_it() {
    let data = temp_dir();
    let file = progress_file(data.path());
    play(data.path(), "out-of-step", OUT_OF_STEP_AT_PAR);
    let mut game = PlainGame::play(data.path(), "the-door");
    game.type_line(THROUGH_THE_DOOR);

    // A sync tool replaces the file with one that has a worse win of one level, and a win of a third.
    let words = format!("save {OUT_OF_STEP_AT_PAR}\nplay first-gust\nleft");
    let download = file.with_extension("part");
    fs::write(&download, progress_from_elsewhere("out-of-step", &words)).unwrap();
    fs::rename(download, &file).unwrap();
    game.quit();

    assert_eq!(level_row(data.path(), "the-door")["best"], 1);
    assert_eq!(level_row(data.path(), "first-gust")["best"], 1);
    assert_eq!(level_row(data.path(), "out-of-step")["best"], 5);
}

#[test]
fn every_progress_file_in_the_profile_is_merged_and_a_broken_one_is_named() {
    let data = temp_dir();
    play(data.path(), "the-door", THROUGH_THE_DOOR);
    let profile = profile_dir(data.path());
    let conflict_copy = profile.join("progress.sync-conflict-1.ron");
    fs::write(&conflict_copy, progress_from_elsewhere("first-gust", "left")).unwrap();
    fs::write(profile.join("Progress (2).ron"), "(format: 1, wins").unwrap();

    assert_contains(&run(data.path(), &["levels"]).stderr, "Progress (2).ron:1:");

    // The copy's win has been merged in, so it outlasts the copy.
    fs::remove_file(conflict_copy).unwrap();
    assert_eq!(level_row(data.path(), "the-door")["solved"], true);
    assert_eq!(level_row(data.path(), "first-gust")["solved"], true);
}

#[test]
fn a_damaged_line_of_the_progress_costs_no_other_win() {
    let data = temp_dir();
    let two_wins = progress_from_elsewhere("the-door", &format!("{THROUGH_THE_DOOR}\nplay first-gust\nleft"));
    let with_a_conflict_marker = two_wins.replace("    wins: {\n", "    wins: {\n<<<<<<< ours\n");
    fs::write(progress_file(data.path()), with_a_conflict_marker).unwrap();

    assert_eq!(level_row(data.path(), "the-door")["solved"], true);
    assert_eq!(level_row(data.path(), "first-gust")["solved"], true);
}

#[test]
fn an_unwritten_win_is_retried_on_exit_and_reported_if_that_fails() {
    let parent = temp_dir();
    let data = parent.path().join("data");
    fs::write(&data, "in the way").unwrap();

    let lost = run_with_input(&data, &["play", "the-door", "--plain"], THROUGH_THE_DOOR);
    assert_contains(&lost.stderr, "a win could not be written");

    // This time the file is out of the way before the game ends.
    let mut game = PlainGame::play(&data, "the-door");
    assert_contains(&game.type_line(THROUGH_THE_DOOR), "Solved");
    fs::remove_file(&data).unwrap();
    game.quit();
    assert_eq!(level_row(&data, "the-door")["solved"], true);
}

#[test]
fn only_a_puzzle_that_is_won_on_its_own_day_adds_to_the_streak() {
    let data = temp_dir();
    let zone = NoonZone::now();
    let yesterday = zone.today.yesterday().unwrap();
    let won_yesterday = format!("(format: 1, wins: {{}}, dailies: [(windup, \"{yesterday}\")])");
    fs::write(progress_file(data.path()), won_yesterday).unwrap();

    for other_day in [zone.today.tomorrow().unwrap(), yesterday.yesterday().unwrap()] {
        let output = win_daily(data.path(), &zone, other_day);
        assert_contains(&output, "Solved");
        assert_not_contains(&output, "streak");
    }

    assert_contains(&win_daily(data.path(), &zone, zone.today), "no help, streak 2");
}
