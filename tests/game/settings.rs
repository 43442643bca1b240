//! The settings screen, and what it does to a file that the player has typed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::keyboard::*;
use crate::harness::routes::OPEN_THE_SETTINGS;
use crate::harness::{Terminal, assert_not_contains, profile_dir, read_file, share_code, temp_dir};

const TYPED_FILE: &str = r#"// Mine.
Settings(
    theme: Standard, // for now
    keys: {
        // As in my editor.
        "save": ["ctrl+s"],
    },
)
"#;

// The screen opens on the theme. Four more options follow, then "all keys", and then the actions.
const NEXT_THEME: &[Key] = &[ENTER];
const RESET_ALL_KEYS: &[Key] = &[DOWN.times(5), ENTER];
const ADD_A_KEY_FOR_UP: &[Key] = &[DOWN.times(6), ENTER];

/// Writes [`TYPED_FILE`] as the player's settings, and returns its path.
fn write_typed_file(data: &Path) -> PathBuf {
    fs::create_dir_all(profile_dir(data)).unwrap();
    let file = profile_dir(data).join("settings.ron");
    fs::write(&file, TYPED_FILE).unwrap();
    file
}

fn open_settings_screen(data: &Path) -> Terminal {
    let mut game = Terminal::open(data, &[]);
    game.expect("Settings").press_keys(OPEN_THE_SETTINGS).expect("animation");
    game
}

#[test]
fn a_change_leaves_the_rest_of_the_file_as_it_was_typed() {
    let data = temp_dir();
    let file = write_typed_file(data.path());
    let mut game = open_settings_screen(data.path());

    game.press_keys(NEXT_THEME).expect("ColorBlind");
    game.quit();
    assert_eq!(read_file(file), TYPED_FILE.replace("Standard", "ColorBlind"));
}

#[test]
fn a_new_key_leaves_what_has_been_typed_into_the_file_since_the_game_began() {
    let data = temp_dir();
    let mut game = open_settings_screen(data.path());
    let file = write_typed_file(data.path());

    game.press_keys(ADD_A_KEY_FOR_UP).expect("New key");
    game.press_keys(&[typed("9")]).expect("9 ↑");
    game.quit();
    let expected =
        TYPED_FILE.replace("keys: {\n", "keys: {\n        \"up\": [\"9\", \"up\", \"w\", \"k\"],\n");
    assert_eq!(read_file(file), expected);
}

#[test]
fn resetting_the_keys_asks_first() {
    let data = temp_dir();
    let file = write_typed_file(data.path());
    let mut game = open_settings_screen(data.path());

    game.press_keys(RESET_ALL_KEYS).expect("Reset all keys?");
    assert_eq!(read_file(&file), TYPED_FILE);

    game.press_keys(&[YES]).expect("C F5");
    game.quit();
    assert_not_contains(&read_file(file), "ctrl+s");
}

#[test]
fn a_share_code_that_is_typed_slowly_changes_no_setting() {
    let data = temp_dir();
    let mut game = open_settings_screen(data.path());

    game.type_one_by_one(&share_code("first-gust")).expect("First Gust");
    game.quit();
    assert!(!profile_dir(data.path()).join("settings.ron").exists());
}
