//! The settings file.

use std::fmt::Write;

use serde::Deserialize;

use super::document::{Document, string};
use super::pairs::Pairs;
use super::parse_error::{ParseError, ParseErrors, Place};
use crate::settings::action::{ACTIONS, Action, Spec};
use crate::settings::keys::{Key, Keymap};
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};
use crate::text::{quote, suggest};

/// Format 2 only adds `board`, so one set of types reads both formats.
const FORMAT: u32 = 2;

/// The default keys of the first release, which every settings file was written against. Taking one of these
/// for another action is a mistake. A default that is not listed came later, and yields to the file.
const FIRST_DEFAULTS: [(&str, &str); 31] = [
    ("up", "up w k"),
    ("down", "down s j"),
    ("left", "left a h"),
    ("right", "right d l"),
    ("use", "e space enter"),
    ("color", "q"),
    ("save", "c f5"),
    ("load", "v f9"),
    ("slot_1", "1"),
    ("slot_2", "2"),
    ("slot_3", "3"),
    ("undo", "z u"),
    ("redo", "y"),
    ("restart", "r"),
    ("start_over", "x"),
    ("confirm", "y"),
    ("new_window", "n"),
    ("next_window", "tab"),
    ("close_window", "b"),
    ("follow", "f"),
    ("hint", "t"),
    ("watch", "o"),
    ("share", "g"),
    ("erase", "delete backspace"),
    ("previous_brush", "["),
    ("next_brush", "]"),
    ("try_draft", "p"),
    ("help", "? f1"),
    ("back", "esc"),
    ("suspend", "ctrl+z"),
    ("quit", "ctrl+c"),
];

#[derive(Deserialize)]
#[serde(rename = "settings", deny_unknown_fields)]
struct SettingsFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    theme: Option<ThemeEntry>,
    board: Option<BoardEntry>,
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

frozen_enum!(BoardEntry for BoardStyle { Auto = Auto, Painted = Painted, Brackets = Brackets });

frozen_enum!(GlyphsEntry for Glyphs { Auto = Auto, Ascii = Ascii, Unicode = Unicode });

/// Whether `text` calls itself a settings file.
pub fn is_named(text: &str) -> bool {
    Document::scan(text, FORMAT).is_ok_and(|document| document.name() == Some("settings"))
}

/// Whether a `text` that does not parse is more likely mistyped than damaged.
pub fn is_mistyped(text: &str) -> bool {
    text.trim().is_empty() || Document::scan(text, FORMAT).is_ok_and(|document| document.is_whole())
}

pub fn parse(text: &str) -> Result<Settings, ParseError> {
    Document::scan(text, FORMAT)?.read(settings)
}

fn settings(file: SettingsFile) -> Result<Settings, ParseError> {
    let usual = Settings::default();
    Ok(Settings {
        theme: file.theme.map(Into::into),
        board: file.board.map_or(usual.board, Into::into),
        glyphs: file.glyphs.map_or(usual.glyphs, Into::into),
        animation: file.animation.unwrap_or(usual.animation),
        mouse: file.mouse.unwrap_or(usual.mouse),
        keys: keymap(&file.keys.0, &usual.keys)?,
    })
}

/// The file `typed`, changed as little as it takes to hold `settings`. Keys that clash are a fault.
pub fn rewrite(typed: &str, settings: &Settings) -> Result<String, ParseError> {
    let (old, new) = (write(&parse(typed)?), write(settings));
    let meant = parse(&new).map_err(|fault| ParseError::new(fault.cause))?;
    Ok(super::rewrite::rewrite(typed, &old, &new, |text| parse(text).as_ref() == Ok(&meant)))
}

/// Only the keys that differ from the defaults are listed.
pub fn write(settings: &Settings) -> String {
    let Settings { theme, board, glyphs, animation, mouse, keys } = settings;
    let glyphs = GlyphsEntry::from(*glyphs);
    let theme = theme.map_or(String::new(), |theme| format!("    theme: {:?},\n", ThemeEntry::from(theme)));
    let board = match board {
        BoardStyle::Auto => String::new(),
        _ => format!("    board: {:?},\n", BoardEntry::from(*board)),
    };
    let mut text = format!("Settings(\n    format: {FORMAT},\n{theme}{board}");
    let _ = writeln!(
        text,
        "    glyphs: {glyphs:?},\n    animation: {animation},\n    mouse: {mouse},\n    keys: {{"
    );
    for (id, names) in changes(keys, &Keymap::default()) {
        let names: Vec<String> = names.iter().map(|name| string(name)).collect();
        let _ = writeln!(text, "        \"{id}\": [{}],", names.join(", "));
    }
    text + "    },\n)\n"
}

