//! Drawing that clips to its area, and remembers what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::art::{Canvas, Palette};
use super::theme::Theme;
use crate::games::grid::{Dir, Pos};
use crate::settings::action::Action;
use crate::settings::keys::Keymap;
use crate::text::wrap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Cell { pane: usize, at: Pos },
    Item(usize),
    Tab(usize),
    Action(Action),
}

/// An action to list in a key panel, and a word for it. Any `Go` stands for all four.
pub type KeyHint = (Action, &'static str);

pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub keys: &'a Keymap,
    pub hits: Vec<(Rect, Hit)>,
}

/// `count` rows of `area`, starting `from` rows down.
pub fn rows(area: Rect, from: u16, count: u16) -> Rect {
    let from = from.min(area.height);
    Rect { y: area.y + from, height: count.min(area.height - from), ..area }
}

pub fn columns(area: Rect, from: u16, count: u16) -> Rect {
    let from = from.min(area.width);
    Rect { x: area.x + from, width: count.min(area.width - from), ..area }
}

pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let across = columns(area, area.width.saturating_sub(width) / 2, width);
    rows(across, area.height.saturating_sub(height) / 2, height)
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, width.max(1).into()).into_iter().map(|line| Line::styled(line, style)).collect()
}

const DIALOG_WIDTH: u16 = 80;

/// The columns that a dialog in `area` has for its text.
pub fn dialog_width(area: Rect) -> u16 {
    area.width.min(DIALOG_WIDTH).saturating_sub(4)
}

/// The first of `total` rows to show in `height`, so that `focus` is near the middle.
pub fn scroll(focus: usize, total: usize, height: u16) -> usize {
    focus.saturating_sub(usize::from(height) / 2).min(total.saturating_sub(height.into()))
}

/// Printable ASCII, or one of the arrows, lines and shades that the screens are drawn with.
fn is_one_column(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '·' | '«' | '•' | '←'..='↓' | '─'..='░' | '■'..='●')
}

