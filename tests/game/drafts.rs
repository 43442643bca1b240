//! An unsaved draft comes back for its own level, and for no other text.

use std::fs;
use std::path::{Path, PathBuf};

use crate::terminal::Terminal;
use crate::{folder, run, text};

const ROOM: &str = "Salo(title: \"Mine\", map: [\"....\", \"@..+\"])\n";

fn edit(data: &Path, file: &Path) -> Terminal {
    let mut editor = Terminal::open(data, &["edit", text(file)]);
    editor.expect("Solvable");
    editor
}

/// Paints a lever, which makes the par 2, and quits without saving.
fn leave_a_draft(data: &Path, file: &Path) {
    let mut editor = edit(data, file);
    editor.send("]e").expect("par 2");
    editor.quit();
}

/// Saves the editor's first room as it is.
fn save_my_room(data: &Path) -> PathBuf {
    let mut editor = Terminal::open(data, &["edit"]);
    editor.expect("par 1").send("c").expect("Saved with");
    editor.quit();
    data.join("levels/my-room.ron")
}

#[test]
fn a_draft_of_an_older_text_replaces_the_file_only_after_asking() {
    let data = folder();
    let file = data.path().join("a.ron");
    let changed = ROOM.replace("Mine", "Changed outside");
    for wants_the_draft in [false, true] {
        fs::write(&file, ROOM).unwrap();
        leave_a_draft(data.path(), &file);
        fs::write(&file, &changed).unwrap();
        let mut editor = edit(data.path(), &file);
        editor.expect("older draft?").expect("Changed outside");
        if wants_the_draft {
            editor.send("y").expect("par 2").send("c").expect("Replace it?");
        } else {
            editor.send("c").expect("The draft is kept as");
            assert!(data.path().join("profiles/default/drafts/set-aside/mine.ron").exists());
        }
        editor.quit();
        assert_eq!(fs::read_to_string(&file).unwrap(), changed);
    }
}

#[test]
fn a_new_level_does_not_get_the_draft_of_a_deleted_one_of_its_name() {
    for is_deleted_by_the_game in [true, false] {
        let data = folder();
        let file = save_my_room(data.path());
        leave_a_draft(data.path(), &file);
        if is_deleted_by_the_game {
            run(data.path(), &["pack", "remove", "My levels"]);
        } else {
            fs::remove_file(&file).unwrap();
        }
        let screen = edit(data.path(), &save_my_room(data.path())).text();
        assert!(screen.contains("par 1") && !screen.contains("draft"), "{screen}");
        if is_deleted_by_the_game {
            Terminal::open(data.path(), &[]).expect("Settings").press("pz").expect("It is back");
            edit(data.path(), &file.with_file_name("my-room-2.ron")).expect("An unsaved draft is back");
        }
    }
}

#[test]
fn a_draft_goes_with_a_copied_data_directory_and_with_a_renamed_file() {
    let (data, copy) = (folder(), folder());
    let file = save_my_room(data.path());
    leave_a_draft(data.path(), &file);
    crate::saves::copy(data.path(), copy.path());
    edit(copy.path(), &copy.path().join("levels/../levels/my-room.ron")).expect("An unsaved draft is back");

    let renamed = file.with_file_name("renamed.ron");
    fs::rename(&file, &renamed).unwrap();
    edit(data.path(), &renamed).expect("An unsaved draft is back");
}

#[test]
fn saving_a_new_level_never_takes_over_a_file_that_is_just_like_it() {
    let data = folder();
    let first = save_my_room(data.path());
    let before = fs::read_to_string(&first).unwrap();
    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor
        .expect("par 1")
        .send("c")
        .expect("Saved with")
        .send("]e")
        .expect("par 2")
        .send("c")
        .expect("Saved with");
    assert_eq!(fs::read_to_string(first).unwrap(), before);
}

#[test]
fn a_draft_that_cannot_be_stored_is_printed_as_a_code() {
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    let mut editor = Terminal::open(in_the_way.path(), &["edit"]);
    editor.expect("par 1").send("]e").expect("par 2").send("\x03").expect("salo edit salo1-");
}
