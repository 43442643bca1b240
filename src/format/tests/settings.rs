//! The settings file, and the default keys that it is written against.

use super::SETTINGS;
use crate::format;
use crate::settings::Settings;
use crate::settings::action::ACTIONS;

#[test]
fn a_key_that_another_action_has_is_an_error() {
    let clash = format::settings::parse(r#"(keys: {"hint": ["q"]})"#).unwrap_err();
    assert!(clash.cause.contains("both `hint` and `color`"), "{clash:?}");
}

#[test]
fn settings_survive_being_written() {
    let settings = format::settings::parse(SETTINGS).unwrap();
    assert_eq!(format::settings::parse(&format::settings::write(&settings)), Ok(settings));
}

#[test]
fn every_default_key_parses_and_none_clashes() {
    let keymap = Settings::default().keys;
    for spec in &ACTIONS {
        let keys = keymap.keys(spec.action);
        assert_eq!(keys.len(), spec.keys.split(' ').count());
        assert!(keys.iter().all(|key| keymap.conflicting_action(spec.action, *key).is_none()), "{}", spec.id);
    }
}
