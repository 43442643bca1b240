//! Makes the escape sequences that turn one frame on the screen into the next.
//!
//! This replaces ratatui's own backend, which sends both colors whenever either changes, and sends a foreground color
//! even for a space. A painted board changes color every few cells, so those bytes would be most of what a slow
//! connection has to carry.
//!
//! Styles are set by the SGR ("select graphic rendition") sequence: `ESC [`, numeric codes separated by `;`, and `m`.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

/// The SGR code that turns on each modifier.
const MODIFIER_CODES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];
/// The SGR code that turns off every modifier and both colors.
const RESET: u8 = 0;
/// The SGR code that turns off both bold and dim.
const NORMAL_INTENSITY: u8 = 22;
/// The SGR codes for a black foreground and a black background. The code for any other color is an offset from these.
const FOREGROUND_BASE: u8 = 30;
const BACKGROUND_BASE: u8 = 40;

/// Returns the text to send to a terminal that shows `before`, so that it shows `after`.
///
/// The two frames must be of the same size. The terminal must be in its default style, and is left in it.
pub fn encode_diff(before: &Buffer, after: &Buffer) -> String {
    let mut out = String::new();
    let mut style = TerminalStyle::default();
    let mut cursor = None;
    for (x, y, cell) in before.diff_iter(after) {
        move_cursor(cursor, x, y, &mut out);
        style.switch_to(cell, &mut out);
        out.push_str(cell.symbol());

        // Terminals disagree on how far a wide glyph moves the cursor, so after one its position is unknown.
        let is_narrow = cell.symbol().len() == 1 || cell.symbol().width() == 1;
        cursor = is_narrow.then_some((x + 1, y));
    }
    if !out.is_empty() {
        out.push_str("\x1b[0m");
    }
    out
}

/// Moves the cursor to column `x` of row `y`. `cursor` is the column and the row that it is in, if they are known.
fn move_cursor(cursor: Option<(u16, u16)>, x: u16, y: u16, out: &mut String) {
    // Writing to a `String` cannot fail.
    let _ = match cursor {
        Some((column, row)) if row == y && column == x => Ok(()),
        Some((column, row)) if row == y && column < x => write!(out, "\x1b[{}C", x - column),
        _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
    };
}

/// The style in which the terminal will draw the next character.
#[derive(Default)]
struct TerminalStyle {
    foreground: Color,
    background: Color,
    modifiers: Modifier,
}

impl TerminalStyle {
    /// Writes one SGR sequence with just the changes that `cell` needs, or nothing if it needs none.
    fn switch_to(&mut self, cell: &Cell, out: &mut String) {
        let sequence_start = out.len();
        out.push_str("\x1b[");

        let visible_on_a_space = Modifier::UNDERLINED | Modifier::REVERSED;
        let shows_only_background =
            cell.symbol() == " " && !(cell.modifier | self.modifiers).intersects(visible_on_a_space);
        if !shows_only_background {
            self.switch_modifiers(cell.modifier, out);
            if self.foreground != cell.fg {
                self.foreground = cell.fg;
                push_color(cell.fg, FOREGROUND_BASE, out);
            }
        }
        if self.background != cell.bg {
            self.background = cell.bg;
            push_color(cell.bg, BACKGROUND_BASE, out);
        }

        // Every code is followed by `;`, so without one the sequence is empty.
        if out.ends_with(';') {
            out.pop();
            out.push('m');
        } else {
            out.truncate(sequence_start);
        }
    }

    /// Writes the codes that change the modifiers to `wanted`. This may reset the colors too.
    fn switch_modifiers(&mut self, wanted: Modifier, out: &mut String) {
        if self.modifiers == wanted {
            return;
        }

        // Turning off bold alone is common, and has a code that does not reset the colors.
        let unwanted = self.modifiers - wanted;
        if unwanted == Modifier::BOLD && !wanted.contains(Modifier::DIM) {
            push_code(NORMAL_INTENSITY, out);
            self.modifiers -= Modifier::BOLD;
        } else if !unwanted.is_empty() {
            push_code(RESET, out);
            *self = Self::default();
        }

        let missing = wanted - self.modifiers;
        for (modifier, code) in MODIFIER_CODES {
            if missing.contains(modifier) {
                push_code(code, out);
            }
        }
        self.modifiers = wanted;
    }
}

/// Writes the codes for `color`. `base` is [`FOREGROUND_BASE`] or [`BACKGROUND_BASE`].
fn push_color(color: Color, base: u8, out: &mut String) {
    match color {
        Color::Black => push_code(base, out),
        Color::Red => push_code(base + 1, out),
        Color::Green => push_code(base + 2, out),
        Color::Yellow => push_code(base + 3, out),
        Color::Blue => push_code(base + 4, out),
        Color::Magenta => push_code(base + 5, out),
        Color::Cyan => push_code(base + 6, out),
        Color::Gray => push_code(base + 7, out),
        Color::Rgb(red, green, blue) => push_codes(&[base + 8, 2, red, green, blue], out),
        Color::Indexed(index) => push_codes(&[base + 8, 5, index], out),
        Color::Reset => push_code(base + 9, out),
        Color::DarkGray => push_code(base + 60, out),
        Color::LightRed => push_code(base + 61, out),
        Color::LightGreen => push_code(base + 62, out),
        Color::LightYellow => push_code(base + 63, out),
        Color::LightBlue => push_code(base + 64, out),
        Color::LightMagenta => push_code(base + 65, out),
        Color::LightCyan => push_code(base + 66, out),
        Color::White => push_code(base + 67, out),
    }
}

fn push_codes(codes: &[u8], out: &mut String) {
    for &code in codes {
        push_code(code, out);
    }
}

fn push_code(code: u8, out: &mut String) {
    let _ = write!(out, "{code};");
}
