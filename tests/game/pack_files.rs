//! A pack is checked and played as a whole, whether it is installed, in a pack file or in an archive.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use crate::harness::packs::{Author, ROOM_ONE, ROOM_TWO, THREE_ROOMS, install, pack_list};
use crate::harness::{
    assert_contains, assert_ends_with, assert_starts_with, path_str, play, read_file, run, salo, temp_dir,
};

#[test]
fn a_check_by_a_packs_name_proves_every_room() {
    let data = temp_dir();
    let author = Author::new();
    install(data.path(), &author.write_levels(&THREE_ROOMS).export("a.txt", &["--name", "A Gift"]));
    let with_a_false_par = r#"(title: "Three", par: 7, map: ["@..+"])"#;
    fs::write(data.path().join("levels/a-gift/03-three.ron"), with_a_false_par).unwrap();

    for name in ["a-gift", "A Gift"] {
        let checked = run(data.path(), &["check", name]);
        checked.assert_code(1);
        assert_ends_with(&checked.stdout, "3 files checked, 1 with faults\n");
    }
    assert_ends_with(&run(data.path(), &["check", "a-gift/two"]).stdout, "1 file checked, 0 with faults\n");
    assert_ends_with(&run(author.data(), &["check", "my-levels"]).stdout, "3 files checked, 0 with faults\n");
}

#[test]
fn a_pack_file_is_checked_room_by_room() {
    // An export refuses a room that cannot be won, so this pack file is put together from share codes.
    let files = temp_dir();
    let to_share_code = |level: &str| {
        let level_file = files.path().join("a.ron");
        fs::write(&level_file, level).unwrap();
        salo(&["show", path_str(&level_file), "--code"]).stdout
    };
    let good = to_share_code(r#"(title: "Good", map: ["@+"])"#);
    let bad = to_share_code(r#"(title: "Bad", map: ["@#+"])"#);
    let pack = format!("[salo-pack] format 1 [name] A [world] A [level] {good} [level] {bad} [end] 2");
    let pack_file = files.path().join("pack.txt");
    fs::write(&pack_file, pack).unwrap();

    let checked = salo(&["check", path_str(&pack_file)]);

    checked.assert_code(1);
    assert_contains(&checked.stderr, "pack.txt: 1-2 Bad: the level cannot be won");
    assert_ends_with(&checked.stdout, "2 levels checked, 1 with faults\n");
    assert_eq!(salo(&["check", path_str(&pack_file), "--json"]).json()[1]["room"], "1-2 Bad");
}

#[test]
fn a_pack_file_is_played_in_order_without_being_installed() {
    let data = temp_dir();
    let author = Author::new();
    let pack_file = author.write_levels(&THREE_ROOMS).export("a.txt", &[]);

    assert_contains(&play(data.path(), path_str(&pack_file), "use\nnext"), "Salo: 1-2 Two");

    // The next visit starts after the room that was won.
    assert_starts_with(&play(data.path(), path_str(&pack_file), ""), "Salo: 1-2 Two");
    assert_starts_with(&pack_list(data.path()), "You have no packs");
}

#[test]
fn a_level_whose_note_speaks_of_packs_is_a_level() {
    let data = temp_dir();
    let file = data.path().join("a.ron");
    fs::write(&file, r#"(title: "A", note: "See [salo-pack] files.", map: ["@+"])"#).unwrap();

    assert_starts_with(&install(data.path(), &file).stdout, "Added A");
}

/// A file's name in an archive, and its text.
type ArchivedFile<'a> = (&'a str, &'a str);

/// Writes an archive called `name` into `dir`, and returns its path. It is a zip file if its name says so, and
/// otherwise a gzipped tar file.
fn write_archive(dir: &Path, name: &str, files: &[ArchivedFile]) -> PathBuf {
    let path = dir.join(name);
    let archive = File::create(&path).unwrap();
    if name.to_lowercase().ends_with(".zip") {
        write_zip(archive, files);
    } else {
        write_tar_gz(archive, files);
    }
    path
}

fn write_zip(archive: File, files: &[ArchivedFile]) {
    let mut zip = zip::ZipWriter::new(archive);
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn write_tar_gz(archive: File, files: &[ArchivedFile]) {
    let mut tar = tar::Builder::new(GzEncoder::new(archive, flate2::Compression::fast()));
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        tar.append_data(&mut header, name, contents.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap();
}

#[test]
fn an_archive_is_checked_played_and_installed_as_the_pack_that_is_in_it() {
    let author = Author::new();
    let pack = read_file(author.write_levels(&THREE_ROOMS[..2]).export("a.txt", &["--name", "Gift"]));
    let from_a_mac = [
        ("gift/1.ron", ROOM_ONE),
        ("gift/2.ron", ROOM_TWO),
        ("__MACOSX/gift/._1.ron", "\0"),
        (".DS_Store", "\0"),
    ];
    let archives: [(&str, &[ArchivedFile]); _] = [
        ("gift.zip", &[("1.ron", ROOM_ONE), ("2.ron", ROOM_TWO)]),
        ("Archive.ZIP", &from_a_mac),
        ("windows.zip", &[("gift\\1.ron", ROOM_ONE), ("gift\\2.ron", ROOM_TWO)]),
        ("a.tar.gz", &[("./home/gift/1.ron", ROOM_ONE), ("./home/gift/2.ron", ROOM_TWO)]),
        ("mail.tgz", &[("pack.txt", &pack)]),
    ];
    for (name, files) in archives {
        let data = temp_dir();
        let archive = write_archive(data.path(), name, files);

        let checked = salo(&["check", path_str(&archive)]).stdout;
        assert!(checked.ends_with("2 levels checked, 0 with faults\n"), "{name}: {checked}");
        let played = play(data.path(), path_str(&archive), "use\nnext");
        assert!(played.contains("1-2 Two"), "{name}: {played}");
        let installed = install(data.path(), &archive).stdout;
        assert!(installed.starts_with("Installed Gift: 2 levels"), "{name}: {installed}");
    }
}

#[test]
fn what_is_wrong_with_an_archive_is_named_and_nothing_is_installed() {
    const MIB: usize = 1024 * 1024;
    let data = temp_dir();
    let data = data.path();
    let write_junk = |name: &str| {
        let path = data.join(name);
        fs::write(&path, "PK?").unwrap();
        path
    };
    let bad_level = write_archive(data, "a.zip", &[("w/1.ron", ROOM_ONE), ("w/2.ron", "(map: 3)")]);
    let escaping_name = write_archive(data, "b.zip", &[("../1.ron", ROOM_ONE)]);
    let empty = write_archive(data, "c.zip", &[]);
    let too_big = write_archive(data, "d.tgz", &[("big", &" ".repeat(64 * MIB + 1))]);
    let not_a_zip = write_junk("e.zip");
    let unsupported = write_junk("f.7z");

    for (file, message) in [
        (&bad_level, "2.ron:1:"),
        (&escaping_name, "b.zip: this archive cannot be unpacked: a file's name"),
        (&empty, "c.zip: there are no .ron or .json levels"),
        (&too_big, "at most 10000 files and 64 MiB"),
        (&not_a_zip, "e.zip: this archive cannot be unpacked"),
        (&unsupported, "unpack it, and name the folder"),
    ] {
        let refused = install(data, file);
        refused.assert_code(2);
        assert_contains(&refused.stderr, message);
        assert_contains(&refused.stderr, path_str(file));
    }
    assert_starts_with(&pack_list(data), "You have no packs");
    assert_contains(&salo(&["solve", path_str(&bad_level)]).stderr, "this is an archive");
}
