//! Paths as people write them out of habit: with `~`, `$HOME`, `-`, quotes or a trailing slash.

use std::fs;
use std::path::Path;

use crate::harness::keyboard::*;
use crate::harness::packs::{Author, install};
use crate::harness::routes::EXPORT_MY_LEVELS;
use crate::harness::{
    ProcessOutput, Terminal, assert_contains, command, path_str, run, run_command, temp_dir, terminal,
};

const LEVEL: &str = r#"(title: "Hall", map: ["@+"])"#;

fn author_with_one_level() -> Author {
    let author = Author::new();
    author.write_levels(&[("One", "@+")]);
    author
}

/// Runs `salo ARGS` with `home` as the home folder, and its subfolder `here` as the working directory.
fn run_at_home(home: &Path, data: &Path, args: &[&str], input: &str) -> ProcessOutput {
    let working_dir = home.join("here");
    fs::create_dir_all(&working_dir).unwrap();
    run_command(command(data, args).env("HOME", home).current_dir(working_dir), input)
}

#[test]
fn a_tilde_that_no_shell_has_read_is_the_home_folder() {
    let home = temp_dir();
    let home = home.path();
    let data = Path::new("~/data");
    let author = author_with_one_level();

    run_at_home(home, author.data(), &["pack", "export", "My levels", "--out=~/gift.txt"], "");
    run_at_home(home, data, &["pack", "install", "~/gift.txt"], "").assert_code(0);
    assert!(home.join("data/levels").is_dir());
    assert!(!home.join("here/~").exists());

    // What an earlier release has put in a folder called `~` is still found.
    fs::create_dir(home.join("here/~")).unwrap();
    fs::rename(home.join("data"), home.join("here/~/data")).unwrap();
    assert_contains(&run_at_home(home, data, &["pack", "list"], "").stdout, "1 level");
}

#[test]
fn a_dash_is_standard_input_and_never_becomes_a_file() {
    let home = temp_dir();
    let home = home.path();
    let author = author_with_one_level();
    let pack = run_at_home(home, author.data(), &["pack", "export", "My levels", "--out", "-"], "").stdout;

    run_at_home(home, home, &["pack", "install", "-"], &pack).assert_code(0);
    run_at_home(home, home, &["check", "-"], &pack).assert_code(0);
    run_at_home(home, home, &["solve", "-"], LEVEL).assert_code(0);

    run_at_home(home, home, &["generate", "--out", "-"], "").assert_code(2);
    assert!(!home.join("here/-").exists());
}

#[test]
fn an_export_to_a_folder_names_the_file_and_a_packs_name_may_end_in_a_slash() {
    let data = temp_dir();
    let author = author_with_one_level();

    let export_dir = author.export("to send/", &["--name", "Gift"]);
    install(data.path(), &export_dir.join("gift.txt")).assert_code(0);

    run(data.path(), &["check", "gift/"]).assert_code(0);
    run(data.path(), &["solve", "gift/one/"]).assert_code(0);
    run(data.path(), &["pack", "remove", "gift/"]).assert_code(0);
}

#[test]
fn plain_mode_plays_a_file_as_it_was_dragged_in() {
    let home = temp_dir();
    let home = home.path();
    fs::write(home.join("a b.ron"), LEVEL).unwrap();
    let url = format!("file://{}/a%20b.ron", path_str(home));

    for path in ["~/a b.ron", r"$HOME/a\ b.ron", "'../a b.ron'", &url] {
        let output =
            run_at_home(home, home, &["play", "the-door", "--plain"], &format!("play {path}")).stdout;
        assert!(output.contains("Salo: Hall"), "{path}: {output}");
    }
}

#[test]
fn the_export_prompt_completes_a_path_and_takes_a_folder() {
    let home = temp_dir();
    fs::create_dir(home.path().join("Documents")).unwrap();
    let author = author_with_one_level();
    let mut command = terminal::command(author.data(), &[]);
    command.env("HOME", home.path());
    command.cwd(home.path());
    let mut game = Terminal::start(command);
    game.expect("Settings");

    let accept_name_and_author = &[ENTER, ENTER];
    let complete_the_path = &[CLEAR_FIELD, typed("$HOME/Doc"), TAB, ENTER];
    game.press_one_by_one(&[EXPORT_MY_LEVELS, accept_name_and_author, complete_the_path].concat());

    game.expect("Wrote 1 level");
    assert!(home.path().join("Documents/my-levels.txt").is_file());
}
