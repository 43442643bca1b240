//! A folder of levels that was zipped to be sent.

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
enum Kind {
    Zip,
    Tar,
    GzippedTar,
    GzippedFile,
    Unsupported,
}

/// The first that fits counts.
const ENDINGS: [(&str, Kind); 10] = [
    (".zip", Kind::Zip),
    (".tar", Kind::Tar),
    (".tar.gz", Kind::GzippedTar),
    (".tgz", Kind::GzippedTar),
    (".gz", Kind::GzippedFile),
    (".7z", Kind::Unsupported),
    (".rar", Kind::Unsupported),
    (".xz", Kind::Unsupported),
    (".bz2", Kind::Unsupported),
    (".zst", Kind::Unsupported),
];

/// Where macOS puts a twin of each file that it zips.
const MAC_TWINS: &str = "__MACOSX";

/// An archive's files, in a temporary folder that goes when this does.
pub struct Unpacked {
    /// It has the archive's name, without its ending.
    pub folder: PathBuf,
    files_left: usize,
    bytes_left: u64,
    _temporary: TempDir,
}

/// With the name that it has without its ending.
fn kind_of(file: &Path) -> Option<(Kind, String)> {
    let name = file.file_name()?.to_string_lossy();
    let lowercase = name.to_ascii_lowercase();
    let (ending, kind) = ENDINGS.into_iter().find(|(ending, _)| lowercase.ends_with(ending))?;
    Some((kind, name[..name.len() - ending.len()].trim_matches('.').to_owned()))
}

pub fn is_archive(file: &Path) -> bool {
    kind_of(file).is_some() && file.is_file()
}

pub fn unpack(archive: &Path) -> Result<Unpacked> {
    let (kind, name) = kind_of(archive).unwrap_or((Kind::Unsupported, String::new()));
    let unpack = || {
        let (file, temporary) = (BufReader::new(File::open(archive)?), tempfile::tempdir()?);
        let mut unpacked = Unpacked {
            folder: temporary.path().join(&name),
            files_left: MAX_PACK_FILES,
            bytes_left: MAX_PACK_BYTES as u64,
            _temporary: temporary,
        };
        match kind {
            Kind::Zip => unpacked.add_zip(file)?,
            Kind::Tar => unpacked.add_tar(file)?,
            Kind::GzippedTar => unpacked.add_tar(MultiGzDecoder::new(file))?,
            Kind::GzippedFile => unpacked.add(&name, MultiGzDecoder::new(file))?,
            Kind::Unsupported => {
                return Err(io::Error::other(
                    "only zip, tar and gzip are read; unpack it, and name the folder",
                ));
            }
        }
        Ok(unpacked)
    };
    unpack().map_err(|error| Error::at(archive, format!("this archive cannot be unpacked: {error}")))
}

impl Unpacked {
    fn add_zip(&mut self, file: BufReader<File>) -> io::Result<()> {
        let mut zip = ZipArchive::new(file)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            if entry.is_file() {
                let name = entry.name()?.into_owned();
                self.add(&name, entry)?;
            }
        }
        Ok(())
    }

    fn add_tar(&mut self, tar: impl Read) -> io::Result<()> {
        // Names, and the entries that are left out, must not be endless either.
        let mut tar = tar::Archive::new(tar.take(2 * self.bytes_left));
        for entry in tar.entries()? {
            let entry = entry?;
            if entry.header().entry_type().is_file() {
                let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                self.add(&name, entry)?;
            }
        }
        Ok(())
    }

    /// Links are never made, and no name may lead out of the folder.
    fn add(&mut self, name: &str, contents: impl Read) -> io::Result<()> {
        // Some Windows programs write backslashes.
        let name = PathBuf::from(name.replace('\\', "/"));
        if !name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(io::Error::other("a file's name leads out of it"));
        } else if name.starts_with(MAC_TWINS) {
            return Ok(());
        }
        let over_the_limits = || io::Error::other(pack_too_big_message());
        self.files_left = self.files_left.checked_sub(1).ok_or_else(over_the_limits)?;
        let path = self.folder.join(name);
        DISK.create_folder(path.parent().unwrap_or(&self.folder))?;
        let mut file = File::create(path)?;
        let written = io::copy(&mut contents.take(self.bytes_left + 1), &mut file)?;
        self.bytes_left = self.bytes_left.checked_sub(written).ok_or_else(over_the_limits)?;
        Ok(())
    }
}
