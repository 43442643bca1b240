//! Exporting: writing one of the player's packs as a single text file, which a friend can install.

use std::path::{Path, PathBuf, is_separator};

use jiff::Timestamp;

use super::install::files_to_install;
use super::{index, record};
use crate::error::{Error, Result};
use crate::format;
use crate::games::audit::{AuditSummary, audit_pack};
use crate::games::pack::{MAX_PACK_BYTES, PackContents, pack_too_big_message};
use crate::games::search::Budget;
use crate::job::Task;
use crate::store::donors;
use crate::store::files::Files;
use crate::text::{file_stem, quote};

/// Which existing pack files an export may overwrite. A file that holds anything but a pack is never overwritten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MayReplace {
    AnyPack,
    /// Only an earlier export of the same pack, or a pack file that does not parse.
    NoOtherPack,
}

/// The task of checking every level of a pack before it is exported.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct AuditPack(pub PackContents);

impl Task for AuditPack {
    type Answer = AuditSummary;

    fn run(self, budget: &Budget, send: &dyn Fn(AuditSummary)) {
        send(audit_pack(&self.0, donors::find_room_in_pack, budget));
    }
}

/// A pack that is about to be exported.
pub struct Export<'a> {
    pub files: &'a dyn Files,
    /// The folder that the pack was read from.
    pub folder: &'a Path,
    /// The contents to export. The player may have given a name and an author that differ from the folder's.
    pub pack: &'a PackContents,
    /// If the pack has been edited since its last export, it is a new edition with this date.
    pub now: Timestamp,
}

impl Export<'_> {
    /// Writes the pack file, and returns its path. `target` is either that file, or a folder to put it in.
    pub fn write_to(&self, target: &Path, may_replace: MayReplace) -> Result<PathBuf> {
        let files = self.files;
        let is_folder = files.is_folder(target) || target.to_string_lossy().ends_with(is_separator);
        let file = if is_folder { default_export_path(target, self.pack) } else { target.to_owned() };
        // A player who names only a folder has not agreed to lose any pack in it.
        let may_replace = if is_folder { MayReplace::NoOtherPack } else { may_replace };

        let pack = self.pack_with_edition()?;
        let text = to_installable_text(&pack)?;

        let is_pipe_or_device = files.exists(&file) && !files.is_file(&file);
        if is_pipe_or_device {
            // An atomic write would rename a new file over the pipe, and not write into it.
            files.overwrite(&file, text.as_bytes()).map_err(|error| Error::at(&file, error))?;
        } else {
            check_may_replace(files, &file, &pack, may_replace)?;
            files.write_text(&file, &text)?;
        }
        Ok(file)
    }

    /// Returns the text of the pack file, without writing that file.
    pub fn to_text(&self) -> Result<String> {
        to_installable_text(&self.pack_with_edition()?)
    }

    fn pack_with_edition(&self) -> Result<PackContents> {
        let edition = record::edition_to_export(self.files, self.folder, self.pack, self.now)?;
        Ok(PackContents { edition, ..self.pack.clone() })
    }
}

/// Returns the path in `folder` that `pack` is exported to, unless the player chooses another name.
pub fn default_export_path(folder: &Path, pack: &PackContents) -> PathBuf {
    folder.join(format!("{}.txt", file_stem(&pack.name)))
}

/// Stores `author` in the index of the pack in `folder`, as the default for its next export.
pub fn remember_author(files: &dyn Files, folder: &Path, author: &str) -> Result<()> {
    if index::read(files, folder)?.author == author {
        return Ok(());
    }
    index::update(files, folder, |index| index.author = author.to_owned())
}

/// Returns the text of a pack file. Fails if the pack is too big for a friend to install.
fn to_installable_text(pack: &PackContents) -> Result<String> {
    // The installed files have limits of their own, which this checks.
    files_to_install(pack)?;

    let text = format::pack::write(pack);
    if text.len() > MAX_PACK_BYTES {
        return Err(Error::new(pack_too_big_message()));
    }
    Ok(text)
}

/// Fails if `file` holds something that an export of `pack` must not overwrite.
fn check_may_replace(
    files: &dyn Files,
    file: &Path,
    pack: &PackContents,
    may_replace: MayReplace,
) -> Result<()> {
    let old_bytes = files.read_bytes(file, MAX_PACK_BYTES)?.unwrap_or_default();
    if old_bytes.is_empty() {
        return Ok(());
    }
    let Some(old_text) = format::pack::decode_if_pack(&old_bytes) else {
        return Err(Error::at(file, "this file is there already, and is not a pack; choose another name"));
    };
    if may_replace == MayReplace::NoOtherPack
        && let Ok(old) = format::pack::parse(&old_text)
        && !is_export_of(&old, pack)
    {
        let cause = format!("this file holds another pack, {}; choose another name", quote(&old.name));
        return Err(Error::at(file, cause));
    }
    Ok(())
}

/// Returns whether `old` is an export of some version of `pack`. Ids decide if both have one.
fn is_export_of(old: &PackContents, pack: &PackContents) -> bool {
    match (old.edition, pack.edition) {
        (Some(a), Some(b)) => a.id == b.id,
        _ => old.name == pack.name && old.author == pack.author,
    }
}
