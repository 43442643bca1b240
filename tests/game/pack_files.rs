//! A pack is checked and played whole, in whatever form it has come.

use std::fs;

use crate::pack_updates::{Author, install};
use crate::{folder, play, run, salo, text};

const THREE_ROOMS: [(&str, &str); 3] = [("One", "@+"), ("Two", "@.+"), ("Three", "@..+")];

#[test]
fn a_check_by_a_packs_name_proves_every_room() {
    let (data, author) = (folder(), Author::new());
    install(data.path(), &author.makes(&THREE_ROOMS).exports("a.txt", &["--name", "A Gift"]));
    let false_par = r#"(title: "Three", par: 7, map: ["@..+"])"#;
    fs::write(data.path().join("levels/a-gift/03-three.ron"), false_par).unwrap();
    for name in ["a-gift", "A Gift"] {
        let ran = run(data.path(), &["check", name]);
        assert!(ran.code == 1 && ran.out.ends_with("3 files checked, 1 with faults\n"), "{}", ran.out);
    }
    assert!(run(data.path(), &["check", "a-gift/two"]).out.ends_with("1 file checked, 0 with faults\n"));
    assert!(run(author.data(), &["check", "my-levels"]).out.ends_with("3 files checked, 0 with faults\n"));
}

#[test]
fn a_pack_file_is_checked_room_by_room() {
    let files = folder();
    let (level, pack) = (files.path().join("a.ron"), files.path().join("pack.txt"));
    let code_of = |written: &str| {
        fs::write(&level, written).unwrap();
        salo(&["show", text(&level), "--code"]).out
    };
    let (good, bad) =
        (code_of(r#"(title: "Good", map: ["@+"])"#), code_of(r#"(title: "Bad", map: ["@#+"])"#));
    fs::write(&pack, format!("[salo-pack] format 1 [name] A [world] A [level] {good} [level] {bad} [end] 2"))
        .unwrap();
    let ran = salo(&["check", text(&pack)]);
    assert!(ran.code == 1 && ran.err.contains("pack.txt: 1-2 Bad: the level cannot be won"), "{}", ran.err);
    assert!(ran.out.ends_with("2 levels checked, 1 with faults\n"), "{}", ran.out);
    assert_eq!(salo(&["check", text(&pack), "--json"]).json()[1]["room"], "1-2 Bad");
}

#[test]
fn a_pack_file_is_played_in_order_without_being_installed() {
    let (data, author) = (folder(), Author::new());
    let file = author.makes(&THREE_ROOMS).exports("a.txt", &[]);
    assert!(play(data.path(), text(&file), "use\nnext").contains("Salo: 1-2 Two"));
    assert!(play(data.path(), text(&file), "").starts_with("Salo: 1-2 Two"));
    assert!(run(data.path(), &["pack", "list"]).out.starts_with("You have no packs"));
}

#[test]
fn a_level_whose_note_speaks_of_packs_is_a_level() {
    let data = folder();
    let level = data.path().join("a.ron");
    fs::write(&level, r#"(title: "A", note: "See [salo-pack] files.", map: ["@+"])"#).unwrap();
    assert!(install(data.path(), &level).out.starts_with("Added A"));
}
