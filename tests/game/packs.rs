//! The `salo pack` commands, and the player's own levels in other commands.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::packs::{install, pack_list};
use crate::harness::{
    ProcessOutput, TWO_SIDED_ROOM, assert_contains, assert_not_contains, assert_starts_with, path_str, play,
    read_file, run, run_with_input, salo, share_code, snapshot_files, temp_dir,
};
#[cfg(unix)]
use crate::harness::{Terminal, keyboard::*, routes::EXPORT_MY_LEVELS};

/// "First steps" by Zoë: a pack of three levels in two worlds, outside any data directory.
struct SamplePack {
    /// The folder of level files.
    source: PathBuf,
    /// The pack file that was exported from `source`.
    file: PathBuf,
    /// Holds both, and deletes them when it is dropped.
    _parent: TempDir,
}

impl SamplePack {
    fn new() -> Self {
        let parent = temp_dir();
        let pack = Self {
            source: parent.path().join("first-steps"),
            file: parent.path().join("steps.txt"),
            _parent: parent,
        };
        // Files go in order of their numbers, so 2 comes before 10.
        for (name, id) in
            [("2-late/1.ron", "first-gust"), ("1-early/10.ron", "out-of-step"), ("1-early/2.ron", "the-door")]
        {
            let level_file = pack.source.join(name);
            fs::create_dir_all(level_file.parent().unwrap()).unwrap();
            fs::write(level_file, salo(&["show", id, "--ron"]).stdout).unwrap();
        }

        let exported = pack.export(&["--author", "Zoë", "--json"]).json();
        assert_eq!(exported["file"], json!(pack.file));
        assert_eq!(exported["levels"], 3);
        pack
    }

    /// Exports `source` to `file`. `options` are further arguments for `salo pack export`.
    fn export(&self, options: &[&str]) -> ProcessOutput {
        salo(&[&["pack", "export", path_str(&self.source), "--out", path_str(&self.file)], options].concat())
    }

    /// Makes the pack's next version, which lacks the level in the file `name`.
    fn export_without(&self, name: &str) {
        fs::remove_file(self.source.join(name)).unwrap();
        self.export(&["--author", "Zoë"]);
    }
}

#[test]
fn a_pack_is_installed_listed_played_and_removed_and_its_progress_stays() {
    let data = temp_dir();
    let data = data.path();
    let pack = SamplePack::new();

    // An install writes only under `levels`. The first path is the data directory itself.
    let installed = run(data, &["pack", "install", path_str(&pack.file), "--json"]).json();
    assert_eq!(installed["pack"], "First steps");
    assert_eq!(installed["levels"], 3);
    for (path, _) in &snapshot_files(data)[1..] {
        assert!(path.starts_with(data.join("levels")), "{path:?}");
    }

    // Its levels are listed in order, but only with `--all`.
    let all_levels = run(data, &["levels", "--all", "--json"]).json();
    let in_pack: Vec<_> =
        all_levels.as_array().unwrap().iter().filter(|level| level["pack"] == "First steps").collect();
    let worlds: Vec<_> = in_pack.iter().map(|level| &level["world"]).collect();
    let ids: Vec<_> = in_pack.iter().map(|level| &level["id"]).collect();
    assert_eq!(worlds, ["Early", "Early", "Late"]);
    assert_eq!(ids, ["first-steps/the-door", "first-steps/out-of-step", "first-steps/first-gust"]);
    assert_not_contains(&run(data, &["levels"]).stdout, "first-steps");

    // Other commands take a level by its number or by its id.
    assert_eq!(run(data, &["solve", "first-steps/1-2", "--json"]).json()["par"], 5);
    assert_eq!(run(data, &["check", "first-steps/out-of-step", "--json"]).json()[0]["par"], 5);
    let script = "levels\nplay first-steps/out-of-step\nup use save load use right right use next\n";
    let output = run_with_input(data, &["--plain"], script).stdout;
    assert_contains(&output, "First steps: Late");
    assert_contains(&output, "Solved in 5 acts");
    assert_contains(&output, "Windup Wizards: 2-1 First Gust");

    run(data, &["pack", "remove", "First Steps"]).assert_code(0);
    assert_eq!(run(data, &["pack", "list", "--json"]).json(), json!([]));
    assert_contains(&run(data, &["pack", "remove", ".."]).stderr, "there is no pack called `..`");

    install(data, &pack.file);
    assert_eq!(pack_list(data), "First steps by Zoë: 3 levels, 1 solved\n");
}

