//! What an editor is opened on, and how its level is loaded.

use std::path::{Path, PathBuf};

use super::{salo, windup};
use crate::error::Result;
use crate::format::{self, code_search};
use crate::games::{Game, Level};
use crate::store::drafts::DraftFiles;
use crate::store::files::has_extension;
use crate::store::{Store, built_in, lookup};

/// What is to be edited.
pub enum EditSubject {
    /// A new level of this game.
    Blank(Game),
    /// The level in a file. If the file does not exist yet, the level is a blank one of this game.
    File(PathBuf, Game),
    /// A copy of a level. Saving gives the copy a file of its own.
    Copy(Box<Level>),
}

impl EditSubject {
    /// Interprets a name that the author gave. The path of a level file, which need not exist yet, is edited in place.
    /// Anything else, such as a built-in level's id or a share code, is opened as a copy.
    pub fn from_name(name: &Path, game: Game) -> Result<Self> {
        if can_be_saved_to(name) {
            Ok(Self::File(name.to_owned(), game))
        } else {
            Ok(Self::Copy(Box::new(lookup::resolve(name)?.level)))
        }
    }

    /// Returns the level to start from, and the files that it will be saved and backed up to.
    pub(super) fn load(self, store: &Store) -> Result<(Level, DraftFiles)> {
        match self {
            Self::Blank(game) => {
                let backup_name = format!("new-{}", game.id());
                Ok((blank_level(game), store.drafts.open_unsaved(backup_name)))
            }
            Self::Copy(mut level) => {
                // These would spoil the room, and editing a copy is one way to forge a save for it.
                if level.as_pocket_room().is_some() {
                    level.about_mut().hint.clear();
                    level.set_claims(None);
                }
                let backup_name = format!("copy-{}", format::fingerprint(&level));
                Ok((*level, store.drafts.open_unsaved(backup_name)))
            }
            Self::File(path, game) => {
                let files = store.library.files();
                let level =
                    if files.exists(&path) { lookup::read_level(files, &path)? } else { blank_level(game) };
                Ok((level, store.drafts.open_file(&path)?))
            }
        }
    }
}

/// Returns whether `name` stands for a file that the editor can write the level back to.
fn can_be_saved_to(name: &Path) -> bool {
    let text = name.to_string_lossy();
    let is_built_in = built_in::find(&text).is_some();
    let is_share_code = !name.exists() && code_search::has_code(&text);
    let is_json = has_extension(name, "json");
    let is_special_file = name.exists() && !name.is_file();
    !(is_built_in || is_share_code || is_json || is_special_file)
}

/// Returns the level that a new draft starts as.
pub fn blank_level(game: Game) -> Level {
    match game {
        Game::Salo => salo::blank().into(),
        Game::Windup => windup::blank().into(),
    }
}
