//! Works out what the terminal can do: how many colors it has, and which characters it can draw.
//!
//! The first guess comes from environment variables. The character set is then put to a test: the game prints one
//! glyph, and asks the terminal how far its cursor moved.

use super::art::ColorDepth;
use crate::settings::layouts::KeyboardLayout;
use crate::settings::{Settings, ThemeName};

/// A terminal has true color if `TERM` contains one of these. SSH passes on `TERM`, but not `COLORTERM`.
const TRUE_COLOR_TERMS: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

/// These terminals have 256 colors, though their `TERM` does not say so. PuTTY calls itself `xterm`.
const INDEXED_COLOR_TERMS: [&str; 3] = ["xterm", "putty", "tmux"];

/// What the player's terminal can do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    /// Whether `NO_COLOR` is set, or the terminal has no colors.
    pub no_color: bool,
    pub charset: Charset,
    /// How many colors the terminal has, or `None` if it has 16 or fewer.
    pub depth: Option<ColorDepth>,
    /// The keyboard layout that the locale suggests.
    pub keyboard_layout: KeyboardLayout,
    /// Reads the clipboard. It is set only on Windows, whose console does not paste while the game has the mouse.
    pub read_clipboard: Option<fn() -> Option<String>>,
    /// Whether key hints are shown as buttons outside the screen, as on a phone, and so are not drawn.
    pub has_buttons: bool,
}

/// The characters that a terminal can draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Unicode,
    /// Unicode, but with lines, blocks and arrows two cells wide, as East Asian terminals may draw them.
    WideLines,
    /// The locale does not mention UTF-8, which is common over SSH. Only ASCII is drawn until the test gives an answer.
    Unknown,
    Ascii,
}

/// The system that the game runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Unix,
    /// A console of Windows 10 or later has Unicode and true color, whatever its variables say.
    Windows,
}

impl Capabilities {
    /// Guesses the terminal's capabilities from this process's environment.
    pub fn detect() -> Self {
        let platform = if cfg!(windows) { Platform::Windows } else { Platform::Unix };
        let var = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        Self::from_variables(platform, var)
    }

    /// Guesses the terminal's capabilities from the environment variables that `var` looks up.
    pub fn from_variables(platform: Platform, var: impl Fn(&str) -> Option<String>) -> Self {
        let term = var("TERM").unwrap_or_default();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&var).unwrap_or_default();
        Self {
            no_color: var("NO_COLOR").is_some() || is_dec_terminal(&term),
            charset: guess_charset(platform, &term, &locale),
            depth: guess_depth(platform, &term, &var),
            keyboard_layout: KeyboardLayout::for_language(language(&locale)),
            read_clipboard: None,
            has_buttons: false,
        }
    }

    pub fn has_unicode(&self) -> bool {
        matches!(self.charset, Charset::Unicode | Charset::WideLines)
    }

    /// Returns the glyph to print in order to test the character set, or `None` if it is known to be ASCII.
    pub fn test_glyph(&self) -> Option<char> {
        match self.charset {
            Charset::Unicode | Charset::WideLines => Some('─'),
            // A Latin-1 terminal draws `·` as two cells. It may draw `─` as one, and so pass for UTF-8.
            Charset::Unknown => Some('·'),
            Charset::Ascii => None,
        }
    }

    /// Corrects the character set, given how many cells the terminal used to draw the test glyph.
    pub fn apply_test_glyph_width(&mut self, cells: u16) {
        self.charset = match cells {
            1 if self.charset != Charset::Ascii => Charset::Unicode,
            2 if self.has_unicode() => Charset::WideLines,
            _ => Charset::Ascii,
        };
    }

    /// Returns the theme to use. A theme that the player has chosen overrides `NO_COLOR`.
    pub fn theme(&self, settings: &Settings) -> ThemeName {
        settings.theme.unwrap_or(if self.no_color { ThemeName::Mono } else { ThemeName::Standard })
    }
}

fn guess_charset(platform: Platform, term: &str, locale: &str) -> Charset {
    if is_basic_console(term) {
        Charset::Ascii
    } else if platform == Platform::Unix && !locale.to_lowercase().contains("utf") {
        Charset::Unknown
    } else if matches!(language(locale), "ja" | "ko" | "zh") {
        Charset::WideLines
    } else {
        Charset::Unicode
    }
}

fn guess_depth(platform: Platform, term: &str, var: impl Fn(&str) -> Option<String>) -> Option<ColorDepth> {
    if is_basic_console(term) {
        return None;
    }
    let has_true_color = matches!(var("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
        || TRUE_COLOR_TERMS.iter().any(|name| term.contains(name))
        || var("WT_SESSION").is_some() // Windows Terminal
        || platform == Platform::Windows;
    // GNU screen inherits `COLORTERM` from the terminal around it, but cannot show true color.
    let is_in_gnu_screen = var("STY").is_some();

    if has_true_color && !is_in_gnu_screen {
        Some(ColorDepth::TrueColor)
    } else if term.contains("256") || INDEXED_COLOR_TERMS.contains(&term) {
        Some(ColorDepth::Indexed)
    } else {
        None
    }
}

/// Returns the language of a locale, such as `el` for `el_GR.UTF-8`.
fn language(locale: &str) -> &str {
    locale.split(['_', '.', '@']).next().unwrap_or_default()
}

/// Returns whether `term` names a terminal with few glyphs and at most 16 colors.
fn is_basic_console(term: &str) -> bool {
    term == "linux" || is_dec_terminal(term)
}

/// Returns whether `term` names one of DEC's terminals, such as `vt100`.
fn is_dec_terminal(term: &str) -> bool {
    term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()))
}
