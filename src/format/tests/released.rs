//! The samples in `saves/` are what earlier releases wrote. Their hashes and their bytes must still hold.

use std::path::Path;

use crate::format::{self, code};
use crate::settings::BoardStyle;

#[test]
fn released_levels_keep_their_fingerprints() {
    for sample in ["saves/v1", "saves/v2"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(sample);
        for line in std::fs::read_to_string(folder.join("hashes.txt")).unwrap().lines() {
            // A name is either a built-in id or a file of the sample.
            let (name, fingerprint) = line.split_once(' ').unwrap();
            let name = if name.ends_with(".ron") { folder.join(name) } else { name.into() };
            let level = crate::store::lookup::resolve(&name).unwrap().level;
            assert_eq!(format::fingerprint(&level).to_string(), fingerprint);
        }
    }
}

#[test]
fn released_files_are_written_again_byte_for_byte_but_for_the_format_number() {
    let progress = include_str!("../../../saves/v1/profiles/default/progress.ron");
    let rewritten = format::progress::write(&format::progress::parse(progress).unwrap());
    assert_eq!(rewritten, progress.replace("format: 1", "format: 2"));

    let progress = include_str!("../../../saves/v3/profiles/default/progress.ron");
    assert_eq!(format::progress::write(&format::progress::parse(progress).unwrap()), progress);

    let last_played = include_str!("../../../saves/v1/profiles/default/last-room.ron");
    assert_eq!(format::last_played::write(&format::last_played::parse(last_played).unwrap()), last_played);

    let settings = include_str!("../../../saves/v1/profiles/default/settings.ron");
    let rewritten = format::settings::write(&format::settings::parse(settings).unwrap());
    assert_eq!(rewritten, settings.replace("format: 1", "format: 2"));

    let settings = include_str!("../../../saves/v2/profiles/default/settings.ron");
    assert_eq!(format::settings::parse(settings).unwrap().board, BoardStyle::Brackets);
    assert_eq!(format::settings::write(&format::settings::parse(settings).unwrap()), settings);
}

#[test]
fn a_bookmark_with_a_version_1_code_equals_a_new_bookmark_of_its_level() {
    let last_played = include_str!("../../../saves/v3/profiles/packs/last-room.ron");
    let parked = include_bytes!("../../../saves/v3/profiles/packs/parked/4d3c7f37a8575074-1.window");
    let level = format::level::parse(include_str!("../../../saves/v3/levels/gift/02-two.ron")).unwrap();

    assert_eq!(format::last_played::parse(last_played).unwrap().bookmark.level, code::encode(&level));
    let header = format::parked::read_header(&mut &parked[..]).unwrap();
    assert_eq!(header.bookmark.unwrap().level, code::encode(&level));
}
