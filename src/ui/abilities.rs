//! What the environment, and the terminal itself, say about the terminal.

use super::art::Depth;
use super::terminal;
use crate::settings::layouts::Layout;
use crate::settings::{Settings, ThemeName};

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// By `NO_COLOR`, or since it has none.
    pub no_color: bool,
    pub charset: Charset,
    /// `None` for 16 colors or fewer.
    pub depth: Option<Depth>,
    pub layout: Layout,
    /// Reads the clipboard, where the terminal leaves pasting to the program that has the mouse.
    pub read_clipboard: Option<fn() -> Option<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Unicode,
    /// Unicode, but it draws lines, blocks and arrows two cells wide, as East Asian terminals may.
    WideLines,
    /// The locale does not say UTF-8, as over SSH it often does not. Only ASCII is drawn until the terminal answers.
    Unknown,
    Ascii,
}

/// The system that the game runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Unix,
    Windows,
}

/// Terminals that have true color. SSH passes on their name, but not `COLORTERM`.
const TRUE_COLOR_TERMS: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

/// Terminals that have 256 colors without saying so. PuTTY calls itself `xterm`.
const INDEXED_COLOR_TERMS: [&str; 3] = ["xterm", "putty", "tmux"];

impl Abilities {
    pub fn detect() -> Self {
        let platform = if cfg!(windows) { Platform::Windows } else { Platform::Unix };
        let var = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        Self { read_clipboard: terminal::READ_CLIPBOARD, ..Self::from_variables(platform, var) }
    }

    pub fn from_variables(platform: Platform, var: impl Fn(&str) -> Option<String>) -> Self {
        // Whatever its variables say, a console of Windows 10 or later takes Unicode and true color.
        let is_windows = platform == Platform::Windows;
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&var).unwrap_or_default();
        let language = locale.split(['_', '.', '@']).next().unwrap_or_default();
        let term = var("TERM").unwrap_or_default();
        let is_dec =
            term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let is_console = term == "linux" || is_dec;
        let charset = if is_console {
            Charset::Ascii
        } else if !is_windows && !locale.to_lowercase().contains("utf") {
            Charset::Unknown
        } else if matches!(language, "ja" | "ko" | "zh") {
            // Until the terminal says otherwise.
            Charset::WideLines
        } else {
            Charset::Unicode
        };
        // GNU screen inherits `COLORTERM` from the terminal around it, and cannot show what that promises.
        let says_true = var("COLORTERM").is_some_and(|colors| colors == "truecolor" || colors == "24bit");
        let is_known = TRUE_COLOR_TERMS.iter().any(|name| term.contains(name))
            || var("WT_SESSION").is_some()
            || is_windows;
        let depth = if is_console {
            None
        } else if (says_true || is_known) && var("STY").is_none() {
            Some(Depth::True)
        } else {
            (term.contains("256") || INDEXED_COLOR_TERMS.contains(&term.as_str())).then_some(Depth::Indexed)
        };
        Self {
            no_color: var("NO_COLOR").is_some() || is_dec,
            charset,
            depth,
            layout: Layout::of(language),
            read_clipboard: None,
        }
    }

    pub fn has_unicode(&self) -> bool {
        matches!(self.charset, Charset::Unicode | Charset::WideLines)
    }

    /// The glyph whose width on the screen tells what can be drawn. `None` if only ASCII can be.
    pub fn test_glyph(&self) -> Option<char> {
        match self.charset {
            Charset::Unicode | Charset::WideLines => Some('─'),
            // A Latin-1 terminal draws this as two cells. It may draw `─` as one, and so pass for UTF-8.
            Charset::Unknown => Some('·'),
            Charset::Ascii => None,
        }
    }

    pub fn hear_width_of_the_test_glyph(&mut self, cells: u16) {
        self.charset = match cells {
            1 if self.charset != Charset::Ascii => Charset::Unicode,
            2 if self.has_unicode() => Charset::WideLines,
            _ => Charset::Ascii,
        };
    }

    /// The player's own choice wins over `NO_COLOR`.
    pub fn theme(&self, settings: &Settings) -> ThemeName {
        settings.theme.unwrap_or(if self.no_color { ThemeName::Mono } else { ThemeName::Standard })
    }
}