#[test]
fn a_pack_with_one_bad_level_installs_nothing() {
    let data = temp_dir();
    let pack = SamplePack::new();

    // Corrupt the last level's code in the pack file, and add a bad level to the folder.
    let exported = read_file(&pack.file);
    let (before_last_level, last_level) = exported.rsplit_once("[level]").unwrap();
    fs::write(&pack.file, format!("{before_last_level}[level]{}", last_level.replacen('a', "b", 2))).unwrap();
    let bad_line = before_last_level.lines().count() + 1;
    fs::write(pack.source.join("2-late/2.ron"), "Salo(title: 1)").unwrap();

    let refused_file = install(data.path(), &pack.file);
    refused_file.assert_code(2);
    assert_contains(&refused_file.stderr, &format!("steps.txt:{bad_line}:1"));

    let refused_folder = install(data.path(), &pack.source);
    refused_folder.assert_code(2);
    assert_contains(&refused_folder.stderr, "2.ron:1:");

    assert_eq!(snapshot_files(data.path()).len(), 1, "only the data directory itself");
}

#[test]
fn a_new_version_replaces_an_untouched_pack_but_not_the_players_changes() {
    let data = temp_dir();
    let data = data.path();
    let pack = SamplePack::new();
    assert_starts_with(&install(data, &pack.file).stdout, "Installed");
    assert_starts_with(&install(data, &pack.file).stdout, "You already have");

    pack.export_without("2-late/1.ron");
    assert_starts_with(&install(data, &pack.file).stdout, "Replaced First steps by Zoë: 2 levels");

    // Once the player has edited a level, the next version is refused.
    let edited_level = data.join("levels/first-steps/01-early/01-the-door.ron");
    fs::write(&edited_level, read_file(&edited_level).replace("The Door", "My Door")).unwrap();
    pack.export_without("1-early/10.ron");
    let before = snapshot_files(data);
    let refused = install(data, &pack.file);
    refused.assert_code(2);
    assert_contains(&refused.stderr, "--replace");
    assert_eq!(snapshot_files(data), before);

    let renamed = run(data, &["pack", "install", path_str(&pack.file), "--name", "Second"]);
    assert_starts_with(&renamed.stdout, "Installed Second");

    // In a terminal, the command asks instead.
    #[cfg(unix)]
    for (answer, outcome) in [("", "nothing was installed"), ("y", "Replaced")] {
        assert_contains(&read_file(&edited_level), "My Door");
        let mut prompt = Terminal::open(data, &["pack", "install", path_str(&pack.file)]);
        prompt.expect("Replace it?").type_line(answer).expect(outcome);
    }
}

#[test]
fn a_level_file_or_a_code_joins_the_loose_levels_once() {
    let data = temp_dir();
    let paths = run(data.path(), &["paths", "--json"]).json();
    assert!(PathBuf::from(paths["levels"].as_str().unwrap()).is_dir());

    let code = share_code("the-door");
    for source in [&code, &code, TWO_SIDED_ROOM] {
        let added = run(data.path(), &["pack", "install", source, "--json"]).json();
        assert_eq!(added["pack"], "My levels");
        assert_eq!(added["levels"], 1);
    }
    assert_contains(&play(data.path(), &share_code("first-gust"), "keep"), "Kept in My levels");

    assert_eq!(pack_list(data.path()), "My levels: 3 levels, 0 solved\n");
}

