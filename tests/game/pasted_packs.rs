//! Packs and files that are pasted or dragged into the game.

use std::fs;

use crate::pack_files::{THREE_ROOMS, TWO};
use crate::pack_updates::{Author, install};
use crate::terminal::Terminal;
use crate::{folder, run, text};

fn paste<'a>(game: &'a mut Terminal, text: &str) -> &'a mut Terminal {
    game.send(&format!("\x1b[200~{text}\x1b[201~"))
}

#[test]
fn a_pasted_pack_is_offered_and_installed_on_a_yes() {
    let (data, author) = (folder(), Author::new());
    let pack = fs::read_to_string(author.makes(&THREE_ROOMS).exports("a.txt", &["--name", "Gift"])).unwrap();
    let mut game = Terminal::play(data.path(), "the-door");
    paste(&mut game, &pack).expect("Install this pack?").expect("Gift: 3 levels.").send("n");
    game.wait_until("the question to close", |game| !game.text().contains("Install this pack?"));
    assert!(run(data.path(), &["pack", "list"]).out.starts_with("You have no packs"));

    let in_a_reply = String::from_iter(pack.lines().map(|line| format!("> {line}\r")));
    let (first, rest) = in_a_reply.split_at(in_a_reply.rfind("> [level]").unwrap());
    paste(&mut game, first).expect("Share code");
    paste(&mut game, rest).expect("Install this pack?").send("y").expect("Three");
    assert!(run(data.path(), &["pack", "list"]).out.starts_with("Gift: 3 levels"));
}

#[test]
fn a_pasted_pack_leaves_another_of_its_name_and_updates_its_own() {
    let (data, ann, bob) = (folder(), Author::new(), Author::new());
    install(data.path(), &ann.makes(&THREE_ROOMS[..1]).exports("a.txt", &["--name", "Gift"]));
    let mut game = Terminal::open(data.path(), &[]);
    let bobs = |rooms| fs::read_to_string(bob.makes(rooms).exports("a.txt", &["--name", "Gift"])).unwrap();
    paste(game.expect("Settings"), &bobs(&THREE_ROOMS[1..2])).expect("`Gift 2`").send("y").expect("Two");
    paste(&mut game, &bobs(&THREE_ROOMS[1..])).expect("Added: Three.").send("y").expect("1-2");
    let list = run(data.path(), &["pack", "list"]).out;
    assert_eq!(list, "Gift: 1 level, 0 solved\nGift 2: 2 levels, 0 solved\n");
}

#[test]
fn a_file_that_is_dragged_into_the_game_is_opened() {
    let (data, author) = (folder(), Author::new());
    let (pack, level) = (author.makes(&THREE_ROOMS).exports("a b.txt", &[]), data.path().join("two.ron"));
    fs::write(&level, TWO).unwrap();
    let mut game = Terminal::open(data.path(), &[]);
    paste(game.expect("Settings"), text(&level)).expect("Two");
    paste(&mut game, &format!("'{}' ", text(&pack))).expect("Install this pack?");
}
