//! The player's choices, as plain values.

pub mod action;
pub mod keys;
pub mod layouts;

use action::ACTIONS;
use keys::Keymap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// `None` until the player chooses one.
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
    /// Makes here the changes that led from `before` to `after`, and no others.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        fn take<T: PartialEq + Copy>(own: &mut T, before: T, after: T) {
            if before != after {
                *own = after;
            }
        }
        let Self { theme, board, glyphs, animation, mouse, keys } = self;
        take(theme, before.theme, after.theme);
        take(board, before.board, after.board);
        take(glyphs, before.glyphs, after.glyphs);
        take(animation, before.animation, after.animation);
        take(mouse, before.mouse, after.mouse);
        for action in ACTIONS.iter().map(|spec| spec.action) {
            if before.keys.keys(action) != after.keys.keys(action) {
                keys.set(action, after.keys.keys(action).to_vec());
            }
        }
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    /// Painted, if the terminal says that it has 256 colors.
    Auto,
    Painted,
    Brackets,
}

impl BoardStyle {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Painted, Self::Brackets];
}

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
