//! Reading with limits, writing atomically, and locking.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::notice::Notice;
use super::pipes;
use crate::error::{Error, Result};
use crate::format::{self, ParseError};

/// The most that one of the game's own files may hold.
pub const MAX_SAVE_BYTES: usize = 32 << 20;

/// Long enough for a queue of synced writes, and short enough that a suspended holder is only a hiccup.
const LOCK_PATIENCE: Duration = Duration::from_millis(1000);

/// The file's bytes, or `None` if there is no such file.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let read = || File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match pipes::with_warning(path, read)? {
        Err(error) if is_missing(&error) => Ok(None),
        Err(_) if path.is_dir() => Err(Error::at(path, "this is a folder, and not a file")),
        Err(error) => Err(Error::at(path, error)),
        Ok(length) if length > limit => {
            Err(Error::at(path, format!("the file is over the limit of {} MiB", limit >> 20)))
        }
        Ok(_) => Ok(Some(bytes)),
    }
}

/// Parses a text file that must exist.
pub fn read_with<T>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&str) -> std::result::Result<T, ParseError>,
) -> Result<T> {
    let bytes = read_bytes(path, limit)?.ok_or_else(|| Error::at(path, "there is no such file"))?;
    format::decode(&bytes).and_then(|text| parse(&text)).map_err(|fault| fault.in_file(path))
}

pub enum Found<T> {
    Nothing,
    Whole(T),
    Damaged(Error),
}

impl<T> Found<T> {
    /// What parsing the file at `path` gave. A later format is an error, and not damage.
    pub fn of(parsed: std::result::Result<T, ParseError>, path: &Path) -> Result<Self> {
        match parsed {
            Ok(value) => Ok(Self::Whole(value)),
            Err(fault) if fault.later_format => Err(fault.in_file(path)),
            Err(fault) => Ok(Self::Damaged(fault.in_file(path))),
        }
    }
}

/// Reads one of the game's own files. One that cannot be read, or is from a later format, is an error.
pub fn read_own<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> std::result::Result<T, ParseError>,
) -> Result<Found<T>> {
    let Some(bytes) = read_bytes(path, MAX_SAVE_BYTES)? else { return Ok(Found::Nothing) };
    Found::of(format::decode(&bytes).and_then(|text| parse(&text)), path)
}

/// Replaces one of the game's own files. The caller holds its lock, so one temporary name is enough.
pub fn write_own(path: &Path, text: &str) -> Result<()> {
    if path.is_symlink() {
        // The lock does not cover the folder that the link leads into.
        return replace(path, text);
    }
    replace_through(&path.with_extension("tmp"), path, text.as_bytes())
}

/// The file that `path` leads to, which need not exist yet. Renaming onto a link would replace the link itself.
pub fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// Replaces a file that has no lock. A reader sees the old file or the new one, never a mixture.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let path = &behind_links(path);
    // A rename would go ahead whatever the file's own permissions say.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(Error::at(path, "this file is read-only"));
    }
    if let Some(folder) = path.parent() {
        clear_leftovers(folder, path.file_name());
    }
    replace_through(&with_suffix(path, &format!(".{}.tmp", std::process::id())), path, text.as_bytes())
}

/// Replaces a text that a person may have typed with `change` of it, in the line endings that they used.
pub fn change_text(
    path: &Path,
    change: impl FnOnce(&str) -> std::result::Result<String, ParseError>,
) -> Result<()> {
    let bytes =
        read_bytes(path, format::MAX_TEXT_BYTES)?.ok_or_else(|| Error::at(path, "there is no such file"))?;
    let changed =
        format::decode(&bytes).and_then(|text| change(&text)).map_err(|fault| fault.in_file(path))?;
    replace(path, &with_line_endings_of(&bytes, changed))
}

pub fn with_line_endings_of(old: &[u8], text: String) -> String {
    if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text }
}

/// Removes what killed processes left of their [`replace`] of any `.ron` file in `folder`, or of `other`.
pub fn clear_leftovers(folder: &Path, other: Option<&OsStr>) {
    let is_temporary = |path: &Path| {
        let numbered = path.with_extension("");
        let process = numbered.extension().and_then(OsStr::to_str);
        let target = numbered.with_extension("");
        has_extension(path, "tmp")
            && process.is_some_and(|process| process.parse::<u32>().is_ok())
            && (has_extension(&target, "ron") || target.file_name() == other)
    };
    for path in in_no_order(folder) {
        // A writer that is alive holds its file's lock.
        if is_temporary(&path)
            && path.is_file()
            && File::open(&path).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(path);
        }
    }
}

/// What is in `folder`, if it can be read.
pub fn in_no_order(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // The folder of a bare file name is the empty path.
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Whether `path` still leads to this very file or folder.
pub fn is_at(handle: &Handle, path: &Path) -> bool {
    match Handle::from_path(path) {
        Ok(found) => found == *handle,
        // Any other error, such as too many open files, says nothing of what is there.
        Err(error) => !is_missing(&error),
    }
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub fn is_empty(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == 0)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|other| other.eq_ignore_ascii_case(extension))
}

