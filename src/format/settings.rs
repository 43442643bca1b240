//! The settings file.

use std::fmt::Write;

use serde::Deserialize;

use super::document::{Document, string};
use super::fault::{Fault, Place};
use super::pairs::Pairs;
use crate::settings::action::ACTIONS;
use crate::settings::keys::{Key, Keymap};
use crate::settings::{Glyphs, Settings, ThemeName};
use crate::text::{quote, suggest};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "settings", deny_unknown_fields)]
struct SettingsFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    theme: Option<ThemeEntry>,
    glyphs: Option<GlyphsEntry>,
    animation: Option<bool>,
    mouse: Option<bool>,
    #[serde(default)]
    keys: Pairs<String, Vec<String>>,
}

frozen_enum! {
    ThemeEntry for ThemeName {
        Standard = Standard,
        #[serde(alias = "colourblind")] ColorBlind = ColorBlind,
        HighContrast = HighContrast,
        Mono = Mono,
    }
}

frozen_enum!(GlyphsEntry for Glyphs { Auto = Auto, Ascii = Ascii, Unicode = Unicode });

/// Whether `text` calls itself a settings file.
pub fn is_named(text: &str) -> bool {
    Document::scan(text, FORMAT).is_ok_and(|document| document.name() == Some("settings"))
}

/// Whether a `text` that does not parse is more likely mistyped than damaged.
pub fn is_mistyped(text: &str) -> bool {
    text.trim().is_empty() || Document::scan(text, FORMAT).is_ok_and(|document| document.is_whole())
}

pub fn parse(text: &str) -> Result<Settings, Fault> {
    let document = Document::scan(text, FORMAT)?;
    let file: SettingsFile = document.parse()?;
    let usual = Settings::default();
    Ok(Settings {
        theme: file.theme.map_or(usual.theme, Into::into),
        glyphs: file.glyphs.map_or(usual.glyphs, Into::into),
        animation: file.animation.unwrap_or(usual.animation),
        mouse: file.mouse.unwrap_or(usual.mouse),
        keys: keymap(&file.keys.0).map_err(|fault| document.locate(fault))?,
    })
}

/// Only the keys that differ from the defaults are listed.
pub fn write(settings: &Settings) -> String {
    let Settings { theme, glyphs, animation, mouse, keys } = settings;
    let (theme, glyphs) = (ThemeEntry::from(*theme), GlyphsEntry::from(*glyphs));
    let mut text =
        format!("Settings(\n    format: {FORMAT},\n    theme: {theme:?},\n    glyphs: {glyphs:?},\n");
    let _ = writeln!(text, "    animation: {animation},\n    mouse: {mouse},\n    keys: {{");
    let usual = Keymap::default();
    for spec in ACTIONS.iter().filter(|spec| keys.keys(spec.action) != usual.keys(spec.action)) {
        let names: Vec<String> = keys.keys(spec.action).iter().map(|key| string(&key.name())).collect();
        let _ = writeln!(text, "        \"{}\": [{}],", spec.id, names.join(", "));
    }
    text + "    },\n)\n"
}

fn keymap(changes: &[(String, Vec<String>)]) -> Result<Keymap, Fault> {
    let mut keymap = Keymap::default();
    let mut changed = Vec::new();
    for (index, (id, names)) in changes.iter().enumerate() {
        let fault = |cause: String| Place::Key("keys", index).fault(cause);
        let id = id.to_lowercase().replace("colour", "color");
        let spec = ACTIONS.iter().find(|spec| spec.id == id).ok_or_else(|| {
            fault(format!("unknown action {}; {}", quote(&id), suggest(&id, &ACTIONS.map(|spec| spec.id))))
        })?;
        if changed.contains(&spec.action) {
            return Err(fault(format!("`{id}` is given twice; put all its keys in one list")));
        }
        if !(1..=8).contains(&names.len()) {
            return Err(fault(format!("`{id}` has {} keys; give it 1 to 8", names.len())));
        }
        let key = |name: &String| {
            Key::parse(name).ok_or_else(|| {
                fault(format!(
                    "unknown key {}; use one like \"e\", \"f5\", \"enter\" or \"ctrl+s\"",
                    quote(name)
                ))
            })
        };
        keymap.set(spec.action, names.iter().map(key).collect::<Result<_, _>>()?);
        changed.push(spec.action);
    }
    // Only now, so that two actions can swap keys.
    for (index, action) in changed.into_iter().enumerate() {
        if let Some((key, rival)) =
            keymap.keys(action).iter().find_map(|key| Some((key, keymap.rival(action, *key)?)))
        {
            let (one, other) = (ACTIONS[action.index()].id, ACTIONS[rival.index()].id);
            let cause = format!(
                "the key {} is both `{one}` and `{other}`; give one of them other keys",
                quote(&key.name())
            );
            return Err(Place::Key("keys", index).fault(cause));
        }
    }
    Ok(keymap)
}
