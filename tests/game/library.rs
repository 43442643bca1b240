//! Making a pack and looking after it, in real terminals.

use std::fs;

use crate::terminal::{ESC, Terminal};
use crate::{folder, salo, salo_with_input, text};

const CLEAR: &str = "\x15";
const DELETE: &str = "\x1b[3~";

fn wait_for_rows(game: &mut Terminal, titles: &[&str]) {
    game.wait_until(&titles.join(", "), |game| {
        let rows: Vec<String> = game.screen().rows(3, 30).map(|row| row.trim().to_owned()).collect();
        rows.windows(titles.len()).any(|shown| shown == titles)
    });
}

#[test]
fn a_two_sided_room_with_a_proven_need_goes_to_a_friend_in_a_pack_and_is_won_there() {
    let (data, friend) = (folder(), folder());
    let mut game = Terminal::open(data.path(), &["edit"]);
    game.expect("par 1").send("nss]e").expect("2 windows, par 4").expect("Needs lever A");
    game.send("!").expect("Claimed: it needs lever A");
    // A lever that starts on need not be pulled.
    game.send("\tsd").expect("A claim is broken: without lever A").send("ie").expect("WATCHING");
    game.send(ESC)
        .expect("EDITOR")
        .send("z")
        .expect("2 windows, par 4")
        .send("c")
        .expect("Saved with its par");
    let written = fs::read_to_string(data.path().join("levels/my-room.ron")).unwrap();
    assert!(written.contains(r#"needs: ["A"]"#), "{written}");

    let file = data.path().join("for-a-friend.txt");
    game.send("\t").expect("Brush").send(ESC).expect("My levels").send("p").expect("My levels and packs");
    game.press("ee")
        .expect("Export: the name that your friend sees")
        .press(&format!("{CLEAR}Two Views\rAnn\r{CLEAR}{}\r", text(&file)));
    game.expect("Wrote 1 level");

    assert_eq!(salo_with_input(friend.path(), &["pack", "install", text(&file)], "").code, 0);
    assert_eq!(salo(&["check", text(&friend.path().join("levels"))]).code, 0);
    let mut first = Terminal::open(friend.path(), &[]);
    first.expect("Two Views").send("sss\r").expect("1-1 My Room").send("\r").expect("Side 1 of 2");
    let mut second = Terminal::open(friend.path(), &[]);
    second.expect("Join 1-1 My Room").send("\r").expect("This is side 2 of 2").send("ec").expect("Saved.");
    first.expect("Window 2 saved").send("vddddde").expect("Solved in 4 acts in 2 windows");
    let listed = salo_with_input(friend.path(), &["pack", "list"], "").out;
    assert_eq!(listed, "Two Views by Ann: 1 level, 1 solved\n");
}

#[test]
fn levels_are_kept_copied_renamed_moved_reordered_deleted_brought_back_and_reopened() {
    let data = folder();
    let code = salo(&["show", "the-door", "--code"]).out;
    let mut game = Terminal::play(data.path(), code.trim());
    game.expect("+ keep").send("+").expect("Kept in My levels").send(ESC).expect("Salo rooms");
    game.send("p")
        .expect("My levels and packs")
        .send("sse")
        .expect("Name of the pack")
        .send("Doors\r")
        .expect("Made.");
    game.press("wessse")
        .expect("The Door copy")
        .press("esse")
        .send(&format!("{CLEAR}Second\r"))
        .expect("Renamed");
    game.press("esssssee").expect("Moved to Doors").press("wwesssssee");
    wait_for_rows(&mut game, &["Doors", "Second", "The Door"]);
    wait_for_rows(game.press("essssewe"), &["Doors", "The Door", "Second"]);
    game.send(DELETE).expect("Deleted The Door").send("z").expect("It is back");
    game.send("i").expect("EDITOR The Door").expect("the-door.ron");
    let listed = salo_with_input(data.path(), &["levels", "--all"], "").out;
    assert!(listed.contains("1-1   doors/the-door") && listed.contains("1-2   doors/second"), "{listed}");
}

#[test]
fn a_copy_of_any_level_can_be_edited_and_counts_as_help() {
    let data = folder();
    let mut game = Terminal::play(data.path(), "out-of-step");
    game.send("i")
        .expect("Edit a copy?")
        .send("y")
        .expect("EDITOR")
        .expect("par 5")
        .send("c")
        .expect("your solution");
    assert!(data.path().join("levels/out-of-step.ron").exists());
    Terminal::play(data.path(), "out-of-step").send("wecvedde").expect("with help");
}
