//! Replaces a file atomically: writes a temporary file beside it, syncs that, and renames it into place.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{DISK, open_in_folder};
use crate::store::files::{ReplaceMode, has_extension, with_suffix};

const RETRY_PAUSE: Duration = Duration::from_millis(30);

pub(super) fn replace(path: &Path, bytes: &[u8], mode: ReplaceMode) -> io::Result<()> {
    // The caller's lock is beside the link, and does not stop others from writing the link's target.
    let mode = if mode == ReplaceMode::Locked && path.is_symlink() { ReplaceMode::Unlocked } else { mode };
    let path = &follow_links(path);
    let temporary = if mode == ReplaceMode::Unlocked {
        // Check the permissions here, because a rename would replace even a read-only file.
        if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("this file is read-only"));
        }
        remove_leftovers(path);
        with_suffix(path, &format!(".{}.tmp", std::process::id()))
    } else {
        path.with_extension("tmp")
    };

    let mut written = write_and_rename(&temporary, path, bytes, mode);
    if written.is_err() && mode != ReplaceMode::Unsynced {
        // Retry once. Another process's `remove_leftovers` may have deleted the temporary file in the moment when it
        // was not locked.
        std::thread::sleep(RETRY_PAUSE);
        written = write_and_rename(&temporary, path, bytes, mode);
    }
    if written.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    written
}

fn write_and_rename(temporary: &Path, path: &Path, bytes: &[u8], mode: ReplaceMode) -> io::Result<()> {
    let must_sync = mode != ReplaceMode::Unsynced;
    let mut file = open_in_folder(temporary, OpenOptions::new().write(true).create(true).truncate(true))?;
    // The lock tells `remove_leftovers` that this file's writer is alive.
    let _ = file.try_lock();
    file.write_all(bytes)?;
    if must_sync {
        if let Ok(old) = fs::metadata(path) {
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all().or_else(|error| fall_back_to_fsync(&file, error))?;
    }
    // Unlock before renaming, because on Windows a lock blocks readers.
    drop(file);
    rename_when_free(temporary, path)?;

    // Syncing the folder makes the rename itself survive a power cut. Not every system can do that.
    if must_sync && let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// Renames a file. Windows may refuse while `to` is open, as it is for a moment whenever another game reads it.
fn rename_when_free(from: &Path, to: &Path) -> io::Result<()> {
    /// This is well below the time for which other games wait for the lock that the caller may hold.
    const MAX_WAIT: Duration = Duration::from_millis(200);
    const PAUSE: Duration = Duration::from_millis(1);

    let started = Instant::now();
    loop {
        let renamed = fs::rename(from, to);
        let may_be_in_use =
            cfg!(windows) && renamed.as_ref().is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
        if !may_be_in_use || started.elapsed() >= MAX_WAIT {
            return renamed;
        }
        std::thread::sleep(PAUSE);
    }
}

/// Falls back to a plain `fsync` if a full sync has failed with `error` only because it is not supported.
///
/// On macOS, `sync_all` asks the drive to flush its cache, which network and some other file systems cannot do. If
/// `fsync` is unsupported too, the write counts as a success.
fn fall_back_to_fsync(file: &File, error: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let unsupported = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
        if Errno::from_io_error(&error).is_some_and(|errno| unsupported.contains(&errno)) {
            return match rustix::fs::fsync(file) {
                Err(errno) if !unsupported.contains(&errno) => Err(errno.into()),
                _ => Ok(()),
            };
        }
    }
    #[cfg(not(unix))]
    let _ = file;
    Err(error)
}

/// Returns the file that `path` leads to, which need not exist yet. A rename onto a link would replace the link.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// Removes the temporary files that killed processes have left for `path`, or for any `.ron` file beside it.
fn remove_leftovers(path: &Path) {
    let Some(folder) = path.parent() else { return };
    for candidate in DISK.list_or_empty(folder) {
        let Some(target) = target_of_temporary(&candidate) else { continue };
        let is_ours = has_extension(&target, "ron") || target.file_name() == path.file_name();
        // A live writer locks its temporary file, so one that can be locked has been abandoned.
        if is_ours && candidate.is_file() && File::open(&candidate).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(candidate);
        }
    }
}

/// Returns `room.ron` for `room.ron.1234.tmp`, and `None` for a name of any other form.
fn target_of_temporary(path: &Path) -> Option<PathBuf> {
    let numbered = path.with_extension("");
    let has_process_id =
        numbered.extension().and_then(OsStr::to_str).is_some_and(|id| id.parse::<u32>().is_ok());
    (has_extension(path, "tmp") && has_process_id).then(|| numbered.with_extension(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_save_survives_an_unsupported_sync_but_not_a_full_disk() {
        use rustix::io::Errno;
        let file = tempfile::tempfile().unwrap();
        let is_saved = |errno: Errno| fall_back_to_fsync(&file, errno.into()).is_ok();
        assert!(is_saved(Errno::NOTSUP));
        assert!(is_saved(Errno::INVAL));
        assert!(!is_saved(Errno::NOSPC));
        assert!(!is_saved(Errno::IO));
    }

    #[test]
    fn a_save_clears_what_killed_saves_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let leftovers = ["mine.41.tmp", "other.ron.42.tmp"];
        let others = ["busy.ron.43.tmp", "essay.7.tmp", "other.ron.old.tmp", "other.ron.44"];
        let path = |name: &str| folder.path().join(name);
        for name in leftovers.iter().chain(&others) {
            fs::write(path(name), "half").unwrap();
        }
        let live_writer = File::open(path("busy.ron.43.tmp")).unwrap();
        live_writer.lock().unwrap();

        replace(&path("mine"), b"whole", ReplaceMode::Unlocked).unwrap();

        for name in leftovers {
            assert!(!path(name).exists(), "{name} was not removed");
        }
        for name in others {
            assert!(path(name).exists(), "{name} was removed");
        }
    }
}
