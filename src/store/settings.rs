//! The settings file, which both the game and the player write.

use super::notice::{Notice, Notices};
use super::{DataDir, no_data_dir};
use crate::error::{Error, Result};
use crate::format::{self, MAX_TEXT_BYTES};
use crate::settings::Settings;

/// Reads and updates the player's settings file.
#[derive(Clone)]
pub struct SettingsStore {
    /// `None` if there is no data directory.
    dir: Option<DataDir>,
    notices: Notices,
}

/// Why the settings file cannot be used.
enum Unusable {
    /// The player has mistyped something, and should be told so that they can fix it.
    Mistyped(Error),
    /// The file cannot be read or moved, or is from a later release. It must not be touched.
    LeftAlone(Error),
}

impl SettingsStore {
    pub(super) fn new(dir: Option<&DataDir>, notices: &Notices) -> Self {
        Self { dir: dir.cloned(), notices: notices.clone() }
    }

    /// Reads the settings. Only a typo is an error. Any other unusable file gives the defaults and a notice.
    pub fn read(&self) -> Result<Settings> {
        let Some(dir) = &self.dir else { return Ok(Settings::default()) };
        match self.read_from(dir) {
            Ok(settings) => Ok(settings),
            Err(Unusable::Mistyped(error)) => Err(error),
            Err(Unusable::LeftAlone(error)) => {
                self.notices.push(Notice::DefaultSettings(error));
                Ok(Settings::default())
            }
        }
    }

    /// Rereads the file under its lock, applies `change`, and writes it back. This preserves other instances' changes
    /// and the player's comments.
    pub fn update(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let dir = self.dir.as_ref().ok_or_else(no_data_dir)?;
        let path = dir.paths.settings();
        let _lock = dir.files.lock_beside(&path)?;
        let mut settings = match self.read_from(dir) {
            Ok(settings) => settings,
            Err(Unusable::Mistyped(error) | Unusable::LeftAlone(error)) => return Err(error),
        };
        change(&mut settings);
        if dir.files.exists(&path) {
            dir.files.edit_text(&path, |text| format::settings::rewrite(text, &settings))
        } else {
            dir.files.write_text(&path, &format::settings::write(&settings))
        }
    }

    /// Reads the file. Returns the defaults if it is missing, or if it is damaged and has been set aside.
    fn read_from(&self, dir: &DataDir) -> std::result::Result<Settings, Unusable> {
        let path = dir.paths.settings();
        let Some(bytes) = dir.files.read_bytes(&path, MAX_TEXT_BYTES).map_err(Unusable::LeftAlone)? else {
            return Ok(Settings::default());
        };
        let text = format::decode(&bytes);
        let parse_error = match text.clone().and_then(|text| format::settings::parse(&text)) {
            Ok(settings) => return Ok(settings),
            Err(error) => error,
        };

        let error = parse_error.in_file(&path);
        if parse_error.is_later_format {
            return Err(Unusable::LeftAlone(error));
        }
        if text.is_ok_and(|text| format::settings::is_mistyped(&text)) {
            return Err(Unusable::Mistyped(error));
        }
        self.notices.push(dir.files.set_aside(&path, error).map_err(Unusable::LeftAlone)?);
        Ok(Settings::default())
    }
}
