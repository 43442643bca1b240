//! The styles of text, frames and bracket boards, named by their roles, and the ASCII fallback for a whole screen.
//!
//! The terminal's background color is unknown, and no color is readable as text on both a light and a dark one. So
//! text stays in the terminal's own color unless it brings its own background, and color goes on the lines and
//! markers beside it. Painted boards always bring a background, and get their colors from a [`Palette`].

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::art::{ColorDepth, PaintOptions, Palette, Scenery};
use super::capabilities::{Capabilities, Charset};
use crate::games::salo;
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};
use crate::words::log::Tone;

/// How screens look, given the player's settings and what the terminal can show.
#[derive(Clone, Copy)]
pub struct Theme {
    /// The style that every cell of the screen starts with.
    pub base: Style,

    /// Text that stands out, such as headings and the names of keys.
    pub accent: Style,
    /// Text that reports a problem.
    pub warning: Style,
    /// The selected row of a list.
    pub selected: Style,

    /// Frames and dividing lines.
    pub border: Style,
    /// The frame of the box that has the keyboard focus.
    pub focus: Style,

    /// The marker for good news.
    pub good: Style,
    /// The marker for a warning.
    pub bad: Style,
    /// The marker for a hint.
    pub hint: Style,
    /// The marker for something that happened in another window.
    pub elsewhere: Style,

    /// The terrain of a bracket board.
    pub terrain: Style,
    /// Red things on a bracket board.
    pub red: Style,
    /// Blue things on a bracket board.
    pub blue: Style,

    /// Whether each finished screen must go through [`to_ascii`].
    pub ascii: bool,
    /// How boards are painted, or `None` if they are drawn in brackets.
    pub paint_options: Option<PaintOptions>,
}

impl Theme {
    pub fn new(settings: &Settings, capabilities: Capabilities) -> Self {
        let name = capabilities.theme(settings);
        let ascii = match settings.glyphs {
            Glyphs::Auto => capabilities.charset != Charset::Unicode,
            Glyphs::Ascii => true,
            Glyphs::Unicode => false,
        };
        let can_paint = !ascii && name != ThemeName::Mono;
        let paint_depth = match settings.board {
            BoardStyle::Auto if can_paint => capabilities.depth,
            BoardStyle::Painted if can_paint => capabilities.depth.or(Some(ColorDepth::Indexed)),
            _ => None,
        };

        let mono = Self::mono(ascii, paint_depth.map(|depth| PaintOptions { theme: name, depth }));
        match name {
            ThemeName::Mono => mono,
            ThemeName::Standard => mono.with_standard_colors(),
            ThemeName::ColorBlind => {
                mono.with_standard_colors().for_color_blindness(paint_depth.or(capabilities.depth))
            }
            ThemeName::HighContrast => mono.with_high_contrast(),
        }
    }

    /// Returns the colors for a painted board in `scenery`, or `None` if boards are drawn in brackets.
    pub fn palette(&self, scenery: Scenery) -> Option<Palette> {
        self.paint_options.map(|options| Palette::new(options, scenery))
    }

    /// Returns the style of a red or a blue thing on a bracket board.
    pub fn color_style(&self, color: salo::level::Color) -> Style {
        match color {
            salo::level::Color::Red => self.red,
            salo::level::Color::Blue => self.blue,
        }
    }

    /// Returns the style of the marker beside a new message in the log.
    pub fn marker_style(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => self.border,
            Tone::Good => self.good,
            Tone::Warning => self.bad,
            Tone::Hint => self.hint,
            Tone::Elsewhere => self.elsewhere,
        }
    }

    /// Returns the theme that has no colors. The other themes add theirs to it.
    fn mono(ascii: bool, paint_options: Option<PaintOptions>) -> Self {
        let plain = Style::new();
        Self {
            base: plain,
            accent: plain.bold(),
            warning: plain.bold(),
            selected: plain.reversed(),
            border: plain.dim(),
            focus: plain.bold(),
            good: plain.bold(),
            bad: plain.bold(),
            hint: plain.bold(),
            elsewhere: plain.bold(),
            terrain: plain.dim(),
            red: plain,
            blue: plain,
            ascii,
            paint_options,
        }
    }

    fn with_standard_colors(self) -> Self {
        // Of the 16 basic colors, yellow, green and cyan are too faint on a light background.
        let basic = Self {
            bad: fg(Color::Red),
            hint: fg(Color::Magenta),
            elsewhere: fg(Color::LightBlue),
            red: fg(Color::LightRed),
            blue: fg(Color::LightBlue),
            ..self
        };
        if self.paint_options.is_none() {
            return basic;
        }
        Self {
            selected: fg(Color::Indexed(16)).bg(Color::Indexed(221)).bold(), // black on gold
            border: fg(Color::Indexed(60)),                                  // slate
            focus: fg(Color::Indexed(136)),                                  // dark gold
            good: fg(Color::Indexed(28)),                                    // green
            bad: fg(Color::Indexed(160)),                                    // red
            hint: fg(Color::Indexed(164)),                                   // magenta
            elsewhere: fg(Color::Indexed(30)),                               // teal
            ..basic
        }
    }

    /// Uses orange and blue, which can be told apart with every common color deficiency.
    /// With no `depth` there are only the 16 basic colors. They include no orange, so red stays.
    fn for_color_blindness(mut self, depth: Option<ColorDepth>) -> Self {
        if depth.is_some() {
            self.red = fg(Color::Indexed(166));
            self.blue = fg(Color::Indexed(33));
        }
        let bold = Style::new().bold();
        Self { good: self.blue, bad: self.red, hint: bold, elsewhere: bold, ..self }
    }

    /// Uses bright colors on a black background of its own.
    fn with_high_contrast(self) -> Self {
        Self {
            base: fg(Color::White).bg(Color::Black),
            warning: fg(Color::LightYellow).bold(),
            border: Style::new(),
            good: fg(Color::LightGreen).bold(),
            bad: fg(Color::LightYellow).bold(),
            hint: fg(Color::LightYellow).bold(),
            terrain: fg(Color::Gray),
            red: fg(Color::LightRed).bold(),
            blue: fg(Color::LightCyan).bold(),
            ..self
        }
    }
}

fn fg(color: Color) -> Style {
    Style::new().fg(color)
}

/// Converts a finished screen to ASCII, so that the code which draws screens can always use Unicode.
///
/// With `preserve_wide_letters`, letters that are two cells wide in every terminal, as in a Japanese title, are
/// left alone.
pub fn to_ascii(buffer: &mut Buffer, preserve_wide_letters: bool) {
    for cell in &mut buffer.content {
        let symbol = cell.symbol();
        if symbol.is_ascii() || (preserve_wide_letters && symbol.width() == 2 && symbol.width_cjk() == 2) {
            continue;
        }
        let replacement = symbol.chars().next().map_or('?', ascii_lookalike);
        cell.set_char(replacement);
    }
}

fn ascii_lookalike(glyph: char) -> char {
    match glyph {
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
        // A letter that is followed by a combining accent loses only the accent.
        letter if letter.is_ascii() => letter,
        _ => '?',
    }
}