#[test]
fn a_folder_is_played_in_order_and_other_commands_say_what_to_do_with_it() {
    let data = temp_dir();
    let levels = temp_dir();
    for (name, title, map) in
        [("1-10", "Ten", "@..+"), ("1-2", "Two", "@+"), ("1-3", "Copy", "@+"), ("1-4", "Bad", "@")]
    {
        let level = format!(r#"(title: "{title}", map: ["{map}"])"#);
        fs::write(levels.path().join(format!("{name}.ron")), level).unwrap();
    }
    let levels = path_str(levels.path());

    // Winning Two also wins its copy, and Bad has no door, so Ten comes next.
    let output = play(data.path(), levels, "right use next");
    assert_contains(&output, "1-1 Two");
    assert_contains(&output, "Skipped 1-4.ron:1:");
    assert_contains(&output, "1-3 Ten");
    assert_starts_with(&play(data.path(), levels, ""), "Salo: 1-3 Ten");
    #[cfg(unix)]
    Terminal::play(temp_dir().path(), levels).expect("1-1 Two").press_keys(&[RIGHT, USE]).expect("E next");

    for command in ["show", "solve", "explain", "edit", "import"] {
        let refused = salo(&[command, levels]);
        assert_eq!(refused.code, 2, "{command}: {}", refused.stderr);
        assert!(refused.stderr.contains("`salo play`"), "{command}: {}", refused.stderr);
    }

    let empty = temp_dir();
    assert_contains(&salo(&["play", path_str(empty.path())]).stderr, "no .ron or .json levels");
}

#[test]
fn a_friends_own_levels_name_their_author_once() {
    let data = temp_dir();
    let pack = SamplePack::new();
    pack.export(&["--name", "My levels", "--author", "Ann"]);

    assert_starts_with(&install(data.path(), &pack.file).stdout, "Installed Levels by Ann: 3 levels");
}

#[cfg(unix)]
#[test]
fn json_output_escapes_every_control_character() {
    let data = temp_dir();
    let pack_dir = data.path().join("levels/a\u{9b}2J\u{7f}\u{202e}");
    fs::create_dir_all(&pack_dir).unwrap();
    fs::write(pack_dir.join("1.ron"), r#"(title: "One", map: ["@+"])"#).unwrap();

    for args in
        [["pack", "list", "--json"], ["levels", "--all", "--json"], ["check", path_str(&pack_dir), "--json"]]
    {
        let output = run(data.path(), &args).stdout;
        assert_contains(&output, r"a\u009b2J\u007f\u202e");
        assert_not_contains(&output, "\u{9b}");
    }

    // The escapes lose nothing.
    assert_eq!(run(data.path(), &["pack", "list", "--json"]).json()[0]["folder"], json!(pack_dir));
}

#[test]
fn a_pack_with_a_false_claim_or_a_room_that_cannot_be_won_is_not_exported() {
    for (fields, message) in [
        (r#"map: ["@#+"]"#, "the level cannot be won"),
        (r#"map: ["@.+"], windows: 1, par: 7"#, "`par` is 7"),
        (r#"map: ["@.+"], needs: ["save"]"#, "`needs` has"),
        (r#"map: ["@.+"], solution: "l""#, "`solution` does not win"),
    ] {
        let data = temp_dir();
        let levels_dir = data.path().join("levels");
        let pack_file = data.path().join("out.txt");
        fs::create_dir(&levels_dir).unwrap();
        fs::write(levels_dir.join("1.ron"), r#"(title: "Sound", map: ["@+"])"#).unwrap();
        fs::write(levels_dir.join("2.ron"), format!(r#"(title: "Shaky", {fields})"#)).unwrap();

        let refused = run(data.path(), &["pack", "export", "My levels", "--out", path_str(&pack_file)]);
        refused.assert_code(1);
        assert_contains(&refused.stderr, &format!("Shaky: {message}"));

        #[cfg(unix)]
        {
            let mut game = Terminal::open(data.path(), &[]);
            game.expect("Settings").press_one_by_one(EXPORT_MY_LEVELS);
            game.expect(&format!("Not exported. Shaky: {message}"));
        }
        assert!(!pack_file.exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_part_of_a_pack_is_refused_within_a_limit_on_memory() {
    const INSTALL_IN_500_MB: &str = r#"ulimit -v 500000; exec "$0" --data-dir "$1" pack install "$2""#;
    let data = temp_dir();
    let file = data.path().join("huge.txt");
    let fifty_megabytes = "a ".repeat(25_000_000);

    for part in ["", "[name]", "[world]", "[world] W [level]", "[end]", "["] {
        fs::write(&file, format!("[salo-pack] format 1\n{part} {fifty_megabytes}]\n[end] 1 level\n"))
            .unwrap();

        let args =
            ["-c", INSTALL_IN_500_MB, env!("CARGO_BIN_EXE_salo"), path_str(data.path()), path_str(&file)];
        let refused = std::process::Command::new("sh").args(args).output().unwrap();

        let message = String::from_utf8_lossy(&refused.stderr);
        assert_eq!(refused.status.code(), Some(2), "{part}: {message}");
        assert!(message.contains("huge.txt:"), "{part}: {message}");
    }
}
