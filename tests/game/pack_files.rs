//! A pack is checked and played whole, in whatever form it has come.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use crate::pack_updates::{Author, install};
use crate::{folder, play, run, salo, text};

pub const THREE_ROOMS: [(&str, &str); 3] = [("One", "@+"), ("Two", "@.+"), ("Three", "@..+")];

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

const ONE: &str = r#"(title: "One", map: ["@+"])"#;
pub const TWO: &str = r#"(title: "Two", map: ["@.+"])"#;

/// Of the kind that its name says.
fn archive(folder: &Path, name: &str, files: &[(&str, &str)]) -> PathBuf {
    let path = folder.join(name);
    let file = File::create(&path).unwrap();
    if name.to_lowercase().ends_with(".zip") {
        let mut zip = zip::ZipWriter::new(file);
        for (name, text) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
    } else {
        let mut tar = tar::Builder::new(GzEncoder::new(file, flate2::Compression::fast()));
        for (name, text) in files {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            tar.append_data(&mut header, name, text.as_bytes()).unwrap();
        }
        tar.into_inner().unwrap().finish().unwrap();
    }
    path
}

#[test]
fn an_archive_is_what_was_packed_in_it() {
    let author = Author::new();
    let pack =
        fs::read_to_string(author.makes(&THREE_ROOMS[..2]).exports("a.txt", &["--name", "Gift"])).unwrap();
    let from_a_mac =
        [("gift/1.ron", ONE), ("gift/2.ron", TWO), ("__MACOSX/gift/._1.ron", "\0"), (".DS_Store", "\0")];
    for (name, files) in [
        ("gift.zip", &[("1.ron", ONE), ("2.ron", TWO)][..]),
        ("Archive.ZIP", &from_a_mac),
        ("windows.zip", &[("gift\\1.ron", ONE), ("gift\\2.ron", TWO)]),
        ("a.tar.gz", &[("./home/gift/1.ron", ONE), ("./home/gift/2.ron", TWO)]),
        ("mail.tgz", &[("pack.txt", &pack)]),
    ] {
        let data = folder();
        let archive = archive(data.path(), name, files);
        assert!(
            salo(&["check", text(&archive)]).out.ends_with("2 levels checked, 0 with faults\n"),
            "{name}"
        );
        assert!(play(data.path(), text(&archive), "use\nnext").contains("1-2 Two"), "{name}");
        assert!(install(data.path(), &archive).out.starts_with("Installed Gift: 2 levels"), "{name}");
    }
}

#[test]
fn what_is_wrong_with_an_archive_is_named_and_nothing_is_installed() {
    let data = folder();
    let data = data.path();
    let not_one = |name: &str| fs::write(data.join(name), "PK?").map(|()| data.join(name)).unwrap();
    for (file, cause) in [
        (archive(data, "a.zip", &[("w/1.ron", ONE), ("w/2.ron", "(map: 3)")]), "2.ron:1:"),
        (
            archive(data, "b.zip", &[("../1.ron", ONE)]),
            "b.zip: this archive cannot be unpacked: a file's name",
        ),
        (archive(data, "c.zip", &[]), "c.zip: there are no .ron or .json levels"),
        (archive(data, "d.tgz", &[("big", &" ".repeat((64 << 20) + 1))]), "at most 10000 files and 64 MiB"),
        (not_one("e.zip"), "e.zip: this archive cannot be unpacked"),
        (not_one("f.7z"), "unpack it, and name the folder"),
    ] {
        let ran = install(data, &file);
        assert!(ran.code == 2 && ran.err.contains(cause) && ran.err.contains(text(&file)), "{}", ran.err);
    }
    assert!(run(data, &["pack", "list"]).out.starts_with("You have no packs"));
    assert!(salo(&["solve", text(&data.join("a.zip"))]).err.contains("this is an archive"));
}
