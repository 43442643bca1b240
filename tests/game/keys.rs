//! Pastes, split keys, chords and other alphabets, as a terminal sends them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::terminal::Terminal;
use crate::{path_str, salo, temp_dir};

fn code_of(level: &str) -> String {
    salo(&["show", level, "--code"]).stdout.trim().to_owned()
}

fn bracketed(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

fn slots(data: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = fs::read_dir(data.join("profiles/default/rooms")).unwrap().map(|file| file.unwrap().path());
    files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// Leaves a slot to overwrite, in a room to continue with.
fn leave_a_save(data: &Path) {
    let mut game = Terminal::play(data, "out-of-step");
    game.send("wec").expect("Saved.");
    game.quit();
}

#[test]
fn a_code_that_comes_as_keys_opens_its_level_and_other_text_changes_nothing() {
    let data = temp_dir();
    leave_a_save(data.path());
    let before = slots(data.path());
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Continue").send("we can ve cx y\rcv\r").expect("no share code in it");
    game.send(&format!("try this: {} have fun\r", code_of("twice"))).expect("acts 0").expect("Twice");
    game.quit();

    let mut game = Terminal::play(data.path(), "out-of-step");
    game.send(&code_of("first-gust")).expect("First Gust");
    game.quit();
    assert!(before.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
}

#[test]
fn the_first_letters_of_a_slow_code_leave_no_moves_behind() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.type_one_by_one("d").type_one_by_one(&code_of("first-gust")).expect("First Gust");
    game.quit();
    Terminal::play(data.path(), "the-door").send("z").expect("Undid").send("z").expect("nothing to undo");
}

#[test]
fn a_paste_over_a_win_is_answered_where_it_can_be_seen() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.send("dsddddwe").expect("Solved in").send(&bracketed("hello there")).expect("no share code in it");
}

#[test]
fn two_pasted_codes_are_both_offered() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").send(&bracketed(&format!("{}\n{}\n", code_of("twice"), code_of("first-gust"))));
    game.expect("Twice").expect("First Gust").send("s\r").expect("undo").expect("First Gust");
}

#[test]
fn an_arrow_is_one_step_however_it_comes_and_a_chord_is_no_esc() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.send("z").expect("nothing to undo").send("?").expect("Keys").send("\x1b\x1b[C");
    game.wait_until("the help to close", |game| !game.text().contains("Keys")).send("z").expect("Undid");
    game.send("\x1b[1;3C\x1b\r").send("\x1b[");
    std::thread::sleep(Duration::from_millis(5));
    game.send("Cc").expect("Saved.").expect("acts 1");
    game.send("zzzc").expect("acts 1").send("zz").expect("nothing to undo");
    game.send("\x1b").expect("Salo rooms");
}

#[test]
fn the_keys_of_other_alphabets_work_by_their_place() {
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
        let mut salo = crate::terminal::command(data.path(), &["play", "two-buttons"]);
        salo.env("LC_ALL", locale);
        Terminal::start(salo).expect("you: red").send(keys).expect("you: blue");
    }
}

#[test]
fn a_code_too_long_for_the_screen_can_be_had_from_a_file() {
    let (data, made) = (temp_dir(), temp_dir());
    // Words that do not deflate.
    let note = String::from_iter((1..400_u64).map(|n| format!("{:x} ", n.pow(7) % 65_521)));
    let file = made.path().join("long.ron");
    fs::write(
        &file,
        format!(r#"Salo(title: "Long", note: "{note}", hint: "{}", map: ["@+"])"#, note.to_uppercase()),
    )
    .unwrap();
    let mut game = Terminal::play(data.path(), path_str(&file));
    game.send("g").expect("share-code.txt");
    assert!(!game.text().contains("Copied"));
    assert_eq!(
        fs::read_to_string(data.path().join("share-code.txt")).unwrap().trim(),
        code_of(path_str(&file))
    );
}

#[test]
fn lists_take_the_keys_that_lists_do_elsewhere() {
    const HOME: &str = "\x1b[H";
    const END: &str = "\x1b[F";
    const SHIFT_TAB: &str = "\x1b[Z";
    const BACKSPACE: &str = "\x7f";
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("> Play")
        .send(END)
        .expect("> Quit")
        .send(SHIFT_TAB)
        .expect("> Settings")
        .send(HOME)
        .expect("> Play");
    game.type_one_by_one("\t\x0e").expect("> Windup Wizards").send("\r").expect("0/66 solved");
    game.send(SHIFT_TAB).expect("0/124 solved").send(END).expect("8-").send(HOME).expect("> 1-1 The Door");
    game.send("?")
        .expect("more ↓")
        .send(END)
        .wait_until("the end of the help", |game| !game.text().contains("more ↓"));
    game.type_one_by_one("q").expect("0/124 solved").send(BACKSPACE).expect("Daily puzzle");
}

#[test]
fn prompts_take_the_keys_that_a_shell_does() {
    const CTRL_LEFT: &str = "\x1b[1;5D";
    const CTRL_K: &str = "\x0b";
    const ALT_BACKSPACE: &str = "\x1b\x7f";
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings").type_one_by_one("pse").expect("Name of the pack").send("one two three four");
    game.send(CTRL_LEFT)
        .send(CTRL_K)
        .expect("one two three Enter")
        .send(ALT_BACKSPACE)
        .expect("one two Enter");
}

/// Terminal.app has no OSC 52, and no key that takes the mouse from a program.
#[test]
fn the_terminal_has_the_mouse_while_a_code_is_shown() {
    let data = temp_dir();
    let has_the_mouse =
        |game: &Terminal| game.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    let mut game = Terminal::play(data.path(), "the-door");
    game.wait_until("the game to take the mouse", has_the_mouse);
    assert!(!has_the_mouse(game.send("g").expect("Share code")));
    game.send("g").wait_until("the game to take it back", has_the_mouse);
}
