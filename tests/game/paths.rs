//! Paths as people give them out of habit.

use std::fs;
use std::path::Path;

use crate::pack_updates::{Author, install};
use crate::terminal::{self, Terminal};
use crate::{Ran, command, feed, folder, run, text};

const LEVEL: &str = r#"(title: "Hall", map: ["@+"])"#;

/// Runs in the folder `here` of a home.
fn at_home(home: &Path, data: &Path, args: &[&str], input: &str) -> Ran {
    fs::create_dir_all(home.join("here")).unwrap();
    feed(command(data, args).env("HOME", home).current_dir(home.join("here")), input)
}

#[test]
fn a_tilde_that_no_shell_has_read_is_the_home_folder() {
    let (home, author) = (folder(), Author::new());
    let (home, data) = (home.path(), author.makes(&[("One", "@+")]).data());
    at_home(home, data, &["pack", "export", "My levels", "--out=~/gift.txt"], "");
    assert_eq!(at_home(home, Path::new("~/data"), &["pack", "install", "~/gift.txt"], "").code, 0);
    assert!(home.join("data/levels").is_dir() && !home.join("here/~").exists());

    // What an earlier release has put in a folder called `~` is still found.
    fs::create_dir(home.join("here/~")).unwrap();
    fs::rename(home.join("data"), home.join("here/~/data")).unwrap();
    assert!(at_home(home, Path::new("~/data"), &["pack", "list"], "").out.contains("1 level"));
}

#[test]
fn a_dash_is_standard_input_and_never_becomes_a_file() {
    let (data, author) = (folder(), Author::new());
    let export = ["pack", "export", "My levels", "--out", "-"];
    let pack = at_home(data.path(), author.makes(&[("One", "@+")]).data(), &export, "").out;
    for (args, input) in
        [(&["pack", "install", "-"][..], &*pack), (&["check", "-"], &pack), (&["solve", "-"], LEVEL)]
    {
        assert_eq!(at_home(data.path(), data.path(), args, input).code, 0, "{args:?}");
    }
    let refused = at_home(data.path(), data.path(), &["generate", "--out", "-"], "");
    assert!(refused.code == 2 && !data.path().join("here/-").exists(), "{}", refused.out);
}

#[test]
fn an_export_to_a_folder_names_the_file_and_a_packs_name_may_end_in_a_slash() {
    let (data, author) = (folder(), Author::new());
    let sent = author.makes(&[("One", "@+")]).exports("to send/", &["--name", "Gift"]);
    assert_eq!(install(data.path(), &sent.join("gift.txt")).code, 0);
    for args in [&["check", "gift/"][..], &["solve", "gift/one/"], &["pack", "remove", "gift/"]] {
        assert_eq!(run(data.path(), args).code, 0, "{args:?}");
    }
}

#[test]
fn plain_mode_plays_a_file_as_it_was_dragged_in() {
    let home = folder();
    let home = home.path();
    fs::write(home.join("a b.ron"), LEVEL).unwrap();
    for typed in ["~/a b.ron", r"$HOME/a\ b.ron", "'../a b.ron'", &format!("file://{}/a%20b.ron", text(home))]
    {
        let said = at_home(home, home, &["play", "the-door", "--plain"], &format!("play {typed}")).out;
        assert!(said.contains("Salo: Hall"), "{typed}: {said}");
    }
}

#[test]
fn the_export_prompt_completes_a_path_and_takes_a_folder() {
    let (home, author) = (folder(), Author::new());
    fs::create_dir(home.path().join("Documents")).unwrap();
    let mut salo = terminal::command(author.makes(&[("One", "@+")]).data(), &[]);
    salo.env("HOME", home.path());
    salo.cwd(home.path());
    Terminal::start(salo).expect("Settings").press("pee\r\r\x15$HOME/Doc\t\r").expect("Wrote 1 level");
    assert!(home.path().join("Documents/my-levels.txt").is_file());
}
