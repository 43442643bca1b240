//! The room that is won by editing its slot's file.

use std::fs;

use super::*;
use crate::games::search::{Budget, Meter, Verdict};
use crate::store::entry::FINAL_ROOM_ID;

/// The room just after a save, and its file.
fn saved(data: &Path) -> (SaloPlay, PathBuf, String) {
    let mut play = open(data, FINAL_ROOM_ID);
    run(&mut play, "s");
    let file = play.slot_file().unwrap();
    assert!(said(&mut play).ends_with(file.to_str().unwrap()));
    let text = fs::read_to_string(&file).unwrap();
    (play, file, text)
}

fn edit(play: &mut SaloPlay, text: &str) -> String {
    fs::write(play.slot_file().unwrap(), text).unwrap();
    catch_up(play);
    said(play)
}

#[test]
fn no_moves_win_it() {
    let level = &built_in::final_room().unwrap().level;
    assert_eq!(level.solve(&mut Meter::new(&Budget::default())), Verdict::Unsolvable);
}

#[test]
fn doing_what_the_last_hint_says_wins_it_and_records_no_score() {
    let data = tempfile::tempdir().unwrap();
    let (mut play, file, text) = saved(data.path());
    let answer = hints(&mut play, 3);
    assert!(
        answer.contains("at: (7, 2) and 'A': on") && answer.ends_with(file.to_str().unwrap()),
        "{answer}"
    );
    // An editor that has the file open must not find it changed.
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    let told = edit(&mut play, &text.replace("at: (2, 2)", "at: (7, 2)").replace("'A': off", "'A': on"));
    assert_eq!(told, "The file of the slot has been edited.");
    run(&mut play, "o R");
    assert!(play.visit().victory.is_some() && play.visit().store().progress.read().wins.is_empty());
}

#[test]
fn one_line_is_a_whole_file_even_before_any_save() {
    for line in ["(at: (7, 2), switches: {'A': on})", "\u{feff}SLOT(AT:(7,2),Switches:{'a':true,})\r\n"] {
        let data = tempfile::tempdir().unwrap();
        let mut play = open(data.path(), FINAL_ROOM_ID);
        assert!(fs::read_to_string(play.slot_file().unwrap()).unwrap().contains("The slot is empty"));
        edit(&mut play, line);
        run(&mut play, "o R");
        assert!(play.visit().victory.is_some(), "{line}");
    }
}

#[test]
fn a_mistake_is_placed_and_left_to_be_mended() {
    let data = tempfile::tempdir().unwrap();
    let (mut play, file, text) = saved(data.path());
    for (right, wrong, expected) in [
        ("(2, 2)", "(4, 2)", ":4:5: (4, 2) is rock; choose a cell of floor"),
        ("(2, 2)", "(8, 2)", ":4:5: (8, 2) is the door"),
        ("(2, 2)", "(700, -2)", ":4:5: (700, -2) is outside the room, which ends at (8, 5)"),
        ("(2, 2),", "(7, 2)", "expected a comma"),
        ("'A': off", "'B': on", ":7:16: this room has no switch 'B'; use 'A'"),
        ("'A': off", "'A': on, 'a': off", ":7:25: switch 'a' is given twice"),
        ("'A': off", "'A': onn", ":7:21: unknown value"),
    ] {
        let mistaken = text.replace(right, wrong);
        let told = edit(&mut play, &mistaken);
        assert!(told.starts_with("one-more-door.ron:") && told.contains(expected), "{told}");
        run(&mut play, "s o");
        let told = said(&mut play);
        assert!(told.contains("Not saved") && told.contains("Not loaded"), "{told}");
        assert_eq!(fs::read_to_string(&file).unwrap(), mistaken);
        assert_eq!(edit(&mut play, &text), "The slot's file can be read again.");
    }
}

#[test]
fn a_file_that_is_empty_or_gone_for_a_moment_is_no_mistake() {
    let data = tempfile::tempdir().unwrap();
    let (mut play, file, _) = saved(data.path());
    assert_eq!(edit(&mut play, ""), "");
    fs::remove_file(&file).unwrap();
    catch_up(&mut play);
    assert_eq!((said(&mut play).as_str(), play.has_a_save(), file.exists()), ("", true, false));
}

#[test]
fn starting_over_puts_a_mistaken_file_aside() {
    let data = tempfile::tempdir().unwrap();
    let (mut play, file, _) = saved(data.path());
    edit(&mut play, "let me out");
    press(&mut play, &[Action::StartOver]);
    assert!(fs::read_to_string(&file).unwrap().contains("The slot is empty"));
    assert_eq!(fs::read_to_string(file.with_extension("ron.damaged-1")).unwrap(), "let me out");
}

#[test]
fn the_sample_of_its_format_opens() {
    let data = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../saves/v2/profiles/default/rooms/one-more-door.ron");
    let mut play = open(data.path(), FINAL_ROOM_ID);
    edit(&mut play, sample);
    assert_eq!(crate::format::final_room::write(&play.attempt, &play.level), sample);
    run(&mut play, "o");
    assert_eq!((play.pane().window.position().at.into(), play.acts()), ((3, 2), 2));
}
