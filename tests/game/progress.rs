//! What a player has earned is never lost, and nothing is recorded that they have not earned.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{THROUGH_THE_DOOR, folder, listed, play};

fn progress_file(data: &Path) -> PathBuf {
    let profile = data.join("profiles/default");
    fs::create_dir_all(&profile).unwrap();
    profile.join("progress.ron")
}

#[cfg(unix)]
#[test]
fn files_are_written_through_their_links() {
    let (data, synced) = (folder(), folder());
    let (link, target) = (progress_file(data.path()), synced.path().join("wins.ron"));
    // At first the link leads to nothing.
    std::os::unix::fs::symlink(&target, &link).unwrap();
    play(data.path(), "the-door", THROUGH_THE_DOOR);
    play(data.path(), "first-gust", "left");
    let written = fs::read_to_string(&target).unwrap();
    assert!(link.is_symlink() && written.contains("The Door") && written.contains("First Gust"), "{written}");
    assert_eq!(listed(data.path(), "the-door")["solved"], true);

    let (link, target) = (link.with_file_name("rooms/d204b36176683d87.ron"), synced.path().join("slot.ron"));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    play(data.path(), "two-buttons", "save");
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap().contains("Two Buttons"));
}
