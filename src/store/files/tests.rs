//! The disk and the memory version must behave alike, so each test runs on both.

use std::sync::mpsc;

use super::*;

/// Runs `test` with each kind of files, and an empty folder in it.
fn on_both(test: impl Fn(&dyn Files, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    // On macOS the watcher reports real paths, and the temporary folder is behind a link.
    test(DISK, &folder.path().canonicalize().unwrap());
    test(&Memory::default(), Path::new("/data"));
}

fn text(files: &dyn Files, path: &Path) -> String {
    String::from_utf8(files.read_existing(path, 100).unwrap()).unwrap()
}

#[test]
fn each_kind_of_write_leaves_the_expected_contents() {
    on_both(|files, root| {
        let file = root.join("new folder/file");
        assert_eq!(files.read_bytes(&file, 100), Ok(None));
        assert_eq!(files.append(&file, b"x").unwrap_err().kind(), ErrorKind::NotFound);

        files.create(&file, b"one").unwrap();
        assert_eq!(files.create(&file, b"two").unwrap_err().kind(), ErrorKind::AlreadyExists);
        files.append(&file, b" more").unwrap();
        files.overwrite(&file, b"ONE").unwrap();
        assert_eq!(text(files, &file), "ONE more");
        let too_low_limit = "ONE more".len() - 1;
        assert!(files.read_bytes(&file, too_low_limit).is_err());

        for mode in [ReplaceMode::Unlocked, ReplaceMode::Locked, ReplaceMode::Unsynced] {
            files.replace(&file, format!("{mode:?}").as_bytes(), mode).unwrap();
            assert_eq!(text(files, &file), format!("{mode:?}"));
            assert_eq!(files.list(&root.join("new folder")).unwrap(), [root.join("new folder/file")]);
        }
    });
}

#[test]
fn a_folder_moves_with_its_files_and_is_removed_only_when_empty() {
    on_both(|files, root| {
        files.create(&root.join("old/inner/file"), b"kept").unwrap();
        files.rename(&root.join("old"), &root.join("new")).unwrap();
        assert!(!files.exists(&root.join("old/inner")));
        assert_eq!(text(files, &root.join("new/inner/file")), "kept");

        assert!(files.remove(&root.join("new")).is_err());
        files.remove_all(&root.join("new")).unwrap();
        assert!(files.list(root).unwrap().is_empty());
    });
}

#[test]
fn a_lock_excludes_others_until_it_is_dropped() {
    on_both(|files, root| {
        let file = root.join("a.lock");
        let guard = files.lock(&file, Duration::ZERO).unwrap().unwrap();
        assert!(files.is_locked(&file));
        assert!(files.lock(&file, Duration::ZERO).unwrap().is_none());

        drop(guard);
        // A process that another test is starting may hold a copy of the lock for an instant.
        assert!(files.lock(&file, Duration::from_secs(5)).unwrap().is_some());
    });
}

#[cfg(unix)]
#[test]
fn a_lock_is_lost_with_its_file() {
    on_both(|files, root| {
        let file = root.join("a.lock");
        let guard = files.lock(&file, Duration::ZERO).unwrap().unwrap();
        assert!(!guard.is_lost());

        files.remove(&file).unwrap();
        assert!(files.lock(&file, Duration::ZERO).unwrap().is_some());
        assert!(guard.is_lost());
    });
}

#[test]
fn a_watcher_reports_a_write() {
    on_both(|files, root| {
        let (sender, receiver) = mpsc::channel();
        files.create_folder(root).unwrap();
        let listener = move |event: &FileEvent| drop(sender.send(event.paths.clone()));
        let _watch = files.watch(&[root.to_owned()], Box::new(listener)).unwrap();

        files.overwrite(&root.join("file"), b"x").unwrap();
        let mut events = std::iter::from_fn(|| receiver.recv_timeout(Duration::from_secs(10)).ok());
        assert!(events.any(|paths| paths == [root.join("file")]));
    });
}

#[test]
fn a_memory_is_made_again_from_its_changes() {
    let memory = Memory::default();
    let files: &dyn Files = &memory;
    let mut changes = Vec::new();
    for name in ["data/old/kept", "data/removed", "data/newest"] {
        files.create(Path::new(name), b"one").unwrap();
        changes.extend(memory.take_changes());
    }
    files.rename(Path::new("data/old"), Path::new("data/new")).unwrap();
    files.remove(Path::new("data/removed")).unwrap();
    files.append(Path::new("data/newest"), b" more").unwrap();
    files.create_folder(Path::new("data/empty")).unwrap();
    changes.extend(memory.take_changes());
    assert_eq!(memory.take_changes(), []);

    let copy: &dyn Files = &Memory::from_changes(changes);
    assert_eq!(
        copy.list(Path::new("data")).unwrap(),
        ["data/empty", "data/new", "data/newest"].map(Path::new)
    );
    assert_eq!(text(copy, Path::new("data/newest")), "one more");

    // A later write must count as later, since parked windows are ordered by that.
    copy.append(Path::new("data/new/kept"), b"!").unwrap();
    let modified = |name| copy.metadata(Path::new(name)).unwrap().modified;
    assert_eq!(text(copy, Path::new("data/new/kept")), "one!");
    assert!(modified("data/new/kept") > modified("data/newest"));
}
