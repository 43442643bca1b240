//! Packs and files that are pasted or dragged into the game.

use std::fs;

use crate::harness::keyboard::{NO, YES};
use crate::harness::packs::{Author, ROOM_TWO, THREE_ROOMS, install, pack_list};
use crate::harness::{
    Terminal, assert_starts_with, level_row, path_str, play, profile_dir, read_file, temp_dir,
};

#[test]
fn a_pasted_pack_is_offered_and_installed_on_a_yes() {
    let data = temp_dir();
    let author = Author::new();
    let pack = read_file(author.write_levels(&THREE_ROOMS).export("a.txt", &["--name", "Gift"]));
    let mut game = Terminal::play(data.path(), "the-door");

    game.paste(&pack).expect("Install this pack?").expect("Gift: 3 levels.");
    game.press_keys(&[NO]).expect_gone("Install this pack?");
    assert_starts_with(&pack_list(data.path()), "You have no packs");

    // Paste it again, quoted as in a reply to an email, and in two parts.
    let quoted: String = pack.lines().map(|line| format!("> {line}\r")).collect();
    let (first_part, second_part) = quoted.split_at(quoted.rfind("> [level]").unwrap());
    game.paste(first_part).expect("Share code");
    game.paste(second_part).expect("Install this pack?");
    game.press_keys(&[YES]).expect("Three");
    assert_starts_with(&pack_list(data.path()), "Gift: 3 levels");
}

#[test]
fn a_pasted_pack_leaves_another_of_its_name_and_updates_its_own() {
    let data = temp_dir();
    let ann = Author::new();
    let bob = Author::new();
    let bobs_pack = |rooms| read_file(bob.write_levels(rooms).export("a.txt", &["--name", "Gift"]));
    install(data.path(), &ann.write_levels(&THREE_ROOMS[..1]).export("a.txt", &["--name", "Gift"]));
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings");

    // Bob's pack has the name of Ann's, so it gets another.
    game.paste(&bobs_pack(&THREE_ROOMS[1..2])).expect("`Gift 2`");
    game.press_keys(&[YES]).expect("Two");

    // His next version replaces his first.
    game.paste(&bobs_pack(&THREE_ROOMS[1..])).expect("Added: Three.");
    game.press_keys(&[YES]).expect("1-2");

    assert_eq!(pack_list(data.path()), "Gift: 1 level, 0 solved\nGift 2: 2 levels, 0 solved\n");
}

/// When a file is dragged onto a terminal, the terminal pastes its path, in quotes if it has a space.
#[test]
fn a_file_that_is_dragged_into_the_game_is_opened() {
    let data = temp_dir();
    let author = Author::new();
    let pack_file = author.write_levels(&THREE_ROOMS).export("a b.txt", &[]);
    let level_file = data.path().join("two.ron");
    fs::write(&level_file, ROOM_TWO).unwrap();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings");

    game.paste(path_str(&level_file)).expect("Two");
    game.paste(&format!("'{}' ", path_str(&pack_file))).expect("Install this pack?");
}

#[test]
fn progress_that_is_dragged_into_the_game_is_merged() {
    let elsewhere = temp_dir();
    play(elsewhere.path(), "the-door", "right down right right right right up use");
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Settings");

    game.paste(path_str(&profile_dir(elsewhere.path()).join("progress.ron"))).expect("are added to yours");
    assert_eq!(level_row(data.path(), "the-door")["best"], 1);
}
