//! Every color, named by its role, and the plain ASCII form of every glyph.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use crate::games::salo;
use crate::settings::{Glyphs, Settings, ThemeName};
use crate::words::log::Tone;

/// What the environment says about the terminal.
#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub no_color: bool,
    pub ascii_only: bool,
}

impl Abilities {
    pub fn detect() -> Self {
        let var = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(var);
        let lacks_utf8 = locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"));
        let is_console = var("TERM").is_some_and(|term| term == "linux" || term.starts_with("vt"));
        Self { no_color: var("NO_COLOR").is_some(), ascii_only: lacks_utf8 || is_console }
    }
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub base: Style,
    pub dim: Style,
    pub rock: Style,
    pub accent: Style,
    pub good: Style,
    pub warning: Style,
    pub hint: Style,
    pub red: Style,
    pub blue: Style,
    pub ascii: bool,
}

impl Theme {
    pub fn new(settings: &Settings, abilities: Abilities) -> Self {
        let (plain, ink) = (Style::new(), |color| Style::new().fg(color));
        let ascii =
            settings.glyphs == Glyphs::Ascii || settings.glyphs == Glyphs::Auto && abilities.ascii_only;
        // No yellow and no white: neither can be read on a light background.
        let standard = Self {
            base: plain,
            dim: plain.dim(),
            rock: plain.dim(),
            accent: ink(Color::Cyan),
            good: ink(Color::Green),
            warning: ink(Color::Red).bold(),
            hint: ink(Color::Magenta),
            red: ink(Color::LightRed),
            blue: ink(Color::LightBlue),
            ascii,
        };
        match if abilities.no_color { ThemeName::Mono } else { settings.theme } {
            ThemeName::Standard => standard,
            // Orange and blue stay apart under every common color deficiency.
            ThemeName::ColorBlind => {
                let (red, blue) = (ink(Color::Indexed(166)), ink(Color::Indexed(33)));
                Self {
                    red,
                    blue,
                    accent: plain.bold(),
                    good: blue.bold(),
                    warning: red.bold(),
                    hint: plain.bold(),
                    ..standard
                }
            }
            ThemeName::HighContrast => Self {
                base: ink(Color::White).bg(Color::Black),
                dim: plain,
                rock: ink(Color::Gray),
                accent: ink(Color::White).bold(),
                good: ink(Color::LightGreen).bold(),
                warning: ink(Color::LightYellow).bold(),
                hint: ink(Color::LightYellow).bold(),
                red: ink(Color::LightRed).bold(),
                blue: ink(Color::LightCyan).bold(),
                ascii,
            },
            ThemeName::Mono => {
                let bold = plain.bold();
                Self {
                    accent: bold,
                    good: bold,
                    warning: bold,
                    hint: bold,
                    red: plain,
                    blue: plain,
                    ..standard
                }
            }
        }
    }

    pub fn ink(&self, color: salo::level::Color) -> Style {
        if color == salo::level::Color::Red { self.red } else { self.blue }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Good => self.good,
            Tone::Warning => self.warning,
            Tone::Hint => self.hint,
            Tone::Elsewhere => self.accent,
        }
    }
}

/// Screens are drawn in Unicode. This turns a finished one into pure ASCII.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol().chars().next().unwrap_or('?') {
            '─' | '·' => '-',
            '━' => '=',
            '│' | '┃' => '|',
            '╭' | '╮' | '┏' | '┓' => '.',
            '╰' | '╯' | '┗' | '┛' => '\'',
            '░' => '#',
            '▓' => '%',
            '←' => '<',
            '→' => '>',
            '↑' => '^',
            '↓' => 'v',
            letter if letter.is_ascii() => letter,
            _ => '?',
        };
        cell.set_char(plain);
    }
}