impl Painter<'_> {
    pub fn line(&mut self, area: Rect, line: impl Into<Line<'static>>) {
        let (line, area) = (line.into(), rows(area.intersection(self.buffer.area), 0, 1));
        let glyphs = || line.spans.iter().flat_map(|span| span.content.chars());
        if area.is_empty() || !glyphs().all(is_one_column) {
            return line.render(area, self.buffer);
        }
        // Nearly every line comes this way, which spares a key the search for graphemes and their widths.
        let spare = usize::from(area.width).saturating_sub(glyphs().count());
        let indent = match line.alignment {
            Some(Alignment::Center) => spare / 2,
            Some(Alignment::Right) => spare,
            _ => 0,
        };
        let start = self.buffer.index_of(area.x, area.y);
        let row = &mut self.buffer.content[start..start + usize::from(area.width)];
        if line.style != Style::new() {
            row.iter_mut().for_each(|cell| _ = cell.set_style(line.style));
        }
        let mut cells = row.iter_mut().skip(indent);
        for span in &line.spans {
            for (glyph, cell) in span.content.chars().zip(&mut cells) {
                cell.set_char(glyph).set_style(span.style);
            }
        }
    }

    pub fn lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Gives empty cells their colors.
    pub fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn canvas(&mut self, area: Rect, canvas: &Canvas, palette: &Palette) {
        canvas.show(self.buffer, area, palette.depth);
    }

    pub fn hit(&mut self, area: Rect, hit: Hit) {
        self.hits.push((area, hit));
    }

    /// A box with a title. It gives the area inside.
    pub fn frame(&mut self, area: Rect, title: &str, heavy: bool) -> Rect {
        let (kind, style) = if heavy {
            (BorderType::Thick, self.theme.focus)
        } else {
            (BorderType::Rounded, self.theme.rule)
        };
        let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
        Block::bordered().border_type(kind).border_style(style).render(area, self.buffer);
        self.caption(padded(area), &title, if heavy { self.theme.accent } else { Style::new() });
        area.inner(Margin::new(1, 1))
    }

    /// Words on a frame, which must not take on its color.
    pub fn caption(&mut self, area: Rect, text: &str, style: Style) {
        let style = Style::reset().patch(self.theme.base).patch(style);
        self.line(area, Span::styled(text.to_owned(), style));
    }

    /// A box over whatever was drawn before, none of which can be clicked any more.
    pub fn popup(&mut self, area: Rect, title: &str) -> Rect {
        self.hits.clear();
        self.clear(area);
        padded(self.frame(area, title, true))
    }

    pub fn clear(&mut self, area: Rect) {
        // A wide character that starts just outside would spill over the edge.
        let edge = Rect { x: area.x.saturating_sub(1), width: area.x.min(1), ..area };
        for at in edge.positions() {
            if let Some(cell) = self.buffer.cell_mut(at).filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        self.buffer.set_style(area, self.theme.base);
    }

    /// Some text and the keys that answer it, in a box at the foot of `area`.
    pub fn dialog(&mut self, area: Rect, title: &str, text: &[(String, Style)], keys: &[KeyHint]) {
        self.dialog_under(Vec::new(), area, title, text, keys);
    }

    /// The same, with some lines first that are centered and not wrapped.
    pub fn dialog_under(
        &mut self,
        banner: Vec<Line<'static>>,
        area: Rect,
        title: &str,
        text: &[(String, Style)],
        keys: &[KeyHint],
    ) {
        let room = dialog_width(area);
        let mut lines: Vec<Line> = banner.into_iter().map(Line::centered).collect();
        lines.extend(text.iter().flat_map(|(text, style)| wrapped(text, room, *style)));
        self.dialog_of(lines, area, title, keys);
    }

    /// The same, for lines that are no wider than [`dialog_width`].
    pub fn dialog_of(&mut self, lines: Vec<Line<'static>>, area: Rect, title: &str, keys: &[KeyHint]) {
        let (width, key_rows) = (area.width.min(DIALOG_WIDTH), self.key_rows(keys, dialog_width(area)));
        let height = (lines.len() as u16).saturating_add(key_rows + 2).min(area.height);
        let band = rows(area, area.height - height, height);
        // Otherwise the ends of the log's lines would stick out on both sides.
        self.clear(band);
        let inside = self.popup(centered(band, width, height), title);
        let text_rows = inside.height.saturating_sub(key_rows);
        self.lines(rows(inside, 0, text_rows), lines);
        self.key_panel(rows(inside, text_rows, key_rows), keys);
    }

    pub fn heading(&mut self, area: Rect, title: &str) {
        let rule = "─".repeat(area.width.into());
        self.line(
            area,
            vec![Span::styled(format!("{title} "), self.theme.accent), Span::styled(rule, self.theme.rule)],
        );
    }

    /// A name on the left, cut short if need be, and a status on the right.
    pub fn header(&mut self, area: Rect, brand: &str, name: &str, status: &str) {
        let area = padded(area);
        let room = area.width.saturating_sub(status.width() as u16 + 1);
        let brand = if area.width >= 60 { format!("{brand}  ") } else { String::new() };
        let left =
            vec![Span::styled(brand, self.theme.accent), Span::styled(name.to_owned(), Style::new().bold())];
        self.line(columns(area, 0, room), left);
        self.line(columns(area, room + 1, u16::MAX), status.to_owned());
    }

    fn key_label(&self, action: Action) -> String {
        match action {
            Action::Go(_) => [Dir::Left, Dir::Up, Dir::Down, Dir::Right]
                .map(|dir| self.keys.label(Action::Go(dir)))
                .concat(),
            Action::Slot(last) => {
                (0..=last).map(|slot| self.keys.label(Action::Slot(slot))).collect::<Vec<_>>().join("/")
            }
            Action::NextWorld => {
                [Action::PreviousWorld, action].map(|action| self.keys.label(action)).join(" ")
            }
            _ => self.keys.label(action),
        }
    }

    /// Where each entry of a key panel goes: its column, row and width.
    fn key_places(&self, keys: &[KeyHint], width: u16) -> Vec<(u16, u16, u16)> {
        let (mut x, mut y) = (0, 0);
        let place = |(action, word): &KeyHint| {
            let length = (self.key_label(*action).width() + 1 + word.len()) as u16;
            if x > 0 && x + length > width {
                (x, y) = (0, y + 1);
            }
            x += length + 2;
            (x - length - 2, y, length)
        };
        keys.iter().map(place).collect()
    }

    pub fn key_rows(&self, keys: &[KeyHint], width: u16) -> u16 {
        self.key_places(keys, width).last().map_or(0, |(_, y, _)| y + 1)
    }

    pub fn key_panel(&mut self, area: Rect, keys: &[KeyHint]) {
        for ((action, word), (x, y, length)) in keys.iter().zip(self.key_places(keys, area.width)) {
            let place = columns(rows(area, y, 1), x, length);
            let key = Span::styled(self.key_label(*action), self.theme.accent);
            self.line(place, vec![key, Span::raw(format!(" {word}"))]);
            if !matches!(action, Action::Go(_) | Action::Slot(_)) {
                self.hit(place, Hit::Action(*action));
            }
        }
    }

    /// A key panel at the foot of `area`. It gives the area above.
    pub fn footer(&mut self, area: Rect, keys: &[KeyHint]) -> Rect {
        let above = area.height.saturating_sub(self.key_rows(keys, padded(area).width));
        self.key_panel(padded(rows(area, above, u16::MAX)), keys);
        rows(area, 0, above)
    }

    /// A list that scrolls to keep its chosen row in view. Each row can be clicked.
    pub fn list(&mut self, area: Rect, total: usize, chosen: usize, row: impl Fn(usize) -> Line<'static>) {
        for (place, index) in area.rows().zip(scroll(chosen, total, area.height)..total) {
            let mut line = row(index);
            line.spans.insert(0, Span::raw(if index == chosen { "> " } else { "  " }));
            self.line(place, if index == chosen { line.patch_style(self.theme.chosen) } else { line });
            self.hit(place, Hit::Item(index));
        }
    }
}
