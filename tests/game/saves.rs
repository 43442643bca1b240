//! What an earlier release stored must open, whole, in this one. `saves/` has a sample of each format version.

use std::fs;
use std::path::Path;

use crate::{folder, listed, salo_with_input, text};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target)
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

pub fn version_1() -> tempfile::TempDir {
    let data = folder();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/v1"), data.path());
    data
}

#[test]
fn version_1_opens() {
    let data = version_1();
    let run = |args: &[&str], input| salo_with_input(data.path(), args, input);
    let (won, helped) = (listed(data.path(), "out-of-step"), listed(data.path(), "first-gust"));
    assert_eq!((&won["best"], &won["helped"], &helped["helped"]), (&5.into(), &false.into(), &true.into()));
    let resumed = run(&["--plain"], "load use").out;
    assert!(resumed.contains("One Button") && resumed.contains("Solved in 5 acts"), "{resumed}");
    let checked = run(
        &[
            "check",
            text(&data.path().join("levels")),
            text(&data.path().join("profiles/default/settings.ron")),
        ],
        "",
    );
    assert_eq!((checked.code, checked.err.as_str()), (0, ""));
    for line in fs::read_to_string(data.path().join("codes.txt")).unwrap().lines() {
        let (file, code) = line.split_once(' ').unwrap();
        assert_eq!(
            run(&["show", code, "--ron"], "").out,
            fs::read_to_string(data.path().join(file)).unwrap().replace('\r', "")
        );
    }
    assert!(
        fs::read_to_string(data.path().join("profiles/default/progress.ron")).unwrap().contains("2027-01-04")
    );
}
