//! Walks through a folder of levels, following links and leaving out hidden files.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::store::files::{FileKind, Files, Metadata, has_extension, is_hidden};
use crate::store::original::STRUCTURE_FILE;

/// Whether a walk descends into subfolders, or only lists them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subfolders {
    Enter,
    Skip,
}

/// An iterator over what is in a folder, in no order. A folder that cannot be listed, and a link that would lead
/// round in a circle, each give an error, and the walk goes on.
pub(super) struct Walk<'a> {
    files: &'a dyn Files,
    subfolders: Subfolders,
    /// The paths that have been listed and not yet visited, each with its depth.
    to_visit: Vec<(PathBuf, usize)>,
    /// The folder that must be listed before anything else is visited, with its depth.
    to_list: Option<(PathBuf, usize)>,
}

pub(super) struct WalkEntry {
    pub path: PathBuf,
    pub metadata: Metadata,
    /// This is 1 for what is directly in the folder.
    pub depth: usize,
}

impl<'a> Walk<'a> {
    pub fn new(files: &'a dyn Files, folder: &Path, subfolders: Subfolders) -> Self {
        Self { files, subfolders, to_visit: Vec::new(), to_list: Some((folder.to_owned(), 0)) }
    }

    /// Returns whether following `link` would loop: it leads to one of the `depth` folders above it.
    fn leads_back(&self, link: &Path, depth: usize) -> bool {
        link.ancestors().skip(1).take(depth).any(|above| self.files.is_same(link, above))
    }
}

impl Iterator for Walk<'_> {
    type Item = Result<WalkEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((folder, depth)) = self.to_list.take() {
            match self.files.list(&folder) {
                Ok(inside) => {
                    let visible = inside.into_iter().filter(|path| !is_hidden(path));
                    self.to_visit.extend(visible.map(|path| (path, depth + 1)));
                }
                Err(error) => return Some(Err(Error::at(&folder, error))),
            }
        }
        loop {
            let (path, depth) = self.to_visit.pop()?;
            // It may have been removed since it was listed.
            let Some(metadata) = self.files.metadata(&path) else { continue };
            if metadata.kind == FileKind::Folder {
                if metadata.is_link && self.leads_back(&path, depth) {
                    return Some(Err(Error::at(
                        &path,
                        "this link leads back to a folder that holds it; remove it",
                    )));
                }
                if self.subfolders == Subfolders::Enter {
                    self.to_list = Some((path.clone(), depth));
                }
            }
            return Some(Ok(WalkEntry { path, metadata, depth }));
        }
    }
}

/// Returns whether `path` is named like a level: a `.ron` file, or a `.json` level of the original Windup Wizards.
pub(super) fn is_level_file(path: &Path) -> bool {
    has_extension(path, "ron") || (has_extension(path, "json") && !path.ends_with(STRUCTURE_FILE))
}
