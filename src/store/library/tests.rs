//! Tests of installing, exporting and rearranging the player's levels, in a real directory.

use std::fs;
use std::path::Path;

use super::export::{Export, MayReplace};
use super::index::INDEX_FILE;
use super::update::Relation;
use super::writer::parent_folder;
use super::*;
use crate::clock::Clock;
use crate::editor::{EditSubject, Editor};
use crate::games::pack::{PackContents, WorldContents};
use crate::games::{Game, Level};
use crate::store::Store;
use crate::store::files::DISK;
use crate::store::incoming::IncomingLevels;
use crate::store::{Paths, built_in};

fn open_store(data: &Path) -> Store {
    Store::for_play(Paths::find(Some(data), "default"), Policy::host())
}

fn level_titled(title: &str) -> Level {
    let mut level = built_in::find("the-door").unwrap().level;
    level.about_mut().title = title.to_owned();
    level
}

/// Builds a pack from the title of each world and the titles of its levels.
fn pack(name: &str, worlds: &[(&str, &[&str])]) -> PackContents {
    let world = |(title, levels): &(&str, &[&str])| WorldContents {
        title: (*title).to_owned(),
        levels: levels.iter().map(|title| level_titled(title)).collect(),
    };
    PackContents {
        name: name.to_owned(),
        author: "Me".to_owned(),
        worlds: worlds.iter().map(world).collect(),
        edition: None,
    }
}

/// Returns a line for each world that has levels, in the form "World: Level, Level".
fn outline(store: &Store) -> Vec<String> {
    let line = |world: &WorldContents| {
        let titles: Vec<&str> = world.levels.iter().map(|level| level.about().title.as_str()).collect();
        format!("{}: {}", world.title, titles.join(", "))
    };
    store
        .library
        .packs()
        .iter()
        .flat_map(|pack| pack.to_contents().unwrap().worlds)
        .map(|world| line(&world))
        .collect()
}

fn path_of(store: &Store, title: &str) -> PathBuf {
    let packs = store.library.packs();
    let mut levels = packs.iter().flat_map(|pack| pack.levels());
    levels.find(|level| level.entry.level.about().title == title).unwrap().path.clone()
}

#[test]
fn whatever_its_names_a_pack_is_installed_whole_and_inside_the_levels_directory() {
    let data = tempfile::tempdir().unwrap();
    let store = open_store(data.path());
    // With over 99 levels, the numbers in the file names outgrow their two digits.
    let many = ["/etc/x"; 101];
    let odd = pack("../../..", &[("..", &["..", "..", "C:\\x"]), (".trash", &many), ("../../..", &["部屋"])]);
    let folder = store.library.lock().unwrap().install(&odd, None).unwrap();
    assert_eq!(folder.parent(), Some(&*data.path().join("levels")));
    assert_eq!(
        store.library.packs().iter().map(|pack| pack.to_contents()).collect::<Vec<_>>(),
        [Ok(odd.clone())]
    );

    let file = data.path().join("odd.txt");
    let export = |file: &Path| {
        Export { files: DISK, folder: &folder, pack: &odd, now: Clock::SYSTEM.now() }
            .write_to(file, MayReplace::AnyPack)
    };
    export(&file).unwrap();
    assert!(
        matches!(IncomingLevels::read(&file, Clock::SYSTEM.now()), Ok(IncomingLevels::Pack(read)) if read == odd)
    );
    assert!(export(&path_of(&store, "部屋")).unwrap_err().cause().contains("not a pack"));
}

#[test]
fn any_edit_to_an_installed_pack_is_noticed() {
    let first = pack("P", &[("W", &["a", "b"])]);
    let second = pack("P", &[("W", &["a", "b", "c"])]);
    let edits: [fn(&LibraryWriter, &Path); 5] = [
        |library, a| library.rename(a, "mine").unwrap(),
        |library, a| assert!(library.swap_with_neighbor(a, 1).unwrap()),
        |library, a| library.delete(&[a.to_owned()]).unwrap(),
        |_, a| fs::write(a.with_file_name("notes.txt"), "").unwrap(),
        |_, a| fs::write(a, format!("// Mine.\n{}", fs::read_to_string(a).unwrap())).unwrap(),
    ];
    for edit in edits {
        let data = tempfile::tempdir().unwrap();
        let store = open_store(data.path());
        let relation_to = |new: &PackContents| store.library.find_existing_pack(new).map(|old| old.relation);
        let library = store.library.lock().unwrap();
        library.install(&first, None).unwrap();
        assert_eq!(relation_to(&first), Some(Relation::Same));
        assert_eq!(relation_to(&second), Some(Relation::Older));
        assert_eq!(relation_to(&pack("p", &[("W", &["z"])])), Some(Relation::Unrelated));
        edit(&library, &path_of(&store, "a"));
        assert_eq!(relation_to(&second), Some(Relation::Edited));
    }
}

