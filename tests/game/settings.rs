//! The settings screen, and what it does to a file that the player has typed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::folder;
use crate::terminal::Terminal;

const TYPED: &str = "// Mine.\nSettings(\n    theme: Standard, // for now\n    keys: {\n        \
                     // As in my editor.\n        \"save\": [\"ctrl+s\"],\n    },\n)\n";

fn typed_settings(data: &Path) -> PathBuf {
    let profile = data.join("profiles/default");
    fs::create_dir_all(&profile).unwrap();
    fs::write(profile.join("settings.ron"), TYPED).unwrap();
    profile.join("settings.ron")
}

fn settings_screen(data: &Path) -> Terminal {
    let mut game = Terminal::open(data, &[]);
    game.expect("Settings").send("ssssss\r").expect("animation");
    game
}

#[test]
fn a_change_leaves_the_rest_of_the_file_as_it_was_typed() {
    let data = folder();
    let file = typed_settings(data.path());
    let mut game = settings_screen(data.path());
    game.send("\r").expect("ColorBlind");
    game.quit();
    assert_eq!(fs::read_to_string(file).unwrap(), TYPED.replace("Standard", "ColorBlind"));
}

#[test]
fn a_new_key_leaves_what_has_been_typed_into_the_file_since_the_game_began() {
    let data = folder();
    let mut game = settings_screen(data.path());
    let file = typed_settings(data.path());
    game.send("ssssss\r").expect("New key").send("0").expect("0 ↑");
    game.quit();
    let expected = TYPED.replace("keys: {\n", "keys: {\n        \"up\": [\"0\", \"up\", \"w\", \"k\"],\n");
    assert_eq!(fs::read_to_string(file).unwrap(), expected);
}

#[test]
fn a_reset_of_the_keys_asks() {
    let data = folder();
    let file = typed_settings(data.path());
    let mut game = settings_screen(data.path());
    game.send("sssss\r").expect("Reset all keys?");
    assert_eq!(fs::read_to_string(&file).unwrap(), TYPED);
    game.send("y").expect("C F5");
    game.quit();
    assert!(!fs::read_to_string(file).unwrap().contains("ctrl+s"));
}

#[test]
fn a_share_code_that_is_typed_slowly_changes_no_setting() {
    let data = folder();
    let mut game = settings_screen(data.path());
    game.press(crate::salo(&["show", "first-gust", "--code"]).out.trim()).expect("First Gust");
    game.quit();
    assert!(!data.path().join("profiles/default/settings.ron").exists());
}
