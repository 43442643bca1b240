//! The room that is won by editing its slot's file.

use std::fs;

use super::*;
use crate::games::search::{Budget, BudgetMeter, Verdict};
use crate::store::entry::FINAL_ROOM_ID;

/// The final room just after a save.
struct SavedRoom {
    play: SaloPlay,
    /// The slot's file.
    file: PathBuf,
    /// What the save wrote to the file.
    text: String,
}

fn open_and_save(data: &Path) -> SavedRoom {
    let mut play = start_in_room(data, FINAL_ROOM_ID);
    play_moves(&mut play, "s");
    let file = play.slot_file().unwrap();
    assert!(take_log(&mut play).ends_with(file.to_str().unwrap()));
    let text = fs::read_to_string(&file).unwrap();
    SavedRoom { play, file, text }
}

/// Replaces the slot's file with `text`, as a text editor would, and returns what the game says about it.
fn edit_slot_file(play: &mut SaloPlay, text: &str) -> String {
    fs::write(play.slot_file().unwrap(), text).unwrap();
    catch_up(play);
    take_log(play)
}

#[test]
fn the_final_room_cannot_be_won_by_moves_alone() {
    let level = &built_in::final_room().unwrap().level;
    assert_eq!(level.solve(&mut BudgetMeter::new(&Budget::default())), Verdict::Unsolvable);
}

#[test]
fn doing_what_the_last_hint_says_wins_and_records_no_score() {
    let data = tempfile::tempdir().unwrap();
    let SavedRoom { mut play, file, text } = open_and_save(data.path());
    let answer = ask_for_hints(&mut play, 3);
    assert!(answer.contains("at: (7, 2) and 'A': on"), "{answer}");
    assert!(answer.ends_with(file.to_str().unwrap()), "{answer}");
    // An editor that has the file open must not find it changed.
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    let log =
        edit_slot_file(&mut play, &text.replace("at: (2, 2)", "at: (7, 2)").replace("'A': off", "'A': on"));
    assert_eq!(log, "The file of the slot has been edited.");
    // Load the edited slot, and open the door.
    play_moves(&mut play, "o R");
    assert!(play.visit().victory.is_some());
    assert!(play.visit().store().progress.read_and_repair().wins.is_empty());
}

#[test]
fn one_line_is_a_whole_file_even_before_any_save() {
    for line in ["(at: (7, 2), switches: {'A': on})", "\u{feff}SLOT(AT:(7,2),Switches:{'a':true,})\r\n"] {
        let data = tempfile::tempdir().unwrap();
        let mut play = start_in_room(data.path(), FINAL_ROOM_ID);
        assert!(!fs::read_to_string(play.slot_file().unwrap()).unwrap().contains("at:"));
        edit_slot_file(&mut play, line);
        play_moves(&mut play, "o R");
        assert!(play.visit().victory.is_some(), "{line}");
    }
}

#[test]
fn an_invalid_edit_is_reported_with_its_line_and_left_for_the_player_to_fix() {
    let data = tempfile::tempdir().unwrap();
    let SavedRoom { mut play, file, text } = open_and_save(data.path());
    for (right, wrong, expected) in [
        ("(2, 2)", "(4, 2)", ":2:5: (4, 2) is rock; choose a cell of floor"),
        ("(2, 2)", "(8, 2)", ":2:5: (8, 2) is the door"),
        ("(2, 2)", "(700, -2)", ":2:5: (700, -2) is outside the room, which ends at (8, 5)"),
        ("(2, 2),", "(7, 2)", "expected a comma"),
        ("'A': off", "'B': on", ":3:16: this room has no switch 'B'; use 'A'"),
        ("'A': off", "'A': on, 'a': off", ":3:25: switch 'a' is given twice"),
        ("'A': off", "'A': onn", ":3:21: unknown value"),
    ] {
        let invalid = text.replace(right, wrong);
        let log = edit_slot_file(&mut play, &invalid);
        assert!(log.starts_with("one-more-door.ron:"), "{log}");
        assert!(log.contains(expected), "{log}");
        play_moves(&mut play, "s o");
        let log = take_log(&mut play);
        assert!(log.contains("Not saved"), "{log}");
        assert!(log.contains("Not loaded"), "{log}");
        assert_eq!(fs::read_to_string(&file).unwrap(), invalid);
        assert_eq!(edit_slot_file(&mut play, &text), "The slot's file can be read again.");
    }
}

#[test]
fn a_file_that_is_empty_or_gone_for_a_moment_is_not_an_error() {
    let data = tempfile::tempdir().unwrap();
    let SavedRoom { mut play, file, .. } = open_and_save(data.path());
    assert_eq!(edit_slot_file(&mut play, ""), "");
    fs::remove_file(&file).unwrap();
    catch_up(&mut play);
    assert_eq!(take_log(&mut play), "");
    assert!(play.has_any_save());
    assert!(!file.exists());
}

#[test]
fn starting_over_sets_an_invalid_file_aside() {
    let data = tempfile::tempdir().unwrap();
    let SavedRoom { mut play, file, .. } = open_and_save(data.path());
    edit_slot_file(&mut play, "let me out");
    press(&mut play, &[Action::StartOver]);
    assert!(fs::read_to_string(&file).unwrap().starts_with("Slot(\n    records:"));
    assert_eq!(fs::read_to_string(file.with_extension("ron.damaged-1")).unwrap(), "let me out");
}

#[test]
fn the_sample_slot_file_can_be_loaded() {
    let data = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../saves/v2/profiles/default/rooms/one-more-door.ron");
    let mut play = start_in_room(data.path(), FINAL_ROOM_ID);
    edit_slot_file(&mut play, sample);
    let is_data = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("//");
    let written = crate::format::final_room::write(play.attempt(), play.level());
    assert_eq!(written.lines().collect::<Vec<_>>(), sample.lines().filter(is_data).collect::<Vec<_>>());
    play_moves(&mut play, "o");
    assert_eq!(play.pane().window.state().at, (3, 2).into());
    assert_eq!(play.acts(), 2);
}