fn replace_through(temporary: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = in_folder(temporary, File::create)?;
        let _ = file.try_lock();
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(path) {
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all().or_else(|error| sync_plainly(&file, error))?;
        // On Windows, a lock would keep readers from the renamed file.
        drop(file);
        fs::rename(temporary, path)
    };
    // Another program's open handle can fail a rename on Windows for a moment, and another process may have
    // taken the temporary file for a leftover in an instant when it was not locked.
    let write_again = |_| {
        std::thread::sleep(Duration::from_millis(30));
        write()
    };
    write().or_else(write_again).map_err(|error| {
        let _ = fs::remove_file(temporary);
        Error::at(path, error)
    })?;
    // This makes the rename itself survive a power cut. Not every system can do it.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// For when a full sync has failed with `error`. On macOS that asks the drive to empty its cache, which network and
/// some other file systems cannot do. One that cannot sync at all must still be written to.
fn sync_plainly(file: &File, error: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
        if Errno::from_io_error(&error).is_some_and(|errno| refusals.contains(&errno)) {
            return match rustix::fs::fsync(file) {
                Err(errno) if !refusals.contains(&errno) => Err(errno.into()),
                _ => Ok(()),
            };
        }
    }
    #[cfg(not(unix))]
    let _ = file;
    Err(error)
}

/// `stem.ron`, `stem-2.ron` and so on.
fn numbered_files(folder: &Path, stem: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |copy| {
        folder.join(if copy == 1 { format!("{stem}.ron") } else { format!("{stem}-{copy}.ron") })
    })
}

/// Writes `text` as `stem.ron`, or as `stem-2.ron` and so on if that name is taken.
pub fn write_new(folder: &Path, stem: &str, text: &str) -> Result<PathBuf> {
    let path = write_under_a_free_name(folder, stem, text, |_| false)?;
    // Its caller is about to remove the only other copy.
    let _ = open_untruncated(&path).and_then(|file| file.sync_all());
    Ok(path)
}

/// [`write_new`], unless one of those files holds `text` already.
pub fn write_once(folder: &Path, stem: &str, text: &str) -> Result<PathBuf> {
    let has_the_text =
        |path: &Path| read_bytes(path, text.len()).is_ok_and(|old| old.as_deref() == Some(text.as_bytes()));
    write_under_a_free_name(folder, stem, text, has_the_text)
}

fn write_under_a_free_name(
    folder: &Path,
    stem: &str,
    text: &str,
    will_do: impl Fn(&Path) -> bool,
) -> Result<PathBuf> {
    for path in numbered_files(folder, stem) {
        match in_folder(&path, File::create_new) {
            Ok(mut file) => {
                return file.write_all(text.as_bytes()).map(|()| path.clone()).map_err(|error| {
                    let _ = fs::remove_file(&path);
                    Error::at(&path, error)
                });
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists || !folder.is_dir() => {
                return Err(Error::at(&path, error));
            }
            Err(_) if will_do(&path) => return Ok(path),
            Err(_) => {}
        }
    }
    Err(Error::at(folder, "no file name is free"))
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::at(folder, error))
}

/// Opens `path`, first making its folder if that is missing.
pub fn in_folder<'a>(path: &'a Path, open: impl Fn(&'a Path) -> io::Result<File>) -> io::Result<File> {
    open(path).or_else(|error| match path.parent() {
        Some(folder) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| open(path))
        }
        _ => Err(error),
    })
}

pub fn open_untruncated(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

/// Held until it is dropped, or its process dies.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks the permanent file beside `guarded`. Locking a file that gets replaced would exclude nobody.
    pub fn beside(guarded: &Path) -> Result<Self> {
        let path = guarded.with_extension("lock");
        let file = in_folder(&path, open_untruncated).map_err(|error| Error::at(&path, error))?;
        let started = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { _file: file }),
                Err(TryLockError::Error(error)) => return Err(Error::at(&path, error)),
                Err(TryLockError::WouldBlock) if started.elapsed() > LOCK_PATIENCE => {
                    return Err(Error::new("another salo holds the lock, and may be suspended; try again"));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

/// Renames a damaged file out of the way, and gives the notice that says so.
pub fn keep_aside(path: &Path, damage: Error) -> Result<Notice> {
    let path = &behind_links(path);
    let names = (1..).map(|copy| with_suffix(path, &format!(".damaged-{copy}")));
    let aside = names.into_iter().find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
    fs::rename(path, &aside)
        .map_err(|error| Error::new(format!("{damage}; it cannot be moved aside: {error}")))?;
    Ok(Notice::KeptAside { damage, aside })
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_sync_that_is_not_supported_fails_no_save_but_a_full_disk_does() {
        use rustix::io::Errno;
        let file = tempfile::tempfile().unwrap();
        let is_saved = |errno: Errno| sync_plainly(&file, errno.into()).is_ok();
        assert_eq!(
            [Errno::NOTSUP, Errno::INVAL, Errno::NOSPC, Errno::IO].map(is_saved),
            [true, true, false, false]
        );
    }

    #[test]
    fn a_save_clears_what_killed_saves_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let left = ["mine.41.tmp", "other.ron.42.tmp"];
        let others = ["busy.ron.43.tmp", "essay.7.tmp", "other.ron.old.tmp", "other.ron.44"];
        let path = |name: &str| folder.path().join(name);
        left.iter().chain(&others).for_each(|name| fs::write(path(name), "half").unwrap());
        let writer = File::open(path(others[0])).unwrap();
        writer.lock().unwrap();

        replace(&path("mine"), "whole").unwrap();
        assert_eq!(
            (left.map(|name| path(name).exists()), others.map(|name| path(name).exists())),
            ([false; 2], [true; 4])
        );
    }
}
