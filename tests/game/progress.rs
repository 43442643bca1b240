//! What a player has earned is never lost, and nothing is recorded that they have not earned.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::{TimeZone, offset};

use crate::lines::Reader;
use crate::{THROUGH_THE_DOOR, command, feed, folder, listed, play, run, salo};

const AT_PAR: &str = "up use save load use right right use";

fn progress_file(data: &Path) -> PathBuf {
    let profile = data.join("profiles/default");
    fs::create_dir_all(&profile).unwrap();
    profile.join("progress.ron")
}

#[cfg(unix)]
#[test]
fn files_are_written_through_their_links() {
    let (data, synced) = (folder(), folder());
    let (link, target) = (progress_file(data.path()), synced.path().join("wins.ron"));
    // At first the link leads to nothing.
    std::os::unix::fs::symlink(&target, &link).unwrap();
    play(data.path(), "the-door", THROUGH_THE_DOOR);
    play(data.path(), "first-gust", "left");
    let written = fs::read_to_string(&target).unwrap();
    assert!(link.is_symlink() && written.contains("The Door") && written.contains("First Gust"), "{written}");
    assert_eq!(listed(data.path(), "the-door")["solved"], true);

    let (link, target) = (link.with_file_name("rooms/d204b36176683d87.ron"), synced.path().join("slot.ron"));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    play(data.path(), "two-buttons", "save");
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap().contains("Two Buttons"));
}

/// The progress file of a computer on which `words` have been typed at `level`.
fn progress_from_elsewhere(level: &str, words: &str) -> String {
    let elsewhere = folder();
    play(elsewhere.path(), level, words);
    fs::read_to_string(progress_file(elsewhere.path())).unwrap()
}

#[test]
fn a_better_win_with_help_leaves_the_unaided_medal() {
    let data = folder();
    assert!(play(data.path(), "out-of-step", &format!("save {AT_PAR}")).contains("Solved in 6 acts"));
    assert!(play(data.path(), "out-of-step", &format!("hint hint {AT_PAR}")).contains("Solved in 5 acts"));
    let row = listed(data.path(), "out-of-step");
    assert_eq!((&row["best"], &row["helped"], &row["unaided"]), (&5.into(), &true.into(), &true.into()));
}

#[test]
fn progress_that_is_renamed_over_a_running_games_is_merged_with_it() {
    let data = folder();
    let file = progress_file(data.path());
    play(data.path(), "out-of-step", AT_PAR);
    let mut game = Reader::open(data.path(), "the-door");
    game.tell(THROUGH_THE_DOOR);
    let theirs = progress_from_elsewhere("out-of-step", &format!("save {AT_PAR}\nplay first-gust\nleft"));
    fs::write(file.with_extension("part"), theirs).unwrap();
    fs::rename(file.with_extension("part"), &file).unwrap();
    game.quit();
    let bests = ["the-door", "first-gust", "out-of-step"].map(|id| listed(data.path(), id)["best"].as_u64());
    assert_eq!(bests, [Some(1), Some(1), Some(5)]);
}

#[test]
fn every_progress_file_in_the_profile_is_merged_and_a_broken_one_is_named() {
    let data = folder();
    play(data.path(), "the-door", THROUGH_THE_DOOR);
    let conflict = progress_file(data.path()).with_file_name("progress.sync-conflict-1.ron");
    fs::write(&conflict, progress_from_elsewhere("first-gust", "left")).unwrap();
    fs::write(conflict.with_file_name("Progress (2).ron"), "(format: 1, wins").unwrap();
    assert!(run(data.path(), &["levels"]).err.contains("Progress (2).ron:1:"));
    fs::remove_file(conflict).unwrap();
    assert!(["the-door", "first-gust"].iter().all(|id| listed(data.path(), id)["solved"] == true));
}

#[test]
fn a_damaged_line_of_the_progress_costs_no_other_win() {
    let data = folder();
    let whole = progress_from_elsewhere("the-door", &format!("{THROUGH_THE_DOOR}\nplay first-gust\nleft"));
    fs::write(progress_file(data.path()), whole.replace("    wins: {\n", "    wins: {\n<<<<<<< ours\n"))
        .unwrap();
    assert!(["the-door", "first-gust"].iter().all(|id| listed(data.path(), id)["solved"] == true));
}

#[test]
fn a_win_made_with_no_usable_data_directory_is_written_once_it_can_be_or_the_exit_says_so() {
    let parent = folder();
    let data = parent.path().join("data");
    fs::write(&data, "in the way").unwrap();
    let lost = crate::salo_with_input(&data, &["play", "the-door", "--plain"], THROUGH_THE_DOOR);
    assert!(lost.err.contains("a win could not be written"), "{}", lost.err);

    let mut game = Reader::open(&data, "the-door");
    assert!(game.tell(THROUGH_THE_DOOR).contains("Solved"));
    fs::remove_file(&data).unwrap();
    game.quit();
    assert_eq!(listed(&data, "the-door")["solved"], true);
}

/// A `TZ` in which it is now about noon, so that no test sees midnight, and the date there.
pub fn zone_at_noon() -> (String, jiff::civil::Date) {
    let now = Timestamp::now();
    let hours_ahead = 12 - now.to_zoned_datetime(TimeZone::UTC).hour();
    (format!("<NOON>{}", -hours_ahead), now.to_zoned_datetime(TimeZone::fixed(offset(hours_ahead))).date())
}

/// Wins the Windup puzzle of `date`, and gives what is said.
pub fn win_daily(data: &Path, zone: &str, date: jiff::civil::Date) -> String {
    let daily = ["daily", "--game", "windup", "--date", &date.to_string()];
    let puzzle = salo(&[&daily[..], &["--json"]].concat()).json();
    let solved = salo(&["solve", puzzle["code"].as_str().unwrap(), "--json"]).json();
    let word = |letter| ["left ", "up ", "right ", "down "].into_iter().find(|word| word.starts_with(letter));
    let words: String = solved["solution"].as_str().unwrap().chars().filter_map(word).collect();
    feed(command(data, &daily).arg("--plain").env("TZ", zone), &words).out
}

#[test]
fn only_a_puzzle_that_is_won_on_its_own_day_adds_to_the_streak() {
    let data = folder();
    let (zone, today) = zone_at_noon();
    let yesterday = today.yesterday().unwrap();
    let stored = format!("(format: 1, wins: {{}}, dailies: [(windup, \"{yesterday}\")])");
    fs::write(progress_file(data.path()), stored).unwrap();
    for other_day in [today.tomorrow().unwrap(), yesterday.yesterday().unwrap()] {
        let said = win_daily(data.path(), &zone, other_day);
        assert!(said.contains("Solved") && !said.contains("streak"), "{said}");
    }
    let said = win_daily(data.path(), &zone, today);
    assert!(said.contains("no help, streak 2"), "{said}");
}
