//! Pastes, split keys, chords and other alphabets, as a terminal sends them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::harness::keyboard::*;
use crate::harness::routes::WIN_THE_DOOR;
use crate::harness::{
    Terminal, assert_not_contains, path_str, profile_dir, read_file, share_code, temp_dir, terminal,
};

const ARROW_RIGHT: Key = typed("\x1b[C");
const ALT_ARROW_RIGHT: Key = typed("\x1b[1;3C");
const ALT_ENTER: Key = typed("\x1b\r");
const ALT_BACKSPACE: Key = typed("\x1b\x7f");
const BACKSPACE: Key = typed("\x7f");
const CTRL_LEFT: Key = typed("\x1b[1;5D");
const CTRL_K: Key = typed("\x0b");
const CTRL_N: Key = typed("\x0e");
const END: Key = typed("\x1b[F");
const HOME: Key = typed("\x1b[H");
const SHIFT_TAB: Key = typed("\x1b[Z");

/// Returns the bytes of every slot file.
fn slot_files(data: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(profile_dir(data).join("rooms")).unwrap().map(|file| file.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_code_that_comes_as_keys_opens_its_level_and_other_text_changes_nothing() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "out-of-step");
    game.press_keys(&[UP, USE, SAVE]).expect("Saved");
    game.quit();
    let before = slot_files(data.path());

    // Taken as keys, these words would continue the room, save over its slot and start over.
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Continue").send("we can ve cx y\rcv\r").expect("no share code in it");
    game.type_line(&format!("try this: {} have fun", share_code("twice"))).expect_acts(0).expect("Twice");
    game.quit();

    let mut game = Terminal::play(data.path(), "out-of-step");
    game.send(&share_code("first-gust")).expect("First Gust");
    game.quit();
    for (path, bytes) in before {
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn the_first_letters_of_a_slow_code_leave_no_moves_behind() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.press_one_by_one(&[RIGHT]).type_one_by_one(&share_code("first-gust")).expect("First Gust");
    game.quit();

    let mut game = Terminal::play(data.path(), "the-door");
    game.press_keys(&[UNDO]).expect("Undid");
    game.press_keys(&[UNDO]).expect("nothing to undo");
}

#[test]
fn the_reply_to_a_paste_is_visible_over_the_win_dialog() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.press_keys(WIN_THE_DOOR).expect("Solved in");
    game.paste("hello there").expect("no share code in it");
}

#[test]
fn two_pasted_codes_are_both_offered() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").paste(&format!("{}\n{}\n", share_code("twice"), share_code("first-gust")));
    game.expect("Twice").expect("First Gust");
    game.press_keys(&[DOWN, ENTER]).expect("undo").expect("First Gust");
}

#[test]
fn an_arrow_is_one_step_however_it_comes_and_a_chord_is_no_esc() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.press_keys(&[UNDO]).expect("nothing to undo");

    // An Esc that comes together with an arrow is still two keys.
    game.press_keys(&[HELP]).expect("Keys");
    game.press_keys(&[BARE_ESC, ARROW_RIGHT]).expect_gone("Keys");
    game.press_keys(&[UNDO]).expect("Undid");

    // Neither chord leaves the room, and an arrow that comes in two pieces is one step.
    game.press_keys(&[ALT_ARROW_RIGHT, ALT_ENTER]).send("\x1b[");
    std::thread::sleep(Duration::from_millis(5));
    game.press_keys(&[typed("C"), SAVE]).expect("Saved").expect_acts(1);
    game.press_keys(&[UNDO.times(3), SAVE]).expect_acts(1);
    game.press_keys(&[UNDO.times(2)]).expect("nothing to undo");

    game.press_keys(&[BARE_ESC]).expect("Salo rooms");
}

#[test]
fn the_keys_of_other_alphabets_work_by_their_place() {
    // These are the keys that win `out-of-step`, on a Russian and on a Greek keyboard.
    for keys in ["цусмуввУ", "ςεψωεδδΕ"] {
        let data = temp_dir();
        Terminal::play(data.path(), "out-of-step").send(keys).expect("Solved in 5 acts");
    }
    let data = temp_dir();
    Terminal::play(data.path(), "out-of-step").send("ก").expect("No action has the key");
}

#[test]
fn the_key_in_the_place_of_q_changes_color_though_it_types_punctuation() {
    for (locale, keys) in
        [("he_IL.UTF-8", "/"), ("bg_BG.UTF-8", ","), ("C.UTF-8", "ש/"), ("el_GR.UTF-8", ";")]
    {
        let data = temp_dir();
        let mut salo = terminal::command(data.path(), &["play", "two-buttons"]);
        salo.env("LC_ALL", locale);
        Terminal::start(salo).expect("go blue").send(keys).expect("You are blue");
    }
}

#[test]
fn a_code_too_long_for_the_screen_is_written_to_a_file() {
    let data = temp_dir();
    let folder = temp_dir();
    // Pseudo-random words do not compress, so they make the code long.
    let note: String = (1..400_u64).map(|n| format!("{:x} ", n.pow(7) % 65_521)).collect();
    let hint = note.to_uppercase();
    let file = folder.path().join("long.ron");
    fs::write(&file, format!(r#"Salo(title: "Long", note: "{note}", hint: "{hint}", map: ["@+"])"#)).unwrap();

    let mut game = Terminal::play(data.path(), path_str(&file));
    game.press_keys(&[SHARE]).expect("share-code.txt");
    assert_not_contains(&game.text(), "Copied");
    assert_eq!(read_file(data.path().join("share-code.txt")).trim(), share_code(path_str(&file)));
}

#[test]
fn lists_accept_the_conventional_navigation_keys() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("> Play");
    game.press_keys(&[END]).expect("> Quit");
    game.press_keys(&[SHIFT_TAB]).expect("> Settings");
    game.press_keys(&[HOME]).expect("> Play");
    game.press_one_by_one(&[TAB, CTRL_N]).expect("> Windup Wizards");

    game.press_keys(&[ENTER]).expect("0/66 solved");
    game.press_keys(&[SHIFT_TAB]).expect("1. First steps");
    game.press_keys(&[END]).expect("8-");
    game.press_keys(&[HOME]).expect("> 1-1 The Door");

    game.press_keys(&[HELP]).expect("[Keys]");

    // Q and Backspace each go back.
    game.type_one_by_one("q").expect("1. First steps");
    game.press_keys(&[BACKSPACE]).expect("Daily puzzle");
}

#[test]
fn prompts_accept_the_line_editing_keys_of_a_shell() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings").press_one_by_one(&[MY_LEVELS, DOWN, USE]).expect("Name of the pack");

    game.send("one two three four");
    game.press_keys(&[CTRL_LEFT]).press_keys(&[CTRL_K]).expect("one two three Enter");
    game.press_keys(&[ALT_BACKSPACE]).expect("one two Enter");
}

/// Terminal.app cannot copy on a program's request (OSC 52), and has no key that overrides mouse capture. So the
/// game must release the mouse for the player to select the code.
#[test]
fn mouse_capture_is_off_while_a_code_is_shown() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.wait_until("the game to take the mouse", Terminal::is_mouse_captured);

    game.press_keys(&[SHARE]).expect("Share code");
    assert!(!game.is_mouse_captured());

    game.press_keys(&[SHARE]).wait_until("the game to take it back", Terminal::is_mouse_captured);
}
