//! Which pack replaces which when it is installed, and what the player keeps when one does.

use std::fs;
use std::path::PathBuf;

use crate::harness::packs::{Author, install, pack_list};
#[cfg(unix)]
use crate::harness::{Terminal, keyboard::*, routes::*};
use crate::harness::{
    assert_contains, assert_ends_with, assert_starts_with, path_str, play, read_file, run, run_with_input,
    temp_dir,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum PackFormat {
    /// The format that the game writes. Its `[edition]` line tells one author's pack, and its version, from another.
    Current,
    /// Format 1, which has no `[edition]` line.
    WithoutEdition,
}

/// Exports the author's levels as [`Author::export`] does, but in the given format.
fn export_in(format: PackFormat, author: &Author, file_name: &str, options: &[&str]) -> PathBuf {
    let file = author.export(file_name, options);
    if format == PackFormat::WithoutEdition {
        let pack = read_file(&file).replace("format 2", "format 1");
        let lines: Vec<&str> = pack.lines().filter(|line| !line.starts_with("[edition]")).collect();
        fs::write(&file, lines.join("\n")).unwrap();
    }
    file
}

#[test]
fn one_friends_pack_does_not_replace_anothers() {
    for (format, options) in [
        (PackFormat::Current, &[][..]),
        (PackFormat::Current, &["--author", "Sam"]),
        (PackFormat::WithoutEdition, &[]),
    ] {
        let data = temp_dir();
        let first = Author::new();
        let second = Author::new();
        first.write_levels(&[("My Room", "@.+")]);
        second.write_levels(&[("My Room", "@..+")]);

        install(data.path(), &export_in(format, &first, "a.txt", options));
        let refused = install(data.path(), &export_in(format, &second, "b.txt", options));

        assert_eq!(refused.code, 2, "{format:?} {options:?}: {}", refused.stdout);
        assert_contains(&refused.stderr, "another pack");
    }
}

#[test]
fn a_pack_replaces_itself_however_much_it_has_changed() {
    let data = temp_dir();
    let author = Author::new();
    install(data.path(), &author.write_levels(&[("One", "@.+")]).export("a.txt", &[]));

    let updated = install(data.path(), &author.write_levels(&[("Two", "@..+")]).export("a.txt", &[]));

    assert_starts_with(&updated.stdout, "Replaced");
    assert_ends_with(&updated.stdout, "Added: Two.\nRemoved: One.\n");
}

#[test]
fn an_export_remembers_its_author_and_is_the_same_file_while_nothing_has_changed() {
    let author = Author::new();
    author.write_levels(&[("One", "@.+")]);

    let first = author.export("a.txt", &["--author", "Ann"]);
    let second = author.export("b.txt", &[]);

    assert_eq!(read_file(second), read_file(first));
}

#[test]
fn a_friends_changes_to_a_pack_are_not_its_authors_next_version() {
    let data = temp_dir();
    let friend = temp_dir();
    let author = Author::new();
    let file = author.write_levels(&[("One", "@.+")]).export("a.txt", &["--name", "Gift"]);
    install(data.path(), &file);
    install(friend.path(), &file);

    fs::write(friend.path().join("levels/gift/more.ron"), r#"(title: "More", map: ["@+"])"#).unwrap();
    run(friend.path(), &["pack", "export", "Gift", "--out", path_str(&file)]);

    assert_contains(&install(data.path(), &file).stderr, "another pack");
}

#[test]
fn an_update_lists_its_changes_and_keeps_what_was_solved_and_going_back_asks() {
    for format in [PackFormat::Current, PackFormat::WithoutEdition] {
        let data = temp_dir();
        let data = data.path();
        let author = Author::new();
        let export_with_hall = |file_name, hall| {
            author.write_levels(&[("Hall", hall), ("Yard", "@..+")]);
            export_in(format, &author, file_name, &["--name", "Gift", "--author", "Ann"])
        };
        let version_1 = export_with_hall("1.txt", "@+.");
        let version_2 = export_with_hall("2.txt", "@+#");
        let version_3 = export_with_hall("3.txt", "@+##");

        install(data, &version_1);
        assert_contains(&play(data, "gift/hall", "use"), "Solved");
        for update in [&version_2, &version_3] {
            assert_ends_with(
                &install(data, update).stdout,
                "Changed: Hall (you solved an earlier version).\n",
            );
        }

        // Every list tells a win of an earlier version from a win of this one.
        assert_contains(&run(data, &["levels", "--all"]).stdout, "solved an earlier version");
        let packs = run(data, &["pack", "list", "--json"]).json();
        assert_eq!(packs[0]["solved"], 0);
        assert_eq!(packs[0]["solved_earlier"], 1);
        #[cfg(unix)]
        {
            let mut game = Terminal::open(data, &[]);
            game.expect("Gift").press_one_by_one(OPEN_THE_FIRST_PACK).expect("You solved an earlier version");
        }

        // Going back takes `--replace`, and brings the win back.
        let refused = install(data, &version_1);
        refused.assert_code(2);
        assert_contains(&refused.stderr, "a newer version");
        run(data, &["pack", "install", path_str(&version_1), "--replace"]).assert_code(0);
        assert_eq!(pack_list(data), "Gift by Ann: 2 levels, 1 solved\n");

        assert_starts_with(&install(data, &version_3).stdout, "Replaced");
    }
}

#[cfg(unix)]
#[test]
fn an_export_in_the_game_writes_over_no_other_pack() {
    let friend = Author::new();
    let friends_file = friend.write_levels(&[("One", "@.+")]).export("my-levels.txt", &[]);
    let before = read_file(&friends_file);
    let author = Author::new();
    author.write_levels(&[("Two", "@+")]);
    let mut game = Terminal::open(author.data(), &[]);
    game.expect("Settings");

    let accept_the_name = &[ENTER];
    let name_the_author = &[typed("Bo"), ENTER];
    let choose_the_friends_file = &[CLEAR_FIELD, typed(path_str(&friends_file)), ENTER];
    game.press_one_by_one(
        &[EXPORT_MY_LEVELS, accept_the_name, name_the_author, choose_the_friends_file].concat(),
    );

    game.expect("holds another pack");
    assert_eq!(read_file(&friends_file), before);
    // The author's name is remembered all the same.
    assert_contains(&read_file(author.export("b.txt", &[])), "[author] Bo");
}

#[test]
fn continue_opens_the_room_as_an_update_has_left_it() {
    let data = temp_dir();
    let data = data.path();
    let author = Author::new();
    author.write_levels(&[("Hall", "@...+"), ("Yard", "@..+")]);
    install(data, &author.export("1.txt", &["--name", "Gift"]));
    play(data, "gift/hall", "right");

    // The update shortens Hall to a single use, and moves it to another file.
    author.write_levels(&[("Porch", "@.+"), ("Hall", "@+"), ("Yard", "@..+")]);
    install(data, &author.export("2.txt", &["--name", "Gift"]));

    // Plain mode plays in a copy, so that the terminal below starts from the same files.
    let copy = temp_dir();
    crate::saves::copy_dir(data, copy.path());
    let output = run_with_input(copy.path(), &["--plain"], "use\nnext").stdout;
    assert_contains(&output, "Solved");
    assert_contains(&output, "1-3 Yard");

    #[cfg(unix)]
    {
        let mut game = Terminal::open(data, &[]);
        game.expect("Continue 1-1 Hall").press_one_by_one(&[ENTER]).expect("1-2 Hall");
        game.press_one_by_one(&[ENTER]).expect("Solved");
        game.quit();
        assert_eq!(pack_list(data), "Gift: 3 levels, 1 solved\n");
    }
}

#[test]
fn continue_opens_a_level_file_as_it_has_been_edited() {
    let data = temp_dir();
    let elsewhere = temp_dir();
    let file = elsewhere.path().join("a.ron");
    fs::write(&file, r#"(title: "Before", map: ["@...+"])"#).unwrap();
    play(data.path(), path_str(&file), "right");

    fs::write(&file, r#"(title: "After", map: ["@+"])"#).unwrap();
    assert_starts_with(&run(data.path(), &["--plain"]).stdout, "Salo: After");

    // With the file gone, the level opens as it last was.
    fs::remove_file(&file).unwrap();
    assert_starts_with(&run(data.path(), &["--plain"]).stdout, "Salo: After");
}
