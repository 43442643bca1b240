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
