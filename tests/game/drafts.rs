//! The editor backs up unsaved changes as a draft. A draft comes back for its own level, and never for another.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::keyboard::*;
use crate::harness::routes::PAINT_A_LEVER;
use crate::harness::{
    Terminal, assert_contains, assert_not_contains, path_str, profile_dir, read_file, run, temp_dir,
};

const ROOM: &str = "Salo(title: \"Mine\", map: [\"....\", \"@..+\"])\n";

/// Opens `file` in the editor, and waits for the solver's verdict on it.
fn open_editor(data: &Path, file: &Path) -> Terminal {
    let mut editor = Terminal::open(data, &["edit", path_str(file)]);
    editor.expect("Solvable");
    editor
}

/// Paints a lever into `file`'s room, which makes the par 2, and quits without saving.
fn leave_a_draft(data: &Path, file: &Path) {
    let mut editor = open_editor(data, file);
    editor.press_keys(PAINT_A_LEVER).expect("par 2");
    editor.quit();
}

/// Saves the room that a new editor starts with, and returns its file.
fn save_a_new_room(data: &Path) -> PathBuf {
    let mut editor = Terminal::open(data, &["edit"]);
    editor.expect("par 1").press_keys(&[SAVE]).expect("Saved with");
    editor.quit();
    data.join("levels/my-room.ron")
}

#[test]
fn a_draft_of_an_older_text_replaces_the_file_only_after_asking() {
    let data = temp_dir();
    let file = data.path().join("a.ron");
    let changed = ROOM.replace("Mine", "Changed outside");
    for wants_the_draft in [false, true] {
        fs::write(&file, ROOM).unwrap();
        leave_a_draft(data.path(), &file);
        fs::write(&file, &changed).unwrap();

        let mut editor = open_editor(data.path(), &file);
        editor.expect("older draft?").expect("Changed outside");
        if wants_the_draft {
            editor.press_keys(&[YES]).expect("par 2");
            editor.press_keys(&[SAVE]).expect("Replace it?");
        } else {
            // Any key but yes declines.
            editor.press_keys(&[SAVE]).expect("The draft is kept as");
            assert!(profile_dir(data.path()).join("drafts/set-aside/mine.ron").exists());
        }
        editor.quit();

        assert_eq!(read_file(&file), changed);
    }
}

#[test]
fn a_new_level_does_not_get_the_draft_of_a_deleted_one_of_its_name() {
    for is_deleted_by_the_game in [true, false] {
        let data = temp_dir();
        let file = save_a_new_room(data.path());
        leave_a_draft(data.path(), &file);
        if is_deleted_by_the_game {
            run(data.path(), &["pack", "remove", "My levels"]);
        } else {
            fs::remove_file(&file).unwrap();
        }

        let namesake = save_a_new_room(data.path());
        let screen = open_editor(data.path(), &namesake).text();
        assert_contains(&screen, "par 1");
        assert_not_contains(&screen, "draft");

        if is_deleted_by_the_game {
            // Undoing the delete brings the first level back under a new name, with its draft.
            Terminal::open(data.path(), &[])
                .expect("Settings")
                .press_one_by_one(&[MY_LEVELS, UNDO])
                .expect("It is back");
            open_editor(data.path(), &file.with_file_name("my-room-2.ron"))
                .expect("An unsaved draft is back");
        }
    }
}

#[test]
fn a_draft_goes_with_a_copied_data_directory_and_with_a_renamed_file() {
    let data = temp_dir();
    let file = save_a_new_room(data.path());
    leave_a_draft(data.path(), &file);

    let copy = temp_dir();
    crate::saves::copy_dir(data.path(), copy.path());
    let roundabout_path = copy.path().join("levels/../levels/my-room.ron");
    open_editor(copy.path(), &roundabout_path).expect("An unsaved draft is back");

    let renamed = file.with_file_name("renamed.ron");
    fs::rename(&file, &renamed).unwrap();
    open_editor(data.path(), &renamed).expect("An unsaved draft is back");
}

#[test]
fn saving_a_new_level_never_takes_over_a_file_that_is_just_like_it() {
    let data = temp_dir();
    let first_file = save_a_new_room(data.path());
    let before = read_file(&first_file);

    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor.expect("par 1").press_keys(&[SAVE]).expect("Saved with");
    editor.press_keys(PAINT_A_LEVER).expect("par 2");
    editor.press_keys(&[SAVE]).expect("Saved with");

    assert_eq!(read_file(first_file), before);
}

#[test]
fn a_draft_that_cannot_be_stored_is_printed_as_a_code() {
    let not_a_directory = tempfile::NamedTempFile::new().unwrap();
    let mut editor = Terminal::open(not_a_directory.path(), &["edit"]);

    editor.expect("par 1").press_keys(PAINT_A_LEVER).expect("par 2");
    editor.press_keys(&[QUIT]).expect("salo edit salo2-");
}
