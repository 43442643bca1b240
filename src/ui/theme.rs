//! The styles of text, frames and bracket boards, named by their roles, and the ASCII fallback for a whole screen.
//!
//! With painted boards, the game paints the whole screen dark, and text takes its colors from the [`Palette`].
//! Otherwise the terminal's background color is unknown, and no color is readable as text on both a light and a dark
//! one, so text stays in the terminal's own color.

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

    /// The title row and the key row of a screen that has a board.
    pub bar: Style,

    /// Text that stands out, such as headings and the names of keys.
    pub accent: Style,
    /// Text that should not draw the eye, such as a level's note.
    pub quiet: Style,
    /// Text that belongs to the preview of a load.
    pub preview: Style,
    /// Text that reports a problem.
    pub warning: Style,
    /// The selected row of a list.
    pub selected: Style,

    /// Frames and dividing lines.
    pub border: Style,
    /// The frame of the box that has the keyboard focus.
    pub focus: Style,

    /// A hint's marks on a bracket board.
    pub hint: Style,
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
        if let Some(palette) = mono.palette(Scenery::default()) {
            return mono.with_colors_of(&palette);
        }
        match name {
            ThemeName::Mono => mono,
            ThemeName::Standard => mono.with_standard_colors(),
            ThemeName::ColorBlind => mono.with_standard_colors().for_color_blindness(capabilities.depth),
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

    /// Returns the style of a line of the log in the message row.
    pub fn message_style(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Warning => self.warning,
            Tone::Hint if self.paint_options.is_some() => self.hint,
            Tone::Good | Tone::Hint | Tone::Elsewhere => self.accent,
        }
    }

    /// Returns the theme that has no colors. The other themes add theirs to it.
    fn mono(ascii: bool, paint_options: Option<PaintOptions>) -> Self {
        let plain = Style::new();
        Self {
            base: plain,
            bar: plain,
            accent: plain.bold(),
            warning: plain.bold(),
            selected: plain.reversed(),
            border: plain.dim(),
            focus: plain.bold(),
            quiet: plain,
            preview: plain.bold(),
            hint: plain.bold(),
            terrain: plain.dim(),
            red: plain,
            blue: plain,
            ascii,
            paint_options,
        }
    }

    fn with_standard_colors(self) -> Self {
        // Of the 16 basic colors, yellow, green and cyan are too faint on a light background.
        Self { hint: fg(Color::Magenta), red: fg(Color::LightRed), blue: fg(Color::LightBlue), ..self }
    }

    fn with_colors_of(self, palette: &Palette) -> Self {
        let ink = |color| fg(palette.depth.terminal_color(color));
        Self {
            base: palette.text_style(palette.text, palette.night),
            bar: palette.text_style(palette.text, palette.night.mix(palette.stone, 20)),
            quiet: ink(palette.quiet_text),
            preview: ink(palette.ghost.main),
            warning: ink(palette.failure.main).bold(),
            selected: palette.text_style(palette.night, palette.gold.main).bold(),
            border: ink(palette.iron.dark),
            focus: ink(palette.gold.main),
            hint: ink(palette.hint.main),
            terrain: ink(palette.iron.dark),
            red: ink(palette.red.main),
            blue: ink(palette.blue.main),
            ..self
        }
    }

    /// Uses orange and blue, which can be told apart with every common color deficiency.
    /// With no `depth` there are only the 16 basic colors. They include no orange, so red stays.
    fn for_color_blindness(mut self, depth: Option<ColorDepth>) -> Self {
        if depth.is_some() {
            self.red = fg(Color::Indexed(166));
            self.blue = fg(Color::Indexed(33));
        }
        Self { hint: Style::new().bold(), ..self }
    }

    /// Uses bright colors on a black background of its own.
    fn with_high_contrast(self) -> Self {
        Self {
            base: fg(Color::White).bg(Color::Black),
            warning: fg(Color::LightYellow).bold(),
            border: Style::new(),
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
        '│' | '┃' => '|',
        '×' => 'x',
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