/// The entries of `keys` from which [`keymap`] would make `keymap` again.
fn changes(keymap: &Keymap, defaults: &Keymap) -> Vec<(String, Vec<String>)> {
    let mut changes = Vec::new();
    for spec in &ACTIONS {
        let keys = keymap.keys(spec.action);
        if !keys.is_empty() && keys != defaults_left(spec, defaults, keymap) {
            changes.push((spec.id.to_owned(), keys.iter().map(|key| key.name()).collect()));
        }
    }
    changes
}

/// An action's default keys, without the later ones that another action has in `keymap`.
fn defaults_left(spec: &Spec, defaults: &Keymap, keymap: &Keymap) -> Vec<Key> {
    let first = FIRST_DEFAULTS.iter().find(|(id, _)| *id == spec.id).map_or("", |(_, keys)| keys);
    let stays = |key: &Key| {
        keymap.rival(spec.action, *key).is_none() || first.split(' ').any(|name| name == key.name())
    };
    defaults.keys(spec.action).iter().copied().filter(stays).collect()
}

fn keymap(changes: &[(String, Vec<String>)], defaults: &Keymap) -> Result<Keymap, ParseError> {
    let (mut keymap, mut faults) = (defaults.clone(), ParseErrors::default());
    let mut changed: Vec<(Place, Action)> = Vec::new();
    for (index, (id, names)) in changes.iter().enumerate() {
        let place = Place::Key("keys", index);
        let mut refuse = |cause: String| faults.add(place.clone().fault(cause));
        let id = id.to_lowercase().replace("colour", "color");
        let Some(spec) = ACTIONS.iter().find(|spec| spec.id == id) else {
            refuse(format!("unknown action {}; {}", quote(&id), suggest(&id, &ACTIONS.map(|spec| spec.id))));
            continue;
        };
        for name in names.iter().filter(|name| Key::parse(name).is_none()) {
            refuse(format!(
                "unknown key {}; use one like \"e\", \"f5\", \"enter\" or \"ctrl+s\"",
                quote(name)
            ));
        }
        if changed.iter().any(|(_, action)| *action == spec.action) {
            refuse(format!("`{id}` is given twice; put all its keys in one list"));
        } else if !(1..=8).contains(&names.len()) {
            refuse(format!("`{id}` has {} keys; give it 1 to 8", names.len()));
        } else {
            keymap.set(spec.action, names.iter().filter_map(|name| Key::parse(name)).collect());
            changed.push((place, spec.action));
        }
    }
    for spec in ACTIONS.iter().filter(|spec| changed.iter().all(|(_, action)| *action != spec.action)) {
        keymap.set(spec.action, defaults_left(spec, defaults, &keymap));
    }
    // Only now, so that two actions can swap keys.
    for (place, action) in changed {
        for (key, rival) in
            keymap.keys(action).iter().filter_map(|key| Some((key, keymap.rival(action, *key)?)))
        {
            let (one, other) = (ACTIONS[action.index()].id, ACTIONS[rival.index()].id);
            let key = quote(&key.name());
            let cause = format!("the key {key} is both `{one}` and `{other}`; give one of them other keys");
            faults.add(place.clone().fault(cause));
        }
    }
    faults.check().map(|()| keymap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::action::Scope;

    #[test]
    fn a_default_key_from_a_later_release_yields_to_an_old_file() {
        let (zero, t) = (Key::Char('0'), Key::Char('t'));
        let mut later = Keymap::default();
        later.set(Action::Hint, vec![t, zero]);
        later.set(Action::Share, vec![Key::Function(2)]);
        let file = vec![("save".to_owned(), vec!["0".to_owned(), "f2".to_owned()])];

        let keys = keymap(&file, &later).unwrap();
        assert_eq!(keys.action(zero, Scope::Play), Some(Action::Save));
        assert_eq!((keys.keys(Action::Hint), keys.keys(Action::Share)), (&[t][..], &[][..]));
        assert_eq!(changes(&keys, &later), file);
        assert_eq!(keymap(&[], &later), Ok(later));
    }
}
