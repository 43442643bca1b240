//! Which pack replaces which, and what a player keeps when one does.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::TempDir;

use crate::{Ran, folder, play, run, text};

/// Somebody with a data directory, who makes levels in My levels.
pub struct Author(TempDir);

impl Author {
    pub fn new() -> Self {
        Self(folder())
    }

    pub fn data(&self) -> &Path {
        self.0.path()
    }

    /// Each level is a title and the one row of its map.
    pub fn makes(&self, levels: &[(&str, &str)]) -> &Self {
        let own = self.data().join("levels");
        fs::create_dir_all(&own).unwrap();
        (0..9).for_each(|number| _ = fs::remove_file(own.join(format!("{number}.ron"))));
        for (number, (title, row)) in levels.iter().enumerate() {
            let level = format!(r#"(title: "{title}", map: ["{row}"])"#);
            fs::write(own.join(format!("{number}.ron")), level).unwrap();
        }
        self
    }

    pub fn exports(&self, file: &str, more: &[&str]) -> PathBuf {
        let file = self.data().join(file);
        let ran = run(self.data(), &[&["pack", "export", "My levels", "--out", text(&file)], more].concat());
        assert_eq!(ran.code, 0, "{}", ran.err);
        file
    }
}

pub fn install(data: &Path, file: &Path) -> Ran {
    run(data, &["pack", "install", text(file)])
}

/// The file as the last release wrote it.
fn without_its_edition(file: PathBuf) -> PathBuf {
    let text = fs::read_to_string(&file).unwrap().replace("format 2", "format 1");
    let lines = text.lines().filter(|line| !line.starts_with("[edition]"));
    fs::write(&file, Vec::from_iter(lines).join("\n")).unwrap();
    file
}

#[test]
fn one_friends_pack_does_not_replace_anothers() {
    let as_it_is: fn(PathBuf) -> PathBuf = |file| file;
    for (more, written) in [(&[][..], as_it_is), (&["--author", "Sam"], as_it_is), (&[], without_its_edition)]
    {
        let (data, first, second) = (folder(), Author::new(), Author::new());
        install(data.path(), &written(first.makes(&[("My Room", "@.+")]).exports("a.txt", more)));
        let refused =
            install(data.path(), &written(second.makes(&[("My Room", "@..+")]).exports("b.txt", more)));
        assert!(refused.code == 2 && refused.err.contains("another pack"), "{more:?}: {}", refused.out);
    }
}

#[test]
fn a_pack_replaces_itself_however_much_it_has_changed() {
    let (data, author) = (folder(), Author::new());
    install(data.path(), &author.makes(&[("One", "@.+")]).exports("a.txt", &[]));
    let said = install(data.path(), &author.makes(&[("Two", "@..+")]).exports("a.txt", &[])).out;
    assert!(said.starts_with("Replaced") && said.ends_with("Added: Two.\nRemoved: One.\n"), "{said}");
}

#[test]
fn an_export_remembers_its_author_and_is_the_same_file_while_nothing_has_changed() {
    let author = Author::new();
    let first = author.makes(&[("One", "@.+")]).exports("a.txt", &["--author", "Ann"]);
    assert_eq!(fs::read_to_string(author.exports("b.txt", &[])).unwrap(), fs::read_to_string(first).unwrap());
}

#[test]
fn a_friends_changes_to_a_pack_are_not_its_authors_next_version() {
    let (data, friend, author) = (folder(), folder(), Author::new());
    let file = author.makes(&[("One", "@.+")]).exports("a.txt", &["--name", "Gift"]);
    install(data.path(), &file);
    install(friend.path(), &file);
    fs::write(friend.path().join("levels/gift/more.ron"), r#"(title: "More", map: ["@+"])"#).unwrap();
    run(friend.path(), &["pack", "export", "Gift", "--out", text(&file)]);
    assert!(install(data.path(), &file).err.contains("another pack"));
}

#[test]
fn an_update_lists_its_changes_and_keeps_what_was_solved_and_going_back_asks() {
    let as_it_is: fn(PathBuf) -> PathBuf = |file| file;
    for written in [as_it_is, without_its_edition] {
        let (data, author) = (folder(), Author::new());
        let (data, more) = (data.path(), ["--name", "Gift", "--author", "Ann"]);
        let version =
            |file, row| written(author.makes(&[("Hall", row), ("Yard", "@..+")]).exports(file, &more));
        let versions = [version("1.txt", "@+."), version("2.txt", "@+#"), version("3.txt", "@+##")];
        install(data, &versions[0]);
        assert!(play(data, "gift/hall", "use").contains("Solved"));
        for update in &versions[1..] {
            let said = install(data, update).out;
            assert!(said.ends_with("Changed: Hall (you solved an earlier version).\n"), "{said}");
        }
        assert!(run(data, &["levels", "--all"]).out.contains("solved an earlier version"));
        let listed = &run(data, &["pack", "list", "--json"]).json()[0];
        assert_eq!((&listed["solved"], &listed["solved_earlier"]), (&json!(0), &json!(1)));
        #[cfg(unix)]
        crate::terminal::Terminal::open(data, &[])
            .expect("Gift")
            .press("sss\r")
            .expect("You solved an earlier version");

        let refused = install(data, &versions[0]);
        assert!(refused.code == 2 && refused.err.contains("a newer version"), "{}", refused.out);
        assert_eq!(run(data, &["pack", "install", text(&versions[0]), "--replace"]).code, 0);
        assert_eq!(run(data, &["pack", "list"]).out, "Gift by Ann: 2 levels, 1 solved\n");
        assert!(install(data, &versions[2]).out.starts_with("Replaced"));
    }
}

#[cfg(unix)]
#[test]
fn an_export_in_the_game_writes_over_no_other_pack() {
    let (friend, author) = (Author::new(), Author::new());
    let file = friend.makes(&[("One", "@.+")]).exports("my-levels.txt", &[]);
    let theirs = fs::read(&file).unwrap();
    let mut game = crate::terminal::Terminal::open(author.makes(&[("Two", "@+")]).data(), &[]);
    game.expect("Settings").press(&format!("pee\rBo\r\x15{}\r", text(&file))).expect("holds another pack");
    assert_eq!(fs::read(&file).unwrap(), theirs);
    assert!(fs::read_to_string(author.exports("b.txt", &[])).unwrap().contains("[author] Bo"));
}

#[test]
fn continue_opens_the_room_as_an_update_has_left_it() {
    let (data, author) = (folder(), Author::new());
    let (data, more) = (data.path(), ["--name", "Gift"]);
    install(data, &author.makes(&[("Hall", "@...+"), ("Yard", "@..+")]).exports("1.txt", &more));
    play(data, "gift/hall", "right");
    // The room has moved to another file too.
    install(
        data,
        &author.makes(&[("Porch", "@.+"), ("Hall", "@+"), ("Yard", "@..+")]).exports("2.txt", &more),
    );
    let copy = folder();
    crate::saves::copy(data, copy.path());

    let said = crate::salo_with_input(copy.path(), &["--plain"], "use\nnext").out;
    assert!(said.contains("Solved") && said.contains("1-3 Yard"), "{said}");
    #[cfg(unix)]
    {
        let mut game = crate::terminal::Terminal::open(data, &[]);
        game.expect("Continue 1-1 Hall").press("\r").expect("1-2 Hall").press("\r").expect("Solved");
        game.quit();
        assert_eq!(run(data, &["pack", "list"]).out, "Gift: 3 levels, 1 solved\n");
    }
}

#[test]
fn continue_opens_a_level_file_as_it_has_been_edited() {
    let (data, files) = (folder(), folder());
    let file = files.path().join("a.ron");
    fs::write(&file, r#"(title: "Before", map: ["@...+"])"#).unwrap();
    play(data.path(), text(&file), "right");
    fs::write(&file, r#"(title: "After", map: ["@+"])"#).unwrap();
    let resumed = || crate::salo_with_input(data.path(), &["--plain"], "").out;
    assert!(resumed().starts_with("Salo: After"));
    fs::remove_file(&file).unwrap();
    assert!(resumed().starts_with("Salo: After"));
}
