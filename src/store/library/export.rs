//! Packs on their way out.

use std::path::{Path, PathBuf, is_separator};

use jiff::Timestamp;

use super::install::files_of;
use super::{folders, record};
use crate::error::{Error, Result};
use crate::format;
use crate::games::pack::{Edition, MAX_PACK_BYTES, PackContents, pack_too_big_message};
use crate::store::files::Files;
use crate::text::{file_stem, quote};

/// What an export may write over, besides an earlier export of the same pack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MayReplace {
    AnyPack,
    NoOtherPack,
}

/// The name that a pack's file has unless the player gives another.
pub fn file_in(folder: &Path, pack: &PackContents) -> PathBuf {
    folder.join(format!("{}.txt", file_stem(&pack.name)))
}

/// Writes the file of the pack that lies in `folder`, and gives its path. `pack` has the name and author that it
/// goes under. `target` is the file, or a folder to put it in.
pub fn export(
    files: &dyn Files,
    folder: &Path,
    pack: &PackContents,
    target: &Path,
    may_replace: MayReplace,
    now: Timestamp,
) -> Result<PathBuf> {
    let is_a_folder = files.is_folder(target) || target.to_string_lossy().ends_with(is_separator);
    // The player has not named that file, so it must not cost them another pack.
    let (file, may_replace) = match is_a_folder {
        true => (file_in(target, pack), MayReplace::NoOtherPack),
        false => (target.to_owned(), may_replace),
    };
    write(files, folder, pack, &file, may_replace, now).map(|()| file)
}

fn write(
    files: &dyn Files,
    folder: &Path,
    pack: &PackContents,
    file: &Path,
    may_replace: MayReplace,
    now: Timestamp,
) -> Result<()> {
    let edition = record::edition_to_export(files, folder, pack, now)?;
    let text = text_of(pack, edition)?;
    if files.exists(file) && !files.is_file(file) {
        // Such as a pipe, which must not be renamed over.
        return files.overwrite(file, text.as_bytes()).map_err(|error| Error::at(file, error));
    }
    let old = files.read_bytes(file, MAX_PACK_BYTES)?.unwrap_or_default();
    let is_this_pack = |old: &PackContents| match (old.edition, edition) {
        (Some(old), Some(new)) => old.id == new.id,
        _ => (&old.name, &old.author) == (&pack.name, &pack.author),
    };
    let obstacle = match format::pack::decode_if_pack(&old).map(|old| format::pack::parse(&old)) {
        None if !old.is_empty() => "this file is there already, and is not a pack".to_owned(),
        Some(Ok(old)) if may_replace == MayReplace::NoOtherPack && !is_this_pack(&old) => {
            format!("this file holds another pack, {}", quote(&old.name))
        }
        _ => return files.write_text(file, &text),
    };
    Err(Error::at(file, format!("{obstacle}; choose another name")))
}

/// The same as [`export`], for standard output.
pub fn export_as_text(
    files: &dyn Files,
    folder: &Path,
    pack: &PackContents,
    now: Timestamp,
) -> Result<String> {
    text_of(pack, record::edition_to_export(files, folder, pack, now)?)
}

/// It refuses what a friend could not install.
fn text_of(pack: &PackContents, edition: Option<Edition>) -> Result<String> {
    files_of(pack)?;
    let text = format::pack::write(&PackContents { edition, ..pack.clone() });
    if text.len() > MAX_PACK_BYTES { Err(Error::new(pack_too_big_message())) } else { Ok(text) }
}

/// So that the next export has the same author without being told.
pub fn remember_author(files: &dyn Files, folder: &Path, author: &str) -> Result<()> {
    if folders::index(files, folder)?.author == author {
        return Ok(());
    }
    folders::change_index(files, folder, |index| index.author = author.to_owned())
}
