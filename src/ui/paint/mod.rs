//! The [`Painter`], through which every screen draws.
//!
//! A painter clips what it draws to the area that it is given. It also records which areas can be clicked, so that
//! the mouse always acts on what the last frame showed.
//!
//! This file has the basics: lines, boxes, headings and lists. `dialog.rs` adds popups and dialogs, `key_hints.rs`
//! adds the reminders of which key does what, and `geometry.rs` cuts areas into smaller ones.

mod dialog;
mod geometry;
mod key_hints;

pub use dialog::dialog_text_width;
pub use geometry::{TilePlace, centered, columns, padded, rows, scroll_offset};
pub use key_hints::{KeyButton, KeyHint};
use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::art::{Canvas, Palette};
use super::theme::Theme;
use crate::games::grid::Pos;
use crate::settings::action::Action;
use crate::settings::keys::Keymap;
use crate::text::wrap;

/// Draws one frame into a buffer.
pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// The player's key bindings, by which key hints are labelled.
    pub keymap: &'a Keymap,
    /// The clickable areas, in the order in which they were drawn.
    pub click_targets: Vec<(Rect, ClickTarget)>,
    /// If this is set, key hints are put here to become buttons, and are not drawn.
    pub button_hints: Option<Vec<KeyHint>>,
}

/// Something on the screen that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    /// A cell of the board in the pane with this index.
    Cell { pane: usize, at: Pos },
    /// The row of a list with this index.
    Item(usize),
    /// The tab with this index.
    Tab(usize),
    /// Something that acts like the key for this action, such as a key hint.
    Action(Action),
}

