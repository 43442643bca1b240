//! The player's settings, as plain values. `format` reads and writes their file.
//!
//! - `action.rs` lists every action that a key can be bound to, with its default keys.
//! - `keys.rs` defines a key, and the keymap that binds keys to actions.
//! - `layouts.rs` makes those bindings work on keyboards of other alphabets.

pub mod action;
pub mod keys;
pub mod layouts;

use action::ACTIONS;
use keys::Keymap;

/// Everything that the player can change on the settings screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The theme that the player has chosen. While it is `None`, the theme depends on the terminal.
    pub theme: Option<ThemeName>,
    pub board: BoardStyle,
    pub glyphs: Glyphs,
    pub animation: bool,
    pub mouse: bool,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: None,
            board: BoardStyle::Auto,
            glyphs: Glyphs::Auto,
            animation: true,
            mouse: true,
            keys: Keymap::default(),
        }
    }
}

impl Settings {
    /// Copies from `after` each setting that differs between `before` and `after`, and leaves the others alone.
    /// Saving settings this way preserves what another process has changed in the file meanwhile.
    pub fn apply_changes(&mut self, before: &Self, after: &Self) {
        fn copy_if_changed<T: PartialEq + Copy>(setting: &mut T, before: T, after: T) {
            if before != after {
                *setting = after;
            }
        }

        // Naming every field makes the compiler point here when one is added.
        let Self { theme, board, glyphs, animation, mouse, keys } = self;
        copy_if_changed(theme, before.theme, after.theme);
        copy_if_changed(board, before.board, after.board);
        copy_if_changed(glyphs, before.glyphs, after.glyphs);
        copy_if_changed(animation, before.animation, after.animation);
        copy_if_changed(mouse, before.mouse, after.mouse);
        for action in ACTIONS.iter().map(|spec| spec.action) {
            if before.keys.keys(action) != after.keys.keys(action) {
                keys.set(action, after.keys.keys(action).to_vec());
            }
        }
    }
}

/// A color scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeName {
    Standard,
    ColorBlind,
    HighContrast,
    Mono,
}

impl ThemeName {
    pub const ALL: [Self; 4] = [Self::Standard, Self::ColorBlind, Self::HighContrast, Self::Mono];
}

/// How boards are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    /// Painted if the terminal seems to have 256 colors or more, and in brackets if not.
    Auto,
    /// As pixel art.
    Painted,
    /// As text, such as `[A]`.
    Brackets,
}

impl BoardStyle {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Painted, Self::Brackets];
}

/// Which characters screens are drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    /// Unicode, unless the terminal or the locale suggests otherwise.
    Auto,
    Ascii,
    Unicode,
}

impl Glyphs {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Ascii, Self::Unicode];
}
