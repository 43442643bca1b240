//! Making a pack and arranging it on the "My levels and packs" screen.

use crate::harness::keyboard::*;
use crate::harness::packs::{install, pack_list};
use crate::harness::routes::{OPEN_THE_FIRST_PACK, WIN_OUT_OF_STEP};
use crate::harness::{Terminal, assert_contains, path_str, read_file, run, salo, share_code, temp_dir};

// Each of these opens the menu of the highlighted level, and chooses one of its rows.
const RENAME_LEVEL: &[Key] = &[USE, DOWN.times(2), USE];
const COPY_LEVEL: &[Key] = &[USE, DOWN.times(3), USE];
const REORDER_LEVEL: &[Key] = &[USE, DOWN.times(4), USE];
/// This one also chooses the first place that "Move to..." offers.
const MOVE_LEVEL: &[Key] = &[USE, DOWN.times(5), USE, USE];

/// Waits until the list at the left of the screen has `titles` on consecutive rows.
fn wait_for_rows(game: &mut Terminal, titles: &[&str]) {
    const FIRST_COLUMN: u16 = 3;
    const WIDTH: u16 = 30;
    game.wait_until(&titles.join(", "), |game| {
        let rows: Vec<String> =
            game.screen().rows(FIRST_COLUMN, WIDTH).map(|row| row.trim().to_owned()).collect();
        rows.windows(titles.len()).any(|shown| shown == titles)
    });
}

#[test]
fn a_two_sided_room_with_a_proven_need_goes_to_a_friend_in_a_pack_and_is_won_there() {
    let data = temp_dir();
    let mut author = Terminal::open(data.path(), &["edit"]);
    author.expect("par 1");

    // Paint a lever on a second side, and claim that the room needs it.
    author.press_keys(&[ADD_SIDE, DOWN.times(2), NEXT_BRUSH, USE]);
    author.expect("2 windows, par 4").expect("Needs lever A");
    author.press_keys(&[CLAIM]).expect("Claimed: it needs lever A");

    // A lever that starts on need not be pulled. Watch the solution that shows it, and undo the change.
    author.press_keys(&[TOGGLE_FIELDS, DOWN, RIGHT]).expect("A claim is broken: without lever A");
    author.press_keys(&[FINDINGS, USE]).expect("Watching");
    author.press_keys(&[ESC]).expect("Editing");
    author.press_keys(&[UNDO]).expect("2 windows, par 4");

    author.press_keys(&[SAVE]).expect("Saved with its par");
    assert_contains(&read_file(data.path().join("levels/my-room.ron")), r#"needs: ["A"]"#);

    // Leave the editor, and export "My levels". The export asks for a name, an author and a file.
    let pack_file = data.path().join("for-a-friend.txt");
    author.press_keys(&[TOGGLE_FIELDS]).expect("Red ─");
    author.press_keys(&[ESC]).expect("My levels");
    author.press_keys(&[MY_LEVELS]).expect("My levels and packs");
    author.press_one_by_one(&[USE, USE]).expect("Export: the name that your friend sees");
    let name = [CLEAR_FIELD, typed("Two Views"), ENTER];
    let author_name = [typed("Ann"), ENTER];
    let file = [CLEAR_FIELD, typed(path_str(&pack_file)), ENTER];
    author.press_one_by_one(&[&name[..], &author_name, &file].concat()).expect("Wrote 1 level");

    let friend = temp_dir();
    install(friend.path(), &pack_file).assert_code(0);
    salo(&["check", path_str(&friend.path().join("levels"))]).assert_code(0);

    // The friend wins the room in two terminals.
    let mut first = Terminal::open(friend.path(), &[]);
    first.expect("Two Views").press_keys(OPEN_THE_FIRST_PACK).expect("1-1 My Room");
    first.press_keys(&[ENTER]).expect("Side 1 of 2");
    let mut second = Terminal::open(friend.path(), &[]);
    second.expect("Join 1-1 My Room").press_keys(&[ENTER]).expect("This is side 2 of 2");
    second.press_keys(&[USE, SAVE]).expect("Saved");
    first.expect("Window 2 saved").press_keys(&[LOAD, RIGHT.times(5), USE]);
    first.expect("Solved in 4 acts in 2 windows");
    assert_eq!(pack_list(friend.path()), "Two Views by Ann: 1 level, 1 solved\n");
}

#[test]
fn levels_are_kept_copied_renamed_moved_reordered_deleted_brought_back_and_reopened() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), &share_code("the-door"));
    game.expect("+ keep").press_keys(&[ADD_TO_LIBRARY]).expect("Kept in My levels");
    game.press_keys(&[ESC]).expect("Salo rooms");
    game.press_keys(&[MY_LEVELS]).expect("My levels and packs");

    // The last row makes a new pack.
    game.press_keys(&[DOWN.times(2), USE]).expect("Name of the pack");
    game.type_line("Doors").expect("Made.");

    // Copy the level, and rename the copy.
    game.press_one_by_one(&[&[UP], COPY_LEVEL].concat()).expect("The Door copy");
    game.press_one_by_one(RENAME_LEVEL);
    game.press_keys(&[CLEAR_FIELD, typed("Second"), ENTER]).expect("Renamed");

    // Move the copy into the pack, and then the original.
    game.press_one_by_one(MOVE_LEVEL).expect("Moved to Doors");
    game.press_one_by_one(&[&[UP.times(2)], MOVE_LEVEL].concat());
    wait_for_rows(&mut game, &["Doors", "Second", "The Door"]);

    game.press_one_by_one(&[REORDER_LEVEL, &[UP, USE]].concat());
    wait_for_rows(&mut game, &["Doors", "The Door", "Second"]);

    game.press_keys(&[DELETE]).expect("Deleted The Door");
    game.press_keys(&[UNDO]).expect("It is back");
    game.press_keys(&[EDIT]).expect("Editing The Door").expect("the-door.ron");

    let levels = run(data.path(), &["levels", "--all"]).stdout;
    assert_contains(&levels, "1-1   doors/the-door");
    assert_contains(&levels, "1-2   doors/second");
}

#[test]
fn a_new_level_in_a_pack_opens_in_the_editor_and_is_saved_at_the_end_of_that_pack() {
    const NEW_LEVEL: &[Key] = &[USE, DOWN.times(3), USE];
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").press_keys(&[MY_LEVELS]).expect("My levels and packs");
    game.press_keys(&[DOWN, USE]).expect("Name of the pack");
    game.type_line("Doors").expect("Made.");

    game.press_one_by_one(NEW_LEVEL).expect("Name of the level");
    game.type_line("Zig").expect("Editing Zig").expect("par 1");
    game.press_keys(&[SAVE]).expect("Saved with its par");
    game.press_keys(&[ESC]).expect("My levels and packs");

    game.press_one_by_one(&[&[UP], NEW_LEVEL].concat()).expect("Name of the level");
    game.type_line("Alcove").expect("Editing Alcove").press_keys(&[ESC]);
    wait_for_rows(&mut game, &["Doors", "Zig", "Alcove"]);
    assert_contains(&read_file(data.path().join("levels/doors/zig.ron")), "par: 1");
}

#[test]
fn a_copy_of_any_level_can_be_edited_and_counts_as_help() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "out-of-step");

    game.press_keys(&[EDIT]).expect("Edit a copy?");
    game.press_keys(&[YES]).expect("Editing").expect("par 5");
    game.press_keys(&[SAVE]).expect("your solution");
    assert!(data.path().join("levels/out-of-step.ron").exists());

    Terminal::play(data.path(), "out-of-step").press_keys(WIN_OUT_OF_STEP).expect("with help");
}
