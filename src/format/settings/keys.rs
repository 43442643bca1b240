//! Converts between a keymap and the `keys` table of the settings file, which lists only the actions that the player
//! has changed.
//!
//! A new release may add a default key that an existing file already uses for something else. That file must stay
//! valid, so such a default yields to the file. Only a clash with a default of the first release is an error.

use crate::format::parse_error::{Location, ParseError, ParseErrors};
use crate::settings::action::{ACTIONS, Action, ActionSpec};
use crate::settings::keys::{Key, Keymap};
use crate::text::{quote, suggest};

const MAX_KEYS_PER_ACTION: usize = 8;

/// One entry of the table: the id of an action, and the names of its keys.
type Binding = (String, Vec<String>);

/// The id of each action in the first release, with its default keys in that release. This list must never grow.
const FIRST_RELEASE_KEYS: [(&str, &str); 31] = [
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

/// Applies a file's `bindings` to the default keymap, or returns all the errors in them.
pub fn to_keymap(bindings: &[Binding], defaults: &Keymap) -> Result<Keymap, ParseError> {
    let mut keymap = defaults.clone();
    let mut errors = ParseErrors::default();
    // The actions that the file has changed, each with the location of its entry.
    let mut rebound: Vec<(Action, Location)> = Vec::new();

    for (index, (id, key_names)) in bindings.iter().enumerate() {
        let location = Location::Key("keys", index);
        let Some(spec) = errors.ok_or_push(find_action(id, &location)) else { continue };
        let keys =
            key_names.iter().filter_map(|name| errors.ok_or_push(parse_key(name, &location))).collect();

        let id = spec.id;
        if rebound.iter().any(|(action, _)| *action == spec.action) {
            errors.push(location.error(format!("`{id}` is given twice; put all its keys in one list")));
        } else if !(1..=MAX_KEYS_PER_ACTION).contains(&key_names.len()) {
            let cause = format!("`{id}` has {} keys; give it 1 to {MAX_KEYS_PER_ACTION}", key_names.len());
            errors.push(location.error(cause));
        } else {
            keymap.set(spec.action, keys);
            rebound.push((spec.action, location));
        }
    }

    for spec in &ACTIONS {
        if rebound.iter().all(|(action, _)| *action != spec.action) {
            keymap.set(spec.action, remaining_defaults(spec, defaults, &keymap));
        }
    }

    // Clashes are checked last, so that two actions can swap keys.
    for (action, location) in &rebound {
        check_clashes(&keymap, *action, location, &mut errors);
    }
    errors.into_result()?;
    Ok(keymap)
}

/// Returns the bindings from which [`to_keymap`] would make `keymap` again.
pub fn from_keymap(keymap: &Keymap, defaults: &Keymap) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for spec in &ACTIONS {
        let keys = keymap.keys(spec.action);
        if !keys.is_empty() && keys != remaining_defaults(spec, defaults, keymap) {
            bindings.push((spec.id.to_owned(), keys.iter().map(|key| key.name()).collect()));
        }
    }
    bindings
}

fn find_action(id: &str, location: &Location) -> Result<&'static ActionSpec, ParseError> {
    let id = id.to_lowercase().replace("colour", "color");
    ACTIONS.iter().find(|spec| spec.id == id).ok_or_else(|| {
        let advice = suggest(&id, &ACTIONS.map(|spec| spec.id));
        location.clone().error(format!("unknown action {}; {advice}", quote(&id)))
    })
}

fn parse_key(name: &str, location: &Location) -> Result<Key, ParseError> {
    Key::parse(name).ok_or_else(|| {
        let advice = r#"use one like "e", "f5", "enter" or "ctrl+s""#;
        location.clone().error(format!("unknown key {}; {advice}", quote(name)))
    })
}

/// Returns an action's default keys, less those that yield to another action in `keymap`.
fn remaining_defaults(spec: &ActionSpec, defaults: &Keymap, keymap: &Keymap) -> Vec<Key> {
    let mut keys = defaults.keys(spec.action).to_vec();
    keys.retain(|key| {
        keymap.conflicting_action(spec.action, *key).is_none() || is_first_release_key(spec, *key)
    });
    keys
}

fn is_first_release_key(spec: &ActionSpec, key: Key) -> bool {
    FIRST_RELEASE_KEYS
        .iter()
        .any(|(id, names)| *id == spec.id && names.split(' ').any(|name| name == key.name()))
}

/// Reports each key of `action` that is also bound to an action that conflicts with it.
fn check_clashes(keymap: &Keymap, action: Action, location: &Location, errors: &mut ParseErrors) {
    for key in keymap.keys(action) {
        let Some(conflicting) = keymap.conflicting_action(action, *key) else { continue };
        let cause = format!(
            "the key {} is both `{}` and `{}`; give one of them other keys",
            quote(&key.name()),
            ACTIONS[action.index()].id,
            ACTIONS[conflicting.index()].id,
        );
        errors.push(location.clone().error(cause));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::action::Scope;

    #[test]
    fn a_default_key_from_a_later_release_yields_to_an_old_file() {
        let mut later_defaults = Keymap::default();
        later_defaults.set(Action::Hint, vec![Key::Char('t'), Key::Char('9')]);
        later_defaults.set(Action::Share, vec![Key::Function(7)]);
        let old_file = vec![("save".to_owned(), vec!["9".to_owned(), "f7".to_owned()])];

        let keymap = to_keymap(&old_file, &later_defaults).unwrap();
        assert_eq!(keymap.action(Key::Char('9'), Scope::Play), Some(Action::Save));
        assert_eq!(keymap.keys(Action::Hint), [Key::Char('t')]);
        assert_eq!(keymap.keys(Action::Share), []);
        assert_eq!(from_keymap(&keymap, &later_defaults), old_file);
        assert_eq!(to_keymap(&[], &later_defaults), Ok(later_defaults));
    }
}
