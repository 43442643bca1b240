//! The settings file, which both the player and the settings screen edit. `keys` handles its table of key bindings.

mod keys;

use serde::Deserialize;

use super::document::{self, Document, string_literal};
use super::pairs::Pairs;
use super::parse_error::ParseError;
use crate::settings::keys::Keymap;
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};

/// Format 2 only adds `board`, so one set of types reads both formats.
const FORMAT: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "settings", deny_unknown_fields)]
struct SettingsFile {
    /// `Document::scan` has checked the number already.
    #[serde(rename = "format")]
    _format: Option<u32>,
    theme: Option<StoredTheme>,
    board: Option<StoredBoard>,
    glyphs: Option<StoredGlyphs>,
    animation: Option<bool>,
    mouse: Option<bool>,
    /// The id of an action, and the names of its keys.
    #[serde(default)]
    keys: Pairs<String, Vec<String>>,
}

frozen_enum! {
    StoredTheme for ThemeName {
        Standard = Standard,
        #[serde(alias = "colourblind")] ColorBlind = ColorBlind,
        HighContrast = HighContrast,
        Mono = Mono,
    }
}

frozen_enum!(StoredBoard for BoardStyle { Auto = Auto, Painted = Painted, Brackets = Brackets });

frozen_enum!(StoredGlyphs for Glyphs { Auto = Auto, Ascii = Ascii, Unicode = Unicode });

/// Parses a settings file. Whatever it leaves out has its default.
pub fn parse(text: &str) -> Result<Settings, ParseError> {
    Document::scan(text, FORMAT)?.deserialize_and_check(|file: SettingsFile| {
        let defaults = Settings::default();
        Ok(Settings {
            theme: file.theme.map(Into::into),
            board: file.board.map_or(defaults.board, Into::into),
            glyphs: file.glyphs.map_or(defaults.glyphs, Into::into),
            animation: file.animation.unwrap_or(defaults.animation),
            mouse: file.mouse.unwrap_or(defaults.mouse),
            keys: keys::to_keymap(&file.keys.0, &defaults.keys)?,
        })
    })
}

/// Returns whether `text` starts with the name `Settings`, which tells it from a level file.
pub fn has_settings_name(text: &str) -> bool {
    Document::scan(text, FORMAT).is_ok_and(|document| document.name() == Some("settings"))
}

/// Returns whether a `text` that does not parse is more likely mistyped than damaged: either it is blank, or it has
/// fields and closes all its brackets.
pub fn is_mistyped(text: &str) -> bool {
    text.trim().is_empty() || Document::scan(text, FORMAT).is_ok_and(|document| document.is_complete())
}

/// Returns the text of a new settings file. It lists only the actions whose keys differ from the defaults.
pub fn write(settings: &Settings) -> String {
    let Settings { theme, board, glyphs, animation, mouse, keys } = settings;
    let mut text = format!("Settings(\n    format: {FORMAT},\n");
    if let Some(theme) = theme {
        text += &format!("    theme: {:?},\n", StoredTheme::from(*theme));
    }
    if *board != BoardStyle::Auto {
        text += &format!("    board: {:?},\n", StoredBoard::from(*board));
    }
    text += &format!("    glyphs: {:?},\n", StoredGlyphs::from(*glyphs));
    text += &format!("    animation: {animation},\n");
    text += &format!("    mouse: {mouse},\n");

    text += "    keys: {\n";
    for (action_id, key_names) in keys::from_keymap(keys, &Keymap::default()) {
        let key_names: Vec<String> = key_names.iter().map(|name| string_literal(name)).collect();
        text += &format!("        \"{action_id}\": [{}],\n", key_names.join(", "));
    }
    text + "    },\n)\n"
}

/// Returns the existing file `typed`, changed as little as it takes to hold `settings`.
///
/// Fails if `typed` does not parse, or if `settings` has keys that clash.
pub fn rewrite(typed: &str, settings: &Settings) -> Result<String, ParseError> {
    let old = write(&parse(typed)?);
    let new = write(settings);
    // The player never sees `new`, so a place in it would only mislead.
    let expected = parse(&new).map_err(|error| ParseError::new(error.cause))?;
    Ok(document::rewrite(typed, &old, &new, |text| parse(text).as_ref() == Ok(&expected)))
}
