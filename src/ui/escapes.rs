//! The bytes that turn one frame into the next.
//!
//! ratatui's own backend sends both colors whenever either changes, and an ink for every blank. A painted board
//! changes color every few cells, so that would be most of what a slow link has to carry.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const MODIFIERS: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

/// The two frames have one size. The terminal is found with no colors set, and left so.
pub fn between(before: &Buffer, after: &Buffer) -> String {
    let (mut out, mut pen, mut cursor) = (String::new(), Pen::default(), None);
    for (x, y, cell) in before.diff_iter(after) {
        let _ = match cursor {
            Some(cursor) if cursor == (x, y) => Ok(()),
            Some((column, row)) if row == y && column < x => write!(out, "\x1b[{}C", x - column),
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
        };
        pen.change_for(cell, &mut out);
        out.push_str(cell.symbol());
        // Terminals differ on how far a wide glyph moves the cursor.
        cursor = (cell.symbol().len() == 1 || cell.symbol().width() == 1).then_some((x + 1, y));
    }
    if !out.is_empty() {
        out.push_str("\x1b[0m");
    }
    out
}

/// What the terminal is set to write with.
#[derive(Default)]
struct Pen {
    ink: Color,
    ground: Color,
    modifier: Modifier,
}

impl Pen {
    fn change_for(&mut self, cell: &Cell, out: &mut String) {
        let start = out.len();
        out.push_str("\x1b[");
        // Nothing of a blank shows but its ground.
        let shows_on_blanks = Modifier::UNDERLINED | Modifier::REVERSED;
        let is_blank = cell.symbol() == " " && !(cell.modifier | self.modifier).intersects(shows_on_blanks);
        if !is_blank && self.modifier != cell.modifier {
            if self.modifier - cell.modifier == Modifier::BOLD && !cell.modifier.contains(Modifier::DIM) {
                out.push_str("22;");
                self.modifier -= Modifier::BOLD;
            } else if !cell.modifier.contains(self.modifier) {
                out.push_str("0;");
                *self = Self::default();
            }
            for (_, code) in
                MODIFIERS.iter().filter(|(one, _)| (cell.modifier - self.modifier).contains(*one))
            {
                let _ = write!(out, "{code};");
            }
            self.modifier = cell.modifier;
        }
        if !is_blank && self.ink != cell.fg {
            self.ink = cell.fg;
            push_color(cell.fg, 30, out);
        }
        if self.ground != cell.bg {
            self.ground = cell.bg;
            push_color(cell.bg, 40, out);
        }
        if out.pop() == Some(';') { out.push('m') } else { out.truncate(start) }
    }
}

/// `black` is the code for black: 30 for an ink, and 40 for a ground.
fn push_color(color: Color, black: u8, out: &mut String) {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let light = [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let mut basic = dark.into_iter().zip(black..).chain(light.into_iter().zip(black + 60..));
    let _ = match color {
        Rgb(red, green, blue) => write!(out, "{};2;{red};{green};{blue};", black + 8),
        Indexed(index) => write!(out, "{};5;{index};", black + 8),
        _ => write!(out, "{};", basic.find(|(one, _)| *one == color).map_or(black + 9, |(_, code)| code)),
    };
}
