//! Unpacks a zip, tar or gzip archive of levels into a temporary folder, so that it can be read like any folder.
//!
//! An archive comes from somebody else, so it is not trusted. Only regular files are unpacked, none may land outside
//! the folder, and unpacking stops at the size limits of a pack.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;
use tempfile::TempDir;
use zip::ZipArchive;

use super::files::DISK;
use crate::error::{Error, Result};
use crate::games::pack::{MAX_PACK_BYTES, MAX_PACK_FILES, pack_too_big_message};

#[derive(Clone, Copy)]
enum ArchiveKind {
    Zip,
    Tar,
    GzippedTar,
    GzippedFile,
    Unsupported,
}

/// The kind of archive that each file name ending stands for. The first match wins, so `.tar.gz` precedes `.gz`.
const ENDINGS: [(&str, ArchiveKind); 10] = [
    (".zip", ArchiveKind::Zip),
    (".tar", ArchiveKind::Tar),
    (".tar.gz", ArchiveKind::GzippedTar),
    (".tgz", ArchiveKind::GzippedTar),
    (".gz", ArchiveKind::GzippedFile),
    (".7z", ArchiveKind::Unsupported),
    (".rar", ArchiveKind::Unsupported),
    (".xz", ArchiveKind::Unsupported),
    (".bz2", ArchiveKind::Unsupported),
    (".zst", ArchiveKind::Unsupported),
];

/// The folder of metadata that macOS adds to a zip. Its files are named like the real ones, and are skipped.
const MACOS_METADATA_FOLDER: &str = "__MACOSX";

/// Returns whether `file` is a file whose name ends like an archive's, even one of an unsupported kind.
pub fn is_archive(file: &Path) -> bool {
    has_archive_name(file) && file.is_file()
}

pub fn has_archive_name(file: &Path) -> bool {
    parse_file_name(file).is_some()
}

/// Unpacks `archive` into a new temporary folder.
pub fn unpack(archive: &Path) -> Result<Unpacked> {
    Unpacked::from_archive(archive)
        .map_err(|error| Error::at(archive, format!("this archive cannot be unpacked: {error}")))
}

/// Returns the kind of an archive and its name without the ending, or `None` if it is not named like an archive.
fn parse_file_name(file: &Path) -> Option<(ArchiveKind, String)> {
    let name = file.file_name()?.to_string_lossy();
    let lowercase = name.to_ascii_lowercase();
    let (ending, kind) = ENDINGS.into_iter().find(|(ending, _)| lowercase.ends_with(ending))?;
    let stem = name[..name.len() - ending.len()].trim_matches('.');
    Some((kind, stem.to_owned()))
}

/// The files of an archive, in a temporary folder that is deleted when this is dropped.
pub struct Unpacked {
    /// The folder that holds the files. It is named after the archive, which gives a pack its default title.
    pub folder: PathBuf,
    /// How many more files may be unpacked.
    files_left: usize,
    /// How many more bytes may be unpacked.
    bytes_left: u64,
    _temp_dir: TempDir,
}

impl Unpacked {
    fn from_archive(archive: &Path) -> io::Result<Self> {
        let (kind, stem) = parse_file_name(archive).unwrap_or((ArchiveKind::Unsupported, String::new()));
        let file = BufReader::new(File::open(archive)?);
        let temp_dir = tempfile::tempdir()?;
        let mut unpacked = Self {
            folder: temp_dir.path().join(&stem),
            files_left: MAX_PACK_FILES,
            bytes_left: MAX_PACK_BYTES as u64,
            _temp_dir: temp_dir,
        };

        match kind {
            ArchiveKind::Zip => unpacked.add_zip(file)?,
            ArchiveKind::Tar => unpacked.add_tar(file)?,
            ArchiveKind::GzippedTar => unpacked.add_tar(MultiGzDecoder::new(file))?,
            ArchiveKind::GzippedFile => unpacked.add_file(&stem, MultiGzDecoder::new(file))?,
            ArchiveKind::Unsupported => {
                return Err(io::Error::other(
                    "only zip, tar and gzip are read; unpack it, and name the folder",
                ));
            }
        }
        Ok(unpacked)
    }

    fn add_zip(&mut self, file: BufReader<File>) -> io::Result<()> {
        let mut zip = ZipArchive::new(file)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            if entry.is_file() {
                let name = entry.name()?.into_owned();
                self.add_file(&name, entry)?;
            }
        }
        Ok(())
    }

    fn add_tar(&mut self, tar: impl Read) -> io::Result<()> {
        // Headers and skipped entries do not count against `bytes_left`, so the stream needs a limit of its own.
        let mut tar = tar::Archive::new(tar.take(2 * self.bytes_left));
        for entry in tar.entries()? {
            let entry = entry?;
            if entry.header().entry_type().is_file() {
                let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                self.add_file(&name, entry)?;
            }
        }
        Ok(())
    }

    /// Writes one file of the archive. Fails if its name leads out of the folder, or if it exceeds a limit.
    fn add_file(&mut self, name: &str, contents: impl Read) -> io::Result<()> {
        // Some Windows programs write backslashes.
        let name = PathBuf::from(name.replace('\\', "/"));
        if !name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(io::Error::other("a file's name leads out of it"));
        }
        if name.starts_with(MACOS_METADATA_FOLDER) {
            return Ok(());
        }

        let too_big = || io::Error::other(pack_too_big_message());
        self.files_left = self.files_left.checked_sub(1).ok_or_else(too_big)?;
        let path = self.folder.join(name);
        DISK.create_folder(path.parent().unwrap_or(&self.folder))?;
        let mut file = File::create(path)?;
        // Reading one byte past the limit shows whether the file exceeds it.
        let written = io::copy(&mut contents.take(self.bytes_left + 1), &mut file)?;
        self.bytes_left = self.bytes_left.checked_sub(written).ok_or_else(too_big)?;
        Ok(())
    }
}
