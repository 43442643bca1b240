//! The player's choices, and their file. Like the games, these are plain values.

pub mod action;
pub mod keys;

use std::fmt::Write;

use serde::Deserialize;

use crate::format::{Document, FORMAT, Fault, Flaw, Pairs, Spot, string};
use crate::text::{quote, suggest};
use action::ACTIONS;
use keys::{Key, Keymap};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: ThemeName,
    pub glyphs: Glyphs,
    pub animation: bool,
    pub mouse: bool,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeName::Standard,
            glyphs: Glyphs::Auto,
            animation: true,
            mouse: true,
            keys: Keymap::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThemeName {
    Standard,
    #[serde(alias = "colourblind")]
    ColorBlind,
    HighContrast,
    Mono,
}

impl ThemeName {
    pub const ALL: [Self; 4] = [Self::Standard, Self::ColorBlind, Self::HighContrast, Self::Mono];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Glyphs {
    /// Unicode, unless the terminal or the locale suggests otherwise.
    Auto,
    Ascii,
    Unicode,
}

impl Glyphs {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Ascii, Self::Unicode];
}

#[derive(Deserialize)]
#[serde(rename = "settings", deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    theme: Option<ThemeName>,
    glyphs: Option<Glyphs>,
    animation: Option<bool>,
    mouse: Option<bool>,
    #[serde(default)]
    keys: Pairs<String, Vec<String>>,
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let document = Document::scan(text)?;
        let file: File = document.parse()?;
        let usual = Self::default();
        Ok(Self {
            theme: file.theme.unwrap_or(usual.theme),
            glyphs: file.glyphs.unwrap_or(usual.glyphs),
            animation: file.animation.unwrap_or(usual.animation),
            mouse: file.mouse.unwrap_or(usual.mouse),
            keys: keymap(&file.keys.0).map_err(|flaw| document.locate(flaw))?,
        })
    }

    /// Only the keys that differ from the defaults are listed.
    pub fn to_ron(&self) -> String {
        let Self { theme, glyphs, animation, mouse, keys } = self;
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
}

fn keymap(changes: &[(String, Vec<String>)]) -> Result<Keymap, Flaw> {
    let mut keymap = Keymap::default();
    let mut changed = Vec::new();
    for (index, (id, names)) in changes.iter().enumerate() {
        let flaw = |cause: String| Spot::Key("keys", index).flaw(cause);
        let id = id.to_lowercase().replace("colour", "color");
        let spec = ACTIONS.iter().find(|spec| spec.id == id).ok_or_else(|| {
            flaw(format!("unknown action {}; {}", quote(&id), suggest(&id, &ACTIONS.map(|spec| spec.id))))
        })?;
        if changed.contains(&spec.action) {
            return Err(flaw(format!("`{id}` is given twice; put all its keys in one list")));
        }
        if !(1..=8).contains(&names.len()) {
            return Err(flaw(format!("`{id}` has {} keys; give it 1 to 8", names.len())));
        }
        let key = |name: &String| {
            Key::parse(name).ok_or_else(|| {
                flaw(format!(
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
            return Err(Spot::Key("keys", index).flaw(cause));
        }
    }
    Ok(keymap)
}
