//! Reading and writing the settings file.

use super::Store;
use super::files::{self, Lock};
use super::notice::Notice;
use crate::error::Result;
use crate::format::{self, MAX_TEXT_BYTES, ParseError};
use crate::settings::Settings;

impl Store {
    /// A mistake in the file is an error, for its writer to mend. If the file is damaged it is kept aside,
    /// and if it is from a later format it is left alone; both give the defaults and a notice.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.read_settings()?.unwrap_or_else(|later| {
            self.notice(Notice::DefaultSettings(later));
            Settings::default()
        }))
    }

    /// The inner error is for a file that is sound, but must be left alone.
    fn read_settings(&self) -> Result<Result<Settings>> {
        let Some(path) = self.paths().map(super::Paths::settings) else { return Ok(Ok(Settings::default())) };
        let bytes = match files::read_bytes(&path, MAX_TEXT_BYTES) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Ok(Ok(Settings::default())),
            Err(error) => return Ok(Err(error)),
        };
        let text = format::decode(&bytes);
        let fault: ParseError = match text.clone().and_then(|text| format::settings::parse(&text)) {
            Ok(settings) => return Ok(Ok(settings)),
            Err(fault) => fault,
        };
        let error = fault.in_file(&path);
        if fault.later_format {
            Ok(Err(error))
        } else if text.is_ok_and(|text| format::settings::is_mistyped(&text)) {
            Err(error)
        } else {
            Ok(files::keep_aside(&path, error)
                .map(|notice| self.notice(notice))
                .map(|()| Settings::default()))
        }
    }

    /// Changes the file as it is now, so that another instance's changes stay.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let paths = self.paths_to_write()?;
        let _lock = Lock::beside(&paths.settings())?;
        let mut settings = self.read_settings()??;
        change(&mut settings);
        if paths.settings().exists() {
            files::change_text(&paths.settings(), |typed| format::settings::rewrite(typed, &settings))
        } else {
            files::replace(&paths.settings(), &format::settings::write(&settings))
        }
    }
}
