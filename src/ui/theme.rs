//! The colors of text and of bracket tiles, named by their roles, and the plain ASCII form of every glyph.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::abilities::{Abilities, Charset};
use super::art::{Depth, Painting, Palette, Scenery};
use crate::games::salo;
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};
use crate::words::log::Tone;

/// No color can be read as text on both a light and a dark background, and the terminal's is not known. So words keep
/// the terminal's own color unless they bring a background with them, and color goes on lines and marks beside them.
#[derive(Clone, Copy)]
pub struct Theme {
    pub base: Style,
    /// These three are for words.
    pub accent: Style,
    pub warning: Style,
    pub chosen: Style,
    /// Lines and frames, and those of the box that has the keys.
    pub rule: Style,
    pub focus: Style,
    /// These four are for marks.
    pub good: Style,
    pub bad: Style,
    pub hint: Style,
    pub elsewhere: Style,
    /// These three are for bracket tiles.
    pub ground: Style,
    pub red: Style,
    pub blue: Style,
    pub ascii: bool,
    /// `None` if boards are drawn in brackets.
    pub painting: Option<Painting>,
}

impl Theme {
    pub fn new(settings: &Settings, abilities: Abilities) -> Self {
        let name = abilities.theme(settings);
        let ascii = settings.glyphs == Glyphs::Ascii
            || settings.glyphs == Glyphs::Auto && abilities.charset != Charset::Unicode;
        let depth = match settings.board {
            _ if ascii || name == ThemeName::Mono => None,
            BoardStyle::Auto => abilities.depth,
            BoardStyle::Painted => abilities.depth.or(Some(Depth::Indexed)),
            BoardStyle::Brackets => None,
        };
        let (plain, bold, ink) = (Style::new(), Style::new().bold(), |color| Style::new().fg(color));
        let indexed = |index| ink(Color::Indexed(index));
        let mono = Self {
            base: plain,
            accent: bold,
            warning: bold,
            chosen: plain.reversed(),
            rule: plain.dim(),
            focus: bold,
            good: bold,
            bad: bold,
            hint: bold,
            elsewhere: bold,
            ground: plain.dim(),
            red: plain,
            blue: plain,
            ascii,
            painting: depth.map(|depth| Painting { theme: name, depth }),
        };
        // No yellow, green or cyan: each is lost on a light background.
        let sixteen = Self {
            bad: ink(Color::Red),
            hint: ink(Color::Magenta),
            elsewhere: ink(Color::LightBlue),
            red: ink(Color::LightRed),
            blue: ink(Color::LightBlue),
            ..mono
        };
        let painted = Self {
            chosen: indexed(16).bg(Color::Indexed(221)).bold(),
            rule: indexed(60),
            focus: indexed(136),
            good: indexed(28),
            bad: indexed(160),
            hint: indexed(164),
            elsewhere: indexed(30),
            ..sixteen
        };
        let standard = if depth.is_some() { painted } else { sixteen };
        match name {
            ThemeName::Standard => standard,
            // Orange and blue stay apart under every common color deficiency.
            ThemeName::ColorBlind => {
                let (red, blue) = match depth.or(abilities.depth) {
                    Some(_) => (indexed(166), indexed(33)),
                    // None of the 16 is an orange.
                    None => (standard.red, standard.blue),
                };
                Self { red, blue, good: blue, bad: red, hint: bold, elsewhere: bold, ..standard }
            }
            ThemeName::HighContrast => Self {
                base: ink(Color::White).bg(Color::Black),
                warning: ink(Color::LightYellow).bold(),
                rule: plain,
                good: ink(Color::LightGreen).bold(),
                bad: ink(Color::LightYellow).bold(),
                hint: ink(Color::LightYellow).bold(),
                ground: ink(Color::Gray),
                red: ink(Color::LightRed).bold(),
                blue: ink(Color::LightCyan).bold(),
                ..mono
            },
            ThemeName::Mono => mono,
        }
    }

    pub fn palette(&self, scenery: Scenery) -> Option<Palette> {
        self.painting.map(|painting| Palette::new(painting, scenery))
    }

    pub fn ink(&self, color: salo::level::Color) -> Style {
        if color == salo::level::Color::Red { self.red } else { self.blue }
    }

    /// The mark beside a new line of the log.
    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => self.rule,
            Tone::Good => self.good,
            Tone::Warning => self.bad,
            Tone::Hint => self.hint,
            Tone::Elsewhere => self.elsewhere,
        }
    }
}

/// Screens are drawn in Unicode. This turns a finished one into ASCII. With `keeps_words`, it leaves the letters
/// that are wide in every terminal, such as those of a Japanese title.
pub fn to_ascii(buffer: &mut Buffer, keeps_words: bool) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let symbol = cell.symbol();
        if keeps_words && symbol.width() == 2 && symbol.width_cjk() == 2 {
            continue;
        }
        let plain = match cell.symbol().chars().next().unwrap_or('?') {
            '─' | '·' => '-',
            '━' => '=',
            '│' | '┃' | '▌' => '|',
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