#[test]
fn levels_and_worlds_are_renamed_copied_reordered_moved_deleted_and_brought_back() {
    let data = tempfile::tempdir().unwrap();
    let store = open_store(data.path());
    let library = store.library.lock().unwrap();
    let path = |title| path_of(&store, title);
    library.install(&pack("P", &[("One", &["a", "b"]), ("Two", &["c"])]), None).unwrap();
    let loose = library.add_level(&level_titled("d")).unwrap();
    fs::write(&loose, fs::read_to_string(&loose).unwrap().replace("map:", "/* why */ map:")).unwrap();

    library.rename(&loose, "\"D\"").unwrap();
    library.copy(&path("a")).unwrap();
    assert!(library.swap_with_neighbor(&path("b"), -1).unwrap());
    assert!(!library.swap_with_neighbor(&path("a"), -1).unwrap(), "the first level cannot move up");
    let moved = library.move_into(&loose, parent_folder(&path("c"))).unwrap();
    assert!(fs::read_to_string(moved).unwrap().contains("/* why */"));
    assert_eq!(outline(&store), ["One: a, b, a copy", "Two: c, \"D\""]);

    let two = parent_folder(&path("c")).to_owned();
    assert!(library.swap_with_neighbor(&two, -1).unwrap());
    library.rename(&two, "First").unwrap();
    let other = library.create_folder(None, "Q").unwrap();
    library.move_into(&library.copy(&two).unwrap(), &other).unwrap();
    let arranged = ["First: c, \"D\"", "One: a, b, a copy", "First copy: c, \"D\""];
    assert_eq!(outline(&store), arranged);

    library.delete(&[path("b")]).unwrap();
    library.delete(&[two]).unwrap();
    assert_eq!(outline(&store), ["One: a, a copy", arranged[2]]);
    assert_eq!(library.undelete().unwrap().len(), 1, "the world is restored");
    assert_eq!(library.undelete().unwrap().len(), 1, "the level is restored");
    assert_eq!(library.undelete().unwrap().len(), 0, "the trash is empty");
    assert_eq!(outline(&store), arranged);
}

#[test]
fn a_restored_level_replaces_nothing_and_an_index_of_a_later_format_is_left_alone() {
    let data = tempfile::tempdir().unwrap();
    let store = open_store(data.path());
    let library = store.library.lock().unwrap();
    library.delete(&[library.add_level(&level_titled("a")).unwrap()]).unwrap();
    let second = library.add_level(&level_titled("A")).unwrap();
    library.undelete().unwrap();
    assert_eq!(outline(&store), ["My levels: A, a"]);

    let index = data.path().join("levels").join(INDEX_FILE);
    fs::write(&index, "(format: 2)").unwrap();
    assert!(library.swap_with_neighbor(&second, 1).unwrap_err().cause().contains("later salo"));
    assert_eq!(fs::read_to_string(index).unwrap(), "(format: 2)");
}

#[test]
fn an_unsaved_draft_moves_with_its_level() {
    let data = tempfile::tempdir().unwrap();
    let store = open_store(data.path());
    let library = store.library.lock().unwrap();
    let jobs = crate::job::Jobs::on_threads(std::sync::Arc::new(|| {}), store.policy.max_search_states);
    let open =
        |path: &Path| Editor::open(EditSubject::File(path.to_owned(), Game::Salo), &store, &jobs).unwrap();
    let path = library.add_level(&level_titled("a")).unwrap();
    let mut editor = open(&path);
    editor.add_side();
    editor.back_up();
    drop(editor);
    let path = library.move_into(&path, &library.create_folder(None, "P").unwrap()).unwrap();
    assert_eq!(open(&path).side_count(), 2);
}

#[test]
fn every_deletion_can_be_undone() {
    let data = tempfile::tempdir().unwrap();
    let library = open_store(data.path()).library.lock().unwrap();
    let deletions = 60;
    for number in 0..deletions {
        library.delete(&[library.add_level(&level_titled(&number.to_string())).unwrap()]).unwrap();
    }
    for number in (0..deletions).rev() {
        assert_eq!(library.undelete().unwrap().len(), 1, "deletion {number}");
    }
}