impl Painter<'_> {
    /// Draws `line` on the top row of `area`.
    pub fn draw_line(&mut self, area: Rect, line: impl Into<Line<'static>>) {
        let line = line.into();
        let row = rows(area.intersection(self.buffer.area), 0, 1);
        if !row.is_empty() && chars(&line).all(is_one_column_wide) {
            self.draw_simple_line(row, &line);
        } else {
            line.render(row, self.buffer);
        }
    }

    /// Draws a line in which every character is one column wide.
    /// Nearly all lines are like that, and this saves ratatui's slow search for graphemes and their widths.
    fn draw_simple_line(&mut self, row: Rect, line: &Line) {
        let start = self.buffer.index_of(row.x, row.y);
        let cells = &mut self.buffer.content[start..start + usize::from(row.width)];
        if line.style != Style::new() {
            for cell in cells.iter_mut() {
                cell.set_style(line.style);
            }
        }

        let spare_columns = cells.len().saturating_sub(chars(line).count());
        let indent = match line.alignment {
            Some(Alignment::Center) => spare_columns / 2,
            Some(Alignment::Right) => spare_columns,
            Some(Alignment::Left) | None => 0,
        };
        let mut remaining_cells = cells.iter_mut().skip(indent);
        for span in &line.spans {
            for (glyph, cell) in span.content.chars().zip(&mut remaining_cells) {
                cell.set_char(glyph).set_style(span.style);
            }
        }
    }

    /// Draws one line on each row of `area`, from the top.
    pub fn draw_lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        for (row, line) in area.rows().zip(lines) {
            self.draw_line(row, line);
        }
    }

    /// Applies `style` to every cell of `area`, without changing its text.
    pub fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Erases `area`, and resets it to the theme's base style.
    pub fn clear(&mut self, area: Rect) {
        // A wide character that starts just left of the area would spill into it.
        let column_to_the_left = Rect { x: area.x.saturating_sub(1), width: area.x.min(1), ..area };
        for position in column_to_the_left.positions() {
            if let Some(cell) = self.buffer.cell_mut(position)
                && cell.symbol().width() > 1
            {
                cell.set_char(' ');
            }
        }
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        self.buffer.set_style(area, self.theme.base);
    }

    /// Draws `canvas` at the top left of `area`.
    pub fn draw_canvas(&mut self, area: Rect, canvas: &Canvas, palette: &Palette) {
        canvas.render(self.buffer, area, (0, 0), palette.depth);
    }

    /// Draws the part of a painted tile that `place` leaves in view.
    pub fn draw_painted_tile(&mut self, place: TilePlace, canvas: &Canvas, palette: &Palette) {
        canvas.render(self.buffer, place.area, place.cropped, palette.depth);
    }

    /// Draws the part of a tile of text that `place` leaves in view. Each line must be as wide as the tile.
    pub fn draw_text_tile(&mut self, place: TilePlace, lines: Vec<Line<'static>>) {
        let (cropped_columns, cropped_rows) = place.cropped;
        let visible = lines.into_iter().skip(cropped_rows.into()).map(|mut line| {
            let mut to_crop = usize::from(cropped_columns);
            for span in &mut line.spans {
                let length = span.content.chars().count();
                span.content = span.content.chars().skip(to_crop).collect();
                to_crop = to_crop.saturating_sub(length);
            }
            line
        });
        self.draw_lines(place.area, visible);
    }

    /// Returns where a cell of a pane's board has been drawn, if it has.
    pub fn cell_area(&self, pane: usize, at: Pos) -> Option<Rect> {
        let cell = ClickTarget::Cell { pane, at };
        self.click_targets.iter().find(|(_, target)| *target == cell).map(|(area, _)| *area)
    }

    /// Records that a click in `area` is a click on `target`.
    pub fn add_click_target(&mut self, area: Rect, target: ClickTarget) {
        self.click_targets.push((area, target));
    }

    /// Draws a box with a title, and returns the area inside it. A box that has the focus gets a heavier border.
    pub fn draw_box(&mut self, area: Rect, title: &str, has_focus: bool) -> Rect {
        let border = if has_focus {
            Block::bordered().border_type(BorderType::Thick).border_style(self.theme.focus)
        } else {
            Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.border)
        };
        border.render(area, self.buffer);

        if !title.is_empty() {
            let style = if has_focus { self.theme.accent } else { Style::new() };
            self.draw_caption(padded(area), &format!(" {title} "), style);
        }
        area.inner(Margin::new(1, 1))
    }

    /// Draws `text` without inheriting the style of what is under it, such as the color of a frame.
    pub fn draw_caption(&mut self, area: Rect, text: &str, style: Style) {
        let style = Style::reset().patch(self.theme.base).patch(style);
        self.draw_line(area, Span::styled(text.to_owned(), style));
    }

    /// Draws `title`, followed by a horizontal line to the right edge of `area`.
    pub fn draw_heading(&mut self, area: Rect, title: &str) {
        let title = Span::styled(format!("{title} "), self.theme.accent);
        let rule = Span::styled("─".repeat(area.width.into()), self.theme.border);
        self.draw_line(area, vec![title, rule]);
    }

    /// Draws the top row of a screen, with `brand` and `title` on the left and `status` on the right.
    /// A narrow screen leaves out the brand, and cuts the title short before it cuts the status.
    pub fn draw_header(&mut self, area: Rect, brand: &str, title: &str, status: &str) {
        const MIN_WIDTH_FOR_BRAND: u16 = 60;

        let area = padded(area);
        let brand = if area.width >= MIN_WIDTH_FOR_BRAND { format!("{brand}  ") } else { String::new() };
        let brand = Span::styled(brand, self.theme.accent);
        let title = Span::styled(title.to_owned(), Style::new().bold());

        let left_width = area.width.saturating_sub(status.width() as u16 + 1);
        self.draw_line(columns(area, 0, left_width), vec![brand, title]);
        self.draw_line(columns(area, left_width + 1, u16::MAX), status.to_owned());
    }

    /// Draws a list of `total` clickable rows, scrolled to keep row `selected` in view.
    /// `make_row` is called with the index of each row that is visible.
    pub fn draw_list(
        &mut self,
        area: Rect,
        total: usize,
        selected: usize,
        make_row: impl Fn(usize) -> Line<'static>,
    ) {
        let first = scroll_offset(selected, total, area.height);
        for (row, index) in area.rows().zip(first..total) {
            let mut line = make_row(index);
            if index == selected {
                line.spans.insert(0, Span::raw("> "));
                line = line.patch_style(self.theme.selected);
            } else {
                line.spans.insert(0, Span::raw("  "));
            }
            self.draw_line(row, line);
            self.add_click_target(row, ClickTarget::Item(index));
        }
    }
}

/// Wraps `text` to `width` columns, and gives every line `style`.
pub fn wrap_lines(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, width.max(1).into()).into_iter().map(|line| Line::styled(line, style)).collect()
}

fn chars(line: &Line) -> impl Iterator<Item = char> {
    line.spans.iter().flat_map(|span| span.content.chars())
}

/// Returns whether `glyph` is printable ASCII, or one of the arrows, lines and shades that screens are drawn with.
fn is_one_column_wide(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '·' | '«' | '•' | '←'..='↓' | '─'..='░' | '■'..='●')
}
